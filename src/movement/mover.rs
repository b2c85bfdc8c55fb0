//! One character during one update: its state, its surroundings and its traced queries.

use super::constants::{EDGE_REJECT_DISTANCE, EPSILON, WALKABLE_SLACK};
use super::game::Calls;
use super::level::AddedSurfaces;
use super::root_motion::RootMotionRequest;
use super::triggers::Path;
use super::{Input, Level, Mode, Params, RuleChanges, State, Surface, TriggerEvent};
use crate::collision::{Budget, Capsule, Collider, Filter, Hit, InitialOverlaps, Nearby, Scene};
use crate::math::slope_degrees;
use crate::movement::trace::{Detail, Event, Function, Guard, Observer, Purpose};
use glam::DVec3;
use std::sync::Arc;

/// A character in the middle of an update. A game's [`Hooks`](super::Hooks) move it with the
/// same building blocks that the built-in modes use.
pub struct Mover<'a> {
    pub(super) state: &'a mut State,
    pub(super) params: &'a Params,
    pub(super) level: &'a Level,
    pub(super) added_surfaces: &'a AddedSurfaces,
    pub(super) scene: &'a Scene,
    pub(super) nearby: &'a mut Nearby,
    pub(super) budget: &'a mut Budget,
    pub(super) observer: Option<&'a mut dyn Observer>,
    /// Present while someone looks into this character's tick. There is then an observer too.
    pub(super) detail: Option<&'a Arc<Detail>>,
    /// Present in a level that has hooks.
    pub(super) calls: Option<&'a Calls>,
    pub(super) filter: Filter,
    /// A simulated proxy has a slightly smaller capsule, and gentler push-outs.
    pub(super) is_proxy: bool,
    pub(super) input: Input,
    pub(super) acceleration: DVec3,
    /// How hard the stick is pushed, from 0 to 1.
    pub(super) effort: f64,
    /// The position jumped, so velocity must not be derived from it.
    pub(super) teleported: bool,
    /// The floor must be looked for, whatever bAlwaysCheckFloor says.
    pub(super) must_check_floor: bool,
    /// The corrected rules that have decided something in this world.
    pub(super) rule_changes: &'a mut RuleChanges,
    /// Time slices so far in this update, in all modes.
    pub(super) iterations: u32,
    pub(super) apex_attempts: u32,
    pub(super) root_motion: RootMotionRequest,
    pub(super) path: &'a mut Path,
    pub(super) trigger_events: &'a mut Vec<TriggerEvent>,
}

/// The capsule of a character, which as a proxy is shrunk to absorb rounding.
#[inline]
pub(super) fn capsule_of(level: &Level, params: &Params, state: &State, is_proxy: bool) -> Capsule {
    let full = match level.declarations().own_half_height(&state.game) {
        Some(half_height) => Capsule::new(params.capsule_radius, half_height),
        None => params.capsule(state.crouched),
    };
    if !is_proxy {
        return full;
    }
    let radius = (full.radius - params.net_proxy_shrink_radius).max(full.radius / 2.0);
    Capsule::new(radius, full.half_height - params.net_proxy_shrink_half_height)
}

/// Contacts nearer the axis than this are under the capsule rather than beside it.
pub(super) fn interior_radius(radius: f64) -> f64 {
    (radius - EDGE_REJECT_DISTANCE).max(EDGE_REJECT_DISTANCE + EPSILON)
}

impl<'a> Mover<'a> {
    /// The character now.
    pub fn state(&self) -> &State {
        self.state
    }

