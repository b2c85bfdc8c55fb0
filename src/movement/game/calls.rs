//! Calling the hooks: their order, their place in the trace, and what happens when one fails.

use super::{Hook, HookError, HookResult, Hooks};
use crate::collision::{Budget, Hit};
use crate::math::is_bounded;
use crate::movement::trace::{Call, Event, Function, Label, Site};
use crate::movement::{Mode, Mover, Params, State, StepError};
use glam::DVec3;
use std::cell::{Cell, OnceCell, RefCell};

/// Hooks running inside one another. More means that `mode_changed` changes the mode without end.
const MAX_DEPTH: u32 = 16;

/// Writes of the settings in one update. Each keeps a copy of them until the update ends.
const MAX_PARAM_WRITES: usize = 256;

impl Hook {
    fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The function under which the trace shows what it does, if it has one of its own.
    fn function(self) -> Option<Function> {
        Some(match self {
            Self::CanJump => Function::CanJump,
            Self::BeforeMovement => Function::UpdateCharacterStateBeforeMovement,
            Self::CalcVelocity => Function::CalcVelocity,
            Self::SimulateCustom => Function::PhysCustom,
            Self::ModeChanged => Function::OnMovementModeChanged,
            Self::Landed => Function::Landed,
            Self::Hit => Function::HandleImpact,
            Self::AfterMovement => Function::UpdateCharacterStateAfterMovement,
            Self::Trigger => Function::UpdateOverlaps,
            _ => return None,
        })
    }
}

/// A level's hooks, each with a bit for every method that it overrides.
#[derive(Default)]
pub struct HookList {
    entries: Vec<(Box<dyn Hooks>, u32)>,
    overridden: u32,
}

impl HookList {
    pub fn push(&mut self, hooks: Box<dyn Hooks>) {
        let overridden = Hook::ALL.iter().filter(|&&hook| hooks.overrides(hook));
        let bits = overridden.fold(0, |bits, hook| bits | hook.bit());
        self.overridden |= bits;
        self.entries.push((hooks, bits));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.overridden == 0
    }

    #[inline]
    pub fn overrides(&self, hook: Hook) -> bool {
        self.overridden & hook.bit() != 0
    }

    fn overriding(&self, hook: Hook) -> impl Iterator<Item = &dyn Hooks> {
        let entries = self.entries.iter().filter(move |(_, bits)| bits & hook.bit() != 0);
        entries.map(|(hooks, _)| &**hooks)
    }
}

/// A list of settings that only grows, because `Mover::params` lends each for the whole update.
#[derive(Default)]
struct WrittenParams(OnceCell<Box<(Params, WrittenParams)>>);

/// What the hooks of one update share. It is made only in a level that has hooks.
#[derive(Default)]
pub struct Calls {
    /// Where the character began.
    start: DVec3,
    /// The hook that is running, or else the last one that ran.
    current: Cell<Option<Hook>>,
    /// A bit for each hook that is running, and how many are.
    running: Cell<u32>,
    depth: Cell<u32>,
    /// The running hook's function, until it reports something. A silent hook stays out of the trace.
    unreported: Cell<Option<Function>>,
    pub(super) label: Cell<Option<Label>>,
    /// The line of a script that is running, or else the last one that ran.
    pub(super) line: Cell<Option<u32>>,
    /// Work done by hooks that can't reach the budget, because they only read.
    pub(super) owed: Cell<u32>,
    /// Their events, and how many of those are in the trace.
    pub(super) postponed: RefCell<Vec<Event>>,
    reported: Cell<usize>,
    /// The character's, for as long as the update lasts.
    #[cfg(feature = "tools")]
    pub(in crate::movement) surroundings: RefCell<super::Surroundings>,
    /// For `Hooks::hit`, each with the velocity at the time.
    impacts: RefCell<Vec<(Hit, DVec3)>>,
    params: WrittenParams,
    failure: OnceCell<(Hook, HookError)>,
}

impl Calls {
    #[inline]
    pub fn new(state: &State) -> Self {
        Self { start: state.position, ..Self::default() }
    }

