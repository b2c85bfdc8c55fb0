//! The `level_changes` part of a scenario: shapes that the game adds, moves and removes, on every peer.

use super::error::{self, At, Checked, needed, optional, require};
use super::level::{ShapeSpec, check_rotator};
use super::{Document, TIME_SLACK, is_default, live_shapes};
use crate::collision::Rotator;
#[cfg(feature = "cli")]
use crate::math::Vector;
use crate::movement::World;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Every query looks at each added shape.
const MAX_ADDED: usize = 10_000;

pub(crate) type LevelChanges = Vec<LevelChange>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct LevelChange {
    /// Seconds.
    pub at: f64,
    /// It gets the next index after the level's shapes and those added before.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub add: Option<ShapeSpec>,
    /// The index of the shape to move or remove.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub center: Option<DVec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<Rotator>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub remove: bool,
}

impl LevelChange {
    /// `count` is how many shapes there have been before it.
    fn check(&self, level: &[ShapeSpec], count: usize) -> Checked {
        let kinds =
            [self.add.is_some(), self.center.is_some() || self.rotation.is_some(), self.remove];
        require(
            kinds.iter().filter(|&&is| is).count() == 1,
            "give `add`, or `center` and `rotation`, or `remove`.",
        )?;
        optional("center", self.center, error::vector)?;
        optional("rotation", self.rotation, check_rotator)?;
        let Some(spec) = &self.add else {
            return require(
                needed("shape", self.shape)? < count,
                &format!("there are only {count} shapes by then, counted from 0."),
            )
            .at("shape");
        };
        require(self.shape.is_none(), "does not go with `add`.").at("shape")?;
        require(
            count < level.len() + MAX_ADDED,
            &format!("at most {MAX_ADDED} shapes can be added."),
        )?;
        let triangles = spec.shape(level).at("add")?.form.triangles();
        triangles.map(drop).map_err(live_shapes::refusal).at("add")
    }
}

impl Document {
    pub fn changes_to_level(&self) -> &[LevelChange] {
        self.level_changes.as_deref().map_or(&[], Vec::as_slice)
    }

    /// The shapes that are ever added, moved or removed, or that have a parent which may be, in order.
    pub fn changed_shapes(&self) -> Vec<usize> {
        let Some((changes, level)) = self
            .level_changes
            .as_ref()
            .and_then(|changes| Some((changes, self.level.expanded().ok()?)))
        else {
            return Vec::new();
        };
        let added = (level.shapes.len()..)
            .take(changes.iter().filter(|change| change.add.is_some()).count());
        let carried = (0..level.shapes.len()).filter(|&shape| level.shapes[shape].parent.is_some());
        let all: std::collections::BTreeSet<_> =
            changes.iter().filter_map(|change| change.shape).chain(added).chain(carried).collect();
        all.into_iter().collect()
    }

    pub(super) fn check_level_changes(&self) -> Checked {
        let Some(changes) = &self.level_changes else { return Ok(()) };
        error::in_order(&mut changes.iter().map(|change| change.at))?;
        let level = self.level.expanded()?;
        let mut count = level.shapes.len();
        for (index, change) in changes.iter().enumerate() {
            change.check(&level.shapes, count).at_index(index)?;
            count += usize::from(change.add.is_some());
        }
        Ok(())
    }

    /// Makes the changes that are due before a tick that starts at `now`. `next` counts those made.
    pub fn change_level(&self, next: &mut usize, now: f64, world: &mut World) {
        while let Some(change) =
            self.changes_to_level().get(*next).filter(|change| change.at <= now + TIME_SLACK)
        {
            *next += 1;
            // A change to a shape that has been removed does nothing.
            let _ = match (&change.add, change.shape.unwrap_or_default()) {
                (Some(spec), _) => self
                    .level
                    .expanded()
                    .and_then(|level| live_shapes::add(world, spec, &level.shapes))
                    .map(drop),
                (None, shape) if change.remove => {
                    world.remove_shape(shape).map_err(live_shapes::refusal)
                }
                (None, shape) => live_shapes::place(world, shape, change.center, change.rotation),
            };
        }
    }
}
