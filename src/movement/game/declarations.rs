//! The names of a game's inputs and variables, and how the network treats each.
//!
//! Every switch is on at first, which predicts correctly. Each one that is turned off is one of
//! the classic mistakes in extending Unreal's movement.

use super::{Axis, Button, GameInput, GameState, Variable};
use crate::math::is_bounded;
use std::fmt;

/// In the variable's own unit. It forgives the rounding of a timer after a lost move, and is
/// under a 60 Hz frame.
const DEFAULT_TOLERANCE: f64 = 0.01;

/// Describes a button or an axis.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputSpec {
    /// What traces and stories call it.
    pub name: String,
    /// It travels in each saved move. Off, neither the server nor a replay sees it.
    pub sent: bool,
}

impl InputSpec {
    /// An input that is sent.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), sent: true }
    }
}

/// Describes a variable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VariableSpec {
    /// What traces and stories call it.
    pub name: String,
    /// Its value when a character spawns.
    pub initial: f64,
    /// The server's check passes a client's value that is this close to its own.
    pub tolerance: f64,
    /// The client reports it and the server compares it. Off, it can drift unseen.
    pub checked: bool,
    /// A correction carries it. Off, a replay starts from the client's present value.
    pub corrected: bool,
    /// Combining two moves takes it back to before the first. Off, that move counts twice.
    pub rewound: bool,
    /// Other players are told it. Off, their copies never learn it.
    pub replicated: bool,
    /// It is only ever true or false.
    pub(crate) is_flag: bool,
    /// False if only a script's `tick` and RPCs name it.
    pub(crate) is_used_in_moves: bool,
}

impl VariableSpec {
    /// A variable with every switch on, and a tolerance of 0.01.
    pub fn new(name: impl Into<String>, initial: f64) -> Self {
        Self {
            name: name.into(),
            initial,
            tolerance: DEFAULT_TOLERANCE,
            checked: true,
            corrected: true,
            rewound: true,
            replicated: true,
            is_flag: false,
            is_used_in_moves: true,
        }
    }

    /// Whether the server's check would pass one value for the other.
    pub(crate) fn agrees(&self, a: f64, b: f64) -> bool {
        (a - b).abs() <= self.tolerance
    }

    /// Whether a difference in it can cause a correction.
    pub(crate) fn affects_prediction(&self) -> bool {
        self.checked || self.is_used_in_moves
    }

    /// A value as a story shows it.
    pub(crate) fn shown(&self, value: f64) -> String {
        if self.is_flag { (value != 0.0).to_string() } else { format!("{value:.4}") }
    }
}

/// One of a variable's switches.
#[derive(Clone, Copy)]
pub(crate) enum Switch {
    Checked,
    Corrected,
    Rewound,
    Replicated,
}

/// Why an input or a variable can't be declared.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeclarationError {
    /// There are this many of its kind already, which is the limit.
    TooMany(usize),
    /// Another input, or another variable, has this name.
    NameTaken(String),
    /// The initial value or the tolerance is NaN or beyond 10¹², or the tolerance is negative.
    BadNumber,
}

impl fmt::Display for DeclarationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooMany(limit) => write!(f, "at most {limit} of this kind can be declared"),
            Self::NameTaken(name) => write!(f, "the name {name:?} is declared already"),
            Self::BadNumber => f.write_str(
                "the initial value and tolerance must be finite, and the tolerance not negative",
            ),
        }
    }
}

impl std::error::Error for DeclarationError {}

/// All that a level has declared, in order. Every peer must declare the same.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Declarations {
    buttons: Vec<InputSpec>,
    axes: Vec<InputSpec>,
    variables: Vec<VariableSpec>,
    /// The variable that replaces the capsule's half height, unless it is 0.
    pub(in crate::movement) half_height: Option<Variable>,
}

/// Adds to a list that has room, and gives the index.
fn push<T>(list: &mut Vec<T>, spec: T, limit: usize) -> Result<usize, DeclarationError> {
    if list.len() == limit {
        return Err(DeclarationError::TooMany(limit));
    }
    list.push(spec);
    Ok(list.len() - 1)
}

impl Declarations {
    /// The buttons.
    pub fn buttons(&self) -> impl Iterator<Item = (Button, &InputSpec)> {
        (0..).map(Button).zip(&self.buttons)
    }

