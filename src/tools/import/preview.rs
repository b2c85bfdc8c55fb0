//! Two small pictures of an imported level, drawn here so that the page's thread never sees its
//! triangles: the whole of it, and the capsule's surroundings.

use super::Import;
use super::spawn::each_triangle;
use super::survey::{Triangles, height_over};
use crate::collision::{Bounds, Capsule};
use crate::math::turned;
use crate::scenario::level::LevelSpec;
use glam::{DMat3, DVec2, DVec3};

pub const WIDTH: usize = 640;
pub const HEIGHT: usize = 440;

/// Degrees: the heading and the downward tilt of the view.
const YAW: f64 = 35.0;
const TILT: f64 = 30.0;

/// Capsule heights that the close view spans from top to bottom, and above which it is cut away.
const CLOSE_SPAN: f64 = 5.0;
const CUT_ABOVE: f64 = 1.2;

/// The share of the whole view that the level fills.
const FILL: f64 = 0.92;

/// Pixels tested, after which triangles are left out. Real levels need a hundredth of this.
const MAX_WORK: usize = 200_000_000;

/// Centimetres between the lines of the grid.
const GRID: f64 = 100.0;

/// A surface whose normal has a larger z is ground.
const LEVEL: f64 = 0.5;

/// Neighbouring pixels are an edge if their normals' dot product is lower, or if one is this many
/// pixels off the other's plane.
const CREASE: f64 = 0.94;
const LEDGE: f64 = 1.5;

/// Pixels along each side of the squares that can be clicked.
pub const SPOT: usize = 4;

pub struct Picture {
    /// Rows of the point that each square shows, or of NaN where that is not level enough to stand on.
    pub spots: Vec<f64>,
    /// Rows of brightness from 1 to 255, with 0 where there is nothing.
    pub shades: Vec<u8>,
    /// Pixels: the capsule's centre, radius, and half its drawn height.
    pub capsule: [f64; 4],
}

struct Canvas {
    center: DVec3,
    /// From the world to right, down and away, in pixels.
    view: DMat3,
    scale: f64,
    ceiling: f64,
    /// The depth, place and normal at each pixel.
    pixels: Vec<(f64, DVec3, DVec3)>,
    work: usize,
}

fn axes() -> DMat3 {
    let (sin, cos) = libm::sincos(TILT.to_radians());
    let (ahead, right) = (turned(DVec3::X, YAW), turned(DVec3::Y, YAW));
    DMat3::from_cols(right, -ahead * sin - DVec3::Z * cos, ahead * cos - DVec3::Z * sin).transpose()
}

impl Canvas {
    fn project(&self, point: DVec3) -> DVec3 {
        self.view * (point - self.center) + DVec3::new(WIDTH as f64, HEIGHT as f64, 0.0) / 2.0
    }

    fn fill(&mut self, corners: [DVec3; 3]) {
        let seen = corners.map(|corner| self.project(corner));
        let Bounds { min, max } = Bounds::of(&seen);
        let span =
            |low: f64, high: f64, size| low.ceil() as usize..((high + 1.0) as usize).min(size);
        let (columns, rows) = (span(min.x, max.x, WIDTH), span(min.y, max.y, HEIGHT));
        self.work = self.work.saturating_add(columns.len() * rows.len());
        if columns.is_empty() || self.work > MAX_WORK {
            return;
        }
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
        let normal = normal * -(self.view * normal).z.signum();
        let (world, depths) = (
            DMat3::from_cols(corners[0], corners[1], corners[2]),
            DVec3::from(seen.map(|at| at.z)),
        );
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let [a, b, c] = seen.map(|corner| corner.truncate() - DVec2::new(x as f64, y as f64));
            let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let weights = weights / weights.element_sum();
            let (depth, pixel) = (weights.dot(depths), &mut self.pixels[y * WIDTH + x]);
            if weights.cmpge(DVec3::ZERO).all()
                && depth < pixel.0
                && (world * weights).z <= self.ceiling
            {
                *pixel = (depth, world * weights, normal);
            }
        }
    }

    fn shade(&self, index: usize, grid: bool) -> u8 {
        let (depth, point, normal) = self.pixels[index];
        if depth.is_infinite() {
            return 0;
        }
        let neighbours =
            [index.wrapping_sub(WIDTH), index.wrapping_sub(1), index + 1, index + WIDTH];
        let neighbours =
            neighbours.map(|at| self.pixels.get(at).copied().unwrap_or((depth, point, normal)));
        let edge = neighbours.iter().enumerate().any(|(side, &(far, at, facing))| {
            far.is_infinite()
                || (side < 2
                    && (facing.dot(normal) < CREASE
                        || (at - point).dot(normal).abs() * self.scale > LEDGE))
        });
        let cell = |at: DVec3| (at.truncate() / GRID + 1e-6).floor();
        let line = grid
            && normal.z > LEVEL
            && neighbours[..2].iter().any(|other| cell(other.1) != cell(point));
        let light = 0.62 + 0.38 * normal.dot(DVec3::new(-0.42, -0.12, 0.9));
        let ink = if edge {
            0.45
        } else if line {
            0.85
        } else {
            1.0
        };
        1 + (254.0 * light * ink) as u8
    }
}

