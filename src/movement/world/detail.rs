//! What is done to a character between its moves, as the whole tree of a tick shows it.

use super::World;
use crate::movement::State;
use crate::movement::trace::{Call, Cause, Detail, Event, Function, HAS_DETAIL, Observer, Site};
use std::sync::Arc;

/// Events are built only for an observer, so this stands in where the caller has given none.
pub(super) struct Unheard;

impl Observer for Unheard {
    fn event(&mut self, _: Event) {}
}

#[inline(always)]
pub(super) fn of(detail: &Option<Arc<Detail>>, character: usize) -> Option<&Arc<Detail>> {
    detail.as_ref().filter(|detail| HAS_DETAIL && detail.character == character)
}

impl World {
    /// Starts or stops recording all that happens to one character.
    pub(crate) fn set_detail(&mut self, detail: Option<Arc<Detail>>) {
        self.detail = detail;
    }

    #[inline]
    pub(crate) fn detailed_character(&self) -> Option<usize> {
        self.detail.as_ref().filter(|_| HAS_DETAIL).map(|detail| detail.character)
    }

    /// Enters functions, each within the one before, until the result is dropped.
    #[inline]
    #[track_caller]
    pub(crate) fn call(&self, character: usize, functions: &[Function]) -> Call {
        match of(&self.detail, character) {
            Some(detail) => detail.call(functions, Site::of_caller()),
            None => Call::UNRECORDED,
        }
    }

    /// Puts an event in the whole tree alone.
    #[inline]
    #[track_caller]
    pub(crate) fn tell(&self, character: usize, event: impl FnOnce() -> Event) {
        if let Some(detail) = of(&self.detail, character) {
            detail.push(event(), Site::of_caller());
        }
    }

    /// As `edit`, where that may change the position or the velocity.
    #[track_caller]
    pub(crate) fn change(
        &mut self,
        character: usize,
        cause: Cause,
        edit: &mut dyn FnMut(&mut State),
    ) {
        let State { position, velocity, .. } = *self.state(character);
        self.edit(character, edit);
        if let Some(detail) = of(&self.detail, character) {
            let now = self.state(character);
            let site = Site::of_caller();
            detail.account(cause, now.position - position, now.velocity - velocity, site);
        }
    }

    /// A state that is not finite is refused.
    #[track_caller]
    pub(crate) fn replace_state(&mut self, character: usize, cause: Cause, state: State) {
        if state.is_finite() {
            self.change(character, cause, &mut |held| *held = state);
        }
    }
}
