use super::*;
use crate::sim::Simulation;
use serde_json::{Value, json};

fn scenario(level: Value) -> Scenario {
    let document = json!({"version": 1, "duration": 1, "level": level,
        "characters": [{"name": "a", "position": [0, 0, 90.15], "inputs": [{"at": 0, "move": [1, 0, 0]}]}]});
    Scenario::from_json(&document.to_string()).unwrap()
}

fn on_floor(shapes: &[Value]) -> Scenario {
    let floor = json!({"type": "box", "center": [0, 0, -10], "size": [8000, 8000, 20]});
    scenario(json!({"shapes": ([&[floor], shapes].concat())}))
}

fn attempt(scenario: &Scenario, edit: Value) -> Checked<(Scenario, Option<Target>)> {
    let (edited, target) = apply(scenario.clone(), serde_json::from_value(edit).unwrap())?;
    Ok((Scenario::from_json(&edited.to_json()).unwrap(), target))
}

fn edited(scenario: &Scenario, edit: Value) -> Scenario {
    attempt(scenario, edit).unwrap().0
}

fn shape(index: usize) -> Target {
    Target { list: List::Shapes, index }
}

const FIRST_CHARACTER: Target = Target { list: List::Characters, index: 0 };

fn changed(scenario: &Scenario, target: Target, change: Value) -> Scenario {
    edited(scenario, json!({"change": [target, change]}))
}

fn item(scenario: &Scenario, target: Target) -> Item {
    item::find(&scenario.document, target).unwrap()
}

fn add(piece: &str) -> Value {
    json!({"add": {"piece": piece, "near": [0, 0, 2.15], "yaw": 10}})
}

#[track_caller]
fn assert_near(found: DVec3, wanted: impl Into<DVec3>) {
    assert!(found.distance(wanted.into()) < 1e-4, "{found}");
}

#[test]
fn new_things_stand_on_the_ground_and_clear_of_each_other() {
    let mut level = on_floor(&[]);
    let mut added: Vec<Item> = Vec::new();
    for piece in
        ["box", "ramp", "stairs", "sphere", "cylinder", "capsule", "water", "platform", "character"]
    {
        let (next, target) = attempt(&level, add(piece)).unwrap();
        let new = item(&next, target.unwrap());
        let hover = if piece == "character" { 2.15 } else { 0.0 };
        assert!((new.position.z - new.size.z / 2.0 - hover).abs() < 1e-9, "{new:?}");
        for old in &added {
            let apart = (old.position - new.position).abs().cmpge((old.size + new.size) / 2.0);
            assert!(apart.any(), "{piece} is inside {}", old.kind);
        }
        added.push(new);
        level = next;
    }
    assert_near(added[0].position, [220.0, 0.0, 20.0]);

    let post = on_floor(&[json!({"type": "box", "center": [0, 0, 150], "size": [80, 80, 300]})]);
    let from_the_top = json!({"add": {"piece": "box", "near": [0, 0, 302.15], "yaw": 0}});
    assert_near(item(&edited(&post, from_the_top), shape(2)).position, [220.0, 0.0, 20.0]);
}

