//! Every tolerance of the collision code. An `f64` resolves 2e-10 cm at 20 km from the origin.

/// Centimetres. A shallower overlap is rounding, and counts as touching.
pub const TOUCH: f64 = 1e-5;

/// Centimetres. A sweep that closes on a surface by less runs parallel to it, and is not blocked.
pub const GRAZE: f64 = 1e-7;

/// Centimetres. Contacts this close along a sweep are simultaneous.
pub const TIE: f64 = 1e-6;

/// Centimetres. A point this close to a plane lies in it. Also seals the seams of a mesh for rays.
pub const ON_PLANE: f64 = 1e-6;

/// Centimetres. A thinner triangle has no usable normal, and is ignored.
pub const MIN_TRIANGLE_HEIGHT: f64 = 1e-7;

/// Radians. Directions this close are parallel: it is 0.0002 cm over a 2 km face.
pub const PARALLEL: f64 = 1e-9;

/// Radians. A contact normal this close to a face's normal means that the face itself was struck.
pub const SAME_NORMAL: f64 = 1e-6;

/// Centimetres. Simultaneous contacts this close are one: a cap of radius 50 falls away from its
/// tangent plane by `TIE` over this distance.
pub const SAME_CONTACT: f64 = 0.01;

/// Centimetres. A shortcut rules a feature out only if it is this far from mattering, which is
/// well beyond `SAME_CONTACT`.
pub const CLEARANCE: f64 = 0.03;

/// A shortcut in `f32` adds this share of the distances involved: a hundred times their rounding.
pub const CLEARANCE_SHARE: f32 = 1e-5;
