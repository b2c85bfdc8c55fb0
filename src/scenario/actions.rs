//! The `root_motion` part of a scenario: named clips and sources.

use super::builtin;
use super::error::{self, At, Checked, each, needed, only, optional, require, within};
#[cfg(feature = "cli")]
use crate::math::Vector;
use crate::movement::{Action, Clip, ClipKey, FinishVelocity, Source, SourceKind};
use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
enum ActionKind {
    Clip,
    Constant,
    Radial,
    MoveTo,
    Jump,
}

/// Declares the fields that only some types have, and lists which are present.
macro_rules! action_spec {
    ($($field:ident = $key:literal: $type:ty $(as $schema:literal)?,)+) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields)]
        pub(crate) struct ActionSpec {
            name: String,
            #[serde(rename = "type")]
            kind: ActionKind,
            $(
                #[serde(rename = $key, skip_serializing_if = "Option::is_none")]
                $(#[cfg_attr(feature = "cli", schemars(with = $schema))])?
                $field: Option<$type>,
            )+
        }

        impl ActionSpec {
            fn only(&self, allowed: &str) -> Checked {
                only(&[$(($key, self.$field.is_some())),+], allowed)
            }
        }
    };
}

action_spec! {
    keys = "keys": Vec<ClipKey>,
    like = "like": String,
    rate = "rate": f64,
    start = "start": f64,
    looping = "loop": bool,
    montage = "montage": bool,
    flies = "flies": bool,
    duration = "duration": f64,
    additive = "additive": bool,
    priority = "priority": f64,
    local = "local": bool,
    finish_velocity = "finish_velocity": DVec3 as "Option<Vector>",
    finish_clamp = "finish_clamp": f64,
    velocity = "velocity": DVec3 as "Option<Vector>",
    curve = "curve": Vec<f64>,
    center = "center": DVec3 as "Option<Vector>",
    radius = "radius": f64,
    strength = "strength": f64,
    falloff = "falloff": bool,
    target = "target": DVec3 as "Option<Vector>",
    distance = "distance": f64,
    height = "height": f64,
}

/// Seconds. Nothing shorter can be told from no time at all.
const SHORTEST: f64 = 1e-3;

fn checked<T: Copy>(key: &str, value: Option<T>, check: fn(T) -> Checked) -> Checked<T> {
    optional(key, value, check).and(needed(key, value))
}

fn check_keys(keys: &[ClipKey]) -> Checked {
    error::in_order(&mut keys.iter().map(|key| key.at))?;
    each(keys, |key| {
        error::vector(key.position).at("position").and(error::number(key.yaw).at("yaw"))
    })?;
    require(keys.last().is_some_and(|key| key.at >= SHORTEST), "a clip needs a key later than 0.")
}

impl ActionSpec {
    fn clip(&self, earlier: &[(&str, Action)]) -> Checked<Clip> {
        self.only("keys like rate start loop montage flies")?;
        let mut clip = match (&self.keys, &self.like) {
            (None, Some(name)) => match &earlier
                [error::find("clip", name, || earlier.iter().map(|entry| entry.0)).at("like")?]
            .1
            {
                Action::Clip(clip) => clip.clone(),
                Action::Source(_) => {
                    return Err(super::ScenarioError::new("names a source, not a clip."))
                        .at("like");
                }
            },
            (keys, like) => {
                require(like.is_none(), "give either `keys` or `like`.")?;
                let keys = needed("keys", keys.clone())?;
                check_keys(&keys).at("keys").map(|()| Clip::new(keys))?
            }
        };
        optional("rate", self.rate, |rate| within(rate.abs(), 0.001..=1000.0))?;
        optional("start", self.start, |start| within(start, 0.0..=clip.length()))?;
        clip.rate = self.rate.unwrap_or(clip.rate);
        clip.start = self.start.unwrap_or(clip.lap().0);
        clip.looping = self.looping.unwrap_or(clip.looping);
        clip.montage = self.montage.unwrap_or(clip.montage);
        clip.flies = self.flies.unwrap_or(clip.flies);
        Ok(clip)
    }

    fn source(&self, kind: SourceKind, own_fields: &str) -> Checked<Source> {
        self.only(&format!(
            "duration additive priority local finish_velocity finish_clamp {own_fields}"
        ))?;
        optional("priority", self.priority, |priority| {
            require(priority.fract() == 0.0, "must be a whole number.")
        })?;
        optional("finish_velocity", self.finish_velocity, error::vector)?;
        optional("finish_clamp", self.finish_clamp, |speed| within(speed, 0.0..=1e6))?;
        let finish = match (self.finish_velocity, self.finish_clamp) {
            (None, None) => FinishVelocity::Keep,
            (None, Some(speed)) => FinishVelocity::Clamp(speed),
            (Some(velocity), clamp) => {
                require(clamp.is_none(), "give either `finish_velocity` or `finish_clamp`.")?;
                FinishVelocity::Set(velocity)
            }
        };
        Ok(Source {
            kind,
            duration: checked("duration", self.duration, |seconds| {
                within(seconds, SHORTEST..=*super::TIMES.end())
            })?,
            additive: self.additive.unwrap_or_default(),
            priority: self.priority.unwrap_or_default() as i32,
            local: self.local.unwrap_or_default(),
            finish,
        })
    }

    fn action(&self, earlier: &[(&str, Action)]) -> Checked<Action> {
        let (kind, own_fields) = match self.kind {
            ActionKind::Clip => return self.clip(earlier).map(Action::Clip),
            ActionKind::Constant => {
                let curve = self.curve.clone().unwrap_or_default();
                each(&curve, |&scale| within(scale, -1000.0..=1000.0)).at("curve")?;
                (
                    SourceKind::Constant {
                        velocity: checked("velocity", self.velocity, error::vector)?,
                        curve,
                    },
                    "velocity curve",
                )
            }
            ActionKind::Radial => (
                SourceKind::Radial {
                    center: checked("center", self.center, error::vector)?,
                    radius: checked("radius", self.radius, error::positive)?,
                    strength: checked("strength", self.strength, error::number)?,
                    falloff: self.falloff.unwrap_or_default(),
                },
                "center radius strength falloff",
            ),
            ActionKind::MoveTo => (
                SourceKind::MoveTo { target: checked("target", self.target, error::vector)? },
                "target",
            ),
            ActionKind::Jump => (
                SourceKind::Jump {
                    distance: checked("distance", self.distance, error::number)?,
                    height: checked("height", self.height, error::number)?,
                },
                "distance height",
            ),
        };
        self.source(kind, own_fields).map(Action::Source)
    }
}

/// The scenario's own names come first, so one of them hides a built-in action of the same name.
pub(super) fn names(specs: &[ActionSpec]) -> impl Iterator<Item = &str> {
    specs
        .iter()
        .map(|spec| spec.name.as_str())
        .chain(builtin::ACTIONS.iter().map(|(name, _)| *name))
}

/// Every action, in the order of `names`.
pub(super) fn resolve(specs: &[ActionSpec]) -> Checked<Vec<(&str, Action)>> {
    error::distinct(&mut specs.iter().map(|spec| spec.name.as_str())).at("root_motion")?;
    let mut all: Vec<_> = builtin::ACTIONS.iter().map(|(name, make)| (*name, make())).collect();
    for (index, spec) in specs.iter().enumerate() {
        let action = spec.action(&all).at_index(index).at("root_motion")?;
        all.insert(index, (&spec.name, action));
    }
    Ok(all)
}
