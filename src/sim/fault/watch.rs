//! Follows one character from frame to frame, and says when something has gone wrong.

use super::{Sighting, escape, level_queries, shape_of};
use crate::collision::{Capsule, InitialOverlaps};
use crate::math::{flat, flat_direction};
use crate::movement::{Mode, State, World};
use crate::scenario::{Fault, TIME_SLACK};
use crate::sim::Simulation;
use glam::DVec3;

/// Centimetres, and seconds for which it lasts. A shallower or briefer overlap is not seen.
const INSIDE_DEPTH: f64 = 1.0;
const INSIDE_TIME: f64 = 0.25;

/// Seconds of falling without losing height. A jump with the default settings lasts 0.86.
const WEDGED_TIME: f64 = 1.5;

/// Centimetres. Anything this close under a falling capsule is holding it up.
const HELD_UP: f64 = 5.0;

/// Cm/s beyond the character's own speed, and the same as a multiple of its walking speed. The
/// greater counts. It is more than an ordinary lift or turntable gives.
const THROWN_SPEED: f64 = 750.0;
const THROWN_SHARE: f64 = 1.25;

/// Centimetres. A shorter shove is not seen, however short the tick.
const LEAST_SHOVE: f64 = 12.0;

/// Centimetres a tick. The rules themselves make a capsule wobble by up to 2 in a cleft.
const JITTER_STEP: f64 = 2.5;

/// This many reversals, each within this many seconds of the last, are faster than any player's.
const JITTER_REVERSALS: u32 = 8;
const JITTER_PAUSE: f64 = 0.11;

/// The least input that counts as pushing. A light push at a tall step is refused by the rules.
const PUSHING: f64 = 0.9;

/// Progress is none below this share of the top speed, or of the speed gained in a second.
const NO_PROGRESS: f64 = 0.1;

/// Seconds between looks at what is in the way, and the looks in a row that make a snag.
const SNAG_LOOK: f64 = 0.1;
const SNAG_LOOKS: u32 = 4;

/// Capsule heights below the floor that it left, at which a fall into nothing is past recall.
const FALLEN_OUT: f64 = 1.5;

/// The character after one tick.
#[derive(Clone, Copy)]
struct Sample {
    time: f64,
    state: State,
    feet: DVec3,
    corrections: u32,
}

/// One tick of one character.
struct Tick<'a> {
    world: &'a World,
    character: usize,
    before: &'a Sample,
    now: &'a Sample,
    dt: f64,
    steering: DVec3,
}

impl Tick<'_> {
    fn saw(&self, fault: Fault, amount: f64, shape: Option<usize>) -> Sighting {
        Sighting { fault, place: self.now.state.position, amount, shape }
    }

    /// How far it moved, other than by riding its base.
    fn own_move(&self) -> DVec3 {
        let from = self.before.feet;
        let carried = self.before.state.base.and_then(|base| {
            Some(self.world.scene().moving_pose(base.shape)?.to_world(base.pose.to_local(from)))
        });
        self.now.feet - carried.unwrap_or(from)
    }

    fn crushed(&self) -> Option<Sighting> {
        let hit = self
            .now
            .state
            .crushed
            .then(|| level_queries::moving_overlap(self.world, self.character, 0.0))?;
        Some(self.saw(Fault::Crushed, 0.0, shape_of(&hit)))
    }

    fn passed_through(&self) -> Option<Sighting> {
        let (from, to) = (self.before.state.position, self.now.state.position);
        let (scene, point) = (self.world.scene(), Capsule::new(0.0, 0.0));
        // A longer tick's slices may have gone round a corner.
        let one_slice = self.dt <= self.world.params(self.character).max_simulation_time_step;
        if !one_slice || from.distance(to) < self.world.capsule(self.character).radius {
            return None;
        }
        let path =
            scene.sweep(point, from, to, level_queries::shapes_only(), InitialOverlaps::Ignore);
        let shape = shape_of(&path).filter(|&shape| !scene.geometry().is_moving(shape))?;
        let walked_round = self.now.state.velocity.max(self.before.state.velocity).length();
        (from.distance(to) > 2.0 * walked_round * self.dt)
            .then(|| self.saw(Fault::Inside, 0.0, Some(shape)))
    }

    fn thrown(&self) -> Option<Sighting> {
        let (params, before, now) =
            (self.world.params(self.character), &self.before.state, &self.now.state);
        let limit = THROWN_SPEED.max(THROWN_SHARE * params.max_walk_speed);
        let had = before.velocity.length() + params.gravity().abs() * self.dt;
        let run = params.max_speed(now.mode, false, true).max(had);
        let rise = params.jump_z_velocity.max(params.out_of_water_z).max(before.velocity.z);
        let rise =
            if now.mode == Mode::Falling && before.base.is_some() { rise } else { had.max(rise) };
        let beyond = |vector: DVec3, sideways: f64, up: f64| {
            DVec3::new(flat(vector).length() - sideways, 0.0, vector.z - up)
                .max(DVec3::ZERO)
                .length()
        };
        let (moved, speed) = (self.own_move(), had.max(now.velocity.length()));
        let step = params.max_step_height + self.world.capsule(self.character).radius;
        // Keeping ahead of a moving shape is being pushed, however fast that goes.
        let touch = level_queries::moving_overlap(self.world, self.character, HELD_UP);
        let reach = (speed + level_queries::closing_speed(self.world, &touch)) * self.dt;
        let shove = beyond(moved, reach, reach + step);
        let speed = if beyond(now.velocity, run, rise) > limit {
            now.velocity.length()
        } else if shove > LEAST_SHOVE.max(limit * self.dt) {
            moved.length() / self.dt
        } else {
            return None;
        };
        Some(self.saw(
            Fault::Thrown,
            speed,
            before.base.map(|base| base.shape).or(shape_of(&touch)),
        ))
    }
}

