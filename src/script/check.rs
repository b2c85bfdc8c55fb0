//! Finds the mistakes that can be known before a script runs: above all, misspelt names.

use super::api::character::unequal_mode;
use super::api::network::ROLES;
use super::compile::{Function, Names};
use super::hooks::HOOKS;
use super::problem::{Problem, forms_of};
use super::registry::{Form, SIGNATURES};
use super::spec::{ScriptSpec, StateValue};
use crate::movement::ParamInfo;
use crate::spelling::suggestion;
use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Position, Stmt};
use std::ops::Range;

/// More would only be the same mistake again, and each suggestion takes a search.
const MAX_PROBLEMS: usize = 20;

/// What a script's text shows that it needs.
#[derive(Default)]
pub struct Usage {
    /// The settings that it names, each as it spells it.
    pub settings: Vec<(String, &'static ParamInfo)>,
    /// The variables that it treats as true or false.
    pub conditions: Vec<String>,
    pub resizes_capsule: bool,
    pub loops: Vec<Range<Position>>,
}

struct Checker<'a> {
    spec: &'a ScriptSpec,
    names: &'a Names,
    functions: &'a [Function],
    constants: Vec<String>,
    called: Vec<String>,
    usage: Usage,
    problems: Vec<Problem>,
}

/// The parts of `a.b[c].d()`, in order. An index is `None`.
fn links(chain: &Expr) -> Vec<Option<&Expr>> {
    let (mut parts, mut rest, mut is_index) = (Vec::new(), chain, false);
    while let Expr::Dot(pair, flags, _) | Expr::Index(pair, flags, _) = rest {
        parts.push((!is_index).then_some(&pair.lhs));
        is_index = matches!(rest, Expr::Index(..));
        rest = &pair.rhs;
        // In `a[b.c]`, the rest is an index, and no part of this chain.
        if is_index && flags.contains(ASTFlags::BREAK) {
            break;
        }
    }
    parts.push((!is_index).then_some(rest));
    parts
}

/// The name of a variable that is not one of the function's own.
fn outer_name(expr: &Expr) -> Option<&str> {
    match expr {
        Expr::Variable(variable, None, _) if variable.0.is_none() => Some(&variable.1),
        _ => None,
    }
}

/// The properties of `this.a.b`, if it is no more than that.
fn path_from_this(expr: &Expr) -> Option<Vec<&str>> {
    let parts = links(expr);
    outer_name(parts[0]?).filter(|name| *name == "this")?;
    let properties = parts[1..].iter().map(|&part| match part? {
        Expr::Property(property, _) => Some(property.2.as_str()),
        _ => None,
    });
    properties.collect()
}

fn literal(expr: &Expr) -> Option<(&str, Position)> {
    if let Expr::StringConstant(text, position) = expr { Some((text, *position)) } else { None }
}

impl<'a> Checker<'a> {
    fn refuse(&mut self, position: Position, message: String) {
        self.problems.push(Problem::at(position, message));
    }

    /// Each property of a type, with its own type.
    fn properties(&self, owner: &str) -> Vec<(&'a str, &'static str)> {
        let built_in =
            SIGNATURES.iter().filter(|known| known.form == Form::Getter && known.owner == owner);
        let mut all: Vec<_> = match owner {
            "input" => self.spec.inputs.names().map(|name| (name, "number")).collect(),
            "tuning" => self.spec.tuning.names().map(|name| (name, "number")).collect(),
            "state" => (self.spec.state.iter())
                .map(|(name, variable)| match variable.initial {
                    StateValue::Vector(_) => (name, "vector"),
                    _ => (name, "number"),
                })
                .collect(),
            _ => Vec::new(),
        };
        all.extend(built_in.map(|known| (known.name, known.gives)));
        all
    }

    fn take_setting(&mut self, name: &str) -> Result<(), String> {
        let info = ParamInfo::find(name).map_err(|error| format!("`{name}`: {error}"))?;
        if !self.usage.settings.iter().any(|(known, _)| known == name) {
            self.usage.settings.push((name.into(), info));
        }
        Ok(())
    }

