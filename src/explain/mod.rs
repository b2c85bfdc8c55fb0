//! Puts a run into words: a sentence for each event, a tree for each tick, and the story of a correction.

mod changes;
mod folding;
mod guards;
#[cfg(feature = "tools")]
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
pub(crate) mod journey;
mod meaning;
mod network;
#[cfg(feature = "tools")]
mod notes;
mod sentences;
#[cfg_attr(not(all(feature = "live", feature = "tools", target_arch = "wasm32")), allow(dead_code))]
pub(crate) mod story;
mod tick;

pub use changes::Total;
#[cfg(any(feature = "tools", all(feature = "live", target_arch = "wasm32")))]
pub(crate) use meaning::Interest;
#[cfg(all(feature = "live", target_arch = "wasm32"))]
pub(crate) use meaning::Mark;
#[cfg(feature = "tools")]
pub use notes::NetworkNote;
pub(crate) use tick::leading;
pub use tick::{Explanation, TraceEntry, Update};
