//! Finds a surface that the game has and the level lacks, or a shape that the game passes through.

use super::Slab;
use super::judge::{Judge, Miss, world_mut, world_of};
use super::pass::Case;
use super::slab::Side;
use super::trial::Trial;
use crate::collision::{Capsule, Collider, Rotator};
use crate::math::{direction, flat, flat_direction, yaw_of};
use crate::movement::World;
use crate::movement::trace::Event;
use crate::sim::moment::Log;
use crate::tools::wording::rounded;
use glam::DVec3;

/// Centimetres between a walker and its floor, in the middle of the band that it keeps.
const FLOOR_GAP: f64 = 2.15;

/// Centimetres. A row whose contact is farther from a plane is on another surface.
const FLAT: f64 = 1.5;

/// The cosine of the largest angle between two normals of one surface.
const PARALLEL: f64 = 0.98;

/// Centimetres that a slab is thick, behind the surface.
const THICKNESS: f64 = 10.0;

/// Rows round a surface's first or last contact by which its place is fitted.
const FIT_ROWS: usize = 8;

/// Of an episode's surfaces, and of the shapes that its first row meets, so many are tried.
const MOST_TRIED: usize = 6;

/// Where the game's capsule must have touched something.
#[derive(Clone, Copy)]
struct Contact {
    row: usize,
    point: DVec3,
    /// Away from the surface.
    normal: DVec3,
    is_floor: bool,
    capsule: Capsule,
}

fn contact(judge: &Judge<'_>, world: &World, miss: &Miss) -> Option<Contact> {
    let (theirs, capsule) = (
        &judge.recording.rows[miss.row],
        world.params(judge.character).capsule(miss.ours.crouched),
    );
    let (push, step) =
        (theirs.position - miss.ours.position, theirs.position - miss.start.position);
    let stands = !judge.recording.has.mode || theirs.mode.is_on_ground();
    let is_floor =
        stands && push.z > 0.0 && (!miss.ours.mode.is_on_ground() || push.z > flat(push).length());
    let normal = match is_floor {
        // Only the slope along the path shows.
        true if miss.start.mode.is_on_ground() && flat(step) != DVec3::ZERO => {
            direction(DVec3::Z * flat(step).length() - flat_direction(step) * step.z)
        }
        true => DVec3::Z,
        false if stands && miss.ours.mode.is_on_ground() => flat_direction(push),
        false => direction(push),
    };
    // A wall only takes motion away.
    let holds_back = is_floor || (miss.ours.position - miss.start.position).dot(normal) < 0.0;
    let level = if normal.z.abs() < 1.0 - PARALLEL { 0.0 } else { normal.z.signum() };
    let drop = level * capsule.half_axis() + if is_floor { FLOOR_GAP } else { 0.0 };
    let point = theirs.position - DVec3::Z * drop - normal * capsule.radius;
    (holds_back && normal != DVec3::ZERO).then_some(Contact {
        row: miss.row,
        point,
        normal,
        is_floor,
        capsule,
    })
}

/// Contacts in a row that lie in one plane.
pub struct Patch(Vec<Contact>);

/// The largest first.
pub fn patches(judge: &Judge<'_>, world: &World, misses: &[Miss]) -> Vec<Patch> {
    let mut all: Vec<Patch> = Vec::new();
    for contact in misses.iter().filter_map(|miss| contact(judge, world, miss)) {
        let continues = |patch: &&mut Patch| {
            let (first, last) = (patch.0[0], patch.0[patch.0.len() - 1]);
            last.normal.dot(contact.normal) >= PARALLEL
                && (contact.point - first.point).dot(last.normal).abs() <= FLAT
        };
        match all.last_mut().filter(continues) {
            Some(patch) => patch.0.push(contact),
            None => all.push(Patch(vec![contact])),
        }
    }
    all.sort_by_key(|patch| std::cmp::Reverse(patch.0.len()));
    all.truncate(MOST_TRIED);
    all
}

impl Patch {
    fn typical(&self) -> &Contact {
        &self.0[self.0.len() / 2]
    }

