//! Puts a run into words: a sentence for each event, a tree for each tick, and the story of a correction.

mod changes;
mod folding;
mod guards;
mod meaning;
mod network;
mod sentences;
#[cfg_attr(not(all(feature = "live", feature = "tools", target_arch = "wasm32")), allow(dead_code))]
pub(crate) mod story;
mod tick;

pub use changes::Total;
#[cfg(all(feature = "live", target_arch = "wasm32"))]
pub(crate) use meaning::{Interest, Mark};
pub(crate) use tick::leading;
pub use tick::{Explanation, TraceEntry, Update};
