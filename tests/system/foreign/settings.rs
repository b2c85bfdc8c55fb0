use super::*;
use crate::support::floor;
use serde_json::json;
use sweeplab::movement::{ParamInfo, ParamValue};
use sweeplab::tools::settings::{Pasted, Setting, THIRD_PERSON, params_of, to_cpp};

pub fn paste(text: &str) -> Pasted {
    Pasted::read(text.as_bytes()).unwrap()
}

pub fn rows(settings: &[Setting]) -> Vec<String> {
    settings.iter().map(|setting| format!("{} {}", setting.name, setting.value)).collect()
}

fn scenario() -> Scenario {
    let document = json!({"version": 1, "duration": 2, "level": {"shapes": [floor()]},
        "characters": [{"name": "a", "position": [0, 0, 90.15], "params": {"GravityScale": 2, "walkable_floor_z": 0.5}}],
        "events": [{"at": 1, "params": {"max_walk_speed": 900}}, {"at": 1, "params": {"buoyancy": 2}}]});
    Scenario::from_json(&document.to_string()).unwrap()
}

fn applied(text: &str, reset: bool) -> Value {
    let json = paste(text).apply(&scenario(), 0, reset).unwrap().to_json();
    Scenario::from_json(&json).unwrap();
    serde_json::from_str(&json).unwrap()
}

#[test]
fn a_copied_actor_is_sorted_into_read_ignored_and_left() {
    for text in encodings(CHARACTER) {
        let pasted = Pasted::read(&text).unwrap();
        assert_eq!(
            rows(&pasted.used()),
            [
                "CapsuleHalfHeight 96 cm",
                "CapsuleRadius 42 cm",
                "MaxStepHeight 30 cm",
                "WalkableFloorAngle 50°",
                "MaxWalkSpeed 500 cm/s",
                "AirControl 0.35",
                "Mass 80 kg",
                "RotationRate 540°/s",
                "bOrientRotationToMovement true",
                "NetworkSmoothingMode linear",
                "bCanCrouch true",
                "JumpMaxCount 2",
                "Start 100, -200, 98.15",
            ]
        );
        let ignored: Vec<_> =
            pasted.ignored().iter().map(|row| (row.line.unwrap(), row.name.as_str())).collect();
        assert_eq!(ignored, [(12, "CapsuleRadius"), (13, "RelativeLocation"), (24, "AgentRadius")]);
        let left = rows(&pasted.left(&Params::default()));
        assert!(
            left.contains(&"JumpZVelocity 420 cm/s".into())
                && !left.concat().contains("WalkableFloor")
        );
    }
}

#[test]
fn every_ordinary_form_gives_the_same_settings() {
    for text in [
        "[/Script/Game.Hero]\n; MaxWalkSpeed=1\nMaxWalkSpeed = 500 ; was MaxWalkSpeed=2\nAirControl=0,35\nbCanWalkOffLedges=False",
        "Move->MaxWalkSpeed = 250.f * 2; /* Move->AirControl = 1;\n */ Move->AirControl =\n  .35f;\n// Move->MaxWalkSpeed = 3;\nif (Move->MaxWalkSpeed == 4) { Move->bCanWalkOffLedges = false; }",
        r#"{"Tagged":[["MaxWalkSpeed","500.000000"],["AirControl","0.350000"],["bCanWalkOffLedges","False"]]}"#,
        "{\"Tagged\": [[\n\t\"MaxWalkSpeed\",\n\t\"500.0\"\n], [\n\"AirControl\",\n\"0.35\"],\n[\"bCanWalkOffLedges\",\n\"False\"]]}",
        r#"{"params": {"max_walk_speed": 5e2, "air_control": 0.35, "can_walk_off_ledges": false}}"#,
        "Max Walk Speed\t500.0 cm/s\nAir Control: 0.35\nCan Walk Off Ledges  false",
        "(MaxWalkSpeed=500,AirControl=0.35,bCanWalkOffLedges=0)",
        "ＭaxWalkSpeed：５００\nAirControl=0.35.\nbCanWalkOffLedges=“False.”",
        "MaxWalkSpeed=500 AirControl=0.35 bCanWalkOffLedges=false",
        "move.set_editor_property('max_walk_speed', 500)\nmove.air_control = 0.35\nmove.can_walk_off_ledges = False",
        "MaxWalkSpeed,500\nAirControl;0,35\n| `bCanWalkOffLedges` | false |",
    ] {
        assert_eq!(
            rows(&paste(text).used()),
            ["MaxWalkSpeed 500 cm/s", "AirControl 0.35", "bCanWalkOffLedges false"],
            "{text}"
        );
    }
    let physics = paste(
        "DefaultGravityZ=\u{2212}1,200.5\np.NetEnableMoveCombining 0\nMove->RotationRate.Yaw = 90;",
    );
    assert_eq!(
        rows(&physics.used()),
        ["GravityZ -1200.5 cm/s²", "p.NetEnableMoveCombining false", "RotationRate 90°/s"]
    );
}

