//! A script's declarations as the C++ that predicts them in Unreal. `template.txt` has what is the
//! same for every script, and a line of it that is only `@NAME@` stands for the lines made here.

use crate::movement::{Hook, VariableSpec};
use crate::scenario::error::{Checked, needed};
use crate::scenario::script::ScriptSpec;
use crate::scenario::{Scenario, ScenarioError};
use crate::script::spec::{ScriptInput, ScriptInputKind, ScriptVariable, StateValue};
use std::collections::HashMap;

/// Buttons that fit in a move's compressed flags. Others go in its move data.
const CUSTOM_FLAGS: usize = 4;

/// Where the two hooks go that are no override of the movement component's.
const SIMULATE_CUSTOM: &str = "// It belongs in PhysCustom, for ROLE_SimulatedProxy.";
const CAN_JUMP: &str = "\
// Its answer belongs in your character's CanJumpInternal_Implementation, where Super gives `stock`.
// That is const, and may be asked twice. So write the state in DoJump after a jump, and in
// UpdateCharacterStateBeforeMovement after a press that was refused.";

/// What overriding a hook takes in Unreal: the result, the function, and the body around `@`.
fn override_of(hook: Hook) -> Option<(&'static str, &'static str, &'static str)> {
    Some(match hook {
        Hook::BeforeMovement => (
            "void",
            "UpdateCharacterStateBeforeMovement(float DeltaSeconds)",
            "if (CharacterOwner->GetLocalRole() != ROLE_SimulatedProxy)\n{\n\t@\n}\nSuper::UpdateCharacterStateBeforeMovement(DeltaSeconds);",
        ),
        Hook::StartNewPhysics => (
            "void",
            "StartNewPhysics(float DeltaTime, int32 Iterations)",
            "@\nSuper::StartNewPhysics(DeltaTime, Iterations);",
        ),
        Hook::MaxSpeed => (
            "float",
            "GetMaxSpeed() const",
            "const float Stock = Super::GetMaxSpeed();\n@\nreturn Stock;",
        ),
        Hook::BrakingDeceleration => (
            "float",
            "GetMaxBrakingDeceleration() const",
            "const float Stock = Super::GetMaxBrakingDeceleration();\n@\nreturn Stock;",
        ),
        Hook::CalcVelocity => (
            "void",
            "CalcVelocity(float DeltaTime, float Friction, bool bFluid, float BrakingDeceleration)",
            "@\nSuper::CalcVelocity(DeltaTime, Friction, bFluid, BrakingDeceleration);",
        ),
        Hook::PhysCustom => (
            "void",
            "PhysCustom(float DeltaTime, int32 Iterations)",
            "// Simulated proxies come here too. After SetMovementMode, call StartNewPhysics with the time left.\n@",
        ),
        Hook::ModeChanged => (
            "void",
            "OnMovementModeChanged(EMovementMode PreviousMode, uint8 PreviousCustomMode)",
            "Super::OnMovementModeChanged(PreviousMode, PreviousCustomMode);\n@",
        ),
        Hook::Landed => (
            "void",
            "ProcessLanded(const FHitResult& Hit, float RemainingTime, int32 Iterations)",
            "@\nSuper::ProcessLanded(Hit, RemainingTime, Iterations);",
        ),
        Hook::Hit => (
            "void",
            "HandleImpact(const FHitResult& Hit, float TimeSlice, const FVector& MoveDelta)",
            "Super::HandleImpact(Hit, TimeSlice, MoveDelta);\n@",
        ),
        Hook::AfterMovement => (
            "void",
            "UpdateCharacterStateAfterMovement(float DeltaSeconds)",
            "Super::UpdateCharacterStateAfterMovement(DeltaSeconds);\nif (CharacterOwner->GetLocalRole() != ROLE_SimulatedProxy)\n{\n\t@\n}",
        ),
        Hook::Trigger => (
            "void",
            "OnMovementUpdated(float DeltaSeconds, const FVector& OldLocation, const FVector& OldVelocity)",
            "Super::OnMovementUpdated(DeltaSeconds, OldLocation, OldVelocity);\n// Test for the volume here. An overlap event is not tied to a move.\nif (CharacterOwner->GetLocalRole() != ROLE_SimulatedProxy)\n{\n\t@\n}",
        ),
        Hook::Tick => (
            "void",
            "TickComponent(float DeltaTime, ELevelTick TickType, FActorComponentTickFunction* TickFunction)",
            "Super::TickComponent(DeltaTime, TickType, TickFunction);\n// This is outside the move, so nothing done here is predicted.\n@",
        ),
        Hook::CanJump | Hook::SimulateCustom | Hook::Rpc => return None,
    })
}

