//! The members that one script adds: its inputs, variables and tuning values, and the settings
//! that it names.

use super::check::Usage;
use super::registry::{acting, add_getter, add_setter, in_hook, report};
use super::spec::{ScriptSpec, StateValue};
use super::value::{Answer, Args, Give};
use crate::movement::trace::ScriptAct;
use crate::movement::{InputSlot, Mover, ParamInfo, ParamValue, Params, Variable};
use rhai::Module;

fn reading(args: &Args<'_, '_>, read: impl FnOnce(&Mover<'_>) -> Answer) -> Answer {
    in_hook(args.line, |call| read(call.mover()))
}

fn writing(
    args: &Args<'_, '_>,
    name: &str,
    write: impl FnOnce(&mut Mover<'_>) -> Answer<()>,
) -> Answer {
    in_hook(args.line, |call| write(acting(call, name, args)?).give())
}

pub fn register(module: &mut Module, spec: &ScriptSpec, usage: &Usage) {
    for (name, slot) in spec.input_slots() {
        add_getter(module, "input", name, None, move |args| {
            reading(args, |mover| match slot {
                InputSlot::Button(button) => mover.input().game.button(button).give(),
                InputSlot::Axis(axis) => mover.input().game.axis(axis).give(),
            })
        });
    }
    for (name, variable, first) in spec.variable_slots() {
        let is_condition = usage.conditions.iter().any(|known| known == name);
        add_variable(module, name, variable.initial, first, is_condition);
    }
    for (name, tuning) in spec.tuning.iter() {
        let value = tuning.value;
        add_getter(module, "tuning", name, None, move |_| value.give());
    }
    for (spelling, info) in &usage.settings {
        add_setting(module, spelling, info);
    }
}

/// `is_condition` makes a number that is 0 or 1 read as false or true, which is all that `if` takes.
fn add_variable(
    module: &mut Module,
    name: &str,
    kind: StateValue,
    first: usize,
    is_condition: bool,
) {
    let is_vector = matches!(kind, StateValue::Vector(_));
    let takes = if is_vector { "vector" } else { "number" };
    add_getter(module, "state", name, Some(takes), move |args| {
        reading(args, |mover| match kind.read(&mover.state().game, first) {
            StateValue::Number(number) if is_condition && (number == 0.0 || number == 1.0) => {
                (number == 1.0).give()
            }
            StateValue::Number(number) => number.give(),
            StateValue::Flag(flag) => flag.give(),
            StateValue::Vector(vector) => vector.give(),
        })
    });
    let shown_name = name.to_owned();
    add_setter(module, "state", name, takes, move |args| {
        writing(args, &shown_name, |mover| {
            let mut set = |offset, part| mover.set_variable(Variable::at(first + offset), part);
            match kind {
                StateValue::Number(_) => set(0, args.number(1)),
                StateValue::Flag(_) => set(0, args.flag(1).into()),
                StateValue::Vector(_) => (0..3).for_each(|axis| set(axis, args.vector(1)[axis])),
            }
            Ok(())
        })
    });
}

fn add_setting(module: &mut Module, spelling: &str, info: &'static ParamInfo) {
    let kind = info.get(&Default::default());
    let takes = match kind {
        ParamValue::Number(_) => "number",
        ParamValue::Flag(_) => "bool",
        ParamValue::Choice(_) => "text",
        ParamValue::Vector(_) => "vector",
    };
    add_getter(module, "params", spelling, Some(takes), move |args| {
        reading(args, |mover| info.get(mover.params()).give())
    });
    let name = if info.unreal_name.is_empty() { info.name } else { info.unreal_name };
    add_setter(module, "params", spelling, takes, move |args| {
        let value = match kind {
            ParamValue::Number(_) => ParamValue::Number(args.number(1)),
            ParamValue::Flag(_) => ParamValue::Flag(args.flag(1)),
            ParamValue::Choice(_) => ParamValue::Choice(args.text(1).into()),
            ParamValue::Vector(_) => ParamValue::Vector(args.vector(1)),
        };
        writing(args, name, |mover| {
            let mut params = mover.params().clone();
            params.set(info.name, &value).map_err(|error| format!("{name} {error}"))?;
            let sizes = |params: &Params| [false, true].map(|low| params.capsule(low));
            if sizes(&params) != sizes(mover.params()) {
                return Err(format!(
                    "{name} can't change for one move. Use `this.set_half_height`."
                ));
            }
            report(mover, ScriptAct::Write, name, args);
            mover.set_params(params);
            Ok(())
        })
    });
}
