//! Shrinks a failing scenario for as long as it fails in the same way.

mod failure;
mod fields;
mod geometry;
mod time;

use super::prepare;
use crate::movement::Level;
use crate::scenario::{Document, Scenario, ScenarioError};
use crate::sim::{Checker, Simulation};
use failure::Failure;
use std::ops::ControlFlow;
use std::sync::Arc;

/// Moves of one character in one view, after which it settles for what it has. It is a count and
/// not a time, so that the result is the same on any machine.
const EFFORT: u64 = 12_000_000;

/// A move in the search for a way out presses on walls, and takes about as long as this many.
const ESCAPE_MOVE: u64 = 4;

/// Building this many triangles takes about as long as one move.
const TRIANGLES_A_MOVE: usize = 2;

/// How much there is in a scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Size {
    /// Shapes and volumes, a built-in level's included.
    pub shapes: usize,
    /// The triangles of its meshes.
    pub triangles: usize,
    /// Characters.
    pub characters: usize,
    /// Keyframes, waypoints and events.
    pub inputs: usize,
    /// Settings that its characters give.
    pub settings: usize,
    /// Its duration.
    pub seconds: f64,
}

impl Size {
    fn of(document: &Document) -> Self {
        let (level, cast) = (&document.level, &document.characters);
        let meshes = level.shapes.iter().filter_map(|shape| shape.triangles.as_ref());
        Self {
            shapes: level.shapes.len() + level.volumes.len(),
            triangles: meshes.map(|triangles| triangles.len()).sum(),
            characters: cast.len(),
            inputs: document.events.len()
                + cast.iter().map(|one| one.inputs.len() + one.route.len()).sum::<usize>(),
            settings: cast.iter().map(|one| one.params.0.len()).sum(),
            seconds: document.duration,
        }
    }
}

/// A scenario made small.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Minimized {
    /// What remains. It has one expectation, which fails.
    pub scenario: Scenario,
    /// The size of the original.
    pub before: Size,
    /// Its own size.
    pub after: Size,
    /// What it expects and what happens instead, in words.
    pub failure: String,
    /// The movement decision that was kept as the cause, as a sentence, if there is one.
    pub reason: Option<String>,
    /// False if it was stopped, or ran out of work, while there were still variants to try.
    pub finished: bool,
}

/// How far a minimization has got.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MinimizeProgress<'a> {
    /// The size of the original.
    pub before: Size,
    /// The size of the smallest failing scenario so far.
    pub size: Size,
    /// The share of its work that is used up, from 0 to 1. It often finishes long before 1.
    pub spent: f64,
    /// How many smaller scenarios it has accepted.
    pub accepted: u32,
    best: &'a Document,
}

impl MinimizeProgress<'_> {
    /// The smallest failing scenario so far.
    pub fn scenario(&self) -> Scenario {
        Scenario { document: self.best.clone() }
    }
}

/// The smallest scenario so far, and the test that a smaller one must pass.
struct Shrinker<'a> {
    best: Document,
    /// Built from `best`.
    level: Arc<Level>,
    /// How `best` fails.
    latest: Failure,
    /// Every variant is compared with this, so that small differences can't add up.
    original: Failure,
    accepted: u32,
    effort: u64,
    /// The effort at which the present stage must end.
    limit: u64,
    before: Size,
    progress: &'a mut dyn FnMut(MinimizeProgress<'_>) -> ControlFlow<()>,
}

fn build(scenario: &Scenario) -> Result<Arc<Level>, ScenarioError> {
    prepare(scenario.clone())?.build_level().map(Arc::new)
}

impl Shrinker<'_> {
    fn start(&self) -> Simulation {
        Simulation::on_level(self.best.clone(), &self.level).expect("it has been run before")
    }

    fn judge(&mut self, variant: &Scenario) -> Option<(Arc<Level>, Failure)> {
        let document = &variant.document;
        let has_actions = !(document.root_motion.is_empty() && self.best.root_motion.is_empty());
        let is_built = Arc::ptr_eq(&document.level, &self.best.level)
            && !has_actions
            && document.has_script_of(&self.best);
        let level = if is_built && !variant.needs_baking() {
            self.level.clone()
        } else {
            self.effort += (Size::of(document).triangles / TRIANGLES_A_MOVE) as u64;
            build(variant).ok()?
        };
        self.effort += document.last_tick()
            * (document.characters.len() * document.view_names().count()) as u64;
        let start = Simulation::on_level(document.clone(), &level).ok()?;
        let mut escape_moves = 0;
        let failure = Failure::of(&start, &mut escape_moves);
        self.effort += ESCAPE_MOVE * escape_moves;
        let mut failure = failure?;
        // A run that began on a floor must still do so.
        let loses_floor = failure.starts_falling && !self.latest.starts_falling;
        if loses_floor || !failure.looks_like(&self.original) {
            return None;
        }
        failure.explain(&start);
        failure.has_the_cause_of(&self.original).then_some((level, failure))
    }

    fn is_spent(&self) -> bool {
        self.effort > self.limit
    }

    /// Takes a variant as the best, if it is valid and fails as the original does.
    fn offer(&mut self, variant: Document) -> bool {
        if self.is_spent() {
            return false;
        }
        let Ok(variant) = Scenario::checked(variant) else { return false };
        let judged = self.judge(&variant);
        let accepted = judged.is_some();
        if let Some((level, failure)) = judged {
            (self.best, self.level, self.latest) = (variant.document, level, failure);
            self.accepted += 1;
        }
        let progress = MinimizeProgress {
            before: self.before,
            size: Size::of(&self.best),
            spent: (self.effort as f64 / EFFORT as f64).min(1.0),
            accepted: self.accepted,
            best: &self.best,
        };
        if (self.progress)(progress).is_break() {
            self.effort = EFFORT + 1;
        }
        accepted
    }
}

