//! One bot's short run: where it starts, what it tries, and what came of it.

use super::Context;
use super::bot::{Bot, End, UntilEnd};
use super::coverage::Spot;
use super::features::{Target, TargetKind};
use super::rng::Rng;
use crate::collision::{Bounds, Filter, InitialOverlaps};
use crate::math::{flat, flat_direction, turned};
use crate::movement::constants::REST_FLOOR_DIST;
use crate::scenario::Document;
use crate::sim::fault::{Sighting, escape};
use crate::sim::{Simulation, Stop};
use glam::DVec3;
use std::sync::Arc;

/// Capsule radii of run-up to a target: the least and the most.
const RUN_UP: (f64, f64) = (3.0, 9.0);

/// Capsule radii of level ground all round that a bot needs to be put down. A wall's top has less.
const LANDING_ROOM: f64 = 3.0;

#[derive(Clone, Copy)]
pub enum Goal {
    /// `again` when an earlier bot did not get there.
    Target { target: Target, again: bool },
    /// The index among the level's moving shapes.
    MovingShape(usize),
    /// From here, or else from a spot that few have passed.
    Roam(Option<DVec3>),
}

/// A fault, and the run that ends in it.
#[derive(Clone)]
pub struct FaultyRun {
    pub sighting: Sighting,
    pub document: Document,
    pub tick: u64,
    pub reached: bool,
    /// The bounds of the place with no way out, if that is the fault.
    pub trap: Option<Bounds>,
}

#[derive(Default)]
pub struct Outcome {
    pub ticks: u64,
    /// Ground that it stood on outside any trap, once for each cell.
    pub trail: Vec<DVec3>,
    pub reached: bool,
    pub missed: Option<Target>,
    pub faulty: Option<FaultyRun>,
    pub stop: Option<Stop>,
}

fn rounded(point: DVec3) -> DVec3 {
    (point * 100.0).round() / 100.0 + 0.0
}

impl Context {
    fn start_at(&self, position: DVec3) -> Option<Simulation> {
        let mut document = self.template.clone();
        document.characters[0].position = position;
        Simulation::on_level(document, &Arc::clone(&self.level)).ok()
    }

    /// Ground under the open sky near a point, for a part of the level that no bot has walked to.
    fn drop_in(&self, near: DVec3, rng: &mut Rng) -> Option<Spot> {
        let (capsule, bounds) = (self.params.capsule(false), self.features.bounds);
        let ground = |at: DVec3| {
            let (from, to) =
                (at.with_z(bounds.max.z + 2.0 * capsule.half_height), at.with_z(bounds.min.z));
            let hit =
                self.scene.sweep(capsule, from, to, Filter::default(), InitialOverlaps::Block);
            (hit.is_valid_blocking() && hit.normal.z >= self.params.walkable_floor_z())
                .then_some(hit)
        };
        let room = LANDING_ROOM * capsule.radius;
        let hit = (0..4).find_map(|_| {
            let hit = ground(near + rng.way() * rng.between(1.0, 2.0) * room)?;
            let middle = hit.location;
            let is_level = |side: u32| {
                let beside = ground(middle + turned(DVec3::X * room, f64::from(side) * 45.0));
                beside.is_some_and(|beside| (beside.location.z - middle.z).abs() < room)
            };
            (self.coverage.at(middle).is_none() && (0..8).all(is_level)).then_some(hit)
        })?;
        let position = rounded(hit.location + DVec3::Z * REST_FLOOR_DIST);
        // It may be perched on an edge, with nothing under its middle.
        let support = hit.impact_point + flat_direction(hit.impact_point - hit.location);
        let is_known = |point| self.coverage.at(point).is_some();
        let shut_in = self.traps.iter().any(|trap| trap.contains(position))
            || self.features.is_outside_a_shell(support.with_z(position.z))
            || self.is_outside(hit.impact_point)
            || escape::search(self.start_at(position)?.world(0), 0, DVec3::MAX, &is_known, &mut 0)
                .is_some();
        (!shut_in).then_some(Spot { position, reached: false, visits: 0 })
    }

