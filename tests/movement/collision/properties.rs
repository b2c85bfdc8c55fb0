//! Sweeps, rays, overlaps and penetration against the oracle. `--nocapture` prints the tallies.

use super::cases::{self, Case, FARTHEST, Kind, SIZES};
use super::oracle::Feature;
use crate::dice::Dice;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestCaseResult, TestRng, TestRunner};
use std::cell::RefCell;
use std::collections::BTreeMap;
use sweeplab::DVec3;
use sweeplab::collision::{Capsule, Filter, Hit, InitialOverlaps};

/// Centimetres. The accuracy promised for contacts.
const CONTACT: f64 = 0.01;

/// Centimetres. Passing or resting this near a surface, touching and missing are both right.
const UNDECIDED: f64 = 1e-4;

/// Centimetres. The oracle's ray is this thick, as a search can't land on an exact zero.
const RAY_RADIUS: f64 = 1e-8;

/// Parts of a unit vector: 0.01 cm over a 1 m move.
const NORMAL: f64 = 1e-4;

/// `PROPTEST_CASES=2500` tries more.
const SHAPES_OF_A_KIND: u32 = 60;
const QUERIES_OF_A_SHAPE: usize = 8;

const POINT: Capsule = Capsule { radius: 0.0, half_height: 0.0 };
const FLAT_FACED: [Kind; 6] =
    [Kind::Box, Kind::Hull, Kind::ThinSlab, Kind::ManyPoints, Kind::Mesh, Kind::Slivers];
const ROUND: [Kind; 3] = [Kind::Sphere, Kind::Capsule, Kind::Character];

#[derive(Debug, Default)]
struct Tally {
    counts: BTreeMap<&'static str, usize>,
    worst_cm: f64,
}

impl Tally {
    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }

    fn error(&mut self, what: &str, error: f64, hit: &Hit) -> TestCaseResult {
        self.worst_cm = self.worst_cm.max(error.abs());
        prop_assert!(error.abs() <= CONTACT, "{what} is off by {error} cm: {hit:?}");
        Ok(())
    }
}

/// Runs a check on random shapes, and makes sure that each outcome named really came up.
fn for_shapes(
    kinds: &[Kind],
    at_least: &[(&str, usize)],
    check: fn(&Case, &mut Dice, &mut Tally) -> TestCaseResult,
) {
    for &kind in kinds {
        let cases =
            std::env::var("PROPTEST_CASES").map_or(SHAPES_OF_A_KIND, |n| n.parse().unwrap());
        let config = Config { cases, failure_persistence: None, ..Config::default() };
        let rng = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let tally = RefCell::new(Tally::default());
        // The ends of the range of sizes are cases in their own right.
        let size = (-0.1..1.1f64).prop_map(|power| SIZES.1.powf(power.clamp(0.0, 1.0)));
        let shapes = (size, 0.0..FARTHEST, any::<u64>().no_shrink());
        let result =
            TestRunner::new_with_rng(config, rng).run(&shapes, |(size, distance, seed)| {
                let dice = &mut Dice(seed);
                let case = Case::new(kind, size, distance, dice);
                (0..QUERIES_OF_A_SHAPE)
                    .try_for_each(|_| check(&case, dice, &mut tally.borrow_mut()))
            });
        result.unwrap_or_else(|error| panic!("{kind:?}: {error}"));
        let tally = tally.into_inner();
        println!("{kind:?}: {tally:?}");
        for &(what, least) in at_least {
            let count = tally.counts.get(what).copied().unwrap_or(0);
            assert!(count >= least, "{kind:?}: only {count} cases of {what}");
        }
    }
}

fn check_path(case: &Case, capsule: Capsule, dice: &mut Dice, tally: &mut Tally) -> TestCaseResult {
    let (oracle, scene) = (&case.oracle, case.world.scene());
    let (start, end, grazes) = case.path(capsule, dice);
    let (hit, margin) = if capsule == POINT {
        (scene.ray(start, end, Filter::default()), RAY_RADIUS)
    } else {
        (scene.sweep(capsule, start, end, Filter::default(), InitialOverlaps::Block), 0.0)
    };
    let gap = oracle.gap(capsule, start);
    if gap.abs() < UNDECIDED {
        return Ok(());
    }
    prop_assert_eq!(hit.start_penetrating, gap < 0.0 || oracle.contains(start), "{:?}", hit);
    if hit.start_penetrating {
        tally.count("starts inside");
        return Ok(());
    }
    let Some(travel) = oracle.travel(capsule, start, end, margin) else {
        tally.count("miss");
        let near_miss = || oracle.travel(capsule, start, end, UNDECIDED).is_some();
        prop_assert!(!hit.blocking && hit.time == 1.0 || near_miss(), "a false hit: {hit:?}");
        return Ok(());
    };
    prop_assert!(hit.blocking, "missed a contact after {travel} cm: {hit:?}");
    tally.count("hit");
    if grazes {
        tally.count("grazing");
    }
    tally.error("distance", hit.distance - travel, &hit)?;
    tally.error("time", hit.time * start.distance(end) - travel, &hit)?;
    tally.error("location", hit.location.distance(start.move_towards(end, travel)), &hit)?;
    check_contact(case, capsule, &hit, tally)
}

