//! The first value that differed between a client and the server, and what that points to.

use super::{Tolerance, agree, position_beside};
use crate::collision::Collider;
use crate::movement::trace::Event;
use crate::movement::{Declarations, ParamInfo, ParamValue, State, VariableSpec, World};
use crate::net::describe::vector;
use crate::net::{MoveKind, MoveTrace};
use serde::Serialize;

/// Seconds. Move lengths and track positions this close are the same.
const SAME_TIME: f64 = 1e-4;

const TOP_SPEED: &str = "MaxWalkSpeed differs between the two sides, because it was set outside the move. In Unreal, send the wish in GetCompressedFlags, and give the speed from GetMaxSpeed.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    NoPrediction,
    NoReplay,
    Silence,
    LostMove,
    TimeWithheld,
    Setting,
    Sprint,
    GameInput,
    GameState,
    CustomMode,
    GameEvent,
    RootMotion,
    OtherCharacter,
    Base,
    Unknown,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "wasm", tsify(rename = "CorrectionFinding"))]
pub struct Finding {
    pub cause: Cause,
    /// The likely cause, in a sentence or two.
    pub explanation: &'static str,
    /// The first value that differed, and what each side had for it.
    pub value: String,
    pub client: String,
    pub server: String,
}

impl Cause {
    fn explanation(self) -> &'static str {
        match self {
            Self::NoPrediction => {
                "Prediction is off, so the client stays put and every movement reaches it as a correction."
            }
            Self::NoReplay => {
                "Replay is off, so the last correction put the client back in the past, and the moves since were lost."
            }
            Self::Silence => {
                "The server heard nothing for a while, so it moved the character by its last input."
            }
            Self::LostMove => {
                "A move was lost or overtaken. The server covered its time with the next move's input, in one longer step."
            }
            Self::TimeWithheld => {
                "The client's clock ran ahead, so the speed-hack guard withheld time from its moves."
            }
            Self::Setting => {
                "A setting differs between the two sides, so the same move comes out differently."
            }
            Self::Sprint => {
                "The client sprints, but that is not in the saved move, so the server walks."
            }
            Self::GameInput => {
                "One of the game's own inputs is not in the saved move, so the server runs the move without it."
            }
            Self::GameState => {
                "One of the game's own variables differs. It was written outside the move, or was not rewound or corrected."
            }
            Self::CustomMode => {
                "The two sides are in different custom modes, which the game did not choose at the same move."
            }
            Self::GameEvent => {
                "The game launched, pushed or teleported the character, and not at the same move on both sides."
            }
            Self::RootMotion => {
                "Root motion is out of step: it did not start with the same move on both sides."
            }
            Self::OtherCharacter => {
                "It met another character, which the client has in a different place from the server."
            }
            Self::Base => {
                "It met or rode a moving shape, which each side poses at its own idea of the time."
            }
            Self::Unknown => {
                "The two sides already differed before the moves that could be searched."
            }
        }
    }

    fn shown_by(self, value: &str, [client, server]: [String; 2]) -> Finding {
        Finding {
            cause: self,
            explanation: if value == "MaxWalkSpeed" { TOP_SPEED } else { self.explanation() },
            value: value.into(),
            client,
            server,
        }
    }

    /// A finding if the two sides show a value differently.
    fn unless_same(self, value: &str, sides: [String; 2]) -> Option<Finding> {
        (sides[0] != sides[1]).then(|| self.shown_by(value, sides))
    }
}

fn setting(value: ParamValue) -> String {
    match value {
        ParamValue::Number(number) => number.to_string(),
        ParamValue::Flag(flag) => flag.to_string(),
        ParamValue::Choice(word) => word,
        ParamValue::Vector(value) => vector(value),
    }
}

fn root_motion(trace: &MoveTrace) -> String {
    let part = |event: Event| match event {
        Event::RootMotion { from, applied: true, .. } => Some(format!("a clip at {from:.3} s")),
        Event::RootMotionSource { velocity, .. } => {
            Some(format!("a source of {}", vector(velocity)))
        }
        _ => None,
    };
    trace.entries.iter().find_map(|entry| part(entry.event)).unwrap_or_else(|| "none".into())
}

