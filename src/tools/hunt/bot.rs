//! A player that writes its own keyframes, so that its scenario replays what it did.

use super::rng::Rng;
use crate::math::{flat, flat_direction, yaw_of};
use crate::movement::{InputSlot, Mode, State};
use crate::scenario::Fault;
use crate::scenario::characters::{Keyframe, Look};
use crate::sim::Simulation;
use crate::sim::fault::escape::LOOKING_UP;
use crate::sim::fault::{Sighting, Watch, level_queries};
use glam::DVec3;

/// In order of blame: a crushed character is inside something too.
const WATCHED: [Fault; 7] = [
    Fault::ThroughGap,
    Fault::Crushed,
    Fault::Inside,
    Fault::Wedged,
    Fault::Thrown,
    Fault::Snagged,
    Fault::Jittering,
];

/// Seconds between a bot's decisions.
const DECISION_TIME: f64 = 0.1;

/// Seconds for which it pushes at what stops it: long enough for a snag or a shake to be seen.
const PUSH_TIME: f64 = 0.6;

/// Seconds. The longest that it heads for one point, and that it waits for a fall to end.
const LONGEST_LEG: f64 = 5.0;
const LONGEST_FALL: f64 = 8.0;

/// A change of input smaller than this is not worth a keyframe.
const SAME_INPUT: f64 = 0.08;

/// Seconds, on average, between two changes to a script's inputs.
const ABILITY_TIME: f64 = 0.4;

/// Why a bot's run is over early.
#[derive(Clone, Copy)]
pub enum End {
    Saw(Sighting),
    LeftLevel,
}

/// What an action gives, unless the run ends during it.
pub type UntilEnd<T = ()> = Result<T, End>;

pub struct Bot {
    pub simulation: Simulation,
    /// Where it stood on fixed ground, or swam.
    pub trail: Vec<DVec3>,
    watch: Watch,
    steering: DVec3,
    /// Below this height it has left the level.
    bottom: f64,
    /// Chooses when to press and release the script's inputs, if it does.
    abilities: Option<Rng>,
}

impl Bot {
    pub fn new(simulation: Simulation, bottom: f64) -> Self {
        let mut watch = Watch::default();
        watch.observe(&simulation, 0, 0, &WATCHED);
        Self {
            simulation,
            trail: Vec::new(),
            watch,
            steering: DVec3::ZERO,
            bottom,
            abilities: None,
        }
    }

    pub fn use_abilities(&mut self, rng: Rng) {
        self.abilities = Some(rng);
    }

    /// Now and then, changes one of the script's inputs and looks where it is going, to aim it.
    fn try_ability(&mut self) {
        let (document, Some(rng)) = (&self.simulation.scenario().document, &mut self.abilities)
        else {
            return;
        };
        if !rng.chance(1.0 / (ABILITY_TIME * document.tick_rate)) {
            return;
        }
        let inputs: Vec<_> = document.script_inputs().collect();
        let Some(&(name, slot)) = rng.pick(&inputs) else { return };
        let is_axis = matches!(slot, InputSlot::Axis(_));
        let value = f64::from(rng.chance(0.5)) * if is_axis { rng.sign() } else { 1.0 };
        let pitch = (self.steering.z == 0.0).then(|| rng.between(-10.0, 50.0).round());
        let look = Look { yaw: Some(yaw_of(self.steering).round() + 0.0), pitch };
        let mut key = Keyframe { look: Some(look), ..Keyframe::default() };
        key.custom.push(name, slot.spelt(value));
        self.simulation.press(key);
    }

    pub fn state(&self) -> &State {
        self.simulation.world(0).state(0)
    }

    pub fn time(&self) -> f64 {
        self.simulation.tick() as f64 / self.simulation.scenario().tick_rate()
    }

    /// Keeps the present input for a while.
    pub fn hold(&mut self, seconds: f64) -> UntilEnd {
        for _ in 0..(seconds * self.simulation.scenario().tick_rate()).round().max(1.0) as u64 {
            self.try_ability();
            self.simulation.step();
            if let Some(sighting) = self.watch.observe(&self.simulation, 0, 0, &WATCHED) {
                return Err(End::Saw(sighting));
            }
            let State { position, mode, base, crouched, .. } = *self.state();
            if position.z < self.bottom {
                return Err(End::LeftLevel);
            }
            if (level_queries::stands_firmly(self.state()) || mode == Mode::Swimming)
                && base.is_none()
                && !crouched
            {
                self.trail.push(position);
            }
        }
        Ok(())
    }

