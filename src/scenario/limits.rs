//! The most that a scenario may hold. Each is far above real use, and keeps a small file from
//! asking for endless work or memory. `docs/scenarios.md` lists them.

use super::error::{At, Checked};
use super::level::{DEFAULT_SIDES, LevelSpec, MAX_FACETS, MAX_HULL_POINTS, ShapeKind};
use super::{Document, ScenarioError};

/// Bytes. A browser's longest string is not much longer.
pub const MAX_FILE_SIZE: usize = 400_000_000;

const MAX_SHAPES: usize = 100_000;
const MAX_TRIANGLES: usize = 4_000_000;
const MAX_VOLUMES: usize = 10_000;

/// Building a hull takes time in the square of its points, so the sum of those squares is limited.
const MAX_HULL_WORK: usize = 100_000_000;

/// Each of these is looked through on every tick.
const MAX_HITCHES: usize = 1000;
const MAX_EXPECTATIONS: usize = 10_000;

/// Characters, times the ticks of all peers in one frame. A frame is the least work that can be
/// cut into slices.
const MAX_UPDATES_A_FRAME: usize = 50_000;

/// Triangles in a box, and so in each step of a flight.
const BOX_TRIANGLES: usize = 12;

fn at_most(count: usize, limit: usize, what: &str) -> Checked {
    if count <= limit {
        return Ok(());
    }
    Err(ScenarioError::new(format!("has {count} {what}, and the limit is {limit}.")))
}

/// Refuses a file of more than [`MAX_FILE_SIZE`] bytes.
pub fn check_size(bytes: usize) -> Result<(), ScenarioError> {
    let message =
        || format!("the file is larger than the limit of {} MB.", MAX_FILE_SIZE / 1_000_000);
    if bytes <= MAX_FILE_SIZE { Ok(()) } else { Err(ScenarioError::new(message())) }
}

impl LevelSpec {
    fn check_limits(&self) -> Checked {
        at_most(self.shapes.len(), MAX_SHAPES, "shapes").at("shapes")?;
        at_most(self.volumes.len(), MAX_VOLUMES, "volumes").at("volumes")?;
        let (mut triangles, mut hull_work) = (0usize, 0usize);
        for shape in &self.shapes {
            // A count that is too large by itself gets its own message later.
            let facets =
                |count: Option<u32>| count.map_or(0, |count| count.min(MAX_FACETS) as usize);
            let points = match shape.kind {
                ShapeKind::Cylinder => 2 * facets(shape.sides.or(Some(DEFAULT_SIDES))),
                _ => shape.points.as_ref().map_or(0, |points| points.len().min(MAX_HULL_POINTS)),
            };
            triangles += shape.triangles.as_ref().map_or(0, |list| list.len())
                + BOX_TRIANGLES * facets(shape.steps)
                + 2 * points;
            hull_work = hull_work.saturating_add(points * points);
        }
        at_most(triangles, MAX_TRIANGLES, "triangles").at("shapes")?;
        let message = "has too many large hulls and cylinders. Make the largest of them meshes.";
        super::error::require(hull_work <= MAX_HULL_WORK, message).at("shapes")
    }
}

impl Document {
    /// These come before the other checks, so that those take little time.
    pub(super) fn check_counts(&self) -> Checked {
        self.level.check_limits().at("level")?;
        at_most(self.expect.len(), MAX_EXPECTATIONS, "expectations").at("expect")?;
        at_most(self.hitches.len(), MAX_HITCHES, "hitches").at("hitches")?;
        let clients = self.network.iter().flat_map(|network| &network.clients);
        clients.enumerate().try_for_each(|(index, client)| {
            at_most(client.hitches.len(), MAX_HITCHES, "hitches")
                .at("hitches")
                .at_index(index)
                .at("network.clients")
        })
    }

    /// This comes after the rates have been checked.
    pub(super) fn check_pace(&self) -> Checked {
        let Some(network) = &self.network else { return Ok(()) };
        let clients =
            network.clients.iter().map(|client| client.tick_rate.unwrap_or(self.tick_rate));
        let ticks: f64 = clients
            .chain([network.server_rate(self.tick_rate)])
            .map(|rate| (rate / self.tick_rate).ceil())
            .sum();
        let what = "character updates in each frame, over all its peers";
        at_most((ticks * self.characters.len() as f64) as usize, MAX_UPDATES_A_FRAME, what)
            .at("network")
    }
}
