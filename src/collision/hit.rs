//! What a query takes and gives.

use glam::DVec3;
use serde::Serialize;

/// An upright capsule, placed by its centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Capsule {
    /// Centimetres.
    pub radius: f64,
    /// From the centre to the tip, so never less than the radius.
    pub half_height: f64,
}

impl Capsule {
    /// A capsule whose half height is raised to the radius if it is less.
    pub fn new(radius: f64, half_height: f64) -> Self {
        Self { radius, half_height: half_height.max(radius) }
    }

    /// From the centre to the centre of either cap.
    pub fn half_axis(self) -> f64 {
        self.half_height - self.radius
    }

    /// The same capsule, `amount` larger in every direction.
    pub fn inflated(self, amount: f64) -> Self {
        Self::new(self.radius + amount, self.half_height + amount)
    }
}

/// A box that stands upright, placed by its centre.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct UprightBox {
    /// From the centre to a face, along each of its own axes. Centimetres.
    pub half_size: DVec3,
    /// Degrees. Turns +X toward +Y.
    pub yaw: f64,
}

/// The thing that a query struck, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Collider {
    /// One of the level's shapes.
    Shape(usize),
    /// Another character's capsule.
    Character(usize),
}

/// The result of a sweep, ray or penetration query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Hit {
    /// Where the query began.
    pub trace_start: DVec3,
    /// Where it would have ended.
    pub trace_end: DVec3,
    /// The share of the path that was clear: 1 without a hit, 0 in an initial overlap.
    pub time: f64,
    /// From the start to `location`.
    pub distance: f64,
    /// Something was in the way.
    pub blocking: bool,
    /// The query began inside something.
    pub start_penetrating: bool,
    /// How far along `normal` the way out is, in an initial overlap.
    pub penetration_depth: f64,
    /// The centre of the capsule or box at contact.
    pub location: DVec3,
    /// The point of contact. Where a whole line or face touches, its lowest point, and of those
    /// the nearest to the axis.
    pub impact_point: DVec3,
    /// From the contact into the capsule. It drives sliding.
    pub normal: DVec3,
    /// The struck face's normal; at an edge or vertex, that of the adjoining face most opposed
    /// to the sweep. It decides walkability.
    pub impact_normal: DVec3,
    /// What was struck.
    pub collider: Option<Collider>,
}

impl Hit {
    /// The result of a query that met nothing.
    #[inline]
    pub fn clear(start: DVec3, end: DVec3) -> Self {
        Self {
            trace_start: start,
            trace_end: end,
            time: 1.0,
            distance: start.distance(end),
            location: end,
            impact_point: end,
            ..Self::default()
        }
    }

    /// Blocked on the way, as opposed to clear or inside something from the start.
    pub fn is_valid_blocking(&self) -> bool {
        self.blocking && !self.start_penetrating
    }

    /// The horizontal distance from the capsule's axis to the contact.
    pub fn contact_offset(&self) -> f64 {
        (self.impact_point - self.location).truncate().length()
    }
}
