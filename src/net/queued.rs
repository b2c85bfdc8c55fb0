//! The launch, impulse and force that wait for a character's next move.

use crate::movement::State;
use glam::DVec3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Queued {
    launch: Option<DVec3>,
    impulse: DVec3,
    force: DVec3,
}

impl Queued {
    pub fn of(state: &State) -> Self {
        Self {
            launch: state.pending_launch,
            impulse: state.pending_impulse,
            force: state.pending_force,
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// What has been queued since `earlier`.
    pub fn since(self, earlier: Self) -> Self {
        Self {
            launch: self.launch.filter(|&launch| earlier.launch != Some(launch)),
            impulse: self.impulse - earlier.impulse,
            force: self.force - earlier.force,
        }
    }

    pub fn then(self, later: Self) -> Self {
        Self {
            launch: later.launch.or(self.launch),
            impulse: self.impulse + later.impulse,
            force: self.force + later.force,
        }
    }

    pub fn put_in(self, state: &mut State) {
        state.pending_launch = self.launch;
        (state.pending_impulse, state.pending_force) = (self.impulse, self.force);
    }
}
