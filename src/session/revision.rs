//! All that a user has made of a run at one time. Undo puts an earlier one back.

use crate::movement::{ParamInfo, ParamValue, Params};
use crate::scenario::characters::Overrides;
use crate::scenario::events::EventSpec;
use crate::scenario::settings::listed_name;
use crate::scenario::{Document, Scenario, ScenarioError, to_text};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The name under which a what-if switches a scenario's fix.
const FIX: &str = "fix";

/// A setting that a what-if gives every character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WhatIfSetting {
    pub name: String,
    pub value: ParamValue,
    /// The second from which it holds. With none, it holds from the start.
    #[serde(default)]
    pub from: Option<f64>,
}

/// `D` is a document, or the key that one is stored under.
#[derive(Clone, Serialize, Deserialize)]
pub struct Revision<D = Arc<Document>> {
    /// The scenario, with all that has been played and without the what-if.
    pub recording: D,
    /// The same without the play, which is what Reset goes back to.
    pub unplayed: D,
    /// It lies over the recording until it is kept or reverted, so play and edits go on beneath it.
    pub what_if: Vec<WhatIfSetting>,
    /// For each character, the values that the scenario's fix replaces.
    pub unfixed: Vec<Overrides>,
    /// Seconds: the furthest that it has been played, which may be past the scenario's duration.
    pub reached: f64,
    pub played: bool,
    /// The user has changed a setting, other than by the open what-if.
    pub retuned: bool,
}

impl<D> Revision<D> {
    pub fn map<T, E>(&self, mut convert: impl FnMut(&D) -> Result<T, E>) -> Result<Revision<T>, E> {
        Ok(Revision {
            recording: convert(&self.recording)?,
            unplayed: convert(&self.unplayed)?,
            what_if: self.what_if.clone(),
            unfixed: self.unfixed.clone(),
            reached: self.reached,
            played: self.played,
            retuned: self.retuned,
        })
    }
}

/// The values that a character starts with, of the settings in a fix.
fn values_of(document: &Document, fix: &Overrides, character: usize) -> Overrides {
    let value =
        |(name, _): &(String, _)| Some((name.clone(), document.setting_at(name, character, 0.0)?));
    Overrides(fix.0.iter().filter_map(value).collect())
}

/// A scenario that starts with its fix on goes back to `without`, or else to the defaults.
pub(super) fn unfixed_values(document: &Document) -> Vec<Overrides> {
    let Some(fix) = &document.fix else { return Vec::new() };
    let defaults = Params::under(document.rules.unwrap_or_default());
    let of_character = |character| {
        let mut values = values_of(document, &fix.params, character);
        if values == fix.params {
            for (name, value) in &mut values.0 {
                ParamInfo::find(name).into_iter().for_each(|info| *value = info.get(&defaults));
            }
            fix.without.0.iter().for_each(|(name, value)| values.set(name, value));
        }
        values
    };
    (0..document.characters.len()).map(of_character).collect()
}

/// Whether two names are of one setting, or of one condition of the run.
pub fn same_setting(a: &str, b: &str) -> bool {
    listed_name(a).unwrap_or(a) == listed_name(b).unwrap_or(b)
}

/// Tells events apart, whatever their character is now called.
pub(super) fn identity(event: &EventSpec) -> String {
    to_text(&EventSpec { character: None, ..event.clone() })
}

/// The live events of one document that another lacks.
pub(super) fn live_events_beyond<'a>(
    document: &'a Document,
    other: &Document,
) -> impl Iterator<Item = &'a EventSpec> + use<'a> {
    let known: Vec<_> = other.events.iter().filter(|event| event.live).map(identity).collect();
    document.events.iter().filter(move |event| event.live && !known.contains(&identity(event)))
}

impl Revision {
    pub fn new(Scenario { document }: Scenario) -> Self {
        let (unfixed, recording) = (unfixed_values(&document), Arc::new(document));
        let unplayed = recording.clone();
        Self {
            recording,
            unplayed,
            what_if: Vec::new(),
            unfixed,
            reached: 0.0,
            played: false,
            retuned: false,
        }
    }

