//! Settings as the C++ of a character's constructor.

use super::changed;
use crate::movement::{ParamInfo, ParamValue, Params};
use std::collections::BTreeMap;

const PHYSICS: &str = "In DefaultEngine.ini, under [/Script/Engine.PhysicsSettings]:";
const NETWORK: &str = "In DefaultGame.ini, under [/Script/Engine.GameNetworkManager]:";
const ELSEWHERE: &str =
    "Set outside the constructor, in the saved move, the animation or the connection:";
const OURS: &str = "SweepLab's own, which Unreal has no setting for:";

fn float(number: f64) -> String {
    format!("{:?}f", number as f32)
}

fn literal(info: &ParamInfo, params: &Params) -> String {
    match info.get(params) {
        ParamValue::Number(number) if info.is_count() => number.to_string(),
        ParamValue::Number(number) => float(number),
        ParamValue::Flag(flag) => flag.to_string(),
        ParamValue::Vector(vector) => {
            format!("FVector({})", vector.to_array().map(float).join(", "))
        }
        ParamValue::Choice(word) => {
            let capital = |word: &str| word[..1].to_uppercase() + &word[1..];
            let word: String = word.split('_').map(capital).collect();
            match info.name {
                "default_land_movement_mode" => format!("MOVE_{word}"),
                _ => format!("E{}::{word}", info.unreal_name),
            }
        }
    }
}

/// The heading of a setting that a constructor can't set.
fn outside(name: &str) -> Option<&'static str> {
    let starts = |starts: &[&str]| starts.iter().any(|start| name.starts_with(start));
    match name {
        "" => Some(OURS),
        "GravityZ" | "TerminalVelocity" | "FluidFriction" => Some(PHYSICS),
        _ if starts(&[
            "ClientAuthorative",
            "ClientNetSend",
            "MAX",
            "MaxClient",
            "MaxMoveDelta",
        ]) =>
        {
            Some(NETWORK)
        }
        _ if name.contains("TimeDiscrepancy") => Some(NETWORK),
        _ if starts(&[
            "Accel",
            "p.",
            "MaxSpeedThreshold",
            "MaxSavedMove",
            "CurrentNet",
            "RootMotionMode",
        ]) =>
        {
            Some(ELSEWHERE)
        }
        _ => None,
    }
}

fn statement(name: &str, value: &str) -> String {
    let movement = "GetCharacterMovement()->";
    match name {
        "JumpMaxHoldTime"
        | "JumpMaxCount"
        | "bUseControllerRotationYaw"
        | "NetUpdateFrequency"
        | "MinNetUpdateFrequency" => format!("{name} = {value};"),
        "bConstrainToPlane" => format!("{movement}SetPlaneConstraintEnabled({value});"),
        _ if name.starts_with("PlaneConstraint") => format!("{movement}Set{name}({value});"),
        "AnimRootMotionTranslationScale" => format!("Set{name}({value});"),
        "WalkableFloorAngle" | "WalkableFloorZ" | "CrouchedHalfHeight" => {
            format!("{movement}Set{name}({value});")
        }
        "bCanCrouch" => format!("{movement}GetNavAgentPropertiesRef().{name} = {value};"),
        "RotationRate" => format!("{movement}{name} = FRotator(0.0f, {value}, 0.0f);"),
        _ => format!("{movement}{name} = {value};"),
    }
}

/// The settings that differ from the class defaults, as lines for a character's constructor.
/// Those that belong elsewhere follow in comments, which say where.
pub fn to_cpp(params: &Params) -> String {
    let (mut lines, mut comments) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    if changed(params).any(|info| info.group == "Capsule") {
        let (radius, half_height) =
            (float(params.capsule_radius), float(params.capsule_half_height));
        lines.push(format!("GetCapsuleComponent()->InitCapsuleSize({radius}, {half_height});"));
    }
    let mut others: Vec<_> = changed(params).filter(|info| info.group != "Capsule").collect();
    // Setting the plane's normal would undo an axis that was set before it.
    others.sort_by_key(|info| info.name == "plane_constraint_axis_setting");
    for info in others {
        let (name, value) = (super::title(info), literal(info, params));
        match outside(info.unreal_name) {
            None => lines.push(statement(name, &value)),
            Some(heading) => {
                let prefix = if heading == PHYSICS { "Default" } else { "" };
                comments
                    .entry(heading)
                    .or_default()
                    .push(format!("// {prefix}{name}={}", value.trim_end_matches('f')));
            }
        }
    }
    for (heading, settings) in comments {
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(format!("// {heading}"));
        lines.extend(settings);
    }
    if lines.is_empty() {
        lines.push("// Every setting has its class default.".into());
    }
    lines.join("\n") + "\n"
}
