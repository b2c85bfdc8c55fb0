//! Seeded bots cover a level and report its faults. `docs/hunt.md` describes what they look for.
//!
//! The work goes in rounds. A round's errands are planned in order, run in any order against what
//! was known before it, and filed in order, so the thread count can't change a result.

mod atlas;
mod bot;
mod dice;
mod errand;
mod finding;
mod scout;
mod survey;

pub use finding::Finding;
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub(crate) use finding::title;

use crate::collision::{Bounds, Scene};
use crate::movement::{Level, Params};
use crate::scenario::characters::CharacterSpec;
use crate::scenario::level::ShapeSpec;
use crate::scenario::{Document, Scenario, ScenarioError};
use atlas::Atlas;
use dice::Dice;
use errand::{Aim, Outcome};
use glam::DVec3;
use std::sync::Arc;
use survey::{Mark, Survey};

/// The errands of a full round.
const ROUND: u64 = 64;

/// Seconds that an errand takes, roughly. It sizes the last rounds.
const ERRAND_TIME: f64 = 2.5;

/// The shares of errands that go to moving shapes, that roam, and that go to unvisited ground.
/// The rest go to edges and corners.
const MACHINE_SHARE: f64 = 0.12;
const ROAM_SHARE: f64 = 0.15;
const GROUND_SHARE: f64 = 0.15;

/// How far a hunt has got.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct HuntProgress {
    /// Ticks that the bots have played.
    pub ticks: u64,
    /// Faults found at distinct places.
    pub findings: usize,
    /// Square metres of ground covered.
    pub area: f64,
}

/// What a hunt found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HuntReport {
    /// Those that bots walked to come first, and among them the gravest.
    pub findings: Vec<Finding>,
    /// Ticks that the bots played. The last of them finish their runs, so it is more than asked.
    pub ticks: u64,
    /// Square metres of ground covered.
    pub area: f64,
    /// For each patch of that ground, a capsule's width across, where a bot's feet were.
    pub ground: Vec<DVec3>,
}

/// What every errand of a round may read.
struct Field {
    /// The level and one idle character, for each bot to copy.
    template: Document,
    level: Arc<Level>,
    /// At time 0, with no characters.
    scene: Scene,
    shapes: Vec<ShapeSpec>,
    params: Params,
    survey: Survey,
    atlas: Atlas,
    /// The places with no way out.
    cages: Vec<Bounds>,
}

/// Chooses errands.
struct Planner {
    dice: Dice,
    starts: Vec<DVec3>,
    next_mark: usize,
    missed: Vec<Mark>,
}

impl Planner {
    fn next(&mut self, field: &Field) -> Aim {
        let (survey, dice) = (&field.survey, &mut self.dice);
        if let Some(start) = self.starts.pop() {
            return Aim::Roam(Some(start));
        }
        if !survey.machines.is_empty() && dice.chance(MACHINE_SHARE) {
            return Aim::Machine(dice.between(0.0, survey.machines.len() as f64) as usize);
        }
        if dice.chance(ROAM_SHARE) || survey.marks.is_empty() {
            return Aim::Roam(None);
        }
        let standing = DVec3::Z * field.params.capsule_half_height;
        let is_new = |point: &DVec3| field.atlas.at(*point + standing).is_none();
        if dice.chance(GROUND_SHARE)
            && let Some(point) = (0..8).filter_map(|_| survey.some_ground(dice)).find(is_new)
        {
            return Aim::Mark { mark: Mark { point, ..Mark::default() }, again: dice.chance(0.5) };
        }
        if let Some(mark) = self.missed.pop_if(|_| dice.chance(0.25)) {
            return Aim::Mark { mark, again: true };
        }
        self.next_mark += 1;
        Aim::Mark { mark: survey.marks[(self.next_mark - 1) % survey.marks.len()], again: false }
    }
}

/// Keeps the order, and uses every thread of rayon's present pool where there is one.
fn map_all<T: Sync, U: Send>(items: &[T], each: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "cli")]
    use rayon::prelude::*;
    #[cfg(feature = "cli")]
    return items.par_iter().map(each).collect();
    #[cfg(not(feature = "cli"))]
    items.iter().map(each).collect()
}

