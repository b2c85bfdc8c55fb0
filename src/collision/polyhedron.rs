//! A solid convex polyhedron: a box or a hull.

use super::probe::{Overlap, Probe, Touch, enter_plane};
use super::tolerance::{GRAZE, ON_PLANE, PARALLEL, SAME_NORMAL, TOUCH};
use super::triangle::{Triangle, longest_edge_first};
use super::{Bounds, Pose};
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
struct Face {
    normal: DVec3,
    /// The plane's distance from the polyhedron's first vertex.
    offset: f64,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    ends: [usize; 2],
    faces: [usize; 2],
}

/// Centimetres. A point this near an edge is on it. It covers a ray's seam margin on three faces.
const ON_EDGE: f64 = 4.0 * TOUCH;

#[derive(Clone, Debug)]
pub struct Polyhedron {
    vertices: Vec<DVec3>,
    faces: Vec<Face>,
    edges: Vec<Edge>,
}

/// The span of a line's parameter that lies behind every plane clipped so far.
struct Span {
    enter: f64,
    leave: f64,
    /// The normal of the plane that set `enter`.
    normal: Option<DVec3>,
}

impl Polyhedron {
    /// From the outward-wound triangles of a convex hull. Coplanar ones become one face.
    /// Gives `None` for a hull too flat to have faces on every side.
    pub fn new(points: &[DVec3], triangles: &[[u32; 3]], pose: &Pose) -> Option<Self> {
        let mut slots = vec![None; points.len()];
        let mut vertices = Vec::new();
        let mut slot = |index: u32| {
            *slots[index as usize].get_or_insert_with(|| {
                vertices.push(pose.to_world(points[index as usize]));
                vertices.len() - 1
            })
        };
        let mut normals: Vec<DVec3> = Vec::new();
        let mut sides = vec![Vec::new(); points.len()];
        let mut edges = Vec::new();
        for &triangle in triangles {
            let [a, b, c] = longest_edge_first(triangle, points);
            let normal =
                pose.rotation * Triangle::new([a, b, c].map(|i| points[i as usize])).normal;
            let known = normals.iter().position(|n| n.abs_diff_eq(normal, PARALLEL));
            let face = known.unwrap_or_else(|| {
                normals.push(normal);
                normals.len() - 1
            });
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let twin = sides[to as usize].iter().find(|&&(end, _)| end == from);
                if let Some(&(_, other)) = twin.filter(|&&(_, other)| other != face) {
                    edges.push(Edge { ends: [slot(from), slot(to)], faces: [face, other] });
                }
                sides[from as usize].push((to, face));
            }
        }
        let mut solid = Self { vertices, faces: Vec::new(), edges };
        // Measuring each plane against every vertex keeps it outside even if its normal is rough.
        solid.faces = normals
            .into_iter()
            .map(|normal| Face { normal, offset: solid.support(normal) })
            .collect();
        (solid.faces.len() >= 4).then_some(solid)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(&self.vertices)
    }

    fn support(&self, direction: DVec3) -> f64 {
        self.vertices.iter().map(|&v| (v - self.vertices[0]).dot(direction)).fold(0.0, f64::max)
    }

    /// Each face's normal, and how far in front of it `point` is.
    fn heights(&self, point: DVec3) -> impl Iterator<Item = (DVec3, f64)> {
        let local = point - self.vertices[0];
        self.faces.iter().map(move |face| (face.normal, face.normal.dot(local) - face.offset))
    }

    /// Whether a point of a face's plane is within that face. There is no margin: at a knife edge
    /// it would reach far out, and the edges cover the rim.
    fn face_covers(&self, normal: DVec3, point: DVec3) -> bool {
        self.heights(point).all(|(other, height)| other == normal || height <= 0.0)
    }

    fn edges_from(&self, origin: DVec3) -> impl Iterator<Item = (DVec3, DVec3)> {
        let ends = self.edges.iter().map(|edge| edge.ends);
        ends.map(move |[a, b]| (self.vertices[a] - origin, self.vertices[b] - origin))
    }

    /// The edges through a point. Nearness to two planes would not do: where faces meet at a
    /// sharp angle, that holds far from their edge.
    fn edges_at(&self, point: DVec3) -> impl Iterator<Item = &Edge> {
        self.edges.iter().zip(self.edges_from(point)).filter_map(|(edge, (a, b))| {
            let share = (a.dot(a - b) / a.distance_squared(b)).clamp(0.0, 1.0);
            ((a + (b - a) * share).length_squared() <= ON_EDGE * ON_EDGE).then_some(edge)
        })
    }

    /// Clips the line from `start` by `delta` to the faces, each moved outward by `margin`.
    fn clip(&self, start: DVec3, delta: DVec3, margin: impl Fn(DVec3) -> f64) -> Option<Span> {
        let mut span = Span { enter: f64::NEG_INFINITY, leave: 1.0, normal: None };
        for (normal, height) in self.heights(start) {
            let (gap, rate) = (height - margin(normal), normal.dot(delta));
            if gap >= -TOUCH {
                let time = enter_plane(gap, rate)?;
                if time > span.enter {
                    (span.enter, span.normal) = (time, Some(normal));
                }
            } else if rate > GRAZE {
                span.leave = span.leave.min(-gap / rate);
            }
        }
        (span.enter <= span.leave).then_some(span)
    }

    pub fn overlap(&self, probe: &Probe) -> Option<Overlap> {
        let mut shallowest = (DVec3::Z, f64::NEG_INFINITY);
        for (normal, height) in self.heights(probe.center) {
            let distance = height - probe.axis_extent(normal);
            if distance >= probe.radius - TOUCH {
                return None;
            }
            if distance > shallowest.1 {
                shallowest = (normal, distance);
            }
        }
        let (normal, distance) = shallowest;
        let on_face = probe.overlap_plane(distance, normal)?;
        if distance >= -TOUCH && self.face_covers(normal, probe.center + on_face.point) {
            return Some(on_face);
        }
        let axis = probe.up * probe.half_axis;
        if self.clip(probe.center - axis, axis * 2.0, |_| 0.0).is_none() {
            let nearest = probe.nearest_on_edges(self.edges_from(probe.center))?;
            let (direction, gap) = nearest.to_axis.normalize_and_length();
            if gap > ON_PLANE {
                return probe.overlap_at(gap, direction, nearest.point);
            }
        }
        Some(self.shortest_way_out(probe, on_face))
    }

    /// With the axis inside, the way out is through a face or sideways past an edge.
    fn shortest_way_out(&self, probe: &Probe, mut best: Overlap) -> Overlap {
        let local = probe.center - self.vertices[0];
        for (a, b) in self.edges_from(probe.center) {
            let Some(side) = (b - a).cross(probe.up).try_normalize() else { continue };
            for normal in [side, -side] {
                // The edge itself bounds the depth from below, which spares most vertex scans.
                if normal.dot(a) + probe.radius >= best.depth {
                    continue;
                }
                let inside = self.support(normal) - normal.dot(local);
                if inside + probe.radius < best.depth - TOUCH {
                    best = Overlap { depth: inside + probe.radius, normal, point: normal * inside };
                }
            }
        }
        best
    }

    /// First contact of a probe that does not overlap this solid.
    pub fn sweep(&self, probe: &Probe) -> Option<Touch> {
        let span = self.clip(probe.center, probe.delta, |n| probe.axis_extent(n) + probe.radius)?;
        if let Some(normal) = span.normal {
            let touch = probe.touch_plane(normal, span.enter);
            if self.face_covers(normal, probe.center + touch.point) {
                return Some(touch);
            }
        }
        let reach = probe.reach();
        let mut best = None;
        for (a, b) in self.edges_from(probe.center) {
            if reach.intersects(&Bounds::of(&[a, b])) {
                probe.sweep_edge(a, b, &mut best);
            }
        }
        for vertex in self.vertices.iter().map(|&v| v - probe.center) {
            if reach.contains(vertex) {
                probe.sweep_vertex(vertex, &mut best);
            }
        }
        best
    }

    /// Where a ray that starts outside enters this solid.
    pub fn ray(&self, start: DVec3, delta: DVec3) -> Option<Touch> {
        let span = self.clip(start, delta, |_| 0.0);
        // A ray down the seam between two flush solids must not slip between them.
        let on_seam = |span: &Span| self.edges_at(start + delta * span.enter).next().is_some();
        let span = span.or_else(|| self.clip(start, delta, |_| 2.0 * TOUCH).filter(on_seam))?;
        Some(Touch { time: span.enter, normal: span.normal?, point: delta * span.enter })
    }

    /// The normal of the struck face: of those that meet at the contact, the most opposed.
    pub fn impact_normal(&self, probe: &Probe, touch: &Touch) -> DVec3 {
        let mut normals = self.faces.iter().map(|face| face.normal);
        normals
            .find(|normal| normal.abs_diff_eq(touch.normal, SAME_NORMAL))
            .or_else(|| {
                let adjoining = self.edges_at(probe.center + touch.point).flat_map(|e| e.faces);
                let normals = adjoining.map(|face| self.faces[face].normal);
                normals.min_by(|a, b| a.dot(probe.delta).total_cmp(&b.dot(probe.delta)))
            })
            .unwrap_or(touch.normal)
    }
}
