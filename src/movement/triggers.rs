//! Begin and end events for trigger volumes.
//!
//! They are raised from the path that an update kept, so a reverted move raises none.

use super::Mover;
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
    pub(super) fn raise_trigger_events(&mut self, character: usize) {
        let Some(triggers) = &self.level.triggers else { return };
        let (capsule, position) = (self.capsule(), self.state.position);
        let mut crossed =
            |(capsule, start, end)| triggers.scene.crossed(capsule, start, end, self.budget);
        let checked = self.state.triggers_checked.replace((capsule, position));
        let mut touched =
            checked.map(|(capsule, at)| crossed((capsule, at, at))).unwrap_or_default();
        let inside = crossed((capsule, position, position));
        let met: Vec<_> = self.path.drain(..).flat_map(crossed).collect();

        let mut raise = |collider, begin| {
            let Collider::Shape(shape) = collider else { return };
            let volume = triggers.volumes[shape];
            self.trigger_events.push(TriggerEvent { character, volume, begin });
            trace!(self, Event::Trigger { volume, begin, position });
        };
        for collider in met.into_iter().chain(inside.iter().copied()) {
            if !touched.contains(&collider) {
                touched.push(collider);
                raise(collider, true);
            }
        }
        for collider in touched.into_iter().filter(|collider| !inside.contains(collider)) {
            raise(collider, false);
        }
    }
}
