//! The fixed numbers of Unreal-style movement, and the tolerances of ours.

/// Unreal's all-purpose small number, used for lengths in cm and for parts of unit vectors.
pub const EPSILON: f64 = 1e-4;

/// Centimetres. A shorter move is skipped.
pub const MIN_MOVE: f64 = 4.0 * EPSILON;

/// Seconds. Less time than this is not simulated.
pub const MIN_TICK_TIME: f64 = 1e-6;

/// Centimetres. A walking capsule hovers within this band, so that level moves miss the floor.
pub const MIN_FLOOR_DIST: f64 = 1.9;
pub const MAX_FLOOR_DIST: f64 = 2.4;
pub const REST_FLOOR_DIST: f64 = 2.15;

/// Centimetres. A contact this close to the capsule's side is a wall beside it, not a floor.
pub const EDGE_REJECT_DISTANCE: f64 = 0.15;

/// Centimetres. Arithmetic must not turn a step of exactly MaxStepHeight into a taller one.
pub const STEP_HEIGHT_SLACK: f64 = 1e-6;

/// Nor a slope of exactly the walkable angle into a steeper one. In units of a normal's z.
pub const WALKABLE_SLACK: f64 = 1e-9;