    /// Fails the present hook. Only the first failure counts.
    pub(super) fn fail(&self, error: HookError) {
        if let Some(hook) = self.current.get() {
            let _ = self
                .failure
                .set((hook, HookError { line: error.line.or(self.line.get()), ..error }));
        }
    }

    #[cold]
    fn fail_for_bad_number(&self, what: &str) {
        self.fail(HookError::new(format!("{what} is not a finite number, or is beyond 10¹²")));
    }

    /// Ends the update, and gives the error of a hook that failed. Bad settings or a made-up hit can
    /// spoil the state by way of the stock rules, and the character is then put back, at rest.
    #[inline]
    pub fn finish(
        self,
        character: usize,
        state: &mut State,
        budget: &mut Budget,
    ) -> Option<StepError> {
        budget.spend(self.owed.get() as usize);
        if !state.is_finite() {
            self.fail_for_bad_number("the position, velocity or yaw that it leads to");
            (state.position, state.velocity) = (self.start, DVec3::ZERO);
            state.yaw = if state.yaw.is_finite() { state.yaw } else { 0.0 };
        }
        self.failure.into_inner().map(|(hook, error)| StepError::Hook { character, hook, error })
    }

    /// Keeps settings until the update ends. `None` if too many are kept already.
    pub(super) fn keep(&self, params: Params) -> Option<&Params> {
        let mut last = &self.params;
        for _ in 0..MAX_PARAM_WRITES {
            match last.0.get() {
                Some(next) => last = &next.1,
                None => {
                    return Some(&last.0.get_or_init(|| Box::new((params, Default::default()))).0);
                }
            }
        }
        self.fail(HookError::new(format!(
            "the settings are written over {MAX_PARAM_WRITES} times in one update"
        )));
        None
    }

    /// Marks a hook as running, unless it may not. Gives what `end` needs.
    fn begin(&self, hook: Hook) -> Option<(Option<Hook>, u32)> {
        let running = self.running.get();
        let reentered = running & hook.bit() != 0 && hook != Hook::ModeChanged;
        if self.depth.get() == MAX_DEPTH {
            self.fail(HookError::new(format!("hooks call one another over {MAX_DEPTH} deep")));
        }
        if reentered || self.failure.get().is_some() {
            return None;
        }
        self.running.set(running | hook.bit());
        self.depth.set(self.depth.get() + 1);
        Some((self.current.replace(Some(hook)), running))
    }

    fn end(&self, (outer, running): (Option<Hook>, u32)) {
        self.running.set(running);
        self.depth.set(self.depth.get() - 1);
        if running != 0 {
            self.current.set(outer);
        }
    }
}

/// Calls one set of hooks, and gives true if the later ones are not to be asked.
type Ask<'f, 'a> = &'f mut dyn FnMut(&dyn Hooks, &mut Mover<'a>) -> HookResult<bool>;

impl<'a> Mover<'a> {
    #[inline]
    pub(in crate::movement) fn has_hook(&self, hook: Hook) -> bool {
        self.level.hooks.overrides(hook)
    }

    /// Calls a hook of every set in turn, until one gives true. Gives whether one did.
    #[inline]
    #[track_caller]
    pub(in crate::movement) fn offer_to_hooks(
        &mut self,
        hook: Hook,
        mut ask: impl FnMut(&dyn Hooks, &mut Self) -> HookResult<bool>,
    ) -> bool {
        self.has_hook(hook) && self.call_in_turn(hook, &mut ask)
    }

    /// Calls a hook of every set.
    #[inline]
    #[track_caller]
    pub(in crate::movement) fn call_hooks(
        &mut self,
        hook: Hook,
        mut call: impl FnMut(&dyn Hooks, &mut Self) -> HookResult,
    ) {
        self.offer_to_hooks(hook, |hooks, mover| call(hooks, mover).map(|()| false));
    }

