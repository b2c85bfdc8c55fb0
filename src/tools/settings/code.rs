//! The functions of pasted C++, and so when each of its statements runs.

use crate::tools::parse::is_word;
use std::collections::HashSet;

/// Functions that the engine calls before the character first moves.
const START_UP: [&str; 8] = [
    "BeginPlay",
    "OnConstruction",
    "PostInitProperties",
    "PreInitializeComponents",
    "PostInitializeComponents",
    "InitializeComponent",
    "OnRegister",
    "PossessedBy",
];

const BRANCHES: [&str; 5] = ["if", "else", "switch", "for", "while"];

/// Bytes before a brace in which its function's name is looked for.
const LONGEST_HEADING: usize = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// Whenever the game calls it.
    Play,
    StartUp,
    Construction,
}

#[derive(Clone, Copy)]
pub struct Function<'a> {
    /// Empty if it is written without one.
    pub class: &'a str,
    pub name: &'a str,
}

/// Where a statement stands.
#[derive(Clone, Copy, Default)]
pub struct Scope<'a> {
    pub function: Option<Function<'a>>,
    pub conditional: bool,
    /// In a function's string, such as a message for the log.
    pub quoted: bool,
}

pub struct Code<'a> {
    /// Each scope, from the byte at which it begins.
    scopes: Vec<(usize, Scope<'a>)>,
    /// What constructors call, and what start-up functions call.
    called: [HashSet<&'a str>; 2],
    /// The earliest stage that any of its functions runs in.
    pub earliest: Stage,
}

pub fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_word).len()..]
}

fn end_of(heading: &str) -> &str {
    heading[heading.ceil_char_boundary(heading.len().saturating_sub(LONGEST_HEADING))..].trim_end()
}

fn precedes_body(heading: &str) -> bool {
    [")", "}", "const", "override", "final"].iter().any(|end| heading.ends_with(end))
}

/// Whether a brace after this text is one of a constructor's initialisers: `AHero() : Lives{3}`.
fn precedes_initialiser(heading: &str) -> bool {
    let name = last_word(heading);
    let before = heading[..heading.len() - name.len()].trim_end();
    !name.is_empty()
        && before.strip_suffix([':', ',']).is_some_and(|rest| rest.trim_end().ends_with([')', '}']))
}

/// Whether a lambda's body follows this text: `[this](float By)`.
fn precedes_lambda(heading: &str) -> bool {
    let captures = heading.rsplit_once(']').map(|(_, rest)| rest.trim_start());
    captures.is_some_and(|rest| rest.is_empty() || rest.starts_with('('))
}

/// The function whose body follows this text: `void AHero::Sprint(float By) const`.
fn function(heading: &str) -> Option<Function<'_>> {
    precedes_body(heading).then_some(())?;
    let named = heading.match_indices('(').map(|(at, _)| heading[..at].trim_end());
    // Macros such as UFUNCTION may come first, and a constructor's initialisers after.
    let before = named.into_iter().find(|before| last_word(before).contains(char::is_lowercase))?;
    let name = last_word(before);
    let class = before[..before.len() - name.len()].strip_suffix("::").map_or("", last_word);
    let is_inline_constructor = matches!(name.as_bytes(), [b'A' | b'U', b'A'..=b'Z', ..]);
    let class = if class.is_empty() && is_inline_constructor { name } else { class };
    (!BRANCHES.contains(&name)).then_some(Function { class, name })
}

impl Function<'_> {
    fn own_stage(self) -> Stage {
        match self.name {
            name if name == self.class => Stage::Construction,
            name if START_UP.contains(&name) => Stage::StartUp,
            _ => Stage::Play,
        }
    }
}

impl<'a> Code<'a> {
    /// Takes text with no comments. Text that is not C++ has no functions.
    pub fn read(text: &'a str) -> Self {
        let mut code =
            Self { scopes: Vec::new(), called: Default::default(), earliest: Stage::Play };
        let (mut outer, mut scope) = (Vec::new(), Scope::default());
        // Where the present statement began, and the scope round it.
        let (mut statement, mut block) = (0, scope);
        let mut in_initialiser = false;
        for (at, byte) in text.bytes().enumerate() {
            let heading = || end_of(&text[statement..at]);
            let word = || last_word(text[statement..at].trim_end());
            match byte {
                b'"' if scope.function.is_some() && !text[..at].ends_with(['\\', '\'']) => {
                    scope.quoted = !scope.quoted;
                }
                b'\n' if scope.quoted => scope.quoted = false,
                _ if scope.quoted => continue,
                b'(' | b' ' | b'\n' if scope.function.is_some() => {
                    let name = if byte == b'(' { word() } else { last_word(&text[..at]) };
                    let stage = scope.function.map(Function::own_stage);
                    if BRANCHES.contains(&name) {
                        scope.conditional = true;
                    } else if byte == b'(' && !scope.conditional && stage > Some(Stage::Play) {
                        code.called[usize::from(stage == Some(Stage::StartUp))].insert(name);
                    }
                }
                b'{' if scope.function.is_none() && precedes_initialiser(heading()) => {
                    in_initialiser = true;
                }
                b'}' if in_initialiser => in_initialiser = false,
                b'{' => {
                    outer.push(block);
                    scope.function = match scope.function {
                        Some(own) if precedes_lambda(heading()) => {
                            Some(Function { name: "its lambda", ..own })
                        }
                        own => own.or_else(|| function(heading())),
                    };
                    let stage = scope.function.map_or(Stage::Play, Function::own_stage);
                    code.earliest = code.earliest.max(stage);
                    (statement, block) = (at + 1, scope);
                }
                b'}' => {
                    block = outer.pop().unwrap_or_default();
                    (statement, scope) = (at + 1, block);
                }
                b';' => (statement, scope) = (at + 1, block),
                _ => continue,
            }
            let key =
                |of: Scope<'a>| (of.function.map(|it| it.name.as_ptr()), of.conditional, of.quoted);
            if key(scope) != key(code.scope(at)) {
                code.scopes.push((at, scope));
            }
        }
        code
    }

    pub fn scope(&self, at: usize) -> Scope<'a> {
        let after = self.scopes.partition_point(|&(start, _)| start <= at);
        self.scopes[..after].last().map(|&(_, scope)| scope).unwrap_or_default()
    }

    /// Of several actors' classes, the first that sets itself up as only a character can.
    pub fn character(&self, text: &str) -> Option<&'a str> {
        let uses = ["GetCharacterMovement", "GetCapsuleComponent"].map(|call| {
            let mut functions =
                text.match_indices(call).filter_map(|(at, _)| Some((at, self.scope(at).function?)));
            functions.find(|(_, it)| it.class.starts_with('A') && self.stage(*it) > Stage::Play)
        });
        uses.into_iter().flatten().min_by_key(|(at, _)| *at).map(|(_, function)| function.class)
    }

    /// A function that a constructor calls runs when that does.
    pub fn stage(&self, function: Function<'_>) -> Stage {
        match self.called.each_ref().map(|called| called.contains(function.name)) {
            [true, _] => Stage::Construction,
            [_, true] => Stage::StartUp.max(function.own_stage()),
            _ => function.own_stage(),
        }
    }
}
