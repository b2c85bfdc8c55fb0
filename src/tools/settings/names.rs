//! The names that a setting goes by in pasted text.

use crate::movement::{ParamInfo, ParamValue, Params, not_modelled};
use crate::tools::wording::brief;
use std::collections::HashMap;

pub fn title(info: &ParamInfo) -> &'static str {
    if info.unreal_name.is_empty() { info.name } else { info.unreal_name }
}

pub fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).map(|c| c.to_ascii_lowercase()).collect()
}

/// Every setting under each name that it goes by: a setter, a project default, a panel's label.
pub fn names() -> HashMap<String, &'static ParamInfo> {
    let mut names = HashMap::new();
    for info in ParamInfo::all() {
        let own = letters(info.name);
        let other: &[&str] = match info.name {
            "gravity_z" => &["defaultgravityz", "globalgravityz"],
            "terminal_velocity" => &["defaultterminalvelocity"],
            "fluid_friction" => &["defaultfluidfriction"],
            "rotation_rate" => &["rotationrateyaw"],
            "constrain_to_plane" => &["setplaneconstraintenabled", "planeconstraintenabled"],
            "client_authorative_position" => &["clientauthoritativeposition"],
            _ => &[],
        };
        let spellings = [format!("set{own}"), own, letters(title(info))];
        names.extend(
            spellings
                .into_iter()
                .chain(other.iter().map(|&name| name.into()))
                .map(|name| (name, info)),
        );
    }
    names
}

/// The setting and axis of a name such as `PlaneConstraintNormal.Y`.
pub fn vector_part(
    name: &str,
    names: &HashMap<String, &'static ParamInfo>,
) -> Option<(&'static ParamInfo, usize)> {
    let (whole, part) = name.split_once('.')?;
    let axis = ["X", "Y", "Z"].iter().position(|axis| axis.eq_ignore_ascii_case(part))?;
    let info = *names.get(&letters(whole))?;
    matches!(info.get(&Params::default()), ParamValue::Vector(_)).then_some((info, axis))
}

/// Why a name is ignored, with the setting that it may be a slip for.
pub fn nearest(name: &str) -> String {
    /// Letters. Unreal has many names that are only a word apart.
    const SLIP: usize = 2;
    if let Some(remark) = not_modelled(name) {
        return remark.into();
    }
    let name = letters(&brief(name));
    let slip = |info: &&ParamInfo| {
        let known = letters(title(info));
        known.len().abs_diff(name.len()) <= SLIP
            && strsim::osa_distance(&known, &name) <= SLIP.min(name.len() / 5)
    };
    match ParamInfo::all().iter().find(slip) {
        Some(info) => format!("There is no such setting. Did you mean {}?", title(info)),
        None => "SweepLab has no such setting.".into(),
    }
}
