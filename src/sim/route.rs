//! Steers a character round a loop of waypoints, by the navigation mesh if the level has one.

use crate::collision::Budget;
use crate::math::{direction, flat, yaw_of};
use crate::movement::{Input, Mode, World};
use crate::scenario::characters::Waypoint;
use glam::DVec3;

/// Centimetres from a point at which it counts as reached, at the least.
const ARRIVAL: f64 = 4.0;

/// Seconds of travel from a point at which it counts as reached, so that it is never orbited.
const ARRIVAL_TIME: f64 = 0.04;

/// Seconds after which a leg that has not ended is skipped.
const GIVE_UP: f64 = 30.0;

/// Seconds for which a leg's jump is held.
const JUMP_PRESS: f64 = 0.2;

/// Half the box, in centimetres, within which a path's ends are put on the mesh.
const PATH_SNAP: DVec3 = DVec3::new(200.0, 200.0, 200.0);

#[derive(Clone, Debug, Default)]
pub struct RouteFollower {
    /// The index of the waypoint ahead.
    pub leg: usize,
    /// The corners still to pass on this leg, the next one last.
    pub path: Vec<DVec3>,
    /// Seconds on this leg; `None` before its first tick.
    elapsed: Option<f64>,
    waited: f64,
    heading: f64,
}

impl RouteFollower {
    pub fn new(heading: f64) -> Self {
        Self { heading, ..Self::default() }
    }

    pub fn restart_leg(&mut self) {
        self.elapsed = None;
    }

    fn plan(&mut self, goal: DVec3, world: &World, character: usize, budget: &mut Budget) {
        let state = world.state(character);
        let feet = state.position - DVec3::Z * world.capsule(character).half_height;
        let mesh = world.level().nav_mesh();
        self.path = mesh
            .and_then(|mesh| mesh.find_path_within(feet, goal, PATH_SNAP, budget))
            .unwrap_or_else(|| vec![goal]);
        self.path.reverse();
        self.waited = 0.0;
    }

    /// The input for one tick, and the name of anything to start playing.
    pub fn input<'a>(
        &mut self,
        route: &'a [Waypoint],
        world: &World,
        character: usize,
        dt: f64,
        budget: &mut Budget,
    ) -> (Input, Option<&'a str>) {
        if self.elapsed.is_some() && self.path.is_empty() && self.waited >= route[self.leg].wait {
            self.leg = (self.leg + 1) % route.len();
            self.elapsed = None;
        }
        let (waypoint, state) = (&route[self.leg], world.state(character));
        let starting = self.elapsed.is_none();
        if starting {
            self.plan(waypoint.to, world, character, budget);
        }
        let elapsed = self.elapsed.unwrap_or(0.0);
        self.elapsed = Some(elapsed + dt);

        let in_fluid = matches!(state.mode, Mode::Swimming | Mode::Flying);
        let toward = |point: &DVec3| {
            if in_fluid { *point - state.position } else { flat(*point - state.position) }
        };
        let reach = ARRIVAL.max(state.velocity.length() * ARRIVAL_TIME.max(dt));
        while self.path.pop_if(|corner| toward(corner).length() <= reach).is_some() {}
        if elapsed >= waypoint.give_up.unwrap_or(GIVE_UP) {
            self.path.clear();
        }
        let movement = self.path.last().map(toward).map(direction).unwrap_or_default();
        if flat(movement) != DVec3::ZERO {
            self.heading = yaw_of(movement);
        }
        if self.path.is_empty() {
            self.waited += dt;
        }
        let input = Input {
            movement: movement * waypoint.effort.unwrap_or(1.0),
            view_yaw: self.heading,
            view_pitch: libm::asin(movement.z.clamp(-1.0, 1.0)).to_degrees(),
            jump: waypoint.jump && elapsed < JUMP_PRESS,
            crouch: waypoint.crouch,
            sprint: waypoint.sprint,
            ..Input::default()
        };
        (input, waypoint.play.as_deref().filter(|_| starting))
    }
}
