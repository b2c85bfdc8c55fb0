//! Dropping shapes, triangles and volumes.

use super::{Shrinker, thin};
use crate::collision::Bounds;
use crate::scenario::Document;
use crate::scenario::level::{LevelSpec, ShapeSpec};
use glam::DVec3;
use std::sync::Arc;

/// Points of the run from which a piece's distance is measured.
const PATH_POINTS: u64 = 128;

/// A whole solid, or one triangle of a mesh.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    shape: usize,
    triangle: usize,
}

/// A shape with only these of its triangles, and only the vertices that they use.
fn cut_down(shape: &ShapeSpec, pieces: &[Piece]) -> ShapeSpec {
    let (Some(vertices), Some(triangles)) = (&shape.vertices, &shape.triangles) else {
        return shape.clone();
    };
    let kept = || pieces.iter().filter_map(|piece| triangles.get(piece.triangle));
    let mut used: Vec<u32> = kept().flatten().copied().collect();
    used.sort_unstable();
    used.dedup();
    let renumbered = |old: u32| used.partition_point(|&other| other < old) as u32;
    ShapeSpec {
        triangles: Some(kept().map(|triangle| triangle.map(renumbered)).collect()),
        vertices: Some(used.iter().map(|&old| vertices[old as usize]).collect()),
        ..shape.clone()
    }
}

impl Shrinker<'_> {
    fn offer_level(&mut self, level: LevelSpec) -> bool {
        self.offer(Document { level: Arc::new(level), ..self.best.clone() })
    }

    /// A baked mesh is large, and is baked again whenever the scenario is run.
    pub(super) fn drop_nav_mesh(&mut self) {
        if self.best.level.nav_mesh.is_some() {
            self.offer_level(LevelSpec { nav_mesh: None, ..(*self.best.level).clone() });
        }
    }

    /// Where the failing character goes.
    fn path(&self) -> Vec<DVec3> {
        let (mut simulation, failure) = (self.start(), &self.latest);
        let mut path = Vec::new();
        for tick in 0..=failure.tick {
            if (failure.tick - tick).is_multiple_of(failure.tick / PATH_POINTS + 1) {
                path.push(simulation.frame(failure.view, failure.character).position);
            }
            simulation.step();
        }
        path
    }

    /// Every piece, the farthest from the run first. Those go in a few large handfuls.
    fn pieces(&self) -> Vec<Piece> {
        let (path, geometry) = (self.path(), self.level.geometry());
        let distance = |Bounds { min, max }: Bounds| {
            let each = path.iter().map(|&point| point.distance_squared(point.max(min).min(max)));
            each.fold(f64::INFINITY, f64::min)
        };
        let mut ranked = Vec::new();
        for (shape, spec) in self.best.level.shapes.iter().enumerate() {
            let pose = geometry.pose(shape, 0.0);
            let mut add =
                |triangle, bounds| ranked.push((distance(bounds), Piece { shape, triangle }));
            match (&spec.vertices, &spec.triangles) {
                (Some(vertices), Some(triangles)) if !triangles.is_empty() => {
                    for (index, triangle) in triangles.iter().enumerate() {
                        add(
                            index,
                            Bounds::of(&triangle.map(|at| pose.to_world(vertices[at as usize]))),
                        );
                    }
                }
                _ => {
                    let points = spec.points.iter().flat_map(|points| points.iter());
                    let mut points: Vec<_> = points.map(|&point| pose.to_world(point)).collect();
                    points.extend(points.is_empty().then_some(pose.position));
                    let reach = spec.radius.or(spec.size.map(|size| size.length() / 2.0));
                    add(0, Bounds::of(&points).grown(reach.unwrap_or(0.0)));
                }
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        ranked.into_iter().map(|(_, piece)| piece).collect()
    }

    pub(super) fn drop_geometry(&mut self) {
        let whole = self.best.level.clone();
        thin(self.pieces(), |pieces| {
            if self.is_spent() {
                return false;
            }
            let mut pieces = pieces.to_vec();
            pieces.sort_unstable();
            let by_shape = pieces.chunk_by(|a, b| a.shape == b.shape);
            let shapes = by_shape.map(|own| cut_down(&whole.shapes[own[0].shape], own)).collect();
            self.offer_level(LevelSpec { shapes, ..(*whole).clone() })
        });
        thin(whole.volumes.clone(), |volumes| {
            self.offer_level(LevelSpec { volumes: volumes.to_vec(), ..(*self.best.level).clone() })
        });
    }
}
