//! One bot's short run: where it starts, what it tries, and what came of it.

use super::Field;
use super::atlas::Spot;
use super::bot::{Bot, End, Going};
use super::dice::Dice;
use super::survey::{Lure, Mark};
use crate::collision::{Bounds, Filter, InitialOverlaps};
use crate::math::{flat, flat_direction, turned};
use crate::movement::constants::REST_FLOOR_DIST;
use crate::scenario::Document;
use crate::sim::Simulation;
use crate::sim::fault::{Sighting, escape};
use glam::DVec3;
use std::sync::Arc;

/// Capsule radii of run-up to a mark: the least and the most.
const RUN_UP: (f64, f64) = (3.0, 9.0);

/// Capsule radii of level ground all round that a bot needs to be put down. A wall's top has less.
const LANDING_ROOM: f64 = 3.0;

#[derive(Clone, Copy)]
pub enum Aim {
    /// `again` when an earlier bot did not get there.
    Mark { mark: Mark, again: bool },
    /// The index among the survey's machines.
    Machine(usize),
    /// From here, or else from a spot that few have passed.
    Roam(Option<DVec3>),
}

/// A fault, and the run that ends in it.
#[derive(Clone)]
pub struct Catch {
    pub sighting: Sighting,
    pub document: Document,
    pub tick: u64,
    pub reached: bool,
    /// For a place with no way out.
    pub cage: Option<Bounds>,
}

#[derive(Default)]
pub struct Outcome {
    pub ticks: u64,
    /// Ground from which it could get away, once for each cell.
    pub trail: Vec<DVec3>,
    pub reached: bool,
    pub missed: Option<Mark>,
    pub catch: Option<Catch>,
}

fn rounded(point: DVec3) -> DVec3 {
    (point * 100.0).round() / 100.0 + 0.0
}

impl Field {
    fn start_at(&self, position: DVec3) -> Option<Simulation> {
        let mut document = self.template.clone();
        document.characters[0].position = position;
        Simulation::on_level(document, &Arc::clone(&self.level)).ok()
    }

    /// Ground under the open sky near a point, for a part of the level that no bot has walked to.
    fn drop_in(&self, near: DVec3, dice: &mut Dice) -> Option<Spot> {
        let (capsule, bounds) = (self.params.capsule(false), self.survey.bounds);
        let ground = |at: DVec3| {
            let (from, to) =
                (at.with_z(bounds.max.z + 2.0 * capsule.half_height), at.with_z(bounds.min.z));
            let hit =
                self.scene.sweep(capsule, from, to, Filter::default(), InitialOverlaps::Block);
            (hit.is_valid_blocking() && hit.normal.z >= self.params.walkable_floor_z())
                .then_some(hit.location)
        };
        let room = LANDING_ROOM * capsule.radius;
        let middle = (0..4).find_map(|_| {
            let middle = ground(near + dice.way() * dice.between(1.0, 2.0) * room)?;
            let is_level = |side: u32| {
                let beside = ground(middle + turned(DVec3::X * room, f64::from(side) * 45.0));
                beside.is_some_and(|beside| (beside.z - middle.z).abs() < room)
            };
            (self.atlas.at(middle).is_none() && (0..8).all(is_level)).then_some(middle)
        })?;
        let position = rounded(middle + DVec3::Z * REST_FLOOR_DIST);
        let is_known = |point| self.atlas.at(point).is_some();
        let shut_in = self.cages.iter().any(|cage| cage.contains(position))
            || escape::search(self.start_at(position)?.world(0), 0, DVec3::MAX, &is_known)
                .is_some();
        (!shut_in).then_some(Spot { position, reached: false, visits: 0 })
    }

