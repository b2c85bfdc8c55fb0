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
mod cpp;
mod names;
mod place;
mod presets;
mod scan;
mod value;

pub use apply::{params_of, use_unreal_rules};
pub use cpp::to_cpp;
pub use presets::{PRESETS, Preset, THIRD_PERSON};

use super::ReadError;
use super::parse::{check_size, typed_text};
use super::wording::{brief, grouped, rounded};
use crate::movement::{ParamInfo, ParamValue, Params, Rules, not_modelled};
use crate::scenario::characters::Overrides;
use names::{letters, names, nearest, title, vector_part};
use place::Start;
use scan::Entry;
use serde::Serialize;

/// The most bytes of pasted settings.
pub const MAX_BYTES: usize = 16_000_000;

/// Entries that are not used are listed up to this many, and counted after that.
const MAX_IGNORED: usize = 500;

/// Centimetres from the origin: 1,000 km, as in a scenario.
const FARTHEST: f64 = 1e8;

/// The capsule that a character moves with, among those that it may have.
const ROOT_CAPSULE: &str = "CollisionCylinder";

/// Calls that take the radius and the half height.
const CAPSULE_CALLS: [&str; 2] = ["InitCapsuleSize", "SetCapsuleSize"];

/// A call that takes two directions within the plane.
const PLANE_CALL: &str = "SetPlaneConstraintFromVectors";

/// Unreal's structs that hold settings, which are read one by one.
const STRUCTS: [&str; 2] = ["NavAgentProps", "NavMovementProperties"];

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
}

/// Settings, and perhaps a place to start, that have been read from text.
#[derive(Clone, Debug, Default)]
pub struct Pasted {
    values: Vec<(&'static ParamInfo, ParamValue, Setting)>,
    start: Option<(usize, Start)>,
    ignored: Vec<Setting>,
    unlisted: usize,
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
        let (mut pasted, mut rest) = (Self::default(), String::new());
        for (number, line) in (1..).zip(scan::without_comments(&typed_text(text)?).lines()) {
            match place::on_line(line) {
                Some(start) => pasted.start_at(number, line, start),
                None => rest.push_str(line),
            }
            rest.push('\n');
        }
        let names = names();
        let known = |name: &str| {
            CAPSULE_CALLS.contains(&name)
                || names.contains_key(&letters(name))
                || vector_part(name, &names).is_some()
                || (not_modelled(name).is_some() && !STRUCTS.contains(&name))
        };
        scan::entries(&rest, &known, |entry| match vector_part(entry.name, &names) {
            Some((info, axis)) => pasted.set_part(info, axis, &entry),
            None => pasted.take(&entry, names.get(&letters(entry.name)).copied()),
        });
        pasted.ignored.sort_by_key(|setting| setting.line);
        if pasted.unlisted > 0 {
            let name = format!("{} more", grouped(pasted.unlisted));
            pasted.ignored.push(Setting {
                line: None,
                name,
                value: String::new(),
                remark: String::new(),
            });
        }
        Ok(pasted)
    }

    fn ignore(
        &mut self,
        line: Option<usize>,
        name: &str,
        value: &str,
        remark: impl FnOnce() -> String,
    ) {
        match self.ignored.len() < MAX_IGNORED {
            true => self.ignored.push(Setting {
                line,
                name: brief(name),
                value: brief(value),
                remark: remark(),
            }),
            false => self.unlisted += 1,
        }
    }

    fn start_at(&mut self, line: usize, text: &str, start: Start) {
        let numbers = start
            .position
            .unwrap_or_default()
            .abs()
            .max_element()
            .max(start.yaw.unwrap_or(0.0).abs());
        match numbers <= FARTHEST {
            true => {
                self.start =
                    Some((line, self.start.map_or(start, |(_, earlier)| earlier.then(start))))
            }
            false => self.ignore(Some(line), "Start", text, || {
                "It is over 1,000 km from the origin.".into()
            }),
        }
    }

