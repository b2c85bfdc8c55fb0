//! Each kind of obstacle: its level, the way to take it, and the textbook's figure. It begins at x = 0.

use crate::movement::{Params, World};
use crate::scenario::{Document, Scenario, ScenarioError, parse_json};
use crate::sim::Simulation;
use crate::tools::wording::rounded;
use serde::Serialize;
use serde_json::{Value, json};
use std::sync::Arc;

/// Seconds of running before a jump, and of standing after the obstacle.
const RUN_UP: f64 = 0.5;

/// Seconds that a try may last.
const LONGEST: f64 = 60.0;

/// Centimetres: the width of everything, the length of an opening, and the length of a slope's face.
const WIDTH: f64 = 400.0;
const DEPTH: f64 = 200.0;
const FACE: f64 = 600.0;

/// Centimetres. No obstacle is larger.
const LARGEST: f64 = 10_000.0;

/// Places from which a jump is tried.
const TAKE_OFFS: u32 = 120;

/// What is in a character's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// A step, walked onto.
    Step,
    /// A ledge, jumped onto.
    Ledge,
    /// A gap, jumped over.
    Gap,
    /// A slope, walked up.
    Slope,
    /// An opening between two walls.
    Narrow,
    /// An opening under a roof, taken crouched if the character can.
    Low,
}

