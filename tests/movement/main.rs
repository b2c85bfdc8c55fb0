//! Collision and single-player movement. One binary, because each one costs a link.

mod collision;
mod data;
mod decisions;
mod dice;
mod known_numbers;
mod matrix;
mod play;
mod random_play;
mod refusals;
mod step_up;
mod triggers;
mod variations;
mod watch;
