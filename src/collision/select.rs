//! The choice of one hit among several. It does not depend on the order in which they were found.

use super::Collider;
use super::probe::Overlap;
use super::tolerance::{PARALLEL, SAME_CONTACT, SAME_NORMAL, TIE, TOUCH};
use glam::DVec3;
use smallvec::SmallVec;
use std::cmp::Ordering;

/// A collider, and the number of the piece of it. Finds are kept in this order, because choosing
/// within tolerances could otherwise depend on which came first.
pub type Source = (Collider, usize);

/// The most contacts, or overlaps, that a choice is made among: the earliest, or the deepest. Each is
/// compared with every other, so a heap of triangles would otherwise cost its square.
const MAX_CHOICES: usize = 128;

/// Adds to a list in order of source. Once it is full, the one with the highest key goes.
fn keep<T: Copy>(list: &mut SmallVec<[T; 6]>, new: &T, key: impl Fn(&T) -> (f64, Source)) {
    if list.len() == MAX_CHOICES {
        let (mut worst, mut place) = (key(new), None);
        for (index, held) in list.iter().enumerate() {
            if key(held) > worst {
                (worst, place) = (key(held), Some(index));
            }
        }
        let Some(place) = place else { return };
        list.remove(place);
    }
    list.insert(list.partition_point(|held| key(held).1 < key(new).1), *new);
}

/// A contact in world axes, relative to the start of the sweep.
#[derive(Clone, Copy)]
pub struct Contact {
    pub source: Source,
    pub time: f64,
    pub normal: DVec3,
    pub point: DVec3,
    pub impact_normal: DVec3,
    /// On a mesh, which side of the triangle was struck is settled with its neighbours.
    pub triangle: Option<[DVec3; 3]>,
}

impl Contact {
    #[inline]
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
    pub time: f64,
    /// The latest time that ties with it.
    pub horizon: f64,
}

impl Earliest {
    #[inline]
    pub fn new() -> Self {
        Self { tied: SmallVec::new(), time: f64::INFINITY, horizon: 1.0 }
    }

    #[inline]
    pub fn wants(&self, time: f64) -> bool {
        time <= self.horizon || self.tied.is_empty()
    }

    #[inline]
    pub fn add(&mut self, contact: Contact, delta: DVec3, work: &mut usize) {
        if contact.time < self.time {
            (self.time, self.horizon) = (contact.time, contact.time + TIE / delta.length());
        }
        if self.tied.is_empty() { self.tied.push(contact) } else { self.join(&contact, work) }
    }

    #[inline(never)]
    fn join(&mut self, contact: &Contact, work: &mut usize) {
        *work += self.tied.len();
        self.tied.retain(|held| held.time <= self.horizon);
        keep(&mut self.tied, contact, |held| (held.time, held.source));
    }

    /// The side of a triangle that an edge or vertex contact counts as striking, if any is bare.
    /// A side is covered when a neighbour at the same contact folds over it, as inside a solid.
    fn bare_side(&self, contact: &Contact, on_plane: DVec3, direction: DVec3) -> Option<DVec3> {
        let bare = |side: DVec3| {
            self.tied.iter().all(|other| match &other.triangle {
                Some(corners) if other.point.abs_diff_eq(contact.point, SAME_CONTACT) => {
                    corners.iter().all(|&corner| side.dot(corner - on_plane) <= TOUCH)
                }
                _ => true,
            })
        };
        let front = contact.impact_normal;
        let opposed = if front.dot(direction) <= PARALLEL { front } else { -front };
        [opposed, -opposed].into_iter().find(|&side| bare(side))
    }

    /// The contact that stands for them all, and its impact normal.
    #[inline]
    pub fn choose(&self, delta: DVec3, is_box: bool) -> Option<(&Contact, DVec3)> {
        match &self.tied[..] {
            [] => None,
            [only] if only.triangle.is_none() || only.is_on_face() => {
                Some((only, only.impact_normal))
            }
            _ => self.rank(delta, is_box),
        }
    }

    /// Prefers a struck face to an edge, then the most opposed face, then the lowest point. A box's
    /// face can touch in many places at one height, and the nearest to its axis comes first.
    #[inline(never)]
    fn rank(&self, delta: DVec3, is_box: bool) -> Option<(&Contact, DVec3)> {
        let direction = delta.normalize_and_length().0;
        let offset = |contact: &Contact| match is_box {
            true => (contact.point - delta * self.time).truncate().length(),
            false => 0.0,
        };
        let ranked = self.tied.iter().map(|contact| match &contact.triangle {
            _ if contact.is_on_face() => (0, contact, contact.impact_normal),
            None => (1, contact, contact.impact_normal),
            Some(corners) => match self.bare_side(contact, corners[0], direction) {
                Some(side) => (1, contact, side),
                None => (2, contact, contact.impact_normal),
            },
        });
        let (_, contact, side) = ranked.min_by(|(rank_a, a, side_a), (rank_b, b, side_b)| {
            (rank_a.cmp(rank_b))
                .then_with(|| roughly(side_a.dot(direction), side_b.dot(direction), PARALLEL))
                .then_with(|| roughly(a.point.z, b.point.z, TOUCH))
                .then_with(|| roughly(offset(a), offset(b), TOUCH))
                .then_with(|| a.time.total_cmp(&b.time))
                .then_with(|| a.source.0.cmp(&b.source.0))
                .then_with(|| by_coordinates(*side_a, *side_b))
                .then_with(|| by_coordinates(a.point, b.point))
        })?;
        Some((contact, side))
    }
}

/// The overlaps at the start of a query, in world axes.
#[derive(Default)]
pub struct Overlaps(SmallVec<[(Source, Overlap); 6]>);

impl Overlaps {
    pub fn add(&mut self, source: Source, overlap: Overlap, work: &mut usize) {
        *work += self.0.len() / 2;
        keep(&mut self.0, &(source, overlap), |(source, held)| (-held.depth, *source));
    }

    /// Whether a deeper overlap's surface hides this one, as a floor hides its own seams.
    fn is_hidden(&self, overlap: &Overlap) -> bool {
        self.0.iter().any(|(_, other)| {
            other.depth > overlap.depth + TOUCH
                && (overlap.point - other.point).dot(other.normal) <= TOUCH
        })
    }

    #[inline]
    pub fn choose(&self, delta: DVec3) -> Option<&(Source, Overlap)> {
        if self.0.is_empty() { None } else { self.rank(delta.normalize_or_zero()) }
    }

    /// The overlap most opposed to `direction`, then the deepest. Hidden ones come last.
    #[inline(never)]
    fn rank(&self, direction: DVec3) -> Option<&(Source, Overlap)> {
        let ranked = self.0.iter().map(|entry| (self.is_hidden(&entry.1), entry));
        let chosen = ranked.min_by(|(hidden_a, (id_a, a)), (hidden_b, (id_b, b))| {
            (hidden_a.cmp(hidden_b))
                .then(roughly(a.normal.dot(direction), b.normal.dot(direction), PARALLEL))
                .then(b.depth.total_cmp(&a.depth))
                .then(id_a.0.cmp(&id_b.0))
                .then(by_coordinates(a.normal, b.normal))
        });
        chosen.map(|(_, entry)| entry)
    }
}