/// `wall_run` as `WallRun`.
fn pascal(name: &str) -> String {
    let words = name.split('_').filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

struct Input<'a> {
    member: String,
    spec: &'a ScriptInput,
    /// Which of the custom flags carries it.
    flag: Option<usize>,
}

impl Input<'_> {
    fn is_axis(&self) -> bool {
        self.spec.kind == ScriptInputKind::Axis
    }
}

fn inputs<'a>(script: &'a ScriptSpec) -> Vec<Input<'a>> {
    let mut flags = 0..CUSTOM_FLAGS;
    let input = |(name, spec): (&str, &'a ScriptInput)| {
        let ScriptInput { kind, sent, .. } = *spec;
        let is_button = kind == ScriptInputKind::Button;
        let member = format!("{}{}", if is_button { "b" } else { "" }, pascal(name));
        Input { member, spec, flag: if is_button && sent { flags.next() } else { None } }
    };
    script.inputs.iter().map(input).collect()
}

fn input_lines(mark: &str, input: &Input<'_>) -> Option<String> {
    let (member, flag) = (&input.member, input.flag);
    let in_move_data = input.spec.sent && flag.is_none();
    Some(match mark {
        "INPUT_MEMBERS" => {
            let remark = if input.spec.sent {
                ""
            } else {
                " // Not sent, as in the script: the server never sees it."
            };
            let declaration = if input.is_axis() {
                format!("float {member} = 0.0f")
            } else {
                format!("bool {member} = false")
            };
            format!("{declaration};{remark}")
        }
        "INPUT_DIFFERS" if input.spec.sent => {
            format!("if ({member} != Other.{member}) return true;")
        }
        "SET_FLAGS" => format!("if (Input.{member}) Flags |= FLAG_Custom_{};", flag?),
        "READ_FLAGS" => {
            format!("Input.{member} = (Flags & FSavedMove_Character::FLAG_Custom_{}) != 0;", flag?)
        }
        "SERIALIZE_INPUT" if in_move_data => format!("Ar << Input.{member};"),
        "READ_MOVE_DATA" if in_move_data && input.is_axis() => {
            format!("Input.{member} = FMath::Clamp(Data->Input.{member}, -1.0f, 1.0f);")
        }
        "READ_MOVE_DATA" if in_move_data => format!("Input.{member} = Data->Input.{member};"),
        _ => return None,
    })
}

fn variable_lines(mark: &str, name: &str, variable: &ScriptVariable) -> Option<String> {
    let is_flag = matches!(variable.initial, StateValue::Flag(_));
    let member = format!("{}{}", if is_flag { "b" } else { "" }, pascal(name));
    let tolerance = variable.tolerance.unwrap_or(VariableSpec::new(name, 0.0).tolerance);
    Some(match mark {
        "STATE_MEMBERS" => {
            let declaration = match variable.initial {
                StateValue::Number(number) => format!("float {member} = {number:?}f"),
                StateValue::Flag(flag) => format!("bool {member} = {flag}"),
                StateValue::Vector(at) => {
                    format!("FVector {member} = FVector({:?}, {:?}, {:?})", at.x, at.y, at.z)
                }
            };
            format!(
                "UPROPERTY({})\n{declaration};",
                if variable.replicated { "" } else { "NotReplicated" }
            )
        }
        "REWIND" if variable.rewound => {
            format!("Movement->State.{member} = Old->StartState.{member};")
        }
        "SERIALIZE_CHECKED" if variable.checked => format!("Ar << EndState.{member};"),
        "CHECK" if variable.checked => {
            let differs = match variable.initial {
                StateValue::Number(_) => format!(
                    "!FMath::IsNearlyEqual(Claimed.{member}, State.{member}, {tolerance:?}f)"
                ),
                StateValue::Flag(_) => format!("Claimed.{member} != State.{member}"),
                StateValue::Vector(_) => {
                    format!("!Claimed.{member}.Equals(State.{member}, {tolerance:?})")
                }
            };
            format!("if ({differs}) return true;")
        }
        "SERIALIZE_CORRECTED" if variable.corrected => format!("Ar << State.{member};"),
        "CORRECT" if variable.corrected => format!("State.{member} = Corrected.{member};"),
        "REWIND" => format!("// {member} is not rewound, as in the script."),
        "CHECK" => format!("// {member} is not checked, as in the script."),
        "CORRECT" => format!("// {member} is not corrected, as in the script."),
        _ => return None,
    })
}

