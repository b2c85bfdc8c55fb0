//! Changing a setting for the whole of a run.

use super::characters::{EventSpec, Overrides};
use super::error::{Checked, needed};
use super::{Document, Scenario, ScenarioError};
use crate::movement::{ParamInfo, ParamValue, Params};

/// The name that a setting is listed under. The walkable angle and z are one setting.
fn listed_name(name: &str) -> Option<&'static str> {
    let name = ParamInfo::find(name).ok()?.name;
    Some(if name == "walkable_floor_z" { "walkable_floor_angle" } else { name })
}

impl Overrides {
    /// Drops a setting, however it is spelt. Gives whether it was there.
    pub fn forget(&mut self, name: &str) -> bool {
        let (count, name) = (self.0.len(), listed_name(name));
        self.0.retain(|(known, _)| listed_name(known) != name);
        self.0.len() < count
    }
}

impl EventSpec {
    fn does_nothing(&self) -> bool {
        let vectors = [self.teleport, self.velocity, self.launch, self.impulse];
        self.params.0.is_empty()
            && vectors.iter().all(Option::is_none)
            && (self.mode, self.yaw, &self.play, &self.link) == (None, None, &None, &None)
    }
}

/// What a figure's slider may change besides a character's settings.
const CONDITIONS: [&str; 4] = ["tick_rate", "latency_ms", "jitter_ms", "loss"];

impl Document {
    fn with_condition(&self, name: &str, value: &ParamValue) -> Checked<Self> {
        let &ParamValue::Number(value) = value else {
            return Err(ScenarioError::new("must be a number.").under(name));
        };
        let mut document = self.clone();
        document.presentation.tick = None;
        if name == "tick_rate" {
            document.tick_rate = value;
        } else {
            let network = needed("network", document.network.as_mut())?;
            for client in &mut network.clients {
                let field = match name {
                    "latency_ms" => &mut client.latency_ms,
                    "jitter_ms" => &mut client.jitter_ms,
                    _ => &mut client.loss,
                };
                *field = Some(value);
            }
        }
        document.check().map(|()| document)
    }

    /// Takes a character's setting, or one of [`CONDITIONS`]. A refusal changes nothing.
    pub fn suppose(&mut self, name: &str, value: &ParamValue) -> Checked {
        if CONDITIONS.contains(&name) {
            return self.with_condition(name, value).map(|changed| *self = changed);
        }
        Overrides(vec![(name.into(), value.clone())]).applied_to(Params::default())?;
        let name = ParamInfo::find(name).map_or(name, |info| info.name);
        for character in &mut self.characters {
            character.params.forget(name);
            character.params.0.push((name.into(), value.clone()));
        }
        // A change on one peer only is the point of its scenario, so it stays.
        self.events.retain_mut(|event| {
            !(event.view.is_none() && event.params.forget(name) && event.does_nothing())
        });
        Ok(())
    }
}

impl Scenario {
    /// The same scenario with a setting given to every character for the whole run. Events that
    /// change that setting in every view are dropped.
    pub fn with_setting(mut self, name: &str, value: &ParamValue) -> Result<Self, ScenarioError> {
        self.document.suppose(name, value).map(|()| self)
    }
}
