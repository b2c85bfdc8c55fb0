//! The geometry at one moment, with the characters' capsules in it, and the queries against it.

mod motion;
mod moving_index;

use super::crowd::Crowd;
use super::cuboid::Cuboid;
use super::edits::Edits;
use super::probe::Probe;
use super::round::Round;
use super::search::Search;
use super::{
    Bounds, Budget, Capsule, Collider, Filter, Geometry, Hit, Nearby, Pose, Shape, ShapeError,
    UprightBox,
};
use crate::math::is_bounded;
use glam::DVec3;
use moving_index::MovingIndex;
use std::sync::Arc;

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

/// Geometry posed at one time, plus capsules. A clone shares the geometry, and any edits until
/// either is changed.
#[derive(Clone, Debug)]
pub struct Scene {
    geometry: Arc<Geometry>,
    time: f64,
    /// Seconds since the time before.
    step: f64,
    /// Goes up with each update and each new time, to tell whether one has followed a move by hand.
    round: u64,
    /// One for each of the geometry's moving shapes.
    poses: Vec<Pose>,
    /// Of those, if there are many.
    index: Option<Arc<MovingIndex>>,
    edits: Option<Arc<Edits>>,
    /// How many shapes move now.
    moving_count: usize,
    crowd: Crowd,
}

impl Scene {
    /// The geometry at time 0, with no capsules.
    pub fn new(geometry: Arc<Geometry>) -> Self {
        let poses = vec![Pose::default(); geometry.moving.len()];
        let mut scene = Self {
            geometry,
            time: 0.0,
            step: 0.0,
            round: 0,
            moving_count: poses.len(),
            poses,
            index: None,
            edits: None,
            crowd: Crowd::default(),
        };
        scene.pose_built_shapes();
        scene
    }

    /// The shapes as they were built, without any edits since.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The time at which the moving shapes are posed, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Poses the moving shapes. A time that is not finite is ignored.
    #[inline]
    pub fn set_time(&mut self, time: f64) {
        if !is_bounded(time) || time == self.time {
            return;
        }
        (self.step, self.time) = (time - self.time, time);
        if self.moving_count > 0 {
            self.pose_moving_shapes();
        }
        self.round += 1;
    }

    #[inline(never)]
    fn pose_moving_shapes(&mut self) {
        let time = self.time;
        if let Some(edits) = self.edits.as_mut().filter(|edits| edits.moving_count > 0) {
            Arc::make_mut(edits).set_time(time, self.round);
        }
        self.pose_built_shapes();
    }

    fn pose_built_shapes(&mut self) {
        let time = self.time;
        for (pose, shape) in self.poses.iter_mut().zip(self.geometry.moving_shapes()) {
            *pose = self.geometry.pose(shape, time);
        }
        let holds = self.index.as_ref().is_some_and(|index| index.holds_at(time));
        if !holds && self.poses.len() > moving_index::FEW {
            self.index = Some(Arc::new(MovingIndex::new(&self.geometry, &self.poses, time)));
        }
    }

    /// Visits the slot of each of the geometry's moving shapes that may reach into these bounds.
    #[inline]
    fn moving_near(&self, bounds: &Bounds, mut visit: impl FnMut(usize)) {
        match &self.index {
            Some(index) => index.near(bounds, &mut visit),
            None => (0..self.poses.len()).for_each(visit),
        }
    }

    /// Marks a character's update, which sees every move by hand so far.
    #[inline]
    pub(crate) fn count_update(&mut self) {
        self.round += 1;
    }

    /// How many shapes move.
    #[inline]
    pub(crate) fn moving_count(&self) -> usize {
        self.moving_count
    }

    /// Every shape has an index below this. Removed shapes are counted.
    pub fn shape_count(&self) -> usize {
        self.edits.as_ref().map_or(self.geometry.placements.len(), |edits| edits.next_index)
    }

    /// Whether there is a shape with this index, and it has not been removed.
    pub fn has_shape(&self, shape: usize) -> bool {
        self.edits.as_ref().map_or(shape < self.shape_count(), |edits| edits.exists(shape))
    }

    /// Whether a shape exists and moves: by itself, with a parent, or ever by hand.
    pub fn is_moving(&self, shape: usize) -> bool {
        self.moving_pose(shape).is_some()
    }

    /// Where a shape is now, if it is one that moves.
    #[inline]
    pub fn moving_pose(&self, shape: usize) -> Option<Pose> {
        match &self.edits {
            Some(edits) if !edits.is_untouched(shape) => edits.moving_pose(shape),
            _ => self.geometry.slot(shape).map(|slot| self.poses[slot]),
        }
    }

    /// Where a shape is now, if it exists.
    pub fn shape_pose(&self, shape: usize) -> Option<Pose> {
        let work_out = || match &self.edits {
            Some(edits) => edits.pose(shape, self.time),
            None => self.geometry.pose(shape, self.time),
        };
        self.moving_pose(shape).or_else(|| self.has_shape(shape).then(work_out))
    }

