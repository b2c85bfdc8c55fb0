//! Begin and end events for trigger volumes.
//!
//! They are raised from the path that an update kept, so a reverted move raises none.

use super::{Hook, Mover};
use crate::collision::{Capsule, Collider};
use crate::movement::trace::Event;
use glam::DVec3;

/// The sweeps of an update, each with its start and stop. Empty in a level without triggers.
pub(super) type Path = Vec<(Capsule, DVec3, DVec3)>;

/// A character began or ceased to overlap a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TriggerEvent {
    /// The character's index.
    pub character: usize,
    /// The index among the level's volumes.
    pub volume: usize,
    /// It began, as opposed to ended.
    pub begin: bool,
}

impl Mover<'_> {
    #[inline]
    pub(super) fn raise_trigger_events(&mut self, character: usize) {
        if self.level.triggers.is_some() {
            self.check_triggers(character);
        }
    }

    /// Raises the end of every overlap, for a character that is being removed.
    pub(super) fn leave_all_triggers(&mut self, character: usize) {
        let checked = self.state.triggers_checked.take();
        for (volume, begin) in self.trigger_changes(checked, None) {
            self.trigger_events.push(TriggerEvent { character, volume, begin });
        }
    }

    fn check_triggers(&mut self, character: usize) {
        let now = (self.capsule(), self.state.position);
        let checked = self.state.triggers_checked.replace(now);
        let mut changes = self.trigger_changes(checked, Some(now));
        for &(volume, begin) in &changes {
            self.trigger_events.push(TriggerEvent { character, volume, begin });
            trace!(self, Event::Trigger { volume, begin, position: now.1 });
        }
        if !self.has_hook(Hook::Trigger) || self.is_proxy {
            return;
        }
        let checked_for_hooks = self.state.triggers_checked_for_hooks.replace(now);
        if checked_for_hooks != checked {
            changes = self.trigger_changes(checked_for_hooks, Some(now));
        }
        for (volume, begin) in changes {
            self.call_hooks(Hook::Trigger, |hooks, mover| hooks.trigger(mover, volume, begin));
        }
    }

    /// Each volume that was entered (true) or left (false) on the path between two places.
    /// `None` is a place outside them all.
    fn trigger_changes(
        &mut self,
        from: Option<(Capsule, DVec3)>,
        to: Option<(Capsule, DVec3)>,
    ) -> Vec<(usize, bool)> {
        let mut changes = Vec::new();
        let Some(triggers) = &self.level.triggers else { return changes };
        let mut crossed =
            |(capsule, start, end)| triggers.scene.crossed(capsule, start, end, self.budget);
        let mut holding = |place: Option<_>| {
            place.map(|(capsule, at)| crossed((capsule, at, at))).unwrap_or_default()
        };
        let (mut touched, inside) = (holding(from), holding(to));
        let met: Vec<_> = self.path.iter().copied().flat_map(crossed).collect();

        let mut change = |collider, begin| {
            if let Collider::Shape(shape) = collider {
                changes.push((triggers.volumes[shape], begin));
            }
        };
        for collider in met.into_iter().chain(inside.iter().copied()) {
            if !touched.contains(&collider) {
                touched.push(collider);
                change(collider, true);
            }
        }
        for collider in touched.into_iter().filter(|collider| !inside.contains(collider)) {
            change(collider, false);
        }
        changes
    }
}
