//! The classic mistakes in extending the movement, as a script makes them.

use serde::Serialize;
use std::fmt;

/// What a script does that puts a client and the server out of step. It displays as two sentences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Mistake {
    /// `not_sent`, `not_checked`, `not_corrected`, `not_rewound`, `not_replicated`, `in_tick`,
    /// `by_rpc`, `world_time`, `role` or `replay`.
    pub kind: &'static str,
    /// The input, variable, setting or function that differed.
    pub name: String,
    /// The line of the script that wrote it, or that read the input.
    pub line: Option<u32>,
    /// What is wrong, and what comes of it.
    pub sentence: String,
    /// The function in which it is mended in Unreal.
    pub mended_in: &'static str,
    /// The switch that mends it here, as a what-if names it.
    pub switch: Option<String>,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} In Unreal, it is mended in {}.", self.sentence, self.mended_in)
    }
}

#[cfg(feature = "tools")]
impl Mistake {
    pub(super) fn not_sent(name: &str, line: Option<u32>) -> Self {
        let place = line.map(|line| format!(", read at line {line},")).unwrap_or_default();
        Self {
            kind: "not_sent",
            name: name.into(),
            line,
            sentence: format!(
                "The input {name}{place} is not sent, so the server runs each move without it."
            ),
            mended_in: "GetCompressedFlags and UpdateFromCompressedFlags, or in custom move data",
            switch: Some(format!("inputs.{name}.sent")),
        }
    }

    /// A variable has a switch off.
    pub(crate) fn switched_off(
        switch: crate::movement::Switch,
        name: &str,
        line: Option<u32>,
    ) -> Self {
        use crate::movement::Switch;
        let (kind, outcome, mended_in) = match switch {
            Switch::Checked => (
                "not_checked",
                "so it drifts unseen until it changes where the character goes",
                "ServerCheckClientError",
            ),
            Switch::Corrected => (
                "not_corrected",
                "so the client keeps its own value, and counts the replayed moves twice",
                "the move response, by ServerFillResponseData and ClientHandleMoveResponse",
            ),
            Switch::Rewound => (
                "not_rewound",
                "so when the client combines two moves, the first one counts twice",
                "CombineWith",
            ),
            Switch::Replicated => (
                "not_replicated",
                "so other players' copies never learn it",
                "GetLifetimeReplicatedProps, with COND_SimulatedOnly",
            ),
        };
        // A vector's parts share its switches.
        let (name, word) = (name.split('.').next().unwrap_or(name), &kind["not_".len()..]);
        let place = line.map(|line| format!(", written at line {line},")).unwrap_or_default();
        let sentence = format!("The variable {name}{place} is not {word}, {outcome}.");
        Self {
            kind,
            name: name.into(),
            line,
            sentence,
            mended_in,
            switch: Some(format!("state.{name}.{word}")),
        }
    }

    /// `hook` is `tick`, or the function that an RPC ran. `verb` is what the line does to `name`.
    pub(super) fn outside_move(hook: &str, verb: &str, name: &str, line: u32) -> Self {
        let (kind, place, why) = match hook {
            "tick" => (
                "in_tick",
                "tick".into(),
                "Each machine ticks by its own frames, and a replay does not tick",
            ),
            _ => (
                "by_rpc",
                format!("the RPC {hook}"),
                "An RPC is not tied to a move, and is never replayed",
            ),
        };
        let mended_in = match name.starts_with("Max") && name.contains("Speed") {
            true => "GetMaxSpeed, from an input in GetCompressedFlags",
            false => "UpdateCharacterStateBeforeMovement, which runs inside the move",
        };
        let sentence = format!(
            "Line {line} {verb} {name} in {place}, outside the move. {why}, so the two sides do it at different moves."
        );
        Self { kind, name: name.into(), line: Some(line), sentence, mended_in, switch: None }
    }

    /// A move reads something that is not the same on both sides.
    pub(super) fn reads(name: &str, line: u32) -> Self {
        let (kind, why, mended_in) = match name {
            "time" => (
                "world_time",
                "The server runs a move later than the client did, so count a variable down by dt instead",
                "UpdateCharacterStateBeforeMovement, with DeltaSeconds in place of GetTimeSeconds",
            ),
            "is_replaying" => (
                "replay",
                "A replay must move the character as the server did, so guard only sounds and effects with it",
                "the hook that tests bClientUpdating",
            ),
            _ => (
                "role",
                "The client, the server and a replay must all do the same with a move",
                "UpdateCharacterStateBeforeMovement, with no test of HasAuthority or IsLocallyControlled",
            ),
        };
        let sentence = format!(
            "Line {line} reads {name} inside the move, and the two sides get different answers. {why}."
        );
        Self { kind, name: name.into(), line: Some(line), sentence, mended_in, switch: None }
    }
}
