use super::*;
use serde_json::json;
use sweeplab::tools::import::Placed;
use sweeplab::tools::settings::Pasted;

/// Closed boxes, each from one corner to another, in metres with Y up. Each is wound outward, or
/// inward as a room is if its corners are swapped.
pub fn boxes(all: &[[[f64; 3]; 2]]) -> String {
    let mut text = String::new();
    for ends in all {
        text += "o\n";
        for corner in 0..8 {
            let [x, y, z] = [0, 1, 2].map(|axis| ends[corner >> axis & 1][axis]);
            text += &format!("v {x} {y} {z}\n");
        }
        text += "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n";
    }
    text
}

fn spawn(all: &[[[f64; 3]; 2]]) -> DVec3 {
    point(&standing(&read("boxes.obj", boxes(all)).unwrap())["characters"][0]["position"])
}

pub const FLOOR: [[f64; 3]; 2] = [[-10.0, -0.2, -10.0], [10.0, 0.0, 10.0]];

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

fn room([least, most]: [[f64; 3]; 2]) -> [[f64; 3]; 2] {
    [most, least]
}

#[test]
fn it_is_in_the_rooms_that_are_cut_out_of_a_block() {
    let block = [[-40.0, -30.0, -40.0], [40.0, 6.0, 40.0]];
    let hall = room([[5.0, 0.0, 5.0], [30.0, 4.0, 30.0]]);
    assert_eq!(spawn(&[block, hall]).z, 90.15);
    // A shaft at the very middle is lower and more central, and leads nowhere.
    let shaft = room([[-2.0, -25.0, -2.0], [2.0, 4.0, 2.0]]);
    assert_eq!(spawn(&[block, hall, shaft]).z, 90.15);
}

#[test]
fn it_is_on_the_ground_round_a_block_that_is_wound_inside_out_and_has_stairs_up_it() {
    let block = room([[-9.0, 0.0, -9.0], [-1.0, 2.0, 1.0]]);
    let stairs =
        (0..5).map(f64::from).map(|at| [[at - 1.0, 0.0, -9.0], [at, 2.0 - 0.4 * at, -5.0]]);
    let at = spawn(&[FLOOR, block].into_iter().chain(stairs).collect::<Vec<_>>());
    let outside = spawn(&[FLOOR]);
    let inside = spawn(&[block]);
    assert!(at.z == outside.z && (at - inside).abs().max_element() > 500.0, "{at}");
}

#[test]
fn it_is_on_the_main_floor_of_a_building_of_slabs() {
    let slab = |x: [f64; 2], y: f64, z: [f64; 2]| [[x[0], y - 0.2, z[0]], [x[1], y, z[1]]];
    let (whole, near, hole, far) = ([-20.0, 20.0], [-20.0, -3.0], [-3.0, 3.0], [3.0, 20.0]);
    let floor = [
        slab(near, 0.0, whole),
        slab(far, 0.0, whole),
        slab(hole, 0.0, near),
        slab(hole, 0.0, far),
    ];
    let (pit, roof) = (slab(hole, -15.0, hole), slab([-30.0, 30.0], 5.0, [-30.0, 30.0]));
    assert_eq!(spawn(&[&floor[..], &[pit, roof]].concat()).z, 90.15);
}

#[test]
fn a_sky_is_not_the_level_with_a_name_or_without() {
    let sky = boxes(&[room([[-900.0; 3], [900.0; 3]])]);
    for (name, shapes) in [("o SM_SkySphere\n", 1), ("o Shell\n", 2)] {
        let text = format!("# uses meters\n{}{}", boxes(&[FLOOR]), sky.replace("o\n", name));
        let import = read("a.obj", text).unwrap();
        assert_eq!(standing(&import)["characters"][0]["position"][2], 90.15);
        let summary = import.summary();
        assert_eq!((summary.size.x, summary.shapes), (2000.0, shapes));
        assert!(summary.notes.concat().contains("sky"), "{summary:?}");
    }
}

