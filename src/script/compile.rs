//! Reads a script, and adds it to a level.

use super::check::{self, Usage};
use super::hooks::HOOKS;
use super::spec::{ScriptInputKind, ScriptSpec};
use super::value::{Answer, as_whole};
use super::{Problem, declared, limits, registry};
use crate::movement::{DeclarationError, Hook, InputSpec, Level, VariableSpec};
use crate::spelling::suggestion;
use rhai::{AST, Engine, Module, Position, Scope, Token};
use std::sync::{Arc, Mutex};

/// What the script's own `calc_velocity` is called inside Rhai, where it would otherwise hide
/// `this.calc_velocity`, the stock rule.
const OWN_CALC_VELOCITY: &str = "own_calc_velocity_";

/// Rhai's keywords that could run text or keep a function as a value, or would hide an error.
const FORBIDDEN: [&str; 7] = ["eval", "Fn", "call", "curry", "try", "print", "debug"];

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
    pub warnings: Vec<Problem>,
}

/// What has been read so far, since Rhai's tree does not say where a function is.
#[derive(Default)]
struct Reading {
    after_fn: bool,
    in_arguments: bool,
    functions: Vec<Function>,
}

impl Reading {
    fn adapt(&mut self, token: Token, position: Position) -> Token {
        let after_fn = std::mem::replace(&mut self.after_fn, token == Token::Fn);
        let token = match token {
            Token::FloatConstant(float) => {
                as_whole(*float.0).map_or(Token::FloatConstant(float), Token::IntegerConstant)
            }
            // As a plain name, `this` is the character in every function, however it was called.
            // Words that Rhai only keeps in reserve, such as `new` and `use`, become names too.
            Token::Reserved(word)
                if word.starts_with(char::is_alphabetic)
                    && !matches!(word.as_str(), "var" | "fn") =>
            {
                Token::Identifier(word)
            }
            token => token,
        };
        match (&token, self.functions.last_mut()) {
            (Token::Identifier(name), _) if after_fn => {
                let key = if **name == "calc_velocity" { OWN_CALC_VELOCITY } else { name };
                let function =
                    Function { name: name.to_string(), key: key.into(), arguments: 0, position };
                self.functions.push(function);
                self.in_arguments = true;
                return Token::Identifier(Box::new(key.into()));
            }
            (Token::Identifier(_), Some(function)) if self.in_arguments => function.arguments += 1,
            (Token::LeftParen | Token::Comma, _) => {}
            _ => self.in_arguments = false,
        }
        token
    }
}

fn refusal(token: &Token) -> Option<String> {
    let word = match token {
        Token::MapStart => {
            return Some("a script has no maps. Use a list, or separate variables.".into());
        }
        Token::Reserved(word) => word.as_str(),
        Token::Try => "try",
        _ => return None,
    };
    let hint = if matches!(word, "print" | "debug") { " Use `this.note`." } else { "" };
    FORBIDDEN.contains(&word).then(|| format!("a script can't use `{word}`.{hint}"))
}

fn parse(engine: &mut Engine, source: &str) -> Result<(AST, Vec<Function>), Problem> {
    let shared = Arc::new(Mutex::new((Reading::default(), None)));
    let state = shared.clone();
    #[expect(deprecated, reason = "Rhai marks it as one that may change, and its version is held")]
    engine.on_parse_token(move |token, position, _| {
        let (reading, refused) = &mut *state.lock().expect("nothing panics while it is held");
        if refused.is_none() {
            *refused = refusal(&token).map(|message| Problem::at(position, message));
        }
        reading.adapt(token, position)
    });
    let ast = engine.compile(source);
    let (reading, refused) = std::mem::take(&mut *shared.lock().expect("nothing panicked"));
    refused.map_or_else(|| Ok((ast.map_err(Problem::of_syntax)?, reading.functions)), Err)
}

impl Script {
    /// Gives the script, or its problems in the order of their lines. At least one is an error.
    pub fn compile(spec: &ScriptSpec, mut names: Names) -> Result<Self, Vec<Problem>> {
        let mut engine = Engine::new_raw();
        limits::impose_on(&mut engine);
        engine.set_fast_operators(false).register_global_module(registry::STANDARD.clone());
        names.modes.clone_from(&spec.modes);
        let (ast, functions) = parse(&mut engine, &spec.source.0).map_err(|problem| [problem])?;
        let is_helper =
            |function: &&Function| !HOOKS.iter().any(|info| info.hook.name() == function.name);
        let helpers = || functions.iter().filter(is_helper);
        names.helpers =
            helpers().map(|function| (function.name.clone(), function.arguments)).collect();
        let (usage, problems) = check::check(&ast, &functions, spec, &names);
        if problems.iter().any(|problem| !problem.is_warning) {
            return Err(problems);
        }

        // Rhai's functions can't see the top of the script, so its constants join the module.
        let (mut module, mut top) = (Module::new(), Scope::new());
        let (ran, meter) =
            limits::metered(Position::START, || engine.run_ast_with_scope(&mut top, &ast));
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
            ast,
            names,
            defined,
            helpers: helpers().cloned().collect(),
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
