//! Finds which of a script's mistakes has parted a client from the server.

use super::cause::Cause;
use super::mistake::Mistake;
use super::{Tolerance, agree, reads};
use crate::movement::trace::{Event, Label, ScriptAct};
use crate::movement::{Declarations, ParamInfo, State, Switch, Variable, VariableSpec};
use crate::net::queued::Queued;
use crate::net::{MoveKind, MoveTrace};
use std::collections::HashMap;

/// In a variable's own unit. Values this close have not begun to differ.
const SAME_VALUE: f64 = 1e-6;

/// Centimetres. A replay that starts this near the server's move has only been rounded.
const SAME_PLACE: f64 = 0.1;

/// Moves before the sides parted in which something done outside a move is a suspect.
const SUSPECT_FOR: usize = 60;

/// For a variable that differs although the script does nothing wrong.
pub const NO_MISTAKE: &str = "The script has made no mistake. An event wrote the variable on one side, or a lost move changed it, and this correction mends it.";

/// The places among the traces of the client's and the server's version of one move.
type Pair = [usize; 2];

/// One character's traces, in order, from its owner and from the server.
pub struct Evidence<'a> {
    traces: &'a [&'a MoveTrace],
    pairs: Vec<Pair>,
    declared: &'a Declarations,
    source: &'a str,
}

fn events(trace: &MoveTrace) -> impl DoubleEndedIterator<Item = Event> {
    trace.entries.iter().map(|entry| entry.event)
}

/// The line that last wrote a variable in a trace.
pub fn line_that_wrote(trace: &MoveTrace, variable: &str) -> Option<u32> {
    events(trace).rev().find_map(|event| match event {
        Event::Variable { name, line, .. } if name.as_str() == variable => line,
        _ => None,
    })
}

/// The script's function that a trace is of, if that ran outside a move.
fn outer_hook(trace: &MoveTrace) -> Option<Label> {
    events(trace).filter(|_| trace.kind == MoveKind::Game).find_map(|event| match event {
        Event::Script { act: ScriptAct::Run, name, .. } => Some(name),
        _ => None,
    })
}

