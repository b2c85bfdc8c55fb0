//! Frames as CSV.

use crate::sim::{Frame, Simulation};
use std::io;

const COLUMNS: [&str; 12] =
    ["time", "x", "y", "z", "vx", "vy", "vz", "yaw", "mode", "tick", "view", "character"];
const NETWORK_COLUMNS: [&str; 4] = ["mesh_x", "mesh_y", "mesh_z", "corrections"];

/// A name that a spreadsheet will not run as a formula, nor a terminal act on.
pub(crate) fn inert_cell(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{}", name.replace(char::is_control, " "))
}

fn cells(frame: &Frame<'_>) -> Vec<String> {
    let numbers =
        [frame.time].into_iter().chain(frame.position.to_array()).chain(frame.velocity.to_array());
    let mut cells: Vec<_> = numbers.chain([frame.yaw]).map(|number| number.to_string()).collect();
    cells.extend([
        frame.mode.to_string(),
        frame.tick.to_string(),
        inert_cell(frame.view),
        inert_cell(frame.character),
    ]);
    cells.extend(
        frame
            .mesh_position
            .iter()
            .flat_map(|mesh| mesh.to_array())
            .map(|number| number.to_string()),
    );
    cells.extend(frame.corrections.map(|count| count.to_string()));
    cells
}

/// Writes a simulation's present frame as CSV: a row for each view and character, after a heading
/// if this is frame 0. Numbers read back to the same bits.
pub fn write_csv(simulation: &Simulation, out: &mut dyn io::Write) -> io::Result<()> {
    let mut rows = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    if simulation.tick() == 0 {
        let networked = simulation.scenario().document.network.is_some();
        rows.write_record(COLUMNS.iter().chain(NETWORK_COLUMNS.iter().filter(|_| networked)))?;
    }
    for frame in simulation.frames() {
        rows.write_record(cells(&frame))?;
    }
    out.write_all(&rows.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
