//! The fixed primitives round one character, kept from query to query until it leaves them.
//!
//! This saves time and changes no result: a query tests the same primitives with it or without,
//! less some that it surely misses.

use super::body::Body;
use super::bvh::{Aabb, Bounds};
use super::fence::{Approach, Course, Fence};
use super::search::Search;
use glam::{DVec3, Vec3A};

/// Centimetres round a query that are gathered with it. Floor checks and steps reach up and down.
const MARGIN: Vec3A = Vec3A::new(25.0, 25.0, 70.0);

/// It also gathers ahead, as far as this many sweeps like the present one would go.
const SWEEPS_AHEAD: f32 = 8.0;

/// Centimetres. It looks no farther ahead than this, and longer sweeps search the tree instead.
const FARTHEST: f32 = 200.0;

/// A list of more triangles than this would be slower than the tree, and large in a crowd.
const MAX_TRIANGLES: usize = 512;

struct Facet {
    aabb: Aabb,
    piece: u32,
    /// Its place in `Nearby::fences`, once a query has come close enough to need one.
    fence: Option<u32>,
}

pub struct Nearby {
    region: Aabb,
    /// The region has too many triangles to list.
    dense: bool,
    /// Fences are relative to this, which keeps `f32` precise anywhere in the level.
    origin: DVec3,
    facets: Vec<Facet>,
    fences: Vec<Fence>,
    solids: Vec<(Aabb, u32)>,
    /// The triangles that the present query has yet to rule out.
    suspects: Vec<(Approach, u32)>,
}

impl Default for Nearby {
    fn default() -> Self {
        Self {
            region: Aabb::EMPTY,
            dense: false,
            origin: DVec3::ZERO,
            facets: Vec::new(),
            fences: Vec::new(),
            solids: Vec::new(),
            suspects: Vec::new(),
        }
    }
}

/// A clone starts empty, which keeps snapshots small.
impl Clone for Nearby {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Nearby {
    #[inline(never)]
    fn gather(&mut self, body: &Body, aabb: &Aabb, center: DVec3, delta: Vec3A) {
        let ahead = (delta * SWEEPS_AHEAD).clamp_length_max(FARTHEST);
        let region = Aabb {
            min: aabb.min + ahead.min(Vec3A::ZERO) - MARGIN,
            max: aabb.max + ahead.max(Vec3A::ZERO) + MARGIN,
        };
        (self.region, self.origin, self.dense) = (region, center, false);
        self.facets.clear();
        self.fences.clear();
        self.solids.clear();
        body.bvh.search(
            |node| node.meets(&region),
            |piece| {
                let aabb = body.aabb_of(piece);
                if !aabb.meets(&region) {
                } else if !body.is_triangle(piece) {
                    self.solids.push((aabb, piece as u32));
                } else if self.facets.len() < MAX_TRIANGLES {
                    self.facets.push(Facet { aabb, piece: piece as u32, fence: None });
                } else {
                    self.dense = true;
                }
            },
        );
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
            self.gather(body, &aabb, probe.center, delta);
        }
        if self.dense {
            return search.test_body(body, probe, None);
        }
        if !self.facets.is_empty() {
            self.search_triangles(body, &aabb, search);
        }
        for (solid, piece) in &self.solids {
            if solid.meets(&aabb) {
                search.test_piece(body, *piece as usize, probe, None);
            }
        }
    }

    /// The likeliest is tested first, because its contact rules out most of the others.
    fn search_triangles(&mut self, body: &Body, aabb: &Aabb, search: &mut Search<'_>) {
        let (probe, origin) = (search.probe, self.origin);
        let course = Course::new(probe, origin);
        let (mut likeliest, mut least_miss) = (0, f32::INFINITY);
        self.suspects.clear();
        for facet in &mut self.facets {
            if !facet.aabb.meets(aabb) {
                continue;
            }
            let fence = *facet.fence.get_or_insert_with(|| {
                self.fences.push(Fence::new(body.corners_from(facet.piece as usize, origin)));
                self.fences.len() as u32 - 1
            });
            let approach = self.fences[fence as usize].approach(&course);
            if !approach.is_clear(&course, 1.0) {
                let miss = approach.miss(&course);
                if miss < least_miss {
                    (likeliest, least_miss) = (self.suspects.len(), miss);
                }
                self.suspects.push((approach, facet.piece));
            }
        }
        if self.suspects.is_empty() {
            return;
        }
        search.test_piece(body, self.suspects.swap_remove(likeliest).1 as usize, probe, None);
        let mut horizon = search.horizon() as f32;
        for (approach, piece) in &self.suspects {
            if !approach.is_clear(&course, horizon) {
                search.test_piece(body, *piece as usize, probe, None);
                horizon = search.horizon() as f32;
            }
        }
    }
}
