//! Unreal-style character movement in which every sweep, floor check, step-up and correction can
//! be seen. Not affiliated with Epic Games.
//!
//! Units are centimetres, seconds and degrees. X is forward, Y right and Z up.
//!
//! ```
//! use std::sync::Arc;
//! use sweeplab::DVec3;
//! use sweeplab::collision::{Form, Shape};
//! use sweeplab::movement::{Input, Level, Params, Spawn, World};
//!
//! let floor = Shape::new(Form::Box(DVec3::new(4000.0, 4000.0, 20.0)), DVec3::Z * -10.0);
//! let step = Shape::new(Form::Box(DVec3::new(1000.0, 600.0, 40.0)), DVec3::new(700.0, 0.0, 20.0));
//! let mut world = World::new(Arc::new(Level::new(&[floor, step]).unwrap()));
//! let hero = world.spawn(Params::default(), Spawn::at(DVec3::Z * 90.15));
//!
//! for _ in 0..60 {
//!     world.perform_movement(hero, &Input::toward(DVec3::X), 1.0 / 60.0, None);
//! }
//! assert!((world.state(hero).position.z - 130.15).abs() < 0.25);
//! ```

#[cfg(doctest)]
#[doc = include_str!("../docs/crate.md")]
struct GuideToTheCrate;

pub mod collision;
mod explain;
mod math;
pub mod movement;
pub mod nav;
pub mod net;
pub mod scenario;
#[cfg(feature = "tools")]
pub mod script;
// Live play is the page's way in, and is kept out of the Rust API so that it can change freely.
#[cfg_attr(not(all(feature = "live", target_arch = "wasm32")), allow(dead_code))]
mod session;
pub mod share;
#[path = "sim/mod.rs"]
mod simulator;
mod spelling;
#[cfg(feature = "tools")]
pub mod tools;
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
mod wasm;

/// Runs a scenario, with every peer on one clock, and explains a frame of it.
pub mod sim {
    // Joined here so that the simulator need not import the layer that explains it.
    #[cfg(feature = "tools")]
    pub use crate::explain::NetworkNote;
    pub use crate::explain::{Explanation, Total, TraceEntry, Update};
    pub use crate::simulator::*;
}

pub use glam::{DQuat, DVec3};
pub use movement::trace;
