//! Turns the signatures in `api/` into Rhai's functions.

use super::limits::{self, ACTION_OPERATIONS};
use super::loan::{self, Call};
use super::value::{self, Answer, Args, shown, type_ids, type_word};
use super::{Names, api, operators};
use crate::movement::Mover;
use crate::movement::trace::{Event, Label, ScriptAct};
use rhai::{Dynamic, EvalAltResult, FuncRegistration, Module, NativeCallContext, RhaiFunc, Shared};
use std::any::TypeId;
use std::sync::LazyLock;

/// What a function does, by what it needs.
#[derive(Clone, Copy)]
pub enum Body {
    Pure(fn(&mut Args<'_, '_>) -> Answer),
    Read(fn(&Mover<'_>, &Args<'_, '_>, &Names) -> Answer),
    /// It makes queries, or its own events.
    Query(fn(&mut Mover<'_>, &Args<'_, '_>, &Names) -> Answer),
    /// It changes the character, and the trace says which line did.
    Act(fn(&mut Mover<'_>, &Args<'_, '_>, &Names) -> Answer),
    /// It depends on which hook is running.
    Hook(fn(&mut Call<'_, '_>, &Args<'_, '_>) -> Answer),
}

/// A function, a property, or the writing of one.
pub struct Entry {
    /// `name(a: type, b?: type) -> type`, `owner.name(…)`, `owner.name -> type` or `owner.name = type`.
    pub signature: &'static str,
    pub doc: &'static str,
    pub body: Body,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Function,
    Getter,
    Setter,
}

/// An entry's signature, in parts.
pub struct Signature {
    pub entry: &'static Entry,
    pub form: Form,
    /// The type that it is a member of. Empty for a plain function.
    pub owner: &'static str,
    pub name: &'static str,
    /// The type of each argument, the owner's first, and how many must be given.
    pub takes: Vec<&'static str>,
    pub required: usize,
    pub gives: &'static str,
}

impl Signature {
    fn of(entry: &'static Entry) -> Self {
        let (head, gives) = entry.signature.split_once(" -> ").unwrap_or((entry.signature, ""));
        let (form, path, list) = match (head.split_once('('), head.split_once(" = ")) {
            (Some((path, list)), _) => (Form::Function, path, list.trim_end_matches(')')),
            (_, Some((path, value))) => (Form::Setter, path, value),
            _ => (Form::Getter, head, ""),
        };
        let (owner, name) = path.split_once('.').unwrap_or(("", path));
        let parts = [owner].into_iter().chain(list.split(", ")).filter(|part| !part.is_empty());
        let takes: Vec<_> = parts.filter_map(|part| part.rsplit(": ").next()).collect();
        let required = takes.len() - list.matches('?').count();
        Self { entry, form, owner, name, takes, required, gives }
    }
}

pub static SIGNATURES: LazyLock<Vec<Signature>> =
    LazyLock::new(|| api::ALL.iter().copied().flatten().map(Signature::of).collect());

/// All that is the same for every script.
pub static STANDARD: LazyLock<Shared<Module>> = LazyLock::new(|| {
    let mut module = Module::new();
    value::name_types(&mut module);
    operators::register(&mut module);
    module.set_var("this", value::This).set_var("PI", std::f64::consts::PI);
    module.set_iterable::<rhai::Array>();
    module.set_iterable::<std::ops::Range<i64>>().set_iterable::<std::ops::RangeInclusive<i64>>();
    for signature in SIGNATURES.iter() {
        let Signature { form, owner, name, ref takes, required, .. } = *signature;
        let run = move |args: &mut Args<'_, '_>| signature.run(args);
        match form {
            Form::Getter => {
                let is_writer = |other: &&Signature| {
                    (other.form, other.owner, other.name) == (Form::Setter, owner, name)
                };
                let written = SIGNATURES.iter().find(is_writer).map(|setter| setter.takes[1]);
                add_getter(&mut module, owner, name, written, run);
                // Writing `this.state.x` ends by writing `this.state` back.
                if matches!(signature.gives, "input" | "state" | "params") {
                    add_setter(&mut module, owner, name, signature.gives, |_| Ok(Dynamic::UNIT));
                }
            }
            Form::Setter => add_setter(&mut module, owner, name, takes[1], run),
            Form::Function => (required..=takes.len())
                .for_each(|count| add(&mut module, name, &takes[..count], false, run)),
        }
    }
    module.into()
});

/// Runs `body` on the hook that is running, with the line that the trace and errors will name.
pub fn in_hook(line: u32, body: impl FnOnce(&mut Call<'_, '_>) -> Answer) -> Answer {
    let answer = loan::borrow(|call| {
        call.mover().set_line(line);
        body(call)
    });
    answer.unwrap_or_else(|| Err("`this` is the character, so only a function can use it.".into()))
}

/// Readies the character for a query or a change, which must be given usable numbers.
pub fn acting<'c, 'm>(
    call: &'c mut Call<'_, 'm>,
    name: &str,
    args: &Args<'_, '_>,
) -> Answer<&'c mut Mover<'m>> {
    if let Some(bad) = args.values.iter().find(|value| !value::is_usable(value)) {
        return Err(format!("`{name}` is given {}, which is infinite or beyond 10¹².", shown(bad)));
    }
    limits::count(ACTION_OPERATIONS);
    call.mover_mut()
}

/// Puts a write or a call in the trace.
pub fn report(mover: &mut Mover<'_>, act: ScriptAct, name: &str, args: &Args<'_, '_>) {
    if mover.is_traced() {
        let values: Vec<_> = args.values[1..].iter().map(|value| shown(value)).collect();
        let (name, value) = (Label::new(name), Label::new(&values.join(", ")));
        mover.report(Event::Script { act, line: args.line, name, value });
    }
}

impl Signature {
    fn run(&self, args: &mut Args<'_, '_>) -> Answer {
        if let Body::Pure(body) = self.entry.body {
            return body(args);
        }
        in_hook(args.line, |call| {
            let names = call.names;
            match self.entry.body {
                Body::Pure(_) => unreachable!("it has been run"),
                Body::Read(body) => body(call.mover(), args, names),
                Body::Query(body) => body(acting(call, self.name, args)?, args, names),
                Body::Act(body) => {
                    let mover = acting(call, self.name, args)?;
                    let writes = self.form == Form::Setter;
                    let act = if writes { ScriptAct::Write } else { ScriptAct::Call };
                    report(mover, act, self.name, args);
                    mover.count_act();
                    body(mover, args, names)
                }
                Body::Hook(body) => body(call, args),
            }
        })
    }
}

/// Adds a function for every choice of Rust types that its words stand for. `in_place` gives it
/// its first argument itself, and tells Rhai that it may have changed.
pub fn add(
    module: &mut Module,
    name: &str,
    takes: &[&str],
    in_place: bool,
    body: impl Fn(&mut Args<'_, '_>) -> Answer + Send + Sync + 'static,
) {
    let func =
        Shared::new(move |context: Option<NativeCallContext<'_>>, values: &mut [&mut Dynamic]| {
            let position = context.map_or(rhai::Position::NONE, |context| context.call_position());
            limits::note_call(position);
            body(&mut Args { values, line: position.line().unwrap_or_default() as u32 })
                .map_err(|message| Box::new(EvalAltResult::ErrorRuntime(message.into(), position)))
        });
    let (has_context, is_pure, is_volatile) = (true, true, true);
    let func = match in_place {
        true => RhaiFunc::Method { func, has_context, is_pure, is_volatile },
        false => RhaiFunc::Pure { func, has_context, is_pure, is_volatile },
    };
    add_for_each_type(module, name, takes, &mut Vec::new(), &func);
}

fn add_for_each_type(
    module: &mut Module,
    name: &str,
    takes: &[&str],
    chosen: &mut Vec<TypeId>,
    func: &RhaiFunc,
) {
    let Some(word) = takes.get(chosen.len()) else {
        FuncRegistration::new(name).set_into_module_raw(module, chosen, func.clone());
        return;
    };
    for id in type_ids(word) {
        chosen.push(id);
        add_for_each_type(module, name, takes, chosen, func);
        chosen.pop();
    }
}

/// `written` is the type that can be written to it. Any other is refused, where Rhai would
/// sometimes say nothing.
pub fn add_getter(
    module: &mut Module,
    owner: &str,
    name: &str,
    written: Option<&'static str>,
    body: impl Fn(&mut Args<'_, '_>) -> Answer + Send + Sync + 'static,
) {
    add(module, &format!("get${name}"), &[owner], true, body);
    let shown_name = name.to_owned();
    add_setter(module, owner, name, "any", move |args| {
        let given = match value::as_vector(args.values[1]) {
            Some(_) => "vector",
            None if args.values[1].is_variant() => "something else",
            None => type_word(args.values[1].type_name()),
        };
        Err(match written {
            Some(wanted) => format!("`{shown_name}` takes a {wanted}, and is given: {given}."),
            None => {
                format!("`{shown_name}` can't be written. Copy it with `let`, and change the copy.")
            }
        })
    });
}

pub fn add_setter(
    module: &mut Module,
    owner: &str,
    name: &str,
    takes: &str,
    body: impl Fn(&mut Args<'_, '_>) -> Answer + Send + Sync + 'static,
) {
    add(module, &format!("set${name}"), &[owner, takes], true, body);
}