fn slab(name: &str, x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Value {
    let [center, size] = [|[a, b]: [f64; 2]| a.midpoint(b), |[a, b]: [f64; 2]| b - a]
        .map(|of| [x, y, z].map(|ends| rounded(of(ends), 3)));
    json!({"type": "box", "name": name, "center": center, "size": size})
}

/// Seconds in the air, and centimetres of height, of one jump on level ground with the key held.
fn jump_of(params: &Params) -> (f64, f64) {
    let (speed, gravity, hold) =
        (params.jump_z_velocity, params.gravity().abs().max(1.0), params.jump_max_hold_time);
    let height = speed * hold + speed * speed / (2.0 * gravity);
    (hold + speed / gravity + (2.0 * height / gravity).sqrt(), height)
}

impl Obstacle {
    pub(super) const ALL: [Self; 6] =
        [Self::Step, Self::Ledge, Self::Gap, Self::Slope, Self::Narrow, Self::Low];

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Step => "Highest step",
            Self::Ledge => "Highest ledge",
            Self::Gap => "Widest gap",
            Self::Slope => "Steepest slope",
            Self::Narrow => "Narrowest opening",
            Self::Low => "Lowest opening",
        }
    }

    pub(super) fn unit(self) -> &'static str {
        if self == Self::Slope { "°" } else { "cm" }
    }

    /// The easiest that is tried, and one beyond the hardest.
    pub(super) fn sizes(self) -> [f64; 2] {
        match self {
            Self::Slope => [1.0, 89.9],
            Self::Narrow | Self::Low => [LARGEST, 0.0],
            _ => [1.0, LARGEST],
        }
    }

    pub(super) fn textbook(self, params: &Params) -> (f64, &'static str) {
        let (seconds, height) = jump_of(params);
        match self {
            Self::Step => (params.max_step_height, "MaxStepHeight"),
            Self::Ledge => (height, "the jump's height"),
            Self::Gap => {
                (params.max_walk_speed * seconds, "the top speed times the time in the air")
            }
            Self::Slope => {
                (crate::math::slope_degrees(params.walkable_floor_z()), "WalkableFloorAngle")
            }
            Self::Narrow => (2.0 * params.capsule_radius, "the capsule's width"),
            Self::Low => (
                2.0 * params.capsule(params.can_crouch).half_height,
                "the capsule's height, crouched if it can be",
            ),
        }
    }

    /// The x at which the jump is pressed, for each try.
    pub(super) fn take_offs(self, params: &Params) -> Vec<f64> {
        let (from, to) = match self {
            Self::Ledge => (
                -params.capsule_radius,
                -params.capsule_radius - params.max_walk_speed * jump_of(params).0,
            ),
            // It is still walking while it hangs on the edge by its rim.
            Self::Gap => (1.5 * params.capsule_radius, -0.5 * params.capsule_radius),
            _ => return vec![-params.capsule_radius],
        };
        (0..=TAKE_OFFS)
            .map(|step| from + (to - from) * f64::from(step) / f64::from(TAKE_OFFS))
            .collect()
    }

    /// The shapes, and the two ends of the line that measures them.
    fn level(self, size: f64, capsule_height: f64) -> (Vec<Value>, [[f64; 3]; 2]) {
        let (far, across, front) = (2.0 * LARGEST, [-WIDTH / 2.0, WIDTH / 2.0], WIDTH / 2.0);
        let ground = |from, to| slab("ground", [from, to], across, [-300.0, 0.0]);
        let (sin, cos) = libm::sincos(size.to_radians());
        let upright = [[0.0, front, 0.0], [0.0, front, size]];
        match self {
            Self::Step | Self::Ledge => {
                (vec![ground(-far, far), slab("ledge", [0.0, far], across, [0.0, size])], upright)
            }
            Self::Gap => (
                vec![ground(-far, 0.0), ground(size, far)],
                [[0.0, front, 0.0], [size, front, 0.0]],
            ),
            Self::Slope => {
                let (run, rise) = (FACE * cos, FACE * sin);
                let ramp = json!({"type": "ramp", "name": "slope", "center": [run / 2.0, 0, rise / 2.0], "size": [run, WIDTH, rise]});
                (
                    vec![ground(-far, far), ramp, slab("top", [run, far], across, [0.0, rise])],
                    [[0.0, front, 0.0], [run, front, rise]],
                )
            }
            Self::Narrow => {
                let wall = |from: f64| {
                    slab("wall", [0.0, DEPTH], [from, from + WIDTH], [0.0, capsule_height])
                };
                let ends = [-0.5, 0.5].map(|side| [0.0, side * size, capsule_height]);
                (vec![ground(-far, far), wall(size / 2.0), wall(-size / 2.0 - WIDTH)], ends)
            }
            Self::Low => (
                vec![
                    ground(-far, far),
                    slab("roof", [0.0, DEPTH], across, [size, size + 2.0 * capsule_height]),
                ],
                upright,
            ),
        }
    }

    /// Its character would reach x = 0 as the jump is pressed. It keeps the first of `source`'s.
    pub(super) fn scenario(
        self,
        source: &Document,
        params: &Params,
        size: f64,
    ) -> Result<Scenario, ScenarioError> {
        let (speed, half_height) = (params.max_walk_speed, params.capsule_half_height);
        // However slow it is, it starts clear of the obstacle.
        let clear = 3.0 * params.capsule_radius;
        let run_up = ((clear / speed.max(1.0)).clamp(RUN_UP, LONGEST) * source.tick_rate).ceil()
            / source.tick_rate;
        let (shapes, [from, to]) = self.level(size, 2.0 * half_height);
        let mut inputs = vec![json!({"at": 0, "move": [1, 0, 0], "crouch": self == Self::Low})];
        inputs.extend(
            matches!(self, Self::Ledge | Self::Gap).then(|| json!({"at": run_up, "jump": true})),
        );
        let slowest =
            if self == Self::Low { speed.min(params.max_walk_speed_crouched) } else { speed };
        let text = format!("{size}{}{}", if self == Self::Slope { "" } else { " " }, self.unit());
        // The obstacle fills the middle, with room for the character over it and a run-up on each side.
        let (focus, height) =
            ([to[0] / 2.0, 0.0, to[2] / 2.0 + half_height], to[2] + 4.0 * half_height);
        let (mode, yaw) = if self == Self::Narrow { ("orbit", 15) } else { ("side", -90) };
        let camera = json!({"mode": mode, "yaw": yaw, "pitch": 30, "focus": focus, "distance": 2.0 * height, "span": to[0] + 2.0 * speed.max(clear)});
        let plain = json!({
            "version": 1, "name": format!("{}: {text}", self.title()), "tick_rate": source.tick_rate,
            "duration": (2.0 * run_up + jump_of(params).0 + 2.0 * FACE / slowest.max(1.0)).min(LONGEST), "level": {"shapes": shapes},
            "characters": [{"name": source.characters[0].name, "position": [-clear.max(speed * run_up), 0, half_height + 2.15], "velocity": [speed, 0, 0], "inputs": inputs}],
            "presentation": {"camera": camera},
            "annotations": [{"type": "dimension", "text": text, "at": {"position": from}, "to": {"position": to}}],
        });
        let mut document: Document = parse_json(&plain.to_string())?;
        (document.rules, document.script) = (source.rules, source.script.as_ref().map(Arc::clone));
        document.root_motion.clone_from(&source.root_motion);
        document.characters[0].params.clone_from(&source.characters[0].params);
        Scenario::checked(document)
    }

    pub(super) fn is_passed(self, world: &World, size: f64) -> bool {
        let end = match self {
            Self::Step | Self::Ledge => 0.0,
            Self::Gap => size,
            Self::Slope => FACE * libm::cos(size.to_radians()),
            Self::Narrow | Self::Low => DEPTH,
        };
        let (state, capsule) = (world.state(0), world.capsule(0));
        // A character that steps over the walls has not gone between them.
        let is_through = self != Self::Narrow || state.position.z < 2.0 * capsule.half_height;
        state.mode.is_on_ground() && state.position.x > end + capsule.radius && is_through
    }

    /// It has fallen into the gap.
    pub(super) fn is_missed(self, world: &World) -> bool {
        world.state(0).position.z < -world.capsule(0).half_height
    }
}

/// Ends a scenario soon after the frame that `run` has reached, and expects it to get that far.
pub(super) fn finished(
    Scenario { mut document }: Scenario,
    run: &Simulation,
) -> Result<Scenario, ScenarioError> {
    let (at, x) = (run.tick() as f64 / document.tick_rate, run.world(0).state(0).position.x);
    let last_key = document.characters[0].inputs.last().map_or(0.0, |key| key.at);
    document.duration = rounded(at + RUN_UP, 2);
    document.characters[0]
        .inputs
        .push(parse_json(&json!({"at": at.max(last_key), "move": [0, 0, 0]}).to_string())?);
    document.expect.push(parse_json(
        &json!({"at": at, "mode": "walking", "x": [x.floor(), null]}).to_string(),
    )?);
    Scenario::checked(document)
}
