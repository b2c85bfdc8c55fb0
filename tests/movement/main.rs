//! Collision and single-player movement. One binary, because each one costs a link.

mod changing_world;
mod collision;
mod data;
mod decisions;
mod dice;
mod flat_base;
mod guards;
mod hooks;
mod known_numbers;
mod matrix;
mod moving_shapes;
mod not_finite;
mod play;
mod random_play;
mod refusals;
mod step_up;
mod triggers;
mod variations;
mod watch;
