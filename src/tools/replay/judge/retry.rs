//! A row that misses is tried again from whatever else the recording allows, for its rounding and its missing columns.

use super::{EXACT_DT, Judge, Miss, SPEED_PER_CM, world_mut, world_of};
use crate::movement::Mode;
use crate::scenario::recorded::RecordedState;
use crate::sim::moment::Moment;
use glam::DVec3;

/// Centimetres: less than any rounding, and less than counts as an overlap.
const HAIRS: [f64; 2] = [1e-9, 1e-6];

/// Times that are tried on each side of a clock that may have drifted.
const CLOCK_STEPS: i32 = 8;

/// Rounds of fitting the first velocity of a recording that has none.
const VELOCITY_ROUNDS: usize = 6;

impl Judge<'_> {
    /// Looks for a frame time that rounds to the recorded one, and with which the row agrees.
    fn fit_dt(&mut self, before: &Moment, first: &Miss) -> Option<(Miss, Moment)> {
        let (row, dt) = (first.row, self.dt(first.row));
        let rounding = self.recording.dt_rounding.error(0.0).min(dt / 2.0);
        if rounding <= EXACT_DT {
            return None;
        }
        self.set_dt(row, dt + rounding);
        let (longer, theirs) =
            (self.attempt(before, &first.start, |_| {}).0.ours, &self.recording.rows[row]);
        let weight = if self.recording.has.velocity { SPEED_PER_CM.powi(-2) } else { 0.0 };
        let along = |position: DVec3, velocity: DVec3| {
            (position - first.ours.position).dot(longer.position - first.ours.position)
                + weight
                    * (velocity - first.ours.velocity).dot(longer.velocity - first.ours.velocity)
        };
        let share = along(theirs.position, theirs.velocity)
            / along(longer.position, longer.velocity).max(f64::MIN_POSITIVE);
        self.set_dt(row, dt + rounding * share.clamp(-1.0, 1.0));
        let fitted =
            Some(self.attempt(before, &first.start, |_| {})).filter(|(miss, _)| miss.agrees());
        if fitted.is_none() {
            self.set_dt(row, dt);
        }
        fitted
    }

    /// Rounded frame times add up to a clock that has drifted, which matters where shapes move.
    fn fit_clock(&self, before: &Moment, start: &RecordedState) -> Option<(Miss, Moment)> {
        let (scene, rounding) = (world_of(before).scene(), self.recording.dt_rounding.error(0.0));
        if rounding <= EXACT_DT || scene.moving_count() == 0 {
            return None;
        }
        // Three standard deviations of a sum of even errors.
        let drift = rounding * (3.0 * before.tick as f64).sqrt();
        let shifts = (1..=CLOCK_STEPS).flat_map(|step| [step, -step]);
        let attempt = |step: i32| {
            let mut shifted = before.clone();
            world_mut(&mut shifted)
                .set_time(scene.time() + drift * f64::from(step) / f64::from(CLOCK_STEPS));
            self.attempt(&shifted, start, |_| {})
        };
        shifts.map(attempt).find(|(miss, _)| miss.agrees())
    }

    /// Other starts that the recording allows: the corners of its rounding, where a decision may go
    /// the other way, and what it has no column for.
    fn other_starts(&self, before: &Moment, first: &Miss) -> Vec<RecordedState> {
        let (start, has, (place, speed)) =
            (first.start, self.recording.has, self.rounding(&first.start));
        let corner = |index: u8| {
            DVec3::from_array([1, 2, 4].map(|bit| if index & bit == 0 { -1.0 } else { 1.0 }))
        };
        let mut all = Vec::new();
        for way in (0..8).map(corner) {
            let moved = RecordedState { position: start.position + way * place, ..start };
            // A part that is zero is so by rule, as a walker's vz is.
            let nudge = DVec3::select(start.velocity.cmpeq(DVec3::ZERO), DVec3::ZERO, way * speed);
            all.extend([moved, RecordedState { velocity: start.velocity + nudge, ..start }]);
        }
        // A sweep may end exactly at a surface, and then the last bit decides whether it hits.
        all.extend(
            HAIRS.map(|hair| RecordedState { position: start.position - DVec3::Z * hair, ..start }),
        );
        let mut modes = vec![start];
        if !has.mode {
            let other = if start.mode == Mode::Falling { Mode::Walking } else { Mode::Falling };
            modes.push(RecordedState { mode: other, ..start });
        }
        if first.row == 1 && !has.crouched {
            modes.push(RecordedState { crouched: !start.crouched, ..start });
        }
        for mut start in modes {
            for _ in (0..VELOCITY_ROUNDS).filter(|_| first.row == 1 && !has.velocity) {
                let ours = self.attempt(before, &start, |_| {}).0.ours;
                start.velocity +=
                    (self.recording.rows[1].position - ours.position) / self.dt(1).max(EXACT_DT);
            }
            all.push(start);
        }
        all
    }

    /// The row from the recorded state, or else from any start that the recording allows.
    pub(super) fn best_attempt(
        &mut self,
        before: &Moment,
        start: &RecordedState,
    ) -> (Miss, Moment) {
        if self.could_be(before, start) {
            let mut now = before.clone();
            self.step(&mut now);
            let miss = self.miss(now.tick as usize, start, &now);
            if miss.agrees() {
                return (miss, now);
            }
        }
        let first = self.attempt(before, start, |_| {});
        if first.0.agrees() {
            return first;
        }
        let fitted = self.fit_dt(before, &first.0);
        let other = || {
            let attempts = self
                .other_starts(before, &first.0)
                .into_iter()
                .map(|start| self.attempt(before, &start, |_| {}));
            attempts.into_iter().find(|(miss, _)| miss.agrees())
        };
        fitted.or_else(other).or_else(|| self.fit_clock(before, start)).unwrap_or(first)
    }
}
