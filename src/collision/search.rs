//! One query in progress: it tests the primitives that it is offered, and keeps what matters.

use super::body::{Body, Primitive};
use super::cuboid::Cuboid;
use super::edits::has_bit;
use super::probe::{Meeting, Overlap, Probe, Touch};
use super::round::Round;
use super::select::{Contact, Earliest, Overlaps, Source};
use super::tolerance::PARALLEL;
use super::triangle::Triangle;
use super::triangle_planes::{SweepPath, TrianglePlanes};
use super::{Collider, Hit, InitialOverlaps, cost};
use glam::{DQuat, DVec3};

pub struct Search<'a> {
    /// In world space.
    pub probe: &'a Probe,
    /// The box that is swept, if it is one. The probe then only encloses it.
    pub cuboid: Option<&'a Cuboid>,
    initial: InitialOverlaps,
    left_out: Option<Collider>,
    /// A bit for each shape whose pieces are to be skipped.
    pub skipped: &'a [u64],
    overlaps: Overlaps,
    earliest: Earliest,
    /// What it has cost so far, in the units of a `Budget`.
    pub work: usize,
}

/// From a moving shape's space to the world's.
#[inline]
fn to_world(rotation: Option<&DQuat>, vector: DVec3) -> DVec3 {
    match rotation {
        Some(rotation) => turned(rotation, vector),
        None => vector,
    }
}

#[inline(never)]
fn turned(rotation: &DQuat, vector: DVec3) -> DVec3 {
    *rotation * vector
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(probe: &'a Probe, initial: InitialOverlaps, left_out: Option<Collider>) -> Self {
        let (overlaps, earliest) = (Overlaps::default(), Earliest::new());
        Self {
            probe,
            cuboid: None,
            initial,
            left_out,
            skipped: &[],
            overlaps,
            earliest,
            work: cost::QUERY,
        }
    }

    /// The share of the sweep after which no contact can matter.
    #[inline]
    pub fn horizon(&self) -> f64 {
        self.earliest.horizon
    }

    /// Tests all that `probe`, which is in a body's own space, may reach of it.
    #[inline(never)]
    pub fn test_body(&mut self, body: &Body, probe: &Probe, rotation: Option<&DQuat>) {
        let path =
            probe.up.abs_diff_eq(DVec3::Z, PARALLEL).then(|| SweepPath::new(probe, probe.center));
        body.near(probe, &mut |piece| {
            self.work += cost::CANDIDATE;
            let is_clear = |path: &SweepPath| {
                TrianglePlanes::new(body.corners_from(piece, probe.center))
                    .is_clear(path, self.horizon() as f32)
            };
            if !(body.is_triangle(piece) && path.as_ref().is_some_and(is_clear)) {
                self.test_piece(body, piece, probe, rotation);
            }
        });
    }

    #[inline(never)]
    pub fn test_piece(
        &mut self,
        body: &Body,
        piece: usize,
        probe: &Probe,
        rotation: Option<&DQuat>,
    ) {
        let (shape, primitive) = body.piece(piece, probe.center);
        if !has_bit(self.skipped, shape) {
            self.test((Collider::Shape(shape), piece), &primitive, probe, rotation);
        }
    }

    #[inline(never)]
    pub fn test_character(&mut self, index: usize, capsule: Round) {
        self.test((Collider::Character(index), 0), &Primitive::Round(capsule), self.probe, None);
    }

    #[inline(always)]
    fn test(
        &mut self,
        source: Source,
        primitive: &Primitive<'_>,
        probe: &Probe,
        rotation: Option<&DQuat>,
    ) {
        if self.left_out == Some(source.0) {
            return;
        }
        self.work += match primitive {
            Primitive::Polyhedron(solid) => solid.work(),
            _ => cost::EXACT_TEST,
        };
        let meeting = match self.cuboid {
            None => primitive.meet(probe, self.horizon()),
            Some(cuboid) => cuboid.meet(primitive, probe, rotation, self.horizon(), &mut self.work),
        };
        let (Touch { time, normal, point }, impact_normal) = match meeting {
            Meeting::Touch(touch, impact_normal) if self.earliest.wants(touch.time) => {
                (touch, impact_normal)
            }
            Meeting::Overlap(overlap) => return self.add_overlap(source, &overlap, rotation),
            _ => return,
        };
        let triangle = match *primitive {
            Primitive::Triangle(Triangle { corners: [a, b, c], .. }) => {
                Some([to_world(rotation, a), to_world(rotation, b), to_world(rotation, c)])
            }
            _ => None,
        };
        let contact = Contact {
            source,
            time,
            normal: to_world(rotation, normal),
            point: to_world(rotation, point),
            impact_normal: to_world(rotation, impact_normal),
            triangle,
        };
        self.earliest.add(contact, self.probe.delta, &mut self.work);
    }

    #[inline(never)]
    fn add_overlap(&mut self, source: Source, overlap: &Overlap, rotation: Option<&DQuat>) {
        let (normal, point) =
            (to_world(rotation, overlap.normal), to_world(rotation, overlap.point));
        // Each primitive is convex, so a capsule that is leaving one can't meet it again.
        let blocks = match self.initial {
            InitialOverlaps::Block => true,
            InitialOverlaps::IgnoreLeaving => {
                normal.dot(self.probe.delta.normalize_or_zero()) <= PARALLEL
            }
            InitialOverlaps::Ignore => false,
        };
        if blocks {
            let overlap = Overlap { depth: overlap.depth, normal, point };
            self.overlaps.add(source, overlap, &mut self.work);
        }
    }

    /// The result of the query, which was to stop at `end`.
    #[inline(always)]
    pub fn hit(&self, end: DVec3) -> Hit {
        let Probe { center: start, delta, .. } = *self.probe;
        let mut hit = Hit::clear(start, end);
        if let Some(((collider, _), overlap)) = self.overlaps.choose(delta) {
            (hit.time, hit.distance, hit.location) = (0.0, 0.0, start);
            (hit.start_penetrating, hit.penetration_depth) = (true, overlap.depth);
            (hit.normal, hit.impact_normal) = (overlap.normal, overlap.normal);
            (hit.impact_point, hit.collider) = (start + overlap.point, Some(*collider));
        } else if let Some((contact, impact_normal)) =
            self.earliest.choose(delta, self.cuboid.is_some())
        {
            let time = self.earliest.time;
            (hit.time, hit.distance, hit.location) =
                (time, hit.distance * time, start + delta * time);
            (hit.normal, hit.impact_normal) = (contact.normal, impact_normal);
            (hit.impact_point, hit.collider) = (start + contact.point, Some(contact.source.0));
        }
        hit.blocking = hit.collider.is_some();
        hit
    }
}
