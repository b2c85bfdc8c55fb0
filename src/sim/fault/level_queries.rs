//! Questions about the level round a character.

use super::shape_of;
use crate::collision::{Filter, Hit, InitialOverlaps};
use crate::math::{flat_direction, turned};
use crate::movement::{State, VolumeKind, World};
use glam::DVec3;

/// Centimetres. Nothing within a kilometre below is nothing at all.
const BOTTOMLESS: f64 = 1e5;

/// Directions in which the sides of an opening are looked for.
const SPOKES: usize = 32;

/// Centimetres, and how many: the sweeps along one spoke. Short ones keep the search local.
const SPOKE_PIECE: f64 = 500.0;
const SPOKE_PIECES: u32 = 40;

/// What makes an opening a gap: at most this many capsule widths across, with at most this many
/// spokes that meet nothing.
pub type Gap = (f64, usize);

/// Over nothing: a crack, a long slit and a hole. Any other opening is the level's rim, or the
/// space between two platforms.
pub const GAPS_TO_NOTHING: &[Gap] = &[(2.2, SPOKES), (4.5, 2), (9.0, 0)];

/// Over a lower floor, only a long crack or a small hole: any other is a way down.
pub const GAPS_TO_BELOW: &[Gap] = &[(1.8, 2)];

/// Two sides face each other if their normals' dot product is below this.
const FACING: f64 = -0.9;

/// Centimetres. An obstacle this close to MaxStepHeight is meant to be near the limit.
const STEP_MARGIN: f64 = 1.0;

/// Capsule radii that take its axis from before an obstacle to past the obstacle's edge.
const STRIDE: f64 = 1.25;

/// Heights tried between the floor and MaxStepHeight, since a lintel may bar the higher ones.
const LIFTS: u32 = 9;

/// A face whose normal has more z than this slopes, and two normals with a greater dot product than
/// this are of one face.
const SLOPING: f64 = 0.1;
const SAME_FACE: f64 = 0.99;

/// The shapes, without the characters.
pub fn shapes_only() -> Filter {
    Filter::default().without_characters()
}

/// Whether it stands well on its floor, and not on the very rim of an edge.
pub fn stands_firmly(state: &State) -> bool {
    const LEAST_NORMAL_Z: f64 = 0.7;
    let floor = &state.floor;
    floor.walkable && floor.hit.normal.z >= LEAST_NORMAL_Z.min(floor.hit.impact_normal.z - 0.01)
}

/// The deepest overlap with a moving shape, of a capsule made `margin` larger.
pub fn moving_overlap(world: &World, character: usize, margin: f64) -> Hit {
    let (capsule, position) = (world.capsule(character), world.state(character).position);
    world.scene().penetration(
        capsule.inflated(margin),
        position,
        shapes_only().without_fixed_shapes(),
    )
}

/// How fast the surface that a hit is on moves toward the capsule.
pub fn closing_speed(world: &World, hit: &Hit) -> f64 {
    let speed = |shape| {
        let (pose, (velocity, spin)) =
            (world.scene().moving_pose(shape)?, world.scene().shape_velocity(shape)?);
        Some((velocity + spin.cross(hit.impact_point - pose.position)).dot(hit.normal))
    };
    super::shape_of(hit).and_then(speed).map_or(0.0, |speed| speed.max(0.0))
}

/// Whether there is neither a shape nor water under a point.
pub fn over_nothing(world: &World, point: DVec3) -> bool {
    let in_water = world.level().volumes().iter().any(|volume| {
        volume.kind == VolumeKind::Water
            && volume.contains(point.with_z(volume.center.z.min(point.z)))
    });
    !in_water && !world.scene().ray(point, point - DVec3::Z * BOTTOMLESS, shapes_only()).blocking
}

/// If the opening at `place` is one of these gaps, its width and the shape on one side.
pub fn gap(
    world: &World,
    character: usize,
    place: DVec3,
    gaps: &[Gap],
) -> Option<(f64, Option<usize>)> {
    let (scene, capsule) = (world.scene(), world.capsule(character));
    let side = |from: DVec3, spoke: usize, pieces: u32| {
        let piece = turned(DVec3::X * SPOKE_PIECE, spoke as f64 * 360.0 / SPOKES as f64);
        let sweep = |index: u32| {
            let from = from + piece * f64::from(index);
            scene.sweep(capsule, from, from + piece, shapes_only(), InitialOverlaps::IgnoreLeaving)
        };
        let is_fixed =
            |hit: &Hit| shape_of(hit).is_some_and(|shape| !scene.geometry().is_moving(shape));
        (0..pieces).map(sweep).find(|hit| hit.blocking).filter(is_fixed)
    };
    let diameter = 2.0 * capsule.radius;
    let near = (gaps.last()?.0 * diameter / SPOKE_PIECE).ceil() as u32;
    let across = |spoke: usize| {
        let (one, other) = (side(place, spoke, near)?, side(place, spoke + SPOKES / 2, near)?);
        let faces = flat_direction(one.normal).dot(flat_direction(other.normal)) < FACING;
        faces.then(|| (one.location.distance(other.location) + diameter, one, other))
    };
    let (width, one, other) =
        (0..SPOKES / 2).filter_map(across).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let &(_, most_open) = gaps.iter().find(|(widths, _)| width <= widths * diameter)?;
    let middle = one.location.midpoint(other.location);
    let mut open = (0..SPOKES).filter(|&spoke| side(middle, spoke, SPOKE_PIECES).is_none());
    (most_open == SPOKES || open.nth(most_open).is_none()).then_some((width, shape_of(&one)))
}

/// If the capsule could be lifted by less than a step, moved along `way` and stood on a floor,
/// the height and shape of what it would pass over.
pub fn low_obstacle(world: &World, character: usize, way: DVec3) -> Option<(f64, Option<usize>)> {
    let (state, params) = (world.state(character), world.params(character));
    let (capsule, start) = (world.capsule(character), state.position);
    let others = Filter::default().asked_by(character);
    let sweep = |from: DVec3, by: DVec3| {
        world.scene().sweep(capsule, from, from + by, others, InitialOverlaps::IgnoreLeaving)
    };
    let stride = way * (STRIDE * capsule.radius);
    let obstacle = sweep(start, stride);
    let guards_ledges = !params.can_walk_off_ledges
        || (state.crouched && !params.can_walk_off_ledges_when_crouching);
    // One that may not walk off a ledge is meant to stop at it, however near the far side is.
    if !state.floor.walkable || (guards_ledges && !(obstacle.blocking && stands_firmly(state))) {
        return None;
    }
    // A stone or a stump stops only a push at its very middle, and any other slips round it.
    let is_broad = [-0.5, 0.5].into_iter().all(|side| {
        let beside = start - stride / 2.0 + way.cross(DVec3::Z) * (side * capsule.radius);
        sweep(beside, stride * 2.0).normal.dot(obstacle.normal) > SAME_FACE
    });
    if obstacle.impact_normal.z > SLOPING && !is_broad {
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