fn check_contact(case: &Case, capsule: Capsule, hit: &Hit, tally: &mut Tally) -> TestCaseResult {
    let oracle = &case.oracle;
    tally.error("impact point", oracle.gap(POINT, hit.impact_point), hit)?;
    let half_axis = capsule.half_height - capsule.radius;
    let contact = hit.impact_point - hit.location;
    let on_axis = DVec3::Z * contact.z.clamp(-half_axis, half_axis);
    tally.error("normal", (contact + hit.normal * capsule.radius).distance(on_axis), hit)?;
    prop_assert!(hit.normal.dot(hit.trace_end - hit.trace_start) < 0.0, "{hit:?}");
    if oracle.radius > 0.0 {
        prop_assert_eq!(hit.normal, hit.impact_normal);
        let outside = oracle.gap(POINT, hit.impact_point + hit.normal);
        return tally.error("a point 1 cm along the normal", outside - 1.0, hit);
    }
    let is_reported = |&face: &DVec3| {
        let same = |side: DVec3| side.abs_diff_eq(hit.impact_normal, NORMAL);
        same(face) || !oracle.solid && same(-face)
    };
    let faces = oracle.normals_at(hit.impact_point, CONTACT);
    prop_assert!(faces.iter().any(is_reported), "no face there has the impact normal: {hit:?}");
    tally.count(match oracle.feature_at(hit.impact_point, UNDECIDED) {
        Feature::Vertex => "vertex",
        Feature::Edge => "edge",
        Feature::Face => "face",
    });
    Ok(())
}

fn check_sweep(case: &Case, dice: &mut Dice, tally: &mut Tally) -> TestCaseResult {
    check_path(case, cases::capsule(dice), dice, tally)
}

fn check_overlap(case: &Case, dice: &mut Dice, tally: &mut Tally) -> TestCaseResult {
    let (oracle, scene, capsule) = (&case.oracle, case.world.scene(), cases::capsule(dice));
    let center = case.place(capsule, dice);
    let (gap, inside) = (oracle.gap(capsule, center), oracle.contains(center));
    if gap.abs() < UNDECIDED {
        return Ok(());
    }
    let hit = scene.penetration(capsule, center, Filter::default());
    let overlaps = gap < 0.0 || inside;
    prop_assert_eq!(scene.overlaps(capsule, center, Filter::default()), overlaps, "{:?}", hit);
    prop_assert_eq!(hit.start_penetrating, overlaps, "{:?}", hit);
    if !overlaps {
        tally.count("clear");
        return Ok(());
    }
    let deep = inside || gap + capsule.radius + oracle.radius < UNDECIDED;
    tally.count(if deep { "deep" } else { "shallow" });
    if !deep {
        tally.error("depth", hit.penetration_depth + gap, &hit)?;
    } else if oracle.solid {
        tally.error("depth", hit.penetration_depth - oracle.deep_way_out(capsule, center), &hit)?;
    } else {
        prop_assert!(hit.penetration_depth >= capsule.radius - CONTACT, "{hit:?}");
    }
    // One push need not clear a whole mesh, which is not convex.
    if oracle.solid || oracle.radius > 0.0 {
        let pushed = center + hit.normal * hit.penetration_depth;
        tally.error("the gap after the push", oracle.gap(capsule, pushed), &hit)?;
    }
    Ok(())
}

#[test]
fn sweeps_meet_faces_edges_and_vertices_where_the_oracle_does() {
    let least = [("face", 80), ("edge", 80), ("vertex", 80), ("grazing", 80), ("miss", 10)];
    for_shapes(&FLAT_FACED[..5], &least, check_sweep);
    for_shapes(&[Kind::Slivers], &least[1..], check_sweep);
}

#[test]
fn sweeps_meet_spheres_capsules_and_characters_where_the_oracle_does() {
    for_shapes(&ROUND, &[("hit", 200), ("grazing", 80), ("miss", 10)], check_sweep);
}

#[test]
fn rays_agree_with_the_oracle() {
    let ray =
        |case: &Case, dice: &mut Dice, tally: &mut Tally| check_path(case, POINT, dice, tally);
    for_shapes(&FLAT_FACED, &[("face", 80), ("miss", 10)], ray);
    for_shapes(&ROUND, &[("hit", 200), ("miss", 1)], ray);
}

#[test]
fn overlaps_and_the_way_out_agree_with_the_oracle() {
    let least = [("clear", 100), ("shallow", 100), ("deep", 20)];
    for_shapes(&FLAT_FACED[..5], &least, check_overlap);
    for_shapes(&[Kind::Slivers], &least[..2], check_overlap);
    for_shapes(&ROUND, &least[..2], check_overlap);
}
