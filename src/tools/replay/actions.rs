//! Finds what the game did to a character in one row: a teleport, a launch or an impulse.

use super::judge::{Judge, Miss, world_of};
use super::{GameAction, GameActionKind};
use crate::movement::{Mode, World};
use crate::scenario::events::EventSpec;
use crate::sim::moment::Moment;
use crate::tools::wording::rounded;
use glam::DVec3;

/// Each corrects the vector by what is left of the miss. Friction takes a share of each correction.
const ROUNDS: usize = 24;

/// Cm/s. A smaller change of velocity is more likely a rule that we lack than a push.
const LEAST_PUSH: f64 = 50.0;

/// A row that moves this many times as far as its speed allows, and a step more, is a teleport.
const BEYOND_SPEED: f64 = 2.0;

fn act(kind: GameActionKind, vector: DVec3, world: &mut World, character: usize) {
    match kind {
        GameActionKind::Teleport => world.teleport(character, vector),
        GameActionKind::Launch => world.launch(character, vector),
        GameActionKind::Impulse => world.add_impulse(character, vector),
    }
}

/// A teleport's place or a push's velocity with which the row comes nearest, and how near.
fn fit(judge: &Judge<'_>, before: &Moment, miss: &Miss, kind: GameActionKind) -> (DVec3, Miss) {
    let (theirs, dt) = (&judge.recording.rows[miss.row], judge.dt(miss.row));
    let run = |vector| {
        judge.attempt(before, &miss.start, |world| act(kind, vector, world, judge.character)).0
    };
    let mut vector = match kind {
        GameActionKind::Teleport => theirs.position,
        GameActionKind::Launch => (theirs.position - miss.start.position) / dt,
        GameActionKind::Impulse => DVec3::ZERO,
    };
    for _ in 0..ROUNDS {
        let ours = run(vector).ours;
        vector += match kind {
            GameActionKind::Teleport => theirs.position - ours.position,
            _ if judge.recording.has.velocity => theirs.velocity - ours.velocity,
            _ => (theirs.position - ours.position) / dt,
        };
    }
    let tried = [0, 1, 3]
        .map(|places| vector.map(|part| rounded(part, places)))
        .map(|vector| (vector, run(vector)));
    tried.into_iter().find(|(_, miss)| miss.agrees()).unwrap_or(tried[2])
}

/// What would account for one disagreeing row. `before` is our run at the row before.
pub fn find(judge: &Judge<'_>, before: &Moment, miss: &Miss) -> Option<GameAction> {
    let (row, theirs, dt) = (miss.row, &judge.recording.rows[miss.row], judge.dt(miss.row));
    let speed = miss.start.velocity.length().max(theirs.velocity.length());
    let reach =
        BEYOND_SPEED * speed * dt + world_of(before).params(judge.character).max_step_height;
    let distance = theirs.position.distance(miss.start.position);
    let push = if judge.recording.has.velocity {
        theirs.velocity - miss.ours.velocity
    } else {
        (theirs.position - miss.ours.position) / dt
    };
    let (kind, vector) = if distance > reach && miss.position > 1.0 {
        // A game often stops or turns what it teleports, so the velocity need not agree.
        (GameActionKind::Teleport, fit(judge, before, miss, GameActionKind::Teleport).0)
    } else if push.length() < LEAST_PUSH || dt == 0.0 {
        return None;
    } else {
        let kinds = [GameActionKind::Launch, GameActionKind::Impulse];
        let mut fits = kinds.into_iter().map(|kind| (kind, fit(judge, before, miss, kind)));
        match fits.find(|(_, (_, miss))| miss.agrees()) {
            Some((kind, (vector, _))) => (kind, vector),
            // It was done after the move, so only the velocity shows it.
            None if miss.position <= 1.0 && theirs.mode == Mode::Falling => {
                return Some(action(GameActionKind::Launch, row + 1, theirs.velocity, distance));
            }
            None => return None,
        }
    };
    Some(action(kind, row, vector, distance))
}

fn action(kind: GameActionKind, row: usize, vector: DVec3, distance: f64) -> GameAction {
    let [x, y, z] = vector.to_array().map(|part| rounded(part, 1));
    let sentence = match kind {
        GameActionKind::Teleport => {
            format!("The game teleports it {distance:.0} cm at row {row}, to ({x}, {y}, {z}).")
        }
        GameActionKind::Launch => {
            format!("The game launches it at row {row}, with ({x}, {y}, {z}) cm/s.")
        }
        GameActionKind::Impulse => {
            format!("The game adds an impulse of ({x}, {y}, {z}) cm/s at row {row}.")
        }
    };
    GameAction { kind, row, vector, sentence }
}

impl GameAction {
    /// The event that does it, at some time.
    pub(super) fn event(&self, at: f64, character: &str) -> EventSpec {
        let of = |kind| (self.kind == kind).then_some(self.vector);
        EventSpec {
            at,
            character: Some(character.into()),
            teleport: of(GameActionKind::Teleport),
            launch: of(GameActionKind::Launch),
            impulse: of(GameActionKind::Impulse),
            ..EventSpec::default()
        }
    }
}
