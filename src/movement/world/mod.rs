//! A level with characters in it: one peer's whole picture of the game.

mod detail;
mod editing;
mod for_peers;
#[cfg(feature = "tools")]
mod recorded;

use super::constants::MIN_TICK_TIME;
use super::game::Calls;
#[cfg(feature = "tools")]
use super::game::Surroundings;
use super::level::AddedSurfaces;
use super::mover::capsule_of;
use super::triggers::Path;
use super::{
    Input, LaunchOverride, Level, Mode, Mover, Params, RuleChanges, State, StepError, TriggerEvent,
    Variable,
};
use crate::collision::{Budget, Capsule, Filter, Nearby, Scene, cost};
use crate::math::{Random, all_bounded, is_bounded, wrap_degrees};
use crate::movement::trace::{Cause, Detail, Function, Observer};
use glam::DVec3;
use std::sync::Arc;

/// How a character starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Spawn {
    /// The capsule's centre.
    pub position: DVec3,
    /// Centimetres a second.
    pub velocity: DVec3,
    /// Degrees.
    pub yaw: f64,
    /// Walking stands for its DefaultLandMovementMode. A walker with no floor starts falling.
    pub mode: Mode,
}

impl Spawn {
    /// Standing still at a place, facing +X.
    pub fn at(position: DVec3) -> Self {
        Self { position, ..Self::default() }
    }
}

#[derive(Clone)]
struct Character {
    state: State,
    params: Arc<Params>,
    is_proxy: bool,
    removed: bool,
    nearby: Nearby,
    #[cfg(feature = "tools")]
    surroundings: Surroundings,
}

/// Characters in a level. A clone is a snapshot of the characters and the shapes, and shares the
/// level.
///
/// Characters are named by the index that [`spawn`](Self::spawn) gave; any other index panics.
/// A call that is given a number which is not finite does nothing, unless it says otherwise.
#[derive(Clone)]
pub struct World {
    level: Arc<Level>,
    scene: Scene,
    added_surfaces: AddedSurfaces,
    characters: Vec<Character>,
    trigger_events: Vec<TriggerEvent>,
    /// Empty between updates. It is kept so that they need not allocate.
    path: Path,
    budget: Budget,
    /// The error of the hook that stopped the world.
    failure: Option<Arc<StepError>>,
    rule_changes: RuleChanges,
    detail: Option<Arc<Detail>>,
}

impl World {
    /// An empty world at time 0.
    pub fn new(level: Arc<Level>) -> Self {
        let scene = Scene::new(level.geometry.clone());
        Self {
            level,
            scene,
            added_surfaces: AddedSurfaces::default(),
            characters: Vec::new(),
            trigger_events: Vec::new(),
            path: Path::new(),
            budget: Budget::UNLIMITED,
            failure: None,
            rule_changes: RuleChanges::default(),
            detail: None,
        }
    }

    /// Adds a character, settles it on its floor, and gives its index. A position, velocity or
    /// yaw that is not finite is taken as zero.
    pub fn spawn(&mut self, params: Params, spawn: Spawn) -> usize {
        let index = self.characters.len();
        let or_zero = |vector| if all_bounded(vector) { vector } else { DVec3::ZERO };
        let state = State {
            position: or_zero(spawn.position),
            velocity: or_zero(spawn.velocity),
            yaw: if spawn.yaw.is_finite() { wrap_degrees(spawn.yaw) } else { 0.0 },
            game: self.level.declarations().initial_state(),
            mode: Mode::Falling,
            random: Random(index as u64),
            shapes_met_at: self.scene.time(),
            ..State::default()
        };
        let mode = if spawn.mode == Mode::Walking {
            params.default_land_movement_mode
        } else {
            spawn.mode
        };
        // A crowd with one set of settings shares it, which keeps it in the processor's cache.
        let twin = self.characters.last().filter(|last| *last.params == params);
        let params = twin.map_or_else(|| Arc::new(params), |twin| twin.params.clone());
        self.characters.push(Character {
            state,
            params,
            is_proxy: false,
            removed: false,
            nearby: Nearby::default(),
            #[cfg(feature = "tools")]
            surroundings: Surroundings::default(),
        });
        self.with_mover(index, None, |mover| {
            mover.snap_to_plane_at_start();
            mover.enter_first_mode(mode);
        });
        index
    }

    /// Moves a character for `dt` seconds. An observer is told every query and decision.
    /// A part of the input that is not finite is taken to be at rest.
    pub fn perform_movement(
        &mut self,
        character: usize,
        input: &Input,
        dt: f64,
        observer: Option<&mut dyn Observer>,
    ) {
        if !is_bounded(dt) || dt < MIN_TICK_TIME {
            return;
        }
        self.scene.count_update();
        self.with_mover(character, observer, |mover| {
            mover.input = *input;
            mover.input.make_finite(mover.state.yaw);
            mover.outline(Function::PerformMovement, |mover| {
                mover.perform_movement(dt);
                mover.raise_trigger_events(character);
                mover.handle_late_launch();
            });
        });
    }

