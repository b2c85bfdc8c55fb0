//! Live play: recording what the user does, going back, and what to draw.

mod command;
mod picture;
mod session;
mod variants;

pub use command::Command;
pub use session::Session;
