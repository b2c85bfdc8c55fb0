//! How a scenario is first shown. Nothing here changes the run.

use super::error::{self, At, Checked, optional, require, within};
use super::{Document, is_default};
#[cfg(feature = "cli")]
use crate::math::Vector;
use glam::DVec3;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum CameraMode {
    #[default]
    Follow,
    Orbit,
    Side,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct CameraSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub mode: CameraMode,
    /// The way that it looks, and its degrees below the horizon.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yaw: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pitch: Option<f64>,
    /// Centimetres from what it looks at.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distance: Option<f64>,
    /// What the orbit camera looks at. The others follow the character.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub focus: Option<DVec3>,
    /// Centimetres that stay in view from side to side, however narrow the picture is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<f64>,
}

impl CameraSpec {
    pub(super) fn check(&self) -> Checked {
        optional("yaw", self.yaw, error::number)?;
        optional("pitch", self.pitch, |pitch| within(pitch, -90.0..=90.0))?;
        optional("distance", self.distance, error::positive)?;
        optional("span", self.span, error::positive)?;
        optional("focus", self.focus, error::vector)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum OverlayName {
    Sweeps,
    Floor,
    StepUp,
    Network,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Presentation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tick: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<CameraSpec>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub overlays: Option<Vec<OverlayName>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Presentation {
    pub(super) fn check(&self, document: &Document) -> Checked {
        let in_run = self.tick.is_none_or(|tick| tick <= document.last_tick());
        require(in_run, "is after the scenario's duration.").at("tick")?;
        document.find_character(self.character.as_deref()).at("character")?;
        optional("camera", self.camera.as_ref(), CameraSpec::check)
    }
}
