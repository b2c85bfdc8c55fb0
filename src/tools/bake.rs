//! Bakes a navigation mesh from a level's fixed shapes, with rerecast.

use crate::collision::{Bounds, Collider, Filter, Form, Scene, Shape};
use crate::movement::{Level, Params};
use crate::nav::NavPolygon;
use glam::{DVec3, UVec3, Vec3, Vec3Swizzles};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh,
    TriMesh,
};
use std::fmt;
use std::ops::Range;

/// The size of a voxel, in capsule radii: across, and up.
const CELL_WIDTH: f64 = 1.0 / 3.0;
const CELL_HEIGHT: f64 = 1.0 / 8.0;

/// Voxels of that size baked on each side of the walker, across and up. For the default capsule,
/// 113 m and 170 m.
const REACH: [f64; 2] = [1000.0, 4000.0];

/// A plain level with more columns of voxels than this is baked in voxels a whole radius wide.
const MANY_COLUMNS: f64 = 1e6;

/// In capsule radii: the widths of the doors, ledges and stairs that such voxels could lose.
/// Anything narrower can't be walked in either way.
const DELICATE: Range<f64> = 1.5..8.0;

/// A level is plain only with no more triangles than this, and no floor with less z in its normal.
const PLAIN_TRIANGLES: usize = 1000;
const PLAIN_FLOOR_Z: f32 = 0.9;

/// In voxels: how far an outline may stray, its longest edge, and the spacing of height samples.
const OUTLINE_ERROR: f32 = 1.1;
const LONGEST_EDGE: u16 = 48;
const SAMPLE_SPACING: f64 = 6.0;

/// In square voxels: smaller islands are dropped, and smaller regions are merged.
const MIN_ISLAND: u16 = 16;
const MERGED_REGION: u16 = 400;

const MAX_CORNERS: u16 = 6;

/// In voxel heights: how far above and below a baked point the real ground is looked for.
const SNAP_REACH: [f64; 2] = [1.0, 3.0];

/// Steps in a centimetre to which points are rounded, to keep a saved mesh short.
const STEPS: f64 = 100.0;

/// Why a navigation mesh could not be baked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BakeError(String);

impl fmt::Display for BakeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the navigation mesh can't be baked: {}", self.0)
    }
}

impl std::error::Error for BakeError {}

fn failed(error: impl fmt::Display) -> BakeError {
    BakeError(error.to_string())
}

/// Recast works in `f32` with Y up, so it is given points relative to the walker.
struct Baker<'a> {
    level: &'a Level,
    scene: Scene,
    params: &'a Params,
    origin: DVec3,
    cell_width: f64,
    cell_height: f64,
}

/// Bakes the ground that a character with these settings can walk on, around a point. `shapes`
/// are the ones that the level was built from. Moving shapes and water are left out.
pub fn bake_nav_mesh(
    level: &Level,
    shapes: &[Shape],
    params: &Params,
    around: DVec3,
) -> Result<Vec<NavPolygon>, BakeError> {
    let mut baker = Baker {
        level,
        scene: Scene::new(level.geometry().clone()),
        params,
        origin: around.round(),
        cell_width: params.capsule_radius * CELL_WIDTH,
        cell_height: params.capsule_radius * CELL_HEIGHT,
    };
    let triangles = baker.triangles(shapes)?;
    let Some(aabb) = baker.bounds(&triangles) else { return Ok(Vec::new()) };
    let size = (aabb.max - aabb.min).xz().as_dvec2() / baker.cell_width;
    if size.element_product() > MANY_COLUMNS && is_plain(&triangles, params.capsule_radius) {
        baker.cell_width = params.capsule_radius;
    }
    let (outlines, detail) = baker.recast(triangles, aabb)?;
    let polygons =
        (0..outlines.polygon_count()).map(|index| baker.polygon(&outlines, &detail, index));
    Ok(baker.without_buried(polygons.collect()))
}

