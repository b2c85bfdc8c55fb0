//! Judges each row by itself: from the recorded state before it, does our update end as the game's did?

mod keys;
mod retry;

use super::recording::{Recording, Row};
use crate::math::flat;
use crate::movement::{Mode, State, World};
use crate::scenario::Document;
use crate::scenario::recorded::RecordedState;
use crate::sim::moment::{Log, Moment};
use glam::DVec3;
use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;

/// Cm/s for each centimetre of tolerance. A velocity is judged more finely than the step that it
/// makes, since a wrong gravity or air control shows only there.
const SPEED_PER_CM: f64 = 5.0;

/// Centimetres and cm/s. Our own state is the recorded one if it is this near, besides rounding:
/// the engine keeps its floor distances and times in single precision.
const SAME_PLACE: f64 = 0.002;
const SAME_VELOCITY: f64 = 0.02;

/// Seconds. A frame time that is rounded more finely is as good as exact.
const EXACT_DT: f64 = 1e-6;

/// How far our update ends from the game's.
#[derive(Clone, Copy, Debug)]
pub struct Miss {
    pub row: usize,
    pub start: RecordedState,
    pub ours: RecordedState,
    /// Each as a multiple of its tolerance.
    pub position: f64,
    pub velocity: f64,
    pub wrong_mode: bool,
}

impl Miss {
    pub fn agrees(&self) -> bool {
        self.position <= 1.0 && self.velocity <= 1.0 && !self.wrong_mode
    }

    /// For searches. It grows slowly, so that a row with another cause does not pull a fit aside.
    pub fn cost(&self) -> f64 {
        libm::log1p(self.position + self.velocity + if self.wrong_mode { 10.0 } else { 0.0 })
    }
}

pub fn world_of(now: &Moment) -> &World {
    now.hosts[0].peer.world()
}

pub fn world_mut(now: &mut Moment) -> &mut World {
    now.hosts[0].peer.world_mut()
}

pub struct Judge<'a> {
    pub recording: &'a Recording,
    pub character: usize,
    /// Centimetres.
    tolerance: f64,
    /// It gains a keyframe as each row is first judged.
    pub document: Document,
    /// The frame times before any was fitted within its rounding.
    frame_times: Arc<Vec<f64>>,
    /// The last row that has its keyframe, and the input that those leave held.
    keyed: usize,
    held: Row,
    /// The jump key has been down since before the start, so it is no press.
    jump_is_old: bool,
    updates: Cell<u64>,
}

impl<'a> Judge<'a> {
    pub fn new(
        document: Document,
        recording: &'a Recording,
        character: usize,
        tolerance: f64,
    ) -> Self {
        let (frame_times, jump_is_old) = (document.frame_times.clone(), recording.rows[0].jump);
        Self {
            recording,
            character,
            tolerance,
            document,
            frame_times,
            keyed: 0,
            held: Row::default(),
            jump_is_old,
            updates: Cell::new(0),
        }
    }

    /// How many updates it has simulated.
    pub fn updates(&self) -> u64 {
        self.updates.get()
    }

    fn step(&self, now: &mut Moment) {
        self.updates.set(self.updates() + 1);
        now.step(&self.document, &mut Log::default());
    }

    pub fn dt(&self, row: usize) -> f64 {
        self.frame_times[row - 1]
    }

    fn own_state(&self, now: &Moment) -> RecordedState {
        let &State { position, velocity, mode, crouched, .. } = world_of(now).state(self.character);
        RecordedState { position, velocity, mode, crouched, yaw: None }
    }

    /// The state that a row recorded, completed from `now`, which is our run at that row.
    pub fn recorded_state(&self, row: usize, now: &Moment, last: Option<&Miss>) -> RecordedState {
        let (Recording { rows, has, .. }, ours) = (self.recording, self.own_state(now));
        let (recorded, params) = (&rows[row], world_of(now).params(self.character));
        let mode = if has.mode { recorded.mode } else { ours.mode };
        let velocity = match last {
            _ if has.velocity => recorded.velocity,
            Some(_) if self.dt(row) > 0.0 => {
                let mean = (recorded.position - rows[row - 1].position) / self.dt(row);
                match mode {
                    Mode::Falling => mean + DVec3::Z * params.gravity() * self.dt(row) / 2.0,
                    _ if mode.is_on_ground() => flat(mean),
                    _ => mean,
                }
            }
            _ => ours.velocity,
        };
        let shrinkage = params.capsule(false).half_height - params.capsule(true).half_height;
        let crouched = match last {
            _ if has.crouched => recorded.crouched,
            _ if row == 0 => recorded.crouch && params.can_crouch,
            // We changed our stance, and the game's height shows that it did not.
            Some(miss) if (ours.position.z - recorded.position.z).abs() > shrinkage / 2.0 => {
                miss.start.crouched
            }
            _ => ours.crouched,
        };
        RecordedState {
            position: recorded.position,
            velocity,
            mode,
            crouched,
            yaw: has.yaw.then_some(recorded.yaw),
        }
    }

