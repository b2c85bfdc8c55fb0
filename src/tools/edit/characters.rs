//! Changes to characters, and to what is expected of them.

use super::{Change, Observation, round, tidy, unfit};
use crate::collision::{Capsule, Filter, InitialOverlaps, Scene};
use crate::math::wrap_degrees;
use crate::movement::constants::REST_FLOOR_DIST;
use crate::scenario::error::{Checked, require};
use crate::scenario::events::EventSpec;
use crate::scenario::expect::Expectation;
use crate::scenario::network::AUTHORITY;
use crate::scenario::{Document, Scenario};
use glam::DVec3;

/// Centimetres above a point from which a capsule is lowered. The low ones are for under a ceiling,
/// and the high ones for beside a step or on a steep slope.
const DROPS: [f64; 5] = [REST_FLOOR_DIST, 10.0, 25.0, 50.0, 100.0];

pub fn scene_of(scenario: &Scenario) -> Checked<Scene> {
    Ok(Scene::new(scenario.build_level()?.geometry().clone()))
}

/// Where a capsule rests whose axis passes through `ground`.
pub fn standing(scene: &Scene, capsule: Capsule, ground: DVec3) -> DVec3 {
    let touching = ground + DVec3::Z * capsule.half_height;
    let lower = |drop| {
        let start = touching + DVec3::Z * drop;
        scene.sweep(capsule, start, touching, Filter::default(), InitialOverlaps::Block)
    };
    let landing = DROPS.into_iter().map(lower).find(|hit| !hit.start_penetrating);
    // Coarser than `tidy`, so that level ground gives the familiar 90.15.
    let rest = landing.map_or(touching, |hit| hit.location) + DVec3::Z * REST_FLOOR_DIST;
    tidy((rest * 100.0).round() / 100.0)
}

pub fn change(scenario: &mut Scenario, index: usize, change: Change) -> Checked {
    let spec = &scenario.document.characters[index];
    let (mut position, mut yaw) = (spec.position, spec.yaw);
    match change {
        Change::Name(name) => rename(&mut scenario.document, index, name)?,
        Change::Position(to) => position = tidy(to),
        Change::Angles(angles) => yaw = round(angles.x),
        Change::Turn { axis, degrees } => yaw = round(wrap_degrees(yaw + axis.z * degrees)),
        Change::StandOn(ground) => {
            let capsule = spec.own_params()?.capsule(false);
            position = standing(&scene_of(scenario)?, capsule, ground);
        }
        _ => return unfit("a character"),
    }
    let spec = &mut scenario.document.characters[index];
    (spec.position, spec.yaw) = (position, yaw);
    Ok(())
}

fn rename(document: &mut Document, index: usize, name: String) -> Checked {
    require(!name.is_empty(), "a character needs a name.")?;
    let old = std::mem::replace(&mut document.characters[index].name, name.clone());
    let events = document.events.iter_mut().map(|event| &mut event.character);
    let expectations = document.expect.iter_mut().map(|expectation| &mut expectation.character);
    let mentions = events.chain(expectations).chain([&mut document.presentation.character]);
    for mention in mentions.flatten().filter(|mention| **mention == old) {
        mention.clone_from(&name);
    }
    Ok(())
}

/// Its events and expectations go with it.
pub fn delete(document: &mut Document, index: usize) -> Checked {
    require(document.characters.len() > 1, "a scenario needs at least one character.")?;
    let gone = document.characters.remove(index).name;
    let concerns = |name: &Option<String>| name.as_ref().map_or(index == 0, |name| *name == gone);
    document.presentation.character.take_if(|name| *name == gone);
    document.expect.retain(|expectation| !concerns(&expectation.character));
    document.events.retain_mut(|event| {
        if !concerns(&event.character) {
            return true;
        }
        // A change to a link is nobody's.
        let (at, view, link) = (event.at, event.view.take(), event.link.take());
        *event = EventSpec { at, view, link, ..EventSpec::default() };
        event.link.is_some()
    });
    Ok(())
}

pub fn expect(document: &mut Document, seen: Observation) -> Checked {
    require(seen.tolerance >= 0.0, "the tolerance can't be below zero.")?;
    // Rounded outward to hundredths, so that the range is short to read and holds what was seen.
    let around = |value: f64| {
        let [least, most] = [value - seen.tolerance, value + seen.tolerance].map(|end| end * 100.0);
        [Some(least.floor() / 100.0), Some(most.ceil() / 100.0)]
    };
    let at = round(seen.time);
    let limit = seen.largest_move.map(|most| [None, Some(most)]);
    document.duration = document.duration.max(at);
    document.expect.push(Expectation {
        at: Some(at).filter(|_| limit.is_none()),
        from: limit.map(|_| 0.0),
        to: limit.map(|_| at),
        character: Some(seen.character).filter(|_| document.characters.len() > 1),
        view: Some(seen.view).filter(|view| view != AUTHORITY),
        mode: seen.mode,
        x: seen.position.map(|position| around(position.x)),
        y: seen.position.map(|position| around(position.y)),
        z: seen.position.map(|position| around(position.z)),
        vx: seen.velocity.map(|velocity| around(velocity.x)),
        vy: seen.velocity.map(|velocity| around(velocity.y)),
        vz: seen.velocity.map(|velocity| around(velocity.z)),
        mesh_x: seen.mesh_position.map(|position| around(position.x)),
        mesh_y: seen.mesh_position.map(|position| around(position.y)),
        mesh_z: seen.mesh_position.map(|position| around(position.z)),
        mesh_yaw: seen.mesh_yaw.map(around),
        largest_move: limit,
        mesh_largest_move: limit,
        ..Expectation::default()
    });
    Ok(())
}
