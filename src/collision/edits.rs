//! Shapes that were added, moved or removed after the geometry was built.
//!
//! The geometry is shared and never changes, so lists of its pieces never go stale. Queries skip
//! the shapes in it that have been edited, and test the edited shapes one by one.

use super::body::Body;
use super::geometry::{MAX_ATTACHMENT_DEPTH, Placement};
use super::search::Search;
use super::{Bounds, Filter, Geometry, Pose, Shape, ShapeError};
use crate::math::all_bounded;
use glam::DVec3;
use std::sync::Arc;

/// What decides where an edited shape is.
#[derive(Clone, Copy, Debug)]
enum Control {
    /// It was added and has never moved. Its body is in world space, as the fixed geometry is.
    Fixed(Placement),
    /// Its own motion, or a parent's.
    Moving(Placement),
    /// The caller, who last moved it in the round `moved_in`. It began this step of time at `before`.
    ByHand { before: Pose, moved_in: u64 },
}

#[derive(Clone, Debug)]
struct EditedShape {
    shape: usize,
    body: Arc<Body>,
    /// No part of a body that moves is farther than this from its origin.
    radius: f64,
    control: Control,
    pose: Pose,
}

#[derive(Clone, Debug)]
pub struct Edits {
    geometry: Arc<Geometry>,
    /// A bit for each of the geometry's shapes, set if queries must skip it there.
    skipped: Vec<u64>,
    /// In order of index. Whatever an edited shape carries is edited too.
    shapes: Vec<EditedShape>,
    /// The index that the next added shape gets. None is used twice.
    pub next_index: usize,
    /// How many of `shapes` are not fixed.
    pub moving_count: usize,
}

/// Whether a shape's bit is set.
#[inline]
pub fn has_bit(bits: &[u64], shape: usize) -> bool {
    bits.get(shape / 64).is_some_and(|word| word >> (shape % 64) & 1 == 1)
}

impl Edits {
    pub fn new(geometry: Arc<Geometry>) -> Self {
        let next_index = geometry.placements.len();
        let skipped = vec![0; next_index.div_ceil(64)];
        Self { geometry, skipped, shapes: Vec::new(), next_index, moving_count: 0 }
    }

    pub fn skipped(&self) -> &[u64] {
        &self.skipped
    }

    fn place_of(&self, shape: usize) -> Result<usize, usize> {
        self.shapes.binary_search_by_key(&shape, |edited| edited.shape)
    }

    fn get(&self, shape: usize) -> Option<&EditedShape> {
        self.place_of(shape).ok().map(|place| &self.shapes[place])
    }

    /// Whether a shape is still as the geometry has it.
    pub fn is_untouched(&self, shape: usize) -> bool {
        shape < self.geometry.placements.len() && !has_bit(&self.skipped, shape)
    }

    pub fn exists(&self, shape: usize) -> bool {
        self.is_untouched(shape) || self.get(shape).is_some()
    }

    /// Where an edited shape is, if it is one that moves.
    pub fn moving_pose(&self, shape: usize) -> Option<Pose> {
        let edited = self.get(shape)?;
        (!matches!(edited.control, Control::Fixed(_))).then_some(edited.pose)
    }

    fn parent(&self, shape: usize) -> Option<usize> {
        match self.get(shape).map(|edited| edited.control) {
            Some(Control::Fixed(placement) | Control::Moving(placement)) => placement.parent,
            Some(Control::ByHand { .. }) => None,
            None => self.geometry.placements[shape].parent,
        }
    }