/// Whether a level has nothing that wide voxels would lose: seen from above, no corner is a delicate
/// distance from an edge, and no floor is steep.
fn is_plain(mesh: &TriMesh, radius: f64) -> bool {
    if mesh.indices.len() > PLAIN_TRIANGLES {
        return false;
    }
    let corners = |triangle: &UVec3| triangle.to_array().map(|at| mesh.vertices[at as usize]);
    let (mut edges, mut across_floors) = (Vec::new(), Vec::new());
    for (triangle, &area) in mesh.indices.iter().zip(&mesh.area_types) {
        let [a, b, c] = corners(triangle);
        let up = (b - a).cross(c - a).normalize_or_zero().y.abs();
        if area == AreaType::DEFAULT_WALKABLE && up < PLAIN_FLOOR_Z {
            return false;
        }
        let list = if up < PLAIN_FLOOR_Z { &mut edges } else { &mut across_floors };
        list.extend([[a, b], [b, c], [c, a]]);
    }
    // One that two floors share is only a seam.
    let is_outline = |&&[a, b]: &&[_; 2]| {
        across_floors.iter().filter(|&&other| other == [a, b] || other == [b, a]).count() == 1
    };
    edges.extend(across_floors.iter().filter(is_outline));
    edges.iter().all(|[a, b]| {
        let (from, along) = (a.xz().as_dvec2(), (b - a).xz().as_dvec2());
        mesh.vertices.iter().all(|corner| {
            let way = corner.xz().as_dvec2() - from;
            let share = way.dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
            !DELICATE.contains(&(way.distance(along * share.clamp(0.0, 1.0)) / radius))
        })
    })
}

