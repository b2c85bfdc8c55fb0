//! Pasted settings, put into a scenario.

use super::Pasted;
use crate::movement::{ParamValue, Params, Rules};
use crate::scenario::Scenario;
use crate::scenario::events::EventSpec;
use crate::tools::ReadError;
use crate::tools::import::ground::{Ground, Place};
use crate::tools::parse::refuse;

/// Whether an event says when and to whom, and nothing else.
fn is_empty(event: &EventSpec) -> bool {
    let bare =
        EventSpec { at: event.at, character: event.character.clone(), ..EventSpec::default() };
    serde_json::to_string(event).ok() == serde_json::to_string(&bare).ok()
}

/// Whether an event changes a character's settings in every view, as a slider does.
fn everywhere(scenario: &Scenario, event: &EventSpec, character: usize) -> bool {
    event.is_universal()
        && scenario.document.find_character(event.character.as_deref()) == Ok(character)
}

/// A character's settings at the end of a scenario, after every event that all views see.
/// Panics if there is no such character.
pub fn params_of(scenario: &Scenario, character: usize) -> Result<Params, ReadError> {
    let first = scenario.document.characters[character].own_params()?;
    let mut events =
        scenario.document.events.iter().filter(|event| everywhere(scenario, event, character));
    Ok(events.try_fold(first, |params, event| event.params.applied_to(params))?)
}

/// Puts a scenario under Unreal's rules, unless it states its own. Settings that come from a game
/// are meant to show that game. Gives a sentence for the user if the rules changed.
pub fn use_unreal_rules(scenario: &mut Scenario) -> Option<&'static str> {
    let rules = &mut scenario.document.rules;
    rules.is_none().then(|| {
        *rules = Some(Rules::Unreal);
        "The rules are now Unreal's, faults included: no guard is on."
    })
}

impl Pasted {
    /// Gives a character what was read, for the whole run: events that every view sees no longer
    /// change those settings. With `reset`, all others go back to their class defaults.
    pub fn apply(
        &self,
        scenario: &Scenario,
        character: usize,
        reset: bool,
    ) -> Result<Scenario, ReadError> {
        let mut revised = scenario.clone();
        let document = &mut revised.document;
        let Some(spec) = document.characters.get_mut(character) else {
            refuse!("there is no character {character}.");
        };
        let stays = |(name, _): &(String, ParamValue)| !reset && !self.sets(name);
        let old_capsule = spec.own_params()?.capsule(false);
        spec.params.0.retain(stays);
        spec.params
            .0
            .extend(self.values.iter().map(|(info, value, _)| (info.name.into(), value.clone())));
        let params = spec.own_params()?;
        // The feet stay where they were.
        spec.position.z += params.capsule(false).half_height - old_capsule.half_height;
        if let Some((_, start)) = self.start {
            let given = Place {
                position: start.position.unwrap_or(spec.position),
                yaw: start.yaw.unwrap_or(spec.yaw),
            };
            let ground = start.camera.then(|| Ground::new(&document.level, &params)).transpose()?;
            Place { position: spec.position, yaw: spec.yaw } =
                ground.and_then(|ground| ground.beneath(given)).unwrap_or(given);
        }
        document.events.retain_mut(|event| {
            if event.params.0.is_empty() || !everywhere(scenario, event, character) {
                return true;
            }
            event.params.0.retain(stays);
            !is_empty(event)
        });
        Ok(revised)
    }
}
