//! Dropping time: what follows the failure, the wait for it, and what comes before its cause.

use super::Shrinker;
use crate::movement::Mode;
use crate::scenario::characters::{Keyframe, Look};
use crate::scenario::events::EventSpec;
use crate::scenario::network::Span;
use crate::scenario::{Document, Fault, TIME_SLACK};
use crate::sim::Simulation;
use crate::sim::fault::level_queries;
use crate::sim::verdict::Miss;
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
}

/// One keyframe that leaves held what these do. A held jump is left out, as it would jump again.
fn folded(keys: &[Keyframe]) -> Keyframe {
    keys.iter().fold(Keyframe::default(), |held, key| Keyframe {
        movement: key.movement.or(held.movement),
        move_space: key.move_space.or(held.move_space),
        look: key.look.map_or(held.look, |look| {
            let old = held.look.unwrap_or_default();
            Some(Look { yaw: look.yaw.or(old.yaw), pitch: look.pitch.or(old.pitch) })
        }),
        crouch: key.crouch.or(held.crouch),
        sprint: key.sprint.or(held.sprint),
        follow_route: key.follow_route.or(held.follow_route),
        custom: held.custom.followed_by(&key.custom),
        ..held
    })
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

/// The scenario that starts from a run's present frame.
fn resumed(run: &Simulation, round: fn(DVec3) -> DVec3) -> Document {
    let (source, cut) = (&run.scenario().document, run.tick());
    let seconds = cut as f64 / source.tick_rate;
    let has_acted = |at: f64| at <= seconds - 1.0 / source.tick_rate + TIME_SLACK;
    let earlier = |at: f64| match source.network {
        None => source.start_of_tick(
            (((at - TIME_SLACK) * source.tick_rate).ceil() as u64).saturating_sub(cut),
        ),
        // Peers have rates of their own.
        Some(_) => ((at - seconds).max(0.0) * 1e6).round() / 1e6,
    };
    let mut document = source.clone();
    for (index, character) in document.characters.iter_mut().enumerate() {
        let view = source.owner_view(character).unwrap_or_default();
        let state = run.world(view).state(index);
        (character.position, character.velocity) = (round(state.position), round(state.velocity));
        character.yaw = round(DVec3::splat(state.yaw)).x;
        character.mode = if state.mode == Mode::Custom { Mode::Falling } else { state.mode };
        let leg = run.waypoint(view, index).unwrap_or(0).min(character.route.len());
        character.route.rotate_left(leg);
        let (past, future) =
            character.inputs.split_at(character.inputs.partition_point(|key| has_acted(key.at)));
        let held = Some(folded(past)).filter(|held| *held != Keyframe::default());
        let future = future.iter().map(|key| Keyframe { at: earlier(key.at), ..key.clone() });
        character.inputs = held.into_iter().chain(future).collect();
    }
    document.events.retain_mut(|event| {
        // One that waits for a condition may happen again.
        let is_over = has_acted(event.at) && event.when.is_none();
        if is_over {
            let pushes_on = event.duration.map(|length| earlier(event.at + length));
            let duration = pushes_on.filter(|&left| left > 0.0);
            let force = event.force.filter(|_| duration.is_some());
            let EventSpec { at, character, view, rpc, local, relay, params, link, live, .. } =
                std::mem::take(event);
            *event = EventSpec {
                at,
                character,
                view,
                rpc,
                local,
                relay,
                params,
                link,
                live,
                force,
                duration,
                ..EventSpec::default()
            };
            event.link.iter_mut().for_each(|link| link.outage = None);
        }
        let lasts =
            !is_over || !event.params.0.is_empty() || event.link.is_some() || event.force.is_some();
        event.at = earlier(event.at);
        lasts
    });
    let clients = document.network.iter_mut().flat_map(|network| &mut network.clients);
    for hitches in clients.map(|client| &mut client.hitches).chain([&mut document.hitches]) {
        hitches.retain(|hitch| hitch.at >= seconds);
        hitches.iter_mut().for_each(|hitch| *hitch = Span { at: hitch.at - seconds, ..*hitch });
    }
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
