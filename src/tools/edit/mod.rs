//! The editor's operations. Each turns a valid scenario into another, or is refused whole.

mod add;
mod anchors;
mod characters;
pub mod collide;
mod item;
mod locate;
mod shapes;
#[cfg(test)]
mod tests;
mod volumes;

pub use item::{Item, Target, items};
pub use locate::{Problem, problem_in};

use crate::collision::Rotator;
use crate::movement::Mode;
use crate::scenario::error::{Checked, require};
use crate::scenario::level::LevelSpec;
use crate::scenario::{Document, Scenario, ScenarioError};
use add::Piece;
use glam::DVec3;
use item::{List, Travel};
use serde::Deserialize;
use std::sync::Arc;

/// Edited numbers are rounded to this many parts of a centimetre or degree, so that the JSON stays
/// readable. It is far finer than any tolerance of movement.
const PRECISION: f64 = 1e6;

/// A change to the scenario.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    /// Puts something new on free ground, ahead of someone whose feet are at `near`.
    Add {
        piece: Piece,
        near: DVec3,
        yaw: f64,
    },
    Change(Target, Change),
    Duplicate(Target),
    Delete(Target),
    Expect(Observation),
    RemoveExpectation(usize),
}

/// A change to one item. Places and angles are the world's, at time 0.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Name(String),
    Position(DVec3),
    /// Yaw, pitch and roll.
    Angles(DVec3),
    /// About a line through its middle.
    Turn {
        axis: DVec3,
        degrees: f64,
    },
    /// `anchor` is the point that stays where it is, from -1 to 1 along each of the item's axes.
    Size {
        size: DVec3,
        anchor: DVec3,
    },
    /// Steps of stairs, or sides of a cylinder.
    Count(f64),
    Travel(Travel),
    CanStepUpOn(bool),
    /// Puts what `collide::shapes_for` gave in the place of a mesh.
    Shapes(String),
    /// Lowers a character onto the level at this point.
    StandOn(DVec3),
}

/// What one frame showed, to be expected of every later run.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Observation {
    time: f64,
    character: String,
    view: String,
    position: Option<DVec3>,
    velocity: Option<DVec3>,
    mode: Option<Mode>,
    mesh_position: Option<DVec3>,
    mesh_yaw: Option<f64>,
    /// Limits the move of the capsule, and of the mesh, in every frame up to this one.
    largest_move: Option<f64>,
    /// Centimetres, centimetres a second, and degrees.
    tolerance: f64,
}

/// Gives the changed scenario, and where the item that the edit concerns now is.
pub fn apply(mut scenario: Scenario, edit: Edit) -> Checked<(Scenario, Option<Target>)> {
    let before = scenario.document.clone();
    let target = match edit {
        Edit::Add { piece, near, yaw } => Some(add::add(&mut scenario, piece, near, yaw)?),
        Edit::Change(target, change) => {
            let item = item::find(&scenario.document, target)?;
            match target.list {
                List::Shapes => shapes::change(&mut scenario.document, &item, change),
                List::Volumes => volumes::change(&mut scenario.document, target, change),
                List::Characters => characters::change(&mut scenario, target.index, change),
            }?;
            Some(target)
        }
        Edit::Duplicate(target) => Some(add::duplicate(&mut scenario.document, target)?),
        Edit::Delete(target) => delete(&mut scenario.document, target).map(|()| None)?,
        Edit::Expect(seen) => characters::expect(&mut scenario.document, seen).map(|()| None)?,
        Edit::RemoveExpectation(index) => {
            require(index < scenario.document.expect.len(), "that expectation is gone.")?;
            scenario.document.expect.remove(index);
            None
        }
    };
    let document = &mut scenario.document;
    anchors::follow(&before, document)?;
    document.check()?;
    if !Arc::ptr_eq(&before.level, &document.level) && document.nav_walker().is_some() {
        Arc::make_mut(&mut document.level).nav_mesh = None;
    }
    Ok((super::prepare(scenario)?, target))
}

/// The level, ready for `target` to be changed. A built-in level is written out only if the target is
/// part of it. That keeps every index.
fn own(document: &mut Document, target: Target) -> Checked<&mut LevelSpec> {
    if item::is_built_in(&document.level, target) {
        document.level = Arc::new(document.level.expanded()?.into_owned());
    }
    Ok(Arc::make_mut(&mut document.level))
}

fn delete(document: &mut Document, target: Target) -> Checked {
    let item = item::find(document, target)?;
    match target.list {
        List::Shapes => shapes::delete(document, &item),
        List::Volumes => volumes::delete(document, target),
        List::Characters => characters::delete(document, target.index),
    }
}

fn unfit(what: &str) -> Checked {
    Err(ScenarioError::new(format!("{what} can't be changed in that way.")))
}

fn round(value: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (value * PRECISION).round() / PRECISION + 0.0
}

fn tidy(vector: DVec3) -> DVec3 {
    vector.map(round)
}

/// A rotation as the format holds it: absent if there is none.
fn rotator(angles: DVec3) -> Option<Rotator> {
    let [yaw, pitch, roll] = tidy(angles).to_array();
    Some(Rotator { yaw, pitch, roll }).filter(|rotator| *rotator != Rotator::default())
}
