//! Movement modes that a game supplies.

use crate::movement::trace::{Event, Function};
use crate::movement::{Hook, HookResult, Hooks, Mode, Mover};

/// A movement mode of your own: a short way to write [`Hooks`] that need nothing else.
/// [`Ladder`](super::Ladder) is a worked example.
///
/// Keep it free of state: all that changes must live in the character's declared variables, or
/// rewinding and network replay would not restore it.
pub trait CustomMode: Send + Sync {
    /// Whether the character should enter this mode. Asked in each update spent in a built-in one.
    fn should_enter(&self, mover: &mut Mover<'_>) -> bool;

    /// Moves the character for `dt` seconds. To leave the mode, call [`Mover::set_mode`] or
    /// [`Mover::set_custom_mode`] and give the seconds that the next mode should have; otherwise give 0.
    fn update(&self, mover: &mut Mover<'_>, dt: f64) -> f64;
}

/// The hooks that run one [`CustomMode`].
pub struct CustomModeHooks {
    pub index: usize,
    pub mode: Box<dyn CustomMode>,
}

impl Hooks for CustomModeHooks {
    fn overrides(&self, hook: Hook) -> bool {
        matches!(hook, Hook::StartNewPhysics | Hook::PhysCustom)
    }

    fn start_new_physics(&self, mover: &mut Mover<'_>) -> HookResult {
        if mover.state().mode != Mode::Custom && self.mode.should_enter(mover) {
            mover.set_custom_mode(self.index);
        }
        Ok(())
    }

    fn phys_custom(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult<Option<f64>> {
        Ok((mover.state().custom_index() == Some(self.index)).then(|| self.mode.update(mover, dt)))
    }
}

impl Mover<'_> {
    /// Changes to the custom mode with this index, from any mode or from another custom one.
    pub fn set_custom_mode(&mut self, index: usize) {
        let before = self.state.custom_index();
        self.state.custom_mode = index;
        match before {
            None => self.set_mode(Mode::Custom),
            Some(from) if from != index => {
                trace!(
                    self,
                    Event::CustomModeChanged { from, to: index, position: self.state.position }
                );
                self.on_mode_changed(Mode::Custom, before);
            }
            Some(_) => {}
        }
    }

    pub(super) fn phys_custom(&mut self, dt: f64) -> f64 {
        let _call = self.call(Function::PhysCustom);
        let (slices_before, mut unused) = (self.iterations, dt);
        let moved = self.offer_to_hooks(Hook::PhysCustom, |hooks, mover| {
            let Some(left) = hooks.phys_custom(mover, dt)? else { return Ok(false) };
            unused =
                if mover.accepts("the unused time", &[left]) { left.clamp(0.0, dt) } else { 0.0 };
            Ok(true)
        });
        if moved {
            // A mode that took no slices counts as one.
            self.iterations = self.iterations.max(slices_before + 1);
        } else {
            self.set_mode(Mode::Falling);
        }
        unused
    }
}