#[test]
fn what_cannot_be_read_exactly_is_ignored_with_its_reason() {
    for (text, why) in [
        ("MaxWalkSpeed = SprintSpeed;", "not a plain number"),
        ("MaxWalkSpeed = 600 + Bonus;", "not a plain number"),
        ("MaxWalkSpeed *= 2;", "not a plain number"),
        ("MaxWalkSpeed=6 m/s", "not a plain number"),
        ("MaxWalkSpeed=nan", "not a plain number"),
        ("MaxWalkSpeed=1,200", "thousands or decimals"),
        ("MaxWalkSpeed=-5", "must be a number from 0"),
        ("JumpMaxCount=1.5", "whole number"),
        ("MaxWalkSped=5", "Did you mean MaxWalkSpeed?"),
        ("Velocity=(X=1,Y=2,Z=3)", "not modelled as a setting"),
    ] {
        let pasted = paste(text);
        assert!(
            pasted.used().is_empty()
                && pasted.ignored().len() == 1
                && pasted.ignored()[0].remark.contains(why),
            "{text}: {pasted:?}"
        );
    }
    let twice = paste("AirControl=0.1\nAirControl=0.2");
    assert_eq!(
        (rows(&twice.used()), twice.ignored()[0].remark.as_str()),
        (vec!["AirControl 0.2".into()], "Line 2 sets it again.")
    );
}

#[test]
fn places_move_the_spawn() {
    for (text, position, yaw) in [
        ("LogCheatManager: BugItGo 120.5 -40 900 -30 75 0", [120.5, -40.0, 90.15], json!(75.0)),
        ("BugItGo 0 500000 900 0 0 0", [0.0, 500000.0, 900.0], Value::Null),
        ("(X=1.5,Y=2,Z=300)\n(Pitch=-47.4,Yaw=-12,Roll=78)", [1.5, 2.0, 300.0], json!(-12.0)),
        (
            "Location: X=1.000 Y=2.000 Z=300.000 Rotation: P=0 Y=45 R=0",
            [1.0, 2.0, 300.0],
            json!(45.0),
        ),
        ("CapsuleHalfHeight=100", [0.0, 0.0, 102.15], Value::Null),
    ] {
        let character = &applied(text, false)["characters"][0];
        assert_eq!(
            (point(&character["position"]).to_array(), &character["yaw"]),
            (position, &yaw),
            "{text}"
        );
    }
}

#[test]
fn pasted_settings_hold_for_the_whole_run_and_others_stay_unless_reset() {
    let kept = applied("MaxWalkSpeed=500\nWalkableFloorAngle=30", false);
    assert_eq!(
        kept["characters"][0]["params"],
        json!({"GravityScale": 2.0, "max_walk_speed": 500.0, "walkable_floor_angle": 30.0})
    );
    assert_eq!(kept["events"], json!([{"at": 1.0, "params": {"buoyancy": 2.0}}]));
    let reset = paste("").apply(&scenario(), 0, true).unwrap();
    assert_eq!(params_of(&reset, 0).unwrap(), Params::default());
}

