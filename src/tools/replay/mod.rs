//! Replays a recording of a real game: its input and frame times drive our character, and each row
//! is judged by itself. `docs/replay.md` has the format and the method.

mod actions;
mod causes;
mod columns;
mod episodes;
mod export;
mod fit;
mod judge;
mod level_causes;
mod pass;
mod plan;
mod reader;
mod recording;
mod slab;
mod stretch;
mod surfaces;
mod trial;

pub use export::write_recording;
pub use reader::MAX_BYTES;
pub use recording::Recording;

use crate::collision::{Budget, Rotator};
use crate::movement::ParamValue;
use crate::scenario::recorded::{RecordedSpec, RecordedState};
use crate::scenario::{Scenario, ScenarioError};
use crate::sim::moment::Moment;
use crate::sim::{Simulation, StartError};
use crate::tools::wording::{counted, grouped};
use causes::Causes;
use glam::DVec3;
use judge::{Judge, Miss};
use level_causes::LevelCauses;
use pass::Pass;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// How to replay.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The index of the character that was recorded.
    pub character: usize,
    /// Centimetres by which a row may end from ours, besides its rounding. Its velocity may differ
    /// by five times that, in cm/s.
    pub tolerance: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { character: 0, tolerance: 0.05 }
    }
}

/// A row at which our update ends otherwise than the game's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Disagreement {
    /// Counted from the start, which is row 0.
    pub row: usize,
    /// Centimetres between the two ends.
    pub error: f64,
    /// Cm/s between the two velocities, if the recording has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub velocity_error: Option<f64>,
    /// Where both updates start.
    pub start: DVec3,
    /// Where ours ends.
    pub ours: DVec3,
    /// Where the game's ends.
    pub game: DVec3,
}

/// Disagreements that follow closely on one another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Episode {
    /// Its first row.
    pub first: usize,
    /// Its last row.
    pub last: usize,
    /// How many rows disagree in it.
    pub rows: usize,
    /// The largest, in centimetres.
    pub error: f64,
    /// How the game differs at the first row.
    pub difference: String,
    /// Why our update did as it did there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ours: Option<String>,
    /// What would account for it, if anything was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

/// A setting's value with which more rows agree. Each goes on top of those before it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Suggestion {
    /// Unreal's name for it, where it has one.
    pub setting: String,
    /// What fits.
    pub value: ParamValue,
    /// What the scenario has.
    pub was: ParamValue,
    /// How many more rows agree with it.
    pub rows: usize,
    /// It, in words.
    pub sentence: String,
}

/// A thin box, with the fields of a level's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Slab {
    /// Its centre.
    pub center: DVec3,
    /// Its full extents. The surface is its +X face.
    pub size: DVec3,
    /// How it is turned.
    pub rotation: Rotator,
    /// The same, as x, y, z and w.
    pub quaternion: [f64; 4],
}

/// A difference between the game's collision and the level's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct SurfaceFinding {
    /// The first row that shows it.
    pub row: usize,
    /// How many more rows agree once it is put right.
    pub rows: usize,
    /// Where it shows.
    pub place: DVec3,
    /// As much of a surface that the level lacks as the character touched.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub missing: Option<Slab>,
    /// The index of a shape that the game's character passes through.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra: Option<usize>,
    /// It, in a few words.
    pub summary: String,
    /// It, in full.
    pub sentence: String,
}

/// What a game can do to a character between its updates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameActionKind {
    /// It is put somewhere else.
    Teleport,
    /// Its velocity is replaced, and it falls.
    Launch,
    /// Its velocity is added to.
    Impulse,
}

impl GameActionKind {
    fn words(self) -> &'static str {
        match self {
            Self::Teleport => "a teleport by the game",
            Self::Launch => "a launch by the game",
            Self::Impulse => "an impulse from the game",
        }
    }
}

/// Something that the game did before a row.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct GameAction {
    /// What it did.
    pub kind: GameActionKind,
    /// The row whose update it came before.
    pub row: usize,
    /// A teleport's place, or else a velocity.
    pub vector: DVec3,
    /// It, in words.
    pub sentence: String,
}

