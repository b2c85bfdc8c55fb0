//! What a slider may change besides settings: `shape.NAME.MEASURE`, and `input.CHARACTER.KEY`, which is a time.

use super::characters::Keyframe;
use super::error::{self, At, Checked, within};
use super::level::{LevelSpec, ShapeKind, ShapeSpec};
use super::{Document, ScenarioError, TIMES};
use crate::collision::Bounds;
use crate::movement::ParamValue;
use glam::DVec3;
use std::sync::Arc;

const MEASURES: [&str; 11] =
    ["x", "y", "z", "length", "width", "height", "yaw", "pitch", "roll", "radius", "slope"];

/// An attribute's list can't hold a space, so an underscore may stand for one.
fn is_named(name: &str, written: &str) -> bool {
    name.bytes().map(|byte| if byte == b' ' { b'_' } else { byte }).eq(written.bytes())
}

fn find<'a, I: Iterator<Item = &'a str>>(
    noun: &str,
    written: &str,
    names: impl Fn() -> I,
) -> Checked<usize> {
    let otherwise = || {
        names()
            .position(|name| is_named(name, written))
            .or(written.parse().ok().filter(|&index| index < names().count()))
    };
    error::find(noun, written, &names).or_else(|error| otherwise().ok_or(error))
}

impl LevelSpec {
    /// By its name, or by its index as text.
    pub fn find_shape(&self, name: &str) -> Checked<usize> {
        find("shape", name, || {
            self.shapes.iter().map(|shape| shape.name.as_deref().unwrap_or_default())
        })
    }
}

impl ShapeSpec {
    /// `index` is among [`MEASURES`].
    fn measure(&self, index: usize) -> Option<f64> {
        let (rotation, corners) =
            (self.rotation.unwrap_or_default(), self.points.as_ref().or(self.vertices.as_ref()));
        let size = self
            .size
            .or(corners.map(|corners| Bounds::of(corners)).map(|bounds| bounds.max - bounds.min));
        match index {
            0..3 => Some(self.center.unwrap_or_default()[index]),
            3..6 => size
                .map(|size| size[index - 3])
                .or(self.height.filter(|_| index == 5))
                .filter(|&extent| extent > 0.0),
            6..9 => Some([rotation.yaw, rotation.pitch, rotation.roll][index - 6]),
            9 => self.radius,
            _ => self
                .size
                .filter(|_| self.kind == ShapeKind::Ramp)
                .map(|size| libm::atan2(size.z, size.x).to_degrees()),
        }
    }

    /// It grows about its middle, but upward from its bottom.
    fn resize(&mut self, axis: usize, old: f64, new: f64) {
        if let Some(corners) = self.points.as_mut().or(self.vertices.as_mut()) {
            let Bounds { min, max } = Bounds::of(corners);
            let fixed = min.midpoint(max).with_z(min.z)[axis];
            return Arc::make_mut(corners)
                .iter_mut()
                .for_each(|corner| corner[axis] = fixed + (corner[axis] - fixed) * new / old);
        }
        match &mut self.size {
            Some(size) => size[axis] = new,
            None => self.height = Some(new),
        }
        if axis == 2 {
            *self.center.get_or_insert_default() +=
                self.rotation.unwrap_or_default().quat() * DVec3::Z * (new - old) / 2.0;
        }
    }

    fn set_measure(&mut self, index: usize, old: f64, new: f64) -> Checked {
        match (index, self.size) {
            (0..3, _) => self.center.get_or_insert_default()[index] = new,
            (3..6, _) => error::positive(new).map(|()| self.resize(index - 3, old, new))?,
            (6..=8, _) => {
                let rotation = self.rotation.get_or_insert_default();
                *[&mut rotation.yaw, &mut rotation.pitch, &mut rotation.roll][index - 6] = new;
            }
            (10, Some(size)) => within(new, 0.01..=89.9)
                .map(|()| self.resize(2, size.z, size.x * libm::tan(new.to_radians())))?,
            _ => self.radius = Some(new),
        }
        Ok(())
    }
}

impl Keyframe {
    fn presses(&self, key: &str) -> bool {
        match key {
            "move" => self.movement.is_some_and(|movement| movement != DVec3::ZERO),
            "jump" => self.jump == Some(true),
            "crouch" => self.crouch == Some(true),
            "sprint" => self.sprint == Some(true),
            _ => {
                self.play.as_deref() == Some(key)
                    || self.custom.0.0.iter().any(|(name, _)| name == key)
            }
        }
    }
}

/// A shape and a measure, or a character and a keyframe, with the present value.
struct Variable {
    is_shape: bool,
    owner: usize,
    part: usize,
    value: f64,
}

impl Document {
    /// `None` if the name is no variable's kind of name.
    fn find_variable(&self, name: &str) -> Option<Checked<Variable>> {
        let (kind, rest) = name.split_once('.')?;
        let (owner, part) = rest.rsplit_once('.')?;
        let of_shape = || {
            let level = self.level.expanded()?;
            let (owner, part) =
                (level.find_shape(owner)?, error::find("measure", part, || MEASURES.into_iter())?);
            let value = level.shapes[owner]
                .measure(part)
                .ok_or_else(|| ScenarioError::new("that shape has no such measure."))?;
            Ok(Variable { is_shape: true, owner, part, value })
        };
        let of_input = || {
            let owner =
                find("character", owner, || self.characters.iter().map(|spec| spec.name.as_str()))?;
            let keys = &self.characters[owner].inputs;
            let index = part
                .parse()
                .ok()
                .filter(|&index| index < keys.len())
                .or(keys.iter().position(|key| key.presses(part)));
            let part =
                index.ok_or_else(|| ScenarioError::new("that character has no such keyframe."))?;
            Ok(Variable { is_shape: false, owner, part, value: keys[part].at })
        };
        match kind {
            "shape" => Some(of_shape().at(name)),
            "input" => Some(of_input().at(name)),
            _ => None,
        }
    }

    /// `None` if the name is no variable's kind of name.
    pub fn variable(&self, name: &str) -> Option<Checked<f64>> {
        Some(self.find_variable(name)?.map(|variable| variable.value))
    }

    /// A keyframe takes all later ones along, and stops at the one before. A refusal changes nothing.
    pub(super) fn set_variable(&mut self, name: &str, new: &ParamValue) -> Option<Checked> {
        let found = self.find_variable(name)?;
        let change = |Variable { is_shape, owner, part, value }| {
            let &ParamValue::Number(new) = new else {
                return Err(ScenarioError::new("must be a number.").under(name));
            };
            if is_shape {
                let mut level = self.level.expanded()?.into_owned();
                level.shapes[owner].set_measure(part, value, new).at(name)?;
                return level.check().at("level").map(|()| self.level = Arc::new(level));
            }
            within(new, TIMES).at(name)?;
            let (earlier, keys) = self.characters[owner].inputs.split_at_mut(part);
            let new = new.max(earlier.last().map_or(0.0, |key| key.at));
            keys.iter_mut().for_each(|key| key.at = new + (key.at - value));
            Ok(())
        };
        Some(found.and_then(change))
    }
}
