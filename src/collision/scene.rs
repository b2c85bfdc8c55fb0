//! The geometry at one moment, with the characters' capsules in it, and the queries against it.

use super::body::Primitive;
use super::probe::{Overlap, Probe, Touch};
use super::round::Round;
use super::select::{Contact, Earliest, Overlaps};
use super::tolerance::PARALLEL;
use super::triangle::Triangle;
use super::{Capsule, Collider, Geometry, Hit, Pose};
use glam::{DQuat, DVec3};
use std::sync::Arc;

/// What a query leaves out. The default leaves out nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Filter {
    /// The character that asks.
    pub character: Option<usize>,
    /// One more collider, such as the platform that carries it.
    pub collider: Option<Collider>,
    /// Every shape of the level.
    pub level: bool,
    /// Every shape that stands still.
    pub fixed: bool,
    /// Every character.
    pub characters: bool,
}

/// What a sweep makes of the things that it starts inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InitialOverlaps {
    /// Any of them blocks it.
    Block,
    /// Those that it is moving out of are ignored.
    IgnoreLeaving,
    /// All of them are ignored.
    Ignore,
}

/// Geometry posed at one time, plus capsules. A clone shares the geometry.
#[derive(Clone, Debug)]
pub struct Scene {
    geometry: Arc<Geometry>,
    time: f64,
    poses: Vec<Pose>,
    capsules: Vec<Round>,
}

/// A primitive near a query, with the query in the primitive's space.
struct Candidate<'a> {
    collider: Collider,
    primitive: Primitive<'a>,
    probe: &'a Probe,
    /// From that space to the world's, for a moving shape.
    rotation: Option<DQuat>,
}

impl Candidate<'_> {
    fn to_world(&self, vector: DVec3) -> DVec3 {
        self.rotation.map_or(vector, |rotation| rotation * vector)
    }

    fn overlap(&self) -> Option<Overlap> {
        let Overlap { depth, normal, point } = self.primitive.overlap(self.probe)?;
        Some(Overlap { depth, normal: self.to_world(normal), point: self.to_world(point) })
    }

    fn contact(&self, touch: &Touch) -> Contact {
        let (impact_normal, triangle) = match self.primitive {
            Primitive::Round(_) => (touch.normal, None),
            Primitive::Polyhedron(solid) => (solid.impact_normal(self.probe, touch), None),
            Primitive::Triangle(Triangle { corners, normal }) => {
                let normal = if normal.dot(touch.normal) < 0.0 { -normal } else { normal };
                let corners = corners.map(|corner| self.to_world(corner));
                (normal, Some(Triangle { corners, normal: self.to_world(normal) }))
            }
        };
        Contact {
            collider: self.collider,
            time: touch.time,
            normal: self.to_world(touch.normal),
            point: self.to_world(touch.point),
            impact_normal: self.to_world(impact_normal),
            triangle,
        }
    }
}

impl Scene {
    /// The geometry at time 0, with no capsules.
    pub fn new(geometry: Arc<Geometry>) -> Self {
        let poses = geometry.moving_shapes().map(|shape| geometry.pose(shape, 0.0)).collect();
        Self { geometry, time: 0.0, poses, capsules: Vec::new() }
    }

    /// The shapes.
    pub fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    /// The time at which the moving shapes are posed, in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Poses the moving shapes.
    pub fn set_time(&mut self, time: f64) {
        self.time = time;
        for (pose, shape) in self.poses.iter_mut().zip(self.geometry.moving_shapes()) {
            *pose = self.geometry.pose(shape, time);
        }
    }

    /// Where a shape is now, if it is one that moves.
    pub fn moving_pose(&self, shape: usize) -> Option<Pose> {
        self.geometry.slot(shape).map(|slot| self.poses[slot])
    }

    /// Moves a character's capsule, or adds it if `index` is the next one.
    pub(crate) fn place_capsule(&mut self, index: usize, capsule: Capsule, center: DVec3) {
        let round = Round { center, radius: capsule.radius, half_axis: capsule.half_axis() };
        match self.capsules.get_mut(index) {
            Some(held) => *held = round,
            None => self.capsules.push(round),
        }
    }

