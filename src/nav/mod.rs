//! A navigation mesh as plain data: where a point lands on it, and the way between two points.

mod path;

use crate::collision::{Bounds, Budget, Bvh, cost};
#[cfg(feature = "cli")]
use crate::math::Vector;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Centimetres. A point this close to a triangle's outline, seen from above, is on the triangle.
const ON_EDGE: f64 = 1e-6;

/// A convex patch of walkable ground.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct NavPolygon {
    /// Its corners, in order round it.
    #[cfg_attr(feature = "cli", schemars(with = "Vec<Vector>"))]
    pub corners: Vec<DVec3>,
    /// For the edge from each corner to the next, the polygon across it.
    pub neighbours: Vec<Option<usize>>,
    /// Triangles that cover it and follow the ground's height.
    #[cfg_attr(feature = "cli", schemars(with = "Vec<[Vector; 3]>"))]
    pub surface: Vec<[DVec3; 3]>,
}

/// Polygons that a character's feet may stand on.
#[derive(Debug)]
pub struct NavMesh {
    polygons: Vec<NavPolygon>,
    /// Each surface triangle with the index of its polygon.
    triangles: Vec<([DVec3; 3], usize)>,
    bvh: Bvh,
}

/// The point of a triangle that is nearest to `point` when both are seen from above.
fn nearest_from_above([a, b, c]: [DVec3; 3], point: DVec3) -> DVec3 {
    let area = |p: DVec3, q: DVec3, r: DVec3| (q - p).truncate().perp_dot((r - p).truncate());
    let weights =
        DVec3::new(area(b, c, point), area(c, a, point), area(a, b, point)) / area(a, b, c);
    if weights.cmpge(DVec3::ZERO).all() && weights.is_finite() {
        return point.with_z(a.z + (b.z - a.z) * weights.y + (c.z - a.z) * weights.z);
    }
    let onto = |(from, to): (DVec3, DVec3)| {
        let edge = (to - from).truncate();
        let share = (point - from).truncate().dot(edge) / edge.length_squared().max(ON_EDGE);
        from.lerp(to, share.clamp(0.0, 1.0))
    };
    let gap = |p: &DVec3| (*p - point).truncate().length_squared();
    [(a, b), (b, c), (c, a)]
        .map(onto)
        .into_iter()
        .min_by(|p, q| gap(p).total_cmp(&gap(q)))
        .unwrap_or(a)
}

impl NavMesh {
    /// Indexes the polygons, or gives the index of one that is malformed.
    pub fn new(polygons: Vec<NavPolygon>) -> Result<Self, usize> {
        let sound = |polygon: &NavPolygon| {
            polygon.corners.len() >= 3
                && polygon.neighbours.len() == polygon.corners.len()
                && polygon.neighbours.iter().flatten().all(|&other| other < polygons.len())
                && polygon.surface.iter().flatten().chain(&polygon.corners).all(|p| p.is_finite())
        };
        if let Some(bad) = polygons.iter().position(|polygon| !sound(polygon)) {
            return Err(bad);
        }
        let triangles: Vec<_> = (polygons.iter().enumerate())
            .flat_map(|(index, polygon)| {
                polygon.surface.iter().map(move |&corners| (corners, index))
            })
            .collect();
        let bvh =
            Bvh::new(triangles.len(), &|index| Bounds::of_triangle(&triangles[index].0).aabb());
        Ok(Self { bvh, polygons, triangles })
    }

    /// The polygons.
    pub fn polygons(&self) -> &[NavPolygon] {
        &self.polygons
    }

    /// The point of the mesh under, over or nearest to `point`, within a box of these half extents.
    pub fn project(&self, point: DVec3, extent: DVec3) -> Option<DVec3> {
        self.project_within(point, extent, &mut Budget::default())
    }

    /// As `project`, paid for from `budget`.
    pub(crate) fn project_within(
        &self,
        point: DVec3,
        extent: DVec3,
        budget: &mut Budget,
    ) -> Option<DVec3> {
        self.locate(point, extent, budget).map(|(_, found)| found)
    }

    fn locate(&self, point: DVec3, extent: DVec3, budget: &mut Budget) -> Option<(usize, DVec3)> {
        // Most points are over the mesh, and a thin column finds those with few candidates.
        let column = DVec3::new(ON_EDGE, ON_EDGE, extent.z);
        self.nearest_within(point, column, budget)
            .or_else(|| self.nearest_within(point, extent, budget))
    }

    fn nearest_within(
        &self,
        point: DVec3,
        extent: DVec3,
        budget: &mut Budget,
    ) -> Option<(usize, DVec3)> {
        let bounds = Bounds { min: point - extent, max: point + extent };
        let aabb = bounds.aabb();
        // By distance, then by index: the tree's order must not decide a tie.
        let mut nearest: Option<((f64, usize), DVec3)> = None;
        self.bvh.search(
            |node| node.meets(&aabb),
            |index| {
                budget.spend(cost::CANDIDATE);
                let corners = self.triangles[index].0;
                if Bounds::of_triangle(&corners).intersects(&bounds) {
                    let found = nearest_from_above(corners, point);
                    let rank = (found.distance_squared(point), index);
                    if bounds.contains(found) && nearest.is_none_or(|(best, _)| rank < best) {
                        nearest = Some((rank, found));
                    }
                }
            },
        );
        nearest.map(|((_, index), found)| (self.triangles[index].1, found))
    }
}
