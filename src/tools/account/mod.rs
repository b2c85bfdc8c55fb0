//! An account of a stretch of a run: what happened, and what decided it. The causes are found by
//! simulating the stretch again with one thing changed. `docs/explaining.md` has the method.

mod causes;
mod circumstances;
mod narrative;
mod outcome;
mod phases;
mod settings;
mod target;
mod trials;

pub use outcome::Outcome;

use crate::explain::NetworkNote;
use crate::movement::ParamValue;
use crate::scenario::ScenarioError;
use crate::sim::Simulation;
use glam::DVec3;
use outcome::Scales;
use serde::{Deserialize, Serialize};
use std::fmt;
use trials::Trials;

/// Which stretch to explain, and what about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Question {
    /// The frame at which it starts.
    pub from: u64,
    /// The frame at which it ends.
    pub to: u64,
    /// 0 is the authority's, and the clients' follow.
    pub view: usize,
    /// The character's index.
    pub character: usize,
    /// With none, whatever the stretch shows.
    #[serde(default)]
    pub outcome: Option<Outcome>,
    /// Where the capsule's centre should have ended. The causes are then the changes that take it there.
    #[serde(default)]
    pub target: Option<DVec3>,
}

impl Question {
    /// About the first character, in the authority's view.
    pub fn new(from: u64, to: u64) -> Self {
        Self { from, to, ..Self::default() }
    }
}

/// One part of what happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Happening {
    /// The first frame that shows it.
    pub tick: u64,
    /// It, in words.
    pub sentence: String,
}

/// A change that was tried.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct WhatIf {
    /// As [`Scenario::with_setting`](crate::scenario::Scenario::with_setting) takes it.
    pub name: String,
    /// Its new value.
    pub value: ParamValue,
    /// The second from which it holds. With none, it holds from the spawn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
}

/// A setting, mechanism, guard or condition that matters to the outcome.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Factor {
    /// Unreal's name for it, where it has one.
    pub label: String,
    /// What changing it does, starting with the label.
    pub sentence: String,
    /// How much it matters, where the first has 1.
    pub weight: f64,
    /// The change that the sentence tells of, if it is of a setting.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub what_if: Option<WhatIf>,
}

/// What [`account_of`] found. It displays as the command prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Account {
    /// The frame at which the stretch starts.
    pub from: u64,
    /// The frame at which it ends.
    pub to: u64,
    /// What the causes are ranked by, or chiefly by.
    pub outcome: Outcome,
    /// That outcome's value, in a sentence.
    pub measure: String,
    /// Where the capsule's centre ends.
    pub end: DVec3,
    /// What happened, in order.
    pub happened: Vec<Happening>,
    /// What the network did to the character.
    pub network: Vec<NetworkNote>,
    /// What decided it, most important first. With a target, the smallest change first.
    pub causes: Vec<Factor>,
    /// What made no difference, and what was not tried.
    pub notes: Vec<String>,
}

impl fmt::Display for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n\nWhat happened", self.measure)?;
        for Happening { tick, sentence } in &self.happened {
            writeln!(f, "  Tick {tick}: {sentence}")?;
        }
        if !self.network.is_empty() {
            writeln!(f, "\nWhat the network did")?;
        }
        self.network.iter().try_for_each(|note| writeln!(f, "  {}", note.sentence))?;
        writeln!(f, "\nWhat decided it")?;
        for (index, cause) in self.causes.iter().enumerate() {
            writeln!(f, "  {}. {}", index + 1, cause.sentence)?;
        }
        self.notes.iter().try_for_each(|note| writeln!(f, "  {note}"))
    }
}

fn check(start: &Simulation, question: &Question) -> Result<(), ScenarioError> {
    let (document, Question { from, to, .. }) = (&start.scenario.document, *question);
    let last = document.last_tick();
    let refusal = if from.max(to) > last {
        format!("there is no tick {}: this scenario ends at tick {last}.", from.max(to))
    } else if from >= to {
        format!("the stretch must end after it starts, and this one runs from tick {from} to {to}.")
    } else if question.character >= document.characters.len() {
        format!("there is no character {}.", question.character)
    } else if question.view >= document.view_names().count() {
        format!("there is no view {}.", question.view)
    } else if question.target.is_some_and(|target| !target.is_finite()) {
        "the target must be three finite numbers.".into()
    } else if question.outcome == Some(Outcome::Corrections) && document.network.is_none() {
        "there are no corrections to explain, since this scenario has no network.".into()
    } else {
        return Ok(());
    };
    Err(ScenarioError::new(refusal))
}

/// Explains a stretch of a run. `start` is at frame 0. `progress` is told how many settings have
/// been looked into, and how many matter.
pub fn account_of(
    start: &Simulation,
    question: &Question,
    mut progress: impl FnMut(usize, usize),
) -> Result<Account, ScenarioError> {
    check(start, question)?;
    let Question { from, to, view, character, .. } = *question;
    let watched = phases::watch(start, question)?;
    let network = start.clone().network_notes(from, to, &[character], view);
    let mut trials = Trials::new(start, question, watched.began);
    let scales = Scales::choose(question, &watched, trials.baseline(), &network);
    let (causes, mut notes) = match (trials.refusal(), question.target) {
        (Some(refusal), _) => (Vec::new(), vec![refusal]),
        (None, Some(target)) => target::search(&mut trials, &watched, target, &mut progress),
        (None, None) => causes::search(&mut trials, &watched, &scales, &mut progress),
    };
    if let Some(since) =
        causes.iter().filter_map(|cause| cause.what_if.as_ref()?.from).find(|&at| at > 0.0)
    {
        notes.push(format!(
            "Settings were changed from {since} s on, so that all before stays as it was."
        ));
    }
    let end = trials.baseline().end;
    let measure = match question.target {
        Some(target) => format!("It ends {:.1} cm from the target.", end.distance(target)),
        None => scales.sentence(trials.baseline()),
    };
    let happened = narrative::tell(&watched);
    Ok(Account {
        from,
        to,
        outcome: scales.chief(),
        measure,
        end,
        happened,
        network,
        causes,
        notes,
    })
}
