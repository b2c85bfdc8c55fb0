//! What is wrong with a script, and where, in the manual's words.

use super::limits::{Exceeded, MAX_CALL_DEPTH, MAX_OPERATIONS};
use super::registry::{Form, SIGNATURES};
use super::value::{shown, type_word};
use crate::movement::HookError;
use rhai::{EvalAltResult, Position};
use serde::Serialize;
use std::fmt;

/// A mistake in a script. It displays as its place and its message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
// TypeScript would merge it with the JSON editor's `Problem`.
#[cfg_attr(feature = "wasm", tsify(rename = "ScriptProblem"))]
#[non_exhaustive]
pub struct Problem {
    /// The line of the source, from 1. It is 0 for a mistake in the declarations.
    pub line: u32,
    /// The character in that line, from 1.
    pub column: u32,
    /// What is wrong.
    pub message: String,
    /// The script runs all the same.
    pub is_warning: bool,
}

impl Problem {
    pub(crate) fn unplaced(message: String) -> Self {
        Self::at(Position::NONE, message)
    }

    pub(super) fn at(position: Position, message: String) -> Self {
        let [line, column] = [position.line(), position.position()].map(|n| n.unwrap_or(0) as u32);
        Self { line, column, message, is_warning: false }
    }

    /// `fallback` is the place of an error that has none of its own.
    pub(super) fn of_run(error: EvalAltResult, fallback: Position) -> Self {
        // Rhai gives a limit the place of the outermost call.
        let position =
            if error.is_system_exception() { fallback } else { error.position().or_else(fallback) };
        let message = match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => {
                return Self::of_run(*inner, position);
            }
            EvalAltResult::ErrorRuntime(value, _) => shown(&value),
            EvalAltResult::ErrorTerminated(limit, _)
                if matches!(limit.clone().try_cast(), Some(Exceeded::Operations)) =>
            {
                format!("it has not ended after {MAX_OPERATIONS} operations. Is this loop endless?")
            }
            EvalAltResult::ErrorTerminated(..) | EvalAltResult::ErrorStackOverflow(_) => {
                format!("functions call one another too deeply. The limit is {MAX_CALL_DEPTH}.")
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => wrong_types(&call),
            EvalAltResult::ErrorMismatchDataType(wanted, found, _) if wanted == "bool" => format!(
                "a condition must be true or false, and this is: {}. Compare it, as in `x > 0` or `hit.blocking`.",
                type_word(&found)
            ),
            EvalAltResult::ErrorMismatchDataType(wanted, found, _) if wanted == "i64" => {
                let found = if found == "f64" { "a fraction" } else { type_word(&found) };
                format!("a whole number is needed here, and this is: {found}.")
            }
            mut error => {
                let text = error.clear_position().to_string();
                sentence(&text.replace("'i64'", "'number'").replace("'f64'", "'number'"))
            }
        };
        Self::at(position, message)
    }
}

/// One of Rhai's messages, as the rest of a sentence.
pub(super) fn sentence(message: &str) -> String {
    let mut letters = message.trim_end_matches('.').chars();
    letters
        .next()
        .map(|first| first.to_ascii_lowercase())
        .into_iter()
        .chain(letters)
        .chain((!message.ends_with(['?', '!'])).then_some('.'))
        .collect()
}

/// The forms in which a function can be called.
pub(super) fn forms_of(name: &str) -> String {
    let forms =
        SIGNATURES.iter().filter(|known| known.form == Form::Function && known.name == name);
    forms.map(|known| format!("`{}`", known.entry.signature)).collect::<Vec<_>>().join(" or ")
}

/// `call` is Rhai's account of one that matched nothing, such as `launch (this, i64)`.
fn wrong_types(call: &str) -> String {
    let (name, types) = call.split_once(" (").unwrap_or((call, ")"));
    let types = types[..types.len() - 1].split(", ").map(type_word).filter(|word| *word != "this");
    let types = types.collect::<Vec<_>>().join(", ");
    match forms_of(name) {
        _ if name.starts_with("..") && types == "number, number" => {
            format!("`{name}` takes whole numbers. For others, use `range(from, to, step)`.")
        }
        forms if forms.is_empty() => format!("`{name}` can't be used on: {types}."),
        forms => format!("`{name}` is given ({types}), and its form is {forms}."),
    }
}

impl From<Problem> for HookError {
    fn from(Problem { line, message, .. }: Problem) -> Self {
        Self { message, line: Some(line).filter(|&line| line > 0) }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.message),
            line => write!(f, "line {line}, column {}: {}", self.column, self.message),
        }
    }
}
