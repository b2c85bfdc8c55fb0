//! Compares a run with a log from the real game, and writes frames as CSV.

mod clock;
mod evidence;
mod export;
mod lines;
mod log;
mod table;

pub(crate) use export::inert_cell;
pub use export::write_csv;
pub use log::{Log, MAX_BYTES};

use super::ReadError;
use super::parse::refuse;
use super::wording::{counted, grouped, rounded};
use crate::math::{flat, flat_direction};
use crate::movement::Mode;
use crate::sim::Simulation;
use glam::DVec3;
use log::Sample;
use serde::{Deserialize, Serialize};

/// Points in the path that is drawn. A longer log is thinned.
const MAX_PATH: usize = 20_000;

/// Points in the chart of the distance between the two.
const MAX_GAPS: usize = 400;

/// Centimetres from the start at which a character has begun to move. Settling on the floor is less.
const MOVED: f64 = 0.5;

/// Seconds by which a log's rounded time may lie outside the run.
const TIME_ROUNDING: f64 = 1e-3;

/// Which moment of the log is the run's start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Align {
    /// `Clock` or `FirstSample`, whichever agrees for longer.
    #[default]
    Auto,
    /// The log's time 0.
    Clock,
    /// Its first position.
    FirstSample,
    /// Such that both begin to move at once.
    FirstMove,
}

/// How a log is laid over a run.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Centimetres that the two may be apart. The default is 1.
    pub tolerance: f64,
    /// How their clocks are matched.
    pub align: Align,
    /// Moves the log so that it starts where the run does.
    pub from_spawn: bool,
    /// The index of the view that is compared.
    pub view: usize,
    /// The index of the character.
    pub character: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self { tolerance: 1.0, align: Align::Auto, from_spawn: false, view: 0, character: 0 }
    }
}

/// The first of the log's positions that is beyond the tolerance.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Divergence {
    /// Seconds into the run.
    pub time: f64,
    /// The nearest frame.
    pub tick: u64,
    /// The log's line, counted from 1.
    pub line: usize,
    /// Where the run has the character.
    pub ours: DVec3,
    /// Where the log has it.
    pub theirs: DVec3,
    /// The difference and its main direction, such as `3.2 cm higher`.
    pub difference: String,
}

/// How a log and a run compare.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Comparison {
    /// The result, in a sentence or two.
    pub verdict: String,
    /// They never part, and enough was compared for that to mean something.
    pub agrees: bool,
    /// Where they part, if they do.
    pub divergence: Option<Divergence>,
    /// How many of the log's positions fall within the run.
    pub compared: usize,
    /// Sentences on what was assumed or left out.
    pub notes: Vec<String>,
    /// The log as it was laid over the run: seconds, x, y and z. A long one is thinned.
    pub(crate) path: Vec<[f64; 4]>,
    /// Seconds, and the most centimetres that the two are apart about then.
    pub(crate) gaps: Vec<[f64; 2]>,
}

/// One character's frames.
struct Track {
    frames: Vec<(DVec3, DVec3, Mode)>,
    rate: f64,
}

impl Track {
    fn of(mut simulation: Simulation, options: Options) -> Self {
        let (mut frames, rate) = (Vec::new(), simulation.scenario().tick_rate());
        loop {
            let frame = simulation.frame(options.view, options.character);
            frames.push((frame.position, frame.velocity, frame.mode));
            if simulation.tick() >= simulation.scenario().last_tick() {
                return Self { frames, rate };
            }
            simulation.step();
        }
    }

    fn duration(&self) -> f64 {
        (self.frames.len() - 1) as f64 / self.rate
    }

    /// Between frames, the position is interpolated.
    fn at(&self, time: f64) -> Option<DVec3> {
        let within = (-TIME_ROUNDING..=self.duration() + TIME_ROUNDING).contains(&time);
        let tick = time.clamp(0.0, self.duration()) * self.rate;
        let frame = |tick: usize| self.frames[tick.min(self.frames.len() - 1)].0;
        within.then(|| frame(tick as usize).lerp(frame(tick as usize + 1), tick.fract()))
    }

