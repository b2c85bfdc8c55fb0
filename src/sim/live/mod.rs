//! Live play: recording what the user does, going back, and what to draw.

mod command;
mod history;
mod parting;
mod picture;
mod reel;
mod session;
mod sharing;
mod story;
#[cfg(test)]
mod tests;
mod variants;

pub use command::Command;
#[cfg(feature = "live")]
pub use picture::{ActionPicture, action_pictures};
pub use session::Session;