#[test]
fn cpp_reads_back_as_the_same_settings() {
    let template = paste(THIRD_PERSON).over(Params::default());
    assert!(
        to_cpp(&template).starts_with("GetCapsuleComponent()->InitCapsuleSize(42.0f, 96.0f);\n")
    );
    assert!(
        to_cpp(&template)
            .contains("\nGetCharacterMovement()->RotationRate = FRotator(0.0f, 500.0f, 0.0f);\n")
    );
    for info in ParamInfo::all() {
        let value = match info.get(&Params::default()) {
            ParamValue::Flag(flag) => ParamValue::Flag(!flag),
            ParamValue::Choice(_) => ParamValue::Choice(info.choices()[0].into()),
            ParamValue::Vector(_) => ParamValue::Vector([0.5, -1.0, 0.25].into()),
            _ if info.is_count() => ParamValue::Number(*info.usual.end()),
            _ => ParamValue::Number(
                (info.usual.start() * 48.0 + info.usual.end() * 16.0).round() / 64.0,
            ),
        };
        let mut params = Params::default();
        params.set(info.name, &value).unwrap();
        let cpp = to_cpp(&params);
        // What a constructor can't set is written in comments.
        let back = paste(&cpp.replace("// ", "")).over(Params::default());
        match (info.get(&back), &value) {
            (ParamValue::Number(back), ParamValue::Number(value)) => {
                assert_eq!(back as f32, *value as f32, "{cpp}")
            }
            (back, value) => assert_eq!(back, *value, "{cpp}"),
        }
    }
}