    /// The samples within the run, each with the run's position then.
    fn beside<'a>(&'a self, samples: &'a [Sample]) -> impl Iterator<Item = (&'a Sample, DVec3)> {
        samples.iter().filter_map(|sample| Some((sample, self.at(sample.time)?)))
    }
}

/// When a path is first `MOVED` from its start, on the level.
fn first_move(mut path: impl Iterator<Item = (f64, DVec3)>) -> Option<f64> {
    let (mut then, start) = path.next()?;
    let mut before = 0.0;
    path.find_map(|(time, position)| {
        let distance = flat(position - start).length();
        let crossing = then + (time - then) * (MOVED - before) / (distance - before);
        (then, before) = (time, distance);
        (distance > MOVED).then_some(crossing)
    })
}

/// The log in the run's time and place, given the log's time at which the run starts.
fn laid_over(samples: &[Sample], start: f64, track: &Track, options: Options) -> Vec<Sample> {
    let mut laid: Vec<_> =
        samples.iter().map(|&sample| Sample { time: sample.time - start, ..sample }).collect();
    let first = track.beside(&laid).next().map(|(sample, ours)| ours - sample.position);
    if let Some(offset) = first.filter(|_| options.from_spawn) {
        laid.iter_mut().for_each(|sample| sample.position += offset);
    }
    laid
}

fn start_time(samples: &[Sample], track: &Track, options: Options) -> Result<f64, ReadError> {
    let first = samples[0].time;
    let agreement = |start: f64| {
        let laid = laid_over(samples, start, track, options);
        let near = |(sample, ours): &(&Sample, DVec3)| {
            sample.position.distance(*ours) <= options.tolerance
        };
        (track.beside(&laid).take_while(near).count(), track.beside(&laid).next().is_some())
    };
    Ok(match options.align {
        Align::Clock => 0.0,
        Align::Auto if agreement(0.0) >= agreement(first) => 0.0,
        Align::Auto | Align::FirstSample => first,
        Align::FirstMove => {
            let ours = track
                .frames
                .iter()
                .enumerate()
                .map(|(tick, frame)| (tick as f64 / track.rate, frame.0));
            match (
                first_move(samples.iter().map(|sample| (sample.time, sample.position))),
                first_move(ours),
            ) {
                (Some(theirs), Some(ours)) => theirs - ours,
                (None, _) => {
                    refuse!("the log's character never moves, so there is no first move to match.")
                }
                (_, None) => {
                    refuse!("the run's character never moves, so there is no first move to match.")
                }
            }
        }
    })
}

/// A distance with two decimals, or as many more as keep it on its own side of the tolerance.
fn shown(distance: f64, tolerance: f64) -> f64 {
    let mut roundings = (2..=9).map(|places| rounded(distance, places));
    roundings.find(|&shown| (shown > tolerance) == (distance > tolerance)).unwrap_or(distance)
}

/// An offset that is beyond the tolerance, as seen by someone who moves with this velocity.
fn difference(offset: DVec3, velocity: DVec3, tolerance: f64) -> String {
    let forward = flat_direction(velocity);
    let level = match forward == DVec3::ZERO {
        true => [(flat(offset).length(), "away", ""); 2],
        false => [
            (offset.dot(forward), "ahead", "behind"),
            (offset.dot(DVec3::Z.cross(forward)), "to the right", "to the left"),
        ],
    };
    let parts = level.into_iter().chain([(offset.z, "higher", "lower")]);
    let (length, more, less) =
        parts.max_by(|a, b| a.0.abs().total_cmp(&b.0.abs())).unwrap_or_default();
    let way = if length >= 0.0 { more } else { less };
    match length.abs() > tolerance {
        true => format!("{} cm {way}", shown(length.abs(), tolerance)),
        false if way == "away" => format!("{} cm away", shown(offset.length(), tolerance)),
        false => format!("{} cm away, mostly {way}", shown(offset.length(), tolerance)),
    }
}