    /// A shape that exists, then its parent, and so on.
    fn ancestry(&self, shape: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(shape), |&child| self.parent(child))
    }

    /// The outermost moving shape that carries a shape which exists, or else itself.
    pub fn attachment_root(&self, shape: usize) -> usize {
        self.ancestry(shape).filter(|&each| self.is_moving(each)).last().unwrap_or(shape)
    }

    /// The nearest of a shape and its ancestors that moves by itself or by hand.
    pub fn driver(&self, shape: usize) -> Option<usize> {
        self.ancestry(shape).find(|&each| match self.get(each).map(|edited| edited.control) {
            Some(Control::Fixed(placement) | Control::Moving(placement)) => !placement.is_rigid(),
            Some(Control::ByHand { .. }) => true,
            None => !self.geometry.placements[each].is_rigid(),
        })
    }

    /// The most speed that any point within `reach` of a shape's origin can have had lately.
    pub fn top_speed(&self, shape: usize, reach: f64, time: f64, step: f64) -> f64 {
        match self.get(shape).map(|edited| edited.control) {
            None => self.geometry.top_speed(shape, reach, time),
            Some(Control::Fixed(_)) => 0.0,
            Some(Control::ByHand { .. }) => {
                let (velocity, spin) = self.velocity(shape, time, step);
                velocity.length() + spin.length() * reach
            }
            Some(Control::Moving(placement)) => {
                let (own, reach) = placement.top_speed(reach, time);
                own + placement
                    .parent
                    .map_or(0.0, |parent| self.top_speed(parent, reach, time, step))
            }
        }
    }

    /// Each edited shape that moves: its index, body, radius and pose.
    pub fn moving(&self) -> impl Iterator<Item = (usize, &Body, f64, &Pose)> {
        let moves = |edited: &&EditedShape| !matches!(edited.control, Control::Fixed(_));
        self.shapes
            .iter()
            .filter(moves)
            .map(|edited| (edited.shape, &*edited.body, edited.radius, &edited.pose))
    }

    /// The shapes at an earlier time, with `undone` of each move by hand still to come.
    pub fn as_they_were(&self, time: f64, undone: f64) -> Self {
        let mut then = self.clone();
        for EditedShape { control, pose, .. } in &mut then.shapes {
            if let Control::ByHand { before, .. } = control {
                pose.position = pose.position.lerp(before.position, undone);
                pose.rotation = pose.rotation.lerp(before.rotation, undone);
            }
        }
        then.pose_moving(time, |_, _| true);
        then
    }

    /// A shape and all that it carries.
    fn family(&self, shape: usize) -> Vec<usize> {
        let untouched = (0..self.geometry.placements.len()).filter(|&each| self.is_untouched(each));
        let all = untouched.chain(self.shapes.iter().map(|edited| edited.shape));
        all.filter(|&each| self.ancestry(each).any(|ancestor| ancestor == shape)).collect()
    }

    /// Works out the pose of a shape that exists.
    pub fn pose(&self, shape: usize, time: f64) -> Pose {
        let Some(edited) = self.get(shape) else { return self.geometry.pose(shape, time) };
        match edited.control {
            Control::Moving(placement) => placement.pose(time, |parent| self.pose(parent, time)),
            Control::Fixed(_) | Control::ByHand { .. } => edited.pose,
        }
    }

    /// The velocities of a shape that exists. `step` is the seconds since the time before.
    pub fn velocity(&self, shape: usize, time: f64, step: f64) -> (DVec3, DVec3) {
        let Some(edited) = self.get(shape) else { return self.geometry.velocity(shape, time) };
        match edited.control {
            Control::Moving(placement) => placement.velocity(time, |parent| {
                (self.pose(parent, time), self.velocity(parent, time, step))
            }),
            Control::ByHand { before, .. } if step > 0.0 => before.velocity_to(&edited.pose, step),
            Control::Fixed(_) | Control::ByHand { .. } => (DVec3::ZERO, DVec3::ZERO),
        }
    }

    /// Starts a new step of time. A move by hand that no update has seen yet counts as part of it.
    pub fn set_time(&mut self, time: f64, round: u64) {
        for edited in &mut self.shapes {
            if let Control::ByHand { before, moved_in } = &mut edited.control
                && *moved_in != round
            {
                *before = edited.pose;
            }
        }
        self.pose_moving(time, |_, _| true);
    }

    fn pose_moving(&mut self, time: f64, wanted: impl Fn(&Self, usize) -> bool) {
        for place in 0..self.shapes.len() {
            let EditedShape { shape, control, .. } = self.shapes[place];
            if matches!(control, Control::Moving(_)) && wanted(self, shape) {
                self.shapes[place].pose = self.pose(shape, time);
            }
        }
    }

    pub fn add(&mut self, shape: &Shape, time: f64) -> Result<usize, ShapeError> {
        let can_carry =
            |parent| self.exists(parent) && self.ancestry(parent).count() < MAX_ATTACHMENT_DEPTH;
        if !shape.parent.is_none_or(can_carry) {
            return Err(ShapeError::BadParent);
        }
        let (index, placement) = (self.next_index, Placement::of(shape));
        let pose = placement.pose(time, |parent| self.pose(parent, time));
        if !pose.is_finite() {
            return Err(ShapeError::BadSize);
        }
        let moves =
            shape.motion.is_some() || shape.parent.is_some_and(|parent| self.is_moving(parent));
        let (control, body_pose) = match moves {
            true => (Control::Moving(placement), Pose::default()),
            false => (Control::Fixed(placement), pose),
        };
        let body = Arc::new(Body::of(index, &shape.form, &body_pose)?);
        self.shapes.push(EditedShape { shape: index, radius: body.radius(), body, control, pose });
        self.moving_count += usize::from(moves);
        self.next_index += 1;
        Ok(index)
    }

    fn is_moving(&self, shape: usize) -> bool {
        if self.is_untouched(shape) {
            self.geometry.is_moving(shape)
        } else {
            self.moving_pose(shape).is_some()
        }
    }

    fn skip(&mut self, shape: usize) {
        self.skipped[shape / 64] |= 1 << (shape % 64);
    }

    /// Gives a shape a body in its own space, if it lacks one, so that it can be posed.
    fn make_movable(&mut self, shape: usize, time: f64) {
        let pose = self.pose(shape, time);
        let movable = |body: Arc<Body>, placement| EditedShape {
            shape,
            radius: body.radius(),
            body,
            control: Control::Moving(placement),
            pose,
        };
        match self.place_of(shape) {
            Ok(place) => {
                let EditedShape { body, control: Control::Fixed(placement), .. } =
                    &self.shapes[place]
                else {
                    return;
                };
                self.shapes[place] = movable(Arc::new(body.part(shape, &pose)), *placement);
            }
            Err(place) => {
                let body = match self.geometry.slot(shape) {
                    Some(slot) => self.geometry.moving[slot].body.clone(),
                    None => Arc::new(self.geometry.fixed.part(shape, &pose)),
                };
                self.shapes.insert(place, movable(body, self.geometry.placements[shape]));
                self.skip(shape);
            }
        }
        self.moving_count += 1;
    }

    /// Puts a shape at a pose. Gives each shape that was fixed until now, with where it stood.
    pub fn move_by_hand(
        &mut self,
        shape: usize,
        pose: Pose,
        time: f64,
        round: u64,
    ) -> Result<Vec<(usize, Pose)>, ShapeError> {
        if !self.exists(shape) {
            return Err(ShapeError::NoSuchShape);
        }
        if !(all_bounded(pose.position) && pose.rotation.is_normalized()) {
            return Err(ShapeError::BadPose);
        }
        let mut were_fixed = Vec::new();
        if self.moving_pose(shape).is_none() {
            for member in self.family(shape) {
                were_fixed
                    .extend((!self.is_moving(member)).then(|| (member, self.pose(member, time))));
                self.make_movable(member, time);
            }
        }
        let place = self.place_of(shape).map_err(|_| ShapeError::NoSuchShape)?;
        let edited = &mut self.shapes[place];
        let before = match edited.control {
            Control::ByHand { before, moved_in } if moved_in == round => before,
            _ => edited.pose,
        };
        edited.control = Control::ByHand { before, moved_in: round };
        edited.pose = Pose { rotation: pose.rotation.normalize(), ..pose };
        self.pose_moving(time, |edits, each| {
            edits.ancestry(each).any(|ancestor| ancestor == shape)
        });
        Ok(were_fixed)
    }

    /// Removes a shape and all that it carries, and gives their indices.
    pub fn remove(&mut self, shape: usize) -> Result<Vec<usize>, ShapeError> {
        if !self.exists(shape) {
            return Err(ShapeError::NoSuchShape);
        }
        let family = self.family(shape);
        for &member in &family {
            self.moving_count -= usize::from(self.moving_pose(member).is_some());
            match self.place_of(member) {
                Ok(place) => drop(self.shapes.remove(place)),
                Err(_) => self.skip(member),
            }
        }
        Ok(family)
    }

    /// Tests the edited shapes that a query may reach.
    #[inline(never)]
    pub fn search(&self, bounds: &Bounds, filter: &Filter, search: &mut Search<'_>) {
        let (probe, aabb) = (search.probe, bounds.aabb());
        search.work += self.shapes.len();
        for EditedShape { shape, body, radius, control, pose } in &self.shapes {
            if let Control::Fixed(_) = control {
                if !filter.fixed && body.bvh.aabb().meets(&aabb) {
                    search.test_body(body, probe, None);
                }
            } else if bounds.grown(*radius).contains(pose.position)
                && filter.attached_to.is_none_or(|root| self.attachment_root(*shape) != root)
            {
                search.test_body(body, &probe.in_space_of(pose), Some(&pose.rotation));
            }
        }
    }
}
