//! What every reader gives: named parts, in the file's own space.

use super::space::PLACES;
use crate::collision::{Bounds, Rotator};
use crate::math::{turned, yaw_of};
use crate::scenario::level::{ShapeKind, ShapeSpec, VolumeSpec};
use crate::tools::parse::{Read, refuse};
use crate::tools::wording::{brief, grouped, rounded};
use glam::{DQuat, DVec3};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// Instances count each time that they are placed.
pub const MAX_TRIANGLES: usize = 4_000_000;
pub const MAX_PARTS: usize = 100_000;

/// Names that a note lists before it counts the rest.
const NAMES_LISTED: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Part {
    pub name: String,
    /// A second name that collision may be matched by: in glTF, that of the node's mesh.
    pub alias: String,
    pub vertices: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// It is what the game collides with, and not merely what it draws.
    pub collision: bool,
    /// Each of its connected pieces is a solid: the hull of its vertices.
    pub convex: bool,
    /// Its surface rules and, if it has a centre, the exact box, sphere or capsule that it is.
    pub spec: ShapeSpec,
}

impl Part {
    /// A mesh with each distinct corner once, from triangles over any kind of index.
    pub fn gather(
        name: &str,
        triangles: impl Iterator<Item = [u32; 3]>,
        mut position: impl FnMut(u32) -> Read<DVec3>,
    ) -> Read<Self> {
        let mut part = Self { name: name.into(), ..Self::default() };
        let mut known = HashMap::new();
        for corners in triangles {
            let mut triangle = [0; 3];
            for (index, corner) in triangle.iter_mut().zip(corners) {
                let point = position(corner)? + 0.0;
                *index = *known.entry(point.to_array().map(f64::to_bits)).or_insert_with(|| {
                    part.vertices.push(point);
                    part.vertices.len() as u32 - 1
                });
            }
            let [a, b, c] = triangle;
            if a != b && b != c && c != a {
                part.triangles.push(triangle);
            }
        }
        Ok(part)
    }

    /// Moves every vertex. A mirror turns the triangles inside out, so they are turned back.
    pub fn transform(&mut self, mirrors: bool, map: impl Fn(DVec3) -> DVec3) {
        self.vertices.iter_mut().for_each(|vertex| *vertex = map(*vertex));
        if mirrors {
            self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
    }

    pub fn mesh(&self) -> ShapeSpec {
        ShapeSpec {
            kind: ShapeKind::Mesh,
            vertices: Some(self.vertices[..].into()),
            triangles: Some(self.triangles[..].into()),
            ..ShapeSpec::default()
        }
    }

    /// Whether every edge has a face on both sides.
    pub fn is_closed(&self) -> bool {
        let mut open = BTreeSet::new();
        for (from, to) in self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            let edge = (from.min(to), from.max(to));
            if !open.remove(&edge) {
                open.insert(edge);
            }
        }
        open.is_empty()
    }

    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|index| self.vertices[index as usize]))
    }
}

/// Sentences that each apply to some named things.
#[derive(Debug, Default)]
pub struct Remarks(BTreeMap<String, BTreeSet<String>>);

impl Remarks {
    pub fn add(&mut self, remark: &str, name: &str) {
        let name = if name.is_empty() { "what has no name" } else { name };
        self.0.entry(remark.into()).or_default().insert(name.into());
    }

    pub fn sentences(&self) -> impl Iterator<Item = String> {
        (self.0.iter()).map(|(remark, names)| {
            format!("{remark}: {}.", listed(names.iter().map(String::as_str)))
        })
    }
}

/// Where the level's author starts the player.
#[derive(Clone, Copy, Debug)]
pub struct Marker {
    pub position: DVec3,
    pub forward: DVec3,
}

#[derive(Debug, Default)]
pub struct Model {
    pub parts: Vec<Part>,
    /// Only Unreal's own text has these, so they need no converting.
    pub volumes: Vec<VolumeSpec>,
    pub start: Option<Marker>,
    /// Centimetres in a unit, if the file tells.
    pub unit: Option<f64>,
    /// How much more area must face Z than Y for Z to be up, if the file's exporter tells.
    pub z_up_area: Option<f64>,
    pub notes: Vec<String>,
    pub remarks: Remarks,
    triangles: usize,
}

impl Model {
    /// Adds a part, unless it has no triangles.
    pub fn add(&mut self, part: Part) -> Read {
        self.triangles += part.triangles.len();
        check_counts(self.triangles, self.parts.len())?;
        if !part.triangles.is_empty() {
            self.parts.push(part);
        }
        Ok(())
    }
}

pub fn check_counts(triangles: usize, parts: usize) -> Read {
    for (count, limit, what) in
        [(triangles, MAX_TRIANGLES, "triangles"), (parts, MAX_PARTS, "meshes")]
    {
        if count > limit {
            refuse!(
                "the level has more than {} {what}, counting each instance, which is the limit. Export only the part around the fault.",
                grouped(limit)
            );
        }
    }
    Ok(())
}

pub fn union(a: Bounds, b: Bounds) -> Bounds {
    Bounds { min: a.min.min(b.min), max: a.max.max(b.max) }
}

pub fn bounds(parts: &[Part]) -> Bounds {
    parts.iter().map(|part| Bounds::of(&part.vertices)).fold(Bounds::of(&[]), union)
}

/// The first few of some names, and how many more there are.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: BTreeSet<_> = names.into_iter().collect();
    let first: Vec<_> = names.iter().take(NAMES_LISTED).map(|name| brief(name)).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {} more", first.join(", "), grouped(more)),
    }
}

pub fn tidy(vector: DVec3) -> DVec3 {
    vector.map(|length| rounded(length, PLACES))
}

/// A rotation as a shape holds it: absent if there is none.
pub fn rotation_field(rotation: DQuat) -> Option<Rotator> {
    // Enough to keep the far end of a kilometre within a tenth of a millimetre.
    const ANGLE_PLACES: u32 = 6;
    let [x, y, z] = DVec3::AXES.map(|axis| rotation * axis);
    let yaw = yaw_of(x.map(|part| rounded(part, 9)));
    let right = turned(DVec3::Y, yaw);
    let degrees = |sin, cos| rounded(libm::atan2(sin, cos).to_degrees(), ANGLE_PLACES);
    let rotator = Rotator {
        yaw: rounded(yaw, ANGLE_PLACES),
        pitch: degrees(x.z, x.truncate().length()),
        roll: degrees(z.dot(right), y.dot(right)),
    };
    Some(rotator).filter(|&rotator| rotator != Rotator::default())
}
