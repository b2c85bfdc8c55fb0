//! Where a capsule can stand in a level, and how far it can walk from there.

use crate::collision::{Capsule, Filter, Hit, InitialOverlaps, Scene};
use crate::math::turned;
use crate::movement::constants::REST_FLOOR_DIST;
use crate::movement::{Level, Params};
use crate::scenario::level::LevelSpec;
use crate::tools::parse::Read;
use crate::tools::wording::rounded;
use glam::DVec3;

/// Centimetres searched below a camera or a marker.
const DEEPEST_DROP: f64 = 100_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub position: DVec3,
    pub yaw: f64,
}

pub struct Ground {
    level: Level,
    scene: Scene,
    pub capsule: Capsule,
    pub walkable_z: f64,
    pub step: f64,
}

impl Ground {
    pub fn new(spec: &LevelSpec, params: &Params) -> Read<Self> {
        let level = spec.build(None)?;
        let scene = Scene::new(level.geometry().clone());
        let (capsule, walkable_z) = (params.capsule(false), params.walkable_floor_z());
        Ok(Self { level, scene, capsule, walkable_z, step: params.max_step_height })
    }

    fn sweep(&self, start: DVec3, delta: DVec3) -> Hit {
        let initial = InitialOverlaps::Block;
        self.scene.sweep(self.capsule, start, start + delta, Filter::default(), initial)
    }

    /// Where a capsule that is lowered from `start` comes to rest, if that is on a floor.
    fn land(&self, start: DVec3, depth: f64) -> Option<DVec3> {
        let hit = self.sweep(start, DVec3::Z * -depth);
        let least = self.level.surface(hit.collider).walkable_z(self.walkable_z);
        let rest = hit.location + DVec3::Z * REST_FLOOR_DIST;
        let rest = rest.map(|length| rounded(length, super::space::PLACES));
        let is_floor = hit.is_valid_blocking() && hit.impact_normal.z.min(hit.normal.z) >= least;
        (is_floor && !self.scene.overlaps(self.capsule, rest, Filter::default())).then_some(rest)
    }

    /// Where a capsule stands on a point of the ground.
    pub fn stand_on(&self, point: DVec3, normal_z: f64) -> Option<DVec3> {
        let Capsule { radius, half_height } = self.capsule;
        let resting = half_height + radius * (1.0 / normal_z - 1.0) + REST_FLOOR_DIST;
        // From as low as can be, for a low ceiling; then from higher, for rough ground.
        [0.0, radius].into_iter().find_map(|extra| {
            self.land(point + DVec3::Z * (resting + extra), 2.0 * (radius + REST_FLOOR_DIST))
        })
    }

    /// The standing place under a point in the air, such as a camera.
    pub fn beneath(&self, above: Place) -> Option<Place> {
        let start = above.position + DVec3::Z * REST_FLOOR_DIST;
        let hit = self.scene.ray(start, start - DVec3::Z * DEEPEST_DROP, Filter::default());
        let point = hit.is_valid_blocking().then_some(hit.impact_point)?;
        let position = self.stand_on(point, hit.impact_normal.z.abs().max(self.walkable_z))?;
        Some(Place { position, ..above })
    }

    /// A standing place within a capsule's width of a point that has none, as at the foot of a wall.
    pub fn beside(&self, point: Place) -> Option<Place> {
        let from = point.position + DVec3::Z * self.step;
        let ways = [1.0, 2.0].into_iter().flat_map(|radii| {
            (0..8).map(move |eighth| turned(DVec3::X * radii, f64::from(45 * eighth)))
        });
        ways.map(|way| from + way * self.capsule.radius)
            .filter(|&to| !self.scene.ray(from, to, Filter::default()).blocking)
            .find_map(|position| self.beneath(Place { position, ..point }))
    }

    /// Whether nothing higher than a step is between two points of the ground.
    pub fn is_clear_between(&self, from: DVec3, to: DVec3) -> bool {
        let lift = DVec3::Z * (self.step + REST_FLOOR_DIST);
        !self.scene.ray(from + lift, to + lift, Filter::default()).blocking
    }

    /// How many strides of half a capsule's height can be taken, over steps and with ground underfoot.
    pub fn strides(&self, start: DVec3, yaw: f64, most: usize) -> usize {
        let stride = turned(DVec3::X, yaw) * self.capsule.half_height;
        let next = |&from: &DVec3| {
            let clear = |lift: &f64| !self.sweep(from + DVec3::Z * *lift, stride).blocking;
            let lift = [0.0, self.step].into_iter().find(clear)?;
            self.land(from + stride + DVec3::Z * lift, lift + self.step + 2.0 * REST_FLOOR_DIST)
        };
        std::iter::successors(next(&start), next).take(most).count()
    }
}
