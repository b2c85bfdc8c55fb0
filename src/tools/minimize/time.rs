//! Dropping time: what follows the failure, the wait for it, and what comes before its cause.

use super::Shrinker;
use crate::movement::Mode;
use crate::scenario::{Document, Fault};
use crate::sim::Simulation;
use crate::sim::fault::level_queries;
use crate::sim::verdict::Miss;
use crate::tools::resume::from_present;
use glam::DVec3;
use std::sync::Arc;

/// Seconds kept after a failure, and before its cause, so that both can be watched.
const RUN_ON: f64 = 0.5;
const RUN_UP: f64 = 0.25;

/// The time to cover a shortfall is taken as this multiple of the time at top speed.
const UNHURRIED: f64 = 1.5;

/// Has the expectation test these frames, and the run end with the last.
fn set_window(document: &mut Document, first: u64, last: u64) {
    let (from, end) = (document.start_of_tick(first), document.end_at_tick(last));
    let expectation = &mut document.expect[0];
    match expectation.at {
        Some(_) => expectation.at = Some(end),
        None => (expectation.from, expectation.to) = (Some(from), Some(end)),
    }
    document.duration = end;
    if document.frame_times.len() as u64 > last {
        Arc::make_mut(&mut document.frame_times).truncate(last as usize);
    }
}

/// Puts the shapes that never turn round where they are after some seconds.
fn advance_shapes(document: &mut Document, seconds: f64) {
    for index in 0..document.level.shapes.len() {
        let steady =
            document.level.shapes[index].motion.filter(|motion| motion.reverse_every.is_none());
        let Some(motion) = steady else { continue };
        let shape = &mut Arc::make_mut(&mut document.level).shapes[index];
        shape.center = Some(shape.center.unwrap_or_default() + motion.velocity * seconds);
        let mut rotation = shape.rotation.unwrap_or_default();
        rotation.yaw += motion.yaw_rate * seconds;
        rotation.pitch += motion.pitch_rate * seconds;
        rotation.roll += motion.roll_rate * seconds;
        shape.rotation = Some(rotation).filter(|rotation| *rotation != Default::default());
    }
}

/// The scenario that starts from a run's present frame, with its expectation as much sooner.
fn resumed(run: &Simulation, round: fn(DVec3) -> DVec3) -> Document {
    let (source, cut) = (&run.scenario().document, run.tick());
    let mut document = from_present(run, round);
    let real = source.frame_times.get(..cut as usize);
    let seconds = real.map_or(cut as f64 / source.tick_rate, |times| times.iter().sum());
    advance_shapes(&mut document, seconds);
    let window = source.expect[0].window(source);
    set_window(&mut document, window.start().saturating_sub(cut), window.end() - cut);
    document
}

impl Shrinker<'_> {
    fn ticks(&self, seconds: f64) -> u64 {
        (seconds * self.best.tick_rate).ceil() as u64
    }

    fn window(&self) -> (u64, u64) {
        self.best.expect[0].window(&self.best).into_inner()
    }

    fn offer_window(&mut self, first: u64, last: u64) -> bool {
        let mut variant = self.best.clone();
        set_window(&mut variant, first, last);
        last < self.best.last_tick() && self.offer(variant)
    }

    /// Tests sooner, but leaves time enough for a mended run to meet the expectation.
    fn drop_wait(&mut self) {
        let top_speed = self.start().world(0).params(self.latest.character).max_walk_speed;
        let needed = self.ticks(RUN_ON + UNHURRIED * self.original.shortfall / top_speed.max(1.0));
        let mut step = self.latest.tick;
        while step >= self.ticks(RUN_UP) {
            let ((first, last), failure) = (self.window(), &self.latest);
            let spare = match failure.miss {
                Miss::Fault(seen) if seen.fault == Fault::Stuck => {
                    failure.tick.saturating_sub(needed)
                }
                _ if failure.tick != first && failure.tick != last => 0,
                _ => failure.tick.saturating_sub(failure.onset.saturating_add(needed)),
            };
            step = step.min(spare);
            if step == 0 || !self.offer_window(first.saturating_sub(step), last - step) {
                step /= 2;
            }
        }
    }

    /// Frames to start from, the latest first: ever farther before the cause, and at whole cycles
    /// of the moving shapes. At each, the character is in a state that a spawn can give.
    fn cuts(&self) -> Vec<u64> {
        let (mut run, failure) = (self.start(), &self.latest);
        let mut restful = Vec::new();
        while run.tick() + self.ticks(RUN_UP) < failure.onset {
            run.step();
            let world = run.world(failure.view);
            let state = world.state(failure.character);
            let is_driven =
                state.root_motion.is_driving(world.level(), world.params(failure.character));
            if !(matches!(state.mode, Mode::Falling | Mode::Custom)
                || state.crouched
                || state.crushed
                || is_driven
                || (state.mode == Mode::Walking && !level_queries::stands_firmly(state)))
            {
                restful.push(run.tick());
            }
        }
        // The last moment before a fall is restful, but leaves no run-up to watch.
        let lasts = |tick: &u64| {
            let later = tick + self.ticks(RUN_UP);
            later > run.tick() || restful.binary_search(&later).is_ok()
        };
        let lasting: Vec<_> = restful.iter().copied().filter(lasts).collect();
        let restful = if lasting.is_empty() && restful.len() as u64 > self.ticks(RUN_UP) {
            restful
        } else {
            lasting
        };
        let leads = (0..u64::BITS / 2).map(|doubling| self.ticks(RUN_UP) << doubling);
        let wanted: Vec<_> = leads.map_while(|lead| failure.onset.checked_sub(lead)).collect();
        let by =
            |tick: &u64| restful[..restful.partition_point(|other| other <= tick)].last().copied();
        let mut cuts: Vec<_> = wanted.iter().filter_map(by).collect();
        for period in self.best.level.shapes.iter().filter_map(|shape| shape.motion?.reverse_every)
        {
            let cycle = 2.0 * period * self.best.tick_rate;
            let whole =
                wanted.iter().map(|&tick| ((tick as f64 / cycle).floor() * cycle).round() as u64);
            cuts.extend(whole.filter(|tick| restful.binary_search(tick).is_ok()));
        }
        cuts.retain(|&cut| cut >= self.ticks(RUN_UP));
        cuts.sort_unstable();
        cuts.dedup();
        cuts
    }

    fn drop_beginning(&mut self) {
        let mut run = self.start();
        let snapshot = |cut: u64| {
            (run.tick()..cut).for_each(|_| run.step());
            run.clone()
        };
        let snapshots: Vec<_> = self.cuts().into_iter().map(snapshot).collect();
        let roundings: [fn(DVec3) -> DVec3; 2] =
            [|exact| (exact * 100.0).round() / 100.0 + 0.0, |exact| exact];
        for run in snapshots.iter().rev() {
            if roundings.into_iter().any(|round| self.offer(resumed(run, round))) {
                return;
            }
        }
    }

    pub(super) fn drop_time(&mut self) {
        let (first, last) = self.window();
        self.offer_window(first, last.min(self.latest.tick + self.ticks(RUN_ON)));
        self.drop_beginning();
        self.drop_wait();
    }
}
