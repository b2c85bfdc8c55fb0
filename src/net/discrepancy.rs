//! The speed-hack guard: does a client claim more time than has passed on the server?

use crate::movement::Params;

#[derive(Clone, Copy, Debug, Default)]
pub struct TimeDiscrepancy {
    /// Seconds that the client is ahead.
    pub debt: f64,
    resolving: bool,
    /// While resolving, the server time that no move has used yet.
    budget: f64,
    pub detections: u32,
}

impl TimeDiscrepancy {
    /// Gives the seconds to simulate for a move of `dt`, which advanced the client's clock by
    /// `claimed` and came `elapsed` after the last one.
    pub fn allow(&mut self, dt: f64, claimed: f64, elapsed: f64, params: &Params) -> f64 {
        if !params.movement_time_discrepancy_detection {
            return dt;
        }
        if !self.resolving {
            self.accumulate(claimed, elapsed, params);
        }
        if !self.resolving {
            return dt;
        }
        self.budget = (self.budget + elapsed).min(params.max_move_delta_time);
        let bounded = dt.min(self.budget);
        self.budget -= bounded;
        let repaid = (bounded * params.movement_time_discrepancy_resolution_rate).min(self.debt);
        self.debt -= repaid;
        self.resolving = self.debt > 0.0;
        bounded - repaid
    }

    fn accumulate(&mut self, claimed: f64, elapsed: f64, params: &Params) {
        let forgiven = elapsed * params.movement_time_discrepancy_drift_allowance;
        self.debt = (self.debt + claimed - elapsed - forgiven)
            .max(params.movement_time_discrepancy_min_time_margin);
        if self.debt > params.movement_time_discrepancy_max_time_margin {
            self.detections += 1;
            self.resolving = params.movement_time_discrepancy_resolution;
            self.budget = 0.0;
            if !self.resolving {
                self.debt = 0.0;
            }
        }
    }
}
