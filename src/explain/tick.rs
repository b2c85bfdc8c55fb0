//! Why a character moved as it did in one frame: every decision, under one plain sentence.

use super::meaning::Interest;
use super::{Total, folding};
use crate::movement::Mode;
use crate::movement::trace::{DetailEntry, Entry, Event, Site};
use crate::net::{MoveKind, MoveTrace};
use crate::sim::Simulation;
use glam::DVec3;
use serde::Serialize;
use std::fmt;

/// Centimetres. A shorter move does not show at two decimals.
const STILL: f64 = 0.005;

/// One query or decision.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct TraceEntry {
    /// How many functions deep it happened.
    pub depth: usize,
    /// Its sentence, or the function's name.
    pub text: String,
    /// It is more than routine.
    pub notable: bool,
    /// See [`Event::setting`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setting: Option<&'static str>,
    /// See [`Event::lesson`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<&'static str>,
    /// In a tick's whole tree, it is left out until every call is asked for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "wasm", tsify(optional))]
    pub folded: bool,
    /// See [`Function::older_names`](crate::trace::Function::older_names).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub older: Option<&'static str>,
    /// In a tick's whole tree, the line of code that reported it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<Site>,
    /// Its numbers.
    pub event: Event,
}

impl From<&Entry> for TraceEntry {
    fn from(&Entry { depth, event }: &Entry) -> Self {
        let (text, notable) = (event.to_string(), event.interest() >= Interest::Verdict);
        let older =
            if let Event::Enter { function } = event { function.older_names() } else { None };
        let (setting, lesson) = (event.setting(), event.lesson());
        Self { depth, text, notable, setting, lesson, folded: false, older, site: None, event }
    }
}

/// All that one view did with one character in one frame.
pub(crate) struct WholeTick {
    pub calls: Vec<TraceEntry>,
    pub changes: Vec<Total>,
}

impl WholeTick {
    pub fn of(detail: &[DetailEntry]) -> Self {
        let (mut calls, mut changes) = (Vec::new(), Vec::new());
        for &DetailEntry { depth, event, site } in detail {
            Total::add(&mut changes, &event);
            calls
                .push(TraceEntry { site: Some(site), ..TraceEntry::from(&Entry { depth, event }) });
        }
        folding::fold(&mut calls);
        Self { calls, changes }
    }

    /// The sentence of the most eventful of these updates, or of what moved it without any.
    pub fn headline(&self, own: &[&MoveTrace], tick: u64) -> String {
        let moved = self.changes.iter().find(|total| total.position.length() >= STILL);
        match (leading(own), moved) {
            (Some(lead), _) if lead.dt > 0.0 || lead.deciding_entry().is_some() => lead.headline(),
            (_, Some(total)) => total.to_string(),
            _ if tick == 0 => "The character has just spawned, and has not moved yet.".into(),
            _ => "This view did not move the character in this frame.".into(),
        }
    }
}

/// One update of the character.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Update {
    /// Why it ran.
    pub kind: MoveKind,
    /// Seconds simulated.
    pub dt: f64,
    /// The capsule's centre before.
    pub start: DVec3,
    /// The capsule's centre after.
    pub end: DVec3,
    /// Its one plain sentence.
    pub headline: String,
    /// Its queries and decisions, in order.
    pub entries: Vec<TraceEntry>,
}

impl From<&MoveTrace> for Update {
    fn from(trace: &MoveTrace) -> Self {
        Self {
            kind: trace.kind,
            dt: trace.dt,
            start: trace.start.position,
            end: trace.end.position,
            headline: trace.headline(),
            entries: trace.entries.iter().map(TraceEntry::from).collect(),
        }
    }
}

/// What one view did with one character in one frame.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The frame that was produced.
    pub tick: u64,
    /// Seconds.
    pub time: f64,
    /// `authority`, or a client's name.
    pub view: String,
    /// The character's name.
    pub character: String,
    /// The sentence of the most eventful update.
    pub headline: String,
    /// None for a peer that did not tick; several for a server, or for a client that replays.
    pub updates: Vec<Update>,
    /// The whole tree, from TickComponent down, with what happened between the updates.
    pub calls: Vec<TraceEntry>,
    /// What changed the position and the velocity. These sum to the frame's movement.
    pub changes: Vec<Total>,
}

impl fmt::Display for MoveKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Move => "Move",
            Self::ServerMove => "A client's move, run again",
            Self::Forced => "Forced update of a silent client",
            Self::Replay => "Replayed move",
            Self::Correction => "Correction",
            Self::Proxy => "Extrapolation",
            Self::Game => "Between moves",
        })
    }
}

impl MoveTrace {
    pub(crate) fn interest(&self) -> Interest {
        self.entries.iter().map(|entry| entry.event.interest()).max().unwrap_or(Interest::Routine)
    }

    /// The index of the entry that settled the update, unless it was routine.
    pub(crate) fn deciding_entry(&self) -> Option<usize> {
        let most = Some(self.interest()).filter(|&most| most > Interest::Steady)?;
        let at = self.entries.iter().rposition(|entry| entry.event.interest() == most)?;
        // A fall is better explained by the search that lost the floor.
        let lost_floor =
            |entry: &Entry| matches!(entry.event, Event::Floor(report) if !report.floor.walkable);
        match self.entries[at].event {
            Event::ModeChanged { to: Mode::Falling, .. } => {
                self.entries[..at].iter().rposition(lost_floor).or(Some(at))
            }
            _ => Some(at),
        }
    }

