//! A session's recording as a link.

use super::Session;
use crate::scenario::presentation::Presentation;
use crate::scenario::{Scenario, ScenarioError};
use crate::share::{Fingerprint, Replay, Shared};

impl Session {
    /// The recording, to be opened as `presentation` says.
    pub fn presented(&self, presentation: Presentation) -> Result<Scenario, ScenarioError> {
        let mut document = self.recording().document;
        document.presentation = presentation;
        Scenario::checked(document)
    }

    /// The fingerprint covers as much of the recording as has been surveyed.
    pub fn shared(&self, presentation: Presentation) -> Result<Shared, ScenarioError> {
        let scenario = self.presented(presentation)?;
        let last_tick = scenario.last_tick().min(self.timeline.end());
        let fingerprint = Fingerprint::of(last_tick, &mut self.timeline.hashes().iter().copied());
        Ok(Shared { scenario, fingerprint })
    }

    /// `None` until all that the fingerprint covers has been surveyed.
    pub fn replay_against(&self, fingerprint: &Fingerprint) -> Option<Replay> {
        (self.timeline.end() >= fingerprint.last_tick())
            .then(|| fingerprint.compare_hashes(&mut self.timeline.hashes().iter().copied()))
    }
}
