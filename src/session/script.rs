//! Editing a run's script.

use super::Session;
use super::ghosts::Variant;
use super::run::Action;
use crate::scenario::error::Checked;
use crate::scenario::parse_json;
use crate::scenario::script::{ScriptSpec, is_script_setting};
use crate::script::Problem;
use std::sync::Arc;

/// `null` is no script.
fn read(json: &str) -> Result<Option<ScriptSpec>, Vec<Problem>> {
    parse_json(json)
        .map_err(|error| vec![Problem::unplaced(format!("{}: {}", error.path(), error.message()))])
}

impl Session {
    /// What would be wrong with a script, given as JSON, in this run.
    pub fn script_problems(&self, json: &str) -> Vec<Problem> {
        let check = |spec: ScriptSpec| self.playback.document().script_problems(&spec);
        read(json).map_or_else(|problems| problems, |spec| spec.map(check).unwrap_or_default())
    }

    /// Gives the run another script, or none, and plays its input again up to the frame on show.
    /// An edit that `continues` takes the place of the last one, so that typing is one step.
    ///
    /// Gives the script's problems. After an error, the run is as it was, and keeps the JSON.
    pub fn set_script(&mut self, json: &str, continues: bool) -> Checked<Vec<Problem>> {
        let problems = self.script_problems(json);
        let is_refused = problems.iter().any(|problem| !problem.is_warning);
        self.run.borrow_mut().script_draft = is_refused.then(|| json.into());
        self.events.changed = true;
        let spec = read(json).ok().flatten().map(Arc::new);
        if is_refused || spec == self.playback.document().script {
            return Ok(problems);
        }

        let (action, run) = (Action::Change("Edit the script".into()), self.run());
        let joined = run.past.last().filter(|_| continues && run.open_action() == Some(&action));
        // From before the typing began, so that an input's presses outlast a half-typed name.
        let mut revision = joined.map_or(&run.present, |step| &step.revision).clone();
        let joins = joined.is_some();
        revision.reached = run.present.reached;
        drop(run);
        // The script was shown, and so was edited, with the what-if's values in it.
        revision.what_if.retain(|setting| !is_script_setting(&setting.name));
        for document in [&mut revision.recording, &mut revision.unplayed] {
            Arc::make_mut(document).set_script(spec.clone());
        }
        let (playback, time) = (self.start(&revision)?, self.shown_time());
        self.commit(revision, action, joins);
        let old = self.show(playback, time);
        self.ghosts.keep_before_edit(old, joins);
        self.events.ghosts_replaced = true;
        Ok(problems)
    }

    pub fn has_ghost_before_edit(&self) -> bool {
        self.ghost(Variant::BEFORE_EDIT).is_some()
    }
}