    /// The one plain sentence that sums the update up.
    pub fn headline(&self) -> String {
        let Some(at) = self.deciding_entry() else { return self.routine_sentence() };
        let event = self.entries[at].event;
        match event {
            Event::Floor(_) if self.start.mode != self.end.mode => {
                format!("{event} The mode is now {}.", self.end.mode)
            }
            _ => event.to_string(),
        }
    }

    fn routine_sentence(&self) -> String {
        let (delta, speed) = (self.end.position - self.start.position, self.end.velocity.length());
        let carried = self.entries.iter().any(|entry| matches!(entry.event, Event::Carried { .. }));
        let brakes = (self.entries.iter())
            .any(|it| matches!(it.event, Event::Velocity { braking: true, .. }));
        let update = self.entries.iter().find_map(|entry| match entry.event {
            Event::ProxyUpdate { from, to } => {
                Some(from.distance(to)).filter(|&jump| jump >= STILL)
            }
            _ => None,
        });
        let verb = match self.end.mode {
            _ if update.is_some() => {
                return format!(
                    "An update moves the capsule {:.2} cm, and it is extrapolated {:.2} cm from there.",
                    update.unwrap_or_default(),
                    delta.length()
                );
            }
            _ if carried && speed == 0.0 => {
                return format!("Rides a platform {:.2} cm.", delta.length());
            }
            mode if delta.length() < STILL && !mode.is_on_ground() => {
                return "Stays where it is.".into();
            }
            _ if delta.length() < STILL => {
                return format!(
                    "Stands still, {:.2} cm above the floor.",
                    self.end.floor.distance()
                );
            }
            _ if self.kind == MoveKind::Proxy => "Is extrapolated",
            _ if brakes && speed < self.start.velocity.length() && self.end.mode.is_on_ground() => {
                "Brakes over"
            }
            Mode::Walking | Mode::NavWalking => "Walks",
            Mode::Falling if delta.z > 0.0 => "Rises",
            Mode::Falling => "Falls",
            Mode::Swimming => "Swims",
            Mode::Flying => "Flies",
            Mode::Custom | Mode::None => "Moves",
        };
        let length = if matches!(verb, "Rises" | "Falls") { delta.z.abs() } else { delta.length() };
        format!("{verb} {length:.2} cm with nothing in the way, and its speed is {speed:.0} cm/s.")
    }
}

/// The most eventful of a frame's updates; of equals, the last.
pub(crate) fn leading<'a>(moves: &[&'a MoveTrace]) -> Option<&'a MoveTrace> {
    moves.iter().copied().max_by_key(|trace| trace.interest())
}

impl Simulation {
    /// Plays on to a frame, and gives that frame's traces. There are none if it is there already.
    pub fn trace_to(&mut self, tick: u64) -> Vec<MoveTrace> {
        while self.tick() + 1 < tick {
            self.step();
        }
        if self.tick() < tick { self.step_traced() } else { Vec::new() }
    }

    /// As [`trace_to`](Self::trace_to), and gives all that one view did with one character.
    pub(crate) fn detail_to(
        &mut self,
        tick: u64,
        view: usize,
        character: usize,
    ) -> (Vec<MoveTrace>, WholeTick) {
        while self.tick() + 1 < tick {
            self.step();
        }
        let (mut moves, details) =
            if self.tick() < tick { self.step_in_detail(character) } else { Default::default() };
        moves.retain(|trace| (trace.view, trace.character) == (view, character));
        (moves, WholeTick::of(details.get(view).map_or(&[], Vec::as_slice)))
    }

    /// Plays on to a frame, and explains it for one character in one view. Panics if either index
    /// does not exist.
    pub fn explain_tick(&mut self, tick: u64, view: usize, character: usize) -> Explanation {
        let (moves, whole) = self.detail_to(tick, view, character);
        self.explanation(&moves, whole, view, character)
    }

    /// Explains the present frame from what [`trace_to`](Self::trace_to) gave for it. That has only
    /// the updates, so [`explain_tick`](Self::explain_tick) gives more.
    pub fn explain(&self, moves: &[MoveTrace], view: usize, character: usize) -> Explanation {
        let own = moves.iter().filter(|trace| (trace.view, trace.character) == (view, character));
        let calls = own.flat_map(|trace| &trace.entries).map(TraceEntry::from).collect();
        self.explanation(moves, WholeTick { calls, changes: Vec::new() }, view, character)
    }

    fn explanation(
        &self,
        moves: &[MoveTrace],
        whole: WholeTick,
        view: usize,
        character: usize,
    ) -> Explanation {
        let frame = self.frame(view, character);
        let own: Vec<_> = moves
            .iter()
            .filter(|trace| (trace.view, trace.character) == (view, character))
            .collect();
        let update = |trace: &&MoveTrace| Update::from(*trace);
        Explanation {
            tick: frame.tick,
            time: frame.time,
            view: frame.view.into(),
            character: frame.character.into(),
            headline: whole.headline(&own, frame.tick),
            updates: own.iter().map(update).collect(),
            calls: whole.calls,
            changes: whole.changes,
        }
    }
}

impl Explanation {
    /// The calls as an indented tree, a line for each query and decision, and then the changes.
    pub fn tree(&self) -> String {
        folding::write(&self.calls, false) + &self.totals()
    }

    /// As [`tree`](Self::tree), with nothing folded, and with each entry's line of code.
    pub fn whole_tree(&self) -> String {
        folding::write(&self.calls, true) + &self.totals()
    }

    fn totals(&self) -> String {
        let shown = self.changes.iter().filter(|total| total.shows());
        let lines: String = shown.map(|total| format!("  {total}\n")).collect();
        if lines.is_empty() { lines } else { format!("\nWhat changed it:\n{lines}") }
    }
}
