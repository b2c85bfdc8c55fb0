//! What a player would call a bug in ordinary play: being thrown, shaken, trapped or left hanging.
//! These are judgements, which odd settings would defeat. The hard rules are in `tests/soak`.

use crate::play::start;
use serde_json::Value;
use sweeplab::DVec3;
use sweeplab::collision::{Filter, InitialOverlaps};
use sweeplab::movement::{Input, Mode, State, World};

/// Centimetres. Less travel than this is none.
const STILL: f64 = 0.01;

/// Centimetres. A moving shape that is deeper than this must have the character crushed.
const CRUSHING: f64 = 1.0;

/// Cm/s gained for nothing in one tick. It allows for the 1 cm sidestep of a stuck fall.
const THROWN: f64 = 60.0;

/// Seconds of unchanged input, at the end of which jitter and hanging are judged.
const SETTLING: f64 = 1.5;
const JUDGED: f64 = 0.5;

/// Centimetres. Turning back by this much in a tick, more than `REVERSALS` times, can be seen.
const JITTER: f64 = 0.2;
const REVERSALS: usize = 4;

/// Centimetres. More than any pull-back, so a character that covers less is getting nowhere.
const NOWHERE: f64 = 3.0;

fn level() -> Filter {
    let mut filter = Filter::default();
    filter.characters = true;
    filter
}

fn machinery() -> Filter {
    let mut moving = level();
    moving.fixed = true;
    moving
}

/// Whether a moving shape is near enough to push, carry or crush.
fn near_machinery(world: &World) -> bool {
    world.scene().overlaps(world.capsule(0).inflated(60.0), world.state(0).position, machinery())
}

fn fault_in_tick(world: &World, before: &State, dt: f64) -> Option<String> {
    let (state, params, scene) = (world.state(0), world.params(0), world.scene());
    let (from, to) = (before.position, state.position);
    let depth = scene.penetration(world.capsule(0), to, machinery()).penetration_depth;
    if depth > CRUSHING && !state.crushed {
        return Some(format!("is {depth:.2} cm inside a moving shape"));
    }
    if near_machinery(world) || before.base.is_some() {
        let shove = from.distance(to) - state.velocity.length().max(before.velocity.length()) * dt;
        let limit = params.max_step_height + world.capsule(0).half_height;
        return (shove > limit).then(|| format!("is moved {shove:.0} cm at once"));
    }
    let top_speed = [before.mode, state.mode]
        .map(|mode| params.max_speed(mode, state.crouched, false))
        .into_iter()
        .fold(params.max_walk_speed, f64::max);
    let limit = if before.mode == Mode::Walking && state.mode == Mode::Walking {
        before.velocity.length().max(top_speed)
    } else {
        let sideways = before.velocity.truncate().length().max(top_speed);
        sideways.hypot(before.velocity.z.abs().max(params.jump_z_velocity)) - params.gravity() * dt
    };
    let speed = state.velocity.length();
    (speed > limit + THROWN).then(|| format!("is thrown at {speed:.0} cm/s"))
}

/// Whether a second of jumping or walking in any of 16 directions gets the character nowhere.
fn is_trapped(world: &World, dt: f64) -> bool {
    (0..32).all(|attempt| {
        let (y, x) = (f64::from(attempt) * std::f64::consts::TAU / 16.0).sin_cos();
        let (mut trial, mut input) = (world.clone(), Input::toward(DVec3::new(x, y, 0.0)));
        (0..(1.0 / dt) as u32).all(|tick| {
            input.jump = attempt >= 16 && tick % 2 == 1;
            trial.perform_movement(0, &input, dt, None);
            trial.state(0).position.distance(world.state(0).position) < NOWHERE
        })
    })
}

/// Judges the last moments of a spell of unchanged input.
fn fault_in_spell(world: &World, states: &[State], input: &Input, dt: f64) -> Option<String> {
    let moves: Vec<_> = states.windows(2).map(|two| two[1].position - two[0].position).collect();
    let travel: f64 = moves.iter().map(|step| step.length()).sum();
    let turns_back = |two: &&[DVec3]| two[0].dot(two[1]) < -JITTER * JITTER;
    let reversals = moves.windows(2).filter(turns_back).count();
    let all = |mode| states.iter().all(|state| state.mode == mode);
    let position = world.state(0).position;
    let ahead = position + input.movement.with_z(0.0) * NOWHERE;
    let way =
        world.scene().sweep(world.capsule(0), position, ahead, level(), InitialOverlaps::Block);
    let (idle, still) = (input.movement.with_z(0.0) == DVec3::ZERO, travel < STILL);
    if reversals > REVERSALS {
        Some(format!("jitters over {travel:.1} cm"))
    } else if travel < NOWHERE && is_trapped(world, dt) {
        Some("is trapped".into())
    } else if still && all(Mode::Falling) {
        Some("hangs in the air".into())
    } else if still && !idle && all(Mode::Walking) && !way.blocking && !states[0].crouched {
        Some("sticks with a clear way ahead".into())
    } else {
        None
    }
}

/// The first fault of the first character, with when and where. It must start clear.
pub fn first_fault(document: &Value) -> Option<String> {
    let mut simulation = start(document);
    let rate = simulation.scenario().tick_rate();
    let (mut spell, mut held) = (Vec::new(), (DVec3::ZERO, false, false));
    while simulation.tick() < simulation.scenario().last_tick() {
        let update = simulation.step_traced().swap_remove(0);
        let (world, input) = (simulation.world(0), update.input);
        let keys = (input.movement, input.jump, input.crouch);
        if std::mem::replace(&mut held, keys) != keys || near_machinery(world) {
            spell.clear();
        }
        spell.push(update.end);
        let settled = spell.len() == (SETTLING * rate) as usize;
        let judged = &spell[spell.len().saturating_sub((JUDGED * rate) as usize)..];
        let fault = fault_in_tick(world, &update.start, update.dt).or_else(|| {
            settled.then(|| fault_in_spell(world, judged, &input, update.dt)).flatten()
        });
        if let Some(fault) = fault {
            return Some(format!(
                "{fault} at tick {}, at {:.2}",
                simulation.tick(),
                update.end.position
            ));
        }
    }
    None
}
