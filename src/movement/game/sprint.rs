//! Sprinting: the smallest use of the hooks.

use super::{HookResult, Hooks};
use crate::movement::{Mode, Mover, Params};

/// Raises the cap of a character on foot while its sprint input is held. Every level has it,
/// ahead of the game's own hooks.
pub struct Sprint;

impl Sprint {
    /// The cap while sprinting, given the cap without.
    #[inline]
    pub fn cap(params: &Params, mode: Mode, crouched: bool, stock: f64) -> f64 {
        let can_sprint = mode == Mode::Falling || (mode.is_on_ground() && !crouched);
        if can_sprint { stock * params.sprint_speed_multiplier } else { stock }
    }
}

impl Hooks for Sprint {
    #[inline]
    fn max_speed(&self, mover: &Mover<'_>, stock: f64) -> HookResult<f64> {
        if !mover.input().sprint {
            return Ok(stock);
        }
        Ok(Self::cap(mover.params(), mover.state().mode, mover.state().crouched, stock))
    }
}
