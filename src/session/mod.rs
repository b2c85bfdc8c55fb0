//! Live play: recording what a user does, seeking, branching, undo and what-if.
//!
//! A [`Run`] is the user's work, as data. A [`Playback`] simulates one scenario. A [`Session`] keeps
//! the two in step: `changes.rs` and `edits.rs` have all that changes the run, and `seeking.rs` all that moves
//! through it.

mod changes;
mod command;
mod divergence;
#[cfg(feature = "tools")]
mod edits;
mod ghosts;
#[cfg(feature = "tools")]
pub mod judge;
mod net_history;
mod picture;
mod playback;
#[cfg(feature = "tools")]
pub mod prebuilt;
mod recorder;
mod revision;
mod run;
#[cfg(feature = "tools")]
mod script;
mod seeking;
mod sharing;
pub mod stored;
#[cfg(all(test, feature = "tools"))]
mod tests;
mod timeline;
mod two_clients;

pub use command::Command;
pub use playback::Playback;
pub use run::Run;
#[cfg_attr(not(feature = "live"), expect(unused_imports))]
pub use {
    picture::{ActionPicture, action_pictures},
    run::{Action, Direction},
    seeking::{Seek, TickTrace},
};

use crate::scenario::{Scenario, ScenarioError};
use crate::share::Fingerprint;
use crate::sim::Simulation;
use ghosts::Ghosts;
use recorder::Recorder;
use revision::Revision;
use std::cell::{Ref, RefCell};
use std::rc::Rc;

/// What has happened since the page last asked, by which it keeps its own copies up to date.
#[derive(Default)]
pub struct Events {
    /// The frame on show was reached by a jump, and not by playing on.
    pub jumped: bool,
    /// The traces of the frames played since then.
    pub ticks: Vec<TickTrace>,
    /// The scenario has changed.
    pub changed: bool,
    /// The timeline, and each ghost's, is as it was only before this frame.
    pub rewritten_from: Option<u64>,
    /// The run before the what-if is another one, or there is none.
    pub ghosts_replaced: bool,
    pub level_changed: bool,
}

/// A run that is being played.
pub struct Session {
    /// Shared, and never borrowed during a simulation, so that the run outlives a panic in one.
    run: Rc<RefCell<Run>>,
    playback: Playback,
    recorder: Recorder,
    ghosts: Ghosts,
    /// The frame that is to be shown, once it has been simulated.
    goal: Option<u64>,
    /// The user has taken control, and has not left that stretch of play since.
    in_control: bool,
    /// How the run went for the sender of its link, until that has been compared or the run changes.
    fingerprint: Option<Fingerprint>,
    events: Events,
}

impl Session {
    /// The level that `earlier` has built is used again if it is the same one.
    pub fn new(scenario: Scenario, earlier: Option<&Simulation>) -> Result<Self, ScenarioError> {
        Ok(Self::of(Run::new(Revision::new(scenario.clone())), Playback::new(scenario, earlier)?))
    }

    /// Takes up a run that was stored, at frame 0.
    pub fn resume(run: Run) -> Result<Self, ScenarioError> {
        let playback = Playback::new(Scenario::checked(run.present.document()?)?, None)?;
        Ok(Self::of(run, playback))
    }

    fn of(run: Run, playback: Playback) -> Self {
        Self {
            run: Rc::new(RefCell::new(run)),
            playback,
            recorder: Recorder::default(),
            ghosts: Ghosts::default(),
            goal: None,
            in_control: false,
            fingerprint: None,
            events: Events::default(),
        }
    }

    /// A new run with the same level and settings, and a server and two clients.
    pub fn with_two_clients(&self) -> Result<Self, ScenarioError> {
        let mut document = self.run().present.reset().document()?;
        let start = self.playback.timeline.snapshot_before(0);
        two_clients::add_two_clients(&mut document, start.hosts[0].peer.world());
        Self::new(Scenario::checked(document)?, Some(self.playback.simulation()))
    }

    pub fn run(&self) -> Ref<'_, Run> {
        self.run.borrow()
    }

    pub fn shared_run(&self) -> Rc<RefCell<Run>> {
        self.run.clone()
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn take_events(&mut self) -> Events {
        std::mem::take(&mut self.events)
    }
}
