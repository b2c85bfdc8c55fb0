//! The geometry at one moment, with the characters' capsules in it, and the queries against it.

use super::crowd::Crowd;
use super::probe::Probe;
use super::round::Round;
use super::search::Search;
use super::{Bounds, Budget, Capsule, Collider, Geometry, Hit, Nearby, Pose};
use glam::DVec3;
use std::sync::Arc;

/// What a query leaves out. The default leaves out nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// The character that asks.
    pub character: Option<usize>,
    /// One more collider, such as the platform that carries it.
    pub collider: Option<Collider>,
    /// Every shape of the level.
    pub level: bool,
    /// Every shape that stands still.
    pub fixed: bool,
    /// Every character.
    pub characters: bool,
}

/// What a sweep makes of the things that it starts inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InitialOverlaps {
    /// Any of them blocks it.
    Block,
    /// Those that it is moving out of are ignored.
    IgnoreLeaving,
    /// All of them are ignored.
    Ignore,
}

/// Geometry posed at one time, plus capsules. A clone shares the geometry.
#[derive(Clone, Debug)]
pub struct Scene {
    geometry: Arc<Geometry>,
    time: f64,
    poses: Vec<Pose>,
    crowd: Crowd,
}

impl Scene {
    /// The geometry at time 0, with no capsules.
    pub fn new(geometry: Arc<Geometry>) -> Self {
        let poses = geometry.moving_shapes().map(|shape| geometry.pose(shape, 0.0)).collect();
        Self { geometry, time: 0.0, poses, crowd: Crowd::default() }
    }

    /// The shapes.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The time at which the moving shapes are posed, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Poses the moving shapes.
    pub fn set_time(&mut self, time: f64) {
        self.time = time;
        for (pose, shape) in self.poses.iter_mut().zip(self.geometry.moving_shapes()) {
            *pose = self.geometry.pose(shape, time);
        }
    }

    /// How many shapes move.
    pub(crate) fn moving_count(&self) -> usize {
        self.poses.len()
    }

    /// Where a shape is now, if it is one that moves.
    pub fn moving_pose(&self, shape: usize) -> Option<Pose> {
        self.geometry.slot(shape).map(|slot| self.poses[slot])
    }

    /// Moves a character's capsule, or adds it if `index` is the next one.
    pub(crate) fn place_capsule(&mut self, index: usize, capsule: Capsule, center: DVec3) {
        let round = Round { center, radius: capsule.radius, half_axis: capsule.half_axis() };
        self.crowd.place(index, round);
    }

    #[inline(never)]
    fn search_moving(&self, bounds: &Bounds, search: &mut Search<'_>) {
        search.work += self.poses.len();
        for (moving, pose) in self.geometry.moving.iter().zip(&self.poses) {
            if bounds.grown(moving.radius).contains(pose.position) {
                search.test_body(
                    &moving.body,
                    &search.probe.in_space_of(pose),
                    Some(&pose.rotation),
                );
            }
        }
    }

    /// Sweeps a capsule. Of the initial overlaps that count, the one most opposed to the motion
    /// is the hit; with none, the first contact is.
    pub fn sweep(
        &self,
        capsule: Capsule,
        start: DVec3,
        end: DVec3,
        filter: Filter,
        initial: InitialOverlaps,
    ) -> Hit {
        let probe = Probe::new(capsule, start, end);
        let mut search = Search::new(&probe, initial, filter.collider);
        self.search(None, &filter, &mut search);
        search.hit(end)
    }

    /// As `sweep`, and quicker for a caller whose queries stay close together in one level. It is
    /// paid for from `budget`, and meets nothing once that is overrun.
    #[inline(never)]
    pub(crate) fn sweep_among(
        &self,
        (nearby, budget): (&mut Nearby, &mut Budget),
        capsule: Capsule,
        start: DVec3,
        end: DVec3,
        filter: &Filter,
        initial: InitialOverlaps,
    ) -> Hit {
        let probe = Probe::new(capsule, start, end);
        let mut search = Search::new(&probe, initial, filter.collider);
        if !budget.is_overrun() {
            self.search(Some(nearby), filter, &mut search);
            budget.spend(search.work);
        }
        search.hit(end)
    }

    #[inline(always)]
    fn search(&self, nearby: Option<&mut Nearby>, filter: &Filter, search: &mut Search<'_>) {
        let (probe, bounds) = (search.probe, &search.probe.bounds());
        if !filter.level && !filter.fixed {
            match nearby {
                Some(nearby) => nearby.search(&self.geometry.fixed, bounds, search),
                None => search.test_body(&self.geometry.fixed, probe, None),
            }
        }
        if !filter.level && !self.poses.is_empty() {
            self.search_moving(bounds, search);
        }
        if !filter.characters {
            self.crowd
                .near(bounds, filter.character, |index, round| search.test_character(index, round));
        }
    }

    /// Casts a ray. One that starts inside a solid reports an initial overlap.
    pub fn ray(&self, start: DVec3, end: DVec3, filter: Filter) -> Hit {
        self.sweep(Capsule::new(0.0, 0.0), start, end, filter, InitialOverlaps::Block)
    }

    /// Whether a capsule overlaps anything.
    pub fn overlaps(&self, capsule: Capsule, center: DVec3, filter: Filter) -> bool {
        self.penetration(capsule, center, filter).start_penetrating
    }

    /// The fixed shapes that a capsule overlaps anywhere on a path, in the order met, each once.
    pub(crate) fn crossed(
        &self,
        capsule: Capsule,
        start: DVec3,
        end: DVec3,
        budget: &mut Budget,
    ) -> Vec<Collider> {
        let (body, probe, mut met) =
            (&self.geometry.fixed, Probe::new(capsule, start, end), Vec::new());
        body.near(&probe, &mut |piece| {
            let mut search = Search::new(&probe, InitialOverlaps::Block, None);
            search.test_piece(body, piece, &probe, None);
            budget.spend(search.work);
            let hit = search.hit(end);
            met.extend(hit.collider.map(|collider| (hit.time, collider)));
        });
        budget.spend(met.len() * met.len());
        let mut ordered = Vec::new();
        while let Some(&(_, next)) =
            met.iter().min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        {
            met.retain(|&(_, collider)| collider != next);
            ordered.push(next);
        }
        ordered
    }

    /// A capsule's deepest overlap and the way out of it. The hit is clear if there is none.
    pub fn penetration(&self, capsule: Capsule, center: DVec3, filter: Filter) -> Hit {
        self.sweep(capsule, center, center, filter, InitialOverlaps::Block)
    }
}
