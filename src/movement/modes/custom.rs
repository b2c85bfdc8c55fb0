//! Movement modes that a game supplies.

use crate::movement::{Mode, Mover};

/// A movement mode of your own. [`Ladder`](super::Ladder) is a worked example.
///
/// Keep it free of state: all that changes must live in the character, or rewinding and network
/// replay would not restore it.
pub trait CustomMode: Send + Sync {
    /// Whether the character should enter this mode. Asked in each update spent in a built-in one.
    fn should_enter(&self, mover: &mut Mover<'_>) -> bool;

    /// Moves the character for `dt` seconds. To leave the mode, call [`Mover::set_mode`] and give
    /// the seconds that the next mode should have; otherwise give 0.
    fn update(&self, mover: &mut Mover<'_>, dt: f64) -> f64;
}

impl Mover<'_> {
    pub(super) fn offer_custom_modes(&mut self) {
        if self.state.mode == Mode::Custom {
            return;
        }
        if let Some(index) = self.level.custom_modes.iter().position(|mode| mode.should_enter(self))
        {
            self.state.custom_mode = index;
            self.set_mode(Mode::Custom);
        }
    }

    pub(super) fn phys_custom(&mut self, dt: f64) -> f64 {
        let Some(mode) = self.level.custom_modes.get(self.state.custom_mode) else {
            self.set_mode(Mode::Falling);
            return dt;
        };
        self.iterations += 1;
        mode.update(self, dt).clamp(0.0, dt)
    }
}
