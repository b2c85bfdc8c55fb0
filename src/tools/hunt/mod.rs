//! Seeded bots cover a level and report its faults. `docs/hunt.md` describes what they look for.
//!
//! The work goes in rounds. A round's attempts are planned in order, run in any order against what
//! was known before it, and recorded in order, so the thread count can't change a result.

mod attempt;
mod bot;
mod coverage;
mod features;
mod finding;
mod outside;
mod ranking;
mod rng;

pub use finding::Finding;
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub(crate) use finding::title;

use crate::collision::{Bounds, Scene};
use crate::movement::{Level, Params};
use crate::scenario::characters::CharacterSpec;
use crate::scenario::level::ShapeSpec;
use crate::scenario::{Document, Scenario, ScenarioError};
use attempt::{Goal, Outcome};
use coverage::Coverage;
use features::{Features, Target};
use glam::DVec3;
use rng::Rng;
use std::sync::Arc;

/// The attempts of a full round.
const ROUND: u64 = 64;

/// Seconds that an attempt takes, roughly. It sizes the last rounds.
const ATTEMPT_TIME: f64 = 2.5;

/// The shares of attempts that go to moving shapes, that roam, and that go to unvisited ground.
/// The rest go to edges and corners.
const MOVING_SHARE: f64 = 0.12;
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

/// What every attempt of a round may read.
struct Context {
    /// The level and one idle character, for each bot to copy.
    template: Document,
    level: Arc<Level>,
    /// At time 0, with no characters.
    scene: Scene,
    shapes: Vec<ShapeSpec>,
    params: Params,
    features: Features,
    coverage: Coverage,
    /// The places with no way out.
    traps: Vec<Bounds>,
    /// The level is played indoors, so all ground under the open sky is outside it.
    indoors: bool,
}

/// Chooses attempts.
struct Planner {
    rng: Rng,
    starts: Vec<DVec3>,
    next_target: usize,
    missed: Vec<Target>,
}

impl Planner {
    fn next(&mut self, context: &Context) -> Goal {
        let (features, rng) = (&context.features, &mut self.rng);
        if let Some(start) = self.starts.pop() {
            return Goal::Roam(Some(start));
        }
        if !features.moving_shapes.is_empty() && rng.chance(MOVING_SHARE) {
            return Goal::MovingShape(
                rng.between(0.0, features.moving_shapes.len() as f64) as usize
            );
        }
        if rng.chance(ROAM_SHARE) || features.targets.is_empty() {
            return Goal::Roam(None);
        }
        let standing = DVec3::Z * context.params.capsule_half_height;
        let is_new = |point: &DVec3| context.coverage.at(*point + standing).is_none();
        if rng.chance(GROUND_SHARE)
            && let Some(point) = (0..8).filter_map(|_| features.some_ground(rng)).find(is_new)
        {
            return Goal::Target {
                target: Target { point, ..Target::default() },
                again: rng.chance(0.5),
            };
        }
        if let Some(target) = self.missed.pop_if(|_| rng.chance(0.25)) {
            return Goal::Target { target, again: true };
        }
        self.next_target += 1;
        Goal::Target {
            target: features.targets[(self.next_target - 1) % features.targets.len()],
            again: false,
        }
    }
}

/// Maps in parallel where rayon is built in. The results keep their order.
fn map_all<T: Sync, U: Send>(items: &[T], each: impl Fn(&T) -> U + Sync + Send) -> Vec<U> {
    #[cfg(feature = "cli")]
    use rayon::prelude::*;
    #[cfg(feature = "cli")]
    return items.par_iter().map(each).collect();
    #[cfg(not(feature = "cli"))]
    items.iter().map(each).collect()
}