    /// Where to set out from for a run at a point on the ground.
    fn start_for(&self, point: DVec3, side: DVec3, again: bool, rng: &mut Rng) -> Option<Spot> {
        let run_up = rng.between(RUN_UP.0, RUN_UP.1) * self.params.capsule_radius;
        let wanted = point + side * run_up + DVec3::Z * self.params.capsule_half_height;
        again
            .then(|| self.drop_in(point, rng))
            .flatten()
            .or_else(|| self.coverage.near(wanted, rng))
    }

    fn roam(&self, bot: &mut Bot, legs: u32, rng: &mut Rng) -> UntilEnd {
        for _ in 0..legs {
            let here = bot.state().position;
            let is_new =
                |way: &DVec3| self.coverage.at(here + *way * 4.0 * self.coverage.cell).is_none();
            let ways = [rng.way(), rng.way(), rng.way()];
            bot.push(ways.into_iter().find(is_new).unwrap_or(ways[0]), rng.between(0.3, 0.9))?;
            if rng.chance(0.25) {
                bot.jump()?;
            }
        }
        Ok(())
    }

    /// Meets an edge in one of the ways that players do.
    fn try_edge(&self, bot: &mut Bot, target: Target, rng: &mut Rng) -> UntilEnd {
        let radius = self.params.capsule_radius;
        let toward = flat_direction(target.point - bot.state().position);
        let square = target.along.cross(DVec3::Z);
        let across =
            if square == DVec3::ZERO { toward } else { square * square.dot(toward).signum() };
        match target.kind {
            TargetKind::Pocket(middle) if rng.chance(0.85) => return bot.creep_to(middle),
            TargetKind::Step(up) if rng.chance(0.85) => {
                // Many a step that is taken at a run can't be taken from rest.
                if rng.chance(0.6) {
                    bot.creep_to(target.point - up * radius * rng.between(1.0, 1.3))?;
                }
                return bot.push(up, 0.4);
            }
            _ => {}
        }
        match rng.between(0.0, 1.0) {
            ..0.35 => bot.push(across, 0.5),
            ..0.55 => {
                // Just far enough over the edge for the capsule to drop.
                bot.creep_to(target.point + across * radius * rng.between(1.01, 1.8))?;
                bot.land()?;
                bot.run(target.along * rng.sign(), 0.3)
            }
            ..0.7 => bot.push(turned(across, rng.sign() * rng.between(30.0, 85.0)), 0.9),
            ..0.9 => {
                bot.jump()?;
                bot.push(toward, rng.between(0.2, 0.9))
            }
            _ if self.params.can_crouch => {
                bot.crouch(true);
                bot.push(across, 1.0)?;
                bot.crouch(false);
                bot.hold(0.3)
            }
            _ => bot.push(toward, 0.7),
        }
    }

    fn visit(&self, bot: &mut Bot, target: Target, missed: &mut bool, rng: &mut Rng) -> UntilEnd {
        let arrived =
            bot.approach(target.point, rng.between(1.5, 3.5) * self.params.capsule_radius)?;
        let height = 2.0 * self.params.capsule_half_height;
        *missed = !arrived || target.point.z - bot.state().position.z > height / 2.0;
        if arrived {
            self.try_edge(bot, target, rng)?;
            bot.land()?;
        }
        let legs = u32::from(rng.chance(0.3));
        self.roam(bot, legs, rng)
    }

    /// Stands where a moving shape will be at `time`, or rides it, and then perhaps jumps.
    fn meet(&self, bot: &mut Bot, point: DVec3, time: f64, rng: &mut Rng) -> UntilEnd {
        if bot.approach(point, 2.0 * self.params.capsule_radius)? {
            bot.creep_to(point)?;
        }
        bot.run(DVec3::ZERO, time - bot.time() + rng.between(0.0, 1.0))?;
        if rng.chance(0.6) {
            bot.jump()?;
            bot.land()?;
        }
        self.roam(bot, 1, rng)
    }

    pub fn run(&self, goal: Goal, mut rng: Rng) -> Outcome {
        self.try_run(goal, &mut rng).unwrap_or_default()
    }