    #[inline(never)]
    #[track_caller]
    fn call_in_turn(&mut self, hook: Hook, ask: Ask<'_, 'a>) -> bool {
        let Some(calls) = self.calls else { return false };
        let Some(outer) = calls.begin(hook) else { return false };
        let function = if self.observer.is_some() { hook.function() } else { None };
        if function.is_some() {
            self.report_running_hook();
            calls.unreported.set(function);
        }
        // The stock rule has named CalcVelocity in the whole tree already.
        let _call = match function {
            Some(function) if hook != Hook::CalcVelocity => self.call(function),
            _ => Call::UNRECORDED,
        };
        let mut handled = false;
        for hooks in self.level.hooks.overriding(hook) {
            handled = ask(hooks, self).unwrap_or_else(|error| {
                calls.fail(error);
                false
            });
            if handled || calls.failure.get().is_some() {
                break;
            }
        }
        if function.is_some()
            && calls.unreported.take().is_none()
            && let Some(observer) = &mut self.observer
        {
            observer.leave();
        }
        calls.end(outer);
        handled
    }

    /// Passes an amount through a hook of every set.
    #[inline(never)]
    pub(in crate::movement) fn amount_from_hooks(
        &self,
        hook: Hook,
        stock: f64,
        ask: fn(&dyn Hooks, &Mover<'_>, f64) -> HookResult<f64>,
    ) -> f64 {
        let Some(calls) = self.calls else { return stock };
        let Some(outer) = calls.begin(hook) else { return stock };
        let mut amount = stock;
        for hooks in self.level.hooks.overriding(hook) {
            match ask(hooks, self, amount) {
                Ok(answer) if is_bounded(answer) => amount = answer.max(0.0),
                Ok(_) => calls.fail_for_bad_number("the answer"),
                Err(error) => calls.fail(error),
            }
        }
        calls.end(outer);
        amount
    }

    #[inline]
    pub(in crate::movement) fn is_in_hook(&self) -> bool {
        self.calls.is_some_and(|calls| calls.running.get() != 0)
    }

    /// Whether numbers that a hook gave can be simulated with. If not, that hook fails.
    #[inline]
    pub(in crate::movement) fn accepts(&self, what: &str, numbers: &[f64]) -> bool {
        let usable = !self.is_in_hook() || numbers.iter().copied().all(is_bounded);
        if !usable && let Some(calls) = self.calls {
            calls.fail_for_bad_number(what);
        }
        usable
    }

    /// Opens the running hook's function in the trace, and adds postponed events, if that is still to do.
    pub(in crate::movement) fn report_running_hook(&mut self) {
        let detail = self.detail();
        let (Some(calls), Some(observer)) = (self.calls, &mut self.observer) else { return };
        if let Some(function) = calls.unreported.take() {
            observer.event(Event::Enter { function });
        }
        let postponed = calls.postponed.borrow();
        for &event in &postponed[calls.reported.replace(postponed.len())..] {
            observer.event(event);
            if let Some(detail) = detail {
                let line = event.script_line().or(calls.line.get()).unwrap_or(1);
                detail.push(event, Site { file: "script", line });
            }
        }
    }

    pub(in crate::movement) fn on_mode_changed(&mut self, from: Mode, from_custom: Option<usize>) {
        self.call_hooks(Hook::ModeChanged, |hooks, mover| {
            hooks.mode_changed(mover, from, from_custom)
        });
    }

    /// Keeps a hit for `Hooks::hit`. Calling it now would let it change a move that is half made.
    #[inline]
    pub(in crate::movement) fn handle_impact(&self, hit: &Hit) {
        if self.has_hook(Hook::Hit)
            && hit.is_valid_blocking()
            && let Some(calls) = self.calls.filter(|_| !self.is_in_hook())
        {
            calls.impacts.borrow_mut().push((*hit, self.state.velocity));
        }
    }

    #[inline(never)]
    pub(in crate::movement) fn report_impacts(&mut self) {
        for (hit, velocity) in self.calls.map(|calls| calls.impacts.take()).unwrap_or_default() {
            self.call_hooks(Hook::Hit, |hooks, mover| hooks.hit(mover, &hit, velocity));
        }
    }
}
