//! An imported level as a scenario, with its character at the start.

use super::ground::{Ground, Place};
use super::space::PLACES;
use super::{Format, Import, spawn};
use crate::math::{all_bounded, is_bounded, yaw_of};
use crate::movement::Params;
use crate::scenario::Scenario;
use crate::scenario::level::LevelSpec;
use crate::tools::ReadError;
use crate::tools::parse::{Read, refuse};
use crate::tools::settings::{self, Pasted};
use crate::tools::wording::{counted, rounded};
use glam::DVec3;

const BLANK: &str = r#"{"version": 1, "rules": "unreal", "duration": 5, "level": {}, "characters": [{"name": "player", "position": [0, 0, 0]}]}"#;

/// Capsule heights. A level that is shorter than the first, or longer than the second, is more
/// likely to be in another unit.
const LIKELY_LENGTHS: [f64; 2] = [6.0, 3000.0];

/// An imported level with a character in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Placed {
    /// The level and the character.
    pub scenario: Scenario,
    /// Where the capsule's centre starts.
    pub position: DVec3,
    /// The way that it faces, in degrees.
    pub yaw: f64,
    /// How that place was chosen, as a phrase.
    pub reason: &'static str,
    /// A sentence, if the level's size beside the capsule casts doubt on its unit.
    pub warning: Option<String>,
}

impl Import {
    fn level(&self, params: &Params) -> Read<Scenario> {
        let description = format!(
            "An imported level of {} and {}.",
            counted(self.summary.shapes, "shape"),
            counted(self.summary.triangles, "triangle")
        );
        // The scenario's own limits are checked before the level is built.
        Ok(Scenario::from_json_with(BLANK, &mut |document| {
            document.name = Some(self.name.clone()).filter(|name| !name.is_empty());
            document.description = Some(description.clone());
            let (shapes, volumes) = (self.shapes.clone(), self.volumes.clone());
            document.level = LevelSpec { shapes, volumes, ..LevelSpec::default() }.into();
            document.characters[0].params = settings::overrides(params);
        })?)
    }

    fn doubt(&self, params: &Params) -> Option<String> {
        let length = self.summary.size.max_element();
        let capsules = length / (2.0 * params.capsule(false).half_height);
        let is_told = self.options.unit.is_some() || self.summary.format == Format::T3d;
        let how = match LIKELY_LENGTHS {
            [least, _] if capsules < least && !is_told => "very small",
            [_, most] if capsules > most && !is_told => "very large",
            _ => return None,
        };
        let (metres, capsules) = (rounded(length / 100.0, 2), rounded(capsules, 1));
        Some(format!(
            "The level is {how} beside the capsule: {metres} m long, or {capsules} capsules. Check its unit."
        ))
    }

    fn spawn(&self, level: &LevelSpec, params: &Params) -> Read<(Place, &'static str)> {
        let ground = Ground::new(level, params)?;
        let yaw = self.start.map_or(0.0, |start| rounded(yaw_of(start.forward), PLACES));
        if let Some(position) = self.options.spawn {
            if let Some(place) = ground.beneath(Place { position, yaw }) {
                return Ok((place, "on the ground under the point given"));
            }
            let Some(place) = ground.beside(Place { position, yaw }) else {
                let [x, y, z] = position.to_array().map(|length| rounded(length, 2));
                refuse!(
                    "there is no walkable ground with room for the capsule under {x}, {y}, {z}. Choose another spawn."
                );
            };
            return Ok((place, "beside the point given, where there is room for the capsule"));
        }
        let marked =
            self.start.and_then(|start| ground.beneath(Place { position: start.position, yaw }));
        if let Some(place) = marked {
            return Ok((place, "under the PlayerStart"));
        }
        let is_dry = |index: &usize| self.waters.binary_search(index).is_err();
        let dry = level.shapes()?.into_iter().enumerate().filter(|(index, _)| is_dry(index));
        let dry: Vec<_> = dry.map(|(_, shape)| shape).collect();
        let search = |shapes| spawn::Search { ground: &ground, shapes, bounds: self.bounds }.best();
        let all = level.shapes()?;
        let found =
            search(&dry).or_else(|| if self.waters.is_empty() { None } else { search(&all) });
        let Some(place) = found else {
            let [x, y, z] = self.summary.size.to_array().map(|length| rounded(length / 100.0, 2));
            refuse!(
                "there is no walkable ground with room for the capsule. The level is {x} × {y} m and {z} m high: check its unit and up axis."
            );
        };
        Ok(match self.start {
            Some(_) => (place, "guessed, since there is no room to stand under the PlayerStart"),
            None => (place, "guessed from the level's shape"),
        })
    }

    /// As [`Self::scenario`], with `pasted` over the settings, and with what the user should be told.
    /// A spawn in the options comes first, then one in `pasted`, then the level's own.
    pub fn place(&self, params: &Params, pasted: &Pasted) -> Result<Placed, ReadError> {
        if !self.options.spawn.is_none_or(all_bounded) || !self.options.yaw.is_none_or(is_bounded) {
            refuse!("the spawn must be within 1,000 km of the origin.");
        }
        let params = pasted.over(params.clone());
        let mut scenario = self.level(&params)?;
        let (place, mut reason) = self.spawn(&scenario.document.level, &params)?;
        let put = |scenario: &mut Scenario| {
            let character = &mut scenario.document.characters[0];
            (character.position, character.yaw) = (place.position, place.yaw);
        };
        put(&mut scenario);
        let mut scenario = pasted.apply(&scenario, 0, false)?;
        if self.options.spawn.is_some() {
            put(&mut scenario);
        } else if pasted.moves_spawn() {
            reason = "from the pasted settings";
        }
        let character = &mut scenario.document.characters[0];
        character.yaw = self.options.yaw.unwrap_or(character.yaw);
        let (position, yaw) = (character.position, character.yaw);
        Ok(Placed { scenario, position, yaw, reason, warning: self.doubt(&params) })
    }
}