    pub fn steer(&mut self, way: DVec3) {
        let movement = (way * 1e3).round() / 1e3 + 0.0;
        let change = movement.distance(self.steering);
        if change > SAME_INPUT * movement.length() {
            let look = (movement.z > 0.0).then_some(Look { yaw: None, pitch: Some(LOOKING_UP) });
            self.simulation.press(Keyframe {
                movement: Some(movement),
                look,
                ..Keyframe::default()
            });
            self.steering = movement;
        }
    }

    /// Runs one way. In water it makes for the surface too, as it must to get out.
    pub fn run(&mut self, way: DVec3, seconds: f64) -> UntilEnd {
        self.steer(way.with_z(f64::from(self.state().mode == Mode::Swimming)));
        self.hold(seconds)
    }

    pub fn jump(&mut self) -> UntilEnd {
        let held = self.simulation.world(0).params(0).jump_max_hold_time.clamp(DECISION_TIME, 1.0);
        self.simulation.press(Keyframe { jump: Some(true), ..Keyframe::default() });
        self.hold(held)?;
        self.simulation.press(Keyframe { jump: Some(false), ..Keyframe::default() });
        Ok(())
    }

    pub fn crouch(&mut self, down: bool) {
        self.simulation.press(Keyframe { crouch: Some(down), ..Keyframe::default() });
    }

    /// Waits for a fall or a climb to end.
    pub fn land(&mut self) -> UntilEnd {
        let until = self.time() + LONGEST_FALL;
        while !self.state().floor.walkable
            && self.state().mode != Mode::Swimming
            && self.time() < until
        {
            self.hold(DECISION_TIME)?;
        }
        Ok(())
    }

    /// Runs until it is `within` of a point, seen from above, and jumps once at what stops it.
    /// Gives whether it got there.
    pub fn approach(&mut self, point: DVec3, within: f64) -> UntilEnd<bool> {
        let (until, mut jumped) = (self.time() + LONGEST_LEG, false);
        let radius = self.simulation.world(0).capsule(0).radius;
        let (mut nearest, mut since) = (f64::INFINITY, self.time());
        while self.time() < until {
            let way = flat(point - self.state().position);
            if way.length() <= within + flat(self.state().velocity).length() * DECISION_TIME / 2.0 {
                return Ok(true);
            }
            if way.length() < nearest - radius / 2.0 || self.state().mode == Mode::Custom {
                (nearest, since) = (way.length(), self.time());
            } else if self.time() - since > PUSH_TIME {
                if std::mem::replace(&mut jumped, true) {
                    break;
                }
                self.jump()?;
                since = self.time();
            }
            self.run(flat_direction(way), DECISION_TIME)?;
        }
        Ok(false)
    }

    /// Comes to rest on a near point. A runner would skip over a narrow gap.
    pub fn creep_to(&mut self, point: DVec3) -> UntilEnd {
        let params = self.simulation.world(0).params(0);
        let (top_speed, radius) = (params.max_walk_speed.max(1.0), params.capsule_radius);
        for _ in 0..20 {
            let way = flat(point - self.state().position);
            if way.length() < radius / 100.0 || self.state().mode == Mode::Falling {
                break;
            }
            self.run(
                (way / (2.0 * DECISION_TIME * top_speed)).clamp_length_max(1.0),
                DECISION_TIME,
            )?;
        }
        self.run(DVec3::ZERO, DECISION_TIME)
    }

    /// Runs one way for a while, and for longer if something has stopped it.
    pub fn push(&mut self, way: DVec3, seconds: f64) -> UntilEnd {
        self.run(way, seconds)?;
        let top_speed = self.simulation.world(0).params(0).max_walk_speed;
        let stopped = self.state().velocity.dot(way).abs() < top_speed / 4.0;
        if stopped { self.hold(PUSH_TIME) } else { Ok(()) }
    }
}
