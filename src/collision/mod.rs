//! Shapes, and exact queries of an upright capsule or box against them.
//!
//! Everything is in centimetres and `f64`. Boxes and planes in `f32` rule candidates out; the
//! contact itself is solved in closed form against faces, edges and vertices.

mod body;
mod bounds;
mod budget;
mod bvh;
mod crowd;
mod cuboid;
mod edits;
mod filter;
mod geometry;
mod hit;
mod hull;
mod nearby;
mod patch;
mod polyhedron;
mod pose;
mod probe;
mod rod;
mod round;
mod scene;
mod search;
mod select;
mod shape;
#[cfg(test)]
mod tests;
mod tolerance;
mod triangle;
mod triangle_planes;

pub use budget::Budget;
pub use filter::Filter;
pub use geometry::Geometry;
pub use hit::{Capsule, Collider, Hit, UprightBox};
pub use pose::{Motion, Pose, Rotator};
pub use scene::{InitialOverlaps, Scene};
pub use shape::{Form, LevelError, Shape, ShapeError};

pub(crate) use bounds::Bounds;
pub(crate) use budget::cost;
pub(crate) use bvh::Bvh;
pub(crate) use nearby::Nearby;