    /// As [`perform_movement`](Self::perform_movement), and then [`check`](Self::check).
    pub fn try_perform_movement(
        &mut self,
        character: usize,
        input: &Input,
        dt: f64,
        observer: Option<&mut dyn Observer>,
    ) -> Result<(), StepError> {
        self.perform_movement(character, input, dt, observer);
        self.check()
    }

    /// Makes one safe move from anywhere, in no mode and no time, for a figure of it.
    #[cfg(all(feature = "live", target_arch = "wasm32"))]
    pub(crate) fn move_alone(
        &mut self,
        character: usize,
        from: DVec3,
        to: DVec3,
        observer: &mut dyn Observer,
    ) {
        self.with_mover(character, Some(observer), |mover| {
            mover.set_position(from);
            mover.safe_move(crate::movement::trace::Purpose::Move, to - from);
        });
    }

    /// Poses the moving shapes. Call it before each round of moves, with the time at their end.
    pub fn set_time(&mut self, seconds: f64) {
        self.budget.spend(cost::POSE * self.scene.moving_count());
        if !self.budget.is_overrun() {
            self.scene.set_time(seconds);
        }
    }

    /// Limits the work of all calls from now on. There is no limit at first.
    ///
    /// The update that overruns it ends without collision and later ones do nothing, so once
    /// [`check`](Self::check) fails, go back to a snapshot.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// What is left of the budget.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// Gives the reason, if the world has stopped updating its characters: its budget is overrun,
    /// or a hook has failed. That hook's update was finished by the stock rules.
    #[inline]
    pub fn check(&self) -> Result<(), StepError> {
        match &self.failure {
            _ if self.budget.is_overrun() => Err(StepError::OverBudget),
            Some(error) => Err(StepError::clone(error)),
            None => Ok(()),
        }
    }

    /// Forgets a hook's failure, so that characters move again.
    pub fn resume(&mut self) {
        self.failure = None;
    }

    /// The level as it was built, without any edits since.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The shapes and capsules, for queries of your own.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// How many characters have been spawned. Removed ones are counted.
    pub fn character_count(&self) -> usize {
        self.characters.len()
    }

    /// A character's state.
    pub fn state(&self, character: usize) -> &State {
        &self.characters[character].state
    }

    /// Replaces a character's state, as to rewind it.
    pub fn set_state(&mut self, character: usize, state: State) {
        self.replace_state(character, Cause::Game, state);
    }

    /// Writes one of a character's declared variables from outside a move, on this peer alone.
    pub fn set_variable(&mut self, character: usize, variable: Variable, value: f64) {
        self.characters[character].state.game.set(variable, value);
    }

    /// A character's settings.
    pub fn params(&self, character: usize) -> &Params {
        &self.characters[character].params
    }

    /// Replaces a character's settings. On the ground, a new capsule keeps its feet in place.
    pub fn set_params(&mut self, character: usize, params: Params) {
        let before = self.capsule(character);
        self.characters[character].params = Arc::new(params);
        let growth = self.capsule(character).half_height - before.half_height;
        self.change(character, Cause::Game, &mut |state| {
            if state.mode.is_on_ground() {
                state.position.z += growth;
            }
        });
    }

    /// A character's capsule now.
    #[inline]
    pub fn capsule(&self, character: usize) -> Capsule {
        let Character { state, params, is_proxy, .. } = &self.characters[character];
        capsule_of(&self.level, params, state, *is_proxy)
    }

    /// Replaces a character's velocity in its next update, and starts a fall.
    pub fn launch(&mut self, character: usize, velocity: DVec3) {
        if all_bounded(velocity) {
            self.characters[character].state.pending_launch = Some(velocity);
        }
    }

    /// As [`launch`](Self::launch), but adds its present velocity in the parts that are not overridden.
    pub fn launch_with(&mut self, character: usize, velocity: DVec3, overrides: LaunchOverride) {
        self.launch(character, overrides.applied(velocity, self.state(character).velocity));
    }

    /// Pushes a character for its next update, in kg·cm/s². Its mass divides the force.
    pub fn add_force(&mut self, character: usize, force: DVec3) {
        if all_bounded(force) {
            self.characters[character].state.pending_force += force;
        }
    }

    /// As [`add_impulse`](Self::add_impulse), but in kg·cm/s, so its mass divides it.
    pub fn add_momentum(&mut self, character: usize, impulse: DVec3) {
        self.add_impulse(character, impulse / self.params(character).mass);
    }

