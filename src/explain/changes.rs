//! A tick's changes of position and velocity, summed by cause.

use crate::movement::trace::{Cause, Event};
use crate::net::describe::vector;
use glam::DVec3;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

/// Centimetres, or cm/s. A smaller change does not show at two decimals.
const UNSEEN: f64 = 0.005;

/// All that one cause did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Total {
    /// What did it.
    #[cfg_attr(feature = "wasm", tsify(type = "ChangeCause"))]
    pub cause: Cause,
    /// The same in words.
    pub label: &'static str,
    /// Centimetres added to the position.
    pub position: DVec3,
    /// Cm/s added to the velocity.
    pub velocity: DVec3,
}

impl Cause {
    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Input => "Input",
            Self::SpeedCap => "The speed cap",
            Self::Friction => "Friction",
            Self::Braking => "Braking deceleration",
            Self::DeadStop => "The dead stop at low speed",
            Self::Drag => "Fluid drag",
            Self::Gravity => "Gravity",
            Self::Water => "Water",
            Self::Jump => "The jump",
            Self::Launch => "A launch",
            Self::Force => "Impulses and forces",
            Self::Hit => "A hit",
            Self::Plane => "The plane constraint",
            Self::Mode => "The mode's limits",
            Self::Ledge => "Refusing a ledge",
            Self::Hop => "A hop",
            Self::RootMotion => "Root motion",
            Self::DroppedRootMotion => "Root motion that the mode drops",
            Self::Platform => "The platform",
            Self::Move => "The move",
            Self::Slide => "Sliding",
            Self::Step => "Stepping",
            Self::FloorGap => "Keeping the floor gap",
            Self::PushOut => "A push-out",
            Self::Crouch => "Crouching or standing",
            Self::NavMesh => "The navigation mesh",
            Self::Game => "The game's code",
            Self::Recording => "Going back to the recorded state",
            Self::Correction => "The correction",
            Self::Combining => "The rewind to combine moves",
            Self::ClientAuthority => "Taking the client's position",
            Self::Update => "The server's update",
            Self::Interpolation => "Interpolating between updates",
        }
    }
}

impl Total {
    pub(super) fn new(cause: Cause, position: DVec3, velocity: DVec3) -> Self {
        Self { cause, label: cause.label(), position, velocity }
    }

    /// Adds an event to the totals, if it is a change. They are in the order first met.
    pub(crate) fn add(totals: &mut Vec<Self>, event: &Event) {
        let Event::Change { cause, position, velocity } = *event else { return };
        match totals.iter_mut().find(|total| total.cause == cause) {
            Some(total) => {
                *total = Self::new(cause, total.position + position, total.velocity + velocity);
            }
            None => totals.push(Self::new(cause, position, velocity)),
        }
    }

    pub(crate) fn shows(&self) -> bool {
        self.position.length() >= UNSEEN || self.velocity.length() >= UNSEEN
    }
}

impl Display for Total {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let moves = self.position != DVec3::ZERO;
        write!(f, "{}:", self.label)?;
        if moves {
            write!(f, " position by {} cm", vector(self.position))?;
        }
        if self.velocity != DVec3::ZERO {
            let comma = if moves { "," } else { "" };
            write!(f, "{comma} velocity by {} cm/s", vector(self.velocity))?;
        }
        f.write_str(".")
    }
}