#[test]
fn a_legacy_code_page_neither_ends_a_comment_nor_loses_a_setting() {
    let pasted = Pasted::read(include_bytes!("../../fixtures/comment-in-cp1252.txt")).unwrap();
    assert_eq!(rows(&pasted.used()), ["JumpZVelocity 500 cm/s"]);
    let walk = Scenario::from_json(include_str!("../../fixtures/walk.json")).unwrap();
    let json: Value =
        serde_json::from_str(&pasted.apply(&walk, 0, false).unwrap().to_json()).unwrap();
    let params = json["characters"][0]["params"].as_object().unwrap();
    assert_eq!(params.keys().collect::<Vec<_>>(), ["jump_z_velocity"]);

    // The same comment, once an editor has taken it for Latin-1 and saved it as UTF-8.
    assert!(paste("// old value\u{85} MaxWalkSpeed = 100").used().is_empty());

    let text = b"Max Acceleration: 900 cm/s\xb2\nMaxWalkSpeed\xa0= 5\nGravityScale = \x962";
    let pasted = Pasted::read(text).unwrap();
    assert_eq!(rows(&pasted.used()), ["MaxAcceleration 900 cm/s²"]);
    let ignored =
        pasted.ignored().iter().filter(|row| row.remark.contains("Save the file as UTF-8"));
    assert_eq!(ignored.map(|row| row.line.unwrap()).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_plane_constraint_is_read_in_every_form() {
    for text in [
        "PlaneConstraintNormal=(X=0.000000,Y=1.000000,Z=0.000000)",
        "PlaneConstraintNormal=(Y=1.000000)",
        r#"{"Tagged": [["PlaneConstraintNormal", "(X=0.000000,Y=1.000000,Z=0.000000)"]]}"#,
        r#"{"plane_constraint_normal": [0, 1, 0]}"#,
        r#"{"PlaneConstraintNormal": {"x": 0, "y": 1, "z": 0}}"#,
        "Plane Constraint Normal: X=0.0 Y=1.0 Z=0.0",
        "Plane Constraint Normal\t0.0\t1.0\t0.0",
        "PlaneConstraintNormal = 0, 1, 0",
        "Move->SetPlaneConstraintNormal(FVector(0.f, 1.f, 0.f));",
        "Move->SetPlaneConstraintNormal({0, 1, 0});",
        "Move->SetPlaneConstraintNormal(FVector::YAxisVector);",
        "Move->SetPlaneConstraintNormal(-FVector::LeftVector);",
        "Move->SetPlaneConstraintNormal(FVector::UnitY());",
        "Move->PlaneConstraintNormal.Y = 1.f;",
        "Move->SetPlaneConstraintFromVectors(FVector(1, 0, 0), FVector::UpVector);",
        "SetPlaneConstraintAxisSetting(EPlaneConstraintAxisSetting::X);\nSetPlaneConstraintNormal(FVector(0, 1, 0));",
    ] {
        assert_eq!(rows(&paste(text).used()), ["PlaneConstraintNormal 0, 1, 0"], "{text}");
    }
    for text in ["SetPlaneConstraintNormal(GetActorRightVector());", "PlaneConstraintNormal=(0,1)"]
    {
        assert!(paste(text).ignored()[0].remark.contains("plain vector"), "{text}");
    }
}

#[test]
fn enumerators_and_setters_are_read_as_people_write_them() {
    for (text, row) in [
        ("Move->SetPlaneConstraintEnabled(true);", "bConstrainToPlane true"),
        (
            "Move->SetPlaneConstraintAxisSetting(EPlaneConstraintAxisSetting::Y);",
            "PlaneConstraintAxisSetting y",
        ),
        ("Plane Constraint Axis Setting\tZ", "PlaneConstraintAxisSetting z"),
        ("DefaultLandMovementMode = EMovementMode::MOVE_Flying;", "DefaultLandMovementMode flying"),
        ("DefaultLandMovementMode=MOVE_NavWalking", "DefaultLandMovementMode nav walking"),
        ("Default Land Movement Mode\nNavmesh Walking", "DefaultLandMovementMode nav walking"),
        ("Use Flat Base for Floor Checks: True", "bUseFlatBaseForFloorChecks true"),
        ("Jump Off Jump ZFactor 0.25", "JumpOffJumpZFactor 0.25"),
        ("Mass: 80 kg", "Mass 80 kg"),
    ] {
        assert_eq!(rows(&paste(text).used()), [row], "{text}");
    }
}

#[test]
fn a_property_that_is_not_modelled_is_called_so_wherever_it_is_given() {
    for text in [
        "GravityDirection=(X=0.000000,Y=0.000000,Z=1.000000)",
        "Move->SetGravityDirection(FVector::UpVector);",
        "Enable Physics Interaction: False",
        "NavMovementProperties=(bUseAccelerationForPaths=True)",
        "p.NetShowCorrections 1",
    ] {
        let pasted = paste(text);
        assert_eq!(pasted.ignored().len(), 1, "{text}");
        assert!(pasted.ignored()[0].remark.contains("not modelled"), "{text}");
    }
    let document = json!({"version": 1, "duration": 1, "level": {}, "characters":
        [{"name": "a", "position": [0, 0, 0], "params": {"GravityDirection": [0, 0, 1]}}]});
    let error = Scenario::from_json(&document.to_string()).unwrap_err();
    assert_eq!(error.message(), "Unreal has this property, but it is not modelled.");
}

#[test]
fn unreal_s_rules_are_given_only_where_none_are_stated() {
    use sweeplab::{movement::Rules, tools::settings::use_unreal_rules};
    let mut unstated = scenario();
    assert!(use_unreal_rules(&mut unstated).is_some() && unstated.rules() == Rules::Unreal);
    let text = unstated.to_json().replace("unreal", "guarded");
    let mut stated = Scenario::from_json(&text).unwrap();
    assert!(use_unreal_rules(&mut stated).is_none() && stated.rules() == Rules::Guarded);
}
