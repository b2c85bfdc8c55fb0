//! Walking on the navigation mesh: no floor search, no step-up, and no collision with the level.

use crate::collision::InitialOverlaps;
use crate::math::flat;
use crate::movement::constants::{EPSILON, MIN_TICK_TIME, REST_FLOOR_DIST};
use crate::movement::trace::{Cause, Event, Function, Guard, Purpose};
use crate::movement::{Mode, Mover};
use glam::DVec3;

/// In capsule radii: how far to the side the mesh is searched for.
const SEARCH_RADII: f64 = 2.0;

impl Mover<'_> {
    /// The point of the mesh nearest to a pair of feet.
    pub(super) fn find_nav_floor(&mut self, feet: DVec3) -> Option<DVec3> {
        let capsule = self.capsule();
        let extent = DVec3::splat(SEARCH_RADII * capsule.radius).with_z(capsule.half_height);
        let projected =
            self.level.nav_mesh().and_then(|mesh| mesh.project_within(feet, extent, self.budget));
        trace!(self, Event::NavProjection { wanted: feet, projected });
        projected
    }

    pub(super) fn settle_on_nav_mesh(&mut self) {
        self.state.nav.projection_wait = 0.0;
        match self.find_nav_floor(self.feet()) {
            Some(point) => {
                let ground = self.ground_height(point, 0.0).unwrap_or(point.z);
                let standing = self.state.position.with_z(ground + self.standing_height());
                self.change_position(Cause::NavMesh, standing);
            }
            None => {
                self.try_to_leave_nav_walking();
            }
        }
    }

    fn standing_height(&self) -> f64 {
        self.capsule().half_height + REST_FLOOR_DIST
    }

    pub(super) fn phys_nav_walking(&mut self, dt: f64) -> f64 {
        let _call = self.call(Function::PhysNavWalking);
        self.iterations += 1;
        self.teleported = false;
        if !self.calc_ground_velocity(dt) {
            return dt;
        }
        let start = self.state.position;
        let wanted = start + self.state.velocity * dt - DVec3::Z * self.standing_height();
        let Some(point) = self.find_nav_floor(wanted) else {
            return if self.try_to_leave_nav_walking() { dt } else { 0.0 };
        };
        let height = self.ground_height(point, dt).map_or(point.z, |ground| {
            let speed = self.params.nav_mesh_projection_interp_speed;
            let share = if speed > 0.0 { (speed * dt).min(1.0) } else { 1.0 };
            wanted.z + (ground - wanted.z) * share
        });
        // A walker at rest just off the mesh stays where it was put.
        let is_off_mesh = flat(point - wanted).length() > EPSILON;
        let is_held =
            self.state.velocity != DVec3::ZERO && (!is_off_mesh || self.guards(Guard::NavEdge));
        let aim = if is_held { point } else { wanted };
        let delta = aim.with_z(height + self.standing_height()) - start;
        self.with_mode_filter(|mover| {
            let hit = mover.safe_move(Purpose::Move, delta);
            mover.handle_impact(&hit);
            mover.slide_along_surface(delta * (1.0 - hit.time), &hit);
        });
        if !self.teleported && !self.root_motion.replaces_velocity() {
            // A walker beside the mesh is pulled onto it, which must not count as speed.
            let speed = self.state.velocity.length();
            self.take_velocity((flat(self.state.position - start) / dt).clamp_length_max(speed));
        }
        self.enter_water(start, self.state.velocity, dt).unwrap_or(0.0)
    }

    /// With projection on, the height of the real ground under a point, found at intervals.
    fn ground_height(&mut self, point: DVec3, dt: f64) -> Option<f64> {
        if !self.params.project_nav_mesh_walking {
            return None;
        }
        self.state.nav.projection_wait -= dt;
        if self.state.nav.projection_wait < MIN_TICK_TIME {
            self.state.nav.projection_wait = self.params.nav_mesh_projection_interval;
            let reach = DVec3::Z * self.capsule().half_height;
            let hit = self.filtered(self.filter.without_characters(), |mover| {
                mover.line(Purpose::Projection, point + reach, point - reach)
            });
            self.state.nav.ground_z = hit.is_valid_blocking().then_some(hit.impact_point.z);
        }
        self.state.nav.ground_z
    }

    /// Switches to walking if the capsule is clear of the level, or can be pushed clear.
    fn try_to_leave_nav_walking(&mut self) -> bool {
        let (capsule, scope) = (self.capsule(), self.open_scope());
        let overlap = self.query(capsule, scope.position, scope.position, InitialOverlaps::Block);
        if overlap.start_penetrating {
            self.resolve_penetration(&overlap);
        }
        let room = self.fits(Purpose::Depenetrate, capsule, self.state.position);
        if room {
            self.set_mode(Mode::Walking);
        } else {
            self.revert(Cause::PushOut, scope);
            self.change_velocity(Cause::NavMesh, DVec3::ZERO);
        }
        room
    }
}
