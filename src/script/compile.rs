//! Reads a script, and adds it to a level.

use super::check::{self, Usage};
use super::hooks::HOOKS;
use super::parse::{Parsed, parse};
use super::spec::{ScriptInputKind, ScriptSpec, StateValue};
use super::value::Answer;
use super::{Problem, declared, limits, reach, registry, warnings};
use crate::movement::{DeclarationError, Hook, InputSpec, Level, VariableSpec};
use crate::spelling::suggestion;
use rhai::{AST, Engine, Module, Position, Scope};
use std::collections::HashSet;

/// The names in a scenario that a script can use. A thing with no name has an empty one.
#[derive(Clone, Default)]
pub struct Names {
    pub shapes: Vec<String>,
    pub volumes: Vec<String>,
    pub characters: Vec<String>,
    pub actions: Vec<String>,
    pub modes: Vec<String>,
    /// The script's functions that are not hooks, each with how many arguments it takes.
    pub helpers: Vec<(String, usize)>,
    /// The level's index for the script's custom mode 0.
    pub first_mode: usize,
}

fn find(kind: &str, name: &str, known: &[String]) -> Answer<usize> {
    known.iter().position(|known| known == name).ok_or_else(|| {
        let hint = suggestion(name, &mut known.iter().map(String::as_str));
        format!("there is no {kind} named `{name}`.{hint}")
    })
}

impl Names {
    pub(super) fn find_action(&self, name: &str) -> Answer<usize> {
        find("clip or source", name, &self.actions)
    }

    pub(super) fn find_rpc(&self, name: &str, arguments: usize) -> Answer<usize> {
        if let Some(index) =
            self.helpers.iter().position(|known| (known.0.as_str(), known.1) == (name, arguments))
        {
            return Ok(index);
        }
        let known: Vec<_> = self.helpers.iter().map(|(name, _)| name.clone()).collect();
        let takes = self.helpers[find("function of your own", name, &known)?].1;
        Err(format!("`{name}` takes {takes} arguments, and this RPC gives it {arguments}."))
    }

    pub(super) fn find_volume(&self, name: &str) -> Answer<usize> {
        find("volume", name, &self.volumes)
    }
}

/// One of a script's own functions.
#[derive(Clone)]
pub(super) struct Function {
    /// As it was written, and as Rhai knows it.
    pub name: String,
    pub key: String,
    pub arguments: usize,
    pub position: Position,
}

impl Function {
    pub fn line(&self) -> u32 {
        self.position.line().unwrap_or_default() as u32
    }
}

/// A script that is ready to run.
pub struct Script {
    pub(super) engine: Engine,
    pub(super) ast: AST,
    pub(super) names: Names,
    /// In the order of `HOOKS`.
    pub(super) defined: Vec<Option<Function>>,
    /// In the order of `Names::helpers`.
    pub(super) helpers: Vec<Function>,
    pub(super) usage: Usage,
    names_in_moves: HashSet<String>,
    pub warnings: Vec<Problem>,
}

impl Script {
    /// Gives the script, or its problems in the order of their lines. At least one is an error.
    pub fn compile(spec: &ScriptSpec, mut names: Names) -> Result<Self, Vec<Problem>> {
        let mut engine = Engine::new_raw();
        limits::impose_on(&mut engine);
        engine.set_fast_operators(false).register_global_module(registry::STANDARD.clone());
        names.modes.clone_from(&spec.modes);
        let parsed = parse(&mut engine, &spec.source.0).map_err(|problem| [problem])?;
        let Parsed { ast, functions, tokens } = &parsed;
        let is_helper =
            |function: &&Function| !HOOKS.iter().any(|info| info.hook.name() == function.name);
        let helpers = || functions.iter().filter(is_helper);
        names.helpers =
            helpers().map(|function| (function.name.clone(), function.arguments)).collect();
        let (usage, mut problems) = check::check(ast, functions, spec, &names);
        if problems.iter().any(|problem| !problem.is_warning) {
            return Err(problems);
        }
        problems.extend(warnings::find(&parsed, &names));
        problems.sort_by_key(|problem| (problem.line, problem.column));

        // Rhai's functions can't see the top of the script, so its constants join the module.
        let (mut module, mut top) = (Module::new(), Scope::new());
        let (ran, meter) =
            limits::metered(Position::START, || engine.run_ast_with_scope(&mut top, ast));
        ran.map_err(|error| [Problem::of_run(*error, meter.place(&usage.loops))])?;
        for (name, _, value) in top.iter() {
            if !module.contains_var(name) {
                module.set_var(name, top.get(name).cloned().unwrap_or(value));
            }
        }
        declared::register(&mut module, spec, &usage);
        engine.register_global_module(module.into());
        let named = |name| functions.iter().find(|function| function.name == name).cloned();
        let defined = HOOKS.iter().map(|info| named(info.hook.name())).collect();
        Ok(Self {
            engine,
            names,
            defined,
            helpers: helpers().cloned().collect(),
            names_in_moves: reach::names_in_moves(tokens),
            ast: parsed.ast,
            usage,
            warnings: problems,
        })
    }

    /// The hooks that it has, each with its line.
    pub fn hooks(&self) -> impl Iterator<Item = (Hook, u32)> {
        let defined = HOOKS.iter().zip(&self.defined);
        defined.filter_map(|(info, function)| Some((info.hook, function.as_ref()?.line())))
    }

    /// Whether it needs a variable, after its own, for the capsule's height.
    pub fn resizes_capsule(&self) -> bool {
        self.usage.resizes_capsule
    }

    /// Whether a move draws on the character's random seed.
    pub fn uses_random(&self) -> bool {
        self.names_in_moves.contains("random")
    }

    /// `spec` is the one that was compiled, and the level has no declarations yet.
    pub fn install(mut self, spec: &ScriptSpec, level: &mut Level) -> Result<(), DeclarationError> {
        for (name, input) in spec.inputs.iter() {
            let declared = InputSpec { sent: input.sent, ..InputSpec::new(name) };
            match input.kind {
                ScriptInputKind::Button => level.declare_button(declared).map(drop)?,
                ScriptInputKind::Axis => level.declare_axis(declared).map(drop)?,
            }
        }
        for (name, variable) in spec.state.iter() {
            for (suffix, initial) in variable.initial.parts() {
                let usual = VariableSpec::new(format!("{name}{suffix}"), initial);
                level.declare_variable(VariableSpec {
                    tolerance: variable.tolerance.unwrap_or(usual.tolerance),
                    checked: variable.checked,
                    corrected: variable.corrected,
                    rewound: variable.rewound,
                    replicated: variable.replicated,
                    is_flag: matches!(variable.initial, StateValue::Flag(_)),
                    is_used_in_moves: self.names_in_moves.contains(name),
                    ..usual
                })?;
            }
        }
        if self.resizes_capsule() {
            level.declare_half_height()?;
        }
        self.names.first_mode = level.declare_custom_mode();
        level.add_hooks(Box::new(self));
        Ok(())
    }
}
