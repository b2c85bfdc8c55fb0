//! Unreal's rules and ours, as one switch over the guards.

use super::{ParamInfo, Params, Slot};
use serde::{Deserialize, Serialize};

/// Whether the guards, which are our departures from Unreal's rules, start on or off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rules {
    /// Every guard is on.
    #[default]
    Guarded,
    /// Every guard is off, so Unreal's faults show.
    Unreal,
}

impl ParamInfo {
    /// Whether it is a switch that is on under guarded rules, and off under Unreal's.
    pub fn is_guard(&self) -> bool {
        matches!(self.group, "Guards" | "Network: guards")
    }
}

impl Params {
    /// The defaults under a set of rules.
    pub fn under(rules: Rules) -> Self {
        let mut params = Self::default();
        if rules == Rules::Unreal {
            for info in ParamInfo::all().iter().filter(|info| info.is_guard()) {
                if let Slot::Flag(on) = (info.slot)(&mut params) {
                    *on = false;
                }
            }
        }
        params
    }
}
