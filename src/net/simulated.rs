//! Someone else's character on a client: take each update, and guess between them.

use super::journal::Step;
use super::smoothing::{Smoother, SmoothingTimes};
use super::wire::{Replicated, Update};
use super::{Journal, MoveKind};
use crate::math::lerp_degrees;
use crate::movement::constants::MIN_TICK_TIME;
use crate::movement::root_motion::Playing;
use crate::movement::trace::{Call, Cause, Event, Function, NetStep};
use crate::movement::{Input, Mode, Smoothing, State, Switch, World};
use glam::DVec3;
use std::collections::VecDeque;

/// Seconds. An older montage snapshot is not worth restoring.
const MAX_SNAPSHOT_AGE: f64 = 0.5;

/// Seconds by which Replay smoothing stays behind, so that the next update has usually arrived.
const REPLAY_DELAY: f64 = 0.15;

/// Seconds. Updates are rare at rest, so a start from rest is taken to be no older than this.
const REPLAY_START: f64 = 0.05;

#[derive(Clone, Debug)]
struct Sample {
    /// On the server's clock.
    time: f64,
    /// Seconds since it arrived.
    age: f64,
    state: Replicated,
}

impl Sample {
    fn clip(&self) -> Option<Playing> {
        self.state.root_motion.as_ref()?.clip
    }
}

#[derive(Clone, Debug)]
pub struct SimulatedProxy {
    character: usize,
    version: u32,
    latest: Sample,
    /// `latest` has not been applied yet.
    fresh: bool,
    /// Montage snapshots, or the samples that Replay smoothing moves between. Oldest first.
    queue: VecDeque<Sample>,
    /// The server's count of clips, as of the last one seen.
    clips_seen: u8,
    /// The last update had a clip playing.
    server_plays: bool,
    pub smoother: Smoother,
}

impl SimulatedProxy {
    pub fn new(world: &mut World, character: usize) -> Self {
        let latest = Sample { time: 0.0, age: 0.0, state: Replicated::of(world, character) };
        world.make_proxy(character);
        let (queue, smoother) = (VecDeque::from([latest.clone()]), Smoother::default());
        Self {
            character,
            version: 0,
            latest,
            fresh: false,
            queue,
            clips_seen: 0,
            server_plays: false,
            smoother,
        }
    }

    /// Takes an update that the server sent at `sent_at`. A repeat is ignored.
    pub fn receive(&mut self, update: Update, sent_at: f64, world: &mut World) {
        if update.version <= self.version {
            return;
        }
        self.version = update.version;
        world.tell_step(self.character, NetStep::StateArrived, sent_at as f32, self.version.into());
        self.latest = Sample {
            time: sent_at - f64::from(update.age_ms) / 1000.0,
            age: 0.0,
            state: update.state,
        };
        self.fresh = true;
        self.queue.push_back(self.latest.clone());
        self.follow_clip(world);
    }

    /// Starts and stops clips as the server does, which in Unreal is the game's job.
    fn follow_clip(&mut self, world: &mut World) {
        let character = self.character;
        let server =
            self.latest.state.root_motion.as_deref().filter(|motion| motion.clip.is_some());
        let playing = world.state(character).root_motion.clip.map(|clip| clip.action);
        match server {
            Some(motion) if motion.clips_started != self.clips_seen => {
                self.clips_seen = motion.clips_started;
                let action = motion.clip.map(|clip| clip.action);
                if let Some(action) = action.filter(|_| action != playing || self.server_plays) {
                    world.play(character, action);
                    // Only a montage's position is known; an ordinary animation starts from the top.
                    let montage = motion.montage(world.level());
                    world.edit(character, |state| {
                        state.root_motion.clip = montage.or(state.root_motion.clip)
                    });
                }
            }
            None if self.server_plays => {
                world.edit(character, |state| state.root_motion.clip = None)
            }
            _ => {}
        }
        self.server_plays = server.is_some();
    }

    /// `server_time` is this client's estimate of it.
    pub fn tick(&mut self, world: &mut World, dt: f64, server_time: f64, journal: &mut Journal) {
        let character = self.character;
        let (state, params) = (world.state(character), world.shared_params(character));
        let montage = state
            .root_motion
            .playing_clip(world.level())
            .filter(|(_, clip)| clip.montage && clip.moves_capsule(&params));
        let ticking = |world: &World| {
            world.call(character, &[Function::TickComponent, Function::SimulatedTick])
        };
        let _call: Call;
        if params.network_smoothing_mode == Smoothing::Replay {
            _call = ticking(world);
            self.interpolate(world, dt, server_time - REPLAY_DELAY);
        } else if let Some(rate) = montage.map(|(_, clip)| clip.rate) {
            _call = ticking(world);
            self.fix_up_montage(world, rate, journal);
            self.perform(world, dt, journal);
            // Ordinary updates wait for the montage to end.
            self.fresh = true;
        } else {
            self.keep_only_latest();
            let events = if self.fresh { self.take_update(world) } else { [None; 2] };
            _call = ticking(world);
            // An update on a base that is not known yet waits, and so does the character.
            if !self.fresh {
                self.extrapolate(world, dt, journal);
                for event in events.into_iter().flatten() {
                    journal.add(MoveKind::Proxy, event);
                }
            }
        }
        self.queue.iter_mut().for_each(|sample| sample.age += dt);
        self.smoother.advance(dt, world, character, SmoothingTimes::client(&params));
    }

    /// Leaves `latest` alone in the queue, as if it had just arrived. If there, it is the last.
    fn keep_only_latest(&mut self) {
        while self.queue.len() > 1 {
            self.queue.pop_front();
        }
        match self.queue.back_mut() {
            Some(latest) => latest.age = 0.0,
            None => self.queue.push_back(self.latest.clone()),
        }
    }

