//! Questions about the level round a character.

use super::shape_of;
use crate::collision::{Filter, Hit, InitialOverlaps};
use crate::math::turned;
use crate::movement::{VolumeKind, World};
use glam::DVec3;

/// Centimetres. Nothing within a kilometre below is nothing at all.
const BOTTOMLESS: f64 = 1e5;

/// Directions in which the sides of an opening are looked for.
const SPOKES: usize = 32;

/// Centimetres, and how many: the sweeps along one spoke. Short ones keep the search local.
const SPOKE_PIECE: f64 = 500.0;
const SPOKE_PIECES: u32 = 40;

/// What makes an opening a gap: at most this many capsule widths across, with at most this many
/// spokes that meet nothing. They are a crack, a long slit and a hole. Any other is an open rim,
/// or the space between two platforms.
const GAPS: [(f64, usize); 3] = [(2.2, SPOKES), (4.5, 2), (15.0, 0)];

/// Two sides face each other if their normals' dot product is below this.
const FACING: f64 = -0.9;

/// Centimetres. An obstacle this close to MaxStepHeight is meant to be near the limit.
const STEP_MARGIN: f64 = 1.0;

/// Capsule radii that take its axis from before an obstacle to past the obstacle's edge.
const STRIDE: f64 = 1.25;

/// Heights tried between the floor and MaxStepHeight, since a lintel may bar the higher ones.
const LIFTS: u32 = 9;

/// The shapes, without the characters.
pub fn level() -> Filter {
    Filter { characters: true, ..Filter::default() }
}

/// The deepest overlap with a moving shape, of a capsule made `margin` larger.
pub fn moving(world: &World, character: usize, margin: f64) -> Hit {
    let (capsule, position) = (world.capsule(character), world.state(character).position);
    world.scene().penetration(capsule.inflated(margin), position, Filter { fixed: true, ..level() })
}

/// Whether there is neither a shape nor water under a point.
pub fn over_nothing(world: &World, point: DVec3) -> bool {
    let in_water = world.level().volumes().iter().any(|volume| {
        volume.kind == VolumeKind::Water
            && volume.contains(point.with_z(volume.center.z.min(point.z)))
    });
    !in_water && !world.scene().ray(point, point - DVec3::Z * BOTTOMLESS, level()).blocking
}

/// If the opening at `place` is a gap, its width and the shape on one side.
pub fn gap(world: &World, character: usize, place: DVec3) -> Option<(f64, Option<usize>)> {
    let (scene, capsule) = (world.scene(), world.capsule(character));
    let side = |spoke: usize, pieces: u32| {
        let piece = turned(DVec3::X * SPOKE_PIECE, spoke as f64 * 360.0 / SPOKES as f64);
        let sweep = |index: u32| {
            let from = place + piece * f64::from(index);
            scene.sweep(capsule, from, from + piece, level(), InitialOverlaps::IgnoreLeaving)
        };
        let is_fixed =
            |hit: &Hit| shape_of(hit).is_some_and(|shape| !scene.geometry().is_moving(shape));
        (0..pieces).map(sweep).find(|hit| hit.blocking).filter(is_fixed)
    };
    let diameter = 2.0 * capsule.radius;
    let near = (GAPS[2].0 * diameter / SPOKE_PIECE).ceil() as u32;
    let across = |spoke: usize| {
        let (one, other) = (side(spoke, near)?, side(spoke + SPOKES / 2, near)?);
        let normals = [one, other].map(|hit| crate::math::flat_direction(hit.normal));
        let width = (one.location - other.location).dot(normals[0]).abs() + diameter;
        let is_across = one.location.distance(other.location) <= width;
        (normals[0].dot(normals[1]) < FACING && is_across).then_some((width, shape_of(&one)))
    };
    let (width, shape) = (0..SPOKES / 2).filter_map(across).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let (_, most_open) = GAPS.into_iter().find(|(widths, _)| width <= widths * diameter)?;
    let mut open = (0..SPOKES).filter(|&spoke| side(spoke, SPOKE_PIECES).is_none());
    (most_open == SPOKES || open.nth(most_open).is_none()).then_some((width, shape))
}

/// If the capsule could be lifted by less than a step, moved along `way` and stood on a floor,
/// the height and shape of what it would pass over.
pub fn low_obstacle(world: &World, character: usize, way: DVec3) -> Option<(f64, Option<usize>)> {
    let (state, params) = (world.state(character), world.params(character));
    let (capsule, start) = (world.capsule(character), state.position);
    let others = Filter { character: Some(character), ..Filter::default() };
    let sweep = |from: DVec3, by: DVec3| {
        world.scene().sweep(capsule, from, from + by, others, InitialOverlaps::IgnoreLeaving)
    };
    let stride = way * (STRIDE * capsule.radius);
    let obstacle = sweep(start, stride);
    let guards_ledges = !params.can_walk_off_ledges || state.crouched;
    if !state.floor.walkable || (!obstacle.blocking && guards_ledges) {
        return None;
    }
    let gap = state.floor.distance();
    let floor_z = start.z - capsule.half_height - gap;
    let highest = params.max_step_height - STEP_MARGIN;
    (1..=LIFTS).find_map(|lift| {
        let rise = DVec3::Z * (highest * f64::from(lift) / f64::from(LIFTS) - gap);
        if rise.z <= 0.0 || sweep(start + rise, stride).blocking || sweep(start, rise).blocking {
            return None;
        }
        let down = sweep(start + rise + stride, -rise - DVec3::Z * highest);
        let walkable_z = world.level().surface(down.collider).walkable_z(params.walkable_floor_z());
        let top = down.impact_point.z.max(if obstacle.blocking {
            obstacle.impact_point.z
        } else {
            floor_z
        });
        let stands = down.is_valid_blocking() && down.normal.z >= walkable_z;
        (stands && down.impact_normal.z >= walkable_z && top - floor_z <= highest)
            .then(|| (top - floor_z, shape_of(&obstacle).or(shape_of(&down))))
    })
}
