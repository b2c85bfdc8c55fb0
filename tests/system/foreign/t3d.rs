use super::*;
use serde_json::json;

#[test]
fn basic_shapes_are_rebuilt_and_the_rest_is_named() {
    let import = read("blockout.t3d", BLOCKOUT).unwrap();
    let scenario = standing(&import);
    assert_eq!(
        *shape(&scenario, "台阶 1"),
        json!({"type": "box", "name": "台阶 1", "center": [400.0, 0.0, 20.0], "size": [200.0, 200.0, 40.0],
            "rotation": {"yaw": 90.0, "pitch": 0.0, "roll": 0.0}, "can_step_up_on": false})
    );
    assert_eq!(shape(&scenario, "Ball")["radius"], 100.0);
    // It is carried by the step: 200 cm along the step's X, which is the world's Y.
    assert_eq!(
        extent(&shape(&scenario, "Drum")["points"]),
        [[300.0, 100.0, 20.0], [500.0, 300.0, 60.0]]
    );
    assert_eq!(import.summary().shapes, 4);
    let notes = import.summary().notes.concat();
    assert!(
        notes.contains("do not block a pawn: Marker") && notes.contains(".glb): SM_Statue"),
        "{notes}"
    );
    let player = &scenario["characters"][0];
    assert_eq!(
        (point(&player["position"]), &player["yaw"]),
        (DVec3::new(-300.0, -50.0, 90.15), &json!(15.0))
    );
    for variant in encodings(BLOCKOUT) {
        assert_eq!(standing(&read("blockout.txt", variant).unwrap()), scenario);
    }
}

#[test]
fn any_rotation_comes_back_as_the_same_rotation() {
    use sweeplab::collision::Rotator;
    for (pitch, yaw, roll) in
        [(20.0, -130.0, 45.0), (90.0, 30.0, 10.0), (-90.0, 0.0, 0.0), (120.0, 10.0, -170.0)]
    {
        let text = BLOCKOUT.replace(
            "Pitch=0.000000,Yaw=90.000000,Roll=0.000000",
            &format!("Roll={roll},Pitch={pitch},Yaw={yaw}"),
        );
        let scenario = standing(&read("a.t3d", text).unwrap());
        let turn: Rotator =
            serde_json::from_value(shape(&scenario, "台阶 1")["rotation"].clone()).unwrap();
        assert!(
            turn.quat().dot(Rotator { yaw, pitch, roll }.quat()).abs() > 1.0 - 1e-12,
            "{turn:?}"
        );
    }
}

#[test]
fn an_additive_brush_is_its_polygons() {
    let brush = |kind: &str| {
        format!(
            "Begin Actor Class=/Script/Engine.Brush Name=Box_{kind}\nBegin Object Name=\"BrushComponent0\"\n\
             RelativeLocation=(X=0,Y=0,Z=50)\nEnd Object\nBrushType=Brush_{kind}\nBegin Brush Name=Model_0\nBegin PolyList\n\
             Begin Polygon\nOrigin +00000.0,+00000.0,+00000.0\nVertex -00400.0,-00300.0,+00010.0\nVertex +00400.0,-00300.0,+00010.0\n\
             Vertex +00400.0,+00300.0,+00010.0\nVertex -00400.0,+00300.0,+00010.0\nEnd Polygon\nEnd PolyList\nEnd Brush\nEnd Actor\n"
        )
    };
    let import = read("a.t3d", brush("Add") + &brush("Subtract")).unwrap();
    assert_eq!(
        extent(&shape(&standing(&import), "Box_Add")["vertices"]),
        [[-400.0, -300.0, 60.0], [400.0, 300.0, 60.0]]
    );
    assert!(import.summary().shapes == 1 && import.summary().notes[0].contains("Box_Subtract"));
}

#[test]
fn faults_are_refused() {
    let changed = |from, to| read("a.t3d", BLOCKOUT.replace(from, to));
    assert_refused(
        changed("Z=-10.000000", "Z=nan"),
        "line 8: can't read the numbers of RelativeLocation",
    );
    assert_refused(changed("'Actor_1.Static", "'Actor_2.Static"), "`Drum` is attached to itself");
    assert_refused(changed("/Engine/BasicShapes/", "/Game/"), "nothing solid in it");
    assert_refused(read("a.t3d", &BLOCKOUT[..400]), "ends inside the actor that begins on line 3");
    assert_refused(read("a.t3d", "Begin Object\n".repeat(100_000)), "line 65: blocks are nested");
}