/// What has been building up.
#[derive(Clone, Default)]
pub struct Watch {
    /// Moves tried in searches for a way out.
    pub escape_moves: u64,
    start: Option<DVec3>,
    last: Option<Sample>,
    /// Seconds spent inside something.
    buried: f64,
    /// Seconds spent falling at about this height.
    hanging: (f64, f64),
    /// Seconds of pushing in vain since the last look, and the looks that saw a way on.
    pushing: (f64, u32),
    /// The last move that was long enough to see, the seconds since a reversal, and their count.
    shaking: (DVec3, f64, u32),
    /// The height of the floor that it last stood on, and where it has since fallen past that.
    floor_z: Option<f64>,
    opening: Option<DVec3>,
    /// How often a script had acted on it, in each of the last two frames.
    #[cfg(feature = "tools")]
    script_acts: [u32; 2],
}

impl Watch {
    /// Call it on each frame. It looks for the `wanted` faults, other than `Stuck`.
    pub fn observe(
        &mut self,
        simulation: &Simulation,
        view: usize,
        character: usize,
        wanted: &[Fault],
    ) -> Option<Sighting> {
        if wanted.is_empty() {
            return None;
        }
        let host = &simulation.now.hosts[view];
        let world = host.peer.world();
        let state = *world.state(character);
        let now = Sample {
            time: host.ticker.last.seconds(),
            state,
            feet: state.position - DVec3::Z * world.capsule(character).half_height,
            corrections: host.peer.corrections(character),
        };
        #[cfg(feature = "tools")]
        let scripted = {
            // What a script does in its tick shows in the frame after.
            let [older, old] = self.script_acts;
            self.script_acts = [old, world.script_acts(character)];
            older != self.script_acts[1]
        };
        #[cfg(not(feature = "tools"))]
        let scripted = false;
        self.start.get_or_insert(state.position);
        let before = self.last.replace(now).filter(|before| before.time < now.time)?;
        let steering = host.controllers[character].steering;
        let tick = Tick {
            world,
            character,
            before: &before,
            now: &now,
            dt: now.time - before.time,
            steering,
        };
        // What the game does to it on purpose is no fault.
        let is_due = |at: f64| (before.time - tick.dt..now.time).contains(&(at - TIME_SLACK));
        let acted_at = simulation.now.hosts[view].events.acted_at;
        let driven =
            |state: &State| state.root_motion.is_driving(world.level(), world.params(character));
        let directed = before.corrections != now.corrections
            || driven(&before.state)
            || driven(&state)
            || simulation.scenario.document.events.iter().any(|event| is_due(event.at))
            || acted_at + TIME_SLACK >= before.time - tick.dt;
        wanted.iter().find_map(|fault| match fault {
            Fault::ThroughGap => self.through_gap(&tick),
            Fault::Crushed => tick.crushed(),
            Fault::Wedged => self.wedged(&tick),
            Fault::Stuck => None,
            _ if directed || state.mode == Mode::NavWalking => None,
            Fault::Inside => {
                self.inside(&tick).or_else(|| tick.passed_through().filter(|_| !scripted))
            }
            _ if scripted => None,
            Fault::Thrown => tick.thrown(),
            Fault::Snagged => self.snagged(&tick),
            Fault::Jittering => self.jittering(&tick),
        })
    }

    /// Whether it is shut in now. This tries every way out, so it is asked only once.
    pub fn stuck(&mut self, world: &World, character: usize) -> Option<Sighting> {
        escape::search(world, character, self.start?, &|_| false, &mut self.escape_moves)
            .map(|cage| cage.sighting)
    }

