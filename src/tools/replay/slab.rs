//! Sizing and placing the box that stands for a missing surface.

use super::Slab;
use super::judge::Miss;
use super::recording::Recording;
use super::trial::Trial;
use crate::collision::{Capsule, Form, Shape};
use crate::movement::{Surface, World};
use crate::tools::wording::rounded;
use glam::DVec3;
use std::ops::Range;

/// A search tries so many even steps, and then halves the gap round the best so many times.
const STEPS: u32 = 12;
const HALVINGS: u32 = 9;

/// Centimetres. A capsule this near to a surface's plane may be touching it.
const NEAR: f64 = 5.0;

#[derive(Clone, Copy)]
pub enum Side {
    /// The surface itself, which moves back.
    Face,
    /// The end toward the box's +Z, or else the other, which moves out.
    End(bool),
}

impl Slab {
    pub(super) fn add_to(&self, world: &mut World) {
        let shape =
            Shape { rotation: self.rotation, ..Shape::new(Form::Box(self.size), self.center) };
        // A box with a size is always taken.
        world.add_shape(&shape, Surface::default()).ok();
    }

    fn local(&self, point: DVec3) -> DVec3 {
        self.rotation.quat().inverse() * (point - self.center)
    }

    pub(super) fn onto_face(&self, point: DVec3) -> DVec3 {
        self.center + self.rotation.quat() * self.local(point).with_x(self.size.x / 2.0)
    }

    /// The box between two corners in its own axes.
    fn between(&self, low: DVec3, high: DVec3) -> Self {
        let center = self.center + self.rotation.quat() * low.midpoint(high);
        Self { center, size: (high - low).max(DVec3::ONE), ..*self }
    }

    fn moved(&self, side: Side, by: f64) -> Self {
        let (low, high) = (self.size / -2.0, self.size / 2.0);
        match side {
            Side::Face => self.between(low - DVec3::X * by, high - DVec3::X * by),
            Side::End(true) => self.between(low, high + DVec3::Z * by),
            Side::End(false) => self.between(low - DVec3::Z * by, high),
        }
    }

    pub(super) fn tidy(self) -> Self {
        let tidy = |vector: DVec3| vector.map(|part| rounded(part, 2));
        Self { center: tidy(self.center), size: tidy(self.size), ..self }
    }

    /// With one side moved by the centimetres, within `range`, that suit a trial's rows best.
    pub(super) fn fitted(&self, side: Side, range: Range<f64>, trial: &mut Trial<'_, '_>) -> Self {
        let mut at = |by: f64| (by, trial.cost(|world| self.moved(side, by).add_to(world)));
        let better = |best: (f64, f64), each: (f64, f64)| if each.1 < best.1 { each } else { best };
        let (mut best, mut gap) = (at(0.0), (range.end - range.start) / f64::from(STEPS));
        for step in 0..=STEPS {
            best = better(best, at(range.start + gap * f64::from(step)));
        }
        for _ in 0..HALVINGS {
            gap /= 2.0;
            best = [at(best.0 - gap), at(best.0 + gap)].into_iter().fold(best, better);
        }
        self.moved(side, best.0)
    }

    /// Carried on in its plane, to where other rows would touch it. Nothing if there are none, or
    /// if the game's character ever passes through what that adds.
    pub(super) fn grown(
        &self,
        recording: &Recording,
        misses: &[Miss],
        capsule: Capsule,
    ) -> Option<Self> {
        let up = self.rotation.quat().inverse() * DVec3::Z;
        let (extent, half) = (up.abs() * capsule.half_axis() + capsule.radius, self.size / 2.0);
        let places = misses.iter().map(|miss| self.local(recording.rows[miss.row].position));
        let touching = places.filter(|at| (0.0..extent.x + NEAR).contains(&(at.x - half.x)));
        let (low, high) = touching
            .fold((-half, half), |(low, high), at| (low.min(at - extent), high.max(at + extent)));
        let grown = self.between(low.with_x(-half.x), high.with_x(half.x)).tidy();
        let inside = grown.size / 2.0 + DVec3::X * (capsule.radius - NEAR);
        let is_crossed =
            || recording.rows.iter().any(|row| grown.local(row.position).abs().cmplt(inside).all());
        (grown.size != self.size && !is_crossed()).then_some(grown)
    }
}