/// What [`replay`] found.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Replay {
    /// How many rows the recording has, the start included.
    pub rows: usize,
    /// The whole of it, in a sentence.
    pub verdict: String,
    /// In order.
    pub disagreements: Vec<Disagreement>,
    /// The disagreements, grouped.
    pub episodes: Vec<Episode>,
    /// Settings that would account for some.
    pub suggestions: Vec<Suggestion>,
    /// Collision that would account for some, with those settings.
    pub surfaces: Vec<SurfaceFinding>,
    /// Teleports and pushes that would account for some.
    pub actions: Vec<GameAction>,
    /// What was inferred, skipped or not used.
    pub notes: Vec<String>,
    /// Its tick N is row N, run from the recorded state before it.
    #[serde(skip)]
    pub scenario: Scenario,
    #[serde(skip)]
    character: usize,
}

fn verdict(updates: usize, pass: &Pass) -> String {
    match pass.misses.len() {
        0 if updates == 1 => "Its one update agrees.".into(),
        0 => format!("All {} rows after the start agree.", grouped(updates)),
        count => format!(
            "{} of {} {}, in {}.",
            grouped(count),
            counted(updates, "row"),
            if count == 1 { "disagrees" } else { "disagree" },
            counted(pass.episodes.len(), "episode")
        ),
    }
}

/// Drives a scenario's character with a recording, finds every row at which our update ends
/// otherwise than the game's, and looks for what would account for them. `simulation` gives the
/// level and the settings.
pub fn replay(
    simulation: &Simulation,
    recording: &Recording,
    options: Options,
) -> Result<Replay, ScenarioError> {
    let (source, Options { character, tolerance }) = (&simulation.scenario().document, options);
    if character >= source.characters.len() {
        return Err(ScenarioError::new(format!("there is no character {character}.")));
    } else if !(tolerance > 0.0 && tolerance.is_finite()) {
        return Err(ScenarioError::new("the tolerance must be a number above 0."));
    }
    let mut notes = recording.notes.clone();
    let document = plan::document(source, recording, character, &mut notes);
    document.check()?;
    let start = Moment::try_new(&document, simulation.world(0).level(), Budget::UNLIMITED)
        .map_err(StartError::into_scenario_error)?;
    let mut judge = Judge::new(document, recording, character, tolerance);
    let (mut end, mut states) = (start.clone(), Vec::new());
    let pass = Pass::of(&mut judge, &mut end, |state| states.push(*state));
    if let Some(stop) = &end.stop {
        return Err(ScenarioError::new(stop.to_string()));
    }
    states.push(judge.recorded_state(recording.rows.len() - 1, &end, None));
    let mut document = judge.document.clone();
    let start_time = source.recorded.as_ref().map_or(0.0, |recorded| recorded.start_time);
    let name = Some(source.characters[character].name.clone());
    document.recorded = Some(Arc::new(RecordedSpec { character: name, start_time, states }));

    let Causes { suggestions, level, is_partial } = Causes::find(&mut judge, &start, &pass);
    let LevelCauses { surfaces, actions, by_row, episodes } = level;
    if is_partial {
        let first = counted(episodes, "episode");
        notes.push(format!(
            "Surfaces and pushes were sought in only the first {first} that settings leave."
        ));
    }
    let disagreement =
        |&Miss { row, start, ours: RecordedState { position, velocity, .. }, .. }: &Miss| {
            let game = &recording.rows[row];
            Disagreement {
                row,
                error: position.distance(game.position),
                velocity_error: recording.has.velocity.then(|| velocity.distance(game.velocity)),
                start: start.position,
                ours: position,
                game: game.position,
            }
        };
    Ok(Replay {
        rows: recording.rows.len(),
        verdict: verdict(recording.rows.len() - 1, &pass),
        disagreements: pass.misses.iter().map(disagreement).collect(),
        episodes: episodes::describe(&judge, &pass, &by_row),
        suggestions,
        surfaces,
        actions,
        notes,
        scenario: Scenario::checked(document)?,
        character,
    })
}
