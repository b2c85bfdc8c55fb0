//! What must hold in every update of a character, judged from its trace and its states.

use crate::distance::Path;
use crate::height::Ceiling;
use crate::machines;
use crate::solids::{PieceId, Solids};
use std::collections::BTreeMap;
use sweeplab::DVec3;
use sweeplab::collision::{Capsule, Hit};
use sweeplab::movement::{Mode, State};
use sweeplab::net::{MoveKind, MoveTrace};
use sweeplab::trace::{CrouchOutcome, Event, Function, Guard, Purpose, PushOutcome};

/// Centimetres. How far one swept move may go into anything, or deeper into it.
const DENT: f64 = 1e-3;

/// Centimetres. How deep an update may end in fixed geometry, which also bounds a sum of dents.
const INSIDE: f64 = 0.1;

/// Centimetres. A platform carries its rider this far, or less, without a sweep.
const UNSWEPT_CARRY: f64 = 4e-4;

/// Seconds. Times that differ by less are the same but for rounding.
const SAME_TIME: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    NoPanic,
    Finite,
    EveryMoveIsSwept,
    NoCrossing,
    NotInside,
    AtRest,
    BelowApex,
    WithinAStep,
    StaysAboard,
    NotPassedThrough,
    OwnerAgrees,
    GuardsAreReported,
}

#[derive(Debug)]
pub struct Fault {
    pub rule: Rule,
    pub character: usize,
    pub detail: String,
}

pub fn require(holds: bool, rule: Rule, detail: impl FnOnce() -> String) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(Fault { rule, character: 0, detail: detail() }) }
}

/// How often things were met, which shows that the rules had something to judge.
#[derive(Default)]
pub struct Tally(pub [u64; Seen::ALL.len()]);

macro_rules! seen {
    ($($name:ident)+) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Seen { $($name),+ }
        impl Seen { pub const ALL: &[Self] = &[$(Self::$name),+]; }
    };
}
seen!(Ticks Walking Falling Swimming Flying NavWalking Custom SweptMoves BlockedMoves StepUps
    TwoWallMoves PushOuts Carries Rests UnwalkableHits PassagesChecked FastShapes UnrealUpdates ReplayedMoves
    Agreements UnguardedReruns);

impl Tally {
    pub fn add(&mut self, seen: Seen) {
        self.0[seen as usize] += 1;
    }

    pub fn totals(&self) -> BTreeMap<String, u64> {
        Seen::ALL.iter().map(|seen| format!("{seen:?}")).zip(self.0).collect()
    }
}

/// A sweep that moved the capsule, as opposed to one that only looked.
pub fn as_move(event: &Event) -> Option<(Purpose, Capsule, &Hit, DVec3)> {
    use Purpose::*;
    match event {
        Event::Sweep { purpose: Floor | FloorRetry | Perch | Ledge | Crouch, .. } => None,
        Event::Sweep { purpose, capsule, hit, stop, .. } => Some((*purpose, *capsule, hit, *stop)),
        _ => None,
    }
}

pub fn standing(capsule: Capsule, at: DVec3) -> Path {
    Path { from: at, to: at, half_axis: capsule.half_height - capsule.radius }
}

/// Follows one character in one view.
#[derive(Default)]
pub struct Oracle {
    /// Unreal's rules keep only some of the promises.
    is_guarded: bool,
    /// The shapes' time in its last update.
    last_time: Option<f64>,
    /// The fixed pieces that it was put into without a sweep, and has not yet left.
    buried_in: Vec<PieceId>,
    /// Everywhere that it has been in this update, since a move may be undone.
    visited: Vec<DVec3>,
    ceiling: Ceiling,
    last: Option<((DVec3, bool), DVec3, Mode)>,
    /// The last update met something that moves, or had root motion, and either may leave a trace.
    stirred: bool,
}

impl Oracle {
    pub fn new(is_guarded: bool) -> Self {
        Self { is_guarded, ..Self::default() }
    }

