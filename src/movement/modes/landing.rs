//! Whether a hit ends a fall, and the hops off places that can't be stood on.

use crate::collision::{Collider, Hit};
use crate::math::{flat, flat_direction, slope_degrees, turned};
use crate::movement::constants::EPSILON;
use crate::movement::mover::interior_radius;
use crate::movement::trace::{Cause, Event, Function, LandingVerdict, Purpose};
use crate::movement::{Hook, Mode, Mover, RuleChange};
use glam::DVec3;

/// A fall has stalled below this vertical speed (cm/s) and this squared drift per second (cm²/s).
const STALL_SPEED: f64 = 0.2;
const STALL_DRIFT: f64 = 4.0;

/// The share of top speed and of jump speed that a stalled fall is kicked with.
const STALL_KICK: f64 = 0.25;

/// The share of top speed with which a character hops off another.
const JUMP_OFF_SPEED: f64 = 0.85;

impl Mover<'_> {
    /// Whether a falling character that has moved up to `hit` would land there.
    pub fn is_valid_landing_spot(&mut self, hit: &Hit) -> bool {
        self.span(Function::IsValidLandingSpot, |mover| {
            let verdict = mover.judge_landing(hit);
            trace!(mover, Event::Landing { position: mover.state.position, verdict });
            verdict == LandingVerdict::Landed
        })
    }

    fn judge_landing(&mut self, hit: &Hit) -> LandingVerdict {
        let capsule = self.capsule();
        let (contact_offset, limit) = (hit.contact_offset(), interior_radius(capsule.radius));
        if hit.start_penetrating {
            if hit.normal.z < EPSILON {
                return LandingVerdict::PenetratingSideways;
            }
        } else if !self.is_walkable(hit) {
            let slope = slope_degrees(hit.impact_normal.z);
            return LandingVerdict::Unwalkable { slope, walkable_angle: self.walkable_angle(hit) };
        } else if hit.impact_point.z >= hit.location.z - capsule.half_axis() {
            return LandingVerdict::AboveLowerCap;
        } else if contact_offset >= limit {
            return LandingVerdict::OnRim { contact_offset, limit };
        }
        if self.find_floor().walkable { LandingVerdict::Landed } else { LandingVerdict::NoFloor }
    }

    /// A sideways hit on an edge reports the edge's wall. A sweep straight down finds its top.
    pub(super) fn lands_on_edge(&mut self, hit: &Hit) -> bool {
        let on_edge = hit.normal.z > EPSILON && !hit.normal.abs_diff_eq(hit.impact_normal, EPSILON);
        let offset = flat(hit.impact_point - self.state.position).length();
        if hit.start_penetrating || !on_edge || offset >= interior_radius(self.capsule().radius) {
            return false;
        }
        let floor = self.find_floor();
        if floor.line_trace {
            // The sweep itself struck nothing to stand on; the line or a perch lent it its normals.
            self.rule_changes.insert(RuleChange::EdgeLanding);
            return false;
        }
        floor.walkable && self.is_valid_landing_spot(&floor.hit)
    }

    /// Ends a fall on the floor that `hit` struck.
    pub fn process_landed(&mut self, hit: &Hit) {
        let _call = self.call(Function::ProcessLanded);
        let before = self.state.full_mode();
        self.call_hooks(Hook::Landed, |hooks, mover| hooks.landed(mover, hit));
        if self.state.full_mode() == before {
            let on_mesh = self.state.nav.preferred && self.find_nav_floor(self.feet()).is_some();
            self.set_mode(if on_mesh { Mode::NavWalking } else { Mode::Walking });
        }
    }

    /// Hops off another character's head, where it would otherwise balance. Gives whether it did.
    pub(super) fn jump_off(&mut self, hit: &Hit) -> bool {
        let on_top = hit.is_valid_blocking() && hit.normal.z >= self.params.walkable_floor_z();
        if !on_top || !matches!(hit.collider, Some(Collider::Character(_))) {
            return false;
        }
        let away = Some(flat_direction(hit.normal)).filter(|away| *away != DVec3::ZERO);
        let away = away.unwrap_or_else(|| turned(DVec3::X, self.state.yaw));
        let speed = JUMP_OFF_SPEED * self.max_speed();
        let velocity = (flat(self.state.velocity) + away * speed).clamp_length_max(speed);
        let vz = self.params.jump_off_jump_z_factor * self.params.jump_z_velocity;
        self.change_velocity(Cause::Hop, velocity.with_z(vz));
        trace!(self, Event::Hop { velocity: self.state.velocity, off_character: true });
        true
    }

    /// Between two edges that it may not perch on, a character neither lands nor falls.
    pub(super) fn kick_if_stalled(&mut self, travel: DVec3, dt: f64) {
        if travel.z.abs() > STALL_SPEED * dt || flat(travel).length_squared() > STALL_DRIFT * dt {
            return;
        }
        let spread = STALL_KICK * self.max_speed();
        let random = &mut self.state.random;
        let kick = DVec3::new(random.unit() - 0.5, random.unit() - 0.5, 0.0) * spread;
        let velocity = (self.state.velocity + kick)
            .with_z((STALL_KICK * self.params.jump_z_velocity).max(1.0));
        self.change_velocity(Cause::Hop, velocity);
        trace!(self, Event::Hop { velocity, off_character: false });
        self.safe_move(Purpose::Move, velocity * dt);
    }
}
