//! What an author points at, and the steps that a reader pages through. Nothing here changes the run.

use super::error::{self, At, Checked, each, optional, require};
use super::presentation::CameraSpec;
use super::{Document, is_default};
#[cfg(feature = "cli")]
use crate::math::Vector;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Of annotations, and of steps. Each annotation is laid out in every frame.
const MAX_COUNT: usize = 200;

/// Characters in a label or a caption.
const MAX_TEXT: usize = 1000;

/// The purposes of sweeps whose hit can be pointed at. `any` is the first of the tick, but for floor checks.
const HITS: [&str; 9] =
    ["any", "move", "slide", "two_wall", "step_up", "step_forward", "step_down", "floor", "perch"];

/// A point in the level, which may move. It has one of `position`, `shape`, `character` and `hit`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Anchor {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub position: Option<DVec3>,
    /// Its name, or its index as text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shape: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    /// The purpose of one of the followed character's sweeps, in the tick on show.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hit: Option<String>,
    /// Where in the box round the shape or the capsule, from -1 to 1 along each axis.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub part: Option<DVec3>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum AnnotationKind {
    #[default]
    Label,
    Arrow,
    Dimension,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub(crate) struct Annotation {
    #[serde(rename = "type")]
    pub kind: AnnotationKind,
    /// It may quote live values, as `{speed}`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    pub at: Anchor,
    /// The other end of an arrow or a dimension.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Anchor>,
    /// The ticks between which it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_tick: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_tick: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify), tsify(rename = "CaptionedStep"))]
#[serde(deny_unknown_fields)]
pub(crate) struct Step {
    pub caption: String,
    pub tick: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<CameraSpec>,
    /// The part of the tick to show alone, as the element's attribute has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub highlight: Option<String>,
}

fn check_text(text: &str) -> Checked {
    require(text.chars().count() <= MAX_TEXT, &format!("is longer than {MAX_TEXT} characters."))
}

impl Anchor {
    fn check(&self, document: &Document) -> Checked {
        let has_box = usize::from(self.shape.is_some()) + usize::from(self.character.is_some());
        let kinds =
            has_box + usize::from(self.position.is_some()) + usize::from(self.hit.is_some());
        require(kinds == 1, "give one of `position`, `shape`, `character` and `hit`.")?;
        optional("position", self.position, error::vector)?;
        optional("part", self.part, |part| {
            require(has_box == 1, "needs `shape` or `character`.").and(error::vector(part))
        })?;
        optional("shape", self.shape.as_deref(), |name| {
            document.level.expanded()?.find_shape(name).map(drop)
        })?;
        optional("hit", self.hit.as_deref(), |name| {
            error::find("sweep", name, || HITS.into_iter()).map(drop)
        })?;
        document.find_character(self.character.as_deref()).map(drop).at("character")
    }
}

impl Annotation {
    fn check(&self, document: &Document) -> Checked {
        let is_label = self.kind == AnnotationKind::Label;
        require(
            is_label == self.to.is_none(),
            "an arrow and a dimension have this, and a label does not.",
        )
        .at("to")?;
        let in_order = self.last_tick.is_none_or(|last| last >= self.first_tick.unwrap_or(0));
        require(in_order, "is before `first_tick`.").at("last_tick")?;
        check_text(&self.text).at("text")?;
        self.at.check(document).at("at")?;
        optional("to", self.to.as_ref(), |to| to.check(document))
    }
}

impl Document {
    pub(super) fn check_annotations(&self) -> Checked {
        let few = |count: usize| {
            require(count <= MAX_COUNT, &format!("there can be at most {MAX_COUNT}."))
        };
        few(self.annotations.len())
            .and_then(|()| each(&self.annotations, |each| each.check(self)))
            .at("annotations")?;
        let check_step = |step: &Step| {
            check_text(&step.caption).at("caption")?;
            error::within(step.tick as f64, 0.0..=i32::MAX.into()).at("tick")?;
            optional("camera", step.camera.as_ref(), CameraSpec::check)
        };
        few(self.steps.len()).and_then(|()| each(&self.steps, check_step)).at("steps")
    }
}