/// What `this.random()` needs: a seed that is predicted as a variable is.
fn seed_lines(mark: &str) -> Option<&'static str> {
    Some(match mark {
        "STATE_MEMBERS" => {
            "// For random(): make an FRandomStream from it, draw, and store GetCurrentSeed() back.\nUPROPERTY(NotReplicated)\nint32 StreamSeed = 0;"
        }
        "REWIND" => "Movement->State.StreamSeed = Old->StartState.StreamSeed;",
        "SERIALIZE_CORRECTED" => "Ar << State.StreamSeed;",
        "CORRECT" => "State.StreamSeed = Corrected.StreamSeed;",
        _ => return None,
    })
}

/// Refuses two names, such as `air_time` and `airTime`, that would be one in C++.
fn check_distinct<'a>(names: impl Iterator<Item = &'a str>) -> Checked {
    let mut seen = HashMap::new();
    for name in names {
        if let Some(other) = seen.insert(pascal(name), name) {
            let message = format!("`{other}` and `{name}` would be one name in C++. Rename one.");
            return Err(ScenarioError::new(message).under("script"));
        }
    }
    Ok(())
}

fn hook_lines(mark: &str, hook: Hook, line: u32) -> Option<String> {
    let place = format!("// YOUR CODE: {hook}, from line {line} of the script.");
    let Some((result, function, body)) = override_of(hook) else {
        let advice = if hook == Hook::CanJump { CAN_JUMP } else { SIMULATE_CUSTOM };
        return (mark == "HOOK_DECLARATIONS").then(|| format!("{place}\n{advice}"));
    };
    Some(match mark {
        "HOOK_DECLARATIONS" => format!("virtual {result} {function} override;"),
        "HOOKS" => {
            let body = body.replace('@', &place).replace('\n', "\n\t");
            format!("\n{result} UMyMovementComponent::{function}\n{{\n\t{body}\n}}")
        }
        _ => return None,
    })
}

/// The header and source of a movement component that predicts a script's inputs and variables,
/// with a marked place for each of its hooks. It has not been compiled against the engine.
pub fn script_as_cpp(scenario: &Scenario) -> Result<String, ScenarioError> {
    let mut script = ScriptSpec::clone(needed("script", scenario.document.script.as_ref())?);
    let compiled = scenario.document.compiled(&script)?;
    if compiled.resizes_capsule() {
        script.state.0.push(("half_height".into(), ScriptVariable::default()));
    }
    check_distinct(script.inputs.names())?;
    check_distinct(script.state.names().chain(compiled.uses_random().then_some("stream_seed")))?;
    check_distinct(script.tuning.names())?;
    check_distinct(script.modes.iter().map(String::as_str))?;
    let inputs = inputs(&script);
    let lines_for = |mark: &str| -> Vec<String> {
        let tuning = script.tuning.iter().filter(|_| mark == "TUNING").map(|(name, tuning)| {
            format!(
                "UPROPERTY(EditAnywhere, Category = \"Tuning\")\nfloat Tuned{} = {:?}f;",
                pascal(name),
                tuning.value
            )
        });
        let modes = script.modes.iter().enumerate().filter(|_| mark == "MODES");
        (inputs.iter().filter_map(|input| input_lines(mark, input)))
            .chain(
                script
                    .state
                    .iter()
                    .filter_map(|(name, variable)| variable_lines(mark, name, variable)),
            )
            .chain(seed_lines(mark).filter(|_| compiled.uses_random()).map(String::from))
            .chain(compiled.hooks().filter_map(|(hook, line)| hook_lines(mark, hook, line)))
            .chain(tuning)
            .chain(modes.map(|(number, name)| {
                format!("static constexpr uint8 CustomMode{} = {number};", pascal(name))
            }))
            .collect()
    };
    let mut out = String::new();
    for line in include_str!("template.txt").lines() {
        let (indent, rest) = line.split_at(line.len() - line.trim_start().len());
        let made = rest
            .strip_prefix('@')
            .map_or(vec![rest.into()], |mark| lines_for(mark.trim_end_matches('@')));
        for line in made.iter().flat_map(|text| text.split('\n')) {
            out += &format!("{indent}{line}\n");
        }
    }
    Ok(out)
}
