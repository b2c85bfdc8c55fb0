//! Finds code that runs, and is surely not what was meant.

use super::api::character::{is_built_in_mode, unequal_mode};
use super::parse::{Parsed, Tokens, word};
use super::registry::{Body, Form, SIGNATURES};
use super::{Names, Problem};
use crate::spelling::suggestion;
use rhai::Token;

/// More would only be the same slip again, and each takes a search.
const MAX_WARNINGS: usize = 20;

/// Tokens that are searched for the start of an operand, a `switch` or a function.
const MAX_REACH: usize = 512;

fn text(token: &Token) -> Option<&str> {
    if let Token::StringConstant(text) = token { Some(text) } else { None }
}

/// 1 for a bracket that opens, and -1 for one that closes.
fn depth_change(token: &Token) -> i32 {
    match token {
        Token::LeftParen | Token::LeftBracket | Token::LeftBrace => 1,
        Token::RightParen | Token::RightBracket | Token::RightBrace => -1,
        _ => 0,
    }
}

/// The index of the bracket that the one at `end` closes.
fn opening(tokens: &Tokens, end: usize) -> Option<usize> {
    let mut depth = 0;
    (0..=end).rev().take(MAX_REACH).find(|&index| {
        depth += depth_change(&tokens[index].0);
        depth == 0
    })
}

/// Where the operand, such as `a.b(c)[d]`, that stops before `end` begins.
fn operand_start(tokens: &Tokens, end: usize) -> Option<usize> {
    let mut start = end;
    while end - start < MAX_REACH {
        start = match tokens[start.checked_sub(1)?].0 {
            Token::RightParen | Token::RightBracket => opening(tokens, start - 1)?,
            Token::Identifier(_) | Token::Period | Token::Unit => start - 1,
            Token::IntegerConstant(_) | Token::FloatConstant(_) => start - 1,
            _ => return Some(start),
        };
    }
    None
}

struct Search<'a> {
    parsed: &'a Parsed,
    tokens: &'a Tokens,
    names: &'a Names,
    hands_over_time: bool,
}

impl Search<'_> {
    /// The token so many before the one at an index.
    fn back(&self, at: usize, count: usize) -> &Token {
        at.checked_sub(count).map_or(&Token::EOF, |index| &self.tokens[index].0)
    }

    fn defines(&self, name: &str) -> bool {
        self.parsed.functions.iter().any(|function| function.name == name)
    }

    fn negated_power(&self, at: usize) -> Option<String> {
        let start = operand_start(self.tokens, at)?;
        let is_negated = match &self.tokens[start].0 {
            Token::IntegerConstant(number) if *number < 0 => true,
            Token::FloatConstant(number) if *number.0 < 0.0 => true,
            _ => *self.back(start, 1) == Token::UnaryMinus,
        };
        is_negated.then(|| "`-x ** 2` means `(-x) ** 2` here. Add brackets to say which.".into())
    }

    /// The `;` at an index ends a statement that only works something out.
    fn unused_result(&self, at: usize) -> Option<String> {
        let arguments = match self.back(at, 1) {
            Token::Unit => at - 1,
            Token::RightParen => opening(self.tokens, at - 1)?,
            _ => return None,
        };
        let name = word(self.back(arguments, 1));
        let is_pure = SIGNATURES.iter().any(|known| {
            (known.form, known.name) == (Form::Function, name)
                && matches!(known.entry.body, Body::Pure(_))
        });
        let start = operand_start(self.tokens, at).filter(|_| is_pure && !self.defines(name))?;
        matches!(self.back(start, 1), Token::SemiColon | Token::LeftBrace | Token::RightBrace)
            .then(|| format!("`{name}` gives a new value, and changes nothing. Assign its result."))
    }

    /// Why what ends just before `end` is never equal to a text, if it is a mode or a name.
    fn never_equal(&self, end: usize, text: &str) -> Option<String> {
        let Names { shapes, characters, volumes, .. } = self.names;
        let missing = |kind: &str, known: &[&[String]]| {
            let known = || known.iter().copied().flatten().map(String::as_str);
            (!text.is_empty() && !known().any(|name| name == text))
                .then(|| format!("no {kind} is named `{text}`.{}", suggestion(text, &mut known())))
        };
        let (name, is_member) = (word(self.back(end, 1)), *self.back(end, 2) == Token::Period);
        match name {
            "name" if is_member => missing("shape or character", &[shapes, characters]),
            _ if is_member && word(self.back(end, 3)) == "this" => {
                unequal_mode(name, text, self.names)
            }
            _ if !is_member
                && !name.is_empty()
                && self.function_at(end) == Some(("trigger", name)) =>
            {
                missing("volume", &[volumes])
            }
            _ => None,
        }
    }

    /// The function that the token at an index is in, and its first argument's name.
    fn function_at(&self, at: usize) -> Option<(&str, &str)> {
        let start = (0..at).rev().take(MAX_REACH).find(|&i| self.tokens[i].0 == Token::Fn)?;
        let [_, name, _, first, ..] = &self.tokens[start..] else { return None };
        Some((word(&name.0), word(&first.0)))
    }

    /// Where the value ends with which the text at an index is compared: by `==`, `in` or `switch`.
    fn subject_of(&self, at: usize) -> Option<usize> {
        if matches!(self.back(at, 1), Token::EqualsTo | Token::NotEqualsTo) {
            return Some(at - 1);
        }
        let mut depth = 0;
        let open = (0..at).rev().take(MAX_REACH).find(|&index| {
            depth += depth_change(&self.tokens[index].0);
            depth == 1
        })?;
        let is_case = matches!(self.tokens.get(at + 1)?.0, Token::DoubleArrow | Token::Pipe);
        match self.tokens[open].0 {
            Token::LeftBrace if is_case => Some(open),
            Token::LeftBracket if *self.back(open, 1) == Token::In => Some(open - 1),
            _ => None,
        }
    }

    /// For the mode that the text at an index gives to `set_mode`.
    fn mode_slip(&self, at: usize, mode: &str) -> Option<&'static str> {
        if mode == "custom" || !is_built_in_mode(mode) {
            let advice = "nothing will move it in this mode. Add `fn phys_custom(dt)`.";
            return (!self.defines("phys_custom")).then_some(advice);
        }
        let advice = "the rest of this move's time is lost. Call `this.start_new_physics` with it.";
        (!self.hands_over_time && self.function_at(at)?.0 == "phys_custom").then_some(advice)
    }

    fn text_slip(&self, at: usize, text: &str) -> Option<String> {
        if word(self.back(at, 2)) == "set_mode" {
            return self.mode_slip(at, text).map(String::from);
        }
        self.never_equal(self.subject_of(at)?, text)
    }

    fn slip(&self, at: usize) -> Option<String> {
        match &self.tokens[at].0 {
            Token::XOr => Some("`^` is an exclusive or. For a power, write `**`.".into()),
            Token::PowerOf => self.negated_power(at),
            Token::SemiColon => self.unused_result(at),
            token => self.text_slip(at, text(token)?),
        }
    }
}

pub fn find(parsed: &Parsed, names: &Names) -> Vec<Problem> {
    let hands_over_time = parsed.tokens.iter().any(|(token, _)| word(token) == "start_new_physics");
    let search = Search { parsed, tokens: &parsed.tokens, names, hands_over_time };
    let found = parsed.tokens.iter().enumerate().filter_map(|(at, &(_, position))| {
        Some(Problem { is_warning: true, ..Problem::at(position, search.slip(at)?) })
    });
    found.take(MAX_WARNINGS).collect()
}
