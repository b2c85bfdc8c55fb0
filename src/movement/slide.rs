//! Spending what is left of a blocked move along the surfaces that blocked it.

use super::Mover;
use super::constants::{EPSILON, MIN_FLOOR_DIST};
use crate::collision::Hit;
use crate::math::{along_plane, direction, flat, flat_direction};
use crate::movement::trace::{Event, Function, Guard, Mechanism, Purpose, TwoWallRule};
use glam::DVec3;

/// Centimetres by which a slide that meets the same wall again is steered away from it.
const SAME_WALL_NUDGE: f64 = 0.01;

/// Centimetres. A shorter two-wall move is not tried.
const MIN_TWO_WALL_MOVE: f64 = 1e-3;

/// How a slide ended.
pub(super) struct Slid {
    /// The share of it that was made.
    share: f64,
    /// The last sweep, or with none the hit that it slid from, started inside something.
    pub began_inside: bool,
}

impl Mover<'_> {
    /// Slides `unused`, the rest of a move that ended in `hit`, along up to two surfaces.
    /// Gives the share of the slide that was made.
    pub fn slide_along_surface(&mut self, unused: DVec3, hit: &Hit) -> f64 {
        self.slide(unused, hit).share
    }

    #[inline]
    pub(super) fn slide(&mut self, unused: DVec3, hit: &Hit) -> Slid {
        let ended = |share, last: &Hit| Slid { share, began_inside: last.start_penetrating };
        if !hit.blocking {
            return ended(0.0, hit);
        }
        self.span(Function::SlideAlongSurface, |mover| {
            let normal = mover.sliding_normal(unused, hit);
            let slide = mover.compute_slide_vector(unused, normal);
            let advances = slide.dot(unused) > 0.0;
            trace!(
                mover,
                Event::Slide { normal, flattened: normal != hit.normal, delta: slide, advances }
            );
            if !advances {
                return ended(0.0, hit);
            }
            let second = mover.safe_move(Purpose::Slide, slide);
            if !second.is_valid_blocking() {
                return ended(second.time, &second);
            }
            let rest = mover.two_wall_adjust(slide, &second, normal);
            let leads_back = rest.dot(unused) <= 0.0 && mover.params.enable_two_wall_adjust;
            if rest.abs().max_element() <= MIN_TWO_WALL_MOVE || leads_back {
                return ended(second.time, &second);
            }
            let third = mover.safe_move(Purpose::TwoWall, rest);
            ended(second.time + (1.0 - second.time) * third.time, &third)
        })
    }

    fn is_pressed_to_floor(&self) -> bool {
        self.state.floor.blocking && self.state.floor.floor_dist < MIN_FLOOR_DIST
    }

    /// On the ground, a slide may neither climb a steep slope nor be pressed into the floor.
    fn sliding_normal(&self, delta: DVec3, hit: &Hit) -> DVec3 {
        if !self.is_on_ground() {
            return hit.normal;
        }
        if hit.normal.z > 0.0 && !self.is_walkable(hit) {
            return flat_direction(hit.normal);
        }
        if hit.normal.z < -EPSILON && self.is_pressed_to_floor() {
            let floor = self.state.floor.hit.normal;
            let uphill = delta.dot(floor) < 0.0 && floor.z < 1.0 - EPSILON;
            return flat_direction(if uphill { floor } else { hit.normal });
        }
        hit.normal
    }

    /// A move projected onto a surface. In the air it may not gain height by that.
    pub(super) fn compute_slide_vector(&mut self, delta: DVec3, normal: DVec3) -> DVec3 {
        let _call = self.call(Function::ComputeSlideVector);
        let normal = self.constrain_normal_to_plane(normal);
        let slide = along_plane(delta, normal);
        if !self.is_falling() || slide.z <= 0.0 {
            return slide;
        }
        let allowed = delta.z.max(0.0);
        if slide.z - delta.z <= EPSILON {
            // So small a gain needs no new direction. It is still cut off, as many would add up.
            return slide.with_z(slide.z.min(allowed));
        }
        if !self.params.enable_slope_boost_guard {
            trace!(self, Event::SwitchedOff { mechanism: Mechanism::SlopeBoostGuard });
            return slide;
        }
        trace!(self, Event::SlopeBoost { rise: slide.z, allowed });
        let kept = slide * (allowed / slide.z);
        kept + along_plane(flat(slide - kept), flat_direction(normal))
    }

    /// What to do with the rest of `slide`, which ran along `first_normal` until `hit`.
    pub(super) fn two_wall_adjust(
        &mut self,
        slide: DVec3,
        hit: &Hit,
        first_normal: DVec3,
    ) -> DVec3 {
        let _call = self.call(Function::TwoWallAdjust);
        let unused = slide * (1.0 - hit.time);
        if !self.params.enable_two_wall_adjust {
            trace!(self, Event::SwitchedOff { mechanism: Mechanism::TwoWallAdjust });
            let normal = self.sliding_normal(unused, hit);
            return self.compute_slide_vector(unused, normal);
        }
        let normals_dot = first_normal.dot(hit.normal);
        let (rule, mut delta) = if normals_dot <= 0.0 {
            let crease = direction(first_normal.cross(hit.normal));
            (TwoWallRule::Crease, crease * unused.dot(crease))
        } else {
            let along = self.compute_slide_vector(unused, hit.normal);
            if along.dot(slide) <= 0.0 {
                (TwoWallRule::Backwards, DVec3::ZERO)
            } else if normals_dot > 1.0 - EPSILON {
                (TwoWallRule::SameWall, along + hit.normal * SAME_WALL_NUDGE)
            } else {
                (TwoWallRule::SecondWall, along)
            }
        };
        if self.is_on_ground() {
            delta = self.keep_to_ground(delta, unused, hit);
        }
        trace!(self, Event::TwoWall { rule, normals_dot, delta });
        delta
    }

    fn keep_to_ground(&mut self, delta: DVec3, unused: DVec3, hit: &Hit) -> DVec3 {
        if delta.z > 0.0 && hit.normal.z > EPSILON && self.is_walkable(hit) {
            let mut climb = unused.with_z(direction(delta).z * unused.length() / hit.normal.z);
            if !self.params.maintain_horizontal_ground_velocity && self.guards(Guard::TwoWallSpeed)
            {
                // With this setting the velocity is taken from the move's whole length, so a longer
                // move would speed the character up.
                climb = climb.clamp_length_max(unused.length());
            }
            let limit = self.params.max_step_height;
            return if climb.z > limit { climb * (limit / climb.z) } else { climb };
        }
        if delta.z > 0.0 || self.is_pressed_to_floor() { flat(delta) } else { delta }
    }
}
