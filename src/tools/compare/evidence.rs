//! Whether enough of a log was compared for agreement to mean something.

use super::log::Sample;
use super::{MOVED, Track};
use crate::tools::wording::{counted, grouped, rounded};
use glam::DVec3;

/// Seconds. In less, a character that starts from rest has hardly left its place.
const LEAST_SPAN: f64 = 0.5;

/// Of a character that moves: two say nothing of the way between them.
const LEAST_POSITIONS: usize = 3;

fn length(samples: &[Sample]) -> f64 {
    samples.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum()
}

/// What is lacking, if anything. `compared` are the samples within the run, and `skipped` counts
/// the lines that had no usable position.
pub(super) fn shortfall(
    compared: &[Sample],
    all: &[Sample],
    skipped: usize,
    track: &Track,
    tolerance: f64,
) -> Option<String> {
    let (count, total, duration) = (compared.len(), all.len() + skipped, track.duration());
    let (first, last) = (compared.first()?, compared.last()?);
    let span = last.time - first.time;
    let lasts = format!("The run lasts {} s", rounded(duration, 3));
    let cure = match all.len() - count > skipped {
        true => format!("{lasts}: lengthen it, or cut the log down to it."),
        false => "Remove or mend the lines that were skipped.".into(),
    };
    let is_away = |position: DVec3| position.distance(first.position) > 2.0 * tolerance.max(MOVED);
    let moves = track.frames.iter().any(|frame| is_away(frame.0));
    if 2 * count <= total {
        Some(format!("only {} of the log's {}. {cure}", grouped(count), counted(total, "position")))
    } else if length(all) > 2.0 * length(compared) + tolerance {
        let [part, whole] = [compared, all].map(|samples| rounded(length(samples), 0));
        Some(format!("only {part} cm of the log's {whole} cm of travel. {cure}"))
    } else if (moves && count < LEAST_POSITIONS) || span < LEAST_SPAN.min(duration / 2.0) {
        let (positions, span) = (counted(count, "position"), rounded(span, 3));
        Some(format!("only {positions}, over {span} s. {lasts}: log more of it."))
    } else if moves && !compared.iter().any(|sample| is_away(sample.position)) {
        Some(format!(
            "only moments at which the character is in one place. {lasts}: log more of it."
        ))
    } else {
        None
    }
}
