//! Swimming: buoyancy, crossing the waterline, and hopping out at a bank.

use crate::collision::Collider;
use crate::math::{flat, flat_direction};
use crate::movement::trace::{Cause, Event, Function, Purpose};
use crate::movement::{Mode, Mover};
use glam::DVec3;

/// The share of MaxSwimSpeed above which a rise is damped near the surface.
const FAST_RISE: f64 = 0.33;

/// Below this immersion a swimmer can't push upward by more than `SURFACE_PUSH` cm/s².
const SHALLOW_IMMERSION: f64 = 0.65;
const SURFACE_PUSH: f64 = 0.1;

/// A gentle entry, slower than twice this many cm/s, is turned into a dive of at least this.
const DIVE_SPEED: f64 = 80.0;
/// The share of horizontal speed that adds to that dive.
const DIVE_SHARE: f64 = 0.7;

/// In capsule radii: how near the bank must be, and how much room there must be on top of it.
const BANK_REACH: f64 = 1.2;
const BANK_DEPTH: f64 = 3.2;

/// Halvings of a move in the search for the waterline: enough for a micron in a kilometre.
const WATERLINE_HALVINGS: u32 = 30;

/// Centimetres past the waterline at which a crossing stops, so that it is clearly across.
const WATERLINE_MARGIN: f64 = 0.1;

impl Mover<'_> {
    #[inline]
    fn is_in_water(&self, point: DVec3) -> bool {
        self.level.is_water(point)
    }

    /// Matches the mode to the water after a spawn, teleport or ride.
    #[inline(always)]
    pub(super) fn follow_water(&mut self) {
        match (self.state.mode, self.is_in_water(self.state.position)) {
            (Mode::Swimming, false) => self.set_mode(Mode::Falling),
            (Mode::Custom | Mode::None, _) | (_, false) => {}
            (_, true) => self.set_mode(Mode::Swimming),
        }
    }

    /// Takes the capsule back to where it crossed the surface since `start`, `dt` ago.
    /// Gives the share of the move that is undone.
    fn return_to_waterline(&mut self, start: DVec3, dt: f64) -> f64 {
        let end = self.state.position;
        let entering = self.is_in_water(end);
        let (mut before, mut across) = (0.0, 1.0);
        for _ in 0..WATERLINE_HALVINGS {
            let middle = (before + across) / 2.0;
            *(if self.is_in_water(start.lerp(end, middle)) == entering {
                &mut across
            } else {
                &mut before
            }) = middle;
        }
        let undone = (1.0 - across - WATERLINE_MARGIN / start.distance(end)).max(0.0);
        let undone = undone * self.move_component(Purpose::Water, (start - end) * undone).time;
        trace!(
            self,
            Event::Waterline { position: self.state.position, entering, refunded: undone * dt }
        );
        undone
    }

    /// Starts swimming if the move from `start` ended in water. Gives the time to swim for.
    #[inline(always)]
    pub(super) fn enter_water(
        &mut self,
        start: DVec3,
        velocity_before: DVec3,
        dt: f64,
    ) -> Option<f64> {
        self.is_in_water(self.state.position)
            .then(|| self.start_swimming(start, velocity_before, dt))
    }

    #[inline(never)]
    fn start_swimming(&mut self, start: DVec3, velocity_before: DVec3, dt: f64) -> f64 {
        let undone = self.return_to_waterline(start, dt);
        let mut velocity = self.state.velocity.lerp(velocity_before, undone);
        if velocity.z < 0.0 && velocity.z > -2.0 * DIVE_SPEED {
            velocity.z = -DIVE_SPEED - DIVE_SHARE * flat(velocity).length();
        }
        self.change_velocity(Cause::Water, velocity);
        self.set_mode(Mode::Swimming);
        undone * dt
    }

    pub(super) fn phys_swimming(&mut self, dt: f64) -> f64 {
        let _call = self.call(Function::PhysSwimming);
        self.iterations += 1;
        self.teleported = false;
        let held_back = self.calc_swimming_velocity(dt);
        let start = self.state.position;
        let mut delta = self.state.velocity * dt;
        let hit = self.safe_move(Purpose::Move, delta);
        if hit.blocking {
            // Near the surface, upward input is held back. Against a wall it acts after all, so
            // that a swimmer can climb out.
            if self.state.velocity.z >= 0.0 {
                delta.z += held_back * dt * dt;
            }
            let stepped = self.step_or_slide(delta, &hit);
            self.derive_velocity(start + DVec3::Z * stepped, dt);
        } else if self.params.constrain_to_plane {
            self.derive_velocity(start, dt);
        }
        if self.is_in_water(self.state.position) {
            return 0.0;
        }
        let undone = self.return_to_waterline(start, dt);
        self.set_mode(Mode::Falling);
        if self.check_water_jump() {
            self.change_vz(Cause::Jump, self.params.out_of_water_z);
            trace!(self, Event::WaterJump { vz: self.state.velocity.z });
        }
        undone * dt
    }

    /// Gives the upward acceleration that was asked for and denied.
    fn calc_swimming_velocity(&mut self, dt: f64) -> f64 {
        self.remove_additive_velocity();
        let (params, asked) = (self.params, self.acceleration);
        let mut held_back = 0.0;
        if !self.root_motion.replaces_velocity() {
            let immersion = self.level.immersion(self.capsule(), self.state.position);
            let lift = params.buoyancy * immersion;
            let fast = FAST_RISE * params.max_swim_speed;
            let vz = self.state.velocity.z;
            if vz > fast && lift != 0.0 {
                self.change_vz(Cause::Water, fast.max(vz * immersion * immersion));
            } else if immersion < SHALLOW_IMMERSION {
                self.acceleration.z = asked.z.min(SURFACE_PUSH);
                held_back = asked.z - self.acceleration.z;
            }
            self.calc_velocity(dt, 0.5 * self.fluid_friction() * immersion, true);
            self.acceleration = asked;
            let acceleration = params.gravity() * (1.0 - lift);
            self.account(Cause::Gravity, DVec3::Z * params.gravity() * dt);
            self.account(Cause::Water, DVec3::NEG_Z * params.gravity() * lift * dt);
            self.state.velocity.z += acceleration * dt;
            trace!(self, Event::Buoyancy { immersion, acceleration });
        }
        self.apply_root_motion_to_velocity(dt);
        held_back
    }

    /// Whether a swimmer leaving the water is rising, looking up, and pushing at a low bank.
    fn check_water_jump(&mut self) -> bool {
        let (start, radius) = (self.state.position, self.capsule().radius);
        let toward = flat_direction(self.acceleration);
        let looks_up = self.input.view_pitch > self.params.jump_out_of_water_pitch;
        if self.state.velocity.z <= 0.0 || !looks_up || toward == DVec3::ZERO {
            return false;
        }
        let bank = self.probe(Purpose::Water, start, start + toward * (BANK_REACH * radius));
        if !matches!(bank.collider, Some(Collider::Shape(_))) {
            return false;
        }
        let above = start + DVec3::Z * self.params.max_out_of_water_step_height;
        let inland = -flat_direction(bank.normal) * (BANK_DEPTH * radius);
        let top = self.line(Purpose::Water, above, above + inland);
        !top.blocking || self.is_walkable(&top)
    }
}