/// Runs a simulation from frame 0 to its scenario's end, and finds where a log first departs from
/// it. Panics if the options name a view or a character that does not exist.
pub fn compare(
    simulation: Simulation,
    log: &Log,
    options: Options,
) -> Result<Comparison, ReadError> {
    let tolerance = options.tolerance;
    if !(tolerance >= 0.0 && tolerance.is_finite()) {
        refuse!("the tolerance must be zero or more.");
    }
    let track = Track::of(simulation, options);
    let divisor = if log.in_frames { track.rate } else { 1.0 };
    let samples: Vec<_> = log
        .samples
        .iter()
        .map(|&sample| Sample { time: sample.time / divisor, ..sample })
        .collect();
    let start = start_time(&samples, &track, options)?;
    let samples = laid_over(&samples, start, &track, options);
    let compared = track.beside(&samples).count();
    let duration = rounded(track.duration(), 3);
    if compared == 0 {
        refuse!(
            "the log starts at {} s, and the run lasts {duration} s, so they share no moment.",
            rounded(samples[0].time, 3)
        );
    }

    let mut notes = log.notes.clone();
    if start != 0.0 {
        notes.push(format!("The log's {} s was taken as the run's start.", rounded(start, 3)));
    }
    if compared < samples.len() {
        let outside = counted(samples.len() - compared, "position");
        notes.push(format!("Not compared: {outside} outside the run's {duration} s."));
    }
    let apart = |(sample, ours): &(&Sample, DVec3)| sample.position.distance(*ours);
    let largest = track.beside(&samples).map(|pair| apart(&pair)).fold(0.0, f64::max);
    let largest = shown(largest, tolerance);
    let within: Vec<_> = track.beside(&samples).map(|(sample, _)| *sample).collect();
    let lacking = evidence::shortfall(&within, &samples, log.skipped, &track, tolerance);
    let [from, to] = [0, compared - 1].map(|index| rounded(within[index].time, 3));
    if 2.0 * (to - from) < duration {
        notes.push(format!("The log covers only {from} to {to} s of the run's {duration} s."));
    }
    let first_apart = track.beside(&samples).enumerate().find(|(_, pair)| apart(pair) > tolerance);
    let (verdict, divergence) = match first_apart {
        None => {
            let positions = match samples.len() + log.skipped {
                all if all == compared => counted(all, "position"),
                all => format!("{} of its {}", grouped(compared), counted(all, "position")),
            };
            let verdict = match &lacking {
                Some(lacking) => {
                    format!("Too little was compared to tell whether they agree: {lacking}")
                }
                None => format!(
                    "The game stays within {tolerance} cm of the run, over {positions}. They are at most {largest} cm apart."
                ),
            };
            (verdict, None)
        }
        Some((index, (&Sample { line, time, position }, ours))) => {
            let tick = ((time * track.rate).round() as usize).min(track.frames.len() - 1);
            let (_, velocity, mode) = track.frames[tick];
            let difference = difference(position - ours, velocity, tolerance);
            if index == 0 {
                notes.push("They differ from the first position on. Check the spawn and the capsule's half height, or move the log to the spawn.".into());
            }
            let verdict = format!(
                "They first part at {} s (tick {tick}, line {line} of the log): the game is {difference}, while the run is {}. They are at most {largest} cm apart.",
                rounded(time, 3),
                mode.to_string().replace('_', " ")
            );
            (
                verdict,
                Some(Divergence {
                    time,
                    tick: tick as u64,
                    line,
                    ours,
                    theirs: position,
                    difference,
                }),
            )
        }
    };
    let drawn = samples.iter().step_by(samples.len().div_ceil(MAX_PATH));
    let path = drawn.map(|Sample { time, position: at, .. }| [*time, at.x, at.y, at.z]).collect();
    let gaps: Vec<_> = track.beside(&samples).map(|pair| [pair.0.time, apart(&pair)]).collect();
    let widest = |span: &[[f64; 2]]| span.iter().copied().max_by(|a, b| a[1].total_cmp(&b[1]));
    let gaps = gaps.chunks(compared.div_ceil(MAX_GAPS)).filter_map(widest).collect();
    let agrees = divergence.is_none() && lacking.is_none();
    Ok(Comparison { verdict, agrees, divergence, compared, notes, path, gaps })
}