    fn take(&mut self, entry: &Entry<'_>, info: Option<&'static ParamInfo>) {
        let in_root = entry.object.is_none_or(|object| object == ROOT_CAPSULE);
        let size = value::arguments(entry.value).filter(|_| CAPSULE_CALLS.contains(&entry.name));
        if let Some(size) = size {
            for (info, value) in
                ParamInfo::all().iter().filter(|info| info.group == "Capsule").zip(size)
            {
                self.set(info, &Entry { value, name: info.unreal_name, ..*entry });
            }
        } else if entry.name == PLANE_CALL {
            let normal = value::two_vectors(entry.value).map(|[forward, up]| {
                ParamValue::Vector(up.cross(forward).normalize_or_zero() + 0.0)
            });
            let info = ParamInfo::find("plane_constraint_normal").expect("it is a setting");
            self.keep(info, entry, normal);
        } else if let Some(start) = place::in_property(entry.name, entry.value).filter(|_| in_root)
        {
            self.start_at(entry.line, entry.value, start);
        } else if let Some(info) = info {
            let other_capsule = info.group == "Capsule" && !in_root;
            match other_capsule {
                true => self.ignore(Some(entry.line), entry.name, entry.value, || {
                    format!("This capsule is not the character's {ROOT_CAPSULE}.")
                }),
                false => self.set(info, entry),
            }
        } else if !STRUCTS.contains(&entry.name) {
            self.ignore(Some(entry.line), entry.name, entry.value, || nearest(entry.name));
        }
    }

    fn set(&mut self, info: &'static ParamInfo, entry: &Entry<'_>) {
        self.keep(info, entry, value::parse(info, entry.value));
    }

    /// Changes one part of a vector, and keeps the others as they have been read.
    fn set_part(&mut self, info: &'static ParamInfo, axis: usize, entry: &Entry<'_>) {
        let ParamValue::Vector(mut whole) = info.get(&self.over(Params::default())) else { return };
        let value = value::number(entry.value, "").map(|part| {
            whole[axis] = part;
            self.values.retain(|(earlier, ..)| earlier.name != info.name);
            ParamValue::Vector(whole)
        });
        self.keep(info, entry, value);
    }

    /// Drops an earlier value of a setting, and lists it as ignored.
    fn replace(&mut self, name: &str, by: usize) {
        if let Some(at) = self.values.iter().position(|(own, ..)| same_setting(own.name, name)) {
            let (_, _, Setting { line, name, value, .. }) = self.values.remove(at);
            self.ignore(line, &name, &value, || format!("Line {by} sets it again."));
        }
    }

    fn keep(
        &mut self,
        info: &'static ParamInfo,
        entry: &Entry<'_>,
        value: Result<ParamValue, value::Refusal>,
    ) {
        let mut params = Params::default();
        let value = value
            .and_then(|value| params.set(info.name, &value).map_err(|error| format!("It {error}")));
        if let Err(why) = value {
            return self.ignore(Some(entry.line), entry.name, entry.value, || why);
        }
        self.replace(info.name, entry.line);
        // As recalled, this call also puts the axis back to Custom.
        if entry.name == "SetPlaneConstraintNormal" {
            self.replace("plane_constraint_axis_setting", entry.line);
        }
        let (name, value) = (title(info).into(), value::shown(info, &params));
        let setting = Setting { line: Some(entry.line), name, value, remark: String::new() };
        self.values.push((info, info.get(&params), setting));
    }

    /// What was read, in the order written, and last any place to start.
    pub fn used(&self) -> Vec<Setting> {
        let start = self.start.map(|(line, start)| {
            let [position, yaw] = [
                start.position.map(|at| {
                    at.to_array().map(|length| rounded(length, 2).to_string()).join(", ")
                }),
                start.yaw.map(|yaw| format!("yaw {}°", rounded(yaw, 2))),
            ];
            let value = position.into_iter().chain(yaw).collect::<Vec<_>>().join("; ");
            let remark = if start.camera {
                "BugIt gives the camera, so the character goes on the ground under it."
            } else {
                ""
            };
            Setting { line: Some(line), name: "Start".into(), value, remark: remark.into() }
        });
        self.values.iter().map(|(.., setting)| setting.clone()).chain(start).collect()
    }

    /// What looked like a setting and was not used, each with the reason.
    pub fn ignored(&self) -> &[Setting] {
        &self.ignored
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
            Setting { line: None, name: title(info).into(), value, remark }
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
