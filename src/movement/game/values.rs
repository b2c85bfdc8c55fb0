//! A game's own input and state. Both have a fixed size, so that saving and rewinding stay copies.

use serde::{Deserialize, Serialize};

/// An axis is stored in this many steps each way, so that every peer simulates the same number.
const AXIS_STEPS: f64 = i16::MAX as f64;

/// A declared button: see [`Level::declare_button`](crate::movement::Level::declare_button).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button(pub(super) usize);

/// A declared axis: see [`Level::declare_axis`](crate::movement::Level::declare_axis).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis(pub(super) usize);

/// A declared variable: see [`Level::declare_variable`](crate::movement::Level::declare_variable).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable(pub(super) usize);

#[cfg(feature = "tools")]
impl Button {
    pub(crate) fn at(index: usize) -> Self {
        Self(index)
    }
}

#[cfg(feature = "tools")]
impl Axis {
    pub(crate) fn at(index: usize) -> Self {
        Self(index)
    }
}

#[cfg(feature = "tools")]
impl Variable {
    pub(crate) fn at(index: usize) -> Self {
        Self(index)
    }
}

/// Where an input's value is kept.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "only a script has any"))]
pub enum InputSlot {
    Button(Button),
    Axis(Axis),
}

impl InputSlot {
    #[cfg(feature = "tools")]
    pub fn get(self, input: &GameInput) -> f64 {
        match self {
            Self::Button(button) => input.button(button).into(),
            Self::Axis(axis) => input.axis(axis),
        }
    }

    pub fn set(self, input: &mut GameInput, value: f64) {
        match self {
            Self::Button(button) => input.set_button(button, value != 0.0),
            Self::Axis(axis) => input.set_axis(axis, value),
        }
    }
}

/// The game's own buttons and axes, for one update. By default all are at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameInput {
    buttons: u16,
    axes: [i16; Self::MAX_AXES],
}

impl GameInput {
    /// The most buttons that a level can declare.
    pub const MAX_BUTTONS: usize = u16::BITS as usize;

    /// The most axes that a level can declare.
    pub const MAX_AXES: usize = 4;

    /// Whether a button is down.
    pub fn button(&self, button: Button) -> bool {
        self.buttons >> button.0 & 1 == 1
    }

    /// Presses or releases a button.
    pub fn set_button(&mut self, button: Button, down: bool) {
        self.buttons = self.buttons & !(1 << button.0) | u16::from(down) << button.0;
    }

    /// An axis, from -1 to 1.
    pub fn axis(&self, axis: Axis) -> f64 {
        (f64::from(self.axes[axis.0]) / AXIS_STEPS).max(-1.0)
    }

    /// Sets an axis. The value is held within -1 and 1 and rounded to 16 bits, and NaN is 0.
    pub fn set_axis(&mut self, axis: Axis, value: f64) {
        self.axes[axis.0] = (value.clamp(-1.0, 1.0) * AXIS_STEPS).round() as i16;
    }
}

/// The game's own variables, for one character. A flag is 0 or 1, and a vector takes three.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameState(pub(super) [f64; Self::MAX_VARIABLES]);

impl GameState {
    /// The most variables that a level can declare.
    pub const MAX_VARIABLES: usize = 16;

    /// A variable's value.
    pub fn get(&self, variable: Variable) -> f64 {
        self.0[variable.0]
    }

    /// Writes a variable, unless the value is NaN or beyond 10¹². Gives whether it did.
    pub fn set(&mut self, variable: Variable, value: f64) -> bool {
        let usable = crate::math::is_bounded(value);
        if usable {
            self.0[variable.0] = value;
        }
        usable
    }
}
