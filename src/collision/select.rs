//! The choice of one hit among several. It does not depend on the order in which they were found.

use super::Collider;
use super::probe::Overlap;
use super::tolerance::{PARALLEL, SAME_CONTACT, SAME_NORMAL, TIE, TOUCH};
use glam::DVec3;
use smallvec::SmallVec;
use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

/// A collider, and the number of the piece of it. Finds are kept in this order, because choosing
/// within tolerances could otherwise depend on which came first.
pub type Source = (Collider, usize);

/// The most contacts, or overlaps, that a choice is made among: the earliest, or the deepest. Each is
/// compared with every other, so a heap of triangles would otherwise cost its square.
const MAX_CHOICES: usize = 128;

/// Up to this many overlaps are put in order as they come. More are sorted once, at the end.
const FEW_OVERLAPS: usize = 16;

/// Adds to a list in order of source. Once it is full, the latest goes.
fn keep(list: &mut SmallVec<[Contact; 6]>, new: &Contact) {
    let key = |contact: &Contact| (contact.time, contact.source);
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
        keep(&mut self.tied, contact);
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
        let count = self.0.len();
        *work += count.min(MAX_CHOICES) / FEW_OVERLAPS;
        let place = match count < FEW_OVERLAPS {
            true => self.0.partition_point(|held| held.0 < source),
            false => count,
        };
        self.0.insert(place, (source, overlap));
    }

    /// The deepest, in order of source. Heaps do it, as `sort` would add kilobytes to the wasm.
    fn choices(&self) -> Vec<&(Source, Overlap)> {
        // The bits of numbers that are not negative are in the numbers' order.
        let key = |(index, (source, overlap)): (usize, &(Source, Overlap))| {
            (overlap.depth.max(0.0).to_bits(), Reverse(*source), index)
        };
        let mut by_depth: BinaryHeap<_> = self.0.iter().enumerate().map(key).collect();
        let mut by_source = BinaryHeap::with_capacity(MAX_CHOICES);
        while let Some((_, source, index)) =
            by_depth.pop().filter(|_| by_source.len() < MAX_CHOICES)
        {
            by_source.push((0, source, index));
        }
        by_depth = by_source;
        std::iter::from_fn(|| Some(&self.0[by_depth.pop()?.2])).collect()
    }

    #[inline]
    pub fn choose(&self, delta: DVec3) -> Option<&(Source, Overlap)> {
        if self.0.is_empty() { None } else { self.rank(delta.normalize_or_zero()) }
    }

    /// The overlap most opposed to `direction`, then the deepest. Hidden ones come last.
    #[inline(never)]
    fn rank(&self, direction: DVec3) -> Option<&(Source, Overlap)> {
        let choices: SmallVec<[_; FEW_OVERLAPS]> = match self.0.len() <= FEW_OVERLAPS {
            true => self.0.iter().collect(),
            false => SmallVec::from_vec(self.choices()),
        };
        // A deeper overlap's surface may hide one, as a floor hides its own seams.
        let is_hidden = |overlap: &Overlap| {
            choices.iter().any(|(_, other)| {
                other.depth > overlap.depth + TOUCH
                    && (overlap.point - other.point).dot(other.normal) <= TOUCH
            })
        };
        let (&first, rest) = choices.split_first()?;
        let (mut best, mut best_is_hidden) = (first, is_hidden(&first.1));
        for &entry in rest {
            let ((id_a, a), (id_b, b)) = (best, entry);
            let is_better = roughly(a.normal.dot(direction), b.normal.dot(direction), PARALLEL)
                .then(b.depth.total_cmp(&a.depth))
                .then(id_a.0.cmp(&id_b.0))
                .then(by_coordinates(a.normal, b.normal))
                .is_gt();
            // Telling whether one is hidden takes a pass over all, so it is asked only where it matters.
            if is_better || best_is_hidden {
                let hidden = is_hidden(b);
                if !hidden || (is_better && best_is_hidden) {
                    (best, best_is_hidden) = (entry, hidden);
                }
            }
        }
        Some(best)
    }
}
