//! The capsule jumps to each update; the mesh is left behind by an offset, which then closes.

use super::MeshPose;
use crate::math::wrap_degrees;
use crate::movement::constants::{EPSILON, MIN_TICK_TIME};
use crate::movement::trace::{Event, Function, Guard};
use crate::movement::{Params, Smoothing, State, World};
use glam::DVec3;

/// Centimetres and degrees. A smaller offset can't be seen, and is dropped.
const SETTLED: f64 = 0.01;

/// A linear blend may lag by this many update intervals.
const LINEAR_WINDOW: f64 = 1.25;

/// When the next update is late, a linear blend runs on to this share of its length.
const LINEAR_OVERSHOOT: f64 = 1.15;

/// Seconds over which position and facing catch up.
#[derive(Clone, Copy)]
pub struct SmoothingTimes {
    location: f64,
    rotation: f64,
}

impl SmoothingTimes {
    pub fn client(params: &Params) -> Self {
        Self {
            location: params.network_simulated_smooth_location_time,
            rotation: params.network_simulated_smooth_rotation_time,
        }
    }

    pub fn listen_server(params: &Params) -> Self {
        Self {
            location: params.listen_server_network_simulated_smooth_location_time,
            rotation: params.listen_server_network_simulated_smooth_rotation_time,
        }
    }
}

/// The mesh relative to the capsule.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Offset {
    position: DVec3,
    yaw: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Smoother {
    offset: Offset,
    /// For linear smoothing: the offset at the last update, a local clock that chases that
    /// update's timestamp, and how far behind the clock began.
    initial: Offset,
    clock: f64,
    server_time: f64,
    span: f64,
}

impl Smoother {
    pub fn mesh_pose(&self, state: &State) -> MeshPose {
        let position = if self.offset.position == DVec3::ZERO {
            state.position
        } else {
            state.position + self.offset.position
        };
        MeshPose { position, yaw: wrap_degrees(state.yaw + self.offset.yaw) }
    }

    /// Keeps the mesh where it was while the capsule jumps from `old` to where it is. Gives the guard's
    /// event, if that kept a teleport from being smoothed.
    pub fn smooth_correction(
        &mut self,
        old: &State,
        world: &World,
        character: usize,
        server_time: f64,
        times: SmoothingTimes,
    ) -> Option<Event> {
        let _call = world.call(character, &[Function::SmoothCorrection]);
        let (new, params) = (world.state(character), world.params(character));
        let before = self.offset;
        // Crouching moves the centre and not the feet, so it is no error.
        let feet = |state: &State| {
            let half_height = params.capsule(state.crouched).half_height;
            state.position - DVec3::Z * if new.mode.is_on_ground() { half_height } else { 0.0 }
        };
        let jump = feet(old) - feet(new);
        let smooths =
            matches!(params.network_smoothing_mode, Smoothing::Linear | Smoothing::Exponential)
                && jump.length() <= params.network_no_smooth_update_distance;
        let guard = Guard::TeleportSmoothing;
        let guarded = smooths && old.teleports != new.teleports && guard.is_on(params);
        self.offset = if !smooths || guarded {
            Offset::default()
        } else {
            Offset {
                position: self.offset.position
                    + jump.clamp_length_max(params.network_max_smooth_update_distance),
                yaw: wrap_degrees(self.offset.yaw + old.yaw - new.yaw),
            }
        };
        self.initial = self.offset;
        self.report(before, world, character);

        if self.clock > self.server_time {
            self.clock = (self.clock + self.server_time) / 2.0;
        }
        let window = (LINEAR_WINDOW * (server_time - self.server_time))
            .max(times.location)
            .min(params.max_client_smoothing_delta_time);
        self.clock = self.clock.min(server_time).max(server_time - window);
        self.server_time = server_time;
        self.span = server_time - self.clock;
        guarded.then_some(Event::Guard { guard, position: new.position })
    }

    #[inline]
    #[track_caller]
    fn report(&self, before: Offset, world: &World, character: usize) {
        if before.position != self.offset.position {
            world.tell(character, || Event::Smoothing {
                from: before.position.length(),
                to: self.offset.position.length(),
            });
        }
    }

    pub fn advance(&mut self, dt: f64, world: &World, character: usize, times: SmoothingTimes) {
        let _call = world.call(character, &[Function::SmoothClientPosition]);
        let (before, at_rest) = (self.offset, world.state(character).velocity == DVec3::ZERO);
        match world.params(character).network_smoothing_mode {
            Smoothing::Exponential => {
                let left = |time: f64| if time > dt { 1.0 - dt / time } else { 0.0 };
                self.offset.position *=
                    left(if at_rest { times.location / 2.0 } else { times.location });
                self.offset.yaw *= left(times.rotation);
                if self.offset.position.length() < SETTLED {
                    self.offset.position = DVec3::ZERO;
                }
                if self.offset.yaw.abs() < SETTLED {
                    self.offset.yaw = 0.0;
                }
            }
            Smoothing::Linear => self.advance_linear(dt, at_rest),
            Smoothing::Disabled | Smoothing::Replay => self.offset = Offset::default(),
        }
        self.report(before, world, character);
    }

    fn advance_linear(&mut self, dt: f64, at_rest: bool) {
        self.clock = (self.clock + dt).min(self.server_time + self.span * (LINEAR_OVERSHOOT - 1.0));
        let progress = if self.span > MIN_TICK_TIME {
            1.0 - (self.server_time - self.clock) / self.span
        } else {
            1.0
        };
        if progress >= 1.0 - EPSILON && (at_rest || self.span <= MIN_TICK_TIME) {
            self.initial = Offset::default();
        }
        let left = 1.0 - progress.clamp(0.0, LINEAR_OVERSHOOT);
        self.offset = Offset {
            position: self.initial.position * left,
            yaw: self.initial.yaw * left.max(0.0),
        };
    }
}
