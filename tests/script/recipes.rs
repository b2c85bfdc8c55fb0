//! The recipes match their files, are predicted exactly, and go wrong when a switch is off.

use crate::support::{AUTHORITY, Dice, corrections, preset, start, watch, with};
use serde_json::{Value, json};
use sweeplab::tools::check_ability;

/// Whether a frame shows the ability at work.
type InUse = fn(&Value) -> bool;

const RECIPES: [(&str, InUse); 10] = [
    ("air-strafe", |frame| frame["mode"] == "falling" && speed(frame) > 610.0),
    ("coyote-time", |frame| frame["state"]["buffered"].as_f64() > Some(0.0)),
    ("dash", |frame| speed(frame) > 2000.0),
    ("grapple", |frame| frame["mode"] == "custom"),
    ("jump-pad", |frame| frame["state"]["thrown"] == true),
    ("mantle", |frame| frame["mode"] == "custom"),
    ("prone", |frame| frame["state"]["lying"] == true),
    ("slide", |frame| frame["state"]["sliding"] == true),
    ("sprint", |frame| speed(frame) > 900.0),
    ("wall-run", |frame| frame["mode"] == "custom"),
];

fn speed(frame: &Value) -> f64 {
    let along = |axis: usize| frame["velocity"][axis].as_f64().unwrap();
    along(0).hypot(along(1))
}

fn recipe(name: &str) -> Value {
    preset(&format!("recipe-{name}"))
}

/// A roofed yard with ledges, a ramp, a low shelf, a pool and two jump pads.
fn yard() -> Value {
    let solid =
        |center: [i32; 3], size: [i32; 3]| json!({"type": "box", "center": center, "size": size});
    json!({
        "shapes": [
            solid([0, 0, -50], [2400, 2400, 100]),
            solid([0, 0, 1250], [2400, 2400, 100]),
            solid([1050, 0, 600], [100, 2400, 1200]),
            solid([-1050, 0, 600], [100, 2400, 1200]),
            solid([0, 1050, 600], [2400, 100, 1200]),
            solid([0, -1050, 600], [2400, 100, 1200]),
            solid([500, 0, 100], [300, 900, 200]),
            solid([-400, 450, 90], [500, 300, 180]),
            solid([0, -950, 90], [1000, 100, 180]),
            solid([-600, 950, 90], [800, 100, 180]),
            solid([-850, -850, 90], [300, 300, 20]),
            {"type": "ramp", "center": [50, -350, 100], "size": [600, 200, 200]},
            {"type": "sphere", "center": [100, 700, 0], "radius": 60},
        ],
        "volumes": [
            {"type": "water", "center": [850, 850, 100], "size": [300, 300, 200]},
            {"type": "trigger", "name": "first pad", "center": [-800, 0, 20], "size": [400, 600, 40]},
            {"type": "trigger", "name": "pad home", "center": [800, -800, 20], "size": [400, 400, 40]},
            {"type": "trigger", "name": "target of first pad", "center": [500, 0, 200], "size": [9, 9, 9]},
            {"type": "trigger", "name": "target of pad home", "center": [-800, 0, 0], "size": [9, 9, 9]},
        ],
    })
}