    /// The velocity of a shape's origin and its angular velocity in radians a second, if it exists.
    pub fn shape_velocity(&self, shape: usize) -> Option<(DVec3, DVec3)> {
        self.has_shape(shape).then(|| match &self.edits {
            Some(edits) => edits.velocity(shape, self.time, self.step),
            None => self.geometry.velocity(shape, self.time),
        })
    }

    fn edit<T>(&mut self, change: impl FnOnce(&mut Edits) -> T) -> T {
        let edits = self.edits.get_or_insert_with(|| Arc::new(Edits::new(self.geometry.clone())));
        let result = change(Arc::make_mut(edits));
        let untouched = self.geometry.moving_shapes().filter(|&shape| edits.is_untouched(shape));
        self.moving_count = untouched.count() + edits.moving_count;
        result
    }

    pub(crate) fn add_shape(&mut self, shape: &Shape) -> Result<usize, ShapeError> {
        let time = self.time;
        self.edit(|edits| edits.add(shape, time))
    }

    /// Gives each shape that was fixed until now, with where it stood.
    pub(crate) fn move_shape(
        &mut self,
        shape: usize,
        pose: Pose,
    ) -> Result<Vec<(usize, Pose)>, ShapeError> {
        let (time, round) = (self.time, self.round);
        self.edit(|edits| edits.move_by_hand(shape, pose, time, round))
    }

    /// Gives the shapes that went: this one, and all that it carried.
    pub(crate) fn remove_shape(&mut self, shape: usize) -> Result<Vec<usize>, ShapeError> {
        self.edit(|edits| edits.remove(shape))
    }

    pub(crate) fn remove_capsule(&mut self, index: usize) {
        self.crowd.remove(index);
    }

    /// Moves a character's capsule, or adds it if `index` is the next one.
    pub(crate) fn place_capsule(&mut self, index: usize, capsule: Capsule, center: DVec3) {
        let round = Round { center, radius: capsule.radius, half_axis: capsule.half_axis() };
        self.crowd.place(index, round);
    }

    #[inline(never)]
    fn search_moving(&self, bounds: &Bounds, filter: &Filter, search: &mut Search<'_>) {
        self.moving_near(bounds, |slot| {
            let (moving, pose) = (&self.geometry.moving[slot], &self.poses[slot]);
            search.work += 1;
            if bounds.grown(moving.radius).contains(pose.position)
                && filter.attached_to != Some(moving.root)
            {
                search.test_body(
                    &moving.body,
                    &search.probe.in_space_of(pose),
                    Some(&pose.rotation),
                );
            }
        });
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
        self.finish(None, &filter, &mut Search::new(&probe, initial, filter.collider), end)
    }

    /// As [`sweep`](Self::sweep), with a box.
    pub fn sweep_box(
        &self,
        shape: UprightBox,
        start: DVec3,
        end: DVec3,
        filter: Filter,
        initial: InitialOverlaps,
    ) -> Hit {
        self.sweep_box_among((None, &mut Budget::default()), shape, start, end, &filter, initial)
    }

    /// As `sweep_among`, with a box.
    pub(crate) fn sweep_box_among(
        &self,
        (nearby, budget): (Option<&mut Nearby>, &mut Budget),
        shape: UprightBox,
        start: DVec3,
        end: DVec3,
        filter: &Filter,
        initial: InitialOverlaps,
    ) -> Hit {
        if budget.is_overrun() {
            return Hit::clear(start, end);
        }
        let cuboid = Cuboid::new(shape);
        let probe = cuboid.enclosing(start, end);
        let mut search = Search::new(&probe, initial, filter.collider);
        search.cuboid = Some(&cuboid);
        let hit = self.finish(nearby, filter, &mut search, end);
        budget.spend(search.work);
        hit
    }

    /// One copy of the search, for all queries but a character's own capsule.
    #[inline(never)]
    fn finish<'a>(
        &'a self,
        nearby: Option<&mut Nearby>,
        filter: &Filter,
        search: &mut Search<'a>,
        end: DVec3,
    ) -> Hit {
        self.search(nearby, filter, search);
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
    fn search<'a>(&'a self, nearby: Option<&mut Nearby>, filter: &Filter, search: &mut Search<'a>) {
        let (probe, bounds) = (search.probe, &search.probe.bounds());
        if let Some(edits) = &self.edits
            && !filter.level
        {
            edits.search(bounds, filter, search);
            search.skipped = edits.skipped();
        }
        if !filter.level && !filter.fixed {
            match nearby {
                Some(nearby) => nearby.search(&self.geometry.fixed, bounds, search),
                None => search.test_body(&self.geometry.fixed, probe, None),
            }
        }
        if !filter.level && !self.poses.is_empty() {
            self.search_moving(bounds, filter, search);
        }
        if !filter.characters && self.crowd.has_others(filter.character) {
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
