//! Probes each edge before any bot goes there, so that the likeliest places are tried first.

use super::features::{Target, TargetKind};
use super::{Context, map_all};
use crate::collision::{Filter, InitialOverlaps};
use crate::math::{flat, flat_direction};
use glam::DVec3;

/// Pushes that may bring a capsule clear of the sides of a hole, and the room that each leaves, in
/// centimetres.
const NUDGES: u32 = 6;
const CLEARANCE: f64 = 0.1;

/// Capsule radii of play, beyond which an opening is wide enough for any bot to fall into.
const NARROW: f64 = 3.0;

/// Capsule radii from an edge at which the ground on each side is measured.
const BESIDE: f64 = 1.3;

/// Centimetres. Heights this close are level.
const LEVEL: f64 = 1.0;

/// What a target's rank is multiplied by. The lower it is, the sooner a bot goes there.
const POCKET: f64 = 0.03;
const STEP: f64 = 0.2;
const HIDDEN: f64 = 6.0;

impl Context {
    /// The middle of a narrow opening on one side of an edge, if a capsule fits into it.
    fn pocket(&self, target: Target, across: DVec3) -> Option<DVec3> {
        let (capsule, all) = (self.params.capsule(false), Filter::default());
        let mut center = target.point + across * (capsule.radius + CLEARANCE);
        for nudge in 0.. {
            let hit = self.scene.penetration(capsule, center, all);
            if !hit.blocking {
                break;
            }
            if nudge == NUDGES || flat(hit.normal).length() < 0.5 {
                return None;
            }
            center += flat_direction(hit.normal) * (hit.penetration_depth + CLEARANCE);
        }
        let centered = |center: DVec3, way: DVec3| {
            let side = |sign: f64| {
                let end = center + way * (sign * NARROW * capsule.radius);
                let hit =
                    self.scene.sweep(capsule, center, end, all, InitialOverlaps::IgnoreLeaving);
                hit.blocking.then_some(hit.location)
            };
            Some(side(1.0)?.midpoint(side(-1.0)?))
        };
        centered(center, across).map(|center| centered(center, target.along).unwrap_or(center))
    }

    /// A target's kind, and the factor on its rank.
    fn classify(&self, target: Target) -> (TargetKind, f64) {
        let across = target.along.cross(DVec3::Z);
        if across == DVec3::ZERO {
            return (TargetKind::Edge, 1.0);
        }
        if let Some(middle) = self.pocket(target, across).or_else(|| self.pocket(target, -across)) {
            return (TargetKind::Pocket(middle), POCKET);
        }
        let above = target.point + DVec3::Z * LEVEL;
        let sides =
            [across, -across].map(|way| above + way * (BESIDE * self.params.capsule_radius));
        let reach = DVec3::Z * (self.params.max_step_height + LEVEL);
        let ground = sides.map(|side| self.scene.ray(side, side - reach, Filter::default()));
        let is_lower =
            |side: &usize| ground[*side].blocking && ground[*side].distance > 2.0 * LEVEL;
        if let Some(low) = (0..2).find(is_lower) {
            return (TargetKind::Step(flat_direction(above - sides[low])), STEP);
        }
        let is_seam = ground.iter().all(|hit| hit.is_valid_blocking())
            && !self.scene.ray(sides[0], sides[1], Filter::default()).blocking;
        let is_covered = self
            .scene
            .ray(above - across * LEVEL, above + across * LEVEL, Filter::default())
            .blocking;
        let has_no_floor = ground.iter().all(|hit| !hit.is_valid_blocking());
        (TargetKind::Edge, if is_seam || (is_covered && has_no_floor) { HIDDEN } else { 1.0 })
    }

    /// Classifies up to this many targets, and puts them in order.
    pub fn rank_targets(&mut self, most: usize) {
        let targets = &self.features.targets;
        let kinds = map_all(&targets[..most.min(targets.len())], |&target| self.classify(target));
        for (target, (kind, weight)) in self.features.targets.iter_mut().zip(kinds) {
            (target.kind, target.rank) = (kind, target.rank * weight);
        }
        self.features.targets.sort_by(|a, b| a.rank.total_cmp(&b.rank));
    }
}
