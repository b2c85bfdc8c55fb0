//! The fixed primitives round one character, kept from query to query until it leaves them.
//!
//! This saves time and changes no result: a query tests the same primitives with it or without,
//! less some that it surely misses.

use super::body::Body;
use super::bounds::{Aabb, AabbList, Bounds};
use super::cost;
use super::search::Search;
use super::triangle_planes::{SweepPath, TrianglePlanes};
use glam::{DVec3, Vec3A};

/// Centimetres round a query that are gathered with it. Floor checks and steps reach up and down.
const MARGIN: Vec3A = Vec3A::new(25.0, 25.0, 70.0);

/// It also gathers ahead, as far as this many sweeps like the present one would go.
const SWEEPS_AHEAD: f32 = 8.0;

/// Centimetres. It looks no farther ahead than this, and longer sweeps search the tree instead.
const FARTHEST: f32 = 200.0;

/// A list of more pieces than this would be slower than the tree, and large in a crowd.
const MAX_PIECES: usize = 512;

struct Facet {
    piece: u32,
    /// Its place in `Triangles::planes`, once a query has come close enough to need them.
    planes: Option<u32>,
}

#[derive(Default)]
struct Triangles {
    /// The planes are relative to this, which keeps `f32` precise anywhere in the level.
    origin: DVec3,
    facets: Vec<Facet>,
    planes: Vec<TrianglePlanes>,
}

impl Triangles {
    #[inline(always)]
    fn planes_of(&mut self, body: &Body, facet: usize) -> &TrianglePlanes {
        let index = self.facets[facet].planes.unwrap_or_else(|| self.add_planes(body, facet));
        &self.planes[index as usize]
    }

    #[inline(never)]
    fn add_planes(&mut self, body: &Body, facet: usize) -> u32 {
        let facet = &mut self.facets[facet];
        self.planes.push(TrianglePlanes::new(body.corners_from(facet.piece as usize, self.origin)));
        *facet.planes.insert(self.planes.len() as u32 - 1)
    }
}

#[derive(Default)]
pub struct Nearby {
    region: Aabb,
    /// The region has too many pieces to list.
    dense: bool,
    /// One for each facet.
    boxes: AabbList,
    triangles: Triangles,
    solids: Vec<(Aabb, u32)>,
    /// The facet that was likeliest last time.
    last_likeliest: usize,
}

/// A clone starts empty, which keeps snapshots small.
impl Clone for Nearby {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Nearby {
    /// Lists the pieces round a query, and gives the work that this took.
    #[inline(never)]
    fn gather(&mut self, body: &Body, aabb: &Aabb, center: DVec3, delta: Vec3A) -> usize {
        let ahead = (delta * SWEEPS_AHEAD).clamp_length_max(FARTHEST);
        let region = Aabb {
            min: aabb.min + ahead.min(Vec3A::ZERO) - MARGIN,
            max: aabb.max + ahead.max(Vec3A::ZERO) + MARGIN,
        };
        let Triangles { origin, facets, planes } = &mut self.triangles;
        (self.region, *origin, self.dense, self.last_likeliest) = (region, center, false, 0);
        facets.clear();
        planes.clear();
        self.boxes.clear();
        self.solids.clear();
        let mut work = 0;
        body.bvh.search(
            |node| node.meets(&region),
            |piece| {
                work += cost::CANDIDATE;
                let aabb = body.aabb_of(piece);
                if !aabb.meets(&region) {
                    return;
                }
                if facets.len() + self.solids.len() == MAX_PIECES {
                    self.dense = true;
                } else if body.is_triangle(piece) {
                    self.boxes.push(&aabb);
                    facets.push(Facet { piece: piece as u32, planes: None });
                } else {
                    // Highest first, since a floor check that strikes one need not test those below.
                    let place = self.solids.partition_point(|held| held.0.max.z >= aabb.max.z);
                    self.solids.insert(place, (aabb, piece as u32));
                }
            },
        );
        work
    }

    /// Tests what a query may reach of `body`, which must be the same one every time.
    #[inline]
    pub(super) fn search(&mut self, body: &Body, bounds: &Bounds, search: &mut Search<'_>) {
        let (probe, aabb) = (search.probe, bounds.aabb());
        if !self.region.encloses(&aabb) {
            let delta = probe.delta.as_vec3a();
            if delta.length_squared() > FARTHEST * FARTHEST {
                return search.test_body(body, probe, None);
            }
            search.work += self.gather(body, &aabb, probe.center, delta);
        }
        if self.dense {
            return search.test_body(body, probe, None);
        }
        if !self.triangles.facets.is_empty() {
            self.search_triangles(body, &aabb, search);
        }
        for (solid, piece) in &self.solids {
            if solid.meets(&aabb) {
                search.test_piece(body, *piece as usize, probe, None);
            }
        }
    }

    /// The facet that a sweep is likely to strike first, if there is one worth finding.
    #[inline]
    fn likeliest(&mut self, body: &Body, aabb: &Aabb, path: &SweepPath) -> Option<usize> {
        let mut miss = |facet: usize| self.triangles.planes_of(body, facet).miss(path);
        if self.boxes.meets(self.last_likeliest, aabb) && miss(self.last_likeliest) < 0.0 {
            return Some(self.last_likeliest);
        }
        let mut best = (None, f32::INFINITY);
        if path.is_long() {
            for facet in self.boxes.meeting(aabb) {
                let miss = miss(facet);
                if miss < best.1 {
                    best = (Some(facet), miss);
                }
            }
        }
        best.0
    }

    /// The likeliest is tested first, because its contact rules out most of the others.
    #[inline(never)]
    fn search_triangles(&mut self, body: &Body, aabb: &Aabb, search: &mut Search<'_>) {
        let probe = search.probe;
        search.work += self.triangles.facets.len();
        let path = SweepPath::new(probe, self.triangles.origin);
        let likeliest = self.likeliest(body, aabb, &path);
        if let Some(facet) = likeliest {
            search.test_piece(body, self.triangles.facets[facet].piece as usize, probe, None);
            self.last_likeliest = facet;
        }
        let mut horizon = search.horizon() as f32;
        for facet in self.boxes.meeting(aabb) {
            if likeliest != Some(facet)
                && !self.triangles.planes_of(body, facet).is_clear(&path, horizon)
            {
                search.test_piece(body, self.triangles.facets[facet].piece as usize, probe, None);
                horizon = search.horizon() as f32;
            }
        }
    }
}