    fn perform(&self, world: &mut World, dt: f64, journal: &mut Journal) {
        let _call = world.call(self.character, &[Function::SimulateRootMotion]);
        let step = Step::new(self.character, MoveKind::Proxy, dt, Input::default());
        world.silently(self.character, |world| journal.perform(world, step));
    }

    /// Imposes a sample, and gives whether its base is known.
    fn restore(&self, sample: &Replicated, world: &mut World) -> bool {
        let Some(mut state) = sample.imposed_on(world, self.character) else { return false };
        let server = sample.root_motion.as_deref().copied().unwrap_or_default();
        state.root_motion.sources = server.sources;
        state.root_motion.own_velocity = server.own_velocity;
        // A nav walker's height on the server is the mesh's, and this one's is the real floor's.
        let height = world.state(self.character).position.z;
        let tolerance = world.params(self.character).nav_walking_floor_dist_tolerance;
        if state.mode == Mode::NavWalking
            && (state.position.z - height).abs() <= tolerance
            && state.velocity != DVec3::ZERO
        {
            state.position.z = height;
        }
        let from = world.state(self.character).full_mode();
        world.replace_state(self.character, Cause::Update, state);
        world.refresh_floor(self.character);
        world.report_imposed_mode(self.character, from, Switch::Replicated);
        true
    }

    fn smooth_from(&mut self, before: &State, time: f64, world: &World) -> Option<Event> {
        let times = SmoothingTimes::client(world.params(self.character));
        self.smoother.smooth_correction(before, world, self.character, time, times)
    }

    /// Moves the capsule to the latest update, and leaves the mesh behind. Gives what it did.
    fn take_update(&mut self, world: &mut World) -> [Option<Event>; 2] {
        let character = self.character;
        world.follow_base(character);
        let calls =
            [Function::OnRep_ReplicatedMovement, Function::PostNetReceiveLocationAndRotation];
        let _call = world.call(character, &calls);
        let before = *world.state(character);
        if !self.restore(&self.latest.state, world) {
            return [None; 2];
        }
        self.fresh = false;
        let update =
            Event::ProxyUpdate { from: before.position, to: world.state(character).position };
        world.tell(character, || update);
        let guard = self.smooth_from(&before, self.latest.time, world);
        guard.inspect(|&guard| world.tell(character, || guard));
        [Some(update), guard]
    }

    fn extrapolate(&mut self, world: &mut World, dt: f64, journal: &mut Journal) {
        let character = self.character;
        if world.state(character).root_motion.is_driving(world.level(), world.params(character)) {
            self.perform(world, dt, journal);
        } else {
            let step = Step::new(character, MoveKind::Proxy, dt, Input::default());
            journal.record(world, step, &mut |world, observer| {
                world.simulate_movement(character, dt, observer)
            });
        }
    }

    /// Restores the newest usable snapshot, and plays from it up to the local track position.
    fn fix_up_montage(&mut self, world: &mut World, rate: f64, journal: &mut Journal) {
        let character = self.character;
        let _call = world.call(character, &[Function::SimulatedRootMotionPositionFixup]);
        let Some(local) = world.state(character).root_motion.clip else { return };
        let behind = |sample: &Sample| {
            let clip = sample.clip().filter(|clip| clip.action == local.action)?;
            Some((local.time - clip.time) / rate).filter(|&seconds| seconds > -MIN_TICK_TIME)
        };
        self.queue.retain(|sample| sample.age <= MAX_SNAPSHOT_AGE);
        let Some(index) = self.queue.iter().rposition(|sample| behind(sample).is_some()) else {
            return;
        };
        let Some(sample) = self.queue.drain(..=index).next_back() else { return };
        world.follow_base(character);
        let before = *world.state(character);
        if self.restore(&sample.state, world) {
            world.edit(character, |state| state.root_motion.clip = sample.clip());
            self.perform(world, behind(&sample).unwrap_or(0.0), journal);
            if let Some(guard) = self.smooth_from(&before, sample.time, world) {
                journal.append(world, MoveKind::Proxy, guard);
            }
        }
    }

    /// Places the character where it was at `time` on the server's clock, without simulating.
    fn interpolate(&mut self, world: &mut World, dt: f64, time: f64) {
        while self.queue.get(1).is_some_and(|next| next.time <= time) {
            self.queue.pop_front();
        }
        let place = |sample: &Sample| sample.state.imposed_on(world, self.character);
        let Some((from, mut state)) =
            self.queue.front().and_then(|from| Some((from, place(from)?)))
        else {
            return;
        };
        if let Some((to, next)) = self.queue.get(1).and_then(|to| Some((to, place(to)?)))
            && next.crouched == state.crouched
            && (next.teleports == state.teleports
                || !world.params(self.character).guard_teleport_smoothing)
        {
            let start = if state.velocity == DVec3::ZERO {
                from.time.max(to.time - REPLAY_START)
            } else {
                from.time
            };
            let share = ((time - start) / (to.time - start)).clamp(0.0, 1.0);
            state.position += (next.position - state.position) * share;
            state.velocity = state.velocity.lerp(next.velocity, share);
            state.yaw = lerp_degrees(state.yaw, next.yaw, share);
        }
        let rate = state.root_motion.playing_clip(world.level()).map_or(1.0, |(_, clip)| clip.rate);
        let elapsed = (time - from.time).clamp(0.0, REPLAY_DELAY + dt);
        state.root_motion.clip =
            from.clip().map(|clip| Playing { time: clip.time + elapsed * rate, ..clip });
        let mode_before = world.state(self.character).full_mode();
        world.replace_state(self.character, Cause::Interpolation, state);
        world.report_imposed_mode(self.character, mode_before, Switch::Replicated);
    }
}
