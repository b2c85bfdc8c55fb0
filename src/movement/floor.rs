//! Finding the floor, perching on its edge, and hovering at the right height above it.

use super::constants::{
    EDGE_REJECT_DISTANCE, EPSILON, MAX_FLOOR_DIST, MIN_FLOOR_DIST, REST_FLOOR_DIST,
    STEP_HEIGHT_SLACK,
};
use super::mover::interior_radius;
use super::{Floor, Mover};
use crate::collision::{Capsule, Hit, InitialOverlaps, UprightBox};
use crate::movement::trace::{
    Event, FloorReport, FloorVerdict, Function, Guard, Mechanism, Purpose,
};
use glam::DVec3;

/// Shares of the capsule's straight part cut from it for the first and second floor sweeps, so
/// that they start clear of a floor which the real capsule touches or is in.
const FIRST_SHRINK: f64 = 0.1;
const RETRY_SHRINK: f64 = 0.9;

/// Centimetres. The narrowest perch capsule.
const MIN_PERCH_RADIUS: f64 = 0.11;

/// Centimetres. With no more than this under it, a capsule that touches an edge is on the ground
/// beside that edge. It is twice the floor gap, as a level move leaves a slope a little.
const BESIDE_EDGE_GAP: f64 = 2.0 * MAX_FLOOR_DIST;

/// The half width of the flat base, in capsule radii. Its corners are just inside the capsule's side.
const FLAT_BASE_SHARE: f64 = 0.707;

/// Degrees. The flat base is swept with its corners on the world's axes, and then with its sides.
const FLAT_BASE_YAWS: [f64; 2] = [45.0, 0.0];

/// One look downward, by a capsule and then perhaps a line.
struct Search {
    from: DVec3,
    radius: f64,
    sweep_reach: f64,
    line_reach: f64,
    purpose: Purpose,
    retry_purpose: Purpose,
}

impl Floor {
    fn from_sweep(hit: Hit, floor_dist: f64, walkable: bool) -> Self {
        Self { blocking: hit.is_valid_blocking(), walkable, floor_dist, hit, ..Self::default() }
    }

    /// Whether the sweep found it, farther than `radius` from the capsule's axis.
    fn touches_beyond(&self, radius: f64) -> bool {
        self.hit.is_valid_blocking() && !self.line_trace && self.hit.contact_offset() > radius
    }

    /// Whether a height adjustment would leave the capsule where it is.
    pub(super) fn is_at_resting_gap(&self) -> bool {
        // The line found the floor at a good distance, and only the sweep is too close: it touched
        // a wall. Rising away from that contact would climb the wall.
        let gap = self.distance();
        let against_wall =
            self.line_trace && self.floor_dist < MIN_FLOOR_DIST && gap >= MIN_FLOOR_DIST;
        against_wall || (MIN_FLOOR_DIST..=MAX_FLOOR_DIST).contains(&gap)
    }

    /// What it is, when perching does not come into it.
    fn verdict(&self) -> FloorVerdict {
        match self {
            Self { line_trace: true, .. } => FloorVerdict::FoundByLine,
            Self { walkable: true, .. } => FloorVerdict::Walkable,
            Self { hit: Hit { start_penetrating: true, .. }, .. } => FloorVerdict::Penetrating,
            Self { blocking: true, .. } => FloorVerdict::TooSteep,
            _ => FloorVerdict::None,
        }
    }

    /// Takes the surface from another hit, and keeps where the sweep touched.
    fn rescued_by(self, surface: &Hit, line_dist: f64) -> Self {
        let hit = Hit {
            start_penetrating: false,
            penetration_depth: 0.0,
            normal: surface.normal,
            impact_normal: surface.impact_normal,
            collider: surface.collider,
            ..self.hit
        };
        Self { blocking: true, walkable: true, line_trace: true, line_dist, hit, ..self }
    }
}

