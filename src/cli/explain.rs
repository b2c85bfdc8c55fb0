//! `sweeplab explain` and `sweeplab solve`.

use crate::{Failure, inert, input};
use clap::Args;
use std::io::Write;
use std::path::PathBuf;
use sweeplab::DVec3;
use sweeplab::scenario::{Scenario, ScenarioError};
use sweeplab::sim::{Explanation, Simulation};
use sweeplab::tools::{CorrectionStory, Outcome, Question, account_of, correction_story};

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

    /// The indices of the view and the character.
    fn find(&self, scenario: &Scenario) -> Result<(usize, usize), Failure> {
        let character = scenario.find_character(self.character.as_deref()).map_err(refused)?;
        Ok((scenario.find_view(self.view.as_deref()).map_err(refused)?, character))
    }

    pub fn explain(&self, mut simulation: Simulation) -> Result<Explanation, Failure> {
        let scenario = simulation.scenario();
        let (view, character) = self.find(scenario)?;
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
    #[command(flatten)]
    stretch: Stretch,
    /// Prints a tick's every call and change, each with its line of code.
    #[arg(long, conflicts_with = "Stretch")]
    all: bool,
    /// Prints one JSON object. For a tick, it has every call, number and field of each hit.
    #[arg(long)]
    json: bool,
}

/// Any of these asks for an account of a stretch, in place of one tick.
#[derive(Args, Default, PartialEq)]
#[group(conflicts_with = "tick")]
struct Stretch {
    /// The tick at which the stretch starts. Default: 0.
    #[arg(long, value_name = "TICK")]
    from: Option<u64>,
    /// The tick at which it ends. Default: the last.
    #[arg(long, value_name = "TICK")]
    to: Option<u64>,
    /// What to rank the causes by. Default: whatever the stretch shows.
    #[arg(long)]
    outcome: Option<Outcome>,
    /// Where the capsule's centre should have ended: lists the smallest changes that take it there.
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, conflicts_with = "outcome")]
    target: Option<DVec3>,
}

fn point(text: &str) -> Result<DVec3, &'static str> {
    let parts: Result<Vec<f64>, _> = text.split(',').map(|part| part.trim().parse()).collect();
    match parts.as_deref() {
        Ok(&[x, y, z]) => Ok(DVec3::new(x, y, z)),
        _ => Err("give three numbers with commas between, such as 400,0,90.15"),
    }
}

#[derive(serde::Serialize)]
struct WithStory {
    #[serde(flatten)]
    explanation: Explanation,
    /// Of a correction that the character's owner applied in that tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    story: Option<CorrectionStory>,
}

/// Text from a scenario may be anywhere in these lines.
fn write_lines(text: &str, out: &mut impl Write) -> std::io::Result<()> {
    text.lines().try_for_each(|line| writeln!(out, "{}", inert(line)))
}

fn write_json(value: &impl serde::Serialize, out: &mut impl Write) -> std::io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

impl Explain {
    fn account(self, start: &Simulation, out: &mut impl Write) -> Result<bool, Failure> {
        let (scenario, Stretch { from, to, outcome, target }) = (start.scenario(), self.stretch);
        let mut question = Question::new(from.unwrap_or(0), to.unwrap_or(scenario.last_tick()));
        (question.view, question.character) = self.subject.find(scenario)?;
        (question.outcome, question.target) = (outcome, target);
        let account = account_of(start, &question, |_, _| {}).map_err(refused)?;
        if self.json {
            write_json(&account, out)?;
            return Ok(true);
        }
        let (Question { from, to, .. }, frame) =
            (question, start.frame(question.view, question.character));
        let seconds = (to - from) as f64 / scenario.tick_rate();
        let subject = inert(&format!("{} in view {}", frame.character, frame.view));
        writeln!(out, "Ticks {from} to {to} ({seconds:.2} s), {subject}")?;
        write_lines(&account.to_string(), out)?;
        Ok(true)
    }

    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        let start = input::load(&self.file)?;
        if self.stretch != Stretch::default() {
            return self.account(&start, out);
        }
        let explanation = self.subject.explain(start.clone())?;
        let character =
            start.scenario().find_character(Some(&explanation.character)).map_err(refused)?;
        let story = correction_story(start, character, Some(explanation.tick));
        if self.json {
            write_json(&WithStory { explanation, story }, out)?;
        } else {
            let Explanation { tick, time, view, character, headline, .. } = &explanation;
            let subject = inert(&format!("{character} in view {view}"));
            writeln!(out, "{}\n\nTick {tick} ({time:.3} s), {subject}", inert(headline))?;
            write_lines(
                &if self.all { explanation.whole_tree() } else { explanation.tree() },
                out,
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
    /// What to vary: a setting, by our name or Unreal's, or such as `shape.step.height`,
    /// `input.hero.jump` or `tuning.speed`.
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
