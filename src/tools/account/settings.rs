//! All that can be changed about a run, and the values worth trying for each.

use super::phases::Watched;
use crate::movement::{ParamInfo, ParamValue, Params};
use crate::scenario::Document;
use crate::tools::wording::significant;
use std::ops::RangeInclusive;

/// How much a flipped switch counts beside a halved or doubled number. Switching a mechanism off
/// always breaks something, and a feature that is not in use is a cure and not a cause.
const CHANGED_SWITCH: f64 = 1.25;
const GUARD: f64 = 1.0;
const MECHANISM: f64 = 0.5;
const UNUSED: f64 = 0.3;

/// A setting, or a condition of the run.
pub struct Setting {
    /// As a what-if names it.
    pub name: String,
    pub label: String,
    pub now: ParamValue,
    /// Its default, if it has been changed from that.
    pub default: Option<ParamValue>,
    /// Values to try. Numbers are in order, and may include `now`.
    pub values: Vec<ParamValue>,
    /// It takes only whole numbers.
    pub whole: bool,
    /// It can't be changed in the middle of a run.
    pub from_spawn: bool,
    pub weight: f64,
    /// What a guard or mechanism does.
    pub meaning: &'static str,
    span: f64,
}

impl Setting {
    fn new(name: &str, label: &str, now: ParamValue) -> Self {
        let values =
            if let ParamValue::Flag(on) = now { vec![ParamValue::Flag(!on)] } else { Vec::new() };
        let (name, label) = (name.into(), label.into());
        Self {
            name,
            label,
            now,
            default: None,
            values,
            whole: false,
            from_spawn: true,
            weight: 1.0,
            meaning: "",
            span: 1.0,
        }
    }

    /// Half, double, and the ends of the usual range, beyond which thresholds are not looked for.
    fn ranging(mut self, usual: RangeInclusive<f64>, limits: RangeInclusive<f64>) -> Self {
        let ParamValue::Number(now) = self.now else { return self };
        let (low, high) = usual.into_inner();
        let default =
            if let Some(ParamValue::Number(default)) = self.default { default } else { now };
        let nudges = if now == 0.0 {
            [(low + high) / 8.0, (low + high) / 2.0]
        } else {
            [now / 2.0, now * 2.0]
        };
        let mut values: Vec<_> = (nudges.into_iter().chain([low, high, default, now]))
            .map(|value| {
                if self.whole { value.round() } else { value }.clamp(*limits.start(), *limits.end())
            })
            .collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        (self.values, self.span) =
            (values.into_iter().map(ParamValue::Number).collect(), high - low);
        self
    }

    fn of_params(info: &'static ParamInfo, params: &Params, defaults: &Params) -> Self {
        let (now, default) = (info.get(params), info.get(defaults));
        let is_mechanism = matches!(info.group, "Mechanisms" | "Network: switches");
        let weight = match now {
            _ if info.is_guard() => GUARD,
            // These space corrections out, and cause none.
            _ if info.name.starts_with("network_min_time_between") && now == default => UNUSED,
            ParamValue::Number(number) if number != 0.0 => 1.0,
            _ if now != default => CHANGED_SWITCH,
            ParamValue::Flag(true) if !is_mechanism => 1.0,
            ParamValue::Flag(true) | ParamValue::Choice(_) => MECHANISM,
            _ => UNUSED,
        };
        let mut setting = Self {
            default: (now != default).then_some(default),
            whole: info.is_count(),
            from_spawn: info.name == "default_land_movement_mode",
            meaning: if info.is_guard() { info.meaning } else { "" },
            weight,
            ..Self::new(info.name, info.label(), now)
        };
        let words = info.choices().iter().map(|&word| ParamValue::Choice(word.into()));
        setting.values.extend(words.filter(|word| *word != setting.now));
        setting.ranging(info.usual.clone(), info.limits.clone())
    }

    /// How large a change is, in doublings. From or to zero, a quarter of the usual range is one.
    pub fn size_of(&self, value: &ParamValue) -> f64 {
        match (&self.now, value) {
            (ParamValue::Number(now), ParamValue::Number(value)) if now * value > 0.0 => {
                libm::log2(value / now).abs()
            }
            (ParamValue::Number(now), ParamValue::Number(value)) => {
                (4.0 * (value - now).abs() / self.span).max(if *now == 0.0 { 0.0 } else { 3.0 })
            }
            _ => 1.0,
        }
    }

