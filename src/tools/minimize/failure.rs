//! What makes two failures the same: their kind, their place and the decision behind them.

use crate::movement::Mode;
use crate::scenario::Fault;
use crate::scenario::expect::Range;
use crate::sim::fault::{Watch, level_queries};
use crate::sim::verdict::{Miss, holds};
use crate::sim::{Checker, Frame, Simulation};
use crate::tools::cause::{Cause, REPEAT_WINDOW};

use glam::DVec3;

/// Capsule radii within which two places are one. A place that it can't leave is known less well.
const SAME_PLACE: f64 = 1.0;
const SAME_TRAP: f64 = 3.0;

/// Two wrong values are alike within this share of the greater, plus one unit. The size of a fault
/// or the length of a shaky path varies more than a speed does.
const SAME_VALUE: f64 = 0.1;
const SAME_AMOUNT: f64 = 0.35;

/// Seconds. An older decision is no cause, unless the character has stayed put or fallen since.
const MEMORY: f64 = 1.0;

/// Seconds for which a fall is followed after the failure, to see what kind of fall it is.
const FOLLOW: f64 = 2.5;

/// How a scenario's one expectation fails.
#[derive(Clone)]
pub struct Failure {
    pub miss: Miss,
    pub tick: u64,
    pub view: usize,
    pub character: usize,
    pub starts_falling: bool,
    /// How far outside its range a coordinate is, in centimetres.
    pub shortfall: f64,
    /// The decision behind it. This and the next two are known after `explain`.
    pub cause: Option<Cause>,
    /// The tick at which the trouble began.
    pub onset: u64,
    /// What the fall that it is in comes to.
    fate: Option<Fault>,
    name: String,
    place: DVec3,
    height: f64,
    radius: f64,
    mode: Mode,
    is_over: bool,
    /// The top of the range.
    most: f64,
    /// It is falling, with nothing below.
    adrift: bool,
    /// Where it last stood, or where the correction was that took a count over its range.
    origin: DVec3,
    /// The value was in its range at frame 0.
    began_well: bool,
}

fn value_of(frame: &Frame<'_>, key: &str) -> Option<f64> {
    let values =
        [frame.position.x, frame.position.y, frame.position.z, frame.velocity.truncate().length()];
    ["x", "y", "z", "speed"].iter().position(|&other| other == key).map(|index| values[index])
}

fn is_coordinate(miss: Miss) -> bool {
    matches!(miss, Miss::Value { key: "x" | "y" | "z", .. })
}

fn alike(a: f64, b: f64, share: f64) -> bool {
    (a - b).abs() <= share * a.abs().max(b.abs()) + 1.0
}

impl Failure {
    /// Moves tried in a search for a way out are added to `moves`.
    pub fn of(start: &Simulation, moves: &mut u64) -> Option<Self> {
        let mut simulation = start.clone();
        let (_, miss) = Checker::run_to_first_miss(&mut simulation, moves)?;
        let document = &start.scenario().document;
        let expectation = &document.expect[0];
        let view = document.find_view(expectation.view.as_deref()).ok()?;
        let character = document.find_character(expectation.character.as_deref()).ok()?;

        let (first, last) = (start.frame(view, character), simulation.frame(view, character));
        let (key, value) =
            if let Miss::Value { key, value } = miss { (key, value) } else { ("", 0.0) };
        let range = expectation.ranges().into_iter().find(|&(other, _)| other == key);
        let range @ [min, max]: Range = range.and_then(|(_, range)| range).unwrap_or_default();
        let outside = (min.unwrap_or(value) - value).max(value - max.unwrap_or(value));
        let adrift = last.mode == Mode::Falling
            && level_queries::over_nothing(simulation.world(view), last.position);
        Some(Self {
            most: max.unwrap_or(f64::INFINITY),
            adrift,
            origin: first.position,
            miss,
            tick: simulation.tick(),
            view,
            character,
            starts_falling: first.mode == Mode::Falling,
            shortfall: if is_coordinate(miss) && !(adrift && key == "z") { outside } else { 0.0 },
            cause: None,
            onset: 0,
            fate: None,
            name: last.character.into(),
            place: if let Miss::Fault(sighting) = miss { sighting.place } else { last.position },
            radius: simulation.world(view).capsule(character).radius,
            height: last.position.z,
            mode: last.mode,
            is_over: max.is_some_and(|max| value > max),
            began_well: value_of(&first, key).is_some_and(|value| holds(range, value)),
        })
    }

    fn counts_corrections(&self) -> bool {
        matches!(self.miss, Miss::Value { key: "corrections", .. }) && self.is_over
    }

    /// A count of corrections, or an endless fall, may be tested long after it began and far away.
    fn is_placed_by_origin(&self) -> bool {
        self.counts_corrections() || (self.adrift && !matches!(self.miss, Miss::Fault(_)))
    }

