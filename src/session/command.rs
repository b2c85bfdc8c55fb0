//! What a user does to a run. Each command is quantised and written into the scenario, and only
//! then simulated, so the scenario alone replays the run exactly.

use crate::movement::{Mode, ParamValue};
use crate::net::Conditions;
use crate::scenario::custom::Custom as CustomInput;
use crate::scenario::network::Direction;
use glam::DVec3;
use serde::Deserialize;

#[cfg_attr(feature = "wasm", wasm_bindgen::prelude::wasm_bindgen(typescript_custom_section))]
const _CUSTOM_INPUT: &str = "export type CustomInput = Record<string, boolean | number>;";

/// The reader takes `{"type": ...}` for a plain enum, in far less code than serde's own tagged
/// form. TypeScript's generator has to be told of the tag, so it is given a twin.
macro_rules! commands {
    ($($variants:tt)+) => {
        /// A change to a run, from its present frame on. Characters and views are given by index.
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Command { $($variants)+ }

        #[cfg(feature = "wasm")]
        mod tagged {
            use super::*;

            #[derive(tsify::Tsify)]
            #[serde(tag = "type", rename_all = "snake_case")]
            #[expect(dead_code)]
            enum Command { $($variants)+ }
        }
    };
}

commands! {
    /// Takes a character over, and holds this input until the next one.
    Drive {
        character: usize,
        forward: f64,
        right: f64,
        yaw: f64,
        pitch: f64,
        jump: bool,
        crouch: bool,
        #[serde(default)]
        sprint: bool,
        /// The script's inputs. One that is left out is at rest.
        #[serde(default)]
        custom: CustomInput,
    },
    /// Lets go of the keys, and hands the character back to its route if it has one.
    Release {
        character: usize,
    },
    /// Starts a clip or source by name. With no name, ends all root motion.
    Play {
        character: usize,
        action: Option<String>,
    },
    /// For one character, or for all.
    SetParam {
        character: Option<usize>,
        name: String,
        value: ParamValue,
    },
    SetMode {
        character: usize,
        mode: Mode,
    },
    Teleport {
        character: usize,
        position: DVec3,
        yaw: f64,
    },
    /// A launch in every view.
    Launch {
        character: usize,
        velocity: DVec3,
    },
    /// A launch on the server only.
    Shove {
        character: usize,
        velocity: DVec3,
    },
    /// In one direction, or in both.
    SetLink {
        view: usize,
        #[serde(default)]
        direction: Option<Direction>,
        link: Conditions,
    },
    /// Loses every packet to and from a client for a time.
    Outage {
        view: usize,
        seconds: f64,
    },
}
