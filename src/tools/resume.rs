//! A scenario that starts in the middle of another's run.

use crate::movement::Mode;
use crate::scenario::characters::{Keyframe, Look};
use crate::scenario::events::EventSpec;
use crate::scenario::network::Span;
use crate::scenario::{Document, TIME_SLACK};
use crate::sim::Simulation;
use glam::DVec3;
use std::sync::Arc;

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

/// The scenario that starts from a run's present frame. Its level, duration and expectations are as they were.
pub fn from_present(run: &Simulation, round: fn(DVec3) -> DVec3) -> Document {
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
    document.frame_times =
        Arc::new(source.frame_times.get(cut as usize..).unwrap_or_default().into());
    if let Some(recorded) = document.recorded.as_mut().map(Arc::make_mut) {
        recorded.states.drain(..recorded.states.len().min(cut as usize));
    }
    document
}
