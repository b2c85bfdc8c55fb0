//! Finds what the code that runs inside a move can reach.

use super::hooks::HOOKS;
use super::parse::{Tokens, word};
use crate::movement::Hook;
use rhai::Token;
use std::collections::HashSet;

/// Every name in the hooks other than `tick`, and in the functions that those lead to. An RPC
/// names its function as text, so it leads nowhere.
pub fn names_in_moves(tokens: &Tokens) -> HashSet<String> {
    let functions = tokens.split(|(token, _)| *token == Token::Fn).skip(1);
    let mut unreached: Vec<_> = functions.filter(|body| !body.is_empty()).collect();
    let hooks = HOOKS.iter().filter(|info| info.hook != Hook::Tick).map(|info| info.hook.name());
    let mut names: HashSet<_> = hooks.chain([super::parse::OWN_CALC_VELOCITY]).collect();
    while let Some(index) = unreached.iter().position(|body| names.contains(word(&body[0].0))) {
        names.extend(unreached.swap_remove(index).iter().map(|(token, _)| word(token)));
    }
    names.into_iter().map(str::to_owned).collect()
}