fn differing_game_input(pair: [&MoveTrace; 2], declared: &Declarations) -> Option<Finding> {
    let inputs = pair.map(|trace| trace.input.game);
    let buttons = declared
        .buttons()
        .map(|(button, spec)| (spec, inputs.map(|input| input.button(button).to_string())));
    let axes = declared
        .axes()
        .map(|(axis, spec)| (spec, inputs.map(|input| format!("{:.5}", input.axis(axis)))));
    buttons.chain(axes).find_map(|(spec, sides)| Cause::GameInput.unless_same(&spec.name, sides))
}

/// A difference between two states in the custom mode, or in a variable that `counts`.
fn differing_game_state(
    states: [&State; 2],
    declared: &Declarations,
    counts: fn(&VariableSpec) -> bool,
) -> Option<Finding> {
    if let [Some(client), Some(server)] = states.map(State::custom_index)
        && client != server
    {
        return Some(
            Cause::CustomMode
                .shown_by("Custom mode", [client, server].map(|index| index.to_string())),
        );
    }
    declared.variables().filter(|(_, spec)| counts(spec)).find_map(|(variable, spec)| {
        let values = states.map(|state| state.game.get(variable));
        (!spec.agrees(values[0], values[1]))
            .then(|| Cause::GameState.shown_by(&spec.name, values.map(|value| spec.shown(value))))
    })
}

/// A difference in what the two sides were given for one move.
fn differing_input(pair: [&MoveTrace; 2], declared: &Declarations) -> Option<Finding> {
    let [made, run] = pair;
    let length = || {
        let cause = if run.dt > made.dt { Cause::LostMove } else { Cause::TimeWithheld };
        let lengths = pair.map(|trace| format!("{:.1} ms", trace.dt * 1000.0));
        ((run.dt - made.dt).abs() > SAME_TIME).then(|| cause.shown_by("Move length", lengths))
    };
    let settings = || {
        ParamInfo::all()
            .iter()
            .filter(|info| made.params != run.params && !info.group.starts_with("Network"))
            .find_map(|info| {
                let name = if info.unreal_name.is_empty() { info.name } else { info.unreal_name };
                Cause::Setting.unless_same(name, pair.map(|trace| setting(info.get(&trace.params))))
            })
    };
    let launch = |state: &State| state.pending_launch.map_or("none".into(), vector);
    // Losing a move matters least when something else differs too.
    Cause::GameEvent
        .unless_same("Launch", pair.map(|trace| launch(&trace.start)))
        .or_else(|| {
            Cause::GameEvent
                .unless_same("Impulse", pair.map(|trace| vector(trace.start.pending_impulse)))
        })
        .or_else(|| {
            Cause::GameEvent
                .unless_same("Force", pair.map(|trace| vector(trace.start.pending_force)))
        })
        .or_else(settings)
        .or_else(|| {
            Cause::Sprint.unless_same("Sprinting", pair.map(|trace| trace.input.sprint.to_string()))
        })
        .or_else(|| differing_game_input(pair, declared))
        .or_else(length)
        .or_else(|| Cause::RootMotion.unless_same("Root motion", pair.map(root_motion)))
}

/// The first difference in how one move came out.
fn outcome(cause: Cause, pair: [&MoveTrace; 2]) -> Finding {
    let base = |trace: &MoveTrace| {
        trace.end.base.map_or("none".into(), |base| format!("shape {}", base.shape))
    };
    (cause.unless_same("Mode", pair.map(|trace| trace.end.mode.to_string())))
        .or_else(|| cause.unless_same("Base", pair.map(base)))
        .or_else(|| cause.unless_same("Velocity", pair.map(|trace| vector(trace.end.velocity))))
        .unwrap_or_else(|| {
            cause.shown_by(
                "Position",
                pair.map(|trace| vector(position_beside(&trace.end, &pair[0].end))),
            )
        })
}

