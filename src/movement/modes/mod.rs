//! The modes, as one state machine. A mode that ends hands its unused time to the next.

mod custom;
mod falling;
mod flying;
mod ladder;
mod landing;
mod ledge;
mod nav_walking;
mod swimming;
mod walking;

pub use custom::CustomMode;
pub use ladder::Ladder;

pub(super) use custom::CustomModeHooks;

use super::constants::MIN_TICK_TIME;
use super::{Floor, Hook, Mode, Mover};
use crate::movement::trace::{Cause, Event, Function};
use glam::DVec3;

/// A mode can pass its time on without using an iteration. Only this many extra changes of mode
/// are allowed, so that two modes can't pass it back and forth for ever.
const MAX_FREE_HANDOVERS: u32 = 4;

impl Mover<'_> {
    pub(super) fn start_new_physics(&mut self, dt: f64) {
        let _call = self.call(Function::StartNewPhysics);
        self.follow_water();
        if self.observer.is_some() {
            self.report_physics_volume();
        }
        self.call_hooks(Hook::StartNewPhysics, |hooks, mover| hooks.start_new_physics(mover));
        let limit = self.params.max_simulation_iterations;
        let mut remaining = dt;
        for _ in 0..limit.saturating_add(MAX_FREE_HANDOVERS) {
            if remaining < MIN_TICK_TIME || self.iterations >= limit {
                break;
            }
            let (function, physics): (_, fn(&mut Self, f64) -> f64) = match self.state.mode {
                Mode::Walking => (Function::PhysWalking, Self::phys_walking),
                Mode::NavWalking => (Function::PhysNavWalking, Self::phys_nav_walking),
                Mode::Falling => (Function::PhysFalling, Self::phys_falling),
                Mode::Swimming => (Function::PhysSwimming, Self::phys_swimming),
                Mode::Flying => (Function::PhysFlying, Self::phys_flying),
                Mode::Custom => (Function::PhysCustom, Self::phys_custom),
                Mode::None => return,
            };
            remaining = self.outline(function, |mover| physics(mover, remaining));
            if self.has_hook(Hook::Hit) {
                self.report_impacts();
            }
        }
        if remaining >= MIN_TICK_TIME {
            trace!(self, Event::OutOfIterations { limit, lost: remaining });
        }
    }

    /// Changes mode. Walking finds its floor; falling takes on a platform's velocity.
    pub fn set_mode(&mut self, to: Mode) {
        let from = std::mem::replace(&mut self.state.mode, to);
        if from == to {
            return;
        }
        let _call = self.call(Function::SetMovementMode);
        trace!(self, Event::ModeChanged { from, to, position: self.state.position });
        let keeps_base = to == Mode::Falling && self.params.stay_based_in_air;
        if to != Mode::Falling {
            self.state.jump.count = 0;
            self.state.jump.hold_left = 0.0;
        } else if !keeps_base {
            self.impart_base_velocity();
        }
        self.state.floor = Floor::default();
        self.state.base.take_if(|_| !keeps_base);
        if to.is_on_ground() {
            self.change_vz(Cause::Mode, 0.0);
            self.settle_on_ground();
        } else if to == Mode::None {
            self.change_velocity(Cause::Mode, DVec3::ZERO);
            self.state.root_motion.discard();
            self.root_motion = Default::default();
            self.clear_accumulated_forces();
        }
        // Settling can refuse the change: a nav walker with no mesh under it walks.
        if self.state.mode != from {
            self.on_mode_changed(from, (from == Mode::Custom).then_some(self.state.custom_mode));
        }
    }

    /// Changes mode at the game's request, which also decides the mode that landings return to.
    pub(super) fn choose_mode(&mut self, mode: Mode) {
        if mode.is_on_ground() {
            self.state.nav.preferred = mode == Mode::NavWalking;
        }
        self.set_mode(mode);
    }

    /// Takes a mode at a spawn or after a teleport. A walker with no floor falls.
    pub(super) fn enter_first_mode(&mut self, mode: Mode) {
        let velocity = self.state.velocity;
        self.choose_mode(mode);
        self.come_to_rest();
        let floor = self.state.floor;
        if self.state.mode == Mode::Walking && !floor.walkable && !floor.hit.start_penetrating {
            self.set_mode(Mode::Falling);
            self.change_velocity(Cause::Mode, velocity);
        }
        self.follow_water();
    }

    /// With any other DefaultLandMovementMode, the game has said what it wants.
    pub(super) fn keeps_mode_on_teleport(&self) -> bool {
        self.params.guard_teleport_mode && self.params.default_land_movement_mode == Mode::Walking
    }

    pub(super) fn on_teleported(&mut self) {
        if self.is_on_ground() {
            self.settle_on_ground();
            self.come_to_rest();
        }
        // A nav walker's preference is its GroundMovementMode, which walking goes by.
        let mode = match self.params.default_land_movement_mode {
            Mode::Walking if self.state.nav.preferred => Mode::NavWalking,
            mode => mode,
        };
        let stays = self.is_on_ground() && mode.is_on_ground() && self.state.nav.preferred;
        if !self.keeps_mode_on_teleport() && !stays && !self.level.is_water(self.state.position) {
            self.enter_first_mode(mode);
        }
    }

    fn report_physics_volume(&mut self) {
        let Some(volume) = self.level.physics_volume_at(self.state.position) else { return };
        if self.level.volumes()[volume].sets_physics() {
            let (terminal_velocity, fluid_friction) =
                (self.terminal_velocity(), self.fluid_friction());
            self.emit(Event::PhysicsVolume { volume, terminal_velocity, fluid_friction });
        }
    }

    pub(super) fn settle_on_ground(&mut self) {
        if self.state.mode == Mode::NavWalking {
            return self.settle_on_nav_mesh();
        }
        self.state.floor = self.find_floor();
        self.adjust_floor_height();
        self.set_base_from_floor();
    }

    /// Runs `body` against what the present mode collides with.
    pub(super) fn with_mode_filter<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let on_mesh = self.state.mode == Mode::NavWalking;
        self.filtered(if on_mesh { self.filter.without_shapes() } else { self.filter }, body)
    }
}
