//! A plot of ground on which one exhibit is laid out, in its own axes: +X is the way in.
//!
//! Its methods have a hundred callers and run once, so inlining them would only add to the download.

use crate::collision::Rotator;
use crate::math::turned;
use crate::movement::VolumeKind;
use crate::scenario::level::{Caption, Exhibit, LevelSpec, ShapeKind, ShapeSpec, VolumeSpec};
use glam::DVec3;

/// The centre of a default capsule that stands on the ground.
const STANDING_Z: f64 = 90.15;

/// Centimetres before an exhibit from which it is tried.
const RUN_UP: f64 = 220.0;

pub struct Plot<'a> {
    level: &'a mut LevelSpec,
    origin: DVec3,
    yaw: f64,
}

impl<'a> Plot<'a> {
    pub fn new(level: &'a mut LevelSpec, [x, y]: [f64; 2], yaw: f64) -> Self {
        Self { level, origin: DVec3::new(x, y, 0.0), yaw }
    }

    #[inline(never)]
    fn place(&self, point: [f64; 3]) -> DVec3 {
        ((self.origin + turned(point.into(), self.yaw)) * 1e6).round() / 1e6
    }

    /// Names the exhibit, with its label at `label`. Later captions belong to it.
    #[inline(never)]
    pub fn exhibit(&mut self, name: &str, label: [f64; 3], description: &str) {
        self.level.exhibits.push(Exhibit {
            name: name.into(),
            description: description.into(),
            position: self.place(label),
            start: self.place([-RUN_UP, 0.0, STANDING_Z]),
            yaw: self.yaw,
            captions: Vec::new(),
        });
    }

    /// Has the exhibit tried from somewhere other than its way in. `feet` is on the ground there.
    #[inline(never)]
    pub fn start_at(&mut self, [x, y, z]: [f64; 3]) {
        let start = self.place([x, y, z + STANDING_Z]);
        self.level.exhibits.last_mut().into_iter().for_each(|exhibit| exhibit.start = start);
    }

    #[inline(never)]
    pub fn caption(&mut self, text: &str, at: [f64; 3]) {
        let caption = Caption { text: text.into(), position: self.place(at) };
        if let Some(exhibit) = self.level.exhibits.last_mut() {
            exhibit.captions.push(caption);
        }
    }

    /// Adds a shape with its origin at `at`, turned with the plot.
    #[inline(never)]
    pub fn add(&mut self, name: &str, at: [f64; 3], mut shape: ShapeSpec) -> &mut ShapeSpec {
        shape.name = Some(name.into());
        shape.center = Some(self.place(at));
        shape.rotation.get_or_insert_default().yaw += self.yaw;
        let index = self.level.shapes.len();
        self.level.shapes.push(shape);
        &mut self.level.shapes[index]
    }

    #[inline(never)]
    pub fn turned_box(
        &mut self,
        name: &str,
        center: [f64; 3],
        size: [f64; 3],
        rotation: Rotator,
    ) -> &mut ShapeSpec {
        self.add(
            name,
            center,
            ShapeSpec { size: Some(size.into()), rotation: Some(rotation), ..ShapeSpec::default() },
        )
    }

    /// A box between two bounds on each axis.
    #[inline(never)]
    pub fn block(&mut self, name: &str, x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> &mut ShapeSpec {
        let center = [x, y, z].map(|[low, high]| (low + high) / 2.0);
        self.turned_box(name, center, [x, y, z].map(|[low, high]| high - low), Rotator::default())
    }

    #[inline(never)]
    pub fn hull(&mut self, name: &str, at: [f64; 3], points: &[DVec3]) -> &mut ShapeSpec {
        self.add(
            name,
            at,
            ShapeSpec {
                kind: ShapeKind::Convex,
                points: Some(points.into()),
                ..ShapeSpec::default()
            },
        )
    }

    /// A convex outline of x and z, drawn out between two values of y.
    #[inline(never)]
    pub fn prism(&mut self, name: &str, outline: &[[f64; 2]], y: [f64; 2]) -> &mut ShapeSpec {
        let points: Vec<_> =
            outline.iter().flat_map(|&[x, z]| y.map(|y| DVec3::new(x, y, z))).collect();
        self.hull(name, [0.0; 3], &points)
    }

    /// A slope that rises to `height` at `top_x`.
    #[inline(never)]
    pub fn ramp(
        &mut self,
        name: &str,
        degrees: f64,
        top_x: f64,
        height: f64,
        y: [f64; 2],
    ) -> &mut ShapeSpec {
        let run = height / libm::tan(degrees.to_radians());
        self.prism(name, &[[top_x - run, 0.0], [top_x, 0.0], [top_x, height]], y)
    }

    /// For a plot turned by a multiple of 180 degrees.
    #[inline(never)]
    pub fn volume(&mut self, kind: VolumeKind, name: &str, center: [f64; 3], size: [f64; 3]) {
        let center = self.place(center);
        self.level.volumes.push(VolumeSpec::new(kind, Some(name.into()), center, size.into()));
    }
}
