//! All that changes a run. Each change is a step that can be undone, or joins the last one, and a
//! refused change leaves everything as it was.

use super::ghosts::Ghosts;
use super::recorder::Recorder;
use super::revision::{Revision, same_setting};
use super::run::{Action, Direction};
use super::{Command, Playback, Session};
use crate::movement::ParamValue;
use crate::scenario::error::Checked;
use crate::scenario::{Scenario, grid};
use std::sync::Arc;

impl Session {
    fn scenario_changed(&mut self) {
        self.events.changed = true;
        self.fingerprint = None;
    }

    fn rewritten_from(&mut self, tick: u64) {
        let earliest = self.events.rewritten_from.map_or(tick, |known| known.min(tick));
        self.events.rewritten_from = Some(earliest);
    }

    /// Records a command at the frame on show. Gives whether that replaced a recorded future, which
    /// taking control in the past does.
    pub fn apply(&mut self, command: &Command) -> Checked<bool> {
        let tick = self.shown_tick();
        let document = self.playback.document();
        let at = grid::time(tick, document.tick_rate);
        let entry = self.recorder.entry(document, at, command)?;
        let drives = matches!(command, Command::Drive { .. });
        let branches = entry.replaces_future(document, at) || (drives && !self.is_live());
        self.in_control |= drives;
        if entry.is_empty() && !branches {
            return Ok(false);
        }

        let mut run = self.run.borrow_mut();
        let plays_on =
            matches!(run.open_action(), Some(Action::Play | Action::Branch | Action::Reset));
        // Straight after a reset, the only future is the scenario's own.
        let after_reset = plays_on && !run.present.played;
        if (branches || !plays_on) && !after_reset {
            run.begin_step(if branches { Action::Branch } else { Action::Play }, tick);
        }
        if let Command::SetParam { name, .. } = command {
            // The what-if would override the change, so it becomes the value before it.
            let count = run.present.what_if.len();
            run.present = Revision {
                retuned: true,
                ..run.present.keeping(&|setting| same_setting(setting, name))?
            };
            if run.present.what_if.len() < count {
                (self.ghosts, self.events.ghosts_replaced) = (Ghosts::default(), true);
            }
        }
        let present = &mut run.present;
        entry.write(Arc::make_mut(&mut present.recording), at);
        present.played = true;
        if drives {
            present.reached = tick as f64 / self.playback.document().tick_rate;
        }
        drop(run);

        self.playback.record(&entry, at);
        self.ghosts.record(&entry, at, tick);
        self.rewritten_from(tick + 1);
        self.scenario_changed();
        Ok(branches && !after_reset)
    }

    pub(super) fn start(&self, revision: &Revision) -> Checked<Playback> {
        let mut document = revision.document()?;
        document.check()?;
        // How long it has been played is the revision's to say.
        document.duration = revision.recording.duration;
        Playback::new(Scenario { document }, Some(self.playback.simulation()))
    }

    /// Shows another playback, from a time in seconds. Gives the one that it replaces.
    pub(super) fn show(&mut self, playback: Playback, time: f64) -> Playback {
        let old = std::mem::replace(&mut self.playback, playback);
        self.events.level_changed |=
            !Arc::ptr_eq(&old.document().level, &self.playback.document().level);
        self.events.jumped = true;
        self.events.ticks.clear();
        self.rewritten_from(0);
        self.scenario_changed();
        (self.recorder, self.in_control) = (Recorder::default(), false);
        self.goal = Some(self.playback.tick_at(time));
        old
    }

    /// Makes a revision the present one. `joins` makes it part of the last step.
    pub(super) fn commit(&mut self, revision: Revision, action: Action, joins: bool) {
        let (tick, mut run) = (self.shown_tick(), self.run.borrow_mut());
        if !joins {
            run.begin_step(action, tick);
        }
        run.present = revision;
    }

    /// As `commit`, and simulates it to a time in seconds.
    pub(super) fn change(
        &mut self,
        revision: Revision,
        action: Action,
        joins: bool,
        time: f64,
    ) -> Checked {
        let playback = self.start(&revision)?;
        self.commit(revision, action, joins);
        self.show(playback, time);
        self.ghosts = Ghosts::default();
        Ok(())
    }

    /// Gives every character a setting from the start, until that is kept or reverted. It also takes
    /// `tick_rate`, a link's `latency_ms`, `jitter_ms` and `loss`, and `fix`.
    #[cfg(test)]
    pub fn set_what_if(&mut self, name: &str, value: &ParamValue) -> Checked {
        self.set_what_if_from(name, value, None)
    }

    /// With a time in seconds, a character's setting holds from then, and the run before stays.
    pub fn set_what_if_from(
        &mut self,
        name: &str,
        value: &ParamValue,
        from: Option<f64>,
    ) -> Checked {
        let (present, action) = (self.run().present.clone(), Action::WhatIf(name.into()));
        let revision = present.with_what_if(name, value, from)?;
        if revision.what_if == present.what_if {
            return Ok(());
        }
        let (playback, time) = (self.start(&revision)?, self.shown_time());
        let joins = self.run().open_action() == Some(&action);
        self.commit(revision, action, joins);
        let old = self.show(playback, time);
        // The run so far is the first ghost, and need not be simulated again.
        self.ghosts.keep_before(present.what_if.is_empty().then_some(old));
        Ok(())
    }

    /// Makes the what-if's settings the run's own.
    pub fn keep_what_if(&mut self) -> Checked {
        if self.run().present.what_if.is_empty() {
            return Ok(());
        }
        let revision = self.run().present.keeping(&|_| true)?;
        self.commit(revision, Action::Change("Keep the what-if".into()), false);
        (self.ghosts, self.events.ghosts_replaced) = (Ghosts::default(), true);
        self.events.changed = true;
        Ok(())
    }

    /// Drops the what-if's settings, and nothing that was played or edited under them.
    pub fn revert_what_if(&mut self) -> Checked {
        if self.run().present.what_if.is_empty() {
            return Ok(());
        }
        let revision = Revision { what_if: Vec::new(), ..self.run().present.clone() };
        self.change(revision, Action::Change("Revert the what-if".into()), false, self.shown_time())
    }

    /// Starts again without the play. Settings, edits and the what-if stay. Gives whether there was
    /// any play, and so a step to undo.
    pub fn reset(&mut self) -> Checked<bool> {
        let present = self.run().present.clone();
        self.change(present.reset(), Action::Reset, !present.played, 0.0)?;
        Ok(present.played)
    }

    /// Switches the scenario's fix, and starts again.
    pub fn set_fix(&mut self, on: bool) -> Checked {
        let revision = self.run().present.with_fix(on)?;
        let label = if on { "Apply the fix" } else { "Remove the fix" };
        self.change(revision, Action::Change(label.into()), false, 0.0)
    }

    /// Undoes or redoes a step, and gives its action.
    pub fn take_step(&mut self, direction: Direction) -> Checked<Option<Action>> {
        let Some(step) = self.run().next_step(direction).cloned() else { return Ok(None) };
        let (playback, tick) = (self.start(&step.revision)?, self.shown_tick());
        self.run.borrow_mut().take_step(direction, tick);
        let time = step.tick as f64 / playback.document().tick_rate;
        self.show(playback, time);
        self.ghosts = Ghosts::default();
        Ok(Some(step.action))
    }

    /// Undoes the last step for good, as when a drag is called off.
    pub fn cancel_step(&mut self) -> Checked {
        if self.take_step(Direction::Undo)?.is_some() {
            self.run.borrow_mut().future.pop();
        }
        Ok(())
    }
}