impl Context {
    fn new(scenario: &Scenario, rng: &mut Rng) -> Result<Self, ScenarioError> {
        let (source, level) =
            (scenario.document.with_live_settings(), Arc::new(scenario.build_level()?));
        let first = &source.characters[0];
        let (params, all) = (source.first_params(first, None)?, source.level.expanded()?);
        // Read from text, so that whatever else a scenario may hold is left at its default.
        let blank = r#"{"version": 1, "duration": 0, "level": {}, "characters": [{"name": "a", "position": [0, 0, 0]}]}"#;
        let mut template = Scenario::from_json(blank)?.document;
        (template.tick_rate, template.level) = (source.tick_rate, source.level.clone());
        template.rules = source.rules;
        if source.script.is_some() {
            (template.script, template.root_motion) =
                (source.script.clone(), source.root_motion.clone());
        }
        if template.level.nav_mesh.is_some() {
            Arc::make_mut(&mut template.level).nav_mesh = None;
        }
        let (name, settings) = (first.name.clone(), first.params.clone());
        template.characters[0] =
            CharacterSpec { name, params: settings, ..CharacterSpec::default() };
        Ok(Self {
            features: Features::of(&all.shapes()?, level.geometry(), &params, rng),
            scene: Scene::new(level.geometry().clone()),
            coverage: Coverage::new(2.0 * params.capsule_radius),
            shapes: all.shapes.clone(),
            traps: Vec::new(),
            indoors: false,
            template,
            level,
            params,
        })
    }

    fn area(&self) -> f64 {
        self.coverage.spots.len() as f64 * (self.coverage.cell / 100.0).powi(2)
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
    let mut rng = Rng::new(seed);
    let mut context = Context::new(scenario, &mut rng)?;
    // Probing a target costs about as much as a tick, so the budget of ticks bounds it too.
    context.rank_targets(usize::try_from(ticks).unwrap_or(usize::MAX));
    let document = &scenario.document;
    let mut starts: Vec<_> =
        document.characters.iter().map(|character| character.position).collect();
    starts.extend(document.level.expanded()?.exhibits.iter().map(|exhibit| exhibit.start));
    // A few from each, in case one walks straight off the level.
    let starts = starts.repeat((8 / starts.len()).max(1));
    let mut round = starts.len() as u64;
    let mut planner = Planner { rng, starts, next_target: 0, missed: Vec::new() };
    let (mut groups, mut played, mut idle_rounds) = (Vec::new(), 0, 0);
    while played < ticks && idle_rounds < ROUND {
        let plan = |_| (planner.next(&context), planner.rng.split());
        let attempts: Vec<_> = (0..round).map(plan).collect();
        let before = played;
        for outcome in map_all(&attempts, |&(goal, rng)| context.run(goal, rng)) {
            let Outcome { ticks, trail, reached, missed, faulty, stop } = outcome;
            if let Some(stop) = stop {
                return Err(ScenarioError::new(format!("as a bot played, {stop}")));
            }
            played += ticks;
            trail.into_iter().for_each(|position| context.coverage.add(position, reached));
            planner.missed.extend(missed);
            if let Some(faulty) = faulty {
                context.traps.extend(faulty.trap);
                context.add_to_groups(&mut groups, faulty);
            }
        }
        context.indoors = context.is_played_indoors();
        idle_rounds = if played == before { idle_rounds + 1 } else { 0 };
        let affordable = ticks.saturating_sub(played) as f64 / (ATTEMPT_TIME * document.tick_rate);
        round = (affordable as u64).clamp(1, ROUND.min(2 * round));
        let findings = context.distinct(&groups).len();
        progress(HuntProgress { ticks: played, findings, area: context.area() });
    }
    if ticks > 0 && context.coverage.spots.is_empty() && groups.is_empty() {
        let message = "the bots found no ground to stand on. Put a character above a floor.";
        return Err(ScenarioError::new(message).under("characters[0].position"));
    }
    context.mark_reached(&mut groups);
    let findings = map_all(&context.distinct(&groups), |faulty| context.finding(faulty));
    let to_feet = DVec3::NEG_Z * context.params.capsule_half_height;
    Ok(HuntReport {
        findings: findings.into_iter().flatten().collect(),
        ticks: played,
        area: context.area(),
        ground: context.coverage.spots.iter().map(|spot| spot.position + to_feet).collect(),
    })
}
