//! A record of every update that a peer ran, for whoever is watching.

use crate::movement::trace::{Entry, Event, Function, NetStep, Observer, Recorder};
use crate::movement::{Input, Params, State, World};
use serde::Serialize;
use std::sync::Arc;

/// Why a peer updated a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MoveKind {
    /// It controls the character, and a frame has passed.
    Move,
    /// The server ran a move that a client sent.
    ServerMove,
    /// The server ran a silent client's last input.
    Forced,
    /// A client ran a saved move again, after a correction.
    Replay,
    /// A client applied a correction.
    Correction,
    /// A client moved someone else's character.
    Proxy,
    /// No move: an RPC or one of the game's events, between two moves.
    Game,
}

/// One update of one character on one peer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveTrace {
    /// The journal's `view` at the time.
    pub view: usize,
    /// The character's index.
    pub character: usize,
    /// Why it ran.
    pub kind: MoveKind,
    /// The owning client's clock, which names a move on both sides.
    pub timestamp: Option<f32>,
    /// Seconds simulated.
    pub dt: f64,
    /// The input simulated.
    pub input: Input,
    /// The settings in force.
    pub params: Arc<Params>,
    /// The state before.
    pub start: State,
    /// The state after.
    pub end: State,
    /// Its queries and decisions.
    pub entries: Vec<Entry>,
}

/// Collects traces while it is on. While it is off, peers skip all tracing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Journal {
    /// Whether to trace.
    pub on: bool,
    /// A number of your choice, copied to each trace, that tells peers apart.
    pub view: usize,
    /// The traces so far.
    pub moves: Vec<MoveTrace>,
}

/// An update that is about to run.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub character: usize,
    pub kind: MoveKind,
    pub timestamp: Option<f32>,
    pub dt: f64,
    pub input: Input,
}

impl Step {
    pub fn new(character: usize, kind: MoveKind, dt: f64, input: Input) -> Self {
        Self { character, kind, timestamp: None, dt, input }
    }

    pub fn at(self, timestamp: f32) -> Self {
        Self { timestamp: Some(timestamp), ..self }
    }
}

impl NetStep {
    pub(super) fn of(self, timestamp: f32, amount: f64) -> Event {
        Event::Network { step: self, timestamp: timestamp.into(), amount }
    }
}

impl World {
    /// Puts a step of a move's way through the network in the whole tree.
    #[inline]
    #[track_caller]
    pub(super) fn tell_step(&self, character: usize, step: NetStep, timestamp: f32, amount: f64) {
        self.tell(character, || step.of(timestamp, amount));
    }

    #[inline]
    #[track_caller]
    pub(super) fn tell_input(&self, character: usize, input: &Input) {
        let _call = self.call(character, &[Function::ConsumeInputVector]);
        let Input { movement, jump, crouch, .. } = *input;
        self.tell(character, || Event::Input { movement, jump, crouch });
    }
}

impl Journal {
    /// A journal that traces.
    pub fn tracing() -> Self {
        Self { on: true, ..Self::default() }
    }

    /// A standalone game's move.
    #[cfg(all(
        feature = "wasm",
        target_arch = "wasm32",
        any(feature = "tools", not(feature = "live"))
    ))]
    pub(crate) fn perform_alone(
        &mut self,
        world: &mut World,
        character: usize,
        input: Input,
        dt: f64,
    ) {
        self.perform(world, Step::new(character, MoveKind::Move, dt, input));
    }

    pub(super) fn perform(&mut self, world: &mut World, step: Step) {
        self.record(world, step, &mut |world, observer| {
            world.perform_movement(step.character, &step.input, step.dt, observer);
        });
    }

    pub(super) fn record(
        &mut self,
        world: &mut World,
        step: Step,
        run: &mut dyn FnMut(&mut World, Option<&mut dyn Observer>),
    ) {
        if !self.on {
            return run(world, None);
        }
        let Step { character, kind, timestamp, dt, input } = step;
        let (start, mut recorder) = (*world.state(character), Recorder::default());
        run(world, Some(&mut recorder));
        let (params, end) = (world.shared_params(character), *world.state(character));
        let (view, entries) = (self.view, recorder.entries);
        self.moves.push(MoveTrace {
            view,
            character,
            kind,
            timestamp,
            dt,
            input,
            params,
            start,
            end,
            entries,
        });
    }

    /// Adds an event to the latest trace of a kind, and gives that trace's character.
    pub(super) fn add(&mut self, kind: MoveKind, event: Event) -> Option<usize> {
        let trace = self.on.then(|| self.moves.iter_mut().rfind(|trace| trace.kind == kind))??;
        trace.entries.push(Entry { depth: 0, event });
        Some(trace.character)
    }

    /// As `add`, and puts it in the whole tree too.
    #[track_caller]
    pub(super) fn append(&mut self, world: &World, kind: MoveKind, event: Event) {
        if let Some(character) = self.add(kind, event) {
            world.tell(character, || event);
        }
    }
}