fn placed(text: &str, change: impl FnOnce(&mut Options)) -> Result<Placed, String> {
    let mut options = Options::default();
    change(&mut options);
    let import = Import::read("a.obj", text.as_bytes(), options, &mut |_| Err(String::new()));
    import.unwrap().place(&Params::default(), &Pasted::default()).map_err(|error| error.to_string())
}

#[test]
fn a_given_spawn_is_on_the_ground_under_it_or_is_refused() {
    let text = boxes(&[FLOOR, [[2.0, 0.0, 2.0], [6.0, 3.0, 6.0]]]);
    let at = |x, y, z| {
        placed(&text, |options| {
            (options.spawn, options.yaw) = (Some(DVec3::new(x, y, z)), Some(30.0))
        })
    };
    let on_top = at(400.0, 400.0, 900.0).unwrap();
    assert_eq!((on_top.position.to_array(), on_top.yaw), ([400.0, 400.0, 390.15], 30.0));
    let beside = at(190.0, 400.0, 0.0).unwrap();
    assert!(
        beside.reason.contains("beside") && (120.0..166.0).contains(&beside.position.x),
        "{beside:?}"
    );
    assert_refused(
        at(5000.0, 0.0, 0.0),
        "no walkable ground with room for the capsule under 5000, 0, 0",
    );
    assert_refused(at(f64::NAN, 0.0, 0.0), "within 1,000 km");
}

#[test]
fn a_guessed_unit_that_makes_the_level_tiny_is_doubted() {
    // 600 units long, so it is taken to be in centimetres.
    let text = boxes(&[[[-300.0, -1.0, -100.0], [300.0, 0.0, 100.0]]]);
    let warning = placed(&text, |_| {}).unwrap().warning.unwrap();
    assert!(warning.contains("very small beside the capsule: 6 m long"), "{warning}");
    assert_eq!(placed(&text, |options| options.unit = Some(1.0)).unwrap().warning, None);
    assert_eq!(placed(&boxes(&[FLOOR]), |_| {}).unwrap().warning, None);
}

#[test]
fn a_gltf_s_player_start_keeps_its_yaw() {
    let half = 0.5f64.sqrt();
    let import = gltf::import(gltf::nodes(
        1,
        json!([
            {"rotation": [0, half, 0, half], "children": [2]},
            {"name": "PlayerStart_1", "translation": [3, 1, 0]},
        ]),
    ));
    let player = &standing(&import.unwrap())["characters"][0];
    assert_eq!(
        (&player["position"], &player["yaw"]),
        (&json!([0.0, -300.0, 90.15]), &json!(-90.0))
    );
}

#[test]
fn an_exporter_s_up_axis_holds_for_a_level_that_is_mostly_wall() {
    let text = boxes(&[
        [[0.0, -20.0, -150.0], [3000.0, 0.0, 150.0]],
        [[0.0, -20.0, 150.0], [3000.0, 1200.0, 170.0]],
    ]);
    for heading in ["# UnrealEd OBJ exporter", "# Blender 4.2.0"] {
        let import = read("a.obj", format!("{heading}\n{text}")).unwrap();
        assert_eq!(import.summary().size.z, 1220.0, "{heading}");
    }
}

#[test]
fn a_hunt_stays_off_the_outside_of_sealed_rooms() {
    let rooms = [[[-9.0, 0.0, -4.0], [-0.5, 3.0, 4.0]], [[0.5, 0.0, -4.0], [9.0, 3.0, 4.0]]];
    let scenario = read("a.obj", boxes(&rooms.map(room))).unwrap().scenario(&Params::default());
    let found = sweeplab::tools::hunt(&scenario.unwrap(), 30_000, 1, |_| {}).unwrap();
    assert!(found.findings.is_empty() && found.ground.iter().all(|feet| feet.z < 200.0));
}
