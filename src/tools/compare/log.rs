//! A log of where the real game's character was.

use super::{lines, table};
use crate::tools::ReadError;
use crate::tools::parse::{Read, check_size, has_vector, refuse, typed_text};
use crate::tools::wording::grouped;
use glam::DVec3;

/// The most bytes in a log.
pub const MAX_BYTES: usize = 200_000_000;

/// Over four hours at 120 Hz.
const MAX_SAMPLES: usize = 2_000_000;

/// Centimetres from the origin: 1,000 km, as in a scenario.
const FARTHEST: f64 = 1e8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sample {
    pub line: usize,
    pub time: f64,
    pub position: DVec3,
}

/// Positions in order of time.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Log {
    pub(crate) samples: Vec<Sample>,
    /// Times count frames, and not seconds.
    pub(super) in_frames: bool,
    /// Lines that may have been meant as positions, and gave none.
    pub(super) skipped: usize,
    pub(super) notes: Vec<String>,
}

impl Log {
    /// Reads a table of time, x, y and z, or lines that hold Unreal's vectors, in UTF-8 or UTF-16.
    pub fn read(text: &[u8]) -> Result<Self, ReadError> {
        check_size(text.len(), MAX_BYTES)?;
        let text = typed_text(text)?;
        let mut log = Self::default();
        match text.lines().any(has_vector) {
            true => lines::read(&text, &mut log)?,
            false => table::read(&text, &mut log)?,
        }
        if log.samples.is_empty() {
            refuse!(
                "there are no positions in it. Give rows of time, x, y, z, or lines such as `t=0.5 X=1 Y=2 Z=3`."
            );
        }
        Ok(log)
    }

    pub(super) fn add(&mut self, sample: Sample) -> Read {
        let Sample { line, time, position } = sample;
        if self.samples.len() == MAX_SAMPLES {
            refuse!("it has more than {} positions, which is the limit.", grouped(MAX_SAMPLES));
        }
        if position.abs().max_element() > FARTHEST {
            refuse!("line {line}: the position is over 1,000 km from the origin.");
        }
        if let Some(last) = self.samples.last().filter(|last| time < last.time) {
            refuse!(
                "line {line}: the time goes back, from {} to {time}. Keep one play of one character, in order.",
                last.time
            );
        }
        self.samples.push(sample);
        Ok(())
    }
}

/// Seconds in `hh:mm:ss.sss` or `mm:ss.sss`, after any date.
pub(super) fn clock_time(text: &str) -> Option<f64> {
    let time = text.trim_end_matches('Z').rsplit([' ', 'T']).next()?.replace(',', ".");
    let parts: Option<Vec<_>> = time.split(':').map(crate::tools::parse::finite).collect();
    let parts = parts.filter(|parts| (2..=3).contains(&parts.len()))?;
    Some(parts.into_iter().fold(0.0, |sum, part| sum * 60.0 + part))
}
