//! Settings pasted from Unreal in any ordinary form, and the way back as C++.
//!
//! ```
//! use sweeplab::tools::settings::{Pasted, to_cpp};
//!
//! let pasted = Pasted::read(b"MaxWalkSpeed=500.000000\nbEnablePhysicsInteraction=False")?;
//! assert_eq!((pasted.used().len(), pasted.ignored().len()), (1, 1));
//! let params = pasted.over(Default::default());
//! assert_eq!(to_cpp(&params), "GetCharacterMovement()->MaxWalkSpeed = 500.0f;\n");
//! # Ok::<(), sweeplab::tools::ReadError>(())
//! ```

mod apply;
mod code;
mod cpp;
mod names;
mod owner;
mod place;
mod presets;
mod reader;
mod scan;
mod value;

pub use apply::{params_of, use_unreal_rules};
pub use cpp::to_cpp;
pub use presets::{PRESETS, Preset, THIRD_PERSON};

use super::ReadError;
use super::parse::{check_size, typed_text};
use super::wording::rounded;
use crate::movement::{ParamInfo, ParamValue, Params, Rules};
use crate::scenario::characters::Overrides;
use names::title;
use place::Start;
use serde::Serialize;

/// The most bytes of pasted settings.
pub const MAX_BYTES: usize = 16_000_000;

/// One row of a report.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Setting {
    /// The line of the text, counted from 1, if it is from the text.
    pub line: Option<usize>,
    /// Unreal's name for it; or, if it is ignored, the name as written.
    pub name: String,
    /// Its value, with its unit.
    pub value: String,
    /// Why it is ignored, or that it was changed earlier. Often empty.
    pub remark: String,
    /// It is something that SweepLab has, so the user must see it if it is ignored.
    pub(crate) known: bool,
}

/// Settings, and perhaps a place to start, that have been read from text.
#[derive(Clone, Debug, Default)]
pub struct Pasted {
    values: Vec<(&'static ParamInfo, ParamValue, Setting)>,
    start: Option<(usize, Start)>,
    ignored: Vec<Setting>,
}

/// The walkable angle and z are one setting.
fn same_setting(a: &str, b: &str) -> bool {
    a == b || [a, b].iter().all(|name| name.starts_with("walkable_floor"))
}

/// The settings that differ from the class defaults.
fn changed(params: &Params) -> impl Iterator<Item = &'static ParamInfo> {
    let defaults = Params::default();
    // Of the walkable angle and z, the one that was given is the one that gives the other exactly.
    let angle = ParamInfo::find("walkable_floor_angle").ok().map(|info| info.get(params));
    let by_angle = matches!(angle, Some(ParamValue::Number(angle))
        if crate::math::slope_normal_z(angle) == params.walkable_floor_z() && rounded(angle, 6) == angle);
    let derived = if by_angle { "walkable_floor_z" } else { "walkable_floor_angle" };
    ParamInfo::all()
        .iter()
        .filter(move |info| info.name != derived && info.get(params) != info.get(&defaults))
}

/// What a scenario under Unreal's rules must say for these settings. The guards follow its rules.
pub(crate) fn overrides(params: &Params) -> Overrides {
    let unreal = Params::under(Rules::Unreal);
    let own = changed(params).filter(|info| info.get(params) != info.get(&unreal));
    Overrides(own.map(|info| (info.name.into(), info.get(params))).collect())
}

impl Pasted {
    /// Reads text in UTF-8 or UTF-16. Whatever is not understood is listed in [`Self::ignored`].
    pub fn read(text: &[u8]) -> Result<Self, ReadError> {
        check_size(text.len(), MAX_BYTES)?;
        Ok(reader::read(&typed_text(text)?))
    }

    /// What was read, in the order written, and last any place to start.
    pub fn used(&self) -> Vec<Setting> {
        let start = self.start.map(|(line, start)| {
            let remark = if start.camera {
                "BugIt gives the camera, so the character goes on the ground under it."
            } else {
                ""
            };
            let (name, value) = ("Start".into(), start.to_string());
            Setting { line: Some(line), name, value, remark: remark.into(), known: true }
        });
        self.values.iter().map(|(.., setting)| setting.clone()).chain(start).collect()
    }

    /// What looked like a setting and was not used, each with the reason.
    pub fn ignored(&self) -> &[Setting] {
        &self.ignored
    }

    pub(crate) fn moves_spawn(&self) -> bool {
        self.start.is_some()
    }

    pub(crate) fn sets(&self, name: &str) -> bool {
        let info = ParamInfo::find(name);
        info.is_ok_and(|info| self.values.iter().any(|(own, ..)| same_setting(own.name, info.name)))
    }

    /// Unreal's settings that the text does not give, with their values in `params`. One that is
    /// not at its class default has a remark.
    pub fn left(&self, params: &Params) -> Vec<Setting> {
        let left = ParamInfo::all()
            .iter()
            .filter(|info| !info.unreal_name.is_empty() && !self.sets(info.name));
        let row = |info: &ParamInfo| {
            let (value, default) =
                (value::shown(info, params), value::shown(info, &Params::default()));
            let remark = if value == default {
                String::new()
            } else {
                format!("The class default is {default}.")
            };
            Setting { line: None, name: title(info).into(), value, remark, known: true }
        };
        left.map(row).collect()
    }

    /// Some settings, with those that were read in place of theirs.
    pub fn over(&self, mut params: Params) -> Params {
        for (info, value, _) in &self.values {
            params.set(info.name, value).expect("each value was tried when it was read");
        }
        params
    }
}
