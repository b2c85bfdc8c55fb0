//! A run's settings and link conditions: reading them at a time, and changing them from the start.

use super::characters::Overrides;
use super::error::{Checked, needed, require};
use super::events::EventSpec;
use super::network::{Direction, LinkSpec};
use super::{Document, Scenario, ScenarioError, TIME_SLACK};
use crate::movement::{ParamInfo, ParamValue, Params, Rules};
use crate::net::Conditions;

/// The name that a setting is listed under. The walkable angle and z are one setting.
pub(crate) fn listed_name(name: &str) -> Option<&'static str> {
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

    /// Gives a setting, in place of any value that it had.
    pub fn set(&mut self, name: &str, value: &ParamValue) {
        self.forget(name);
        self.0.push((name.into(), value.clone()));
    }
}

impl EventSpec {
    fn does_nothing(&self) -> bool {
        self.params.0.is_empty() && !self.moves_character() && self.link.is_none()
    }
}

pub(crate) const RULES: &str = "rules";

impl Rules {
    fn value(self) -> ParamValue {
        ParamValue::Choice(if self == Self::Unreal { "unreal" } else { "guarded" }.into())
    }
}

/// What a figure's slider may change besides a character's settings.
const CONDITIONS: [&str; 5] = [RULES, "tick_rate", "latency_ms", "jitter_ms", "loss"];

