//! `sweeplab explain` and `sweeplab solve`.

use crate::{Failure, inert, input};
use clap::Args;
use std::io::Write;
use std::path::PathBuf;
use sweeplab::scenario::ScenarioError;
use sweeplab::sim::{Explanation, Simulation};
use sweeplab::tools::{CorrectionStory, correction_story};

fn refused(error: ScenarioError) -> Failure {
    Failure::Refused(error.to_string())
}

/// One character in one view at one tick.
#[derive(Args)]
pub struct Subject {
    /// The frame to explain. Default: the one that the scenario or link opens at, else the last.
    #[arg(long)]
    tick: Option<u64>,
    /// The character's name. Default: the one that it opens on, else the first.
    #[arg(long)]
    character: Option<String>,
    /// `authority`, or a client's name.
    #[arg(long)]
    view: Option<String>,
}

impl Subject {
    pub fn is_given(&self) -> bool {
        self.tick.is_some() || self.character.is_some()
    }

    pub fn explain(&self, mut simulation: Simulation) -> Result<Explanation, Failure> {
        let scenario = simulation.scenario();
        let character = scenario.find_character(self.character.as_deref()).map_err(refused)?;
        let view = scenario.find_view(self.view.as_deref()).map_err(refused)?;
        let last = scenario.last_tick();
        let tick = self.tick.or(scenario.opening_tick()).unwrap_or(last);
        if tick > last {
            return Err(Failure::Refused(format!(
                "there is no tick {tick}: this scenario ends at tick {last}."
            )));
        }
        let explanation = simulation.explain_tick(tick, view, character);
        // The tick that fails is explained, as far as it got.
        if let Some(stop) = simulation.stop() {
            if stop.tick < tick {
                return Err(Failure::Refused(stop.to_string()));
            }
            eprintln!("sweeplab: {}", inert(&stop.to_string()));
        }
        Ok(explanation)
    }
}

#[derive(Args)]
pub struct Explain {
    /// The scenario: a file, a link, or `-` for standard input.
    file: PathBuf,
    #[command(flatten)]
    subject: Subject,
    /// Prints one JSON object, with every number and every field of each hit.
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct WithStory {
    #[serde(flatten)]
    explanation: Explanation,
    /// Of a correction that the character's owner applied in that tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    story: Option<CorrectionStory>,
}

impl Explain {
    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        let start = input::load(&self.file)?;
        let explanation = self.subject.explain(start.clone())?;
        let character =
            start.scenario().find_character(Some(&explanation.character)).map_err(refused)?;
        let story = correction_story(start, character, Some(explanation.tick));
        if self.json {
            serde_json::to_writer(&mut *out, &WithStory { explanation, story })
                .map_err(std::io::Error::from)?;
            writeln!(out)?;
        } else {
            let Explanation { tick, time, view, character, headline, .. } = &explanation;
            let subject = inert(&format!("{character} in view {view}"));
            write!(
                out,
                "{headline}\n\nTick {tick} ({time:.3} s), {subject}\n{}",
                explanation.tree()
            )?;
            story.iter().try_for_each(|story| writeln!(out, "\n{}", inert(&story.to_string())))?;
        }
        Ok(true)
    }
}

#[derive(Args)]
pub struct Solve {
    /// The scenario: a file, a link, or `-` for standard input.
    file: PathBuf,
    /// The setting to vary, by our name or Unreal's.
    #[arg(long)]
    setting: String,
    /// Which expectation, counted from 1. Default: the first that fails.
    #[arg(long)]
    expectation: Option<std::num::NonZeroUsize>,
}

impl Solve {
    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        let start = input::load(&self.file)?;
        let verdicts = start.clone().run();
        let first_failing = || verdicts.iter().position(|verdict| verdict.failure.is_some());
        let Some(index) = self.expectation.map(|number| number.get() - 1).or_else(first_failing)
        else {
            return Err(Failure::Refused(
                "no expectation fails, so there is nothing to solve.".into(),
            ));
        };
        let found =
            sweeplab::tools::find_threshold(&start, index, &self.setting).map_err(refused)?;
        writeln!(out, "{}\n{}", inert(&verdicts[index].expected), found.sentence)?;
        Ok(found.value.is_some())
    }
}
