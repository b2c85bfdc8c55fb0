//! A character's settings, and access to them by name.

mod not_modelled;
mod rules;
mod table;
mod value;

#[cfg(feature = "tools")]
pub(crate) use not_modelled::not_modelled;
pub use rules::Rules;
pub use table::Params;
pub use value::{ParamValue, PlaneAxis, RootMotionMode, Smoothing};

use super::Mode;
use super::game::Sprint;
use crate::collision::Capsule;
use crate::math::{slope_degrees, slope_normal_z};
use crate::spelling::suggestion;
use std::fmt;
use std::ops::RangeInclusive;
use value::Slot;

/// Describes one setting, for panels, documents and readers.
#[derive(Debug)]
#[non_exhaustive]
pub struct ParamInfo {
    /// Its name in a scenario.
    pub name: &'static str,
    /// Unreal's name for it; empty for one of our own.
    pub unreal_name: &'static str,
    /// The heading that it is listed under.
    pub group: &'static str,
    /// Its unit, if it has one.
    pub unit: &'static str,
    /// One line on what it does.
    pub meaning: &'static str,
    /// The values worth trying.
    pub usual: RangeInclusive<f64>,
    /// The values accepted.
    pub limits: RangeInclusive<f64>,
    slot: fn(&mut Params) -> Slot<'_>,
}

/// Why a setting was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParamError(String);

impl fmt::Display for ParamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ParamError {}

fn same_letters(a: &str, b: &str) -> bool {
    let letters = |text| str::bytes(text).filter(|&c| c != b'_').map(|c| c.to_ascii_lowercase());
    !a.is_empty() && letters(a).eq(letters(b))
}

impl ParamInfo {
    /// Every setting, in the order in which they are listed.
    pub fn all() -> &'static [ParamInfo] {
        table::TABLE
    }

    /// Finds a setting by our name or Unreal's, in any letter case.
    pub fn find(name: &str) -> Result<&'static ParamInfo, ParamError> {
        let all = || Self::all().iter();
        all()
            .find(|info| same_letters(name, info.name) || same_letters(name, info.unreal_name))
            .ok_or_else(|| {
                let hint = suggestion(name, &mut all().map(|info| info.name));
                let unknown = || format!("there is no such parameter.{hint}");
                ParamError(not_modelled::not_modelled(name).map_or_else(unknown, String::from))
            })
    }

    /// The words that it accepts, if it is a choice.
    pub fn choices(&self) -> &'static [&'static str] {
        (self.slot)(&mut Params::default()).choices()
    }

    /// Unreal's name for it, or ours where it has none.
    #[cfg(feature = "tools")]
    pub(crate) fn label(&self) -> &'static str {
        if self.unreal_name.is_empty() { self.name } else { self.unreal_name }
    }

    /// Whether it takes only whole numbers.
    pub fn is_count(&self) -> bool {
        matches!((self.slot)(&mut Params::default()), Slot::Count(_))
    }

    /// Its value in a set of settings.
    pub fn get(&self, params: &Params) -> ParamValue {
        (self.slot)(&mut params.clone()).get()
    }
}

impl Params {
    /// Sets one by name, checking its type and limits. The walkable angle and z follow each other.
    pub fn set(&mut self, name: &str, value: &ParamValue) -> Result<(), ParamError> {
        let info = ParamInfo::find(name)?;
        (info.slot)(self).set(value, &info.limits).map_err(ParamError)?;
        match info.name {
            "walkable_floor_angle" => {
                self.walkable_floor_z = slope_normal_z(self.walkable_floor_angle)
            }
            "walkable_floor_z" => self.walkable_floor_angle = slope_degrees(self.walkable_floor_z),
            _ => {}
        }
        Ok(())
    }

    /// The z of the normal of the steepest walkable slope.
    pub fn walkable_floor_z(&self) -> f64 {
        self.walkable_floor_z
    }

    /// The character's capsule, standing or crouched.
    #[inline]
    pub fn capsule(&self, crouched: bool) -> Capsule {
        let standing = self.capsule_half_height;
        let half_height = if crouched { self.crouched_half_height.min(standing) } else { standing };
        Capsule::new(self.capsule_radius, half_height)
    }

    /// The speed cap of a mode, at full input and without a game's hooks.
    #[inline]
    pub fn max_speed(&self, mode: Mode, crouched: bool, sprinting: bool) -> f64 {
        let stock = match mode {
            Mode::Walking | Mode::NavWalking if crouched => self.max_walk_speed_crouched,
            Mode::Walking | Mode::NavWalking | Mode::Falling => self.max_walk_speed,
            Mode::Swimming => self.max_swim_speed,
            Mode::Flying => self.max_fly_speed,
            Mode::Custom => self.max_custom_movement_speed,
            Mode::None => 0.0,
        };
        if sprinting { Sprint::cap(self, mode, crouched, stock) } else { stock }
    }

    /// Vertical acceleration in cm/s², negative downward.
    pub fn gravity(&self) -> f64 {
        self.gravity_z * self.gravity_scale
    }
}