impl Document {
    fn with_condition(&self, name: &str, value: &ParamValue) -> Checked<Self> {
        if name == RULES {
            let named =
                [Rules::Guarded, Rules::Unreal].into_iter().find(|rules| rules.value() == *value);
            let rules = named
                .ok_or_else(|| ScenarioError::new("must be guarded or unreal.").under(name))?;
            return Ok(Self { rules: Some(rules), ..self.clone() });
        }
        require(CONDITIONS.contains(&name), "there is no such parameter.")?;
        let &ParamValue::Number(value) = value else {
            return Err(ScenarioError::new("must be a number.").under(name));
        };
        let mut document = self.clone();
        document.presentation.tick = None;
        if name == "tick_rate" {
            document.set_tick_rate(value);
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

    /// Takes a character's setting, a script's, a variable, or one of [`CONDITIONS`]. A refusal changes nothing.
    pub fn set_from_start(&mut self, name: &str, value: &ParamValue) -> Checked {
        if let Some(outcome) =
            self.set_script_setting(name, value).or_else(|| self.set_variable(name, value))
        {
            return outcome;
        }
        if CONDITIONS.contains(&name) {
            return self.with_condition(name, value).map(|changed| *self = changed);
        }
        Overrides(vec![(name.into(), value.clone())]).applied_to(Params::default())?;
        let name = ParamInfo::find(name).map_or(name, |info| info.name);
        for character in &mut self.characters {
            character.params.set(name, value);
        }
        // A change on one peer only is the point of its scenario, so it stays.
        self.events.retain_mut(|event| {
            !(event.is_universal() && event.params.forget(name) && event.does_nothing())
        });
        Ok(())
    }

    /// As [`set_from_start`](Self::set_from_start) with no time. With one, it takes a character's
    /// setting, and leaves all that happens before that time as it is.
    pub fn set_from(&mut self, time: Option<f64>, name: &str, value: &ParamValue) -> Checked {
        let Some(at) = time else { return self.set_from_start(name, value) };
        let params = Overrides(vec![(name.into(), value.clone())]);
        params.applied_to(Params::default())?;
        self.events.retain_mut(|event| {
            !(event.at >= at
                && event.is_universal()
                && event.params.forget(name)
                && event.does_nothing())
        });
        let place = self.events.partition_point(|event| event.at <= at);
        for spec in &self.characters {
            let (character, params) = (Some(spec.name.clone()), params.clone());
            self.events.insert(place, EventSpec { at, character, params, ..EventSpec::default() });
        }
        Ok(())
    }
}

impl Document {
    fn events_by(&self, time: f64) -> &[EventSpec] {
        &self.events[..self.events.partition_point(|event| event.at <= time + TIME_SLACK)]
    }

    /// A character's settings at a time, after the events that every view sees.
    pub fn params_at(&self, character: usize, time: f64) -> Params {
        let smoothing = self.network.as_ref().and_then(|network| network.smoothing);
        let start = self.first_params(&self.characters[character], smoothing).unwrap_or_default();
        let events = self.events_by(time).iter().filter(|event| {
            event.is_universal() && self.find_character(event.character.as_deref()) == Ok(character)
        });
        events
            .fold(start, |params, event| event.params.applied_to(params.clone()).unwrap_or(params))
    }

    /// A client's link at a time, up and down. `None` for the authority's view.
    pub fn conditions_at(&self, view: usize, time: f64) -> Option<[Conditions; 2]> {
        let client = self.network.as_ref()?.clients.get(view.checked_sub(1)?)?;
        let changes = self.events_by(time).iter().filter_map(|event| event.link.as_ref());
        changes.into_iter().try_fold(client.conditions().ok()?, |both, change| {
            change.applied_to(&client.name, both)
        })
    }

    /// A script's setting or a variable, which is no one character's.
    fn shared_setting(&self, name: &str) -> Option<ParamValue> {
        self.script_setting(name).or_else(|| self.variable(name)?.ok().map(ParamValue::Number))
    }

    /// A character's setting at a time, or one of [`CONDITIONS`] as the first client has it.
    pub fn setting_at(&self, name: &str, character: usize, time: f64) -> Option<ParamValue> {
        if let Some(value) = self.shared_setting(name) {
            return Some(value);
        }
        let link = || self.conditions_at(1, time).map(|[up, _]| up);
        Some(ParamValue::Number(match name {
            RULES => return Some(self.rules.unwrap_or_default().value()),
            "tick_rate" => self.tick_rate,
            "latency_ms" => link()?.latency_ms,
            "jitter_ms" => link()?.jitter_ms,
            "loss" => link()?.loss,
            _ => return Some(ParamInfo::find(name).ok()?.get(&self.params_at(character, time))),
        }))
    }

    /// Whether [`set_from_start`](Self::set_from_start) would leave the run as it is.
    pub fn has_throughout(&self, name: &str, value: &ParamValue) -> bool {
        let clients = || self.network.iter().flat_map(|network| &network.clients);
        if name == RULES {
            return self.rules.unwrap_or_default().value() == *value;
        }
        if let Some(held) = self.shared_setting(name) {
            return held == *value;
        }
        let Ok(info) = ParamInfo::find(name) else {
            let links = |document: &Self| {
                (1..=clients().count())
                    .map(|view| document.conditions_at(view, -1.0))
                    .collect::<Vec<_>>()
            };
            let changed = self.with_condition(name, value);
            return changed.is_ok_and(|changed| {
                changed.tick_rate == self.tick_rate && links(&changed) == links(self)
            });
        };
        // Each client may have a smoothing mode of its own, which the setting would override.
        let shared = self.network.as_ref().and_then(|network| network.smoothing);
        let mut smoothings = clients().map(|client| client.smoothing.or(shared)).chain([shared]);
        let starts_with_it = smoothings.all(|smoothing| {
            let has = |params: Params| info.get(&params) == *value;
            self.characters.iter().all(|spec| self.first_params(spec, smoothing).is_ok_and(has))
        });
        let changes_it =
            |event: &EventSpec| event.is_universal() && event.params.clone().forget(name);
        starts_with_it && !self.events.iter().any(changes_it)
    }

    /// Gives the characters and links, from the start, whatever settings these events leave them with.
    pub fn start_with<'a>(&mut self, events: impl Iterator<Item = &'a EventSpec>) {
        for event in events.filter(|event| event.is_universal()) {
            if let Ok(character) = self.find_character(event.character.as_deref()) {
                let params = &mut self.characters[character].params;
                event.params.0.iter().for_each(|(name, value)| params.set(name, value));
            }
            let Some(change) = &event.link else { continue };
            for client in self.network.iter_mut().flat_map(|network| &mut network.clients) {
                let before = client.conditions().ok();
                let after = before.and_then(|both| change.applied_to(&client.name, both));
                if let Some(both) = after.filter(|_| after != before) {
                    [client.up, client.down] = both.map(|link| Some(LinkSpec::exactly(link)));
                }
            }
        }
    }

    /// A copy that starts with the settings that a user changed during play. These are "the run's
    /// settings" wherever a single set is wanted, whichever tick is on show.
    #[cfg(any(feature = "tools", feature = "live"))]
    pub fn with_live_settings(&self) -> Self {
        let mut settled = self.clone();
        settled.start_with(self.events.iter().filter(|event| event.live));
        settled
    }
}

impl LinkSpec {
    /// A client's link, up and down, after this change, which may be meant for another client.
    fn applied_to(&self, client: &str, mut both: [Conditions; 2]) -> Option<[Conditions; 2]> {
        if self.client.as_deref().is_none_or(|name| name == client) {
            for direction in
                self.direction.map_or([Direction::Up, Direction::Down], |only| [only; 2])
            {
                both[direction as usize] = self.over(both[direction as usize]).ok()?;
            }
        }
        Some(both)
    }
}

impl Scenario {
    /// The same scenario with a setting given to every character for the whole run. Events that
    /// change that setting in every view are dropped.
    pub fn with_setting(mut self, name: &str, value: &ParamValue) -> Result<Self, ScenarioError> {
        self.document.set_from_start(name, value).map(|()| self)
    }
}
