//! The `script` part of a scenario: its checks, and its place in the level.

pub use super::script_expect::{ExpectedMode, ExpectedState};
pub use crate::script::spec::ScriptSpec;

use super::characters::Overrides;
use super::error::{self, At, Checked, optional, require, within};
use super::{Document, Scenario, ScenarioError};
use crate::math::is_bounded;
use crate::movement::{GameInput, GameState, InputSlot, Level, ParamValue, Variable, World};
use crate::script::spec::{Named, ScriptInputKind, StateValue};
use crate::script::{MAX_SOURCE, Names, Problem, Script, is_built_in_mode};
use std::sync::Arc;

const MAX_TUNING: usize = 64;
const MAX_MODES: usize = 32;

/// Bytes. The trace has room for a name this long, and a vector's `.x`.
const MAX_NAME: usize = 48;

fn check_name(name: &str) -> Checked {
    let is_name =
        name.trim_start_matches('_').starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
            && name.len() <= MAX_NAME;
    let message =
        format!("a name is up to {MAX_NAME} letters, digits and `_`, and starts with a letter.");
    require(is_name, &message)
}

fn check_each<T>(named: &Named<T>, check: impl Fn(&T) -> Checked) -> Checked {
    named.iter().enumerate().try_for_each(|(index, (name, value))| {
        let is_first = !named.names().take(index).any(|earlier| earlier == name);
        check_name(name).and(require(is_first, "is given twice.")).and(check(value)).at(name)
    })
}

fn at_most(count: usize, limit: usize, what: &str) -> Checked {
    require(count <= limit, &format!("has {count} {what}, and the limit is {limit}."))
}

impl ScriptSpec {
    fn number_count(&self) -> usize {
        self.state.iter().map(|(_, variable)| variable.initial.parts().len()).sum()
    }

    fn check_declarations(&self) -> Checked {
        let of_kind = |kind| self.inputs.iter().filter(|(_, input)| input.kind == kind).count();
        at_most(self.source.0.len(), MAX_SOURCE, "bytes").at("source")?;
        at_most(of_kind(ScriptInputKind::Button), GameInput::MAX_BUTTONS, "buttons")
            .and(at_most(of_kind(ScriptInputKind::Axis), GameInput::MAX_AXES, "axes"))
            .at("inputs")?;
        at_most(
            self.number_count(),
            GameState::MAX_VARIABLES,
            "numbers, counting three for a vector",
        )
        .at("state")?;
        at_most(self.tuning.0.len(), MAX_TUNING, "values").at("tuning")?;
        at_most(self.modes.len(), MAX_MODES, "names").at("modes")?;
        check_each(&self.inputs, |input| {
            let fits = input.negative_key.is_none() || input.kind == ScriptInputKind::Axis;
            require(fits, "is only for an input whose `type` is `axis`.").at("negative_key")
        })
        .at("inputs")?;
        check_each(&self.state, |variable| {
            let is_usable = variable.initial.parts().iter().all(|part| is_bounded(part.1));
            require(is_usable, "is beyond 10¹².").at("initial")?;
            optional("tolerance", variable.tolerance, |tolerance| within(tolerance, 0.0..=1e8))
        })
        .at("state")?;
        check_each(&self.tuning, |tuning| {
            error::number(tuning.value).at("value")?;
            optional("min", tuning.min, error::number)?;
            optional("max", tuning.max, |max| within(max, tuning.min.unwrap_or(-1e8)..=1e8))
        })
        .at("tuning")?;
        let modes =
            Named(self.modes.iter().map(|name| (name.clone(), is_built_in_mode(name))).collect());
        check_each(&modes, |&is_taken| require(!is_taken, "is a built-in mode.")).at("modes")
    }