/// Five minutes of turning, jumping, crouching and pressing the recipe's keys, from taps to long holds.
fn varied_play(name: &str, tick_rate: u32) -> Value {
    const SECONDS: f64 = 300.0;
    let document = recipe(name);
    let buttons = document["script"]["inputs"].as_object().cloned().unwrap_or_default();
    let mut dice = Dice(tick_rate.into());
    let (mut keys, mut at, mut yaw) = (Vec::new(), 0.0, 0.0);
    while at < SECONDS {
        yaw += dice.pick(&[10.0, 40.0, 150.0]) * dice.between(-1.0, 1.0);
        let custom = buttons.keys().map(|key| (key.clone(), Value::from(dice.unit() < 0.5)));
        let custom = Value::from_iter(custom);
        keys.push(json!({
            "at": at, "look": {"yaw": yaw}, "custom": custom,
            "move": [dice.pick(&[0.0, 0.5, 1.0, 1.0, 1.0]), dice.pick(&[-1, 0, 0, 0, 1]), 0],
            "jump": dice.unit() < 0.35, "crouch": dice.unit() < 0.15,
        }));
        at += dice.between(0.01, 0.6);
        if dice.unit() < 0.15 {
            // A run, a jump and a smooth turn, which chance alone would hardly ever make.
            keys.push(json!({"at": at, "move": [1, 0, 0], "jump": false, "crouch": false}));
            at += 0.6;
            for _ in 0..10 {
                keys.push(json!({"at": at, "move": [0, 1, 0], "jump": true, "look": {"yaw": yaw}}));
                (at, yaw) = (at + 0.05, yaw + 7.0);
            }
        }
    }
    let changes = json!({
        "duration": SECONDS, "tick_rate": tick_rate, "level": yard(), "expect": [],
        "network": {"clients": [{"name": "owner", "latency_ms": 70}]},
        "characters/0/owner": "owner", "characters/0/position": [0, 0, 90.15],
        "characters/0/move_space": "view", "characters/0/inputs": keys,
    });
    with(document, changes)
}

#[test]
fn each_preset_holds_its_recipes_file() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/recipes");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), RECIPES.len());
    for (name, _) in RECIPES {
        let text = std::fs::read_to_string(format!("{folder}/{name}.rhai")).unwrap();
        let lines = Value::from_iter(text.lines());
        assert_eq!(recipe(name)["script"]["source"], lines, "run `node scripts/recipes.mjs`");
        assert!(text.lines().count() <= 60, "{name} is too long to read at a glance");
    }
}

fn assert_no_correction_in_varied_play(tick_rate: u32) {
    let outcomes = RECIPES.map(|(name, in_use)| {
        let (mut uses, mut was_in_use) = (0, false);
        let end = watch(&varied_play(name, tick_rate), |simulation| {
            assert_eq!(simulation.stop().map(ToString::to_string), None, "{name}");
            if simulation.tick() % 4 == 0 {
                let now = in_use(&serde_json::to_value(simulation.frame(AUTHORITY, 0)).unwrap());
                uses += u32::from(now && !was_in_use);
                was_in_use = now;
            }
        });
        (name, uses, corrections(&end))
    });
    let holds = |&(_, uses, corrections): &(&str, u32, u32)| uses >= 10 && corrections == 0;
    assert!(outcomes.iter().all(holds), "name, uses and corrections: {outcomes:?}");
}

#[test]
fn no_recipe_is_corrected_in_five_minutes_at_60_hz() {
    assert_no_correction_in_varied_play(60);
}

#[test]
fn no_recipe_is_corrected_in_five_minutes_at_144_hz() {
    assert_no_correction_in_varied_play(144);
}

#[test]
fn each_switch_puts_a_recipe_out_of_step_and_is_named() {
    let cases = [
        ("dash", "inputs/dash/sent", "not_sent"),
        ("sprint", "state/stamina/checked", "not_checked"),
        ("dash", "state/cooldown/corrected", "not_corrected"),
        ("sprint", "state/stamina/rewound", "not_rewound"),
        ("grapple", "state/anchor/replicated", "not_replicated"),
    ];
    for (name, switch, kind) in cases {
        let document = with(recipe(name), json!({format!("script/{switch}"): false}));
        let report = check_ability(start(&document).scenario(), |_, _| {}).unwrap();
        let named: Vec<_> =
            report.mistakes.iter().map(|each| (each.kind, each.switch.clone())).collect();
        assert!(!report.passed, "{name} with {switch} off");
        assert_eq!(named, [(kind, Some(switch.replace('/', ".")))], "{name}");
    }
}