#[test]
fn physics_volumes_keep_their_values_under_unreal_s_rules() {
    let volume = |name: &str, yaw: f64, properties: &str| {
        let face = |z: i32| {
            let corners = [(-100, -100), (100, -100), (100, 100), (-100, 100)];
            let vertices = corners.map(|(x, y)| format!("Vertex {x},{y},{z}\n")).concat();
            format!("Begin Polygon\n{vertices}End Polygon\n")
        };
        format!(
            "Begin Actor Class=/Script/Engine.PhysicsVolume Name={name}
Begin Object Class=/Script/Engine.BrushComponent Name=\"BrushComponent0\"
BodyInstance=(CollisionProfileName=\"OverlapAllDynamic\")
RelativeLocation=(X=900,Y=0,Z=50)\nRelativeRotation=(Yaw={yaw})\nRelativeScale3D=(X=2,Y=1,Z=1)
End Object\n{properties}
Begin Brush Name=Model_0\nBegin PolyList\n{}{}End PolyList\nEnd Brush\nEnd Actor\n",
            face(-100),
            face(100)
        )
    };
    let pool = volume("Pool", 90.0, "bWaterVolume=True\nFluidFriction=2.500000\nPriority=-3");
    let updraft = volume("Updraft", 45.0, "TerminalVelocity=300.000000");
    let text = BLOCKOUT.replacen("Begin Actor", &format!("{pool}{updraft}Begin Actor"), 1);
    let import = read("a.t3d", text).unwrap();
    let scenario = standing(&import);
    assert_eq!(scenario["rules"], "unreal");
    // The turned one spans (200 + 100) × √2.
    assert_eq!(
        scenario["level"]["volumes"],
        json!([
            {"type": "water", "name": "Pool", "center": [900.0, 0.0, 50.0], "size": [200.0, 400.0, 200.0],
                "priority": -3.0, "fluid_friction": 2.5},
            {"type": "physics", "name": "Updraft", "center": [900.0, 0.0, 50.0],
                "size": [424.264, 424.264, 200.0], "terminal_velocity": 300.0}
        ])
    );
    assert!(import.summary().notes.concat().contains("grown to a box along the axes: Updraft"));
}

/// An actor of one component, beside the blockout.
fn with_actor(class: &str, component: &str, properties: &str) -> Import {
    let actor = format!(
        "Begin Actor Class=/Script/Engine.{class} Name=It\nBegin Object Class=/Script/Engine.{component} Name=\"Part\"
RelativeLocation=(X=900,Y=0,Z=200)\n{properties}\nEnd Object\nEnd Actor\nBegin Actor"
    );
    read("a.t3d", BLOCKOUT.replacen("Begin Actor", &actor, 1)).unwrap()
}

#[test]
fn shape_components_that_block_are_imported_exactly() {
    const BLOCKS: &str =
        "BodyInstance=(CollisionProfileName=\"BlockAll\")\nRelativeScale3D=(X=2,Y=2,Z=3)";
    for (component, size, expected) in [
        (
            "BoxComponent",
            "BoxExtent=(X=10,Y=50,Z=20)",
            json!({"type": "box", "size": [40.0, 200.0, 120.0]}),
        ),
        ("SphereComponent", "SphereRadius=40", json!({"type": "sphere", "radius": 80.0})),
        (
            "CapsuleComponent",
            "CapsuleRadius=30",
            json!({"type": "capsule", "radius": 60.0, "height": 264.0}),
        ),
    ] {
        let scenario = standing(&with_actor("Actor", component, &format!("{size}\n{BLOCKS}")));
        let placed = json!({"name": "It", "center": [900.0, 0.0, 200.0]});
        assert_eq!(*shape(&scenario, "It"), crate::support::with(expected, placed));
    }
}

#[test]
fn whatever_may_block_or_hold_water_and_is_left_out_is_named() {
    const CUBE: &str = "StaticMesh=\"/Engine/BasicShapes/Cube.Cube\"";
    for (class, component, properties, words) in [
        ("SplineMeshActor", "SplineMeshComponent", CUBE, "bent along splines"),
        ("Actor", "InstancedStaticMeshComponent", CUBE, "instanced"),
        ("Landscape", "LandscapeHeightfieldCollisionComponent", "", "Landscapes are left out"),
        ("WaterBodyLake", "WaterBodyLakeComponent", "", "Their water is left out"),
        ("BP_Door_C", "StaticMeshComponent", "", "meshes are set in a class"),
        ("BP_Door_C", "BoxComponent", "", "whether they block is set in a class"),
        ("Actor", "DynamicMeshComponent", "", "parts that may block"),
        ("BlockingVolume", "BrushComponent", "", "brushes were not copied"),
        ("TriggerBox", "BoxComponent", "", "do not block a pawn"),
    ] {
        let import = with_actor(class, component, properties);
        let (shapes, notes) = (import.summary().shapes, &import.summary().notes);
        let names_it = |note: &String| note.contains(words) && note.contains(" It");
        assert!(shapes == 4 && notes.iter().any(names_it), "{class}: {shapes} {notes:?}");
    }
}
