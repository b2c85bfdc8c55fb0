//! The sentences for what peers do with moves, replies and updates.

use crate::movement::trace::NetStep;
use std::fmt::{Formatter, Result};

impl NetStep {
    pub(super) fn write(self, f: &mut Formatter<'_>, timestamp: f64, amount: f64) -> Result {
        // One template, since each `write!` costs the embed more than its words do.
        let (before, after) = match self {
            Self::StateSent => return write!(f, "Takes state {amount} for the other players."),
            Self::StateArrived => return write!(f, "State {amount} arrives from the server."),
            Self::Saved => ("Saves", ""),
            Self::Combined => ("Rewinds the waiting move, and combines it with", ""),
            Self::NotCombined => ("The waiting move can't be combined with", ""),
            Self::Held => ("Holds", " until the send interval has passed"),
            Self::Sent => ("Sends", ""),
            Self::SentAgain => ("Sends", " again: it is important, and has no ack yet"),
            Self::Stale => ("Drops", ": it is a repeat, or a later one has overtaken it"),
            Self::Run => ("Runs", ""),
            Self::Replayed => ("Replays", ""),
            Self::AckSent => ("Acknowledges", ""),
            Self::CorrectionSent => ("Sends a correction of", ""),
            Self::ReplySkipped => ("Does not answer", ": the last such reply was too recent"),
            Self::Acked => ("An ack frees the saved moves up to", ""),
            Self::CorrectionArrived => ("A correction arrives for", ""),
            Self::CorrectionUnmatched => {
                ("A correction is ignored, because", " is no longer saved")
            }
        };
        write!(f, "{before} the move of {timestamp:.3} s{after}")?;
        if matches!(self, Self::Saved | Self::Run | Self::Replayed) {
            write!(f, ", {:.2} ms long", amount * 1000.0)?;
        }
        f.write_str(".")
    }
}