    fn try_run(&self, goal: Goal, rng: &mut Rng) -> Option<Outcome> {
        let mut meeting = (DVec3::ZERO, 0.0);
        let start = match goal {
            Goal::Target { target, again } => {
                let side = match target.kind {
                    TargetKind::Step(up) => -up * 8.0 + rng.way(),
                    _ => target.along.cross(DVec3::Z) * rng.sign() * 2.0 + rng.way(),
                };
                self.start_for(target.point, flat_direction(side), again, rng)?
            }
            Goal::MovingShape(index) => {
                let moving = &self.features.moving_shapes[index];
                let Bounds { min, max } = moving.bounds;
                let share = DVec3::from_array([(); 3].map(|()| rng.between(0.0, 1.0)));
                let time = rng.between(0.0, moving.cycle);
                let pose = self.level.geometry().pose(moving.shape, time);
                meeting = (pose.to_world(min + (max - min) * share), time);
                self.start_for(meeting.0, rng.way(), false, rng)?
            }
            Goal::Roam(Some(position)) => Spot { position, reached: true, visits: 0 },
            Goal::Roam(None) => self.coverage.least_visited(rng)?,
        };
        let is_given = matches!(goal, Goal::Roam(Some(_)));
        let home = if is_given { start.position } else { rounded(start.position) };
        // A moving shape may start where an earlier bot stood later on.
        if !is_given && self.scene.overlaps(self.params.capsule(false), home, Filter::default()) {
            return None;
        }
        let bottom = self.features.bounds.min.z - 6.0 * self.params.capsule_half_height;
        let (mut bot, mut missed) = (Bot::new(self.start_at(home)?, bottom), true);
        // Half of the bots leave the script's inputs alone, and so still reach what they aim for.
        if self.template.script_inputs().next().is_some() && rng.chance(0.5) {
            bot.use_abilities(rng.split());
        }
        let result = match goal {
            Goal::Target { target, .. } => self.visit(&mut bot, target, &mut missed, rng),
            Goal::MovingShape(_) => self.meet(&mut bot, meeting.0, meeting.1, rng),
            Goal::Roam(_) => bot.land().and_then(|()| self.roam(&mut bot, 3, rng)),
        };
        let end = result.and_then(|()| bot.land()).err();
        if let Some(stop) = bot.simulation.stop() {
            return Some(Outcome { stop: Some(stop.clone()), ..Outcome::default() });
        }
        let mut outcome = self.judge(bot, end, home, start.reached);
        if let Goal::Target { target, again: false } = goal {
            outcome.missed = missed.then_some(target);
        }
        Some(outcome)
    }

    fn judge(&self, bot: Bot, end: Option<End>, home: DVec3, reached: bool) -> Outcome {
        let (world, position) = (bot.simulation.world(0), bot.state().position);
        let mut trap = self.traps.iter().copied().find(|trap| trap.contains(position));
        let sighting = match end {
            Some(End::Saw(sighting)) => Some(sighting),
            Some(End::LeftLevel) => None,
            None if trap.is_some() => None,
            None => {
                escape::search(world, 0, home, &|point| self.coverage.at(point).is_some(), &mut 0)
                    .filter(|found| !self.is_most_of_the_level(found.bounds))
                    .map(|found| {
                        trap = Some(found.bounds.grown(self.params.capsule_radius));
                        found.sighting
                    })
            }
        };
        // A run that ended in another fault may have ended in a trap that is not yet known.
        let is_proved = end.is_none_or(|end| matches!(end, End::LeftLevel));
        let mut trail = bot.trail;
        trail.retain(|&point| {
            (is_proved || point.z > home.z - self.params.max_step_height)
                && !self.traps.iter().chain(&trap).any(|trap| trap.contains(point))
        });
        trail.dedup_by_key(|point| self.coverage.cell_of(*point));
        let ticks = bot.simulation.tick();
        let faulty = sighting.map(|sighting| FaultyRun {
            sighting,
            document: bot.simulation.scenario().document.clone(),
            tick: ticks,
            reached,
            trap: trap.filter(|_| end.is_none()),
        });
        Outcome { ticks, trail, reached, missed: None, faulty, stop: None }
    }

    /// A small walled level is not a trap, even if it is entered by a drop.
    fn is_most_of_the_level(&self, trap: Bounds) -> bool {
        let area = |bounds: Bounds| flat(bounds.max - bounds.min).truncate().element_product();
        area(trap.grown(self.params.capsule_radius)) > area(self.features.bounds) / 2.0
    }
}
