//! The scenario: one JSON document that holds everything a run depends on.
//!
//! `docs/scenarios.md` describes the format.

mod actions;
pub(crate) mod annotations;
mod builtin;
pub(crate) mod characters;
pub(crate) mod custom;
pub(crate) mod error;
pub(crate) mod events;
pub(crate) mod expect;
pub(crate) mod grid;
pub(crate) mod level;
#[cfg(feature = "tools")]
pub(crate) mod level_changes;
mod limits;
#[cfg(any(
    feature = "tools",
    all(feature = "wasm", target_arch = "wasm32", not(feature = "live"))
))]
pub(crate) mod live_shapes;
pub(crate) mod network;
pub(crate) mod presentation;
mod reader;
#[cfg(feature = "tools")]
pub(crate) mod recorded;
mod scalars;
#[cfg(feature = "cli")]
pub(crate) mod schema;
#[cfg_attr(not(feature = "tools"), path = "no_script.rs")]
pub(crate) mod script;
#[cfg(feature = "tools")]
pub(crate) mod script_expect;
pub(crate) mod settings;
pub(crate) mod text;
pub(crate) mod variables;

pub use error::ScenarioError;
pub use expect::Fault;
pub use limits::{MAX_FILE_SIZE, check_size};
#[cfg(feature = "cli")]
pub use schema::json_schema;
pub use text::decode_text;

pub(crate) use reader::parse as parse_json;
#[cfg(feature = "tools")]
pub(crate) use reader::parse_only as parse_json_only;

use crate::movement::{Level, Params, Rules};
use actions::ActionSpec;
use annotations::{Annotation, Step};
use characters::{CharacterSpec, Overrides};
use error::{At, Checked, within};
use events::EventSpec;
use expect::Expectation;
use level::LevelSpec;
#[cfg(feature = "tools")]
use level_changes::LevelChanges;
use network::{NetworkSpec, Span};
use presentation::Presentation;
#[cfg(feature = "tools")]
use recorded::RecordedSpec;
#[cfg(not(feature = "tools"))]
use script::ScriptSpec as LevelChanges;
#[cfg(not(feature = "tools"))]
use script::ScriptSpec as RecordedSpec;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The newest format version that this build reads, and the one that it writes.
const VERSION: u64 = 1;

/// Ticks a second.
const TICK_RATES: RangeInclusive<f64> = 1.0..=10_000.0;

/// Seconds that one tick may last.
const FRAME_TIMES: RangeInclusive<f64> = 0.0..=61.0;

/// Seconds: up to a day.
const TIMES: RangeInclusive<f64> = 0.0..=86_400.0;

/// Seconds. Something timed this soon after a tick starts counts as at its start.
pub(crate) const TIME_SLACK: f64 = 1e-6;

fn default_tick_rate() -> f64 {
    60.0
}

/// Compact JSON.
pub(crate) fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Document {
    /// Where a text editor finds this schema. SweepLab never fetches it.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    pub version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// Whether the guards start on, as they do when this is absent, or off, as in Unreal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
    /// Frames a second.
    #[serde(default = "default_tick_rate")]
    pub tick_rate: f64,
    /// Seconds.
    pub duration: f64,
    /// Seconds that each of the first ticks lasts. Every other time still counts ticks at `tick_rate`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame_times: Arc<Vec<f64>>,
    /// Stalls of the authority, each followed by one long tick.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hitches: Vec<Span>,
    pub level: Arc<LevelSpec>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub root_motion: Vec<ActionSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<Arc<script::ScriptSpec>>,
    pub characters: Vec<CharacterSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recorded: Option<Arc<RecordedSpec>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub network: Option<NetworkSpec>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<EventSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level_changes: Option<Arc<LevelChanges>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expect: Vec<Expectation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<Fix>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub presentation: Presentation,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub annotations: Vec<Annotation>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
}

/// The settings that cure the fault which a scenario shows. The page offers them as a switch.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Fix {
    pub description: String,
    #[cfg_attr(feature = "wasm", tsify(type = "Map<string, ParamValue>"))]
    pub params: Overrides,
    /// What switching it off gives, in a scenario that is saved with it on.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "wasm", tsify(type = "Map<string, ParamValue>"))]
    pub without: Overrides,
}

/// A scenario that has been read and checked.
#[derive(Clone, Debug)]
pub struct Scenario {
    pub(crate) document: Document,
}

impl Scenario {
    /// Reads a scenario. A byte-order mark, comments and trailing commas are accepted.
    pub fn from_json(text: &str) -> Result<Self, ScenarioError> {
        Self::from_json_with(text, &mut |_| {})
    }

    /// Reads a scenario, and lets `complete` add to it before it is checked.
    pub(crate) fn from_json_with(
        text: &str,
        complete: &mut dyn FnMut(&mut Document),
    ) -> Checked<Self> {
        check_size(text.len())?;
        let mut document: Document = reader::parse(text).map_err(|error| {
            // A newer file's unknown fields are better explained by its version.
            #[derive(Deserialize)]
            struct Head {
                version: u64,
            }
            reader::parse::<Head>(text)
                .ok()
                .and_then(|head| check_version(head.version).err())
                .unwrap_or(error)
        })?;
        complete(&mut document);
        Self::checked(document)
    }

    pub(crate) fn checked(document: Document) -> Checked<Self> {
        document.check().map(|()| Self { document })
    }

    /// The scenario as JSON, laid out for reading.
    pub fn to_json(&self) -> String {
        text::lay_out(&to_text(&self.document))
    }

    /// Its title.
    pub fn name(&self) -> Option<&str> {
        self.document.name.as_deref()
    }

    /// The frame that it opens at, and whose explanation a report gives.
    pub fn opening_tick(&self) -> Option<u64> {
        self.document.presentation.tick
    }

