//! Plays a stretch with full tracing, and cuts it into phases of one activity each.

use super::Question;
use crate::explain::Interest;
use crate::math::{direction, flat, wrap_degrees};
use crate::movement::trace::{Cause, DetailEntry, Event};
use crate::movement::{Mode, Params, State};
use crate::net::{MoveKind, MoveTrace};
use crate::scenario::ScenarioError;
use crate::sim::Simulation;
use glam::DVec3;
use std::sync::Arc;

/// Cm/s. A walker that pushes on and is slower than this, against something, is blocked.
const BLOCKED_SPEED: f64 = 20.0;

/// A walker that pushes on, and keeps more of its speed than this in a frame, is only following its top speed.
const EASING_OFF: f64 = 0.9;

/// Centimetres. A frame that moves the capsule less has left it where it was.
const STILL: f64 = 0.005;

/// Seconds before a stretch in which the start of a jump, a clip or a collision is looked for.
const LOOK_BACK: f64 = 5.0;

/// Seconds of approach before a collision, in which a wider capsule still has room.
const APPROACH: f64 = 0.25;

/// Frames. A shorter phase on the ground is only the passage between two others.
const SHORTEST_PHASE: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Activity {
    Still,
    Riding,
    Moving,
    Braking,
    Blocked,
    Driven,
}

/// Frames in a row with one mode and one activity. Lengths are centimetres.
pub struct Phase {
    pub activity: Activity,
    pub tick: u64,
    pub frames: u64,
    /// Before its first frame, and after its last.
    pub start: State,
    pub end: State,
    pub mode: Mode,
    pub params: Arc<Params>,
    pub travel: f64,
    pub highest: f64,
    pub top_speed: f64,
    pub turned: f64,
    /// Cm/s of speed that friction and the constant braking took.
    pub friction: f64,
    pub braking: f64,
    /// Height that root motion asked for in vain.
    pub dropped: f64,
    /// The most that one cause, other than its own speed, moved it in one frame.
    pub jolt: Option<(Cause, f64)>,
    /// The first event of each kind that was more than routine.
    pub events: Vec<Event>,
}

pub struct Watched {
    pub phases: Vec<Phase>,
    pub tick_rate: f64,
    /// The view only watches the character.
    pub onlooker: bool,
    /// The frame before the jump, clip or collision that the stretch starts in, or else its first.
    pub began: u64,
    /// The way that the player last pushed.
    pub push: DVec3,
}

fn events(moves: &[MoveTrace]) -> impl Iterator<Item = &Event> {
    moves.iter().flat_map(|trace| &trace.entries).map(|entry| &entry.event)
}

fn is_driven(moves: &[MoveTrace]) -> bool {
    events(moves).any(|event| {
        matches!(
            event,
            Event::RootMotion { applied: true, .. }
                | Event::RootMotionSource { additive: false, .. }
        )
    })
}

fn touches(moves: &[MoveTrace]) -> bool {
    events(moves)
        .any(|event| matches!(event, Event::Ledge { .. }) || event.interest() == Interest::Contact)
}

fn activity(moves: &[MoveTrace], before: &State, after: &State) -> Activity {
    let pushes = moves.iter().any(|trace| trace.input.movement != DVec3::ZERO);
    let brakes = events(moves).any(|event| matches!(event, Event::Velocity { braking: true, .. }));
    let (speed, kept) = (after.velocity.length(), if pushes { EASING_OFF } else { 1.0 });
    if is_driven(moves) {
        Activity::Driven
    } else if after.mode == Mode::Falling {
        Activity::Moving
    } else if pushes && speed < BLOCKED_SPEED && touches(moves) {
        Activity::Blocked
    } else if brakes && after.mode.is_on_ground() && speed < kept * before.velocity.length() {
        Activity::Braking
    } else if speed == 0.0 && after.base.is_some() {
        Activity::Riding
    } else if speed == 0.0 && before.position.distance(after.position) < STILL {
        Activity::Still
    } else {
        Activity::Moving
    }
}

impl Phase {
    fn new(activity: Activity, tick: u64, start: State, mode: Mode, params: Arc<Params>) -> Self {
        Self {
            activity,
            tick,
            frames: 0,
            start,
            end: start,
            mode,
            params,
            travel: 0.0,
            highest: start.position.z,
            top_speed: 0.0,
            turned: 0.0,
            friction: 0.0,
            braking: 0.0,
            dropped: 0.0,
            jolt: None,
            events: Vec::new(),
        }
    }

