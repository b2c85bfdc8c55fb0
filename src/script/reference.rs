//! The API as data, for an editor's completion and the manual's tables.

use super::api;
use super::hooks::HOOKS;
use super::registry::{Form, SIGNATURES};
use serde::Serialize;

/// What a [`ScriptItem`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ScriptItemKind {
    /// A function that a script defines.
    Hook,
    /// One that it calls.
    Function,
    /// A value that it reads.
    Property,
}

/// One thing that a script can define, call or read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct ScriptItem {
    /// What it is.
    pub kind: ScriptItemKind,
    /// The manual's table that lists it.
    pub group: &'static str,
    /// The type that it is a member of, such as `this`, `input`, `hit` or `vector`, or else empty.
    pub owner: &'static str,
    /// Its name.
    pub name: &'static str,
    /// Its name, arguments and result. An argument marked `?` may be left out.
    pub signature: String,
    /// The type that it gives, or else empty.
    pub gives: &'static str,
    /// It is a property that can be written.
    pub writable: bool,
    /// For a hook, Unreal's function. Otherwise empty.
    pub unreal_name: &'static str,
    /// A line about it, with code in backticks.
    pub doc: &'static str,
}

/// Every hook, function and property. A script's own declarations and the settings are not listed.
pub fn reference() -> Vec<ScriptItem> {
    let hooks = HOOKS.iter().map(|info| ScriptItem {
        kind: ScriptItemKind::Hook,
        group: "hooks",
        owner: "",
        name: info.hook.name(),
        signature: format!("{}({})", info.hook, info.arguments.join(", ")),
        gives: "",
        writable: false,
        unreal_name: info.unreal_name,
        doc: info.doc,
    });
    let groups = api::ALL.iter().zip(api::GROUPS).flat_map(|(list, group)| vec![group; list.len()]);
    let readable = SIGNATURES.iter().zip(groups).filter(|(known, _)| known.form != Form::Setter);
    let members = readable.map(|(known, group)| ScriptItem {
        kind: if known.form == Form::Getter {
            ScriptItemKind::Property
        } else {
            ScriptItemKind::Function
        },
        group,
        owner: known.owner,
        name: known.name,
        signature: known.entry.signature.into(),
        gives: known.gives,
        writable: (SIGNATURES.iter()).any(|other| {
            (other.form, other.owner, other.name) == (Form::Setter, known.owner, known.name)
        }),
        unreal_name: "",
        doc: known.entry.doc,
    });
    hooks.chain(members).collect()
}