    /// Adds to a character's velocity in its next update.
    pub fn add_impulse(&mut self, character: usize, velocity: DVec3) {
        if all_bounded(velocity) {
            self.characters[character].state.pending_impulse += velocity;
        }
    }

    /// Moves a character without a sweep. It keeps its velocity, and leaves its base.
    pub fn teleport(&mut self, character: usize, position: DVec3) {
        if !all_bounded(position) {
            return;
        }
        self.with_mover(character, None, |mover| {
            mover.state.teleported_from = Some(mover.state.position);
            mover.set_position(position);
            mover.state.base = None;
            mover.state.crushed = false;
            mover.state.teleports = mover.state.teleports.wrapping_add(1);
            mover.state.shapes_met_at = mover.scene.time();
            mover.on_teleported();
        });
    }

    /// Changes a character's mode.
    pub fn set_mode(&mut self, character: usize, mode: Mode) {
        self.with_mover(character, None, |mover| {
            mover.choose_mode(mode);
            mover.come_to_rest();
        });
    }

    /// Changes a character to the custom mode with this index.
    pub fn set_custom_mode(&mut self, character: usize, index: usize) {
        self.with_mover(character, None, |mover| mover.set_custom_mode(index));
    }

    /// Starts one of the level's clips or root-motion sources.
    pub fn play(&mut self, character: usize, action: usize) {
        self.with_mover(character, None, |mover| mover.start_action(action));
    }

    /// Takes the trigger events raised since the last call.
    pub fn take_trigger_events(&mut self) -> Vec<TriggerEvent> {
        std::mem::take(&mut self.trigger_events)
    }

    /// The corrected rules that have decided anything in this world so far.
    pub(crate) fn rule_changes(&self) -> RuleChanges {
        self.rule_changes
    }

    /// For all but the position and the velocity, which go through `change`.
    pub(crate) fn edit(&mut self, character: usize, change: impl FnOnce(&mut State)) {
        change(&mut self.characters[character].state);
        self.place_capsule(character);
    }

    #[inline]
    fn place_capsule(&mut self, character: usize) {
        if self.has_character(character) {
            self.scene.place_capsule(
                character,
                self.capsule(character),
                self.state(character).position,
            );
        }
    }

    #[cfg(feature = "tools")]
    pub(super) fn surroundings_mut(&mut self, character: usize) -> &mut Surroundings {
        &mut self.characters[character].surroundings
    }

    /// Counts the times that a script has moved a character, or changed how it moves.
    #[cfg(feature = "tools")]
    pub(crate) fn script_acts(&self, character: usize) -> u32 {
        self.characters[character].surroundings.acts
    }

    pub(super) fn with_mover(
        &mut self,
        character: usize,
        observer: Option<&mut dyn Observer>,
        body: impl FnOnce(&mut Mover<'_>),
    ) {
        // An update looks through the volumes a few times, for water and ladders.
        self.budget.spend(cost::UPDATE + self.level.volumes().len());
        let held = &mut self.characters[character];
        let detail = detail::of(&self.detail, character);
        let mut unheard = detail::Unheard;
        let observer = match observer {
            Some(observer) => Some(observer as &mut dyn Observer),
            None => detail.map(|_| &mut unheard as &mut dyn Observer),
        };
        let Character { state, params, is_proxy, removed, nearby, .. } = held;
        if self.budget.is_overrun() || self.failure.is_some() || *removed {
            return self.place_capsule(character);
        }
        let with_hooks = (!self.level.hooks.is_empty()).then(|| Calls::new(state));
        #[cfg(feature = "tools")]
        let mut swap_surroundings = || {
            if let Some(calls) = &with_hooks {
                std::mem::swap(&mut held.surroundings, &mut calls.surroundings.borrow_mut());
            }
        };
        #[cfg(feature = "tools")]
        swap_surroundings();
        body(&mut Mover {
            state,
            params,
            level: &self.level,
            scene: &self.scene,
            added_surfaces: &self.added_surfaces,
            nearby,
            budget: &mut self.budget,
            observer,
            detail,
            calls: with_hooks.as_ref(),
            filter: Filter::default().asked_by(character),
            is_proxy: *is_proxy,
            input: Input::default(),
            acceleration: DVec3::ZERO,
            effort: 0.0,
            teleported: false,
            must_check_floor: false,
            rule_changes: &mut self.rule_changes,
            iterations: 0,
            apex_attempts: 0,
            root_motion: Default::default(),
            path: &mut self.path,
            trigger_events: &mut self.trigger_events,
        });
        #[cfg(feature = "tools")]
        swap_surroundings();
        if let Some(error) =
            with_hooks.and_then(|calls| calls.finish(character, state, &mut self.budget))
        {
            self.failure = Some(Arc::new(error));
        }
        self.path.clear();
        self.place_capsule(character);
    }
}