    /// The index of a character. With no name, of the one that the scenario opens on.
    pub fn find_character(&self, name: Option<&str>) -> Result<usize, ScenarioError> {
        self.document.find_character(name.or(self.document.presentation.character.as_deref()))
    }

    /// The index of a view. With no name, the authority's.
    pub fn find_view(&self, name: Option<&str>) -> Result<usize, ScenarioError> {
        self.document.find_view(name)
    }

    /// Frames a second.
    pub fn tick_rate(&self) -> f64 {
        self.document.tick_rate
    }

    /// The rules that its characters start under. Their `params` may still switch any guard.
    pub fn rules(&self) -> Rules {
        self.document.rules.unwrap_or_default()
    }

    /// The number of its last frame.
    pub fn last_tick(&self) -> u64 {
        self.document.last_tick()
    }

    /// The characters' names, in order.
    pub fn character_names(&self) -> impl Iterator<Item = &str> {
        self.document.characters.iter().map(|character| character.name.as_str())
    }

    /// `authority`, then each client's name.
    pub fn view_names(&self) -> impl Iterator<Item = &str> {
        self.document.view_names()
    }

    /// Whether it has a nav walker, and no navigation mesh yet.
    pub fn needs_baking(&self) -> bool {
        self.document.level.nav_mesh.is_none() && self.document.nav_walker().is_some()
    }

    /// Whether [`build_level`](Self::build_level) would give the level that it gave for `other`.
    pub(crate) fn shares_level_with(&self, other: &Self) -> bool {
        let [own, other] = [&self.document, &other.document];
        Arc::ptr_eq(&own.level, &other.level)
            && own.has_script_of(other)
            && to_text(&own.root_motion) == to_text(&other.root_motion)
    }

    /// Builds the level, with the scenario's clips, sources and script.
    pub fn build_level(&self) -> Result<Level, ScenarioError> {
        self.build_level_with(None)
    }

    /// `tree` is that of an earlier build of the very same level.
    pub(crate) fn build_level_with(
        &self,
        tree: Option<crate::collision::Bvh>,
    ) -> Result<Level, ScenarioError> {
        let mut level = self.document.level.build(tree).at("level")?;
        for (_, action) in actions::resolve(&self.document.root_motion)? {
            level.add_action(action);
        }
        self.document.add_script_to(&mut level)?;
        Ok(level)
    }
}

fn check_version(version: u64) -> Checked {
    match version {
        VERSION => Ok(()),
        0 => Err(ScenarioError::new(format!("must be {VERSION}."))),
        _ => Err(ScenarioError::new(format!(
            "this scenario is version {version}, and this SweepLab reads up to version {VERSION}. Use a newer SweepLab."
        ))),
    }
    .at("version")
}

impl Document {
    pub fn last_tick(&self) -> u64 {
        (self.duration * self.tick_rate).round() as u64
    }

    /// Makes its ticks even, at some rate. Recorded states after the first belong to the old ticks, and go.
    pub fn set_tick_rate(&mut self, rate: f64) {
        (self.tick_rate, self.frame_times) = (rate, Arc::default());
        #[cfg(feature = "tools")]
        self.release_recorded(0.0);
    }

    /// For a run that is made from this one, and no longer shows what its author pointed at.
    #[cfg(feature = "tools")]
    pub fn forget_presentation(&mut self) {
        (self.presentation, self.annotations, self.steps) = Default::default();
    }

    pub fn view_names(&self) -> impl Iterator<Item = &str> {
        let clients = self.network.iter().flat_map(|network| &network.clients);
        [network::AUTHORITY].into_iter().chain(clients.map(|client| client.name.as_str()))
    }

    pub fn action_names(&self) -> impl Iterator<Item = &str> {
        actions::names(&self.root_motion)
    }

    pub fn find_character(&self, name: Option<&str>) -> Checked<usize> {
        let names = || self.characters.iter().map(|character| character.name.as_str());
        name.map_or(Ok(0), |name| error::find("character", name, names))
    }

    pub fn find_view(&self, name: Option<&str>) -> Checked<usize> {
        name.map_or(Ok(0), |name| error::find("view", name, || self.view_names()))
    }

    pub fn find_action(&self, name: &str) -> Checked<usize> {
        error::find("clip or source", name, || self.action_names())
    }

    pub fn check(&self) -> Checked {
        check_version(self.version)?;
        self.check_counts()?;
        within(self.tick_rate, TICK_RATES).at("tick_rate")?;
        within(self.duration, TIMES).at("duration")?;
        let is_standalone = self.frame_times.is_empty() || self.network.is_none();
        error::require(is_standalone, "does not go with a `network`.")
            .and(
                self.frame_times
                    .iter()
                    .enumerate()
                    .try_for_each(|(index, &dt)| within(dt, FRAME_TIMES).at_index(index)),
            )
            .at("frame_times")?;
        error::each(&self.hitches, Span::check).at("hitches")?;
        self.level.check().at("level")?;
        actions::resolve(&self.root_motion)?;
        self.network.as_ref().map_or(Ok(()), NetworkSpec::check).at("network")?;
        self.check_script().at("script")?;
        self.check_characters()?;
        #[cfg(feature = "tools")]
        self.check_recorded().at("recorded")?;
        self.check_events()?;
        self.check_pace()?;
        #[cfg(feature = "tools")]
        self.check_level_changes().at("level_changes")?;
        error::optional("fix", self.fix.as_ref(), |fix| {
            fix.params.applied_to(Params::default()).at("params")?;
            fix.without.applied_to(Params::default()).map(drop).at("without")
        })?;
        self.check_annotations()?;
        self.presentation.check(self).at("presentation")?;
        error::each(&self.expect, |expectation| expectation.check(self)).at("expect")
    }
}