impl Mover<'_> {
    /// Looks for the floor under the capsule.
    ///
    /// 1. Decide how far down to look.
    /// 2. Measure the distance to whatever is there.
    /// 3. If that is an edge under the capsule's rim, ask whether it may perch on it.
    /// 4. Report the verdict.
    pub fn find_floor(&mut self) -> Floor {
        self.span(Function::FindFloor, |mover| {
            // 1. The reach.
            let reach = mover.floor_reach();

            // 2. The distance.
            let (position, capsule) = (mover.state.position, mover.capsule());
            let mut floor = mover.floor_within(reach);

            // 3. Perching.
            let perch_radius = mover.perch_radius();
            let verdict = match perch_radius {
                Some(radius) if floor.touches_beyond(radius) => {
                    mover.perch(&mut floor, radius, reach)
                }
                _ => floor.verdict(),
            };

            // 4. The report.
            let snaps = mover.params.enable_floor_snapping;
            if !snaps && verdict == FloorVerdict::None && mover.is_on_ground() {
                trace!(mover, Event::SwitchedOff { mechanism: Mechanism::FloorSnapping });
            }
            trace!(
                mover,
                Event::Floor(FloorReport {
                    position,
                    capsule,
                    flat_base: mover.params.use_flat_base_for_floor_checks,
                    reach,
                    floor,
                    perch_radius,
                    contact_offset: floor.hit.contact_offset(),
                    walkable_angle: mover.walkable_angle(&floor.hit),
                    verdict,
                })
            );
            floor
        })
    }

    /// Whatever is under the capsule within `reach`, with no perching and no report.
    #[inline]
    pub(super) fn floor_within(&mut self, reach: f64) -> Floor {
        self.compute_floor_dist(&Search {
            from: self.state.position,
            radius: self.capsule().radius,
            sweep_reach: reach,
            line_reach: reach,
            purpose: Purpose::Floor,
            retry_purpose: Purpose::FloorRetry,
        })
    }

    /// How far below the feet a floor counts. A walker looks a step down and a little more, so that
    /// it keeps to stairs and slopes. In the air it looks a little less.
    #[inline]
    fn floor_reach(&self) -> f64 {
        let step =
            if self.params.enable_floor_snapping { self.params.max_step_height } else { 0.0 };
        let slack = if self.is_on_ground() { MAX_FLOOR_DIST + EPSILON } else { -MAX_FLOOR_DIST };
        (step + slack).max(MAX_FLOOR_DIST)
    }

    /// Sweeps a shortened capsule down. `floor_dist` is how far the real capsule could drop.
    #[inline(always)]
    fn floor_sweep(&mut self, search: &Search, purpose: Purpose, radius: f64, share: f64) -> Floor {
        let body = self.capsule();
        let shrink = body.half_axis() * share;
        let length = search.sweep_reach + shrink;
        let capsule = Capsule::new(radius, body.half_height - shrink);
        let end = search.from - DVec3::Z * length;
        let hit = match self.params.use_flat_base_for_floor_checks {
            true => self.sweep_flat_base(purpose, capsule, search.from, end),
            false => self.probe_with(purpose, capsule, search.from, end),
        };
        let distance = (hit.time * length - shrink).max(-body.radius.max(MAX_FLOOR_DIST));
        Floor::from_sweep(hit, distance, self.is_walkable(&hit))
    }

    /// Sweeps a box in a capsule's place and, only if that meets nothing, the same box turned.
    #[cold]
    fn sweep_flat_base(
        &mut self,
        purpose: Purpose,
        capsule: Capsule,
        start: DVec3,
        end: DVec3,
    ) -> Hit {
        let half_size = DVec3::splat(capsule.radius * FLAT_BASE_SHARE).with_z(capsule.half_height);
        let mut hit = Hit::default();
        for &yaw in &FLAT_BASE_YAWS {
            let (shape, among) =
                (UprightBox { half_size, yaw }, (Some(&mut *self.nearby), &mut *self.budget));
            hit = self.scene.sweep_box_among(
                among,
                shape,
                start,
                end,
                &self.filter,
                InitialOverlaps::Block,
            );
            let (flat_base, stop) = (Some(shape), hit.location);
            trace!(self, Event::Sweep { purpose, label: None, capsule, flat_base, hit, stop });
            if hit.blocking {
                break;
            }
        }
        hit
    }

    /// Measures the distance to the floor, with up to three queries.
    ///
    /// 1. Sweep the capsule down.
    /// 2. If that began inside something or only grazed a wall, sweep a narrower, shorter one.
    /// 3. If it found nothing to stand on, cast a line down the capsule's axis.
    fn compute_floor_dist(&mut self, search: &Search) -> Floor {
        let _call = self.call(Function::ComputeFloorDist);
        // 1. The sweep.
        let mut floor = self.floor_sweep(search, search.purpose, search.radius, FIRST_SHRINK);

        // 2. The narrower sweep.
        let hit = &floor.hit;
        let narrower = search.radius - EDGE_REJECT_DISTANCE - EPSILON;
        let grazed_wall = hit.blocking && hit.contact_offset() >= interior_radius(search.radius);
        if (hit.start_penetrating || grazed_wall) && narrower > EPSILON {
            floor = self.floor_sweep(search, search.retry_purpose, narrower, RETRY_SHRINK);
        }

        // 3. The line. It is thinner than any sweep, so it can't hit where they missed.
        if floor.hit.blocking
            && (!floor.walkable || self.may_be_refused_step(&floor.hit, search.from))
        {
            self.rescue_by_line(search, &mut floor);
        }
        floor
    }

    /// Takes the floor from a line down the axis, if that finds a better one than the sweep did.
    fn rescue_by_line(&mut self, search: &Search, swept: &mut Floor) {
        let body = self.capsule();
        let length = body.half_height + search.line_reach;
        let line = self.line(search.purpose, search.from, search.from - DVec3::Z * length);
        let line_dist = (line.distance - body.half_height).max(-body.radius.max(MAX_FLOOR_DIST));
        let rescues = line.time > 0.0
            && self.is_walkable(&line)
            && (!swept.walkable || self.stands_below_refused_step(&swept.hit, &line, line_dist));
        if rescues && (!swept.walkable || self.guards(Guard::EdgeCreep)) {
            *swept = swept.rescued_by(&line, line_dist);
        }
    }

    /// Whether a step-up from a floor at `floor_z` onto this contact would be refused.
    fn is_refused_step(&self, hit: &Hit, floor_z: f64) -> bool {
        let allowed = self.surface(hit.collider).can_step_up_on;
        let limit = if allowed { self.params.max_step_height } else { 0.0 };
        hit.impact_point.z - floor_z > limit + STEP_HEIGHT_SLACK
    }

    /// A quick test for `stands_below_refused_step`, which saves the line trace nearly everywhere.
    fn may_be_refused_step(&self, hit: &Hit, center: DVec3) -> bool {
        let lowest_floor = center.z - self.capsule().half_height - BESIDE_EDGE_GAP;
        self.is_on_ground()
            && self.params.guard_edge_creep
            && (self.params.use_flat_base_for_floor_checks
                || !hit.normal.abs_diff_eq(hit.impact_normal, EPSILON))
            && self.is_refused_step(hit, lowest_floor)
    }

    /// Whether the capsule stands on the ground that `line` found, beside a step that it may not
    /// climb. Its round bottom overhangs a low step's edge, so the sweep finds that edge first. If
    /// the edge counted as the floor, height adjustments would lift the capsule up the step.
    fn stands_below_refused_step(&self, edge: &Hit, line: &Hit, line_dist: f64) -> bool {
        let slope_clearance = self.capsule().radius * (1.0 / line.impact_normal.z - 1.0);
        // A flat base touches a plain slope above where the line does, and that is no step.
        let on_same_slope = self.params.use_flat_base_for_floor_checks
            && (edge.impact_point - line.impact_point).dot(line.impact_normal) <= STEP_HEIGHT_SLACK;
        line_dist - slope_clearance <= BESIDE_EDGE_GAP
            && !on_same_slope
            && self.is_refused_step(edge, line.impact_point.z)
    }

    /// Contacts farther than this from the axis can't hold the capsule alone.
    fn perch_radius(&self) -> Option<f64> {
        let threshold = self.params.perch_radius_threshold;
        (threshold > EDGE_REJECT_DISTANCE)
            .then(|| (self.capsule().radius - threshold).max(MIN_PERCH_RADIUS))
    }

    /// Judges a contact on the rim by whether a narrower capsule finds ground not far below it.
    fn perch(&mut self, floor: &mut Floor, radius: f64, reach: f64) -> FloorVerdict {
        let body = self.capsule();
        let allowed =
            reach + if self.is_on_ground() { self.params.perch_additional_height } else { 0.0 };
        let contact_height =
            (floor.hit.impact_point.z - (floor.hit.location.z - body.half_height)).max(0.0);
        let ground = self.compute_floor_dist(&Search {
            from: floor.hit.location,
            radius,
            // The extra radius finds an edge that is level with the contact but beside the tip.
            sweep_reach: allowed + body.radius,
            line_reach: (allowed - contact_height).max(0.0),
            purpose: Purpose::Perch,
            retry_purpose: Purpose::Perch,
        });
        if !ground.walkable || contact_height + ground.floor_dist > allowed {
            floor.walkable = false;
            return FloorVerdict::PerchRefused;
        }
        // Rising to the resting gap must not lift the capsule out of reach of that ground.
        if REST_FLOOR_DIST - floor.floor_dist + ground.floor_dist >= allowed {
            floor.floor_dist = REST_FLOOR_DIST;
        }
        if !floor.walkable {
            *floor = floor.rescued_by(&ground.hit, floor.floor_dist.max(MIN_FLOOR_DIST));
        }
        FloorVerdict::Perched
    }

    /// Returns the capsule to the middle of the floor-gap band if it has left the band.
    pub(super) fn adjust_floor_height(&mut self) {
        let floor = &self.state.floor;
        let gap = floor.distance();
        if !floor.walkable || floor.is_at_resting_gap() {
            return;
        }
        self.span(Function::AdjustFloorHeight, |mover| {
            let start = mover.state.position;
            let hit = mover.safe_move(Purpose::HeightAdjust, DVec3::Z * (REST_FLOOR_DIST - gap));
            let moved = mover.state.position.z - start.z;
            mover.state.floor.floor_dist += moved;
            if mover.state.floor.line_trace {
                mover.state.floor.line_dist += moved;
            }
            // A move down that is blocked has found a nearer floor. But if the capsule was only pushed
            // out of an overlap, the old floor stays: `come_to_rest` takes a floor that was found from
            // the present position as proof that the height is right.
            let only_pushed = hit.trace_start != start && hit.trace_start == mover.state.position;
            if gap > REST_FLOOR_DIST && mover.is_walkable(&hit) && !only_pushed {
                mover.state.floor =
                    Floor::from_sweep(hit, mover.state.position.z - hit.location.z, true);
            }
            mover.teleported |= gap < 0.0;
            trace!(mover, Event::HeightAdjust { gap, moved });
        });
    }
}