    /// `time` is the shapes', at which the solids are posed.
    pub fn judge(
        &mut self,
        update: &MoveTrace,
        time: f64,
        touches_another: bool,
        solids: &mut Solids,
        tally: &mut Tally,
    ) -> Result<(), Fault> {
        let MoveTrace { start, end, .. } = update;
        let numbers = DVec3::new(end.yaw, end.floor.floor_dist, end.floor.line_dist);
        let finite = [end.position, end.velocity, numbers].iter().all(|each| each.is_finite());
        require(finite, Rule::Finite, || format!("at {}, going {}", end.position, end.velocity))?;
        if matches!(update.kind, MoveKind::Proxy | MoveKind::Correction) {
            return Ok(());
        }
        count(update, tally);

        let key = |state: &State| ((state.position, state.crouched), state.velocity, state.mode);
        let before = self.last.replace(key(end));
        if before.is_none_or(|(place, ..)| place != key(start).0) {
            // The game or the network has put it here, perhaps before it had settled.
            self.stirred |= before.is_some();
            self.buried_in = overlaps(update, start, solids, false).map(|(id, _)| id).collect();
        }
        let on_mesh = self.follow_moves(update, solids)?;
        self.check_depth(update, solids, on_mesh)?;
        machines::check_ride(update, solids)?;
        if !self.is_guarded {
            tally.add(Seen::UnrealUpdates);
            return Ok(());
        }
        // The network moves a character between its updates, and sets a client's clock.
        let then =
            self.last_time.replace(time).filter(|then| (time - then - update.dt).abs() < SAME_TIME);
        if let Some(then) = then.filter(|_| update.kind == MoveKind::Move && update.view == 0) {
            machines::check_passage(update, [then, time], solids, tally)?;
        }
        // One that the game has just stopped has had no update in which to settle.
        if before.is_none_or(|(_, velocity, _)| velocity == DVec3::ZERO) {
            self.check_rest(update, touches_another, solids, tally)?;
        }
        // A floor that is kept is as old as the search that found it.
        let keeps_floor =
            end.base.is_none() && events(update).any(|event| matches!(event, Event::FloorReused));
        self.stirred =
            (self.stirred && keeps_floor) || events(update).any(|event| stirs(event, solids));
        self.ceiling.judge(update, before != Some(key(start)), solids, tally)
    }

    /// Checks each move, and that together they lead from the start to the end. Gives whether any
    /// of the update was on the navigation mesh.
    fn follow_moves(&mut self, update: &MoveTrace, solids: &mut Solids) -> Result<bool, Fault> {
        self.visited.clear();
        self.visited.push(update.start.position);
        let mut nav_walks = update.start.mode == Mode::NavWalking;
        let (mut on_mesh, mut jumped, mut in_mode) = (nav_walks, nav_walks, false);
        for event in events(update) {
            match *event {
                Event::ModeChanged { to, .. } => {
                    nav_walks = to == Mode::NavWalking;
                    on_mesh |= nav_walks;
                    jumped |= nav_walks;
                }
                // Until a mode runs, a moving shape may be the one that pushes or carries.
                Event::Enter { function, .. } => in_mode |= is_mode(function),
                Event::PushOut { outcome: PushOutcome::Teleported, position, push, .. } => {
                    self.visited.push(position + push);
                }
                Event::Crouch { outcome, .. } => jumped |= outcome != CrouchOutcome::Blocked,
                Event::Carried { delta, .. } => jumped |= delta.length() <= UNSWEPT_CARRY,
                _ => {}
            }
            let Some((purpose, capsule, hit, stop)) = as_move(event) else { continue };
            self.arrive(hit.trace_start, std::mem::take(&mut jumped) || nav_walks)?;
            self.visited.push(stop);
            require(stop.is_finite(), Rule::Finite, || {
                format!("a {purpose:?} move ends at {stop}")
            })?;
            if !nav_walks && stop != hit.trace_start {
                check_move(purpose, capsule, hit.trace_start, stop, solids, in_mode)?;
            }
        }
        self.arrive(update.end.position, jumped || nav_walks).map(|()| on_mesh)
    }

    fn arrive(&mut self, position: DVec3, excused: bool) -> Result<(), Fault> {
        if excused {
            self.visited.push(position);
        }
        let known = self.visited.iter().rev().any(|&visited| visited == position);
        require(known, Rule::EveryMoveIsSwept, || format!("no move led to {position:.3}"))
    }

    fn check_depth(
        &mut self,
        update: &MoveTrace,
        solids: &mut Solids,
        on_mesh: bool,
    ) -> Result<(), Fault> {
        let mut still = Vec::new();
        for (id, depth) in overlaps(update, &update.end, solids, false) {
            let excused = on_mesh || self.buried_in.contains(&id);
            require(excused || depth <= INSIDE, Rule::NotInside, || {
                format!("it ends {depth:.3} cm inside shape {}", id.0)
            })?;
            still.extend(excused.then_some(id));
        }
        self.buried_in = still;
        Ok(())
    }

