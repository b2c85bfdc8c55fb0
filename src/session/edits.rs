//! Changes that the tools make to a scenario, taken into a run so that its play, its what-if and its
//! Reset all outlast them.

use super::Session;
use super::revision::{Revision, identity, live_events_beyond, unfixed_values};
use super::run::Action;
use crate::scenario::error::Checked;
use crate::scenario::{Document, Scenario, to_text};
use std::sync::Arc;

impl Session {
    /// Edits the recording, beneath any what-if. One that `continues` takes the place of the last
    /// edit, if that had the same label, so that a drag is one step.
    pub fn edit(
        &mut self,
        label: &str,
        continues: bool,
        edit: impl FnOnce(Scenario) -> Checked<Scenario>,
    ) -> Checked {
        let (action, run) = (Action::Change(label.into()), self.run());
        let joined = run.past.last().filter(|_| continues && run.open_action() == Some(&action));
        let (from, joins) =
            (joined.map_or(&run.present, |step| &step.revision).clone(), joined.is_some());
        drop(run);
        let edited = edit(Scenario { document: (*from.recording).clone() })?;
        self.change(from.edited(&from.recording, edited), action, joins, self.shown_time())
    }

    /// An edit that gives settings of its own. The what-if's values for those that `sets` names
    /// become the run's first, since they would override it.
    pub fn retune(
        &mut self,
        label: &str,
        sets: &dyn Fn(&str) -> bool,
        edit: impl FnOnce(Scenario) -> Checked<Scenario>,
    ) -> Checked {
        let from = self.run().present.keeping(sets)?;
        let edited = edit(Scenario { document: (*from.recording).clone() })?;
        let revision = Revision { retuned: true, ..from.edited(&from.recording, edited) };
        self.change(revision, Action::Change(label.into()), false, self.shown_time())
    }

    /// Takes an edit of the whole scenario as it is on show, what-if included.
    pub fn replace(&mut self, label: &str, scenario: Scenario) -> Checked {
        let from = self.run().present.keeping(&|_| true)?;
        let revision = from.edited(&from.before_what_if(), scenario);
        self.change(revision, Action::Change(label.into()), false, self.shown_time())
    }
}

impl Revision {
    /// With the recording edited. `old` is what the edit was made to.
    fn edited(&self, old: &Document, Scenario { document: new }: Scenario) -> Self {
        let is_same_fix = to_text(&new.fix) == to_text(&old.fix);
        let unfixed = if is_same_fix { self.unfixed.clone() } else { unfixed_values(&new) };
        // Someone who types another duration means that one.
        let reached = if new.duration < old.duration { 0.0 } else { self.reached };
        let unplayed = Arc::new(self.without_play(old, new.clone()));
        Self { recording: Arc::new(new), unplayed, unfixed, reached, ..self.clone() }
    }

    /// Takes the play out of an edited recording: what it added goes, and what it replaced comes
    /// back. Input that the edit itself changed is the author's, and stays.
    fn without_play(&self, old: &Document, mut new: Document) -> Document {
        let start = &*self.unplayed;
        // An edit renames a character, or else adds or removes some.
        let by_place = new.characters.len() == old.characters.len();
        for (index, spec) in new.characters.iter_mut().enumerate() {
            let was = if by_place { Ok(index) } else { old.find_character(Some(&spec.name)) };
            if let Some(was) = was.ok().filter(|&was| old.characters[was].inputs == spec.inputs) {
                spec.inputs.clone_from(&start.characters[was].inputs);
            }
        }

        let played: Vec<_> = live_events_beyond(old, start).map(identity).collect();
        new.events.retain(|event| !event.live || !played.contains(&identity(event)));
        for event in live_events_beyond(start, old) {
            if event.check(&new).is_ok() {
                let place = new.events.partition_point(|earlier| earlier.at <= event.at);
                new.events.insert(place, event.clone());
            }
        }

        let edited_duration = new.duration;
        if edited_duration == old.duration {
            new.duration = start.duration;
        }
        if new.expect.iter().any(|expectation| expectation.check(&new).is_err()) {
            new.duration = edited_duration;
        }
        let remaining: Vec<_> = old.expect.iter().map(to_text).collect();
        for expectation in &start.expect {
            if !remaining.contains(&to_text(expectation)) && expectation.check(&new).is_ok() {
                new.expect.push(expectation.clone());
            }
        }
        new.presentation.tick = None;
        new
    }
}
