//! `course@1`: its ground plan, and the exhibits for walking and falling.

use super::machines;
use super::plot::Plot;
use crate::collision::Rotator;
use crate::math::{Random, turned};
use crate::scenario::level::{LevelSpec, ShapeKind, ShapeSpec};
use glam::DVec3;
use std::f64::consts::PI;

type Layout = fn(&mut Plot<'_>);

/// Each exhibit's origin and yaw. The two middle rows make a circuit.
const PLAN: &[([f64; 2], f64, Layout)] = &[
    ([300.0, 0.0], 0.0, steps),
    ([1700.0, 0.0], 0.0, stairs),
    ([1980.0, 0.0], 0.0, ledge_and_beam),
    ([3600.0, 0.0], 0.0, ramps),
    ([4500.0, 1300.0], 180.0, corners),
    ([3500.0, 1300.0], 180.0, ditch),
    ([2500.0, 1300.0], 180.0, low_ceiling),
    ([1600.0, 1300.0], 180.0, rubble),
    ([700.0, 1300.0], 180.0, terrain),
    ([0.0, -1400.0], 0.0, machines::lift_and_shuttle),
    ([1900.0, -1400.0], 0.0, machines::turntable),
    ([3000.0, -1400.0], 0.0, machines::tilting_deck),
    ([4000.0, -1400.0], 0.0, machines::moving_walls),
    ([0.0, 2600.0], 0.0, machines::tunnel),
    ([900.0, 2600.0], 0.0, machines::special_surfaces),
    ([1900.0, 2600.0], 0.0, machines::root_motion_yard),
    ([3100.0, 2600.0], 0.0, machines::gate),
    ([3800.0, 2600.0], 0.0, machines::ladder),
    ([5000.0, 2600.0], 0.0, machines::pool),
];

pub fn level() -> LevelSpec {
    let mut level = LevelSpec::default();
    Plot::new(&mut level, [0.0, 0.0], 0.0).block(
        "ground",
        [-1000.0, 5000.0],
        [-2200.0, 3400.0],
        [-340.0, 0.0],
    );
    for &(origin, yaw, lay_out) in PLAN {
        lay_out(&mut Plot::new(&mut level, origin, yaw));
    }
    level
}

const LANE: [f64; 2] = [-200.0, 200.0];

fn steps(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Steps",
        [450.0, -200.0, 150.0],
        "MaxStepHeight is 45 cm: the first two are climbed, and the third is a wall.",
    );
    for (x, height) in [(0.0, 20.0), (400.0, 44.0), (800.0, 46.0)] {
        let label = format!("{height} cm");
        plot.block(&format!("{label} step"), [x, x + 200.0], LANE, [0.0, height]);
        plot.caption(&label, [x, 150.0, height]);
    }
}

const DECK: f64 = 144.0;

fn stairs(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Stairs",
        [140.0, -200.0, 220.0],
        "Each riser is one step-up, and between them the capsule rests on an edge.",
    );
    for step in 0..8 {
        let x = 40.0 * f64::from(step) - 40.0;
        plot.block("stair", [x, x + 40.0], LANE, [0.0, 18.0 * f64::from(step + 1)]);
    }
    plot.caption("8 × 18 cm", [80.0, 150.0, 72.0]);
}

fn ledge_and_beam(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Ledge and beam",
        [550.0, -200.0, 270.0],
        "Inch over an edge to see the perch check decide when the rim stops holding.",
    );
    plot.start_at([120.0, 0.0, DECK]);
    plot.block("landing", [0.0, 320.0], LANE, [0.0, DECK]);
    plot.block("beam", [320.0, 780.0], [-6.0, 6.0], [DECK - 16.0, DECK]);
    plot.block("ledge", [780.0, 1060.0], LANE, [0.0, DECK]);
    plot.caption("12 cm wide", [550.0, 0.0, DECK]);
    plot.caption("144 cm drop", [1060.0, 150.0, DECK]);
}

fn ramps(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Ramps",
        [350.0, -375.0, 260.0],
        "WalkableFloorAngle is 44.8°: a steeper slope is a wall.",
    );
    for (y, degrees) in [(-250.0, 30.0), (0.0, 44.0), (250.0, 46.0)] {
        plot.ramp(&format!("{degrees}° ramp"), degrees, 280.0, 160.0, [y - 125.0, y + 125.0]);
        plot.caption(&format!("{degrees}°"), [240.0, y, 135.0]);
    }
    plot.block("ramp top", [280.0, 480.0], [-375.0, 375.0], [0.0, 160.0]);
}

fn corners(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Corners",
        [380.0, 0.0, 220.0],
        "A sharp corner stops a slide at its crease; a blunt one hands it to the second wall.",
    );
    for (y, degrees, length) in [(-230.0, 40.0, 400.0), (230.0, 120.0, 240.0)] {
        let apex = DVec3::new(400.0, y, 70.0);
        for side in [-1.0, 1.0] {
            let yaw = side * degrees / 2.0;
            let center = apex + turned(DVec3::new(-length / 2.0, -side * 10.0, 0.0), yaw);
            plot.turned_box(
                &format!("{degrees}° corner"),
                center.into(),
                [length, 20.0, 140.0],
                Rotator::from_yaw(yaw),
            );
        }
        plot.caption(&format!("{degrees}°"), [400.0, y, 140.0]);
    }
}

