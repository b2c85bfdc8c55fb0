//! A level with characters in it: one peer's whole picture of the game.

use super::constants::MIN_TICK_TIME;
use super::mover::capsule_of;
use super::triggers::Path;
use super::{Input, Level, Mode, Mover, Params, State, StepError, TriggerEvent};
use crate::collision::{Budget, Capsule, Filter, Nearby, Scene, cost};
use crate::math::{Random, wrap_degrees};
use crate::movement::trace::{Function, Observer};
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
    /// A walker with no floor starts falling.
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
    nearby: Nearby,
}

/// Characters in a level. A clone is a snapshot, and shares the level.
///
/// Characters are named by the index that [`spawn`](Self::spawn) gave; any other index panics.
#[derive(Clone)]
pub struct World {
    level: Arc<Level>,
    scene: Scene,
    characters: Vec<Character>,
    trigger_events: Vec<TriggerEvent>,
    /// Empty between updates. It is kept so that they need not allocate.
    path: Path,
    budget: Budget,
}

impl World {
    /// An empty world at time 0.
    pub fn new(level: Arc<Level>) -> Self {
        let scene = Scene::new(level.geometry.clone());
        Self {
            level,
            scene,
            characters: Vec::new(),
            trigger_events: Vec::new(),
            path: Path::new(),
            budget: Budget::UNLIMITED,
        }
    }

    /// Adds a character, settles it on its floor, and gives its index.
    pub fn spawn(&mut self, params: Params, spawn: Spawn) -> usize {
        let index = self.characters.len();
        let state = State {
            position: spawn.position,
            velocity: spawn.velocity,
            yaw: wrap_degrees(spawn.yaw),
            mode: Mode::Falling,
            random: Random(index as u64),
            ..State::default()
        };
        // A crowd with one set of settings shares it, which keeps it in the processor's cache.
        let twin = self.characters.last().filter(|last| *last.params == params);
        let params = twin.map_or_else(|| Arc::new(params), |twin| twin.params.clone());
        self.characters.push(Character {
            state,
            params,
            is_proxy: false,
            nearby: Nearby::default(),
        });
        self.with_mover(index, None, |mover| mover.enter_first_mode(spawn.mode));
        index
    }

