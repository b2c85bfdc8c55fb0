//! Whether a character can get out of where it is: it tries, from every spot that it can reach.

use super::{Sighting, level_queries, shape_of};
use crate::collision::Bounds;
use crate::math::{flat, turned, yaw_of};
use crate::movement::{Input, Mode, State, World};
use crate::scenario::Fault;
use glam::DVec3;

/// Seconds. Coarser than most games' ticks, which only makes steps easier.
const DT: f64 = 1.0 / 30.0;

/// Capsule radii between the spots that it tries from.
const SPACING: f64 = 3.0;

/// With more spots than this, it is in a part of the level and not a trap. That is about 200 m²
/// for the default capsule.
const MOST_SPOTS: usize = 200;

/// Directions tried from each spot. Each spot's are turned a little, to find narrow ways out.
const WAYS: u32 = 16;
const TURN: f64 = 8.6;

/// Seconds that one try may spend falling or climbing, and swimming.
const LONGEST_TRY: f64 = 20.0;
const SWIM: f64 = 2.0;

/// Seconds for which it looks for a moving shape that comes by, and how often.
const LIFT_WAIT: f64 = 60.0;
const LIFT_LOOK: f64 = 0.25;

/// Degrees. A swimmer must look up to hop out.
pub const LOOKING_UP: f64 = 45.0;

/// A place with no way out.
pub struct Cage {
    pub sighting: Sighting,
    /// Where the capsule's centre can be.
    #[cfg_attr(not(feature = "tools"), allow(dead_code))]
    pub bounds: Bounds,
}

#[derive(Clone, Copy, PartialEq)]
enum Gait {
    Walk,
    Jump,
    Crouch,
}

/// It got out.
struct Free;

struct Search<'a> {
    world: World,
    character: usize,
    radius: f64,
    origin: DVec3,
    is_out: &'a dyn Fn(DVec3) -> bool,
    cells: Vec<DVec3>,
    untried: Vec<State>,
    bounds: Bounds,
    moves: &'a mut u64,
}