/// Drops runs of items, long and then short, early ones first, wherever `accepts` the rest.
fn thin<T: Clone>(mut items: Vec<T>, mut accepts: impl FnMut(&[T]) -> bool) {
    let mut length = items.len();
    while !items.is_empty() {
        let mut at = 0;
        while at < items.len() {
            let rest = [&items[..at], &items[items.len().min(at + length)..]].concat();
            if accepts(&rest) {
                items = rest;
            } else {
                at += length;
            }
        }
        if length == 1 {
            return;
        }
        length = length.min(items.len()).div_ceil(2);
    }
}

/// The scenario with its built-in level written out, and only the expectation that fails first.
fn isolate(scenario: &Scenario, level: &Arc<Level>) -> Result<Document, ScenarioError> {
    let mut document = scenario.document.clone();
    if document.expect.is_empty() {
        let message = "it has no expectations, so there is no failure to keep. Add one that fails, or hunt for a fault.";
        return Err(ScenarioError::new(message));
    }
    let mut simulation = Simulation::on_level(document.clone(), level)?;
    let (index, _) = Checker::run_to_first_miss(&mut simulation, &mut 0).ok_or_else(|| {
        ScenarioError::new("every expectation holds, so there is no failure to keep.")
    })?;
    document.expect = vec![document.expect.swap_remove(index)];
    let mut own = document.level.expanded()?.into_owned();
    own.exhibits.clear();
    document.level = Arc::new(own);
    document.forget_presentation();
    Ok(document)
}

/// Drops triangles, shapes, characters, inputs, time and settings from a scenario, while the
/// expectation that fails first still fails in the same way, at the same place and for the same
/// reason. What remains keeps its names. It is an error if nothing fails.
///
/// `progress` is given the size so far, after each variant that is tried.
pub fn minimize(
    scenario: &Scenario,
    mut progress: impl FnMut(Size),
) -> Result<Minimized, ScenarioError> {
    minimize_until(scenario, |news| {
        progress(news.size);
        ControlFlow::Continue(())
    })
}

/// As [`minimize`], but once `progress` gives `Break`, it ends with the smallest scenario so far.
pub fn minimize_until(
    scenario: &Scenario,
    mut progress: impl FnMut(MinimizeProgress<'_>) -> ControlFlow<()>,
) -> Result<Minimized, ScenarioError> {
    let level = build(scenario)?;
    let best = isolate(scenario, &level)?;
    let before = Size::of(&best);
    let start = Simulation::on_level(best.clone(), &level)?;
    let mut original = Failure::of(&start, &mut 0).expect("a run is the same each time");
    original.explain(&start);
    let latest = original.clone();
    let mut shrinker = Shrinker {
        best,
        level,
        latest,
        original,
        accepted: 0,
        effort: 0,
        limit: EFFORT,
        before,
        progress: &mut progress,
    };
    shrinker.drop_nav_mesh();
    let finished = loop {
        let accepted = shrinker.accepted;
        shrinker.drop_time();
        // A fine mesh could take all the work that is left, so some is kept for the other stages.
        shrinker.limit = EFFORT - EFFORT.saturating_sub(shrinker.effort) / 4;
        shrinker.drop_geometry();
        let is_cut_short = shrinker.is_spent();
        shrinker.limit = EFFORT;
        shrinker.drop_fields();
        if shrinker.accepted == accepted {
            break !is_cut_short && !shrinker.is_spent();
        }
    };
    let verdict = shrinker.start().run().swap_remove(0);
    Ok(Minimized {
        before,
        finished,
        after: Size::of(&shrinker.best),
        failure: verdict.to_string(),
        reason: shrinker.latest.cause.map(|cause| cause.sentence()),
        scenario: Scenario { document: shrinker.best },
    })
}
