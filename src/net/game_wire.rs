//! How a game's own input and state travel. Each takes a spare value of a tag that the packet has
//! anyway, so a game that declares none pays not one byte.

use crate::movement::{GameInput, Mode, Switch, World};
use serde::{Deserialize, Serialize};

/// The parts of a move that are usually absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "PackedExtras", into = "PackedExtras")]
pub struct Extras {
    pub play: Option<usize>,
    pub game: GameInput,
}

#[derive(Serialize, Deserialize)]
enum PackedExtras {
    None,
    Play(usize),
    Game(Option<usize>, GameInput),
}

impl From<Extras> for PackedExtras {
    fn from(Extras { play, game }: Extras) -> Self {
        if game == GameInput::default() {
            play.map_or(Self::None, Self::Play)
        } else {
            Self::Game(play, game)
        }
    }
}

impl From<PackedExtras> for Extras {
    fn from(packed: PackedExtras) -> Self {
        match packed {
            PackedExtras::None => Self::default(),
            PackedExtras::Play(action) => Self { play: Some(action), ..Self::default() },
            PackedExtras::Game(play, game) => Self { play, game },
        }
    }
}

/// A character's mode, and the values of those variables that this kind of message carries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "PackedStatus", into = "PackedStatus")]
pub struct Status {
    pub mode: Mode,
    /// Present in [`Mode::Custom`], and only then.
    pub custom: Option<usize>,
    pub values: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
enum PackedStatus {
    Walking,
    NavWalking,
    Falling,
    Swimming,
    Flying,
    Custom(usize),
    WithValues(Mode, usize, Vec<f64>),
    None,
}

impl Status {
    pub fn of(world: &World, character: usize, switch: Switch) -> Self {
        let state = world.state(character);
        let values = world.level().declarations().values(switch, &state.game);
        Self { mode: state.mode, custom: state.custom_index(), values }
    }

    pub fn full_mode(&self) -> (Mode, Option<usize>) {
        (self.mode, self.custom)
    }
}

impl From<Status> for PackedStatus {
    fn from(Status { mode, custom, values }: Status) -> Self {
        let index = custom.unwrap_or(0);
        match mode {
            _ if !values.is_empty() => Self::WithValues(mode, index, values),
            Mode::Walking => Self::Walking,
            Mode::NavWalking => Self::NavWalking,
            Mode::Falling => Self::Falling,
            Mode::Swimming => Self::Swimming,
            Mode::Flying => Self::Flying,
            Mode::Custom => Self::Custom(index),
            Mode::None => Self::None,
        }
    }
}

impl From<PackedStatus> for Status {
    fn from(packed: PackedStatus) -> Self {
        let (mode, index, values) = match packed {
            PackedStatus::Walking => (Mode::Walking, 0, Vec::new()),
            PackedStatus::NavWalking => (Mode::NavWalking, 0, Vec::new()),
            PackedStatus::Falling => (Mode::Falling, 0, Vec::new()),
            PackedStatus::Swimming => (Mode::Swimming, 0, Vec::new()),
            PackedStatus::Flying => (Mode::Flying, 0, Vec::new()),
            PackedStatus::Custom(index) => (Mode::Custom, index, Vec::new()),
            PackedStatus::None => (Mode::None, 0, Vec::new()),
            PackedStatus::WithValues(mode, index, values) => (mode, index, values),
        };
        Self { mode, custom: (mode == Mode::Custom).then_some(index), values }
    }
}
