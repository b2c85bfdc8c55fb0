//! Stepping over an obstacle: up, forward and down, all undone if any of it is refused.

use super::constants::{MAX_FLOOR_DIST, STEP_HEIGHT_SLACK};
use super::mover::interior_radius;
use super::{Floor, Mover, RuleChange};
use crate::collision::Hit;
use crate::math::slope_degrees;
use crate::movement::trace::{
    Cause, Event, Function, Mechanism, Purpose, StepRejection, StepReport,
};
use glam::DVec3;

/// A face whose normal has less z than this is the side of a step, not a slope.
const MAX_STEP_SIDE_Z: f64 = 0.08;

/// An accepted step-up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stepped {
    /// The floor at its end, if that was searched for.
    pub floor: Option<Floor>,
}

fn require(allowed: bool, otherwise: StepRejection) -> Result<(), StepRejection> {
    if allowed { Ok(()) } else { Err(otherwise) }
}

impl Mover<'_> {
    /// Tries to carry `unused`, the rest of a move that ended in `obstacle`, over that obstacle.
    /// If the step is refused, the capsule is left where it was.
    pub fn step_up(&mut self, unused: DVec3, obstacle: &Hit) -> Option<Stepped> {
        if !self.params.enable_step_up {
            trace!(self, Event::SwitchedOff { mechanism: Mechanism::StepUp });
            return None;
        }
        self.span(Function::StepUp, |mover| {
            let scope = mover.open_scope();
            let mut report = StepReport {
                start: scope.position,
                capsule: mover.capsule(),
                obstacle: obstacle.impact_point,
                floor_z: mover.step_origin_z(obstacle),
                max_step_height: mover.params.max_step_height,
                up: None,
                forward: None,
                down: None,
                height: None,
                rejection: None,
            };
            let result = mover.try_step(unused, obstacle, &mut report);
            if let Err(rejection) = result {
                mover.revert(Cause::Step, scope);
                report.rejection = Some(rejection);
            }
            trace!(mover, Event::StepUp(report));
            result.ok()
        })
    }

    /// The gap under a character that is standing on a floor.
    fn standing_gap(&self) -> Option<f64> {
        (self.is_on_ground() && self.state.floor.walkable)
            .then(|| self.state.floor.distance().max(0.0))
    }

    /// The height that a step is measured from: what the capsule rests on, which may be an edge.
    fn step_origin_z(&self, obstacle: &Hit) -> f64 {
        let floor = &self.state.floor;
        let upright_face = obstacle.contact_offset() >= interior_radius(self.capsule().radius);
        match self.standing_gap() {
            Some(_) if !floor.line_trace && !upright_face => floor.hit.impact_point.z,
            gap => self.feet().z - gap.unwrap_or(0.0),
        }
    }

    fn may_step(&self, obstacle: &Hit) -> Result<(), StepRejection> {
        let contact_z = obstacle.impact_point.z;
        let limit_z = self.state.position.z + self.capsule().half_axis();
        let floor_z = self.feet().z - self.standing_gap().unwrap_or(0.0);
        let standing_on_it =
            self.state.floor.walkable && self.state.floor.hit.collider == obstacle.collider;
        let allowed = standing_on_it || self.surface(obstacle.collider).can_step_up_on;
        require(allowed, StepRejection::ObstacleForbids)?;
        require(self.params.max_step_height > 0.0, StepRejection::NoStepHeight)?;
        require(
            contact_z <= limit_z + STEP_HEIGHT_SLACK,
            StepRejection::ContactTooHigh { contact_z, limit_z },
        )?;
        require(contact_z > floor_z, StepRejection::ContactBelowFloor { contact_z, floor_z })
    }

    fn try_step(
        &mut self,
        unused: DVec3,
        obstacle: &Hit,
        report: &mut StepReport,
    ) -> Result<Stepped, StepRejection> {
        self.may_step(obstacle)?;
        let height = self.params.max_step_height;
        let (rise, drop) = match self.standing_gap() {
            Some(gap) => ((height - gap).max(0.0), height + 2.0 * MAX_FLOOR_DIST),
            None => (height, height),
        };

        let up = self.move_component(Purpose::StepUp, DVec3::Z * rise);
        report.up = Some(self.state.position);
        require(!up.start_penetrating, StepRejection::UpPenetrating)?;

        let forward = self.move_component(Purpose::StepForward, unused);
        require(!forward.start_penetrating, StepRejection::ForwardPenetrating)?;
        let slid = self.slide_along_surface(unused * (1.0 - forward.time), &forward);
        report.forward = Some(self.state.position);
        require(forward.time > 0.0 || slid > 0.0, StepRejection::NoAdvance)?;

        let stepped = self.step_down(unused, obstacle, drop, report)?;
        // Walking along a wall is a step that is accepted and gains no height.
        self.handle_impact(&forward);
        Ok(stepped)
    }

    /// The last of a step's three sweeps, and the verdict on where it ends.
    fn step_down(
        &mut self,
        unused: DVec3,
        obstacle: &Hit,
        drop: f64,
        report: &mut StepReport,
    ) -> Result<Stepped, StepRejection> {
        let down = self.move_component(Purpose::StepDown, DVec3::NEG_Z * drop);
        report.down = Some(self.state.position);
        require(!down.start_penetrating, StepRejection::DownPenetrating)?;
        if !down.blocking {
            return Ok(Stepped { floor: None });
        }
        let height = down.impact_point.z - report.floor_z;
        report.height = Some(height);
        let rose = down.location.z > report.start.z;
        self.judge_step(unused, &down, height, rose)?;
        if !self.is_on_ground() {
            return Ok(Stepped { floor: None });
        }
        let floor = self.find_floor();
        let steep_side = obstacle.impact_normal.z < MAX_STEP_SIDE_Z;
        if rose && steep_side && !floor.walkable {
            // A floor that can't be stood on is enough. The character then falls from the step.
            require(floor.blocking, StepRejection::NoFloor)?;
            self.rule_changes.insert(RuleChange::StepOntoUnwalkableFloor);
        }
        Ok(Stepped { floor: Some(floor) })
    }

    /// Judges what the downward sweep came down on.
    fn judge_step(
        &self,
        unused: DVec3,
        down: &Hit,
        height: f64,
        rose: bool,
    ) -> Result<(), StepRejection> {
        let max_step_height = self.params.max_step_height;
        require(
            height <= max_step_height + STEP_HEIGHT_SLACK,
            StepRejection::TooHigh { height, max_step_height },
        )?;
        if !self.is_walkable(down) {
            let (slope, walkable_angle) =
                (slope_degrees(down.impact_normal.z), self.walkable_angle(down));
            require(
                unused.dot(down.impact_normal) >= 0.0,
                StepRejection::UnwalkableFacing { slope, walkable_angle },
            )?;
            require(!rose, StepRejection::UnwalkableHigher { slope, walkable_angle })?;
        }
        let (contact_offset, limit) =
            (down.contact_offset(), interior_radius(self.capsule().radius));
        require(contact_offset < limit, StepRejection::OnRim { contact_offset, limit })?;
        let allowed = self.surface(down.collider).can_step_up_on;
        require(allowed || height <= STEP_HEIGHT_SLACK, StepRejection::LandingForbids)
    }
}