    /// The switch that `inputs.NAME.sent` or `state.NAME.SWITCH` names.
    fn switch(&mut self, path: &str) -> Option<&mut bool> {
        fn find<'a, T>(named: &'a mut Named<T>, name: &str) -> Option<&'a mut T> {
            named.0.iter_mut().find(|(known, _)| known == name).map(|(_, value)| value)
        }
        let (part, rest) = path.split_once('.')?;
        let (name, switch) = rest.split_once('.')?;
        Some(match (part, switch) {
            ("inputs", "sent") => &mut find(&mut self.inputs, name)?.sent,
            ("state", "checked") => &mut find(&mut self.state, name)?.checked,
            ("state", "corrected") => &mut find(&mut self.state, name)?.corrected,
            ("state", "rewound") => &mut find(&mut self.state, name)?.rewound,
            ("state", "replicated") => &mut find(&mut self.state, name)?.replicated,
            _ => return None,
        })
    }

    fn set(&mut self, path: &str, value: &ParamValue) -> Checked {
        if let Some(name) = path.strip_prefix("tuning.") {
            let index = error::find("tuning value", name, || self.tuning.names())?;
            let &ParamValue::Number(number) = value else {
                return require(false, "must be a number.");
            };
            return error::number(number).map(|()| self.tuning.0[index].1.value = number);
        }
        let &ParamValue::Flag(on) = value else { return require(false, "must be true or false.") };
        let switch = self
            .switch(path)
            .ok_or_else(|| ScenarioError::new("the script has no such switch."))?;
        *switch = on;
        Ok(())
    }
}

/// Whether a what-if's name is that of a tuning value or a switch.
pub fn is_script_setting(name: &str) -> bool {
    ["tuning.", "inputs.", "state."].iter().any(|part| name.starts_with(part))
}

impl Scenario {
    /// What its script does that is probably not meant.
    pub fn script_warnings(&self) -> Vec<Problem> {
        let document = &self.document;
        document.script.as_ref().map(|spec| document.script_problems(spec)).unwrap_or_default()
    }
}

impl Document {
    fn names_for_script(&self) -> Checked<Names> {
        let level = self.level.expanded()?;
        Ok(Names {
            shapes: level
                .shapes
                .iter()
                .map(|shape| shape.name.clone().unwrap_or_default())
                .collect(),
            volumes: level
                .volumes
                .iter()
                .map(|volume| volume.name.clone().unwrap_or_default())
                .collect(),
            characters: self.characters.iter().map(|character| character.name.clone()).collect(),
            actions: self.action_names().map(str::to_owned).collect(),
            ..Names::default()
        })
    }

    /// Compiles a script as this scenario's. The outer error is one in its declarations.
    fn compile(&self, spec: &ScriptSpec) -> Checked<Result<Script, Vec<Problem>>> {
        spec.check_declarations()?;
        let script = Script::compile(spec, self.names_for_script()?);
        if script.as_ref().is_ok_and(Script::resizes_capsule) {
            let what = "numbers, with the one that `set_half_height` needs";
            at_most(spec.number_count() + 1, GameState::MAX_VARIABLES, what).at("state")?;
            let is_free = !spec.state.names().any(|name| name == "half_height");
            require(is_free, "is the name that `set_half_height` needs.")
                .at("state.half_height")?;
        }
        Ok(script)
    }

    /// All that would be wrong with a script in this scenario, warnings included.
    pub fn script_problems(&self, spec: &ScriptSpec) -> Vec<Problem> {
        match self.compile(spec) {
            Ok(Ok(script)) => script.warnings,
            Ok(Err(problems)) => problems,
            Err(error) => vec![Problem::unplaced(error.to_string())],
        }
    }

    pub fn compiled(&self, spec: &ScriptSpec) -> Checked<Script> {
        self.compile(spec)?.map_err(|problems| {
            let first = problems.iter().find(|problem| !problem.is_warning);
            ScenarioError::new(first.map(Problem::to_string).unwrap_or_default()).under("source")
        })
    }

    pub(super) fn check_script(&self) -> Checked {
        self.script.as_ref().map_or(Ok(()), |spec| self.compiled(spec).map(drop))
    }

