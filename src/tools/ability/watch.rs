//! Plays one trial, and watches for corrections and for drift.

use super::trials::{Conditions, Disturbance, OWNER, WATCHER};
use super::{CorrectionStory, Mistake, Trial, TrialOutcome, add_once};
use crate::explain::story::{self, Cause, Evidence, line_that_wrote};
use crate::movement::{Switch, Variable, VariableSpec};
use crate::net::{MoveKind, MoveTrace};
use crate::sim::Simulation;
use std::collections::VecDeque;

/// Seconds of traces that are kept for stories.
const KEPT: f64 = 3.0;

/// Seconds between two stories. Corrections that are closer have the same cause.
const STORY_INTERVAL: f64 = 0.2;

/// Seconds, beyond a round trip, for which a variable may differ before that is drift.
const TIME_TO_MEND: f64 = 0.4;

struct Watch<'a> {
    simulation: Simulation,
    conditions: &'a Conditions,
    /// The owner's and the server's, each with the time of its frame.
    traces: VecDeque<(f64, MoveTrace)>,
    last_story: f64,
    /// For each variable, the last time at which the owner had it right, and the watcher did.
    right_at: Vec<[f64; 2]>,
    trial: Trial,
}

impl Watch<'_> {
    fn now(&self) -> f64 {
        self.simulation.tick() as f64 / self.simulation.scenario().tick_rate()
    }

    fn traces(&self) -> Vec<&MoveTrace> {
        self.traces.iter().map(|(_, trace)| trace).collect()
    }

    fn fail(&mut self, detail: String, mistakes: Vec<Mistake>) {
        self.trial.outcome = TrialOutcome::Desynchronised;
        self.trial.tick.get_or_insert(self.simulation.tick());
        self.trial.detail.get_or_insert(detail);
        add_once(&mut self.trial.mistakes, mistakes);
    }

    fn judge_correction(&mut self) {
        self.last_story = self.now();
        let (traces, document) = (self.traces(), &self.simulation.scenario().document);
        let at = traces.iter().rposition(|trace| trace.kind == MoveKind::Correction);
        let Some(story) = at.and_then(|at| {
            story::tell(&traces, at, self.simulation.world(0), document.script.as_deref())
        }) else {
            return;
        };
        // On a clean link, only a moving shape corrects a character that does nothing wrong.
        let is_uncalled_for =
            self.conditions.disturbance == Disturbance::None && story.finding.cause != Cause::Base;
        let story = CorrectionStory::of(story, self.simulation.tick());
        if is_uncalled_for || !story.mistakes.is_empty() {
            self.fail(story.difference(), story.mistakes);
        }
    }

    /// The owner's first version of the server's last move, and the server's.
    fn last_pair(&self) -> Option<[&MoveTrace; 2]> {
        let last = |kind, timestamp: Option<_>| {
            let mut traces = self.traces.iter().rev().map(|(_, trace)| trace);
            traces.find(|trace| {
                trace.kind == kind && timestamp.is_none_or(|stamp| trace.timestamp == stamp)
            })
        };
        let run = last(MoveKind::ServerMove, None)?;
        Some([last(MoveKind::Move, Some(run.timestamp))?, run])
    }

    fn owner_drift(&self, variable: Variable, spec: &VariableSpec) -> Vec<Mistake> {
        let (traces, document) = (self.traces(), &self.simulation.scenario().document);
        let source = document.script.as_ref().map_or("", |script| &script.source.0);
        let last = self.last_pair().and_then(|[_, run]| run.timestamp).unwrap_or_default();
        Evidence::new(&traces, last, self.simulation.world(0).level().declarations(), source)
            .of_drift(variable, spec)
    }

    fn look_for_drift(&mut self) {
        let (now, level) = (self.now(), self.simulation.world(0).level().clone());
        let patience = 2.0 * self.conditions.latency_ms / 1000.0 + TIME_TO_MEND;
        for (index, (variable, spec)) in level.declarations().variables().enumerate() {
            if !spec.affects_prediction() {
                continue;
            }
            let owners = self
                .last_pair()
                .map_or([0.0; 2], |pair| pair.map(|trace| trace.end.game.get(variable)));
            let watchers =
                [WATCHER, 0].map(|view| self.simulation.world(view).state(0).game.get(variable));
            // A replicated value is always a little behind, and always arrives.
            let is_right = [
                spec.agrees(owners[0], owners[1]),
                spec.replicated || spec.agrees(watchers[0], watchers[1]),
            ];
            for (side, [client, server]) in [owners, watchers].into_iter().enumerate() {
                if !is_right[side] && now - self.right_at[index][side] <= patience {
                    continue;
                }
                self.right_at[index][side] = now;
                if is_right[side] {
                    continue;
                }
                let (who, mistakes) = if side == 0 {
                    ("the owner", self.owner_drift(variable, spec))
                } else {
                    let line = self
                        .traces
                        .iter()
                        .rev()
                        .find_map(|(_, trace)| line_that_wrote(trace, &spec.name));
                    (
                        "another player",
                        vec![Mistake::switched_off(Switch::Replicated, &spec.name, line)],
                    )
                };
                if !mistakes.is_empty() {
                    let (name, client, server) =
                        (&spec.name, spec.shown(client), spec.shown(server));
                    let detail =
                        format!("{name} drifts: {who} has {client}, and the server {server}.");
                    self.fail(detail, mistakes);
                }
            }
        }
    }

    fn step(&mut self) {
        let moves = self.simulation.step_traced();
        let now = self.now();
        self.traces.extend(
            moves.into_iter().filter(|trace| trace.view != WATCHER).map(|trace| (now, trace)),
        );
        while self.traces.pop_front_if(|(time, _)| now - *time > KEPT).is_some() {}
        let corrections = self.simulation.now.hosts[OWNER].peer.corrections(0);
        if std::mem::replace(&mut self.trial.corrections, corrections) < corrections
            && now - self.last_story >= STORY_INTERVAL
        {
            self.judge_correction();
        }
        self.look_for_drift();
    }
}

pub fn run(simulation: Simulation, conditions: &Conditions) -> Trial {
    let variables = simulation.world(0).level().declarations().variables().count();
    let mut watch = Watch {
        simulation,
        conditions,
        traces: VecDeque::new(),
        last_story: f64::NEG_INFINITY,
        right_at: vec![[0.0; 2]; variables],
        trial: Trial {
            name: conditions.name,
            outcome: TrialOutcome::InSync,
            corrections: 0,
            tick: None,
            mistakes: Vec::new(),
            detail: None,
        },
    };
    for _ in 0..watch.simulation.scenario().last_tick() {
        watch.step();
        if let Some(stop) = watch.simulation.stop() {
            let mut detail = format!("In this trial, {stop}");
            if conditions.disturbance == Disturbance::Variables {
                detail += " The server keeps setting each variable to its first value, or to its farthest from that.";
            }
            let (tick, detail) = (Some(stop.tick), Some(detail));
            return Trial { outcome: TrialOutcome::Stopped, tick, detail, ..watch.trial };
        }
    }
    match watch.trial {
        trial @ Trial { outcome: TrialOutcome::InSync, corrections: 1.., .. } => {
            Trial { outcome: TrialOutcome::Recovers, ..trial }
        }
        trial => trial,
    }
}
