use super::*;

/// Closed boxes wound outward, each from one corner to another, in metres with Y up.
fn boxes(all: &[[[f64; 3]; 2]]) -> Import {
    let mut text = String::new();
    for ends in all {
        text += "o\n";
        for corner in 0..8 {
            let [x, y, z] = [0, 1, 2].map(|axis| ends[corner >> axis & 1][axis]);
            text += &format!("v {x} {y} {z}\n");
        }
        text += "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n";
    }
    read("boxes.obj", text).unwrap()
}

fn spawn(all: &[[[f64; 3]; 2]]) -> DVec3 {
    point(&standing(&boxes(all))["characters"][0]["position"])
}

const FLOOR: [[f64; 3]; 2] = [[-10.0, -0.2, -10.0], [10.0, 0.0, 10.0]];

#[test]
fn it_is_on_top_of_a_thick_slab_and_never_inside_a_closed_mesh() {
    assert_eq!(spawn(&[[[-10.0, -5.0, -10.0], [10.0, 0.0, 10.0]]]), DVec3::new(0.0, 0.0, 90.15));
    let at = spawn(&[FLOOR, [[-8.0, 0.0, -8.0], [8.0, 6.0, 8.0]]]);
    assert!(at.z > 600.0 || at.x.abs().max(at.y.abs()) > 800.0, "{at}");
}

#[test]
fn it_is_inside_a_room_and_not_on_its_roof() {
    assert_eq!(spawn(&[FLOOR, [[-10.0, 3.0, -10.0], [10.0, 3.2, 10.0]]]).z, 90.15);
}

#[test]
fn it_avoids_a_low_ceiling_and_a_hole() {
    let at = spawn(&[FLOOR, [[-3.0, 1.2, -3.0], [3.0, 1.4, 3.0]]]);
    assert!(at.z == 90.15 && at.x.abs().max(at.y.abs()) > 300.0, "{at}");
    let at =
        spawn(&[[[-20.0, -0.2, -3.0], [-14.0, 0.0, 3.0]], [[14.0, -0.2, -3.0], [20.0, 0.0, 3.0]]]);
    assert!((1450.0..1950.0).contains(&at.x.abs()), "{at}");
}

#[test]
fn it_stands_on_a_slope_and_says_when_there_is_only_a_steeper_one() {
    let slope = |rise: f64| {
        read("a.obj", format!("v 0 0 0\nv 0 0 9\nv 9 {rise} 9\nv 9 {rise} 0\nf 1 2 3 4")).unwrap()
    };
    standing(&slope(7.0));
    let refusal = slope(12.0).scenario(&Params::default()).map_err(|error| error.to_string());
    assert_refused(
        refusal,
        "no walkable ground with room for the capsule. The level is 9 × 9 m and 12 m high",
    );
}
