//! Sweeps, rays and overlaps against parry3d-f64, which shares neither code nor authors with the
//! crate or with `oracle.rs`. `--nocapture` prints the tallies.

use super::cases::{self, Case, Kind};
use super::oracle::Oracle;
use crate::dice::Dice;
use parry3d_f64::math::Pose;
use parry3d_f64::query::{self, Ray, ShapeCastOptions};
use parry3d_f64::shape::SharedShape;
use sweeplab::DVec3;
use sweeplab::collision::{Capsule, Filter, Hit, InitialOverlaps};

/// Centimetres. The accuracy promised for contacts.
pub const CONTACT: f64 = 0.01;

/// Centimetres. parry iterates to a relative tolerance, so shapes are of a room's size and near the
/// origin. `properties.rs` has the extremes.
const SIZES: (f64, f64) = (20.0, 2000.0);
const FARTHEST: f64 = 5000.0;

const KINDS: [Kind; 7] = [
    Kind::Box,
    Kind::Sphere,
    Kind::Hull,
    Kind::ManyPoints,
    Kind::Mesh,
    Kind::Character,
    Kind::Capsule,
];
const SHAPES_OF_A_KIND: usize = 40;
const QUERIES_OF_A_SHAPE: usize = 10;

/// Each of a query's two outcomes must come up this often for each kind of shape.
const LEAST_OF_AN_OUTCOME: usize = 10;

const POINT: Capsule = Capsule { radius: 0.0, half_height: 0.0 };

/// The same shape for parry, in world space. It builds its own hulls.
fn parry_shape(Oracle { triangles, radius, solid }: &Oracle) -> SharedShape {
    let corners = triangles.as_flattened();
    if *radius > 0.0 {
        SharedShape::capsule(corners[0], corners[1], *radius)
    } else if *solid {
        SharedShape::convex_hull(corners).unwrap()
    } else {
        let indices = (0..triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]);
        SharedShape::trimesh(corners.to_vec(), indices.collect()).unwrap()
    }
}

/// parry's hull leaves out a point that stands only a little proud of the others.
fn lacks_a_corner(shape: &SharedShape, oracle: &Oracle) -> bool {
    let Some(hull) = shape.as_convex_polyhedron() else { return false };
    let is_kept = |corner: &DVec3| hull.points().iter().any(|kept| kept.distance(*corner) < 1e-6);
    !oracle.triangles.as_flattened().iter().all(is_kept)
}

fn parry_capsule(capsule: Capsule) -> SharedShape {
    SharedShape::capsule_z(capsule.half_height - capsule.radius, capsule.radius)
}

/// The gap between a capsule and a shape. It is negative in an overlap, down to minus the radius
/// once the axis touches. parry's depths beyond that are too rough to judge by.
fn gap(shape: &SharedShape, capsule: Capsule, center: DVec3) -> f64 {
    let axis = parry_capsule(capsule.inflated(-capsule.radius));
    let apart = query::distance(&Pose::from_translation(center), &*axis, &Pose::IDENTITY, &**shape);
    apart.unwrap().distance - capsule.radius
}

/// How far a capsule travels before it touches a shape.
fn cast(shape: &SharedShape, capsule: Capsule, start: DVec3, end: DVec3) -> Option<f64> {
    let (way, length) = (end - start).normalize_and_length();
    let (at, capsule) = (Pose::from_translation(start), parry_capsule(capsule));
    let options = ShapeCastOptions::with_max_time_of_impact(length);
    query::cast_shapes(&at, way, &*capsule, &Pose::IDENTITY, DVec3::ZERO, &**shape, options)
        .unwrap()
        .map(|hit| hit.time_of_impact)
}