#[test]
fn nothing_new_lands_in_a_pillar_or_round_one() {
    let corner = |at: i32| [60 + 600 * (at & 1), 600 * (at >> 1 & 1) - 300, 900 * (at >> 2)];
    let walls = [[0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let hollow = json!({"type": "mesh", "vertices": (0..8).map(corner).collect::<Vec<_>>(),
        "triangles": walls.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).concat()});
    let thin = json!({"type": "cylinder", "center": [240, 0, 450], "radius": 8, "height": 900});
    for (pillar, middle, width) in [(hollow, 360.0, 600.0), (thin, 240.0, 16.0)] {
        let stairs = item(&edited(&on_floor(&[pillar]), add("stairs")), shape(2));
        let apart = (stairs.position - DVec3::X * middle).abs() - (stairs.size + width) / 2.0;
        assert!(apart.x >= 0.0 || apart.y >= 0.0, "{stairs:?}");
    }
}

#[test]
fn a_built_in_level_stays_a_reference_until_a_part_of_it_changes() {
    let course = scenario(json!({"builtin": "course@1"}));
    let grown = edited(&edited(&course, add("box")), json!({"duplicate": shape(5)}));
    let grown = changed(&grown, shape(0), json!({"position": [1, 2, 3]}));
    assert_eq!(
        (grown.document.level.builtin.is_some(), grown.document.level.shapes.len()),
        (true, 2)
    );

    let moved = changed(&grown, shape(7), json!({"position": [4, 5, 6]}));
    assert!(moved.document.level.builtin.is_none() && !moved.document.level.exhibits.is_empty());
    let [before, after] = [&grown, &moved].map(|each| items(&each.document).unwrap());
    assert_eq!(before.len(), after.len());
    for (old, new) in before.iter().zip(after) {
        assert_near(
            new.position,
            if old.target == shape(7) { DVec3::new(4.0, 5.0, 6.0) } else { old.position },
        );
    }
}

#[test]
fn a_measurement_on_the_course_goes_when_its_shape_changes() {
    let course = scenario(json!({"builtin": "course@1"}));
    let mut all = items(&course.document).unwrap().into_iter();
    let step = all.find(|item| item.name.as_deref() == Some("44 cm step")).unwrap();
    let taller = json!({"size": {"size": [200, 300, 60], "anchor": [0, 0, -1]}});
    let level = changed(&course, step.target, taller).document.level;
    let texts: Vec<_> = level.exhibits[0].captions.iter().map(|caption| &caption.text).collect();
    assert_eq!(texts, ["20 cm", "46 cm"]);
}

#[test]
fn every_kind_moves_turns_and_grows_about_the_right_point_even_when_carried() {
    let carrier = json!({"type": "box", "name": "deck", "center": [50, 60, 70], "size": [9, 9, 9],
        "rotation": {"yaw": 30, "pitch": 20, "roll": 10}});
    let points = json!([[100, 0, 0], [140, 0, 0], [100, 40, 0], [100, 0, 40]]);
    for mut spec in [
        json!({"type": "stairs", "center": [1, 2, 3], "size": [40, 40, 40], "steps": 2}),
        json!({"type": "sphere", "center": [1, 2, 3], "radius": 20}),
        json!({"type": "cylinder", "center": [1, 2, 3], "radius": 20, "height": 40}),
        json!({"type": "capsule", "center": [1, 2, 3], "radius": 20, "height": 40}),
        json!({"type": "convex", "points": points}),
        json!({"type": "mesh", "vertices": points, "triangles": [[0, 1, 2], [0, 1, 3]]}),
    ] {
        for parent in [Value::Null, json!("deck")] {
            spec["parent"] = parent;
            let mut level = on_floor(&[carrier.clone(), spec.clone()]);
            for change in [
                json!({"position": [500, 0, 20]}),
                json!({"angles": [45, 0, 0]}),
                json!({"turn": {"axis": [0, 0, 1], "degrees": 45}}),
                json!({"size": {"size": [100, 40, 40], "anchor": [-1, 0, 0]}}),
            ] {
                level = changed(&level, shape(2), change);
            }
            let found = item(&level, shape(2));
            assert_near(found.position, [500.0, 30.0, 20.0]);
            assert_near(found.angles.unwrap(), [90.0, 0.0, 0.0]);
            assert_near(
                found.size,
                match found.kind {
                    "sphere" | "capsule" => [100.0; 3],
                    "cylinder" => [100.0, 100.0, 40.0],
                    _ => [100.0, 40.0, 40.0],
                },
            );
            let built = level.build_level().unwrap().geometry().pose(2, 0.0);
            assert_near(built.to_world(found.offset), found.position);

            let orphan = item(&edited(&level, json!({"delete": shape(1)})), shape(1));
            assert_near(orphan.position, found.position);
            assert_near(orphan.angles.unwrap(), [90.0, 0.0, 0.0]);
            let renamed = changed(&level, shape(1), json!({"name": "raft"}));
            assert_near(item(&renamed, shape(2)).position, found.position);
        }
    }
}

#[test]
fn angles_give_back_their_rotation_even_straight_up() {
    for angles in
        [[30.0, 20.0, 10.0], [-170.0, -80.0, 120.0], [40.0, 90.0, 25.0], [40.0, -90.0, 25.0]]
    {
        let quat = |angles: DVec3| rotator(angles).unwrap().quat();
        let rotation = quat(angles.into());
        assert!(quat(item::angles_of(rotation)).dot(rotation).abs() > 1.0 - 1e-12, "{angles:?}");
    }
}

#[test]
fn a_spawn_is_lowered_until_it_rests() {
    let level = on_floor(&[
        json!({"type": "ramp", "center": [500, 0, 150], "size": [400, 400, 300]}),
        json!({"type": "box", "center": [-500, 0, 190], "size": [400, 400, 20]}),
    ]);
    let stand = |ground| {
        item(&changed(&level, FIRST_CHARACTER, json!({"stand_on": ground})), FIRST_CHARACTER)
            .position
    };
    assert_near(stand([-500, 0, 0]), [-500.0, 0.0, 90.15]);
    // On a 3-4-5 slope, the lower cap's centre is 5/4 of the radius above the ground.
    assert_near(stand([500, 0, 150]), [500.0, 0.0, 150.0 + 42.5 + 54.0 + 2.15]);
}

#[test]
fn an_expectation_holds_until_the_level_changes_and_follows_its_character() {
    let level = edited(&on_floor(&[]), json!({"duplicate": FIRST_CHARACTER}));
    let at_tick_100 = |scenario: &Scenario| {
        let mut simulation = Simulation::new(scenario.clone()).unwrap();
        (0..100).for_each(|_| simulation.step());
        serde_json::to_value(simulation.frame(0, 0)).unwrap()
    };
    let mut seen = at_tick_100(&level);
    seen["tolerance"] = json!(0);
    let level = edited(&level, json!({"expect": seen}));
    let expectation = &level.document.expect[0];
    assert_eq!(expectation.window(&level.document), 100..=100);
    let holds = |scenario: &Scenario| {
        let [least, most] = expectation.x.unwrap().map(Option::unwrap);
        (least..=most).contains(&at_tick_100(scenario)["position"][0].as_f64().unwrap())
    };
    assert!(holds(&level) && !holds(&edited(&level, add("sphere"))));

    let renamed = changed(&level, FIRST_CHARACTER, json!({"name": "hero"}));
    assert_eq!(renamed.document.expect[0].character.as_deref(), Some("hero"));
    assert!(edited(&renamed, json!({"delete": FIRST_CHARACTER})).document.expect.is_empty());
    assert!(edited(&renamed, json!({"remove_expectation": 0})).document.expect.is_empty());
}

#[test]
fn a_navigation_mesh_is_baked_again() {
    let mut level = scenario(
        json!({"shapes": [{"type": "box", "center": [0, 0, -10], "size": [900, 900, 20]}]}),
    );
    level.document.characters[0].mode = Mode::NavWalking;
    let level = crate::tools::prepare(level).unwrap();
    let polygons = |scenario: &Scenario| scenario.document.level.nav_mesh.as_ref().unwrap().len();
    assert!(polygons(&edited(&level, add("sphere"))) > polygons(&level));
}

#[test]
fn a_bad_edit_is_refused_with_its_reason() {
    let level = edited(&edited(&on_floor(&[]), add("stairs")), add("stairs"));
    for (edit, reason) in [
        (json!({"delete": FIRST_CHARACTER}), "at least one character"),
        (json!({"delete": shape(9)}), "no longer in the scenario"),
        (json!({"remove_expectation": 0}), "is gone"),
        (
            json!({"change": [shape(1), {"size": {"size": [1, 0, 1], "anchor": [0, 0, 0]}}]}),
            "above zero",
        ),
        (json!({"change": [shape(1), {"count": 2.5}]}), "whole number"),
        (json!({"change": [shape(1), {"count": 999}]}), "from 1 to 256"),
        (json!({"change": [shape(1), {"name": "stairs 2"}]}), "has this name already"),
        (json!({"change": [shape(1), {"position": [1e300, 0, 0]}]}), "center: must be from"),
    ] {
        let error = attempt(&level, edit).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_problem_is_marked_where_it_is() {
    let good = "\u{feff}{\"version\": 1, \"name\": \"🙂\", // größe\n\"duration\": 1, \"level\": {\"shapes\": [\n\
        {\"type\": \"box\", \"center\": [0, 0, 0], \"size\": [7, 7, 7]},]},\n\
        \"characters\": [{\"name\": \"a\", \"position\": [0, 0, 90]}]}";
    assert!(problem_in(good).is_none());
    for (old, new, marked) in [
        ("[7, 7, 7]", "[7, -7, 7]", "[7, -7, 7]"),
        ("[7, 7, 7]", "[7, true, 7]", "true"),
        ("\"center\"", "\"centre\"", "\"centre\""),
        (", \"position\": [0, 0, 90]", "", "{\"name\": \"a\"}"),
        ("\"duration\": 1,", "\"duration\": 1 ;", ";"),
        ("90]}]}", "90]}]", "]"),
    ] {
        let text = good.replace(old, new);
        let Problem { from, to, message } = problem_in(&text).unwrap();
        let units: Vec<u16> = text.encode_utf16().collect();
        assert_eq!(String::from_utf16_lossy(&units[from..to]), marked, "{message}");
    }
    assert!(problem_in("").is_some());
}

#[test]
fn an_event_follows_its_trigger_through_a_rename_and_goes_with_it() {
    let pad = json!({"type": "trigger", "name": "pad", "center": [0, 0, 0], "size": [9, 9, 9]});
    let mut before = scenario(json!({"volumes": [pad]}));
    let events = json!([{"at": 0, "when": {"enter": "pad"}, "yaw": 90}, {"at": 1, "yaw": 0}]);
    before.document.events = serde_json::from_value(events).unwrap();
    let target = Target { list: List::Volumes, index: 0 };
    let renamed = changed(&before, target, json!({"name": "spring"}));
    assert_eq!(renamed.document.events[0].when.as_ref().unwrap().trigger(), Some(("spring", true)));
    assert_eq!(edited(&renamed, json!({"delete": target})).document.events.len(), 1);
}

#[test]
fn simple_collision_takes_a_mesh_s_place_wherever_that_is_put() {
    use crate::collision::{Filter, Form, Scene};
    use crate::tools::import::Collision;
    let (vertices, triangles) =
        Form::Stairs(DVec3::new(200.0, 100.0, 80.0), 2).triangles().unwrap();
    let vertices: Vec<_> = vertices.iter().map(|vertex| vertex + DVec3::X * 50.0).collect();
    let mut mesh = json!({"type": "mesh", "name": "steps", "vertices": vertices, "triangles": triangles,
        "center": [500, 0, 40], "rotation": {"yaw": 90}, "can_step_up_on": false});
    for motion in [Value::Null, json!({"yaw_rate": 10})] {
        mesh["motion"] = motion;
        let level = on_floor(std::slice::from_ref(&mesh));
        // The lower tread is from y = -50 to 50. A hull is a ramp over it.
        for (how, height) in
            [(Collision::Box, 80.0), (Collision::Hull, 50.0), (Collision::Pieces, 40.0)]
        {
            let shapes = collide::shapes_for(&level, 1, how).unwrap();
            let simple = changed(&level, shape(1), json!({"shapes": shapes}));
            let scene = Scene::new(simple.build_level().unwrap().geometry().clone());
            let above = DVec3::new(500.0, -25.0, 500.0);
            let found = scene.ray(above, above.with_z(-9.0), Filter::default()).impact_point.z;
            assert!((found - height).abs() < 1.5, "{how:?}: {found}");
            let first = item(&simple, shape(1));
            assert!(first.kind != "mesh" && first.can_step_up_on == Some(false));
            assert_eq!(first.name.as_deref(), Some("steps"));
        }
    }
    let refusal = collide::shapes_for(&on_floor(&[]), 0, Collision::Hull).unwrap_err();
    assert_eq!(refusal.to_string(), "it is not a mesh.");
}

#[test]
fn an_annotation_follows_a_new_name_and_outlasts_its_shape() {
    let crates = [300, 600].map(|x| json!({"type": "box", "name": format!("at {x}"), "center": [x, 0, 50], "size": [100, 100, 100]}));
    let mut level = on_floor(&crates);
    let marks = json!([{"type": "arrow", "at": {"shape": "at_300", "part": [0, 0, 1]}, "to": {"shape": "2"}}]);
    level.document.annotations = serde_json::from_value(marks).unwrap();
    let level = changed(&level, shape(1), json!({"name": "crate"}));
    assert_eq!(level.document.annotations[0].at.shape.as_deref(), Some("crate"));
    let level = edited(&level, json!({"delete": shape(1)}));
    let arrow = &level.document.annotations[0];
    assert_eq!(arrow.at.position, Some(DVec3::new(300.0, 0.0, 100.0)));
    assert_eq!(arrow.to.as_ref().unwrap().shape.as_deref(), Some("1"));
}
