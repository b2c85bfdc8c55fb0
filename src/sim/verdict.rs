//! Tests a run against its scenario's expectations, a frame at a time.

use super::Simulation;
use super::fault::{Sighting, Watch};
use crate::movement::Mode;
use crate::scenario::expect::{Expectation, FRAME_RANGES, Fault, Range};
#[cfg(feature = "tools")]
use crate::{movement::trace::Label, scenario::script_expect::ExpectedValue};
use glam::DVec3;
use std::fmt;
use std::ops::RangeInclusive;

/// Whether one expectation held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// What was expected, in words.
    pub expected: String,
    /// The first thing that was found instead. `None` if it held.
    pub failure: Option<String>,
    /// If it failed: what went wrong and when, as a sentence that stands by itself.
    pub sentence: Option<String>,
    is_fault: bool,
}

/// What was expected and, if it failed, how.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.expected)?;
        match (&self.failure, &self.sentence) {
            (_, Some(sentence)) if self.is_fault => write!(f, ". {sentence}"),
            (Some(failure), _) => write!(f, "; but {failure}"),
            (None, _) => Ok(()),
        }
    }
}

/// What was found in place of what was expected.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Miss {
    Mode(Mode),
    Value {
        key: &'static str,
        value: f64,
    },
    Fault(Sighting),
    /// One of a script's.
    #[cfg(feature = "tools")]
    Variable {
        name: Label,
        value: f64,
    },
    #[cfg(feature = "tools")]
    CustomMode(u8),
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mode(mode) => write!(f, "mode is {mode}"),
            Self::Value { key, value } => write!(f, "{key} is {value:.4}"),
            #[cfg(feature = "tools")]
            Self::Variable { name, value } => write!(f, "{name} is {value:.4}"),
            #[cfg(feature = "tools")]
            Self::CustomMode(number) => write!(f, "it is in custom mode {number}"),
            Self::Fault(sighting) => write!(f, "it {sighting}"),
        }
    }
}

/// The path of the capsule or the mesh through a window's frames.
#[derive(Default)]
struct Path {
    last: Option<DVec3>,
    travel: f64,
    largest_move: f64,
}

impl Path {
    fn extend(&mut self, position: DVec3) {
        let step = self.last.replace(position).map_or(0.0, |last| last.distance(position));
        self.travel += step;
        self.largest_move = self.largest_move.max(step);
    }
}

struct Check {
    expectation: Expectation,
    view: usize,
    character: usize,
    window: RangeInclusive<u64>,
    capsule: Path,
    mesh: Path,
    watch: Watch,
    finished: bool,
    /// With its tick and time.
    failure: Option<(Miss, u64, f64)>,
}

/// Watches a simulation's frames, and gives a [`Verdict`] on each expectation.
pub struct Checker(Vec<Check>);

pub(crate) fn holds([min, max]: Range, value: f64) -> bool {
    !value.is_nan() && min.is_none_or(|min| value >= min) && max.is_none_or(|max| value <= max)
}

fn describe_range(key: &str, range: Range) -> String {
    match range {
        [Some(min), Some(max)] => format!("{key} {min} to {max}"),
        [Some(min), None] => format!("{key} at least {min}"),
        [None, Some(max)] => format!("{key} at most {max}"),
        [None, None] => format!("any {key}"),
    }
}

/// Each thing that is expected, in a few words.
fn demands(expectation: &Expectation) -> Vec<String> {
    let mut parts: Vec<_> = expectation.mode.iter().map(|mode| format!("mode {mode}")).collect();
    let ranges = expectation.ranges().into_iter();
    parts.extend(ranges.filter_map(|(key, range)| Some(describe_range(key, range?))));
    #[cfg(feature = "tools")]
    {
        parts.extend(expectation.mode_name.iter().map(|name| format!("mode {name}")));
        parts.extend(expectation.variables().map(|(name, value)| match value {
            ExpectedValue::Flag(flag) => format!("{name} {flag}"),
            ExpectedValue::Range(range) => describe_range(name, range),
        }));
    }
    parts.extend(expectation.never.iter().map(|fault| format!("never {fault}")));
    parts
}

fn describe(expectation: &Expectation) -> String {
    let when = match (expectation.at, expectation.from.unwrap_or(0.0), expectation.to) {
        (Some(at), ..) => format!("at {at} s"),
        (None, from, Some(to)) => format!("from {from} to {to} s"),
        (None, from, None) => format!("from {from} s on"),
    };
    let who = expectation.character.as_ref().map(|name| format!(", {name}")).unwrap_or_default();
    let view =
        expectation.view.as_ref().map(|name| format!(", in view {name}")).unwrap_or_default();
    format!("{when}{who}{view}: {}", demands(expectation).join(", "))
}

impl Check {
    fn verdict(&self) -> Verdict {
        let (expected, wanted) = (describe(&self.expectation), &self.expectation);
        let Some((miss, tick, time)) = self.failure else {
            let failure = (!self.finished).then(|| "the run ended too soon".into());
            let sentence = (!self.finished).then(|| "The run ends before it can be tested.".into());
            return Verdict { expected, failure, sentence, is_fault: false };
        };
        let when = format!("at tick {tick} ({time:.3} s)");
        let who = wanted.character.as_deref().unwrap_or("The character");
        let sentence = match miss {
            Miss::Fault(sighting) => format!("{who} {sighting}, {when}."),
            _ => format!("{who} should have {}, but {miss} {when}.", demands(wanted).join(", ")),
        };
        Verdict {
            expected,
            failure: Some(format!("{miss} {when}")),
            sentence: Some(sentence),
            is_fault: matches!(miss, Miss::Fault(_)),
        }
    }