    /// Where to set out from for a run at a point on the ground.
    fn start_for(&self, point: DVec3, side: DVec3, again: bool, dice: &mut Dice) -> Option<Spot> {
        let run_up = dice.between(RUN_UP.0, RUN_UP.1) * self.params.capsule_radius;
        let wanted = point + side * run_up + DVec3::Z * self.params.capsule_half_height;
        again.then(|| self.drop_in(point, dice)).flatten().or_else(|| self.atlas.near(wanted, dice))
    }

    fn roam(&self, bot: &mut Bot, legs: u32, dice: &mut Dice) -> Going {
        for _ in 0..legs {
            let here = bot.state().position;
            let is_new = |way: &DVec3| self.atlas.at(here + *way * 4.0 * self.atlas.cell).is_none();
            let ways = [dice.way(), dice.way(), dice.way()];
            bot.push(ways.into_iter().find(is_new).unwrap_or(ways[0]), dice.between(0.3, 0.9))?;
            if dice.chance(0.25) {
                bot.jump()?;
            }
        }
        Ok(())
    }

    /// Meets an edge in one of the ways that players do.
    fn try_edge(&self, bot: &mut Bot, mark: Mark, dice: &mut Dice) -> Going {
        let radius = self.params.capsule_radius;
        let toward = flat_direction(mark.point - bot.state().position);
        let square = mark.along.cross(DVec3::Z);
        let across =
            if square == DVec3::ZERO { toward } else { square * square.dot(toward).signum() };
        match mark.lure {
            Lure::Pocket(middle) if dice.chance(0.85) => return bot.creep_to(middle),
            Lure::Step(up) if dice.chance(0.85) => {
                // Many a step that is taken at a run can't be taken from rest.
                if dice.chance(0.6) {
                    bot.creep_to(mark.point - up * radius * dice.between(1.0, 1.3))?;
                }
                return bot.push(up, 0.4);
            }
            _ => {}
        }
        match dice.between(0.0, 1.0) {
            ..0.35 => bot.push(across, 0.5),
            ..0.55 => {
                // Just far enough over the edge for the capsule to drop.
                bot.creep_to(mark.point + across * radius * dice.between(1.01, 1.8))?;
                bot.land()?;
                bot.run(mark.along * dice.sign(), 0.3)
            }
            ..0.7 => bot.push(turned(across, dice.sign() * dice.between(30.0, 85.0)), 0.9),
            ..0.9 => {
                bot.jump()?;
                bot.push(toward, dice.between(0.2, 0.9))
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

    fn visit(&self, bot: &mut Bot, mark: Mark, missed: &mut bool, dice: &mut Dice) -> Going {
        let arrived =
            bot.approach(mark.point, dice.between(1.5, 3.5) * self.params.capsule_radius)?;
        let height = 2.0 * self.params.capsule_half_height;
        *missed = !arrived || mark.point.z - bot.state().position.z > height / 2.0;
        if arrived {
            self.try_edge(bot, mark, dice)?;
            bot.land()?;
        }
        let legs = u32::from(dice.chance(0.3));
        self.roam(bot, legs, dice)
    }

    /// Stands where a moving shape will be at `time`, or rides it, and then perhaps jumps.
    fn meet(&self, bot: &mut Bot, point: DVec3, time: f64, dice: &mut Dice) -> Going {
        if bot.approach(point, 2.0 * self.params.capsule_radius)? {
            bot.creep_to(point)?;
        }
        bot.run(DVec3::ZERO, time - bot.time() + dice.between(0.0, 1.0))?;
        if dice.chance(0.6) {
            bot.jump()?;
            bot.land()?;
        }
        self.roam(bot, 1, dice)
    }

    pub fn run(&self, aim: Aim, mut dice: Dice) -> Outcome {
        self.try_run(aim, &mut dice).unwrap_or_default()
    }

    fn try_run(&self, aim: Aim, dice: &mut Dice) -> Option<Outcome> {
        let mut meeting = (DVec3::ZERO, 0.0);
        let start = match aim {
            Aim::Mark { mark, again } => {
                let side = match mark.lure {
                    Lure::Step(up) => -up * 8.0 + dice.way(),
                    _ => mark.along.cross(DVec3::Z) * dice.sign() * 2.0 + dice.way(),
                };
                self.start_for(mark.point, flat_direction(side), again, dice)?
            }
            Aim::Machine(index) => {
                let machine = &self.survey.machines[index];
                let Bounds { min, max } = machine.bounds;
                let share = DVec3::from_array([(); 3].map(|()| dice.between(0.0, 1.0)));
                let time = dice.between(0.0, machine.cycle);
                let pose = self.level.geometry().pose(machine.shape, time);
                meeting = (pose.to_world(min + (max - min) * share), time);
                self.start_for(meeting.0, dice.way(), false, dice)?
            }
            Aim::Roam(Some(position)) => Spot { position, reached: true, visits: 0 },
            Aim::Roam(None) => self.atlas.lonely(dice)?,
        };
        let is_given = matches!(aim, Aim::Roam(Some(_)));
        let home = if is_given { start.position } else { rounded(start.position) };
        // A moving shape may start where an earlier bot stood later on.
        if !is_given && self.scene.overlaps(self.params.capsule(false), home, Filter::default()) {
            return None;
        }
        let bottom = self.survey.bounds.min.z - 6.0 * self.params.capsule_half_height;
        let (mut bot, mut missed) = (Bot::new(self.start_at(home)?, bottom), true);
        let going = match aim {
            Aim::Mark { mark, .. } => self.visit(&mut bot, mark, &mut missed, dice),
            Aim::Machine(_) => self.meet(&mut bot, meeting.0, meeting.1, dice),
            Aim::Roam(_) => bot.land().and_then(|()| self.roam(&mut bot, 3, dice)),
        };
        let end = going.and_then(|()| bot.land()).err();
        let mut outcome = self.judge(bot, end, home, start.reached);
        if let Aim::Mark { mark, again: false } = aim {
            outcome.missed = missed.then_some(mark);
        }
        Some(outcome)
    }

    fn judge(&self, bot: Bot, end: Option<End>, home: DVec3, reached: bool) -> Outcome {
        let (world, position) = (bot.simulation.world(0), bot.state().position);
        let mut cage = self.cages.iter().copied().find(|cage| cage.contains(position));
        let sighting = match end {
            Some(End::Saw(sighting)) => Some(sighting),
            Some(End::LeftLevel) => None,
            None if cage.is_some() => None,
            None => escape::search(world, 0, home, &|point| self.atlas.at(point).is_some())
                .filter(|found| !self.is_most_of_the_level(found.bounds))
                .map(|found| {
                    cage = Some(found.bounds.grown(self.params.capsule_radius));
                    found.sighting
                }),
        };
        // A run that ended in another fault may have ended in a cage that is not yet known.
        let is_proved = end.is_none_or(|end| matches!(end, End::LeftLevel));
        let mut trail = bot.trail;
        trail.retain(|&point| {
            (is_proved || point.z > home.z - self.params.max_step_height)
                && !self.cages.iter().chain(&cage).any(|cage| cage.contains(point))
        });
        trail.dedup_by_key(|point| self.atlas.cell_of(*point));
        let ticks = bot.simulation.tick();
        let catch = sighting.map(|sighting| Catch {
            sighting,
            document: bot.simulation.scenario().document.clone(),
            tick: ticks,
            reached,
            cage: cage.filter(|_| end.is_none()),
        });
        Outcome { ticks, trail, reached, missed: None, catch }
    }

    /// A small walled level is not a trap, even if it is entered from a perch.
    fn is_most_of_the_level(&self, cage: Bounds) -> bool {
        let area = |bounds: Bounds| flat(bounds.max - bounds.min).truncate().element_product();
        area(cage.grown(self.params.capsule_radius)) > area(self.survey.bounds) / 2.0
    }
}
