//! The steps that live input is rounded to before it is simulated. Links pack input as whole
//! numbers of them, so they can never change.

use super::TIME_SLACK;

/// Steps in a full turn of the view.
pub const VIEW_STEPS: i32 = 1024;

/// Steps in a full push of the stick.
pub const STICK_STEPS: i32 = 100;

/// When a tick starts, in seconds. Half a microsecond of rounding is within a keyframe's slack.
pub fn time(tick: u64, rate: f64) -> f64 {
    let per_second = (1.0 / TIME_SLACK).round();
    (tick as f64 / rate * per_second).round() / per_second
}

pub fn stick_steps(value: f64) -> i32 {
    (value.clamp(-1.0, 1.0) * f64::from(STICK_STEPS)).round() as i32
}

pub fn stick(steps: i32) -> f64 {
    f64::from(steps) / f64::from(STICK_STEPS)
}

/// The shortest way round: from half a turn back to just under half a turn on.
pub fn wrapped(steps: i32) -> i32 {
    (steps.rem_euclid(VIEW_STEPS) + VIEW_STEPS / 2) % VIEW_STEPS - VIEW_STEPS / 2
}

pub fn angle_steps(degrees: f64) -> i32 {
    wrapped((degrees % 360.0 / 360.0 * f64::from(VIEW_STEPS)).round() as i32)
}

pub fn angle(steps: i32) -> f64 {
    f64::from(steps) * 360.0 / f64::from(VIEW_STEPS)
}