    fn inside(&mut self, tick: &Tick<'_>) -> Option<Sighting> {
        let (capsule, position) = (tick.world.capsule(tick.character), tick.now.state.position);
        let hit = tick.world.scene().penetration(capsule, position, level_queries::shapes_only());
        self.buried =
            if hit.penetration_depth > INSIDE_DEPTH { self.buried + tick.dt } else { 0.0 };
        (self.buried > INSIDE_TIME)
            .then(|| tick.saw(Fault::Inside, hit.penetration_depth, shape_of(&hit)))
    }

    fn wedged(&mut self, tick: &Tick<'_>) -> Option<Sighting> {
        let (state, capsule) = (&tick.now.state, tick.world.capsule(tick.character));
        let stands = state.mode == Mode::Walking && state.floor.walkable;
        let unsupported = matches!(state.mode, Mode::Walking | Mode::Falling) && !stands;
        let (time, height) = &mut self.hanging;
        *time += tick.dt;
        if !unsupported || (state.position.z - *height).abs() > capsule.radius {
            (*time, *height) = (0.0, state.position.z);
        }
        if *time < WEDGED_TIME {
            return None;
        }
        let (from, to) = (state.position, state.position - DVec3::Z * HELD_UP);
        let under = tick.world.scene().sweep(
            capsule,
            from,
            to,
            level_queries::shapes_only(),
            InitialOverlaps::Block,
        );
        under.blocking.then(|| tick.saw(Fault::Wedged, 0.0, shape_of(&under)))
    }

    fn snagged(&mut self, tick: &Tick<'_>) -> Option<Sighting> {
        let (state, params) = (&tick.now.state, tick.world.params(tick.character));
        let way = flat_direction(tick.steering);
        let able = params.max_speed(state.mode, state.crouched, false).min(params.max_acceleration);
        let in_vain = flat(tick.steering).length() >= PUSHING
            && state.mode == Mode::Walking
            && tick.own_move().dot(way).abs() < NO_PROGRESS * able * tick.dt;
        let (time, looks) = &mut self.pushing;
        (*time, *looks) = if in_vain { (*time + tick.dt, *looks) } else { (0.0, 0) };
        if *time < SNAG_LOOK {
            return None;
        }
        let step = level_queries::low_obstacle(tick.world, tick.character, way);
        (*time, *looks) = (0.0, if step.is_some() { *looks + 1 } else { 0 });
        let (height, shape) = step.filter(|_| *looks >= SNAG_LOOKS)?;
        Some(tick.saw(Fault::Snagged, height, shape))
    }

    fn jittering(&mut self, tick: &Tick<'_>) -> Option<Sighting> {
        let moved = tick.now.feet - tick.before.feet;
        let (last, pause, reversals) = &mut self.shaking;
        *pause += tick.dt;
        if *pause > JITTER_PAUSE.max(1.5 * tick.dt) {
            *reversals = 0;
        }
        if moved.length() < JITTER_STEP {
            return None;
        }
        // Turned by more than 120 degrees. Stairs turn it by less.
        if moved.dot(*last) < -0.5 * moved.length() * last.length() {
            (*pause, *reversals) = (0.0, *reversals + 1);
        }
        *last = moved;
        let floor = shape_of(&tick.now.state.floor.hit);
        (*reversals >= JITTER_REVERSALS).then(|| tick.saw(Fault::Jittering, moved.length(), floor))
    }

    fn through_gap(&mut self, tick: &Tick<'_>) -> Option<Sighting> {
        let (before, now) = (&tick.before.state, &tick.now.state);
        if before.mode != Mode::Falling {
            let stood = before.floor.walkable.then_some(before.floor.hit.impact_point.z);
            (self.floor_z, self.opening) = (stood.or(self.floor_z), None);
        }
        if now.mode == Mode::Falling && self.floor_z.is_some_and(|z| now.position.z < z) {
            (self.floor_z, self.opening) = (None, Some(now.position));
        }
        let depth = FALLEN_OUT * 2.0 * tick.world.capsule(tick.character).half_height;
        let place = self.opening.filter(|opening| now.position.z < opening.z - depth)?;
        let gap = |place, gaps| level_queries::gap(tick.world, tick.character, place, gaps);
        let (width, shape) = if level_queries::over_nothing(tick.world, now.position) {
            self.opening = None;
            gap(place, level_queries::GAPS_TO_NOTHING)?
        } else if before.position.z >= place.z - depth {
            // If the sides go on down, it is in a pit or an alley and has gone through nothing.
            gap(place, level_queries::GAPS_TO_BELOW)
                .filter(|_| gap(now.position, level_queries::GAPS_TO_NOTHING).is_none())?
        } else {
            return None;
        };
        Some(Sighting { fault: Fault::ThroughGap, place, amount: width, shape })
    }
}