    /// Its settings.
    pub fn params(&self) -> &'a Params {
        self.params
    }

    /// The level that it is in.
    pub fn level(&self) -> &'a Level {
        self.level
    }

    /// What the player asks for in this update.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Its capsule now.
    #[inline]
    pub fn capsule(&self) -> Capsule {
        capsule_of(self.level, self.params, self.state, self.is_proxy)
    }

    /// Whether a hit is on a surface that it can stand on.
    #[inline]
    pub fn is_walkable(&self, hit: &Hit) -> bool {
        let z = hit.impact_normal.z;
        hit.is_valid_blocking() && z >= EPSILON && z >= self.walkable_z(hit) - WALKABLE_SLACK
    }

    /// Sweeps its capsule between two points, without moving it.
    #[track_caller]
    pub fn probe(&mut self, purpose: Purpose, start: DVec3, end: DVec3) -> Hit {
        self.probe_with(purpose, self.capsule(), start, end)
    }

    /// A sweep that is not traced.
    #[inline]
    pub(super) fn query(
        &mut self,
        capsule: Capsule,
        start: DVec3,
        end: DVec3,
        initial: InitialOverlaps,
    ) -> Hit {
        self.scene.sweep_among(
            (self.nearby, self.budget),
            capsule,
            start,
            end,
            &self.filter,
            initial,
        )
    }

    /// A sweep that any overlap blocks, and whose numbers may come from a hook.
    #[inline(always)]
    fn checked_query(&mut self, capsule: Capsule, start: DVec3, end: DVec3) -> Hit {
        let sum = || {
            (start.abs() + end.abs()).element_sum()
                + capsule.radius.abs()
                + capsule.half_height.abs()
        };
        if self.is_in_hook() && !self.accepts("a part of the query", &[sum()]) {
            return Hit::clear(self.state.position, self.state.position);
        }
        self.query(capsule, start, end, InitialOverlaps::Block)
    }

    /// As [`probe`](Self::probe), with any capsule.
    #[inline(always)]
    #[track_caller]
    pub fn probe_with(
        &mut self,
        purpose: Purpose,
        capsule: Capsule,
        start: DVec3,
        end: DVec3,
    ) -> Hit {
        let hit = self.checked_query(capsule, start, end);
        let stop = hit.location;
        trace!(self, Event::Sweep { purpose, label: None, capsule, flat_base: None, hit, stop });
        hit
    }

    /// Casts a ray between two points.
    #[track_caller]
    pub fn line(&mut self, purpose: Purpose, start: DVec3, end: DVec3) -> Hit {
        let hit = self.checked_query(Capsule::new(0.0, 0.0), start, end);
        trace!(self, Event::Line { purpose, label: None, hit });
        hit
    }

    /// The deepest overlap of a capsule at a place, and the way out. The hit is clear if there is none.
    #[track_caller]
    pub fn overlap(&mut self, purpose: Purpose, capsule: Capsule, position: DVec3) -> Hit {
        let hit = self.checked_query(capsule, position, position);
        trace!(
            self,
            Event::Overlap { purpose, label: None, capsule, position, blocked: hit.blocking }
        );
        hit
    }

    #[track_caller]
    pub(super) fn fits(&mut self, purpose: Purpose, capsule: Capsule, position: DVec3) -> bool {
        !self.overlap(purpose, capsule, position).blocking
    }

    /// Runs `body` with other things left out of its queries.
    #[inline]
    pub(super) fn filtered<T>(&mut self, filter: Filter, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.filter, filter);
        let result = body(self);
        self.filter = outer;
        result
    }

    /// Runs `body` among shapes that are posed otherwise.
    pub(super) fn in_scene(&mut self, scene: &Scene, body: impl FnOnce(&mut Mover<'_>)) {
        body(&mut Mover {
            scene,
            state: self.state,
            nearby: self.nearby,
            budget: self.budget,
            observer: self.observer.as_mut().map(|observer| &mut **observer as &mut dyn Observer),
            rule_changes: self.rule_changes,
            path: self.path,
            trigger_events: self.trigger_events,
            ..*self
        });
    }

    /// Gives whether a guard is on, and if so reports that it acts. Ask only where it decides something.
    #[inline]
    #[track_caller]
    pub(super) fn guards(&mut self, guard: Guard) -> bool {
        let is_on = guard.is_on(self.params);
        if is_on {
            trace!(self, Event::Guard { guard, position: self.state.position });
        }
        is_on
    }

    /// How it treats what a query struck.
    #[inline]
    pub fn surface(&self, collider: Option<Collider>) -> Surface {
        self.added_surfaces.of(self.level, collider)
    }

    #[inline]
    fn walkable_z(&self, hit: &Hit) -> f64 {
        self.surface(hit.collider).walkable_z(self.params.walkable_floor_z())
    }

    pub(super) fn walkable_angle(&self, hit: &Hit) -> f64 {
        slope_degrees(self.walkable_z(hit))
    }

    pub(super) fn is_on_ground(&self) -> bool {
        self.state.mode.is_on_ground()
    }

    pub(super) fn is_falling(&self) -> bool {
        self.state.mode == Mode::Falling
    }

    /// The lowest point of its capsule.
    pub fn feet(&self) -> DVec3 {
        self.state.position - DVec3::Z * self.capsule().half_height
    }

    #[inline(never)]
    #[track_caller]
    pub(super) fn emit(&mut self, mut event: Event) {
        if self.calls.is_some() {
            self.report_running_hook();
            self.apply_label(&mut event);
        }
        if let Some(observer) = &mut self.observer {
            observer.event(event);
        }
        if let Some(detail) = self.detail().filter(|_| !matches!(event, Event::Enter { .. })) {
            detail.push(event, self.site());
        }
    }

    /// Runs `body` as a named function, of both the outline and the whole tree.
    #[inline]
    #[track_caller]
    pub(super) fn span<T>(&mut self, function: Function, body: impl FnOnce(&mut Self) -> T) -> T {
        let _call = self.call(function);
        self.outline(function, body)
    }

    /// As `span`, where `body` names itself in the whole tree.
    #[inline]
    pub(super) fn outline<T>(
        &mut self,
        function: Function,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        trace!(self, Event::Enter { function });
        let result = body(self);
        if let Some(observer) = &mut self.observer {
            observer.leave();
        }
        result
    }
}