    /// Whether both have the same script, with the same names to use.
    pub fn has_script_of(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|document| document.characters.iter().map(|spec| &spec.name));
        self.script == other.script && (self.script.is_none() || own.eq(others))
    }

    pub(super) fn add_script_to(&self, level: &mut Level) -> Checked {
        let Some(spec) = &self.script else { return Ok(()) };
        let installed = self.compiled(spec).at("script")?.install(spec, level);
        installed.map_err(|error| ScenarioError::new(format!("{error}.")).under("script"))
    }

    pub fn script_inputs(&self) -> impl Iterator<Item = (&str, InputSlot)> {
        self.script.iter().flat_map(|spec| spec.input_slots())
    }

    /// The script's number for the custom mode that a character is in.
    pub fn script_mode(&self, world: &World, character: usize) -> Option<u8> {
        // A script declares the level's last mode, and counts on from it.
        let first = self.script.as_ref().map(|_| world.level().custom_mode_count() - 1)?;
        world.state(character).custom_index()?.checked_sub(first)?.try_into().ok()
    }

    /// Each declared variable's value. `None` without a script.
    pub fn script_state(&self, state: &GameState) -> Option<Vec<(&str, ParamValue)>> {
        let values = self.script.as_ref()?.variable_slots().map(|(name, variable, first)| {
            let value = match variable.initial.read(state, first) {
                StateValue::Number(number) => ParamValue::Number(number),
                StateValue::Flag(flag) => ParamValue::Flag(flag),
                StateValue::Vector(vector) => ParamValue::Vector(vector),
            };
            (name, value)
        });
        Some(values.collect())
    }

    /// The numbers that an event's value comes to, and the place of the first.
    fn variable_parts(&self, name: &str, value: &ParamValue) -> Checked<(usize, Vec<f64>)> {
        let spec = self
            .script
            .as_ref()
            .ok_or_else(|| ScenarioError::new("the scenario has no script."))?;
        let index = error::find("variable", name, || spec.state.names())?;
        let (_, variable, first) = spec.variable_slots().nth(index).expect("it was found");
        let parts = match (variable.initial, value) {
            (StateValue::Number(_), &ParamValue::Number(number)) => vec![number],
            (StateValue::Flag(_), &ParamValue::Flag(flag)) => vec![flag.into()],
            (StateValue::Vector(_), ParamValue::Vector(vector)) => vector.to_array().into(),
            _ => {
                return Err(ScenarioError::new(
                    "must be of the same kind as the variable's `initial`.",
                ));
            }
        };
        parts.iter().copied().try_for_each(error::number).map(|()| (first, parts))
    }

    pub(super) fn check_script_state(&self, values: &Overrides) -> Checked {
        values
            .0
            .iter()
            .try_for_each(|(name, value)| self.variable_parts(name, value).map(drop).at(name))
    }

    /// Does an event's `state`.
    pub fn write_script_state(&self, values: &Overrides, world: &mut World, character: usize) {
        for (first, parts) in
            values.0.iter().flat_map(|(name, value)| self.variable_parts(name, value))
        {
            for (place, part) in (first..).zip(parts) {
                world.set_variable(character, Variable::at(place), part);
            }
        }
    }

    pub(super) fn script_setting(&self, name: &str) -> Option<ParamValue> {
        let spec = self.script.as_ref().filter(|_| is_script_setting(name))?;
        let tuning =
            spec.tuning.iter().find(|(known, _)| name.strip_prefix("tuning.") == Some(known));
        (tuning.map(|(_, tuning)| ParamValue::Number(tuning.value)))
            .or_else(|| ScriptSpec::clone(spec).switch(name).map(|on| ParamValue::Flag(*on)))
    }

    /// `None` if the name is not that of a tuning value or a switch.
    pub(super) fn set_script_setting(&mut self, name: &str, value: &ParamValue) -> Option<Checked> {
        let spec = self.script.as_mut().filter(|_| is_script_setting(name))?;
        Some(Arc::make_mut(spec).set(name, value).at(name))
    }

    /// Replaces the script, and drops what keyframes, events and expectations say of names that it no longer has.
    pub fn set_script(&mut self, spec: Option<Arc<ScriptSpec>>) {
        self.script = spec;
        let names: Vec<_> = self.script_inputs().map(|(name, _)| name.to_owned()).collect();
        for key in self.characters.iter_mut().flat_map(|character| &mut character.inputs) {
            key.custom.0.0.retain(|(name, _)| names.contains(name));
        }
        let mut events = std::mem::take(&mut self.events);
        for event in &mut events {
            event.state.0.retain(|(name, value)| self.variable_parts(name, value).is_ok());
        }
        self.events = events;
        self.expect.retain_mut(|expectation| {
            expectation.fit_to(self.script.as_deref());
            expectation.tests_something()
        });
    }
}
