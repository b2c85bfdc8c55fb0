//! Live play: recording what the user does, going back, and what to draw.

mod command;
mod divergence;
mod net_history;
mod picture;
#[expect(clippy::module_inception)]
mod session;
mod sharing;
#[cfg(test)]
mod tests;
mod timeline;
mod variants;

pub use command::Command;
#[cfg(feature = "live")]
pub use picture::{ActionPicture, action_pictures};
pub use session::Session;