    pub fn first_row(&self) -> usize {
        self.0[0].row
    }

    pub fn noun(&self) -> &'static str {
        match self.typical() {
            Contact { is_floor: true, .. } => "a floor",
            Contact { normal, .. } if normal.z < -0.5 => "a ceiling",
            Contact { normal, .. } if normal.z > 0.5 => "a slope",
            _ => "a wall",
        }
    }

    /// The middle of what was touched.
    pub fn place(&self) -> DVec3 {
        self.0[0].point.midpoint(self.0[self.0.len() - 1].point)
    }

    /// A box whose front face covers the contacts.
    fn rough_slab(&self) -> Slab {
        let &Contact { point, normal, capsule, .. } = self.typical();
        // The box's X is the normal. A level surface has no heading, so it lies along the path.
        let path = self.0[self.0.len() - 1].point - self.0[0].point;
        let yaw =
            rounded(yaw_of(if flat(normal).length() < 1.0 - PARALLEL { path } else { normal }), 2);
        let rotation = Rotator {
            yaw,
            pitch: rounded(libm::asin(normal.z.clamp(-1.0, 1.0)).to_degrees(), 2),
            roll: 0.0,
        };
        let turn = rotation.quat();
        let local = self.0.iter().map(|contact| turn.inverse() * (contact.point - point));
        let (low, high) =
            local.fold((DVec3::ZERO, DVec3::ZERO), |(low, high), at| (low.min(at), high.max(at)));
        let margin = DVec3::new(
            0.0,
            capsule.radius,
            if normal.z.abs() < 0.5 { capsule.half_height } else { capsule.radius },
        );
        let size = (high - low + 2.0 * margin).with_x(THICKNESS).ceil();
        let center = point + turn * low.midpoint(high).with_x(-THICKNESS / 2.0);
        Slab { center, size, rotation, quaternion: turn.to_array() }
    }

    /// The box with which most of its rows agree.
    pub fn fit(&self, trial: &mut Trial<'_, '_>) -> Slab {
        let (first, last, mut slab) = (self.0[0], self.0[self.0.len() - 1], self.rough_slab());
        let rows = &trial.judge.recording.rows;
        let step = |row: usize| rows[row].position.distance(rows[row - 1].position);
        let (steps, radius) = ([first.row, last.row].map(step), first.capsule.radius);
        let mut start = trial.part(first.row.saturating_sub(FIT_ROWS)..first.row + FIT_ROWS);
        if !self.typical().is_floor {
            // A blocked move stops short of a wall, and one that bounces has left it again.
            return slab.fitted(Side::Face, 0.0..steps[0].max(1.0), &mut start).tidy();
        }
        // A capsule rides over a floor's edge before and after it stands on the top.
        let ahead = (slab.rotation.quat().inverse() * (last.point - first.point)).z >= 0.0;
        let reach = |step: f64| -2.0 * radius..radius + step;
        slab = slab.fitted(Side::End(!ahead), reach(steps[0]), &mut start);
        let mut end = trial.part(last.row.saturating_sub(FIT_ROWS)..last.row + FIT_ROWS);
        slab.fitted(Side::End(ahead), reach(steps[1]), &mut end).tidy()
    }
}

/// The level's shapes that our update met in a row.
pub fn shapes_met(judge: &Judge<'_>, case: &Case) -> Vec<usize> {
    let (mut now, mut log) = (case.before.clone(), Log::tracing());
    case.miss.start.impose(world_mut(&mut now), judge.character);
    now.step(&judge.document, &mut log);
    let own = log.journal.moves.iter().filter(|trace| trace.character == judge.character);
    let mut shapes = Vec::new();
    for entry in own.flat_map(|trace| &trace.entries) {
        if let Event::Sweep { hit, .. } | Event::Line { hit, .. } = entry.event
            && let Some(Collider::Shape(shape)) = hit.collider
            && !shapes.contains(&shape)
            && world_of(&now).scene().has_shape(shape)
        {
            shapes.push(shape);
        }
    }
    shapes.truncate(MOST_TRIED);
    shapes
}
