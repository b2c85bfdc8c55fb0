//! A game's hooks, written in Rhai. `docs/scripts.md` is the manual.
//!
//! `api/` lists all that a script can call. `compile.rs` reads a script, `check.rs` finds the
//! mistakes that can be known before it runs, and `hooks.rs` runs it during an update.

mod api;
mod check;
mod compile;
mod declared;
mod hooks;
mod limits;
mod loan;
mod operators;
mod parse;
mod problem;
mod reach;
mod reference;
mod registry;
pub(crate) mod spec;
mod syntax_hints;
mod value;
mod warnings;

pub use problem::Problem;
pub use reference::{ScriptItem, ScriptItemKind, reference};

pub(crate) use api::character::is_built_in_mode;
pub(crate) use compile::{Names, Script};
pub(crate) use limits::MAX_SOURCE;