impl<'a> Evidence<'a> {
    /// Takes the moves up to the one with a timestamp.
    pub fn new(
        traces: &'a [&'a MoveTrace],
        last: f32,
        declared: &'a Declarations,
        source: &'a str,
    ) -> Self {
        let (mut made, mut pairs) = (HashMap::new(), Vec::new());
        for (index, trace) in traces.iter().enumerate() {
            match (trace.kind, trace.timestamp.map(f32::to_bits)) {
                (MoveKind::Move, stamp) => drop(made.insert(stamp, index)),
                (MoveKind::ServerMove, stamp) => {
                    pairs.extend(made.get(&stamp).map(|&made| [made, index]))
                }
                _ => {}
            }
        }
        let count = pairs.iter().rposition(|pair| traces[pair[1]].timestamp == Some(last));
        pairs.truncate(count.map_or(0, |index| index + 1));
        Self { traces, pairs, declared, source }
    }

    fn sides(&self, pair: usize) -> [&'a MoveTrace; 2] {
        self.pairs[pair].map(|index| self.traces[index])
    }

    fn pairs_from(&self, first: usize) -> impl Iterator<Item = [&'a MoveTrace; 2]> {
        (first..self.pairs.len()).map(|pair| self.sides(pair))
    }

    /// Each side's traces after its move before `first`, up to its last move.
    fn traces_from(&self, first: usize) -> impl DoubleEndedIterator<Item = &'a MoveTrace> {
        let starts =
            first.checked_sub(1).map_or([0; 2], |before| self.pairs[before].map(|index| index + 1));
        let ends = self.pairs[self.pairs.len() - 1];
        let within = move |index: &usize| {
            let side = usize::from(self.traces[*index].view == 0);
            (starts[side]..=ends[side]).contains(index)
        };
        (starts[0]..=ends[1]).filter(within).map(|index| self.traces[index])
    }

    fn gap(&self, pair: usize, variable: Variable, state: fn(&MoveTrace) -> &State) -> f64 {
        let [client, server] = self.sides(pair).map(|trace| state(trace).game.get(variable));
        (client - server).abs()
    }

    /// The move in which a variable began to differ, if it is out of tolerance from `parted` on.
    fn onset(&self, parted: usize, variable: Variable, spec: &VariableSpec) -> Option<usize> {
        let before = |pair| self.gap(pair, variable, |trace| &trace.start);
        let after = |pair| self.gap(pair, variable, |trace| &trace.end);
        let seen = (parted..self.pairs.len())
            .find(|&pair| before(pair).max(after(pair)) > spec.tolerance)?;
        Some((0..seen).rfind(|&pair| after(pair) <= SAME_VALUE).map_or(0, |agreed| agreed + 1))
    }

    fn line_that_reads(&self, input: &str) -> Option<u32> {
        let path = format!("input.{input}");
        let reads = |line: &str| {
            let code = line.split("//").next().unwrap_or(line);
            code.split(&path)
                .skip(1)
                .any(|rest| !rest.starts_with(|next: char| next.is_alphanumeric() || next == '_'))
        };
        self.source.lines().position(reads).map(|index| index as u32 + 1)
    }

    fn unsent_input(&self, first: usize) -> Option<Mistake> {
        self.pairs_from(first).find_map(|[made, run]| {
            let (client, server) = (made.input.game, run.input.game);
            let buttons = self
                .declared
                .buttons()
                .filter(|&(one, _)| client.button(one) != server.button(one));
            let axes =
                self.declared.axes().filter(|&(one, _)| client.axis(one) != server.axis(one));
            let mut differing = buttons.map(|(_, spec)| spec).chain(axes.map(|(_, spec)| spec));
            let name = &differing.find(|spec| !spec.sent)?.name;
            Some(Mistake::not_sent(name, self.line_that_reads(name)))
        })
    }

    /// The last thing that a script did outside a move, of those that `counts` takes.
    fn done_outside(
        &self,
        first: usize,
        counts: &dyn Fn(ScriptAct, &str) -> bool,
    ) -> Option<Mistake> {
        self.traces_from(first).rev().find_map(|trace| {
            let hook = outer_hook(trace)?;
            events(trace).rev().find_map(|event| match event {
                Event::Script { act, line, name, .. } if counts(act, name.as_str()) => {
                    let verb = if act == ScriptAct::Call { "calls" } else { "writes" };
                    Some(Mistake::outside_move(hook.as_str(), verb, name.as_str(), line))
                }
                _ => None,
            })
        })
    }

    fn setting_written_outside(&self, first: usize) -> Option<Mistake> {
        let [made, run] = self.pairs_from(first).find(|[made, run]| made.params != run.params)?;
        self.done_outside(0, &|act, name| {
            act == ScriptAct::Write
                && ParamInfo::find(name)
                    .is_ok_and(|info| info.get(&made.params) != info.get(&run.params))
        })
    }

    /// The time or the role, read in a move.
    fn differing_read(&self, first: usize) -> Option<Mistake> {
        let moves = || self.pairs_from(first).map(reads::compare);
        let blamed = moves().find(|found| found.has_effect && found.read.is_some());
        let (name, line) = blamed.or_else(|| moves().find(|found| found.read.is_some()))?.read?;
        Some(Mistake::reads(name.as_str(), line))
    }

    /// A replay that began as the server's move did, and came out otherwise because it knew what it was.
    fn differing_replay(&self, first: usize) -> Option<Mistake> {
        let run_at: HashMap<_, _> =
            self.pairs_from(first).map(|[_, run]| (run.timestamp.map(f32::to_bits), run)).collect();
        self.traces.iter().filter(|trace| trace.kind == MoveKind::Replay).find_map(|&replay| {
            let run = *run_at.get(&replay.timestamp.map(f32::to_bits))?;
            let is_to_blame = replay.dt == run.dt
                && replay.params == run.params
                && self.are_alike(&replay.start, &run.start)
                && !self.are_alike(&replay.end, &run.end);
            let found = is_to_blame.then(|| reads::compare([replay, run]))?;
            let (name, line) = found.read.filter(|_| found.has_effect)?;
            (name.as_str() == "is_replaying").then(|| Mistake::reads(name.as_str(), line))
        })
    }

    fn are_alike(&self, a: &State, b: &State) -> bool {
        let tolerance = Tolerance { distance: SAME_PLACE, declared: self.declared };
        agree(a, b, tolerance) && Queued::of(a) == Queued::of(b)
    }

    /// The cause of a variable's first difference, and then what let it last.
    fn of_variable(&self, onset: usize, spec: &VariableSpec) -> Vec<Mistake> {
        let name = spec.name.as_str();
        let line = self.traces_from(onset).find_map(|trace| line_that_wrote(trace, name));
        let line = line
            .or_else(|| self.traces.iter().rev().find_map(|trace| line_that_wrote(trace, name)));
        let outside = self.traces_from(onset).find_map(|trace| {
            Some(Mistake::outside_move(
                outer_hook(trace)?.as_str(),
                "writes",
                name,
                line_that_wrote(trace, name)?,
            ))
        });
        let was_sent =
            |made: &MoveTrace| self.pairs_from(onset).any(|[sent, _]| std::ptr::eq(sent, made));
        let mut unsent_moves =
            self.traces_from(onset).filter(|made| made.kind == MoveKind::Move && !was_sent(made));
        let twice = (!spec.rewound)
            .then(|| unsent_moves.find_map(|made| line_that_wrote(made, name)))
            .flatten();

        let mut found: Vec<_> = [self.unsent_input(onset), outside].into_iter().flatten().collect();
        found.extend(twice.map(|line| Mistake::switched_off(Switch::Rewound, name, Some(line))));
        if found.is_empty() {
            let in_a_move = || self.differing_replay(onset).or_else(|| self.differing_read(onset));
            found.extend(self.setting_written_outside(onset).or_else(in_a_move));
        }
        if !spec.corrected {
            found.push(Mistake::switched_off(Switch::Corrected, name, line));
        }
        if !spec.checked {
            found.push(Mistake::switched_off(Switch::Checked, name, line));
        }
        found
    }

    /// Why a variable differs in the last move.
    pub fn of_drift(&self, variable: Variable, spec: &VariableSpec) -> Vec<Mistake> {
        let onset =
            self.pairs.len().checked_sub(1).and_then(|last| self.onset(last, variable, spec));
        onset.map(|onset| self.of_variable(onset, spec)).unwrap_or_default()
    }

    /// What is behind a correction, the first cause first. The sides parted at a timestamp, and
    /// `cause` is what the move itself shows.
    pub(super) fn of_correction(&self, parted_at: f32, cause: Cause) -> Vec<Mistake> {
        use Cause::{CustomMode, GameEvent, GameState, RootMotion, Unknown};
        let Some(last) = self.pairs.len().checked_sub(1) else { return Vec::new() };
        let parted = (0..last)
            .rfind(|&pair| self.sides(pair)[1].timestamp == Some(parted_at))
            .unwrap_or(last);
        let is_unexplained =
            matches!(cause, CustomMode | GameEvent | GameState | RootMotion | Unknown);
        // A variable that is not checked may differ harmlessly, so it is blamed only if nothing else is.
        let suspects = self
            .declared
            .variables()
            .filter(|(_, spec)| spec.checked || (is_unexplained && spec.affects_prediction()));
        let mut differing: Vec<_> = suspects
            .filter_map(|(one, spec)| Some((self.onset(parted, one, spec)?, spec)))
            .collect();
        differing.sort_by_key(|&(onset, _)| onset);
        let mut accounts = differing.into_iter().map(|(onset, spec)| self.of_variable(onset, spec));
        accounts.find(|found| !found.is_empty()).unwrap_or_else(|| {
            let changes = |act, name: &str| {
                act == ScriptAct::Call
                    || (act == ScriptAct::Write && ParamInfo::find(name).is_err())
            };
            let otherwise = || {
                let outside = self.done_outside(parted.saturating_sub(SUSPECT_FOR), &changes);
                outside
                    .or_else(|| self.differing_read(parted.saturating_sub(1)))
                    .filter(|_| is_unexplained)
            };
            let found = self.unsent_input(parted).or_else(|| self.setting_written_outside(parted));
            let replay = || self.differing_replay(parted.saturating_sub(SUSPECT_FOR));
            found.or_else(replay).or_else(otherwise).into_iter().collect()
        })
    }
}