    /// The axes.
    pub fn axes(&self) -> impl Iterator<Item = (Axis, &InputSpec)> {
        (0..).map(Axis).zip(&self.axes)
    }

    /// The variables.
    pub fn variables(&self) -> impl Iterator<Item = (Variable, &VariableSpec)> {
        (0..).map(Variable).zip(&self.variables)
    }

    fn check_input_name(&self, name: &str) -> Result<(), DeclarationError> {
        let taken = self.buttons.iter().chain(&self.axes).any(|spec| spec.name == name);
        if taken { Err(DeclarationError::NameTaken(name.into())) } else { Ok(()) }
    }

    pub(in crate::movement) fn add_button(
        &mut self,
        spec: InputSpec,
    ) -> Result<Button, DeclarationError> {
        self.check_input_name(&spec.name)?;
        push(&mut self.buttons, spec, GameInput::MAX_BUTTONS).map(Button)
    }

    pub(in crate::movement) fn add_axis(
        &mut self,
        spec: InputSpec,
    ) -> Result<Axis, DeclarationError> {
        self.check_input_name(&spec.name)?;
        push(&mut self.axes, spec, GameInput::MAX_AXES).map(Axis)
    }

    pub(in crate::movement) fn add_variable(
        &mut self,
        spec: VariableSpec,
    ) -> Result<Variable, DeclarationError> {
        if self.variables.iter().any(|held| held.name == spec.name) {
            return Err(DeclarationError::NameTaken(spec.name));
        }
        if !(is_bounded(spec.initial) && is_bounded(spec.tolerance) && spec.tolerance >= 0.0) {
            return Err(DeclarationError::BadNumber);
        }
        push(&mut self.variables, spec, GameState::MAX_VARIABLES).map(Variable)
    }

    pub(super) fn name_of(&self, variable: Variable) -> &str {
        self.variables.get(variable.0).map_or("", |spec| &spec.name)
    }

    /// The half height that the game has given a character, in place of its settings'.
    #[inline]
    pub(in crate::movement) fn own_half_height(&self, state: &GameState) -> Option<f64> {
        self.half_height.map(|variable| state.get(variable)).filter(|&height| height > 0.0)
    }

    pub(crate) fn initial_state(&self) -> GameState {
        let mut state = GameState::default();
        self.variables().for_each(|(variable, spec)| state.0[variable.0] = spec.initial);
        state
    }

    /// The part of an input that a saved move holds.
    pub(crate) fn sent_part(&self, input: &GameInput) -> GameInput {
        let mut sent = GameInput::default();
        if *input == sent {
            return sent;
        }
        for (button, spec) in self.buttons() {
            sent.set_button(button, spec.sent && input.button(button));
        }
        for (axis, _) in self.axes().filter(|(_, spec)| spec.sent) {
            sent.set_axis(axis, input.axis(axis));
        }
        sent
    }

    /// The variables that have a switch on.
    pub(crate) fn with(&self, switch: Switch) -> impl Iterator<Item = (Variable, &VariableSpec)> {
        self.variables().filter(move |(_, spec)| match switch {
            Switch::Checked => spec.checked,
            Switch::Corrected => spec.corrected,
            Switch::Rewound => spec.rewound,
            Switch::Replicated => spec.replicated,
        })
    }

    /// The values of the variables that have a switch on, in order.
    pub(crate) fn values(&self, switch: Switch, state: &GameState) -> Vec<f64> {
        let mut values = Vec::new();
        for (variable, _) in self.with(switch) {
            values.push(state.get(variable));
        }
        values
    }

    /// Whether a list from a packet could be one that `values` gave.
    pub(crate) fn fits(&self, switch: Switch, values: &[f64]) -> bool {
        values.len() == self.with(switch).count() && values.iter().copied().all(is_bounded)
    }

    /// A state with a list from `values` written over it.
    pub(crate) fn overwritten(
        &self,
        switch: Switch,
        mut state: GameState,
        values: &[f64],
    ) -> GameState {
        for ((variable, _), &value) in self.with(switch).zip(values) {
            state.set(variable, value);
        }
        state
    }

    /// The variables that have a switch on from one state, and the others from another.
    pub(crate) fn merged(&self, switch: Switch, on: &GameState, mut off: GameState) -> GameState {
        for (variable, _) in self.with(switch) {
            off.set(variable, on.get(variable));
        }
        off
    }
}