    fn check_rest(
        &self,
        update: &MoveTrace,
        touches_another: bool,
        solids: &mut Solids,
        tally: &mut Tally,
    ) -> Result<(), Fault> {
        let MoveTrace { start, end, input, .. } = update;
        let disturbs = |event: &Event| match event {
            Event::Crouch { outcome, .. } => *outcome != CrouchOutcome::Blocked,
            Event::Jump { .. } | Event::Launch { .. } | Event::Teleport { .. } => true,
            Event::ModeChanged { to, .. } => *to == Mode::Swimming,
            _ => stirs(event, solids),
        };
        let idle = start.mode == Mode::Walking
            && start.floor.walkable
            && solids.is_fixed(start.floor.hit.collider)
            && start.velocity == DVec3::ZERO
            && input.movement.truncate() == Default::default();
        if !idle || self.stirred || events(update).any(disturbs) {
            return Ok(());
        }
        // A push-out is an excuse only if there was something to be pushed out of.
        let pushed = events(update).any(|event| matches!(event, Event::PushOut { .. }));
        if pushed && (touches_another || overlaps(update, start, solids, true).next().is_some()) {
            return Ok(());
        }
        tally.add(Seen::Rests);
        let still = end.position == start.position && end.velocity == DVec3::ZERO;
        require(still, Rule::AtRest, || format!("it moves by {:.4}", end.position - start.position))
    }
}

pub fn events(update: &MoveTrace) -> impl Iterator<Item = &Event> {
    update.entries.iter().map(|entry| &entry.event)
}

fn stirs(event: &Event, solids: &Solids) -> bool {
    match event {
        Event::Sweep { hit, .. } | Event::Line { hit, .. } => {
            hit.blocking && !solids.is_fixed(hit.collider)
        }
        Event::Guard { guard: Guard::FastShapes, .. } => true,
        Event::Crushed { .. } | Event::RootMotion { .. } | Event::RootMotionSource { .. } => true,
        _ => false,
    }
}

fn is_mode(function: Function) -> bool {
    use Function::*;
    matches!(function, PhysWalking | PhysFalling | PhysSwimming | PhysFlying | PhysCustom)
}

fn overlaps(
    update: &MoveTrace,
    state: &State,
    solids: &mut Solids,
    moving_too: bool,
) -> impl Iterator<Item = (PieceId, f64)> + use<> {
    let capsule = update.params.capsule(state.crouched);
    let (path, mut found) = (standing(capsule, state.position), Vec::new());
    solids.near(&path, capsule.radius, moving_too, |id, piece| {
        let depth = piece.depth(&path, capsule.radius);
        if depth > 0.0 {
            found.push((id, depth));
        }
    });
    found.into_iter()
}

/// Nowhere on its way may a move be deeper in a piece than it was at its start.
fn check_move(
    purpose: Purpose,
    capsule: Capsule,
    from: DVec3,
    to: DVec3,
    solids: &mut Solids,
    moving_too: bool,
) -> Result<(), Fault> {
    let (start, mut result) = (standing(capsule, from), Ok(()));
    let path = Path { to, ..start };
    solids.near(&path, capsule.radius, moving_too, |(shape, _), piece| {
        let depth = piece.depth(&path, capsule.radius);
        if depth > DENT && result.is_ok() {
            let before = piece.depth(&start, capsule.radius);
            result = require(depth <= before + DENT, Rule::NoCrossing, || {
                format!(
                    "a {purpose:?} move goes from {before:.3} to {depth:.3} cm into shape {shape}"
                )
            });
        }
    });
    result
}

fn count(update: &MoveTrace, tally: &mut Tally) {
    tally.add(match update.end.mode {
        Mode::Walking => Seen::Walking,
        Mode::Falling => Seen::Falling,
        Mode::Swimming => Seen::Swimming,
        Mode::Flying => Seen::Flying,
        Mode::NavWalking => Seen::NavWalking,
        _ => Seen::Custom,
    });
    if update.kind == MoveKind::Replay {
        tally.add(Seen::ReplayedMoves);
    }
    for event in events(update) {
        match event {
            Event::StepUp(report) if report.rejection.is_none() => tally.add(Seen::StepUps),
            Event::TwoWall { .. } => tally.add(Seen::TwoWallMoves),
            Event::PushOut { .. } => tally.add(Seen::PushOuts),
            Event::Carried { .. } => tally.add(Seen::Carries),
            Event::Guard { guard: Guard::FastShapes, .. } => tally.add(Seen::FastShapes),
            _ => {}
        }
        if let Some((_, _, hit, _)) = as_move(event) {
            tally.add(Seen::SweptMoves);
            if hit.blocking {
                tally.add(Seen::BlockedMoves);
            }
        }
    }
}