    /// The recording without the what-if, lasting as long as it has been played.
    pub fn before_what_if(&self) -> Document {
        let mut document = Document::clone(&self.recording);
        if (self.reached * document.tick_rate).round() as u64 > document.last_tick() {
            document.duration = self.reached;
        }
        document
    }

    /// What is on show, and what a link or a file holds.
    pub fn document(&self) -> Result<Document, ScenarioError> {
        let mut document = self.before_what_if();
        self.what_if.iter().try_for_each(|WhatIfSetting { name, value, from }| {
            document.set_from(*from, name, value)
        })?;
        if let Some(mut fix) = document.fix.take() {
            let is_on = values_of(&document, &fix.params, 0) == fix.params;
            fix.without = self
                .unfixed
                .first()
                .filter(|unfixed| is_on && **unfixed != fix.params)
                .cloned()
                .unwrap_or_default();
            document.fix = Some(fix);
        }
        Ok(document)
    }

    /// The settings that giving `name` a value comes to: itself, or those of the scenario's fix.
    fn settings_for(
        &self,
        name: &str,
        value: &ParamValue,
        character: usize,
    ) -> Result<Overrides, ScenarioError> {
        if name != FIX {
            let name = ParamInfo::find(name).map_or(name, |info| info.name);
            return Ok(Overrides(vec![(name.into(), value.clone())]));
        }
        let Some(fix) = &self.recording.fix else {
            return Err(ScenarioError::new("This scenario has no fix."));
        };
        match value {
            ParamValue::Flag(true) => Ok(fix.params.clone()),
            ParamValue::Flag(false) => Ok(self
                .unfixed
                .get(character)
                .or(self.unfixed.first())
                .cloned()
                .unwrap_or_default()),
            _ => Err(ScenarioError::new("The fix is true or false.")),
        }
    }

    /// With one more setting in the what-if. One that the recording has anyway leaves the what-if.
    pub fn with_what_if(
        &self,
        name: &str,
        value: &ParamValue,
        from: Option<f64>,
    ) -> Result<Self, ScenarioError> {
        let mut next = self.clone();
        for (name, value) in self.settings_for(name, value, 0)?.0 {
            let place = next.what_if.iter().position(|known| same_setting(&known.name, &name));
            let place = place.map_or(next.what_if.len()..next.what_if.len(), |at| at..at + 1);
            let is_change = from.is_some() || !self.recording.has_throughout(&name, &value);
            next.what_if.splice(place, is_change.then_some(WhatIfSetting { name, value, from }));
        }
        Ok(next)
    }

    /// With some of the what-if's settings made the run's own, from its start.
    pub fn keeping(&self, is_kept: &dyn Fn(&str) -> bool) -> Result<Self, ScenarioError> {
        let mut next = self.clone();
        for WhatIfSetting { name, value, .. } in
            next.what_if.extract_if(.., |setting| is_kept(&setting.name))
        {
            for document in [&mut next.recording, &mut next.unplayed] {
                Arc::make_mut(document).set_from_start(&name, &value)?;
            }
            next.retuned = true;
        }
        Ok(next)
    }

    /// Without the play, and starting with the settings and links that were chosen during it.
    pub fn reset(&self) -> Self {
        let mut start = Document::clone(&self.unplayed);
        start.start_with(live_events_beyond(&self.recording, &self.unplayed));
        start.presentation.tick = None;
        let recording = Arc::new(start);
        Self { unplayed: recording.clone(), recording, reached: 0.0, played: false, ..self.clone() }
    }

    /// Reset, with the scenario's fix switched on or off.
    pub fn with_fix(&self, on: bool) -> Result<Self, ScenarioError> {
        let mut next = self.reset();
        let document = Arc::make_mut(&mut next.recording);
        for (index, character) in document.characters.iter_mut().enumerate() {
            for (name, value) in self.settings_for(FIX, &ParamValue::Flag(on), index)?.0 {
                character.params.set(&name, &value);
                next.what_if.retain(|setting| !same_setting(&setting.name, &name));
            }
        }
        Ok(Self { unplayed: next.recording.clone(), ..next })
    }
}