    /// The most that rounding has moved a state's position and velocity, along any axis.
    fn rounding(&self, state: &RecordedState) -> (f64, f64) {
        let Recording { position_rounding, velocity_rounding, has, .. } = self.recording;
        let velocity = if has.velocity {
            velocity_rounding.error(state.velocity.abs().max_element())
        } else {
            0.0
        };
        (position_rounding.error(state.position.abs().max_element()), velocity)
    }

    /// Whether our own state, with all its digits, could be the one that was recorded.
    fn could_be(&self, now: &Moment, recorded: &RecordedState) -> bool {
        let (ours, (place, speed)) = (self.own_state(now), self.rounding(recorded));
        let turn = recorded.yaw.map_or(0.0, |yaw| {
            crate::math::wrap_degrees(yaw - world_of(now).state(self.character).yaw)
        });
        (ours.mode, ours.crouched) == (recorded.mode, recorded.crouched)
            && ours.position.abs_diff_eq(recorded.position, 2.0 * place + SAME_PLACE)
            && ours.velocity.abs_diff_eq(recorded.velocity, 2.0 * speed + SAME_VELOCITY)
            && turn.abs() <= SAME_VELOCITY
    }

    /// Compares our run, at a row, with that row.
    pub fn miss(&self, row: usize, start: &RecordedState, after: &Moment) -> Miss {
        let (Recording { rows, has, .. }, ours) = (self.recording, self.own_state(after));
        let (theirs, dt, (place, speed)) = (&rows[row], self.dt(row), self.rounding(start));
        // A rounded stick changes the top speed in proportion.
        let top_speed =
            world_of(after).params(self.character).max_walk_speed.max(theirs.velocity.length());
        let steering = 2.0 * self.input_error(theirs) * top_speed;
        // Both ends are rounded along three axes. A blocked walker's velocity is its step over dt.
        let speed = 4.0 * speed + steering + 2.0 * place / dt.max(EXACT_DT);
        let place = 4.0 * place + speed * dt;
        let velocity = if has.velocity { ours.velocity.distance(theirs.velocity) } else { 0.0 };
        Miss {
            row,
            start: *start,
            ours,
            position: ours.position.distance(theirs.position) / (self.tolerance + place),
            velocity: velocity / (SPEED_PER_CM * self.tolerance + speed),
            wrong_mode: has.mode
                && ours.mode != theirs.mode
                && !(ours.mode.is_on_ground() && theirs.mode.is_on_ground()),
        }
    }

    /// Runs the row after `before`, from a state, with `change` done to the world first.
    pub fn attempt(
        &self,
        before: &Moment,
        start: &RecordedState,
        change: impl FnOnce(&mut World),
    ) -> (Miss, Moment) {
        let mut now = before.clone();
        start.impose(world_mut(&mut now), self.character);
        change(world_mut(&mut now));
        self.step(&mut now);
        (self.miss(now.tick as usize, start, &now), now)
    }

    fn set_dt(&mut self, row: usize, dt: f64) {
        if self.document.frame_times[row - 1] != dt {
            Arc::make_mut(&mut self.document.frame_times)[row - 1] = dt;
        }
    }

    /// Judges some rows. `now` is our run at the row before them. `visit` is given each row's
    /// result, with our run before it.
    pub fn run(
        &mut self,
        now: &mut Moment,
        rows: Range<usize>,
        mut visit: impl FnMut(&Miss, &Moment),
    ) {
        let mut last = None;
        for row in rows {
            let start = self.recorded_state(row - 1, now, last.as_ref());
            self.set_dt(row, self.dt(row));
            let (miss, after) = if row > self.keyed {
                self.first_attempt(now, &start)
            } else {
                self.best_attempt(now, &start)
            };
            visit(&miss, now);
            (*now, last) = (after, (!miss.agrees()).then_some(miss));
            if now.stop.is_some() {
                return;
            }
        }
    }
}