    /// Whether all that can be told without a trace is the same.
    pub fn looks_like(&self, original: &Self) -> bool {
        let near = |radii: f64| self.place.distance(original.place) <= radii * original.radius;
        let here = original.counts_corrections()
            || (self.mode == original.mode && (near(SAME_PLACE) || original.is_placed_by_origin()));
        let is_same = match (self.miss, original.miss) {
            (Miss::Mode(_), Miss::Mode(_)) | (Miss::CustomMode(_), Miss::CustomMode(_)) => here,
            (Miss::Variable { name, value }, Miss::Variable { name: other, value: was }) => {
                name == other && here && (value - was).abs() <= SAME_VALUE * was.abs()
            }
            (Miss::Fault(a), Miss::Fault(b)) => {
                // It must be seen in there, and not only on its way down.
                let has_arrived = self.mode != Mode::Falling || self.height <= original.height;
                let in_cage = near(SAME_TRAP) && has_arrived;
                let here = if a.fault == Fault::Stuck { in_cage } else { near(SAME_PLACE) };
                a.fault == b.fault && here && alike(a.amount, b.amount, SAME_AMOUNT)
            }
            (Miss::Value { key, value }, Miss::Value { key: other, value: was })
                if key == other =>
            {
                self.is_over == original.is_over
                    && match key {
                        "x" | "y" | "z" | "corrections" => here,
                        "travel" => here && alike(value, was, SAME_AMOUNT),
                        _ => here && alike(value, was, SAME_VALUE),
                    }
            }
            _ => false,
        };
        is_same && self.name == original.name && (self.began_well || !original.began_well)
    }

    pub fn has_the_cause_of(&self, original: &Self) -> bool {
        let same_cause = match (&self.cause, &original.cause) {
            (Some(cause), Some(was)) => cause.is_like(was),
            (cause, was) => cause.is_none() && was.is_none(),
        };
        let here = self.origin.distance(original.origin) <= SAME_PLACE * original.radius;
        same_cause && self.fate == original.fate && (here || !original.is_placed_by_origin())
    }

    /// Runs it again with a trace, to find the cause.
    pub fn explain(&mut self, start: &Simulation) {
        self.onset = self.tick;
        if matches!(self.miss, Miss::Fault(seen) if matches!(seen.fault, Fault::Stuck | Fault::ThroughGap))
        {
            // The shape of the level is the cause, and the test has measured it.
            return;
        }
        let (view, character, rate) = (self.view, self.character, start.scenario().tick_rate());
        let (mut simulation, mut watch) = (start.clone(), Watch::default());
        let falls = self.mode == Mode::Falling && !matches!(self.miss, Miss::Fault(_));
        let fates: &[_] = if falls { &[Fault::ThroughGap, Fault::Wedged] } else { &[] };
        let (mut causes, mut input, mut last_change, mut last_footing) = (Vec::new(), None, 0, 0);
        while simulation.tick() < self.tick {
            let moves = simulation.step_traced();
            let Frame { tick, position, mode, corrections, .. } = simulation.frame(view, character);

            let cause = Cause::among(&moves, view, character);
            causes.extend(cause.map(|cause| (tick, position, cause)));
            if self.counts_corrections() && f64::from(corrections.unwrap_or(0)) > self.most {
                (self.cause, self.origin, self.onset) = (cause, position, tick);
                return;
            }
            if let Some(update) = moves.iter().rfind(|update| update.character == character) {
                let keys = Some((update.input.movement, update.input.jump, update.input.crouch));
                last_change =
                    if std::mem::replace(&mut input, keys) == keys { last_change } else { tick };
            }
            let seen = watch.observe(&simulation, view, character, fates).map(|seen| seen.fault);
            self.fate = seen.or(self.fate).filter(|_| mode == Mode::Falling);
            if mode != Mode::Falling {
                (last_footing, self.origin) = (tick, position);
            }
        }
        for _ in 0..if falls { (FOLLOW * rate) as u64 } else { 0 } {
            if self.fate.is_some() || simulation.world(view).state(character).floor.walkable {
                break;
            }
            simulation.step();
            self.fate = watch.observe(&simulation, view, character, fates).map(|seen| seen.fault);
        }
        self.onset = last_change;
        let Some(&(last, at, _)) = causes.last() else { return };

        let beside = |point: DVec3| point.distance(at) <= 2.0 * self.radius;
        let is_recent = (self.tick - last) as f64 <= MEMORY * rate;
        if is_recent || beside(self.place) || last > last_footing {
            let struggle =
                causes.iter().filter(|(tick, ..)| (last - tick) as f64 <= REPEAT_WINDOW * rate);
            self.cause = struggle.map(|&(.., cause)| cause).max_by_key(|cause| cause.weight);
            let here = causes.iter().rev().take_while(|&&(_, position, _)| beside(position));
            self.onset = here.last().map_or(last, |&(tick, ..)| tick);
        } else if is_coordinate(self.miss) {
            // Whatever it met on the way may be what made it late.
            self.onset = last_change.min(last);
        }
    }
}
