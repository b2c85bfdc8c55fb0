//! "Check my ability": plays a script under many conditions, and says which put it out of step.

mod play;
mod trials;
mod watch;

pub use crate::explain::story::Mistake;

use crate::explain::story;
use crate::scenario::{Scenario, ScenarioError};
use crate::sim::Simulation;
use play::Play;
use serde::Serialize;
use std::fmt;

/// How a script fared under one set of conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TrialOutcome {
    /// There was no correction and no drift.
    InSync,
    /// There were corrections that any character would have had, and they mended it.
    Recovers,
    /// The script caused corrections or drift.
    Desynchronised,
    /// An error in the script stopped the run.
    Stopped,
}

/// One run of the check.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Trial {
    /// Its conditions, in a few words.
    pub name: &'static str,
    /// What came of it.
    pub outcome: TrialOutcome,
    /// How many corrections the owner applied.
    pub corrections: u32,
    /// The first frame at which it was seen to be out of step, or at which it stopped.
    pub tick: Option<u64>,
    /// The script's mistakes that showed in it.
    pub mistakes: Vec<Mistake>,
    /// What differed first, or why it stopped.
    pub detail: Option<String>,
}

/// What [`check_ability`] found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct AbilityReport {
    /// No trial was desynchronised or stopped.
    pub passed: bool,
    /// The verdict, in a sentence.
    pub summary: String,
    /// What input was played, in a sentence.
    pub input: String,
    /// Every trial, in order.
    pub trials: Vec<Trial>,
    /// Each mistake once, in the order found.
    pub mistakes: Vec<Mistake>,
}

impl TrialOutcome {
    fn is_failure(self) -> bool {
        matches!(self, Self::Desynchronised | Self::Stopped)
    }
}

impl fmt::Display for TrialOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::InSync => "in sync",
            Self::Recovers => "recovers",
            Self::Desynchronised => "DESYNCHRONISED",
            Self::Stopped => "STOPPED",
        })
    }
}

fn add_once(all: &mut Vec<Mistake>, found: impl IntoIterator<Item = Mistake>) {
    for mistake in found {
        if !all.iter().any(|known| (known.kind, &known.name) == (mistake.kind, &mistake.name)) {
            all.push(mistake);
        }
    }
}

/// The scenario of one of [`check_ability`]'s trials, by its index, to be played and looked into.
pub fn ability_trial(scenario: &Scenario, index: usize) -> Result<Scenario, ScenarioError> {
    let conditions =
        trials::ALL.get(index).ok_or_else(|| ScenarioError::new("there is no such trial."))?;
    Scenario::checked(conditions.applied_to(&Play::of(scenario)?))
}

/// Plays the character that a scenario opens on, alone, across frame rates, latencies, loss and
/// forced corrections. `progress` is told how many trials are done, and how many there are.
pub fn check_ability(
    scenario: &Scenario,
    mut progress: impl FnMut(usize, usize),
) -> Result<AbilityReport, ScenarioError> {
    let (play, mut all, mut mistakes) = (Play::of(scenario)?, Vec::new(), Vec::new());
    for conditions in trials::ALL {
        progress(all.len(), trials::ALL.len());
        let start = Simulation::on_level(conditions.applied_to(&play), &play.level)?;
        let trial = watch::run(start, conditions);
        add_once(&mut mistakes, trial.mistakes.iter().cloned());
        all.push(trial);
    }
    let summary = match all.iter().filter(|trial| trial.outcome.is_failure()).count() {
        0 => format!("The script stays in step in all {} trials.", all.len()),
        failed => format!("The script fails {failed} of {} trials.", all.len()),
    };
    let passed = !all.iter().any(|trial| trial.outcome.is_failure());
    Ok(AbilityReport { passed, summary, input: play.sentence, trials: all, mistakes })
}

/// Why a client was corrected. It displays as a few sentences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CorrectionStory {
    /// The frame in which the correction was applied.
    pub tick: u64,
    /// The first value that differed.
    pub value: String,
    /// What the client had for it.
    pub client: String,
    /// What the server had.
    pub server: String,
    /// The likely cause.
    pub explanation: &'static str,
    /// The script's mistakes that are behind it, the first cause first.
    pub mistakes: Vec<Mistake>,
}

impl CorrectionStory {
    fn of(story: story::Story, tick: u64) -> Self {
        let story::Finding { value, client, server, explanation, .. } = story.finding;
        Self { tick, value, client, server, explanation, mistakes: story.mistakes }
    }

    fn difference(&self) -> String {
        let Self { value, client, server, .. } = self;
        format!("{value} differed first: {client} on the client, and {server} on the server.")
    }
}

impl fmt::Display for CorrectionStory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The correction at tick {}: {}", self.tick, self.difference())?;
        if self.mistakes.is_empty() {
            write!(f, " {}", self.explanation)?;
        }
        self.mistakes.iter().try_for_each(|mistake| write!(f, " {mistake}"))
    }
}

/// Plays a simulation from frame 0, and tells the story of a correction that a character's owner
/// applied: the one during frame `tick`, or else the first. `None` if there is no such correction.
pub fn correction_story(
    mut simulation: Simulation,
    character: usize,
    tick: Option<u64>,
) -> Option<CorrectionStory> {
    let document = &simulation.scenario().document;
    let owner =
        document.owner_view(document.characters.get(character)?).ok().filter(|&view| view > 0)?;
    let tick = tick.or_else(|| {
        let mut ahead = simulation.clone();
        (1..=document.last_tick()).find(|_| {
            ahead.step();
            ahead.now.hosts[owner].peer.corrections(character) > 0
        })
    })?;
    (0..story::first_tick(document, tick)).for_each(|_| simulation.step());
    let Simulation { scenario, now } = simulation;
    story::of_correction(&scenario.document, now, tick, character)
        .map(|story| CorrectionStory::of(story, tick))
}