fn draw(
    triangles: &Triangles<'_>,
    grid: bool,
    center: DVec3,
    scale: f64,
    ceiling: f64,
    stands: (Capsule, DVec3),
) -> Picture {
    let pixels = vec![(f64::INFINITY, DVec3::ZERO, DVec3::ZERO); WIDTH * HEIGHT];
    let mut canvas = Canvas { center, view: axes() * scale, scale, ceiling, pixels, work: 0 };
    triangles(&mut |corners| canvas.fill(corners));
    let (capsule, at) = (stands.0, canvas.project(stands.1));
    let half_height = capsule.radius + capsule.half_axis() * libm::cos(TILT.to_radians());
    let spot = |index: usize| {
        let middle = |square: usize| square * SPOT + SPOT / 2;
        let (_, point, normal) =
            canvas.pixels[middle(index / (WIDTH / SPOT)) * WIDTH + middle(index % (WIDTH / SPOT))];
        if normal.z > LEVEL { point } else { DVec3::NAN }.to_array()
    };
    Picture {
        spots: (0..WIDTH * HEIGHT / (SPOT * SPOT)).flat_map(spot).collect(),
        shades: (0..WIDTH * HEIGHT).map(|index| canvas.shade(index, grid)).collect(),
        capsule: [at.x, at.y, capsule.radius * scale, half_height * scale],
    }
}

impl Import {
    /// The whole level, then the part around the capsule. With no place for it, it stands on top.
    pub(crate) fn pictures(&self, capsule: Capsule, place: Option<DVec3>) -> [Picture; 2] {
        let level = LevelSpec { shapes: self.shapes.clone(), ..LevelSpec::default() };
        let shapes = level.shapes().unwrap_or_default();
        let top = self
            .bounds
            .min
            .midpoint(self.bounds.max)
            .with_z(self.bounds.max.z + capsule.half_height);
        let (place, axes) = (place.unwrap_or(top), axes());
        let mut seen = Bounds::of(&[axes * place]).grown(capsule.half_height);
        let near = self.bounds.grown(capsule.half_height);
        let triangles = |visit: &mut dyn FnMut([DVec3; 3])| {
            each_triangle(&shapes, &mut |corners, _| {
                if corners.iter().all(|&corner| near.contains(corner)) {
                    visit(corners);
                }
            });
        };
        let mut roof = f64::INFINITY;
        triangles(&mut |corners| {
            seen = super::model::union(seen, Bounds::of(&corners.map(|at| axes * at)));
            roof =
                height_over(place, corners).filter(|&z| z > place.z).map_or(roof, |z| z.min(roof));
        });
        let cut = place.z + (CUT_ABOVE - 0.5) * 2.0 * capsule.half_height;
        let fit = (DVec2::new(WIDTH as f64, HEIGHT as f64) / (seen.max - seen.min).truncate())
            .min_element();
        let height = 2.0 * capsule.half_height;
        [
            draw(
                &triangles,
                false,
                axes.transpose() * seen.min.midpoint(seen.max),
                FILL * fit,
                // Indoors, the roof and all above it would hide the level.
                roof - 1.0,
                (capsule, place),
            ),
            draw(
                &triangles,
                true,
                place,
                HEIGHT as f64 / (CLOSE_SPAN * height),
                cut.min(roof - 1.0),
                (capsule, place),
            ),
        ]
    }
}