    /// Moves a character for `dt` seconds. An observer is told every query and decision.
    pub fn perform_movement(
        &mut self,
        character: usize,
        input: &Input,
        dt: f64,
        observer: Option<&mut dyn Observer>,
    ) {
        if !dt.is_finite() || dt < MIN_TICK_TIME {
            return;
        }
        self.with_mover(character, observer, |mover| {
            mover.input = *input;
            mover.span(Function::PerformMovement, |mover| {
                mover.perform_movement(dt);
                mover.raise_trigger_events(character);
            });
        });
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

    /// Gives the reason, if the world has stopped updating its characters.
    #[inline]
    pub fn check(&self) -> Result<(), StepError> {
        if self.budget.is_overrun() { Err(StepError::OverBudget) } else { Ok(()) }
    }

    /// The level.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The shapes and capsules, for queries of your own.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// How many characters there are.
    pub fn character_count(&self) -> usize {
        self.characters.len()
    }

    /// A character's state.
    pub fn state(&self, character: usize) -> &State {
        &self.characters[character].state
    }

    /// Replaces a character's state, as to rewind it.
    pub fn set_state(&mut self, character: usize, state: State) {
        self.edit(character, |held| *held = state);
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
        self.edit(character, |state| {
            if state.mode.is_on_ground() {
                state.position.z += growth;
            }
        });
    }

    /// A character's capsule now.
    #[inline]
    pub fn capsule(&self, character: usize) -> Capsule {
        let Character { state, params, is_proxy, .. } = &self.characters[character];
        capsule_of(params, state.crouched, *is_proxy)
    }

    /// Replaces a character's velocity in its next update, and starts a fall.
    pub fn launch(&mut self, character: usize, velocity: DVec3) {
        self.characters[character].state.pending_launch = Some(velocity);
    }

    /// Adds to a character's velocity in its next update.
    pub fn add_impulse(&mut self, character: usize, velocity: DVec3) {
        self.characters[character].state.pending_impulse += velocity;
    }

    /// Moves a character without a sweep. It keeps its velocity, and leaves its base.
    pub fn teleport(&mut self, character: usize, position: DVec3) {
        self.with_mover(character, None, |mover| {
            mover.state.teleported_from = Some(mover.state.position);
            mover.set_position(position);
            mover.state.base = None;
            mover.state.crushed = false;
            mover.state.teleports = mover.state.teleports.wrapping_add(1);
            if mover.is_on_ground() {
                mover.settle_on_ground();
                mover.come_to_rest();
            }
        });
    }

    /// Changes a character's mode.
    pub fn set_mode(&mut self, character: usize, mode: Mode) {
        self.with_mover(character, None, |mover| {
            mover.choose_mode(mode);
            mover.come_to_rest();
        });
    }

    /// Starts one of the level's clips or root-motion sources.
    pub fn play(&mut self, character: usize, action: usize) {
        self.with_mover(character, None, |mover| mover.start_action(action));
    }

    /// Takes the trigger events raised since the last call.
    pub fn take_trigger_events(&mut self) -> Vec<TriggerEvent> {
        std::mem::take(&mut self.trigger_events)
    }

    pub(crate) fn edit(&mut self, character: usize, change: impl FnOnce(&mut State)) {
        change(&mut self.characters[character].state);
        self.place_capsule(character);
    }

    pub(crate) fn make_proxy(&mut self, character: usize) {
        self.characters[character].is_proxy = true;
        self.place_capsule(character);
    }

    /// Moves a simulated proxy on by its last known velocity.
    pub(crate) fn simulate_movement(
        &mut self,
        character: usize,
        dt: f64,
        observer: Option<&mut dyn Observer>,
    ) {
        self.with_mover(character, observer, |mover| {
            mover.span(Function::SimulateMovement, |mover| mover.simulate_movement(dt));
        });
    }

    /// Carries a character with its base, between the moves that its client sends.
    pub(crate) fn follow_base(&mut self, character: usize) {
        if self.state(character).base.is_some() {
            self.with_mover(character, None, |mover| mover.update_based_movement());
        }
    }

    pub(crate) fn trigger_event_count(&self) -> usize {
        self.trigger_events.len()
    }

    pub(crate) fn shared_params(&self, character: usize) -> Arc<Params> {
        self.characters[character].params.clone()
    }

    /// Runs moves whose trigger events were raised already, or are not this peer's to raise.
    pub(crate) fn silently<T>(&mut self, character: usize, body: impl FnOnce(&mut Self) -> T) -> T {
        let (raised, checked) = (self.trigger_events.len(), self.state(character).triggers_checked);
        let result = body(self);
        self.trigger_events.truncate(raised);
        self.characters[character].state.triggers_checked = checked;
        result
    }

    /// Finds the floor again after the network replaced the state, without moving the character.
    pub(crate) fn refresh_floor(&mut self, character: usize) {
        self.with_mover(character, None, |mover| {
            let walks =
                mover.state.mode == Mode::Walking || (mover.is_proxy && mover.is_on_ground());
            mover.state.floor = if walks { mover.find_floor() } else { Default::default() };
        });
    }

    #[inline]
    fn place_capsule(&mut self, character: usize) {
        self.scene.place_capsule(
            character,
            self.capsule(character),
            self.state(character).position,
        );
    }

    fn with_mover(
        &mut self,
        character: usize,
        observer: Option<&mut dyn Observer>,
        body: impl FnOnce(&mut Mover<'_>),
    ) {
        // An update looks through the volumes a few times, for water and ladders.
        self.budget.spend(cost::UPDATE + self.level.volumes().len());
        if self.budget.is_overrun() {
            return self.place_capsule(character);
        }
        let Character { state, params, is_proxy, nearby } = &mut self.characters[character];
        body(&mut Mover {
            state,
            params,
            level: &self.level,
            scene: &self.scene,
            nearby,
            budget: &mut self.budget,
            observer: observer.map(|observer| observer as &mut dyn Observer),
            filter: Filter { character: Some(character), ..Filter::default() },
            is_proxy: *is_proxy,
            input: Input::default(),
            acceleration: DVec3::ZERO,
            effort: 0.0,
            teleported: false,
            iterations: 0,
            apex_attempts: 0,
            drive: Default::default(),
            path: &mut self.path,
            trigger_events: &mut self.trigger_events,
        });
        self.path.clear();
        self.place_capsule(character);
    }
}
