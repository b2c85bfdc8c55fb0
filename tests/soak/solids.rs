//! The oracle's own reading of a level: convex pieces, posed by its own arithmetic.

use crate::distance::Path;
use serde_json::Value;
use sweeplab::DVec3;
use sweeplab::collision::{Collider, Hit};

/// Centimetres. A corner this near a claimed face is in it.
const IN_FACE: f64 = 1e-3;

/// In a normal's z. Rounding must not make a slope of exactly the limit steeper.
const AT_LIMIT: f64 = 1e-6;

/// Square centimetres. A triangle with less area does not collide.
const NO_AREA: f64 = 1e-9;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or(0.0)
}

fn vector(value: &Value) -> DVec3 {
    DVec3::from([0, 1, 2].map(|axis| number(&value[axis])))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn bounds_of(points: &[DVec3], margin: f64) -> [DVec3; 2] {
    let fold = |pick: fn(DVec3, DVec3) -> DVec3| points.iter().copied().reduce(pick).unwrap();
    [fold(DVec3::min) - margin, fold(DVec3::max) + margin]
}

fn meet(a: &[DVec3; 2], b: &[DVec3; 2]) -> bool {
    (a[0].cmple(b[1]) & b[0].cmple(a[1])).all()
}

/// Everything within `radius` of the hull of some points.
pub struct Piece {
    local: Vec<DVec3>,
    points: Vec<DVec3>,
    radius: f64,
    bounds: [DVec3; 2],
    way: DVec3,
}

impl Piece {
    fn new(local: Vec<DVec3>, radius: f64) -> Self {
        Self { points: local.clone(), local, radius, bounds: [DVec3::ZERO; 2], way: DVec3::Z }
    }

    /// How deep a capsule gets on a path: 0 if it stays clear, and infinite if its axis goes in.
    pub fn depth(&mut self, path: &Path, radius: f64) -> f64 {
        let reach = radius + self.radius;
        let distance = path.distance(&self.points, &mut self.way, reach);
        if distance > 0.0 { reach - distance } else { f64::INFINITY }
    }

    fn has_face(&self, point: DVec3, normal: DVec3) -> bool {
        if let [center] = self.points[..] {
            return point.distance(center + normal * self.radius) < IN_FACE;
        }
        let heights = self.points.iter().map(|&corner| (corner - point).dot(normal));
        heights.clone().all(|height| height < IN_FACE)
            && heights.filter(|&height| height > -IN_FACE).count() >= 3
    }
}

pub struct Solid {
    pieces: Vec<Piece>,
    bounds: [DVec3; 2],
    center: DVec3,
    /// Yaw, pitch and roll.
    angles: DVec3,
    /// Velocity, the rates of the angles, and the seconds after which they turn round.
    motion: Option<(DVec3, DVec3, Option<f64>)>,
    slope_override: Value,
    /// An earlier shape, in whose space it is placed.
    parent: Option<usize>,
    /// The outermost shape that carries it, or else itself.
    root: usize,
    frame: Frame,
}

/// An origin and three axes.
#[derive(Clone, Copy)]
pub struct Frame(DVec3, [DVec3; 3]);

impl Frame {
    const WORLD: Self = Self(DVec3::ZERO, DVec3::AXES);

    fn turned(&self, local: DVec3) -> DVec3 {
        let [x, y, z] = self.1;
        x * local.x + y * local.y + z * local.z
    }

    pub fn to_world(self, local: DVec3) -> DVec3 {
        self.0 + self.turned(local)
    }

    pub fn to_local(self, point: DVec3) -> DVec3 {
        self.1.map(|axis| axis.dot(point - self.0)).into()
    }
}

impl Solid {
    fn new(shape: &Value, parent: Option<usize>, root: usize) -> Self {
        let points = |key: &str| list(&shape[key]).iter().map(vector).collect::<Vec<_>>();
        let pieces = match shape["type"].as_str().unwrap() {
            "sphere" => vec![Piece::new(vec![DVec3::ZERO], number(&shape["radius"]))],
            "convex" => vec![Piece::new(points("points"), 0.0)],
            "box" => vec![Piece::new(crate::levels::corners(vector(&shape["size"])), 0.0)],
            _ => {
                let vertices = points("vertices");
                let corners = |ids: &Value| vector(ids).to_array().map(|id| vertices[id as usize]);
                (list(&shape["triangles"]).iter().map(corners))
                    .filter(|&[a, b, c]| (b - a).cross(c - a).length() > NO_AREA)
                    .map(|corners| Piece::new(corners.to_vec(), 0.0))
                    .collect()
            }
        };
        let three = |object: &Value, keys: [&str; 3]| DVec3::from(keys.map(|k| number(&object[k])));
        let motion = shape.get("motion").map(|motion| {
            let rates = three(motion, ["yaw_rate", "pitch_rate", "roll_rate"]);
            (vector(&motion["velocity"]), rates, motion["reverse_every"].as_f64())
        });
        Self {
            pieces,
            bounds: [DVec3::ZERO; 2],
            center: vector(&shape["center"]),
            angles: three(&shape["rotation"], ["yaw", "pitch", "roll"]),
            motion,
            slope_override: shape["walkable_slope_override"].clone(),
            parent,
            root,
            frame: Frame::WORLD,
        }
    }

    /// Only machines carry anything.
    fn moves(&self) -> bool {
        self.motion.is_some() || self.parent.is_some()
    }

    fn pose(&mut self, time: f64, carrier: Frame) {
        let (velocity, rates, period) = self.motion.unwrap_or_default();
        let seconds = period.map_or(time, |half| half - (time % (2.0 * half) - half).abs());
        let [yaw, pitch, roll] = (self.angles + rates * seconds).to_array().map(f64::to_radians);
        let [x, y, z] = DVec3::AXES;
        let [x, y, z] = [(yaw, 0, 1), (pitch, 0, 2), (roll, 2, 1)].into_iter().fold(
            [x, y, z],
            |mut axes, (angle, from, toward)| {
                let ((sin, cos), a, b) = (angle.sin_cos(), axes[from], axes[toward]);
                (axes[from], axes[toward]) = (a * cos + b * sin, b * cos - a * sin);
                axes
            },
        );
        let center = carrier.to_world(self.center + velocity * seconds);
        self.frame = Frame(center, [x, y, z].map(|axis| carrier.turned(axis)));
        self.bounds = [DVec3::INFINITY, DVec3::NEG_INFINITY];
        for piece in &mut self.pieces {
            for (point, local) in piece.points.iter_mut().zip(&piece.local) {
                *point = self.frame.to_world(*local);
            }
            piece.bounds = bounds_of(&piece.points, piece.radius);
            self.bounds =
                [self.bounds[0].min(piece.bounds[0]), self.bounds[1].max(piece.bounds[1])];
        }
    }
}

/// A shape's index, and a piece's within it.
pub type PieceId = (usize, usize);

pub struct Solids(Vec<Solid>);

impl Solids {
    pub fn new(level: &Value) -> Self {
        assert!(level["builtin"].is_null(), "the oracle reads only shapes that are written out");
        let (shapes, mut solids) = (list(&level["shapes"]), Self(Vec::new()));
        for (index, shape) in shapes.iter().enumerate() {
            let parent = shape.get("parent").map(|name| {
                shapes[..index]
                    .iter()
                    .position(|each| each["name"] == *name)
                    .expect("parents come first")
            });
            let root = parent.map_or(index, |parent| solids.0[parent].root);
            solids.0.push(Solid::new(shape, parent, root));
            solids.pose(index, 0.0);
        }
        solids
    }

    fn pose(&mut self, shape: usize, time: f64) {
        let carrier = self.0[shape].parent.map_or(Frame::WORLD, |parent| self.frame(parent));
        self.0[shape].pose(time, carrier);
    }

    pub fn frame(&self, shape: usize) -> Frame {
        self.0[shape].frame
    }

    pub fn any_moves(&self) -> bool {
        self.0.iter().any(Solid::moves)
    }

    pub fn are_attached(&self, a: usize, b: usize) -> bool {
        self.0[a].root == self.0[b].root
    }

    pub fn set_time(&mut self, time: f64) {
        for shape in 0..self.0.len() {
            if self.0[shape].moves() {
                self.pose(shape, time);
            }
        }
    }

    pub fn is_fixed(&self, collider: Option<Collider>) -> bool {
        matches!(collider, Some(Collider::Shape(shape)) if !self.0[shape].moves())
    }

    /// Visits the pieces whose bounds a capsule enters on a path.
    pub fn near(
        &mut self,
        path: &Path,
        radius: f64,
        moving_too: bool,
        mut visit: impl FnMut(PieceId, &mut Piece),
    ) {
        let bounds = path.bounds(radius);
        for (shape, solid) in self.0.iter_mut().enumerate() {
            if meet(&solid.bounds, &bounds) && (moving_too || !solid.moves()) {
                for (index, piece) in solid.pieces.iter_mut().enumerate() {
                    if meet(&piece.bounds, &bounds) {
                        visit((shape, index), piece);
                    }
                }
            }
        }
    }

    /// Whether the level really has a face where a hit says, gentle enough to stand on.
    pub fn is_walkable(&self, hit: &Hit, own_limit: f64) -> bool {
        let (Some(Collider::Shape(shape)), true) = (hit.collider, hit.is_valid_blocking()) else {
            return false;
        };
        let (solid, point) = (&self.0[shape], hit.impact_point);
        let limit = |key| number(&solid.slope_override[key]).to_radians().cos();
        let limit = match &solid.slope_override {
            Value::Null => own_limit,
            Value::String(_) => return false,
            angle if angle.get("increase").is_some() => own_limit.min(limit("increase")),
            _ => own_limit.max(limit("decrease")),
        };
        let spot = [point - IN_FACE, point + IN_FACE];
        hit.impact_normal.z >= limit - AT_LIMIT
            && (solid.pieces.iter())
                .any(|piece| meet(&piece.bounds, &spot) && piece.has_face(point, hit.impact_normal))
    }
}