impl Field {
    fn new(scenario: &Scenario, dice: &mut Dice) -> Result<Self, ScenarioError> {
        let (source, level) = (&scenario.document, Arc::new(scenario.build_level()?));
        let first = &source.characters[0];
        let (params, all) = (first.resolved_params(None)?, source.level.expanded()?);
        // Read from text, so that whatever else a scenario may hold is left at its default.
        let blank = r#"{"version": 1, "duration": 0, "level": {}, "characters": [{"name": "a", "position": [0, 0, 0]}]}"#;
        let mut template = Scenario::from_json(blank)?.document;
        (template.tick_rate, template.level) = (source.tick_rate, source.level.clone());
        if template.level.nav_mesh.is_some() {
            Arc::make_mut(&mut template.level).nav_mesh = None;
        }
        let (name, settings) = (first.name.clone(), first.params.clone());
        template.characters[0] =
            CharacterSpec { name, params: settings, ..CharacterSpec::default() };
        Ok(Self {
            survey: Survey::of(&all.shapes()?, level.geometry(), &params, dice),
            scene: Scene::new(level.geometry().clone()),
            atlas: Atlas::new(2.0 * params.capsule_radius),
            shapes: all.shapes.clone(),
            cages: Vec::new(),
            template,
            level,
            params,
        })
    }

    fn area(&self) -> f64 {
        self.atlas.spots.len() as f64 * (self.atlas.cell / 100.0).powi(2)
    }
}

/// Has bots play a scenario's level for about `ticks`, with its first character's settings and its
/// tick rate. They set out from every character and exhibit. The same seed gives the same report.
pub fn hunt(
    scenario: &Scenario,
    ticks: u64,
    seed: u64,
    mut progress: impl FnMut(HuntProgress),
) -> Result<HuntReport, ScenarioError> {
    let mut dice = Dice::new(seed);
    let mut field = Field::new(scenario, &mut dice)?;
    // A look at a mark costs about as much as a tick.
    field.scout(usize::try_from(ticks).unwrap_or(usize::MAX));
    let document = &scenario.document;
    let mut starts: Vec<_> =
        document.characters.iter().map(|character| character.position).collect();
    starts.extend(document.level.expanded()?.exhibits.iter().map(|exhibit| exhibit.start));
    // A few from each, in case one walks straight off the level.
    let starts = starts.repeat((8 / starts.len()).max(1));
    let mut round = starts.len() as u64;
    let mut planner = Planner { dice, starts, next_mark: 0, missed: Vec::new() };
    let (mut groups, mut played, mut idle_rounds) = (Vec::new(), 0, 0);
    while played < ticks && idle_rounds < ROUND {
        let plan = |_| (planner.next(&field), planner.dice.split());
        let errands: Vec<_> = (0..round).map(plan).collect();
        let before = played;
        for outcome in map_all(&errands, |&(aim, dice)| field.run(aim, dice)) {
            let Outcome { ticks, trail, reached, missed, catch } = outcome;
            played += ticks;
            trail.into_iter().for_each(|position| field.atlas.add(position, reached));
            planner.missed.extend(missed);
            if let Some(catch) = catch {
                field.cages.extend(catch.cage);
                field.file(&mut groups, catch);
            }
        }
        idle_rounds = if played == before { idle_rounds + 1 } else { 0 };
        let affordable = ticks.saturating_sub(played) as f64 / (ERRAND_TIME * document.tick_rate);
        round = (affordable as u64).clamp(1, ROUND.min(2 * round));
        let findings = field.distinct(&groups).len();
        progress(HuntProgress { ticks: played, findings, area: field.area() });
    }
    if ticks > 0 && field.atlas.spots.is_empty() && groups.is_empty() {
        let message = "the bots found no ground to stand on. Put a character above a floor.";
        return Err(ScenarioError::new(message).under("characters[0].position"));
    }
    let findings = map_all(&field.distinct(&groups), |catch| field.finding(catch));
    let to_feet = DVec3::NEG_Z * field.params.capsule_half_height;
    Ok(HuntReport {
        findings: findings.into_iter().flatten().collect(),
        ticks: played,
        area: field.area(),
        ground: field.atlas.spots.iter().map(|spot| spot.position + to_feet).collect(),
    })
}