    /// Gives the property's type, if that can be known.
    fn property(
        &mut self,
        owner: Option<&str>,
        name: &str,
    ) -> Result<Option<&'static str>, String> {
        const OWNERS: [&str; 7] = ["vector", "hit", "floor", "this", "state", "input", "tuning"];
        if owner == Some("params") {
            return self.take_setting(name).map(|()| None);
        }
        let owners = OWNERS.iter().filter(|&&known| owner.is_none_or(|owner| owner == known));
        let known: Vec<_> = owners.flat_map(|owner| self.properties(owner)).collect();
        let is_setting = owner.is_none() && self.take_setting(name).is_ok();
        match known.iter().find(|(known, _)| *known == name) {
            Some(&(_, gives)) => return Ok(owner.and(Some(gives))),
            None if is_setting => return Ok(None),
            None => {}
        }
        let is_member = |owner: &&str| self.properties(owner).iter().any(|known| known.0 == name);
        let hint = if !forms_of(name).is_empty() {
            format!(" It is a function: {}.", forms_of(name))
        } else if let Some(part) = ["state", "input", "tuning"].into_iter().find(is_member) {
            format!(" Did you mean `this.{part}.{name}`?")
        } else if ParamInfo::find(name).is_ok() && owner == Some("this") {
            format!(" Did you mean `this.params.{name}`?")
        } else if name == "f" {
            " A number has no `f` after it.".into()
        } else if known.iter().any(|known| known.0 == name.to_ascii_lowercase()) {
            format!(" Did you mean `{}`?", name.to_ascii_lowercase())
        } else {
            suggestion(name, &mut known.iter().map(|known| known.0))
        };
        Err(match owner {
            Some("state") => format!("no variable named `{name}` is declared under `state`.{hint}"),
            Some("input") => format!("no input named `{name}` is declared under `inputs`.{hint}"),
            Some("tuning") => format!("no value named `{name}` is declared under `tuning`.{hint}"),
            Some("this") => format!("`this` has no `{name}`.{hint}"),
            Some(owner) => format!("a {owner} has no `{name}`.{hint}"),
            None => format!("nothing has a property named `{name}`.{hint}"),
        })
    }

    fn chain(&mut self, chain: &Expr) {
        let parts = links(chain);
        let mut owner = parts[0].and_then(outer_name).filter(|name| *name == "this");
        for part in &parts[1..] {
            let Some(Expr::Property(property, position)) = part else {
                owner = None;
                continue;
            };
            match self.property(owner, &property.2) {
                Ok(gives) => owner = gives,
                Err(message) => return self.refuse(*position, message),
            }
        }
    }

    fn call(&mut self, call: &FnCallExpr, is_method: bool, position: Position) {
        let (name, count) = (call.name.as_str(), call.args.len());
        if call.op_token.is_some() {
            return self.comparison(call);
        }
        self.called.push(name.into());
        self.usage.resizes_capsule |= name == "set_half_height";
        let own = || self.functions.iter().filter(|function| function.key == name);
        let built_in =
            || SIGNATURES.iter().filter(|known| known.form == Form::Function && known.name == name);
        let total = count + usize::from(is_method);
        if own().any(|function| function.arguments == count) || name == "type_of" {
            return;
        }
        if built_in().any(|known| (known.required..=known.takes.len()).contains(&total)) {
            return self.named_argument(name, call);
        }
        let is_property = SIGNATURES.iter().any(|known| known.name == name);
        let message = if built_in().next().is_some() {
            format!("`{name}` is called as {}.", forms_of(name))
        } else if let Some(function) = own().next() {
            format!("`{name}` takes {} arguments, and is given {count}.", function.arguments)
        } else if name == "push" {
            "a list has no `push`. Write `list += [item]`.".into()
        } else if is_property {
            format!("`{name}` is a property, so it takes no `()`.")
        } else {
            let built_in = SIGNATURES.iter().filter(|known| known.form == Form::Function);
            let own = self.functions.iter().map(|function| function.name.as_str());
            let hint = suggestion(name, &mut own.chain(built_in.map(|known| known.name)));
            format!("there is no function named `{name}`.{hint}")
        };
        self.refuse(position, message);
    }

    fn named_argument(&mut self, function: &str, call: &FnCallExpr) {
        let Some((text, position)) = call.args.first().and_then(literal) else { return };
        let found = match function {
            "set_mode" => self.names.find_mode(text).map(drop),
            "play" | "is_playing" => self.names.find_action(text).map(drop),
            "server_rpc" | "client_rpc" | "multicast_rpc" => {
                self.called.push(text.into());
                self.names.find_rpc(text, call.args.len() - 1).map(drop)
            }
            "in_volume" | "volume_center" => self.names.find_volume(text).map(drop),
            _ => Ok(()),
        };
        found.unwrap_or_else(|message| self.refuse(position, message));
    }

    /// A mode that does not exist would just never be equal.
    fn comparison(&mut self, call: &FnCallExpr) {
        let [left, right] = &call.args[..] else { return };
        let is_equality = matches!(call.name.as_str(), "==" | "!=");
        let Some((text, position)) = literal(right).filter(|_| is_equality) else { return };
        let message = match path_from_this(left).as_deref() {
            Some(["role"]) if !ROLES.contains(&text) => {
                Some(format!("a role is one of: {}.", ROLES.join(", ")))
            }
            Some(["custom_mode"]) => {
                Some("`this.custom_mode` is a number. Compare `this.mode_name` instead.".into())
            }
            Some([property]) => unequal_mode(property, text, self.names),
            _ => None,
        };
        message.into_iter().for_each(|message| self.refuse(position, message));
    }

    fn variable(&mut self, name: &str, position: Position) {
        if self.constants.iter().any(|known| known == name) {
            return;
        }
        let has = |owner: &&str| self.properties(owner).iter().any(|known| known.0 == name);
        let hint = match ["this", "state", "tuning", "input"].into_iter().find(has) {
            Some("this") => format!(" Did you mean `this.{name}`?"),
            Some(part) => format!(" Did you mean `this.{part}.{name}`?"),
            None => {
                let is_apart = |letter: char| !(letter.is_alphanumeric() || letter == '_');
                let words = self.spec.source.0.split(is_apart).filter(|word| *word != name);
                suggestion(name, &mut words.filter(|word| word.starts_with(char::is_alphabetic)))
            }
        };
        self.refuse(position, format!("`{name}` is not defined here.{hint}"));
    }

    fn condition(&mut self, expr: &Expr) {
        if let Some(["state", name]) = path_from_this(expr).as_deref() {
            self.usage.conditions.push((*name).into());
        }
    }

    /// Why a member of `this` can't be written, if it can't.
    fn read_only(&self, path: &[&str]) -> Option<String> {
        let (owner, name) = match *path {
            ["state" | "params", ..] | [] => return None,
            [owner @ ("input" | "tuning"), name, ..] => (owner, name),
            [name, ..] => ("this", name),
        };
        let is_writable = (SIGNATURES.iter())
            .any(|known| (known.form, known.owner, known.name) == (Form::Setter, owner, name));
        let exists = self.properties(owner).iter().any(|known| known.0 == name);
        let hint = match (owner, name) {
            ("this", "mode" | "mode_name" | "custom_mode") => "Call `this.set_mode`",
            ("this", "half_height") => "Call `this.set_half_height`",
            ("this", "crouched") => "Write `this.input.crouch`",
            ("this", "speed") => "Write `this.velocity`",
            ("this", "gravity") => "Write `this.params.GravityScale`",
            _ => "Copy it with `let`, and change the copy",
        };
        (exists && !is_writable).then(|| format!("`{name}` can't be written. {hint}."))
    }

    fn assignment(&mut self, target: &Expr, value: &Expr) {
        let parts = links(target);
        let constant =
            parts[0].and_then(outer_name).filter(|name| *name != "this" || parts.len() == 1);
        if parts.iter().any(Option::is_none) {
            // Rhai does not bound the size of a list that grows in this way.
            self.refuse(
                target.start_position(),
                "a list can't be changed in place. Make a new one.".into(),
            );
        } else if let Some(name) =
            constant.filter(|name| self.constants.iter().any(|known| known == name))
        {
            self.refuse(target.start_position(), format!("`{name}` is a constant."));
        } else if let Some(message) = path_from_this(target).and_then(|path| self.read_only(&path))
        {
            self.refuse(target.start_position(), message);
        } else if matches!(value, Expr::BoolConstant(..)) {
            self.condition(target);
        }
    }

    fn visit(&mut self, path: &[ASTNode<'_>]) {
        let parent = path.len().checked_sub(2).map(|index| &path[index]);
        let expr = match path[path.len() - 1] {
            ASTNode::Stmt(Stmt::FnCall(call, position)) => {
                return self.call(call, false, *position);
            }
            ASTNode::Stmt(Stmt::Assignment(parts)) => {
                return self.assignment(&parts.1.lhs, &parts.1.rhs);
            }
            ASTNode::Stmt(Stmt::While(parts, start) | Stmt::Do(parts, _, start)) => {
                return self.usage.loops.push(*start..parts.body.end_position());
            }
            ASTNode::Stmt(Stmt::For(parts, start)) => {
                return self.usage.loops.push(*start..parts.2.body.end_position());
            }
            ASTNode::Expr(expr) => expr,
            _ => return,
        };
        let is_condition = matches!(
            parent,
            Some(
                ASTNode::Stmt(Stmt::If(..) | Stmt::While(..) | Stmt::Do(..))
                    | ASTNode::Expr(Expr::And(..) | Expr::Or(..))
            )
        );
        if is_condition {
            self.condition(expr);
        }
        let continues_chain = match parent {
            Some(ASTNode::Expr(Expr::Dot(pair, ..))) => std::ptr::eq(&pair.rhs, expr),
            Some(ASTNode::Expr(Expr::Index(pair, flags, _))) => {
                std::ptr::eq(&pair.rhs, expr) && !flags.contains(ASTFlags::BREAK)
            }
            _ => false,
        };
        match expr {
            Expr::Dot(..) | Expr::Index(..) if !continues_chain => self.chain(expr),
            Expr::FnCall(call, position) => self.call(call, false, *position),
            Expr::MethodCall(call, position) => self.call(call, true, *position),
            _ => outer_name(expr).into_iter().for_each(|name| self.variable(name, expr.position())),
        }
    }

    fn top_level(&mut self, statement: &Stmt) {
        let message = match statement {
            Stmt::Var(parts, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
                return self.constants.push(parts.0.name.to_string());
            }
            Stmt::Noop(_) => return,
            Stmt::Var(parts, ..) => {
                self.constants.push(parts.0.name.to_string());
                "a variable out here would not be rewound or corrected. Declare it under `state`, or make it a `const`."
            }
            _ => {
                "only `fn` and `const` can stand outside a function. Put this in a hook, such as `before_movement`."
            }
        };
        self.refuse(statement.position(), message.into());
    }

    fn definition(&mut self, function: &Function) {
        let Function { name, arguments, position, .. } = function;
        if let Some(info) = HOOKS.iter().find(|info| info.hook.name() == name) {
            let first = self.functions.iter().find(|other| other.name == *name);
            if *arguments > info.arguments.len() {
                let message = format!("this hook is `fn {name}({})`.", info.arguments.join(", "));
                self.refuse(*position, message);
            } else if first.is_some_and(|first| first.position != *position) {
                self.refuse(*position, format!("there is a `{name}` already."));
            }
            return;
        }
        if self.called.contains(name) {
            return;
        }
        let letters = |name: &str| name.replace('_', "").to_ascii_lowercase();
        let as_unreal = HOOKS.iter().find(|info| letters(info.unreal_name) == letters(name));
        let meant = as_unreal.map_or(name.trim_start_matches("on_"), |info| info.hook.name());
        let hint = suggestion(meant, &mut HOOKS.iter().map(|info| info.hook.name()));
        let message = format!("`{name}` is not a hook, and nothing calls it.{hint}");
        self.problems
            .push(Problem { is_warning: hint.is_empty(), ..Problem::at(*position, message) });
    }
}

/// Gives the problems in the order of their lines.
pub(super) fn check(
    ast: &AST,
    functions: &[Function],
    spec: &ScriptSpec,
    names: &Names,
) -> (Usage, Vec<Problem>) {
    let mut checker = Checker {
        spec,
        names,
        functions,
        constants: vec!["this".into(), "PI".into()],
        called: Vec::new(),
        usage: Usage::default(),
        problems: Vec::new(),
    };
    ast.statements().iter().for_each(|statement| checker.top_level(statement));
    let is_whole = ast.walk(&mut |path| {
        checker.visit(path);
        checker.problems.len() < MAX_PROBLEMS
    });
    functions.iter().filter(|_| is_whole).for_each(|function| checker.definition(function));
    checker.problems.sort_by_key(|problem| (problem.line, problem.column));
    checker.problems.dedup();
    (checker.usage, checker.problems)
}