    fn add_frame(&mut self, moves: &[MoveTrace], detail: &[DetailEntry], after: State) {
        let before = std::mem::replace(&mut self.end, after);
        let delta = after.position - before.position;
        let is_level = self.mode.is_on_ground() || self.mode == Mode::Falling;
        if before.teleports == after.teleports {
            self.travel += if is_level { flat(delta) } else { delta }.length();
        }
        self.frames += 1;
        self.highest = self.highest.max(after.position.z);
        self.top_speed = self.top_speed.max(flat(after.velocity).length());
        self.turned += wrap_degrees(after.yaw - before.yaw);

        let mut totals = Vec::new();
        detail.iter().for_each(|entry| crate::explain::Total::add(&mut totals, &entry.event));
        for total in totals {
            let slowing = -total.velocity.dot(direction(before.velocity));
            let jolt = if total.cause == Cause::Step {
                total.position.z.abs()
            } else {
                total.position.length()
            };
            match total.cause {
                Cause::Friction => self.friction += slowing,
                Cause::Braking => self.braking += slowing,
                Cause::Step
                | Cause::FloorGap
                | Cause::PushOut
                | Cause::NavMesh
                | Cause::ClientAuthority
                    if self.jolt.is_none_or(|(_, most)| jolt > most) =>
                {
                    self.jolt = Some((total.cause, jolt))
                }
                _ => {}
            }
        }
        for trace in moves {
            for &event in trace.entries.iter().map(|entry| &entry.event) {
                if let Event::RootMotionDropped { vz, .. } = event {
                    self.dropped += vz * trace.dt;
                }
                let kind = std::mem::discriminant(&event);
                if event.interest() >= Interest::Contact
                    && !self.events.iter().any(|known| std::mem::discriminant(known) == kind)
                {
                    self.events.push(event);
                }
            }
        }
    }

    fn is_passing(&self) -> bool {
        self.frames < SHORTEST_PHASE
            && self.mode.is_on_ground()
            && self.activity != Activity::Braking
    }
}

/// The character's own updates in the view. A replay would tell of the same step a second time.
fn keep_own(moves: &mut Vec<MoveTrace>, question: &Question) {
    moves.retain(|trace| {
        (trace.view, trace.character) == (question.view, question.character)
            && trace.kind != MoveKind::Replay
    });
}

/// Plays on to the stretch's start, and gives the frame at which its situation began.
fn approach(simulation: &mut Simulation, question: &Question) -> u64 {
    let frames = |seconds: f64| (seconds * simulation.scenario().tick_rate()).ceil() as u64;
    let (earliest, run_up) = (question.from.saturating_sub(frames(LOOK_BACK)), frames(APPROACH));
    (0..earliest).for_each(|_| simulation.step());
    let mut began = earliest;
    let mut free_until = earliest;
    while simulation.tick() < question.from {
        let mut moves = simulation.step_traced();
        keep_own(&mut moves, question);
        let state = simulation.world(question.view).state(question.character);
        if touches(&moves) && state.mode.is_on_ground() {
            began = began.min(free_until.saturating_sub(run_up));
        } else if state.mode != Mode::Falling && !is_driven(&moves) && !moves.is_empty() {
            (began, free_until) = (simulation.tick(), simulation.tick());
        }
    }
    began
}

/// `start` is at frame 0. It fails if a script stops the run before the stretch's end.
pub fn watch(start: &Simulation, question: &Question) -> Result<Watched, ScenarioError> {
    let (mut simulation, Question { view, character, .. }) = (start.clone(), *question);
    let began = approach(&mut simulation, question);
    let (mut phases, mut push) = (Vec::<Phase>::new(), DVec3::ZERO);
    while simulation.tick() < question.to {
        let before = *simulation.world(view).state(character);
        let (mut moves, details) = simulation.step_in_detail(character);
        keep_own(&mut moves, question);
        let (world, tick) = (simulation.world(view), simulation.tick());
        let (after, last) = (*world.state(character), phases.last());
        push = moves
            .iter()
            .map(|trace| trace.input.movement)
            .rfind(|way| *way != DVec3::ZERO)
            .unwrap_or(push);
        // A landing ends the fall, and a peer that has not ticked goes on with what it was doing.
        let lands = before.mode == Mode::Falling && after.mode.is_on_ground();
        let idle = moves.iter().all(|trace| trace.dt == 0.0);
        let doing = activity(&moves, &before, &after);
        if last.is_none_or(|last| {
            !(idle || lands || (last.activity, last.mode) == (doing, after.mode))
        }) {
            let params = world.shared_params(character);
            match phases.last_mut().filter(|last| {
                last.is_passing() && last.mode == after.mode && doing != Activity::Braking
            }) {
                Some(last) => last.activity = doing,
                None => phases.push(Phase::new(doing, tick, before, after.mode, params)),
            }
            if let [.., earlier, last] = &phases[..]
                && (earlier.activity, earlier.mode) == (last.activity, last.mode)
                && last.frames > 0
            {
                // What lay between the two was too short to tell of.
                let passed = phases.pop().expect("there are two");
                phases.last_mut().expect("there are two").absorb(passed);
            }
        }
        if let Some(phase) = phases.last_mut() {
            phase.add_frame(&moves, &details[view], after);
        }
    }
    if let Some(stop) = simulation.stop() {
        return Err(ScenarioError::new(stop.to_string()));
    }
    let (role, _) = simulation.now.hosts[view].peer.roles(character);
    let onlooker = role == crate::net::Role::SimulatedProxy;
    Ok(Watched { phases, tick_rate: start.scenario().tick_rate(), onlooker, began, push })
}

impl Phase {
    fn absorb(&mut self, later: Self) {
        (self.end, self.frames) = (later.end, self.frames + later.frames);
        self.travel += later.travel;
        self.turned += later.turned;
        self.highest = self.highest.max(later.highest);
        self.events.extend(later.events);
    }
}
