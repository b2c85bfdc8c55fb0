//! A run as a user owns it: its present revision, and those that undo and redo lead to. It
//! simulates nothing, so it can still be saved after a simulation has failed.

use super::revision::Revision;
use super::stored::PartKeys;
use crate::scenario::characters::Keyframe;
use crate::scenario::events::EventSpec;
use crate::scenario::level::ShapeSpec;
use crate::scenario::presentation::Presentation;
use crate::scenario::{Document, Scenario, ScenarioError};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MAX_STEPS: usize = 100;

/// Bytes, roughly, that the steps to undo may hold. A large level leaves room for few, and always for one.
const MAX_BYTES: usize = 100_000_000;

/// What a user did. More of the same joins the last step, so that a drag or a stretch of play is
/// undone as a whole.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Play,
    /// Play that replaced a recorded future.
    Branch,
    /// The play that follows joins it, so that one undo goes back to the run before.
    Reset,
    /// Of one setting, by name.
    WhatIf(String),
    /// Anything else, by its label.
    Change(String),
}

impl Action {
    pub fn label(&self) -> &str {
        match self {
            Self::Play => "Play",
            Self::Branch => "Take control",
            Self::Reset => "Reset",
            Self::WhatIf(_) => "What if",
            Self::Change(label) => label,
        }
    }
}

/// A run as it was on the other side of an action.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step<D = Arc<Document>> {
    pub action: Action,
    pub revision: Revision<D>,
    /// The frame that was on show.
    pub tick: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Undo,
    Redo,
}

pub struct Run {
    pub present: Revision,
    /// Oldest first.
    pub past: Vec<Step>,
    /// The next to redo is last.
    pub future: Vec<Step>,
    /// The last step was made by the latest action, and not reached by undo or redo.
    pub is_step_open: bool,
    /// Counts the times that another step has become the next to undo.
    pub steps_taken: u32,
    pub keys: PartKeys,
    /// The JSON of a script that was typed and could not be taken. No step of undo touches it.
    pub script_draft: Option<String>,
}

fn level_bytes(document: &Document) -> usize {
    let of_shape = |shape: &ShapeSpec| {
        let vertices = shape.vertices.as_deref().map_or(0, size_of_val);
        size_of::<ShapeSpec>() + vertices + shape.triangles.as_deref().map_or(0, size_of_val)
    };
    document.level.shapes.iter().map(of_shape).sum()
}

fn play_bytes(document: &Document) -> usize {
    let keyframes: usize = document.characters.iter().map(|spec| spec.inputs.len()).sum();
    keyframes * size_of::<Keyframe>() + document.events.len() * size_of::<EventSpec>()
}

impl Run {
    pub fn new(present: Revision) -> Self {
        Self {
            present,
            past: Vec::new(),
            future: Vec::new(),
            is_step_open: false,
            steps_taken: 0,
            keys: PartKeys::default(),
            script_draft: None,
        }
    }

    /// The action that more of the same would join.
    pub fn open_action(&self) -> Option<&Action> {
        self.past.last().filter(|_| self.is_step_open).map(|step| &step.action)
    }

    /// Lets the change that is about to be made to the present be undone.
    pub(super) fn begin_step(&mut self, action: Action, tick: u64) {
        self.past.push(Step { action, revision: self.present.clone(), tick });
        self.future.clear();
        self.is_step_open = true;
        self.steps_taken += 1;

        let (mut bytes, mut later_level, mut count) = (0, &self.present.recording.level, 0);
        for Step { revision: Revision { recording, unplayed, .. }, .. } in
            self.past.iter().rev().take(MAX_STEPS)
        {
            bytes += play_bytes(recording) + play_bytes(unplayed);
            if !Arc::ptr_eq(&recording.level, later_level) {
                bytes += level_bytes(recording);
            }
            later_level = &recording.level;
            count += usize::from(bytes <= MAX_BYTES);
        }
        self.past.drain(..self.past.len() - count.max(1));
    }

    pub fn next_step(&self, direction: Direction) -> Option<&Step> {
        if direction == Direction::Undo { self.past.last() } else { self.future.last() }
    }

    /// Swaps the present, which has `tick` on show, for the next step in a direction.
    pub(super) fn take_step(&mut self, direction: Direction, tick: u64) {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.past, &mut self.future),
            Direction::Redo => (&mut self.future, &mut self.past),
        };
        let Some(Step { action, revision, .. }) = from.pop() else { return };
        to.push(Step { action, revision: std::mem::replace(&mut self.present, revision), tick });
        self.is_step_open = false;
        self.steps_taken += 1;
    }

    /// The scenario with everything recorded so far, and with the what-if.
    pub fn scenario(&self) -> Result<Scenario, ScenarioError> {
        self.present.document().map(|document| Scenario { document })
    }

    /// The same, to be opened as `presentation` says.
    pub fn presented(&self, presentation: Presentation) -> Result<Scenario, ScenarioError> {
        Scenario::checked(Document { presentation, ..self.present.document()? })
    }
}
