//! The choice of one hit among several. It does not depend on the order in which they were found.

use super::Collider;
use super::probe::Overlap;
use super::tolerance::{PARALLEL, SAME_CONTACT, SAME_NORMAL, TIE, TOUCH};
use super::triangle::Triangle;
use glam::DVec3;
use smallvec::SmallVec;
use std::cmp::Ordering;

/// A contact in world axes, relative to the start of the sweep.
#[derive(Clone, Copy)]
pub struct Contact {
    pub collider: Collider,
    pub time: f64,
    pub normal: DVec3,
    pub point: DVec3,
    pub impact_normal: DVec3,
    /// On a mesh, which side of the triangle was struck is settled with its neighbours.
    pub triangle: Option<Triangle>,
}

impl Contact {
    fn is_on_face(&self) -> bool {
        self.normal.abs_diff_eq(self.impact_normal, SAME_NORMAL)
    }
}

/// Orders numbers, taking those within `tolerance` as equal.
fn roughly(a: f64, b: f64, tolerance: f64) -> Ordering {
    if (a - b).abs() <= tolerance { Ordering::Equal } else { a.total_cmp(&b) }
}

fn by_coordinates(a: DVec3, b: DVec3) -> Ordering {
    a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)).then(a.z.total_cmp(&b.z))
}

/// The contacts that happen first along a sweep.
pub struct Earliest {
    tied: SmallVec<[Contact; 6]>,
    time: f64,
    /// `TIE` as a share of the sweep.
    slack: f64,
    direction: DVec3,
}

impl Earliest {
    pub fn new(delta: DVec3) -> Self {
        let (direction, length) = delta.normalize_and_length();
        Self { tied: SmallVec::new(), time: f64::INFINITY, slack: TIE / length, direction }
    }

    pub fn wants(&self, time: f64) -> bool {
        time <= self.time + self.slack
    }

    pub fn add(&mut self, contact: Contact) {
        self.time = self.time.min(contact.time);
        let limit = self.time + self.slack;
        self.tied.retain(|held| held.time <= limit);
        self.tied.push(contact);
    }

    /// The side of a triangle that an edge or vertex contact counts as striking, if any is bare.
    /// A side is covered when a neighbour at the same contact folds over it, as inside a solid.
    fn bare_side(&self, contact: &Contact, triangle: &Triangle) -> Option<DVec3> {
        let bare = |side: &DVec3| {
            let neighbours = self.tied.iter().filter_map(|other| {
                other.triangle.filter(|_| other.point.abs_diff_eq(contact.point, SAME_CONTACT))
            });
            let mut corners = neighbours.flat_map(|other| other.corners);
            corners.all(|corner| side.dot(corner - triangle.corners[0]) <= TOUCH)
        };
        let front = contact.impact_normal;
        let opposed = if front.dot(self.direction) <= PARALLEL { front } else { -front };
        [opposed, -opposed].into_iter().find(bare)
    }

    /// Prefers a struck face to an edge, then the most opposed face, then the lowest point.
    pub fn choose(&self) -> Option<Contact> {
        let ranked = self.tied.iter().map(|contact| match contact.triangle {
            _ if contact.is_on_face() => (0, *contact),
            None => (1, *contact),
            Some(triangle) => match self.bare_side(contact, &triangle) {
                Some(impact_normal) => (1, Contact { impact_normal, ..*contact }),
                None => (2, *contact),
            },
        });
        let facing = |contact: &Contact| contact.impact_normal.dot(self.direction);
        let (_, chosen) = ranked.min_by(|(rank_a, a), (rank_b, b)| {
            (rank_a.cmp(rank_b))
                .then(roughly(facing(a), facing(b), PARALLEL))
                .then(roughly(a.point.z, b.point.z, TOUCH))
                .then(a.time.total_cmp(&b.time))
                .then(a.collider.cmp(&b.collider))
                .then(by_coordinates(a.impact_normal, b.impact_normal))
                .then(by_coordinates(a.point, b.point))
        })?;
        Some(Contact { time: self.time, ..chosen })
    }
}

/// The overlaps at the start of a query, in world axes.
#[derive(Default)]
pub struct Overlaps(SmallVec<[(Collider, Overlap); 6]>);

impl Overlaps {
    pub fn add(&mut self, collider: Collider, overlap: Overlap) {
        self.0.push((collider, overlap));
    }

    /// Whether a deeper overlap's surface hides this one, as a floor hides its own seams.
    fn is_hidden(&self, overlap: &Overlap) -> bool {
        self.0.iter().any(|(_, other)| {
            other.depth > overlap.depth + TOUCH
                && (overlap.point - other.point).dot(other.normal) <= TOUCH
        })
    }

    /// The overlap most opposed to `direction`, then the deepest. Hidden ones come last.
    pub fn choose(&self, direction: DVec3) -> Option<(Collider, Overlap)> {
        let ranked = self.0.iter().map(|entry| (self.is_hidden(&entry.1), entry));
        let chosen = ranked.min_by(|(hidden_a, (id_a, a)), (hidden_b, (id_b, b))| {
            (hidden_a.cmp(hidden_b))
                .then(roughly(a.normal.dot(direction), b.normal.dot(direction), PARALLEL))
                .then(b.depth.total_cmp(&a.depth))
                .then(id_a.cmp(id_b))
                .then(by_coordinates(a.normal, b.normal))
        });
        chosen.map(|(_, &entry)| entry)
    }
}