/// Something that a move met, which the two sides may have in different places.
fn surroundings(pair: [&MoveTrace; 2], is_moving: &dyn Fn(usize) -> bool) -> Option<Finding> {
    let met = |test: &dyn Fn(Collider) -> bool| {
        let mut events = pair.iter().flat_map(|trace| &trace.entries).map(|entry| &entry.event);
        events.any(
            |event| matches!(event, Event::Sweep { hit, .. } if hit.collider.is_some_and(test)),
        )
    };
    let pushed = pair
        .iter()
        .flat_map(|trace| &trace.entries)
        .any(|entry| matches!(entry.event, Event::PushOut { .. }));
    let rode = pair.iter().any(|trace| trace.start.base.is_some());
    let cause = if met(&|collider| matches!(collider, Collider::Character(_))) {
        Cause::OtherCharacter
    } else if rode
        || met(&|collider| matches!(collider, Collider::Shape(shape) if is_moving(shape)))
    {
        Cause::Base
    } else if pushed {
        Cause::OtherCharacter
    } else {
        return None;
    };
    Some(outcome(cause, pair))
}

/// `steps` runs from the move in which the sides parted to the corrected one. Each is the client's
/// version, if it has one, and the server's. `earlier` is every trace before the correction.
pub fn find(
    steps: &[(Option<&MoveTrace>, &MoveTrace)],
    correction: &MoveTrace,
    earlier: &[&MoveTrace],
    world: &World,
    tolerance: Tolerance<'_>,
) -> Finding {
    let declared = tolerance.declared;
    let last = steps
        .last()
        .map(|&(made, run)| [made.map_or(&correction.start, |made| &made.end), &run.end]);
    let positions =
        || last.unwrap_or([&correction.start, &correction.end]).map(|state| vector(state.position));
    if !correction.params.net_prediction {
        return Cause::NoPrediction.shown_by("Position", positions());
    }
    let mut before_the_move =
        earlier.iter().take_while(|trace| trace.timestamp != correction.timestamp);
    if !correction.params.net_replay
        && before_the_move.any(|trace| trace.kind == MoveKind::Correction)
    {
        return Cause::NoReplay.shown_by("Position", positions());
    }
    let explain = |&(made, run): &(Option<&MoveTrace>, &MoveTrace)| {
        let Some(made) = made else {
            let lengths =
                ["none that arrived".into(), format!("{:.1} ms, forced", run.dt * 1000.0)];
            return (run.kind == MoveKind::Forced)
                .then(|| Cause::Silence.shown_by("Move", lengths));
        };
        let teleports = Cause::GameEvent
            .unless_same("Teleports", [made, run].map(|trace| trace.start.teleports.to_string()));
        // A variable can part between two moves, and then this move's surroundings are not to blame.
        let came_out_alike =
            declared.variables().next().is_some() && agree(&made.end, &run.end, tolerance);
        differing_input([made, run], declared)
            .or(teleports)
            .or_else(|| {
                differing_game_state([&made.start, &run.start], declared, |spec| spec.checked)
            })
            .or_else(|| {
                let is_moving = |shape| world.scene().is_moving(shape);
                surroundings([made, run], &is_moving).filter(|_| !came_out_alike)
            })
    };
    // A variable that is not checked may differ harmlessly, so it is blamed only if nothing else is.
    let any_game_state = |&(made, run): &(Option<&MoveTrace>, &MoveTrace)| {
        let sides = [[&made?.start, &run.start], [&made?.end, &run.end]];
        let counts = VariableSpec::affects_prediction;
        sides.into_iter().find_map(|states| differing_game_state(states, declared, counts))
    };
    // With nothing else to blame, the game set the mode or the velocity between two moves.
    let set_by_game = || {
        let &(made, run) = steps.first()?;
        let starts = [&made?.start, &run.start];
        (Cause::GameEvent.unless_same("Mode", starts.map(|state| state.mode.to_string()))).or_else(
            || Cause::GameEvent.unless_same("Velocity", starts.map(|state| vector(state.velocity))),
        )
    };
    (steps.iter().find_map(explain))
        .or_else(|| steps.iter().find_map(any_game_state))
        .or_else(|| {
            set_by_game().filter(|_| earlier.iter().any(|trace| trace.kind == MoveKind::Game))
        })
        .unwrap_or_else(|| Cause::Unknown.shown_by("Position", positions()))
}
