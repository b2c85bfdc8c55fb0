//! What a script needs of a `Mover`, beyond what hooks written in Rust do.

use crate::movement::root_motion::RootMotion;
use crate::movement::trace::Event;
use crate::movement::{Action, Mover};
use glam::DVec3;

/// Events of one update from hooks that only read. Each new one is compared with all the others.
const MAX_POSTPONED: usize = 64;

impl Mover<'_> {
    pub(crate) fn is_traced(&self) -> bool {
        self.observer.is_some()
    }

    #[track_caller]
    pub(crate) fn report(&mut self, event: Event) {
        self.emit(event);
    }

    /// For a hook that only reads. Those run several times in an update, so a repeat is dropped.
    pub(crate) fn report_later(&self, event: Event) {
        let Some(mut postponed) = self.calls.map(|calls| calls.postponed.borrow_mut()) else {
            return;
        };
        if postponed.len() < MAX_POSTPONED && !postponed.contains(&event) {
            postponed.push(event);
        }
    }

    /// Says which line is running, for the trace and for errors. Gives the one before, or else itself.
    pub(crate) fn set_line(&self, line: u32) -> u32 {
        self.calls.and_then(|calls| calls.line.replace(Some(line))).unwrap_or(line)
    }

    pub(in crate::movement) fn script_line(&self) -> Option<u32> {
        self.calls?.line.get()
    }

    /// Counts work against the budget as the update ends.
    pub(crate) fn owe(&self, units: u32) {
        self.calls.inspect(|calls| calls.owed.update(|owed| owed.saturating_add(units)));
    }

    pub(crate) fn set_acceleration(&mut self, acceleration: DVec3) {
        self.acceleration = acceleration;
        self.effort = (acceleration.length() / self.params.max_acceleration).min(1.0);
    }

    pub(crate) fn set_jump_count(&mut self, count: u32) {
        self.state.jump.count = count;
    }

    pub(crate) fn random(&mut self) -> f64 {
        self.state.random.unit()
    }

    fn playing(&self) -> impl Iterator<Item = usize> {
        let RootMotion { clip, sources, .. } = self.state.root_motion;
        sources.into_iter().chain([clip]).flatten().map(|playing| playing.action)
    }

    pub(crate) fn is_playing(&self, action: usize) -> bool {
        self.playing().any(|playing| playing == action)
    }

    /// As `has_root_motion`, but it is known before the modes run too.
    pub(crate) fn is_moved_by_root_motion(&self) -> bool {
        self.playing().any(|action| match self.level.actions().get(action) {
            Some(Action::Clip(clip)) => clip.moves_capsule(self.params),
            Some(Action::Source(source)) => !source.additive,
            None => false,
        })
    }

    pub(crate) fn stop_root_motion(&mut self) {
        let input = self.input;
        (self.input.stop, self.input.play) = (true, None);
        self.remove_additive_velocity();
        self.start_and_end_actions();
        (self.input, self.root_motion) = (input, Default::default());
    }
}
