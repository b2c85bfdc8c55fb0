//! The JSON Schema of a scenario, for editors to complete and check one as it is typed.

use super::characters::Overrides;
use super::{Document, VERSION};
use crate::collision::Rotator;
use crate::movement::{ParamInfo, ParamValue, Params};
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};
use std::borrow::Cow;

/// The format as a JSON Schema (draft 7). It checks each field by itself; reading a scenario also
/// checks how the fields fit together.
pub fn json_schema() -> String {
    // Formats such as `double` are not standard, and strict validators refuse them.
    let plain = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("format")));
    let settings = SchemaSettings::draft07().with_transform(plain);
    let mut schema = settings.into_generator().into_root_schema_for::<Document>().to_value();
    schema["title"] = "SweepLab scenario".into();
    schema["properties"]["version"] = json!({"const": VERSION});
    add_unreal_spellings(&mut schema["definitions"]);
    super::text::lay_out(&schema.to_string())
}

/// The generator leaves out serde's aliases.
fn add_unreal_spellings(definitions: &mut Value) {
    let fields = [
        ("EventSpec", "launch", "LaunchVelocity"),
        ("EventSpec", "xy_override", "bXYOverride"),
        ("EventSpec", "z_override", "bZOverride"),
        ("EventSpec", "impulse", "Impulse"),
        ("EventSpec", "velocity_change", "bVelocityChange"),
        ("EventSpec", "force", "Force"),
        ("VolumeSpec", "priority", "Priority"),
        ("VolumeSpec", "terminal_velocity", "TerminalVelocity"),
        ("VolumeSpec", "fluid_friction", "FluidFriction"),
    ];
    for (owner, ours, unreals) in fields {
        let same = json!({"$ref": format!("#/definitions/{owner}/properties/{ours}")});
        definitions[owner]["properties"][unreals] = same;
    }
    let choices = [
        (
            "Mode",
            "MOVE_Walking MOVE_NavWalking MOVE_Falling MOVE_Swimming MOVE_Flying MOVE_Custom MOVE_None",
        ),
        ("RpcTarget", "Server Client NetMulticast"),
    ];
    for (owner, words) in choices {
        let known =
            definitions[owner]["oneOf"].as_array_mut().expect("each variant has a description");
        known.push(json!({"enum": words.split(' ').collect::<Vec<_>>()}));
    }
}

/// What each type of shape must have.
pub(super) fn shape_needs(schema: &mut Schema) {
    let needs = [
        ("box", "center size"),
        ("ramp", "center size"),
        ("stairs", "center size steps"),
        ("sphere", "center radius"),
        ("cylinder", "center radius height"),
        ("capsule", "center radius height"),
        ("convex", "points"),
        ("mesh", "vertices triangles"),
    ];
    let rules = needs.map(|(kind, fields)| {
        let fields: Vec<_> = fields.split(' ').collect();
        json!({"if": {"properties": {"type": {"const": kind}}}, "then": {"required": fields}})
    });
    schema.insert("allOf".into(), json!(rules));
}

/// `root_motion_from_everything` as Unreal spells it.
fn capitalised(words: &str) -> String {
    words.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn setting(info: &ParamInfo, generator: &mut SchemaGenerator) -> Value {
    let default = info.get(&Params::default());
    let mut schema = match default {
        ParamValue::Flag(_) => json!({"type": "boolean"}),
        ParamValue::Choice(_) => {
            let ours = info.choices().iter().map(|word| word.to_string());
            let prefix = if info.name == "default_land_movement_mode" { "MOVE_" } else { "" };
            let unreals = info.choices().iter().map(|word| prefix.to_owned() + &capitalised(word));
            json!({"enum": ours.chain(unreals).collect::<Vec<_>>()})
        }
        ParamValue::Vector(_) => generator.subschema_for::<crate::math::Vector>().into(),
        ParamValue::Number(_) => json!({
            "type": if info.is_count() { "integer" } else { "number" },
            "minimum": info.limits.start(),
            "maximum": info.limits.end(),
        }),
    };
    if info.name == "rotation_rate" {
        schema = json!({"anyOf": [schema, generator.subschema_for::<Rotator>()]});
    }
    let unit = if info.unit.is_empty() { String::new() } else { format!(" ({})", info.unit) };
    schema["description"] = format!("{}{unit}", info.meaning).into();
    schema["default"] = json!(default);
    schema
}

impl JsonSchema for Overrides {
    fn schema_name() -> Cow<'static, str> {
        "Params".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut properties = Map::new();
        for info in ParamInfo::all() {
            properties.insert(info.name.into(), setting(info, generator));
            if !info.unreal_name.is_empty() {
                let ours = format!("#/definitions/Params/properties/{}", info.name);
                properties.insert(info.unreal_name.into(), json!({"$ref": ours}));
            }
        }
        json_schema!({
            "description": "Settings that differ from the defaults, by our names or Unreal's.",
            "type": "object",
            "properties": properties,
            "additionalProperties": false,
        })
    }
}
