//! Putting a character in a state that a real game recorded.

use super::World;
use crate::math::wrap_degrees;
use crate::movement::trace::Cause;
use crate::movement::{Floor, Mode};
use glam::DVec3;

impl World {
    /// Unlike a teleport, it settles nothing, and keeps what a log can't hold: the jump's count and
    /// hold, root motion and the game's variables. A custom mode can't be entered, having no index.
    pub(crate) fn impose(
        &mut self,
        character: usize,
        position: DVec3,
        velocity: DVec3,
        mode: Mode,
        crouched: bool,
        yaw: Option<f64>,
    ) {
        self.with_mover(character, None, |mover| {
            mover.state.crouched = crouched;
            mover.state.yaw = yaw.map_or(mover.state.yaw, wrap_degrees);
            mover.state.shapes_met_at = mover.scene.time();
            mover.change_position(Cause::Recording, position);
            if mode != mover.state.mode && mode != Mode::Custom {
                mover.choose_mode(mode);
                mover.change_position(Cause::Recording, position);
            }
            mover.change_velocity(Cause::Recording, velocity);
            if mover.state.mode == Mode::Walking {
                mover.state.floor = Floor::default();
                mover.state.floor = mover.find_floor();
                mover.set_base_from_floor();
            }
        });
    }
}
