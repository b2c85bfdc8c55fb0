//! The hunt in closed, roofed buildings whose outsides are full of places that no player can get to.

use crate::hunt::block;
use crate::support::*;
use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::scenario::{Fault, Scenario};
use sweeplab::tools::hunt;

const CEILING: i32 = 400;

type Extent = [[i32; 2]; 3];

/// A slab with a rectangular hole, as four.
fn round_a_hole([x, y, z]: Extent, [hole_x, hole_y]: [[i32; 2]; 2]) -> [Extent; 4] {
    let (west, east) = ([x[0], hole_x[0]], [hole_x[1], x[1]]);
    [[west, y, z], [east, y, z], [hole_x, [y[0], hole_y[0]], z], [hole_x, [hole_y[1], y[1]], z]]
}

fn as_one_mesh(boxes: &[Extent]) -> Value {
    let corners = |[x, y, z]: &Extent| {
        let (x, y, z) = (*x, *y, *z);
        (0..8).map(move |at| [x[at & 1], y[at >> 1 & 1], z[at >> 2]])
    };
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let triangles = |index: usize| {
        let halves = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        halves.map(move |triangle| triangle.map(|corner: usize| 8 * index + corner))
    };
    let vertices: Vec<_> = boxes.iter().flat_map(corners).collect();
    let triangles: Vec<_> = (0..boxes.len()).flat_map(triangles).collect();
    json!({"type": "mesh", "vertices": vertices, "triangles": triangles})
}

/// A row of rooms with one pit, and where that is. The roof has a walled well on it, and a slit runs
/// between the building and the ground outside.
fn building(dice: &mut Dice) -> (Value, DVec3) {
    let mut whole = |low: i32, high: i32| dice.between(low.into(), high.into()) as i32;
    let (rooms, room, half) = (whole(2, 5), whole(900, 1300), whole(600, 900));
    let (x, y, walls) = ([0, rooms * room], [-half, half], [0, CEILING]);
    let pit = [whole(1, rooms) * room + room / 2, whole(-250, 250)];
    let hole = pit.map(|middle| [middle - 150, middle + 150]);
    let mut boxes = round_a_hole([x, y, [-300, 0]], hole).to_vec();
    boxes.push([hole[0], hole[1], [-300, -220]]);
    boxes.extend(round_a_hole([[-30, x[1] + 30], [-half - 30, half + 30], walls], [x, y]));
    for wall in (1..rooms).map(|index| [index * room - 15, index * room + 15]) {
        let door = whole(-300, 300);
        boxes.extend([[wall, [-half, door - 110], walls], [wall, [door + 110, half], walls]]);
    }
    boxes.push([[-30, x[1] + 30], [-half - 30, half + 30], [CEILING, CEILING + 30]]);
    let well = [[200, 900], [-350, 350], [CEILING + 30, CEILING + 330]];
    boxes.extend(round_a_hole(well, [[430, 670], [-120, 120]]));
    boxes.push([x, [half + 120, half + 1200], [-20, 0]]);
    let shapes: Vec<_> = match whole(0, 2) {
        0 => vec![as_one_mesh(&boxes)],
        _ => boxes.iter().map(|&extent| block("part", extent)).collect(),
    };
    let document = json!({"version": 1, "duration": 1, "level": {"shapes": shapes},
        "characters": [{"name": "a", "position": [300, 0, 90.15]}]});
    (document, DVec3::new(pit[0].into(), pit[1].into(), -130.0))
}

#[test]
fn only_the_fault_inside_is_found_and_a_bot_has_walked_to_it() {
    for seed in 0..12 {
        let (document, pit) = building(&mut Dice(seed));
        let scenario = Scenario::from_json(&document.to_string()).unwrap();
        let report = hunt(&scenario, 40_000, seed, |_| {}).unwrap();
        let found: Vec<_> = (report.findings.iter())
            .map(|one| (one.fault, one.reached, one.position.distance(pit) < 220.0))
            .collect();
        assert_eq!(found, [(Fault::Stuck, true, true)], "seed {seed}");
        assert!(report.ground.iter().all(|feet| feet.z < 50.0), "seed {seed}");
    }
}
