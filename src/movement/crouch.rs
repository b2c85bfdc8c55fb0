//! Crouching, and standing up again where there is room.

use super::constants::MIN_FLOOR_DIST;
use super::mover::capsule_of;
use super::{Mover, State};
use crate::collision::Capsule;
use crate::movement::trace::{Cause, CrouchOutcome, Event, Function, Guard, Purpose};
use glam::DVec3;

/// Centimetres left under a capsule that gives up its floor gap to stand.
const STANDING_CLEARANCE: f64 = 1e-3;

impl Mover<'_> {
    pub(super) fn wants_to_crouch(&self) -> bool {
        self.asks_to_crouch()
            && !(self.params.guard_wading_crouch && self.would_crouch_into_water())
    }

    fn asks_to_crouch(&self) -> bool {
        self.input.crouch && self.params.can_crouch && (self.is_on_ground() || self.is_falling())
    }

    /// A swimmer stands up, so a wader who crouched under the surface would bob without end.
    fn would_crouch_into_water(&self) -> bool {
        let center = self.feet() + DVec3::Z * self.params.capsule(true).half_height;
        self.level.is_water(center)
    }

    pub(super) fn update_crouch(&mut self) {
        let wants = self.asks_to_crouch()
            && !(self.would_crouch_into_water() && self.guards(Guard::WadingCrouch));
        if wants == self.state.crouched {
            return;
        }
        self.must_check_floor = true;
        let before = self.capsule();
        let changed = State { crouched: wants, ..*self.state };
        let after = capsule_of(self.level, self.params, &changed, self.is_proxy);
        let growth = after.half_height - before.half_height;
        let outcome = if self.state.crouched {
            self.span(Function::UnCrouch, |mover| mover.stand(after, growth))
        } else {
            if self.is_on_ground() {
                self.raise(Cause::Crouch, growth);
            }
            CrouchOutcome::Crouched
        };
        self.state.crouched = outcome != CrouchOutcome::Stood;
        trace!(self, Event::Crouch { outcome, half_height: after.half_height });
    }

    /// Gives it a half height of the game's own, or with `None` its usual one, as for lying prone.
    /// A walker's feet stay in place. Gives false, and changes nothing, if there is no room or
    /// [`Level::declare_half_height`](super::Level::declare_half_height) was not called.
    pub fn set_half_height(&mut self, half_height: Option<f64>) -> bool {
        let wanted = half_height.map_or(0.0, |height| height.max(self.params.capsule_radius));
        let Some(variable) = self.level.declarations().half_height else {
            return half_height.is_none();
        };
        let mut changed = *self.state;
        if !(self.accepts("the half height", &[wanted]) && changed.game.set(variable, wanted)) {
            return false;
        }
        let after = capsule_of(self.level, self.params, &changed, self.is_proxy);
        let growth = after.half_height - self.capsule().half_height;
        if growth > 0.0 && self.stand(after, growth) == CrouchOutcome::Blocked {
            return false;
        }
        if growth < 0.0 && self.is_on_ground() {
            self.raise(Cause::Crouch, growth);
        }
        self.must_check_floor |= growth != 0.0;
        self.set_variable(variable, wanted);
        true
    }

    fn stand(&mut self, standing: Capsule, growth: f64) -> CrouchOutcome {
        let start = self.state.position;
        let on_ground = self.is_on_ground();
        let mut rise = if on_ground { growth } else { 0.0 };
        if !self.fits(Purpose::Crouch, standing, start + DVec3::Z * rise) {
            let gap = self.state.floor.floor_dist;
            rise = if on_ground {
                growth - (gap - STANDING_CLEARANCE).max(0.0)
            } else {
                let below = self.probe(Purpose::Crouch, start, start - DVec3::Z * growth);
                growth - below.distance + MIN_FLOOR_DIST / 2.0
            };
            if !self.fits(Purpose::Crouch, standing, start + DVec3::Z * rise) {
                return CrouchOutcome::Blocked;
            }
            if on_ground {
                self.state.floor.floor_dist += rise - growth;
            }
        }
        self.raise(Cause::Crouch, rise);
        CrouchOutcome::Stood
    }
}
