//! The largest obstacles that a character can really pass, found by simulation.

mod obstacle;

pub use obstacle::Obstacle;

use crate::movement::Params;
use crate::scenario::{Document, Scenario, ScenarioError};
use crate::sim::Simulation;
use crate::tools::wording::rounded;
use serde::Serialize;
use std::sync::Arc;

/// Sizes are found to one of so many parts of a centimetre or a degree.
const PARTS: f64 = 10.0;

/// One kind of obstacle, at the limit of what can be passed.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Reach {
    /// Its kind.
    pub obstacle: Obstacle,
    /// The same, in words.
    pub title: &'static str,
    /// `cm` or `°`.
    pub unit: &'static str,
    /// The hardest that was passed. None if not even the easiest was.
    pub size: Option<f64>,
    /// What the usual formula gives.
    pub textbook: f64,
    /// That formula.
    pub formula: &'static str,
    /// The run that passes it.
    #[serde(skip)]
    pub scenario: Option<Scenario>,
}

struct Search<'a> {
    obstacle: Obstacle,
    source: &'a Document,
    params: &'a Params,
    /// The place to jump from that last worked comes first.
    take_offs: Vec<f64>,
}

impl Search<'_> {
    /// A run that passes an obstacle of this size, ending soon after it has.
    fn passing(&mut self, size: f64) -> Result<Option<Scenario>, ScenarioError> {
        let mut scenario = self.obstacle.scenario(self.source, self.params, size)?;
        let (level, start) =
            (Arc::new(scenario.build_level()?), scenario.document.characters[0].position.x);
        for index in 0..self.take_offs.len() {
            scenario.document.characters[0].position.x = rounded(start + self.take_offs[index], 2);
            let mut run = Simulation::on_level(scenario.document.clone(), &level)?;
            while run.tick() < scenario.last_tick() && !self.obstacle.is_missed(run.world(0)) {
                run.step();
                if self.obstacle.is_passed(run.world(0), size) {
                    self.take_offs.swap(0, index);
                    return obstacle::finished(scenario, &run).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// It takes every easier obstacle to be passable too.
    fn hardest(&mut self) -> Result<Option<(f64, Scenario)>, ScenarioError> {
        let [mut easy, mut hard] = self.obstacle.sizes().map(|size| (size * PARTS) as i64);
        let Some(mut best) = self.passing(easy as f64 / PARTS)? else { return Ok(None) };
        while (hard - easy).abs() > 1 {
            let middle = easy.midpoint(hard);
            match self.passing(middle as f64 / PARTS)? {
                Some(run) => (easy, best) = (middle, run),
                None => hard = middle,
            }
        }
        Ok(Some((easy as f64 / PARTS, best)))
    }
}

/// Tries one character's settings, rules, script and tick rate on each kind of obstacle, alone and at
/// its top speed. Panics if there is no such character.
pub fn reach_of(scenario: &Scenario, character: usize) -> Result<Vec<Reach>, ScenarioError> {
    let mut source = scenario.document.with_live_settings();
    source.characters.swap(0, character);
    let params = &source.first_params(&source.characters[0], None)?;
    let find = |obstacle: Obstacle| {
        let mut search =
            Search { obstacle, source: &source, params, take_offs: obstacle.take_offs(params) };
        let ((size, scenario), (textbook, formula)) =
            (search.hardest()?.unzip(), obstacle.textbook(params));
        let (title, unit) = (obstacle.title(), obstacle.unit());
        Ok(Reach { obstacle, title, unit, size, textbook: rounded(textbook, 1), formula, scenario })
    };
    Obstacle::ALL.into_iter().map(find).collect()
}
