//! A session from a link, and as one.

use super::Session;
use crate::scenario::ScenarioError;
use crate::scenario::presentation::Presentation;
use crate::share::{Fingerprint, Replay, Shared};

impl Session {
    /// The fingerprint covers as much of the recording as has been surveyed.
    pub fn shared(&self, presentation: Presentation) -> Result<Shared, ScenarioError> {
        let (scenario, timeline) = (self.run().presented(presentation)?, self.playback.timeline());
        let last_tick = scenario.last_tick().min(timeline.end());
        let fingerprint = Fingerprint::of(last_tick, &mut timeline.hashes().iter().copied());
        Ok(Shared { scenario, fingerprint })
    }

    /// Says how the run went for the sender of its link.
    pub fn expect_replay(&mut self, fingerprint: Fingerprint) {
        self.fingerprint = Some(fingerprint);
    }

    /// Gives the comparison with the sender's run once, when all of it has been surveyed.
    pub fn take_replay(&mut self) -> Option<Replay> {
        let timeline = self.playback.timeline();
        let sent = self.fingerprint.take_if(|sent| timeline.end() >= sent.last_tick())?;
        let replay = sent.compare_hashes(&mut timeline.hashes().iter().copied());
        Some(
            replay.with_changes(self.playback.document(), |tick| {
                timeline.snapshot_before(tick).clone()
            }),
        )
    }
}