    /// As in "halving it to 4".
    pub fn change_to(&self, value: &ParamValue) -> String {
        let (ParamValue::Number(now), ParamValue::Number(new)) = (&self.now, value) else {
            return match value {
                ParamValue::Flag(on) => format!("switching it {}", if *on { "on" } else { "off" }),
                _ => format!("{value} in place of {}", self.now),
            };
        };
        let (old, shown) = (significant(*now, 4), significant(*new, 4));
        if self.default.as_ref() == Some(value) {
            format!("putting it back from {old} to its default of {shown}")
        } else if *new == now / 2.0 {
            format!("halving it to {shown}")
        } else if *new == now * 2.0 {
            format!("doubling it to {shown}")
        } else {
            format!("{} it from {old} to {shown}", if new > now { "raising" } else { "lowering" })
        }
    }
}

fn of_script(document: &Document) -> Vec<Setting> {
    let Some(script) = &document.script else { return Vec::new() };
    let tuning = script.tuning.iter().map(|(name, tuning)| {
        let [a, b] = [tuning.value / 4.0, tuning.value * 4.0];
        let usual = tuning.min.unwrap_or(a.min(b))..=tuning.max.unwrap_or(a.max(b));
        let limits = tuning.min.unwrap_or(f64::MIN)..=tuning.max.unwrap_or(f64::MAX);
        let name = format!("tuning.{name}");
        Setting::new(&name, &name, ParamValue::Number(tuning.value)).ranging(usual, limits)
    });
    let inputs = script.inputs.names().map(|name| format!("inputs.{name}.sent"));
    let variables = script.state.names().flat_map(|name| {
        ["checked", "corrected", "rewound", "replicated"]
            .map(|switch| format!("state.{name}.{switch}"))
    });
    let off = ParamValue::Flag(false);
    let mistakes = inputs
        .chain(variables)
        .filter(|name| document.setting_at(name, 0, 0.0) == Some(off.clone()));
    let mend = |name: String| Setting {
        weight: CHANGED_SWITCH,
        ..Setting::new(&name, &name, off.clone())
    };
    tuning.chain(mistakes.map(mend)).collect()
}

fn conditions(document: &Document) -> impl Iterator<Item = Setting> {
    let rate = document.tick_rate;
    let all = [
        ("tick_rate", "The tick rate", rate / 2.0..=rate * 2.0, 1.0..=1000.0),
        ("latency_ms", "Latency, in ms", 0.0..=0.0, 0.0..=10_000.0),
        ("jitter_ms", "Jitter, in ms", 0.0..=0.0, 0.0..=10_000.0),
        ("loss", "Packet loss", 0.0..=0.0, 0.0..=1.0),
    ];
    all.into_iter().filter_map(|(name, label, usual, limits)| {
        Some(Setting::new(name, label, document.setting_at(name, 0, 0.0)?).ranging(usual, limits))
    })
}

/// `params` are the character's as the changes begin.
pub fn all(document: &Document, params: &Params, watched: &Watched) -> Vec<Setting> {
    let defaults = Params::under(document.rules.unwrap_or_default());
    let applies = |info: &&ParamInfo| match info.name {
        // The walkable angle under another name.
        "walkable_floor_z" => false,
        // GravityScale does the same, and is the character's own.
        "gravity_z" => params.gravity_z != defaults.gravity_z,
        // Another mode changes any run, so it is tried only where the mode is seen to be in the way.
        "default_land_movement_mode" => watched.phases.iter().any(|phase| phase.dropped != 0.0),
        _ => document.network.is_some() || !info.group.starts_with("Network"),
    };
    let own = ParamInfo::all()
        .iter()
        .filter(applies)
        .map(|info| Setting::of_params(info, params, &defaults));
    let mut all: Vec<_> = own.chain(of_script(document)).chain(conditions(document)).collect();
    for setting in all.iter_mut().filter(|setting| setting.name == "default_land_movement_mode") {
        (setting.values, setting.weight) =
            (vec![ParamValue::Choice("flying".into())], CHANGED_SWITCH);
    }
    all.retain(|setting| setting.values.iter().any(|value| *value != setting.now));
    all
}