    fn near(&self, probe: &Probe, filter: Filter, visit: &mut dyn FnMut(Candidate<'_>)) {
        let mut offer = |collider, primitive: Primitive<'_>, probe: &Probe, rotation| {
            if filter.collider != Some(collider) {
                visit(Candidate { collider, primitive, probe, rotation });
            }
        };
        let bounds = probe.bounds();
        if !filter.level && !filter.fixed {
            let fixed = &self.geometry.fixed;
            fixed.near(probe, |shape, primitive| {
                offer(Collider::Shape(shape), primitive, probe, None)
            });
        }
        if !filter.level {
            for (moving, pose) in self.geometry.moving.iter().zip(&self.poses) {
                if bounds.grown(moving.radius).contains(pose.position) {
                    let local = probe.in_space_of(pose);
                    moving.body.near(&local, |shape, primitive| {
                        offer(Collider::Shape(shape), primitive, &local, Some(pose.rotation));
                    });
                }
            }
        }
        if !filter.characters {
            for (index, round) in self.capsules.iter().enumerate() {
                if filter.character != Some(index) && bounds.intersects(&round.bounds()) {
                    offer(Collider::Character(index), Primitive::Round(*round), probe, None);
                }
            }
        }
    }

    /// Sweeps a capsule. Of the initial overlaps that count, the one most opposed to the motion
    /// is the hit; with none, the first contact is.
    pub fn sweep(
        &self,
        capsule: Capsule,
        start: DVec3,
        end: DVec3,
        filter: Filter,
        initial: InitialOverlaps,
    ) -> Hit {
        let probe = Probe::new(capsule, start, end);
        let direction = probe.delta.normalize_or_zero();
        let mut overlaps = Overlaps::default();
        let mut earliest = Earliest::new(probe.delta);
        self.near(&probe, filter, &mut |candidate| {
            if let Some(overlap) = candidate.overlap() {
                // Each primitive is convex, so a capsule that is leaving one can't meet it again.
                let blocks = match initial {
                    InitialOverlaps::Block => true,
                    InitialOverlaps::IgnoreLeaving => overlap.normal.dot(direction) <= PARALLEL,
                    InitialOverlaps::Ignore => false,
                };
                if blocks {
                    overlaps.add(candidate.collider, overlap);
                }
                return;
            }
            let touch = if capsule.radius > 0.0 {
                candidate.primitive.sweep(candidate.probe)
            } else {
                candidate.primitive.ray(candidate.probe)
            };
            if let Some(touch) = touch.filter(|touch| earliest.wants(touch.time)) {
                earliest.add(candidate.contact(&touch));
            }
        });

        let clear = Hit::clear(start, end);
        if let Some((collider, overlap)) = overlaps.choose(direction) {
            return Hit {
                time: 0.0,
                distance: 0.0,
                blocking: true,
                start_penetrating: true,
                penetration_depth: overlap.depth,
                location: start,
                impact_point: start + overlap.point,
                normal: overlap.normal,
                impact_normal: overlap.normal,
                collider: Some(collider),
                ..clear
            };
        }
        earliest.choose().map_or(clear, |contact| Hit {
            time: contact.time,
            distance: clear.distance * contact.time,
            blocking: true,
            location: start + probe.delta * contact.time,
            impact_point: start + contact.point,
            normal: contact.normal,
            impact_normal: contact.impact_normal,
            collider: Some(contact.collider),
            ..clear
        })
    }

    /// Casts a ray. One that starts inside a solid reports an initial overlap.
    pub fn ray(&self, start: DVec3, end: DVec3, filter: Filter) -> Hit {
        self.sweep(Capsule::new(0.0, 0.0), start, end, filter, InitialOverlaps::Block)
    }

    /// Whether a capsule overlaps anything.
    pub fn overlaps(&self, capsule: Capsule, center: DVec3, filter: Filter) -> bool {
        let mut found = false;
        self.near(&Probe::new(capsule, center, center), filter, &mut |candidate| {
            found = found || candidate.overlap().is_some();
        });
        found
    }

    /// Everything that a capsule overlaps anywhere on a path, in the order met, each once.
    pub(crate) fn crossed(&self, capsule: Capsule, start: DVec3, end: DVec3) -> Vec<Collider> {
        let mut met = Vec::new();
        self.near(&Probe::new(capsule, start, end), Filter::default(), &mut |candidate| {
            let touch = || candidate.primitive.sweep(candidate.probe).map(|touch| touch.time);
            if let Some(time) = candidate.overlap().map(|_| 0.0).or_else(touch) {
                met.push((time, candidate.collider));
            }
        });
        let mut ordered = Vec::new();
        while let Some(&(_, next)) =
            met.iter().min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        {
            met.retain(|&(_, collider)| collider != next);
            ordered.push(next);
        }
        ordered
    }

    /// A capsule's deepest overlap and the way out of it. The hit is clear if there is none.
    pub fn penetration(&self, capsule: Capsule, center: DVec3, filter: Filter) -> Hit {
        self.sweep(capsule, center, center, filter, InitialOverlaps::Block)
    }
}
