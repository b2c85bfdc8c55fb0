//! Our own play as a recording.

use super::columns::CUSTOM_PREFIX;
use crate::movement::{Input, State};
use crate::net::MoveKind;
use crate::scenario::Document;
use crate::sim::Simulation;
use crate::tools::compare::inert_cell;
use std::io;

const COLUMNS: &str =
    "dt,input_x,input_y,input_z,jump,crouch,view_yaw,view_pitch,x,y,z,vx,vy,vz,mode";

/// What only some runs need a column for.
struct Extras {
    sprint: bool,
    actions: bool,
}

fn cells(
    document: &Document,
    extras: &Extras,
    dt: f64,
    input: &Input,
    state: &State,
) -> Vec<String> {
    let flag = |down: bool| f64::from(u8::from(down));
    let mut numbers = vec![dt];
    numbers.extend(input.movement.to_array());
    numbers.extend([flag(input.jump), flag(input.crouch), input.view_yaw, input.view_pitch]);
    numbers.extend(state.position.to_array().into_iter().chain(state.velocity.to_array()));
    let text = |number: f64| (number + 0.0).to_string();
    let mut cells: Vec<_> = numbers.into_iter().map(text).collect();
    cells.push(state.mode.to_string());
    cells.extend(extras.sprint.then(|| text(flag(input.sprint))));
    if extras.actions {
        let action = input.play.and_then(|index| document.action_names().nth(index));
        cells.extend([inert_cell(action.unwrap_or_default()), text(flag(input.stop))]);
    }
    cells.extend(document.script_inputs().map(|(_, slot)| text(slot.get(&input.game))));
    cells
}

/// Plays a simulation to its end, and writes the updates that one character's player makes, as
/// [`Recording::read`](super::Recording::read) takes them. Numbers read back to the same bits.
pub fn write_recording(
    simulation: &mut Simulation,
    character: usize,
    out: &mut dyn io::Write,
) -> io::Result<()> {
    let scenario = simulation.scenario().clone();
    let (document, spec) = (&scenario.document, &scenario.document.characters[character]);
    let view = document.owner_view(spec).unwrap_or_default();
    let extras = Extras {
        sprint: spec.inputs.iter().any(|key| key.sprint == Some(true))
            || spec.route.iter().any(|leg| leg.sprint),
        actions: spec.inputs.iter().any(|key| key.play.is_some() || key.stop)
            || spec.route.iter().any(|leg| leg.play.is_some()),
    };
    let mut headings: Vec<String> = COLUMNS.split(',').map(Into::into).collect();
    headings.extend(extras.sprint.then(|| "sprint".into()));
    headings.extend(["play", "stop"].into_iter().filter(|_| extras.actions).map(Into::into));
    headings.extend(document.script_inputs().map(|(name, _)| format!("{CUSTOM_PREFIX}{name}")));
    let mut rows = csv::Writer::from_writer(out);
    rows.write_record(headings)?;
    let start = simulation.world(view).state(character);
    rows.write_record(cells(
        document,
        &extras,
        0.0,
        &Input { view_yaw: start.yaw, ..Input::default() },
        start,
    ))?;
    while simulation.tick() < scenario.last_tick() {
        let mut moves = simulation.step_traced();
        moves.retain(|it| (it.view, it.character, it.kind) == (view, character, MoveKind::Move));
        // A game's event may follow the move.
        moves
            .last_mut()
            .into_iter()
            .for_each(|last| last.end = *simulation.world(view).state(character));
        for trace in moves {
            rows.write_record(cells(document, &extras, trace.dt, &trace.input, &trace.end))?;
        }
    }
    rows.flush()
}
