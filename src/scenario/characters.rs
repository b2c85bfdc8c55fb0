//! The characters of a scenario, and what their players do.

use super::custom::Custom;
use super::error::{self, At, Checked, each, optional, require, within};
use super::{Document, ScenarioError, TIMES, is_default};
#[cfg(feature = "cli")]
use crate::math::Vector;
use crate::movement::{Mode, ParamInfo, ParamValue, Params, Smoothing, Spawn};
use glam::DVec3;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

const MAX_CHARACTERS: usize = 10_000;

/// Degrees. A walkable angle and a walkable z that agree this well are the same setting.
const SAME_ANGLE: f64 = 0.05;

/// Settings that differ from the defaults, in the order written.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Overrides(pub Vec<(String, ParamValue)>);

impl Serialize for Overrides {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for Overrides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Overrides {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object of parameters")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

impl Overrides {
    pub fn applied_to(&self, mut params: Params) -> Checked<Params> {
        let mut seen = Vec::new();
        let angle = |params: &Params| crate::math::slope_degrees(params.walkable_floor_z());
        for (name, value) in &self.0 {
            let refuse = |error: crate::movement::ParamError| {
                ScenarioError::new(error.to_string()).under(name)
            };
            let (info, angle_before) = (ParamInfo::find(name).map_err(refuse)?, angle(&params));
            params.set(name, value).map_err(refuse)?;
            require(!seen.contains(&info.name), "this parameter is given twice.").at(name)?;
            let was_set = seen.iter().any(|name| name.starts_with("walkable_floor"));
            let agrees = !was_set || (angle(&params) - angle_before).abs() <= SAME_ANGLE;
            require(agrees, "the walkable angle and z disagree; give only one of them.")
                .at(name)?;
            seen.push(info.name);
        }
        Ok(params)
    }
}

/// What a keyframe's `move` is relative to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub(crate) enum MoveSpace {
    #[default]
    World,
    /// The view, which platforms and clips turn as well.
    View,
    /// The last `look` alone, as with a free camera. In water or flight, jump and crouch steer.
    Camera,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Look {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yaw: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pitch: Option<f64>,
}

/// Each field keeps its value until a later keyframe sets it, except `play` and `stop`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Keyframe {
    pub at: f64,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub movement: Option<DVec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_space: Option<MoveSpace>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<Look>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub jump: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crouch: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprint: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub custom: Custom,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow_route: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stop: bool,
}

/// One leg of a route.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Waypoint {
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub to: DVec3,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub effort: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wait: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub give_up: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub jump: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crouch: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sprint: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct CharacterSpec {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<String>,
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub position: DVec3,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "cli", schemars(with = "Vector"))]
    pub velocity: DVec3,
    #[serde(default, skip_serializing_if = "is_default")]
    pub yaw: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub mode: Mode,
    #[serde(default, skip_serializing_if = "is_default")]
    pub params: Overrides,
    #[serde(default, skip_serializing_if = "is_default")]
    pub move_space: MoveSpace,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<Waypoint>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Keyframe>,
}

pub(super) fn check_play(play: &Option<String>, document: &Document) -> Checked {
    optional("play", play.as_deref(), |name| document.find_action(name).map(drop))
}

impl Keyframe {
    pub fn check(&self, document: &Document) -> Checked {
        optional("move", self.movement, error::vector)?;
        let look = self.look.unwrap_or_default();
        optional("yaw", look.yaw, error::number)
            .and(optional("pitch", look.pitch, error::number))
            .at("look")?;
        self.custom.check(document).at("custom")?;
        check_play(&self.play, document)
    }
}

impl Waypoint {
    fn check(&self, document: &Document) -> Checked {
        error::vector(self.to).at("to")?;
        optional("effort", self.effort, |effort| within(effort, 0.0..=1.0))?;
        within(self.wait, TIMES).at("wait")?;
        optional("give_up", self.give_up, error::positive)?;
        check_play(&self.play, document)
    }
}

impl CharacterSpec {
    pub fn spawn(&self) -> Spawn {
        Spawn { position: self.position, velocity: self.velocity, yaw: self.yaw, mode: self.mode }
    }

    /// Its settings over the plain defaults. [`Document::first_params`] gives those that it runs with.
    pub fn own_params(&self) -> Checked<Params> {
        self.params.applied_to(Params::default()).at("params")
    }

    fn starts_on_nav_mesh(&self) -> bool {
        let by_default = |params: Params| params.default_land_movement_mode == Mode::NavWalking;
        self.mode == Mode::NavWalking || self.own_params().is_ok_and(by_default)
    }

    pub fn check(&self, document: &Document) -> Checked {
        error::vector(self.position).at("position")?;
        error::vector(self.velocity).at("velocity")?;
        error::number(self.yaw).at("yaw")?;
        self.own_params()?;
        document.owner_view(self)?;
        each(&self.route, |waypoint| waypoint.check(document)).at("route")?;
        error::in_order(&mut self.inputs.iter().map(|keyframe| keyframe.at))
            .and(each(&self.inputs, |keyframe| keyframe.check(document)))
            .at("inputs")
    }
}

impl Document {
    /// The settings that a character starts with, in a view whose default smoothing is given.
    pub fn first_params(
        &self,
        character: &CharacterSpec,
        smoothing: Option<Smoothing>,
    ) -> Checked<Params> {
        let mut defaults = Params::under(self.rules.unwrap_or_default());
        defaults.network_smoothing_mode = smoothing.unwrap_or(defaults.network_smoothing_mode);
        character.params.applied_to(defaults).at("params")
    }

    /// The index of a client's view.
    pub fn find_client(&self, name: &str) -> Checked<usize> {
        error::find("client", name, || self.view_names().skip(1)).map(|client| client + 1)
    }

    /// The index of the view that controls a character.
    pub fn owner_view(&self, character: &CharacterSpec) -> Checked<usize> {
        let Some(owner) = &character.owner else { return Ok(0) };
        require(self.network.is_some(), "only a scenario with a `network` has owners.")
            .and(self.find_client(owner))
            .at("owner")
    }

    /// The first character that ever walks on the navigation mesh.
    pub fn nav_walker(&self) -> Option<&CharacterSpec> {
        let by_event = || {
            let event = self.events.iter().find(|event| event.mode == Some(Mode::NavWalking))?;
            self.characters.get(self.find_character(event.character.as_deref()).ok()?)
        };
        self.characters.iter().find(|character| character.starts_on_nav_mesh()).or_else(by_event)
    }

    pub(super) fn check_characters(&self) -> Checked {
        let count = format!("there must be from 1 to {MAX_CHARACTERS}.");
        require((1..=MAX_CHARACTERS).contains(&self.characters.len()), &count)
            .and_then(|()| {
                error::distinct(
                    &mut self.characters.iter().map(|character| character.name.as_str()),
                )
            })
            .and_then(|()| each(&self.characters, |character| character.check(self)))
            .at("characters")
    }
}