fn ditch(plot: &mut Plot<'_>) {
    plot.exhibit("Ditch", [330.0, 0.0, 230.0], "Neither side is walkable, yet wedged between them counts as a landing. Leave along the crease.");
    let (height, half_width) = (120.0, 120.0 / libm::tan(60f64.to_radians()));
    plot.prism("ditch side", &[[0.0, 0.0], [330.0 - half_width, height], [330.0, 0.0]], LANE);
    plot.prism("ditch side", &[[330.0, 0.0], [330.0 + half_width, height], [660.0, 0.0]], LANE);
    plot.caption("60° sides", [330.0, -200.0, 90.0]);
}

fn low_ceiling(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Low ceiling",
        [250.0, 0.0, 300.0],
        "A jump ends at the roof, and a step-up has no headroom to rise into.",
    );
    plot.block("ceiling", [0.0, 500.0], LANE, [205.0, 220.0]);
    for x in [0.0, 480.0] {
        for y in [-200.0, 180.0] {
            plot.block("post", [x, x + 20.0], [y, y + 20.0], [0.0, 205.0]);
        }
    }
    plot.block("step under the ceiling", [300.0, 420.0], [-180.0, -70.0], [0.0, 35.0]);
    plot.caption("205 cm clear", [0.0, 100.0, 205.0]);
    plot.caption("35 cm", [300.0, -125.0, 35.0]);
}

fn rubble(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Rubble",
        [300.0, 0.0, 170.0],
        "Edges and curves everywhere, where a hit's normal and impact normal part ways.",
    );
    let mut random = Random(11);
    let mut between = |low: f64, high: f64| (low + (high - low) * random.unit()).round();
    for piece in 0..30 {
        let (x, y) = (
            f64::from(piece % 6) * 105.0 + between(10.0, 70.0),
            f64::from(piece / 6 - 2) * 105.0 + between(-30.0, 30.0),
        );
        match (piece + piece / 6) % 3 {
            0 => {
                let radius = between(22.0, 42.0);
                let sphere = ShapeSpec {
                    kind: ShapeKind::Sphere,
                    radius: Some(radius),
                    ..ShapeSpec::default()
                };
                plot.add("stone", [x, y, between(14.0, 26.0) - radius], sphere);
            }
            1 => {
                let rotation = Rotator {
                    yaw: between(0.0, 90.0),
                    pitch: between(-14.0, 14.0),
                    roll: between(-14.0, 14.0),
                };
                plot.turned_box(
                    "slab",
                    [x, y, 4.0],
                    [between(50.0, 85.0), between(35.0, 60.0), between(20.0, 40.0)],
                    rotation,
                );
            }
            _ => {
                let corner = |corner: u32| {
                    let (reach, z) = if corner < 6 {
                        (between(34.0, 48.0), -2.0)
                    } else {
                        (between(12.0, 26.0), between(16.0, 30.0))
                    };
                    turned(
                        DVec3::new(reach, 0.0, z),
                        f64::from(corner) * if corner < 6 { 60.0 } else { 90.0 },
                    )
                };
                let points: Vec<_> = (0..10).map(corner).collect();
                plot.hull("rock", [x, y, 0.0], &points);
            }
        }
    }
}

fn terrain(plot: &mut Plot<'_>) {
    const CELLS: u32 = 24;
    const SIDE: f64 = 1080.0;
    plot.exhibit(
        "Rolling terrain",
        [540.0, 0.0, 260.0],
        "1,152 triangles. The move is tilted along each in turn, and the floor gap holds.",
    );
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for index in 0..(CELLS + 1) * (CELLS + 1) {
        let (column, row) = (index % (CELLS + 1), index / (CELLS + 1));
        let (u, v) = (f64::from(column) / f64::from(CELLS), f64::from(row) / f64::from(CELLS));
        let swell = libm::sin(PI * u) * libm::sin(PI * v);
        let hills = 78.0 + 34.0 * libm::sin(11.0 * u + 1.0) * libm::cos(8.0 * v - 3.0);
        // The rim dips under the ground, so that there is no lip.
        vertices.push(DVec3::new(
            u * SIDE,
            (v - 0.5) * SIDE,
            (swell * hills * 100.0).round() / 100.0 - 1.0,
        ));
        if column < CELLS && row < CELLS {
            let across = index + CELLS + 1;
            triangles.extend([[index, index + 1, across + 1], [index, across + 1, across]]);
        }
    }
    let mesh = ShapeSpec {
        kind: ShapeKind::Mesh,
        vertices: Some(vertices.into()),
        triangles: Some(triangles.into()),
        ..ShapeSpec::default()
    };
    plot.add("terrain", [0.0; 3], mesh);
}