    #[cfg(feature = "tools")]
    fn script_miss(&self, simulation: &Simulation) -> Option<Miss> {
        let (document, world) = (&simulation.scenario.document, simulation.world(self.view));
        let (script, state) = (document.script.as_ref()?, world.state(self.character));
        let wrong_mode = self.expectation.mode_name.as_ref().and_then(|wanted| {
            let Some(own) = document.script_mode(world, self.character) else {
                return Some(Miss::Mode(state.mode));
            };
            (script.modes.get(usize::from(own)) != Some(wanted)).then_some(Miss::CustomMode(own))
        });
        wrong_mode.or_else(|| {
            self.expectation.variables().find_map(|(name, wanted)| {
                let mut declared = world.level().declarations().variables();
                let found = declared.find(|(_, spec)| spec.name == name);
                let value = found.map_or(f64::NAN, |(variable, _)| state.game.get(variable));
                (!holds(wanted.range(), value))
                    .then(|| Miss::Variable { name: Label::new(name), value })
            })
        })
    }

    fn observe(&mut self, simulation: &Simulation) {
        let frame = simulation.frame(self.view, self.character);
        let mesh = simulation.mesh_pose(self.view, self.character);
        self.capsule.extend(frame.position);
        self.mesh.extend(mesh.position);
        self.finished = frame.tick == *self.window.end();
        let values = [
            frame.position.x,
            frame.position.y,
            frame.position.z,
            frame.velocity.truncate().length(),
            frame.velocity.x,
            frame.velocity.y,
            frame.velocity.z,
            frame.yaw,
            mesh.position.x,
            mesh.position.y,
            mesh.position.z,
            mesh.yaw,
            frame.corrections.unwrap_or(0).into(),
            self.capsule.travel,
            self.mesh.travel,
            self.capsule.largest_move,
            self.mesh.largest_move,
        ];
        let wrong_mode = self.expectation.mode.is_some_and(|mode| mode != frame.mode);
        let wrong_value = || {
            let mut tested = self.expectation.ranges().into_iter().zip(values).enumerate();
            tested.find_map(|(index, ((key, range), value))| {
                let range = match range? {
                    range if index < FRAME_RANGES || self.finished => range,
                    // A move that is too large fails in its own frame, which shows where it is.
                    [_, most] if key.ends_with("largest_move") => [None, most],
                    _ => return None,
                };
                (!holds(range, value)).then_some(Miss::Value { key, value })
            })
        };
        let missed = wrong_mode.then_some(Miss::Mode(frame.mode)).or_else(wrong_value);
        #[cfg(feature = "tools")]
        let missed = missed.or_else(|| self.script_miss(simulation));
        let (watch, never) = (&mut self.watch, &self.expectation.never);
        let fault = || {
            let seen = watch.observe(simulation, self.view, self.character, never);
            let at_end = self.finished && never.contains(&Fault::Stuck);
            let stuck = || watch.stuck(simulation.world(self.view), self.character);
            seen.or_else(|| at_end.then(stuck).flatten()).map(Miss::Fault)
        };
        self.failure = missed.or_else(fault).map(|miss| (miss, frame.tick, frame.time));
    }
}

impl Checker {
    /// For the expectations of this simulation's scenario.
    pub fn new(simulation: &Simulation) -> Self {
        let document = &simulation.scenario.document;
        let check = |expectation: &Expectation| Check {
            view: document.find_view(expectation.view.as_deref()).unwrap_or_default(),
            character: document
                .find_character(expectation.character.as_deref())
                .unwrap_or_default(),
            window: expectation.window(document),
            expectation: expectation.clone(),
            capsule: Path::default(),
            mesh: Path::default(),
            watch: Watch::default(),
            finished: false,
            failure: None,
        };
        Self(document.expect.iter().map(check).collect())
    }

    /// Call it on frame 0 and after each step.
    pub fn observe(&mut self, simulation: &Simulation) {
        for check in self
            .0
            .iter_mut()
            .filter(|check| check.failure.is_none() && check.window.contains(&simulation.tick()))
        {
            check.observe(simulation);
        }
    }

    /// Plays until an expectation fails, and gives which and how. Moves tried in a search for a way
    /// out are added to `moves`.
    #[cfg(feature = "tools")]
    pub(crate) fn run_to_first_miss(
        simulation: &mut Simulation,
        moves: &mut u64,
    ) -> Option<(usize, Miss)> {
        let mut checker = Self::new(simulation);
        loop {
            checker.observe(simulation);
            let mut checks = checker.0.iter().enumerate();
            let miss = checks.find_map(|(index, check)| Some((index, check.failure?.0)));
            if miss.is_some() || simulation.tick() >= simulation.scenario.last_tick() {
                *moves += checker.0.iter().map(|check| check.watch.escape_moves).sum::<u64>();
                return miss;
            }
            simulation.step();
        }
    }

    /// One for each expectation, in order. One whose frames were not all seen has failed.
    pub fn verdicts(&self) -> Vec<Verdict> {
        self.0.iter().map(Check::verdict).collect()
    }

    /// For each expectation that has failed: the tick, and where the capsule then was.
    #[cfg(all(feature = "tools", feature = "live"))]
    pub(crate) fn places(&self) -> impl Iterator<Item = Option<(u64, DVec3)>> {
        self.0.iter().map(|check| Some((check.failure?.1, check.capsule.last?)))
    }
}

impl Simulation {
    /// Plays to the end of the scenario, and gives the verdict on each of its expectations.
    pub fn run(&mut self) -> Vec<Verdict> {
        let mut checker = Checker::new(self);
        checker.observe(self);
        while self.tick() < self.scenario.last_tick() {
            self.step();
            checker.observe(self);
        }
        checker.verdicts()
    }
}