/// Runs a check that gives whether the query met the shape, or nothing if the case was too close to
/// call.
pub fn for_shapes(check: fn(&Case, &SharedShape, &mut Dice) -> Option<bool>) {
    let dice = &mut Dice(1);
    for kind in KINDS {
        let (mut met, mut missed) = (0, 0);
        for _ in 0..SHAPES_OF_A_KIND {
            let (size, distance) = (dice.scale(SIZES.0, SIZES.1), dice.between(0.0, FARTHEST));
            let case = Case::new(kind, size, distance, dice);
            let shape = parry_shape(&case.oracle);
            if lacks_a_corner(&shape, &case.oracle) {
                continue;
            }
            for outcome in (0..QUERIES_OF_A_SHAPE).filter_map(|_| check(&case, &shape, dice)) {
                *(if outcome { &mut met } else { &mut missed }) += 1;
            }
        }
        println!("{kind:?}: {met} met, {missed} missed");
        assert!(met.min(missed) >= LEAST_OF_AN_OUTCOME, "{kind:?}: {met} met, {missed} missed");
    }
}

/// A path aimed at the shape, or now and then beside it.
pub fn path(case: &Case, capsule: Capsule, dice: &mut Dice) -> (DVec3, DVec3) {
    let (start, end, _) = case.path(capsule, dice);
    let aside = dice.direction() * dice.pick(&[0.0, 0.0, 200.0]);
    (start + aside, end + aside)
}

/// Asserts that a sweep stopped between where a slightly fatter and a slightly thinner capsule do.
/// At a grazing angle, that is a long stretch of the path.
#[track_caller]
pub fn assert_between(hit: &Hit, fatter: Option<f64>, thinner: Option<f64>) {
    let ours = if hit.blocking { hit.distance } else { f64::INFINITY };
    let [soonest, latest] = [fatter, thinner].map(|travel| travel.unwrap_or(f64::INFINITY));
    assert!((soonest..=latest).contains(&ours), "parry has {soonest} to {latest}: {hit:?}");
}

#[test]
fn sweeps_stop_where_parry_s_do() {
    for_shapes(|case, shape, dice| {
        let capsule = cases::capsule(dice);
        let (start, end) = path(case, capsule, dice);
        if gap(shape, capsule, start) < CONTACT {
            return None;
        }
        let scene = case.world.scene();
        let hit = scene.sweep(capsule, start, end, Filter::default(), InitialOverlaps::Block);
        let [fatter, thinner] =
            [CONTACT, -CONTACT].map(|amount| cast(shape, capsule.inflated(amount), start, end));
        assert_between(&hit, fatter, thinner);
        Some(hit.blocking)
    });
}

#[test]
fn rays_stop_where_parry_s_do() {
    for_shapes(|case, shape, dice| {
        let (start, end) = path(case, POINT, dice);
        let (way, length) = (end - start).normalize_and_length();
        let theirs = shape.cast_local_ray(&Ray::new(start, way), length, true);
        let hit = case.world.scene().ray(start, end, Filter::default());
        assert_eq!(hit.blocking, theirs.is_some(), "parry has {theirs:?}: {hit:?}");
        let Some(distance) = theirs else { return Some(false) };
        assert!((hit.distance - distance).abs() <= CONTACT, "parry has {distance}: {hit:?}");
        Some(true)
    });
}

#[test]
fn overlaps_are_as_deep_as_parry_s() {
    for_shapes(|case, shape, dice| {
        let (scene, capsule) = (case.world.scene(), cases::capsule(dice));
        let center = case.place(capsule, dice);
        let depth = -gap(shape, capsule, center);
        if depth.abs() < CONTACT {
            return None;
        }
        assert_eq!(scene.overlaps(capsule, center, Filter::default()), depth > 0.0, "{depth} deep");
        if depth < 0.0 {
            return Some(false);
        }
        let hit = scene.penetration(capsule, center, Filter::default());
        if depth < capsule.radius - CONTACT {
            assert!((hit.penetration_depth - depth).abs() <= CONTACT, "parry has {depth}: {hit:?}");
        }
        // One push need not clear a whole mesh, which is not convex.
        if shape.is_convex() {
            let left = gap(shape, capsule, center + hit.normal * hit.penetration_depth);
            assert!(left.abs() <= CONTACT, "the push leaves a gap of {left}: {hit:?}");
        }
        Some(true)
    });
}
