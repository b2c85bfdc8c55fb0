//! Guessing where someone else's character is, from its last known velocity.

use super::constants::MIN_FLOOR_DIST;
use super::{Floor, Hook, Mode, Mover};
use crate::movement::trace::{Cause, Function, Purpose};
use glam::DVec3;

impl Mover<'_> {
    /// Extrapolates with no input and no friction.
    pub(super) fn simulate_movement(&mut self, dt: f64) {
        let _call = self.call(Function::SimulateMovement);
        if self.state.mode == Mode::None {
            return;
        }
        self.update_based_movement();
        // A clip that does not move the capsule still has to be drawn.
        self.start_and_end_actions();
        self.prepare_root_motion(dt);
        self.move_smooth(dt);
    }

    fn move_smooth(&mut self, dt: f64) {
        let _call = self.call(Function::MoveSmooth);
        let velocity = self.state.velocity;
        let mode = self.state.mode;
        match mode {
            Mode::None => {}
            // The server says that it stands still, so it is left exactly there.
            Mode::Walking | Mode::NavWalking if velocity == DVec3::ZERO => {}
            Mode::Walking | Mode::NavWalking => {
                let found = self.move_along_floor(velocity * dt).floor;
                self.state.floor = found.unwrap_or_else(|| self.find_floor());
                if self.state.floor.walkable {
                    self.adjust_floor_height();
                    self.set_base_from_floor();
                } else {
                    self.set_mode(Mode::Falling);
                    self.change_velocity(
                        Cause::Gravity,
                        self.with_gravity(self.state.velocity, dt),
                    );
                }
            }
            Mode::Falling => self.simulate_fall(dt),
            Mode::Custom
                if self.offer_to_hooks(Hook::SimulateCustom, |hooks, mover| {
                    hooks.simulate_custom(mover, dt)
                }) => {}
            Mode::Flying | Mode::Swimming | Mode::Custom => {
                let hit = self.safe_move(Purpose::Move, velocity * dt);
                self.step_or_slide(velocity * dt, &hit);
            }
        }
    }

    fn simulate_fall(&mut self, dt: f64) {
        let before = self.state.velocity;
        self.change_velocity(Cause::Gravity, self.with_gravity(before, dt));
        let delta = (before + self.state.velocity) * (dt / 2.0);
        let hit = self.safe_move(Purpose::Move, delta);
        self.slide_along_surface(delta * (1.0 - hit.time), &hit);
        let floor = if self.state.velocity.z <= 0.0 { self.find_floor() } else { Floor::default() };
        if floor.walkable && floor.floor_dist <= MIN_FLOOR_DIST {
            self.set_mode(Mode::Walking);
        }
    }
}