impl Baker<'_> {
    fn triangles(&self, shapes: &[Shape]) -> Result<TriMesh, BakeError> {
        let (mut all, geometry) = (TriMesh::default(), self.level.geometry());
        for (index, shape) in
            shapes.iter().enumerate().filter(|&(index, _)| !geometry.is_moving(index))
        {
            let (points, triangles) = shape.form.triangles().map_err(failed)?;
            let pose = geometry.pose(index, 0.0);
            let points: Vec<_> =
                points.iter().map(|&point| pose.to_world(point) - self.origin).collect();
            let limit = self
                .level
                .surface(Some(Collider::Shape(index)))
                .walkable_z(self.params.walkable_floor_z());
            let first = all.vertices.len() as u32;
            all.vertices.extend(points.iter().map(|point| point.xzy().as_vec3a()));
            for &triangle in triangles.iter() {
                let [a, b, c] = triangle.map(|corner| points[corner as usize]);
                let up = (b - a).cross(c - a).normalize_or_zero().z;
                let up = if matches!(shape.form, Form::Mesh(..)) { up.abs() } else { up };
                all.indices.push(UVec3::from(triangle) + first);
                all.area_types.push(if up >= limit {
                    AreaType::DEFAULT_WALKABLE
                } else {
                    AreaType::NOT_WALKABLE
                });
            }
        }
        Ok(all)
    }

    fn bounds(&self, triangles: &TriMesh) -> Option<Aabb3d> {
        let reach = DVec3::splat(REACH[0] * self.cell_width).with_y(REACH[1] * self.cell_height);
        let points: Vec<_> = triangles.vertices.iter().map(|point| point.as_dvec3()).collect();
        let Bounds { min, max } = Bounds::of(&points).grown(self.cell_width);
        let (min, max) = (min.max(-reach), max.min(reach));
        min.cmplt(max).all().then(|| Aabb3d { min: min.as_vec3(), max: max.as_vec3() })
    }

    fn recast(
        &self,
        triangles: TriMesh,
        aabb: Aabb3d,
    ) -> Result<(PolygonNavmesh, DetailNavmesh), BakeError> {
        let capsule = self.params.capsule(false);
        let height = (2.0 * capsule.half_height / self.cell_height).ceil().min(255.0) as u16;
        let climb = (self.params.max_step_height / self.cell_height).min(255.0) as u16;
        let (cell_size, cell_height) = (self.cell_width as f32, self.cell_height as f32);
        let mut field =
            HeightfieldBuilder { aabb, cell_size, cell_height }.build().map_err(failed)?;
        field.populate_from_trimesh(triangles, height, climb).map_err(failed)?;
        let mut open = field.into_compact(height, climb).map_err(failed)?;
        open.erode_walkable_area((capsule.radius / self.cell_width).round() as u16);
        open.build_distance_field();
        open.build_regions(0, MIN_ISLAND, MERGED_REGION).map_err(failed)?;
        let contours =
            open.build_contours(OUTLINE_ERROR, LONGEST_EDGE, BuildContoursFlags::default());
        let outlines = contours.into_polygon_mesh(MAX_CORNERS).map_err(failed)?;
        let detail = DetailNavmesh::new(
            &outlines,
            &open,
            (SAMPLE_SPACING * self.cell_width) as f32,
            cell_height,
        );
        Ok((outlines, detail.map_err(failed)?))
    }

    /// Voxels round heights upward, so a point is dropped onto the real ground just under it.
    fn to_world(&self, point: Vec3) -> DVec3 {
        let point = point.as_dvec3().xzy() + self.origin;
        let [above, below] = SNAP_REACH.map(|cells| DVec3::Z * (cells * self.cell_height));
        let ground = self.scene.ray(point + above, point - below, Filter::default());
        let is_fixed = matches!(ground.collider, Some(Collider::Shape(shape)) if !self.level.geometry().is_moving(shape));
        let snapped = if ground.is_valid_blocking() && is_fixed {
            ground.impact_point
        } else {
            point - above
        };
        (snapped * STEPS).round() / STEPS
    }

    fn polygon(
        &self,
        outlines: &PolygonNavmesh,
        detail: &DetailNavmesh,
        index: usize,
    ) -> NavPolygon {
        let slots = index * usize::from(MAX_CORNERS)..(index + 1) * usize::from(MAX_CORNERS);
        let count = outlines.polygons[slots.clone()]
            .iter()
            .take_while(|&&corner| corner != PolygonNavmesh::NO_INDEX)
            .count();
        let part = &detail.meshes[index];
        // A polygon's detail vertices begin with its own corners.
        let points =
            &detail.vertices[part.base_vertex_index as usize..][..part.vertex_count as usize];
        let points: Vec<_> = points.iter().map(|&point| self.to_world(point)).collect();
        let triangles =
            &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
        let across = |&other: &u16| {
            Some(usize::from(other)).filter(|&other| other < outlines.polygon_count())
        };
        NavPolygon {
            corners: points[..count].to_vec(),
            neighbours: outlines.polygon_neighbors[slots][..count].iter().map(across).collect(),
            surface: triangles
                .iter()
                .map(|triangle| triangle.map(|corner| points[usize::from(corner)]))
                .collect(),
        }
    }

    /// Recast sees only surfaces, so it also finds ground inside solids and under water.
    fn without_buried(&self, polygons: Vec<NavPolygon>) -> Vec<NavPolygon> {
        let mut kept = 0..;
        let fixed_solid = |point| {
            let hit = self.scene.ray(point, point, Filter::default());
            matches!(hit.collider, Some(Collider::Shape(shape)) if !self.level.geometry().is_moving(shape))
        };
        let new_index = |polygon: &NavPolygon| {
            let middle = polygon.corners.iter().sum::<DVec3>() / polygon.corners.len() as f64;
            let center = middle + DVec3::Z * self.params.capsule(false).half_height;
            let buried = fixed_solid(center) || self.level.is_water(center);
            if buried { None } else { kept.next() }
        };
        let indices: Vec<Option<usize>> = polygons.iter().map(new_index).collect();
        let renumbered = |(mut polygon, index): (NavPolygon, &Option<usize>)| {
            polygon
                .neighbours
                .iter_mut()
                .for_each(|other| *other = other.and_then(|other| indices[other]));
            index.map(|_| polygon)
        };
        polygons.into_iter().zip(&indices).filter_map(renumbered).collect()
    }
}
