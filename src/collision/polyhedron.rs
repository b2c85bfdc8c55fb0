//! A solid convex polyhedron: a box or a hull.

use super::probe::{Meeting, Overlap, Probe, Touch, enter_plane};
use super::tolerance::{CLEARANCE, GRAZE, ON_PLANE, PARALLEL, SAME_NORMAL, TOUCH};
use super::triangle::{Triangle, longest_edge_first};
use super::{Bounds, Capsule, Pose};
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
    /// How many of its faces a point must be in front of, for this edge to be nearest to it.
    fronts: u8,
}

/// A set of faces. Beyond 64 they share bits, which only makes the set seem larger.
#[derive(Clone, Copy, Default)]
struct Faces(u64);

impl Faces {
    #[inline]
    fn has(self, face: usize) -> bool {
        self.0 >> (face % 64) & 1 == 1
    }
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
                    edges.push(Edge {
                        ends: [slot(from), slot(to)],
                        faces: [face, other],
                        fronts: 0,
                    });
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
        for index in 0..solid.edges.len() {
            solid.edges[index].fronts = solid.fronts_needed(&solid.edges[index]);
        }
        (solid.faces.len() >= 4).then_some(solid)
    }

    /// Both, or one where they meet at less than a right angle. A sliver's plane may stand off
    /// from its edges, and then says nothing about them.
    fn fronts_needed(&self, edge: &Edge) -> u8 {
        let ((from, to), [a, b]) = (self.ends(edge, self.vertices[0]), edge.faces);
        let (a, b) = (&self.faces[a], &self.faces[b]);
        let holds =
            |face: &Face| face.normal.dot(from).min(face.normal.dot(to)) >= face.offset - TOUCH;
        if holds(a) && holds(b) { 1 + u8::from(a.normal.dot(b.normal) >= -PARALLEL) } else { 0 }
    }

    /// What testing it costs, in the units of a `Budget`. At worst each edge meets every face.
    #[inline]
    pub fn work(&self) -> usize {
        self.edges.len() * (1 + self.faces.len() / 8)
    }

    /// The same solid, in the space of a pose.
    pub fn in_space_of(&self, pose: &Pose) -> Self {
        let turned =
            |face: &Face| Face { normal: pose.rotation.conjugate() * face.normal, ..*face };
        Self {
            vertices: self.vertices.iter().map(|&vertex| pose.to_local(vertex)).collect(),
            faces: self.faces.iter().map(turned).collect(),
            edges: self.edges.clone(),
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(&self.vertices)
    }

    pub fn vertices(&self) -> &[DVec3] {
        &self.vertices
    }

    /// The direction of each edge on its outline, as seen along `view`.
    pub fn outline(&self, view: DVec3) -> impl Iterator<Item = DVec3> {
        let facing = move |face: usize| self.faces[face].normal.dot(view);
        let on_outline = move |edge: &&Edge| facing(edge.faces[0]) * facing(edge.faces[1]) < 0.0;
        let direction = |(a, b): (DVec3, DVec3)| (b - a).normalize();
        self.edges
            .iter()
            .filter(on_outline)
            .map(move |edge| direction(self.ends(edge, DVec3::ZERO)))
    }

    fn support(&self, direction: DVec3) -> f64 {
        self.vertices.iter().map(|&v| (v - self.vertices[0]).dot(direction)).fold(0.0, f64::max)
    }

    /// Each face's normal, and how far in front of it `point` is.
    #[inline]
    pub fn heights(&self, point: DVec3) -> impl Iterator<Item = (DVec3, f64)> {
        let local = point - self.vertices[0];
        self.faces.iter().map(move |face| (face.normal, face.normal.dot(local) - face.offset))
    }

    /// Whether a point of a face's plane is within that face. There is no margin: at a knife edge
    /// it would reach far out, and the edges cover the rim.
    #[inline]
    fn face_covers(&self, normal: DVec3, point: DVec3) -> bool {
        self.heights(point).all(|(other, height)| height <= 0.0 || other == normal)
    }

    #[inline]
    fn ends(&self, edge: &Edge, origin: DVec3) -> (DVec3, DVec3) {
        (self.vertices[edge.ends[0]] - origin, self.vertices[edge.ends[1]] - origin)
    }

    /// The edges that can be nearest to some point of the axis as it moves by `delta`.
    #[inline]
    fn edges_facing(&self, probe: &Probe, delta: DVec3) -> impl Iterator<Item = &Edge> + use<'_> {
        let mut faces = Faces::default();
        for (index, (normal, height)) in self.heights(probe.center).enumerate() {
            let (start, rate) = (height + probe.axis_extent(normal), normal.dot(delta));
            faces.0 |=
                u64::from((start >= -CLEARANCE) | (start + rate >= -CLEARANCE)) << (index % 64);
        }
        self.edges.iter().filter(move |&&Edge { faces: [a, b], fronts, .. }| {
            u8::from(faces.has(a)) + u8::from(faces.has(b)) >= fronts
        })
    }

    /// The edges through a point. Nearness to two planes would not do: where faces meet at a
    /// sharp angle, that holds far from their edge.
    fn edges_at(&self, point: DVec3) -> impl Iterator<Item = &Edge> {
        let probe = Probe::new(Capsule::new(0.0, 0.0), point, point);
        self.edges_facing(&probe, DVec3::ZERO).filter(move |edge| {
            let (a, b) = self.ends(edge, point);
            let share = (a.dot(a - b) / a.distance_squared(b)).clamp(0.0, 1.0);
            (a + (b - a) * share).length_squared() <= ON_EDGE * ON_EDGE
        })
    }

    /// Clips the line from `start` by `delta` to the faces, each moved outward by `margin`.
    fn clip(&self, start: DVec3, delta: DVec3, margin: f64) -> Option<Span> {
        let mut span = Span { enter: f64::NEG_INFINITY, leave: 1.0, normal: None };
        for (normal, height) in self.heights(start) {
            let (gap, rate) = (height - margin, normal.dot(delta));
            if gap >= -TOUCH {
                let time = enter_plane(gap, rate)?;
                if time > span.enter {
                    (span.enter, span.normal) = (time, Some(normal));
                }
            } else if rate > GRAZE && gap + rate > 0.0 {
                span.leave = span.leave.min(-gap / rate);
            }
        }
        (span.enter <= span.leave).then_some(span)
    }

    #[inline(never)]
    fn overlap(&self, probe: &Probe) -> Option<Overlap> {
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
        if self.clip(probe.center - axis, axis * 2.0, 0.0).is_none() {
            let edges = self.edges_facing(probe, DVec3::ZERO);
            let nearest =
                probe.nearest_on_edges(edges.map(|edge| self.ends(edge, probe.center)))?;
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
        for (a, b) in self.edges.iter().map(|edge| self.ends(edge, probe.center)) {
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

    /// The overlap or else the first contact of a probe with some size. A contact after `horizon`,
    /// a share of the sweep, may be left out.
    #[inline(always)]
    pub fn meet(&self, probe: &Probe, horizon: f64) -> Meeting {
        // Of the faces that the capsule starts wholly in front of, the one that it reaches last.
        let (mut entry, mut enter) = (None, f64::NEG_INFINITY);
        let local = probe.center - self.vertices[0];
        for face in &self.faces {
            let reach = probe.axis_extent(face.normal) + probe.radius;
            let gap = face.normal.dot(local) - face.offset - reach;
            if gap >= -TOUCH {
                let rate = face.normal.dot(probe.delta);
                let time = enter_plane(gap, rate).filter(|_| gap + rate * horizon <= CLEARANCE);
                let Some(time) = time else { return Meeting::None };
                if time > enter {
                    (entry, enter) = (Some(face), time);
                }
            }
        }
        if let Some(face) = entry {
            let touch = probe.touch_plane(face.normal, enter);
            if self.face_covers(face.normal, probe.center + touch.point) {
                return Meeting::Touch(touch, face.normal);
            }
        } else if let Some(overlap) = self.overlap(probe) {
            return Meeting::Overlap(overlap);
        }
        match self.sweep_rim(probe) {
            Some(touch) => Meeting::Touch(touch, self.impact_normal(probe, &touch)),
            None => Meeting::None,
        }
    }

    /// First contact with an edge or a vertex.
    #[inline(never)]
    fn sweep_rim(&self, probe: &Probe) -> Option<Touch> {
        let reach = probe.reach();
        let mut best = None;
        for edge in self.edges_facing(probe, probe.delta) {
            let (a, b) = self.ends(edge, probe.center);
            if reach.intersects(&Bounds { min: a.min(b), max: a.max(b) }) {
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

    /// As `meet`, for a probe with no size.
    #[inline(never)]
    pub fn meet_ray(&self, probe: &Probe) -> Meeting {
        if let Some(overlap) = self.overlap(probe) {
            return Meeting::Overlap(overlap);
        }
        let touch = self.ray(probe.center, probe.delta);
        touch
            .map_or(Meeting::None, |touch| Meeting::Touch(touch, self.impact_normal(probe, &touch)))
    }

    /// Where a ray that starts outside enters this solid.
    fn ray(&self, start: DVec3, delta: DVec3) -> Option<Touch> {
        let span = self.clip(start, delta, 0.0);
        // A ray down the seam between two flush solids must not slip between them.
        let on_seam = |span: &Span| self.edges_at(start + delta * span.enter).next().is_some();
        let span = span.or_else(|| self.clip(start, delta, 2.0 * TOUCH).filter(on_seam))?;
        Some(Touch { time: span.enter, normal: span.normal?, point: delta * span.enter })
    }

    /// The normal of the struck face: of those that meet at the contact, the most opposed.
    #[inline(never)]
    fn impact_normal(&self, probe: &Probe, touch: &Touch) -> DVec3 {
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