impl Search<'_> {
    fn reach(&mut self, state: State) -> Result<(), Free> {
        let position = state.position;
        self.bounds = Bounds::of(&[self.bounds.min, self.bounds.max, position]);
        if position.distance(self.origin) > 2.0 * self.radius && (self.is_out)(position) {
            return Err(Free);
        }
        let cell = (position / (SPACING * self.radius)).floor();
        if !self.cells.contains(&cell) {
            self.cells.push(cell);
            self.untried.push(state);
        }
        if self.cells.len() > MOST_SPOTS { Err(Free) } else { Ok(()) }
    }

    /// Goes one way for a moment. Gives whether that was plain walking, with nothing in the way.
    fn attempt(&mut self, from: State, way: DVec3, gait: Gait) -> Result<bool, Free> {
        let params = self.world.params(self.character);
        let speed = params.max_speed(Mode::Walking, gait == Gait::Crouch, false);
        let (holds_jump, stride) = (params.jump_max_hold_time, 2.0 * SPACING * self.radius);
        let speeding_up = (speed / params.max_acceleration).min(1.0);
        let walk = (stride / speed + speeding_up / 2.0).min(SWIM);
        let mut state = State { velocity: DVec3::ZERO, ..from };
        self.world.set_state(self.character, state);
        let (mut plain, mut hanging) = (true, 0.0);
        for tick in 0..(LONGEST_TRY / DT) as u32 {
            let time = f64::from(tick) * DT;
            let mut input = Input { view_pitch: LOOKING_UP, ..Input::toward(way) };
            input.crouch = gait == Gait::Crouch;
            // After a run-up, and then again at each apex for those that can.
            let rising = state.jump.key_was_down && holds_jump > 0.0 && state.velocity.z > 0.0;
            let presses = !state.jump.key_was_down && state.velocity.z <= 0.0;
            let may_jump = time >= walk / 2.0 && (time < walk || state.mode == Mode::Falling);
            input.jump = gait == Gait::Jump && may_jump && (rising || presses);
            if state.mode == Mode::Swimming {
                input.movement.z = if gait == Gait::Jump { 1.0 } else { -0.2 };
            }
            self.world.perform_movement(self.character, &input, DT, None);
            *self.moves += 1;
            let before = std::mem::replace(&mut state, *self.world.state(self.character));
            plain &= state.mode == Mode::Walking;
            let climbs = (state.position.z - before.position.z).abs() > 0.01 * self.radius;
            hanging = if climbs { 0.0 } else { hanging + DT };
            let over = match state.mode {
                Mode::Falling if state.position.z < self.bounds.min.z - stride => {
                    if level_queries::over_nothing(&self.world, state.position) {
                        return Err(Free);
                    }
                    hanging > walk
                }
                Mode::Falling | Mode::Custom => hanging > walk,
                Mode::Swimming => time >= SWIM,
                _ => time >= walk,
            };
            if over || state.mode.is_on_ground() {
                self.reach(state)?;
            }
            if over {
                break;
            }
        }
        Ok(plain && flat(state.velocity).dot(way) > 0.9 * speed)
    }

    fn exhaust(&mut self, first_way: f64) -> Result<(), Free> {
        let can_crouch = self.world.params(self.character).can_crouch;
        let mut turn = first_way;
        while let Some(spot) = self.untried.pop() {
            for index in 0..WAYS {
                let way = turned(DVec3::X, turn + f64::from(index) * 360.0 / f64::from(WAYS));
                if !self.attempt(spot, way, Gait::Walk)? && index % 2 == 0 {
                    self.attempt(spot, way, Gait::Jump)?;
                    if can_crouch {
                        self.attempt(spot, way, Gait::Crouch)?;
                    }
                }
            }
            turn += TURN;
        }
        Ok(())
    }

    /// The tries take place with the moving shapes held still, so any that comes by gets the
    /// benefit of the doubt.
    fn lift_comes(&self) -> bool {
        let mut scene = self.world.scene().clone();
        let capsule = self.world.capsule(self.character).inflated(SPACING * self.radius);
        let (start, moving) = (scene.time(), level_queries::shapes_only().without_fixed_shapes());
        (0..(LIFT_WAIT / LIFT_LOOK) as u32).any(|look| {
            scene.set_time(start + f64::from(look) * LIFT_LOOK);
            let middle = |cell: &DVec3| (*cell + 0.5) * (SPACING * self.radius);
            self.cells.iter().any(|cell| scene.overlaps(capsule, middle(cell), moving))
        })
    }
}

/// Gives the place that a character is shut in, unless it can get back to `home`, or as high as a
/// higher home, or anywhere that `is_free`, or off the level, or a long way. Each move that it
/// tries is counted in `moves`.
pub fn search(
    world: &World,
    character: usize,
    home: DVec3,
    is_free: &dyn Fn(DVec3) -> bool,
    moves: &mut u64,
) -> Option<Cage> {
    let (state, params) = (*world.state(character), world.params(character));
    let (radius, origin) = (params.capsule_radius, state.position);
    if params.max_walk_speed == 0.0 || matches!(state.mode, Mode::Flying | Mode::NavWalking) {
        return None;
    }
    let home_is_higher = home.z - origin.z > params.capsule_half_height;
    let is_home = |point: DVec3| {
        let near = point.distance(home) < SPACING * radius;
        (home_is_higher && point.z > home.z - radius)
            || (near && !world.scene().ray(point, home, level_queries::shapes_only()).blocking)
    };
    let mut search = Search {
        world: world.clone(),
        character,
        radius,
        origin,
        is_out: &|point| is_home(point) || is_free(point),
        cells: Vec::new(),
        untried: vec![state],
        bounds: Bounds { min: origin, max: origin },
        moves,
    };
    search.exhaust(yaw_of(home - origin)).ok().filter(|()| !search.lift_comes())?;
    let bounds = search.bounds;
    let sighting = Sighting {
        fault: Fault::Stuck,
        place: bounds.min.midpoint(bounds.max).with_z(bounds.min.z),
        amount: flat(bounds.max - bounds.min).max_element() + 2.0 * radius,
        shape: shape_of(&state.floor.hit),
    };
    Some(Cage { sighting, bounds })
}
