//! Turns a character's keyframes, or its route, into the input for each tick.

use super::route::RouteFollower;
use crate::collision::Budget;
use crate::math::turned;
use crate::movement::{GameInput, Input, Mode, World};
use crate::scenario::characters::{CharacterSpec, Keyframe, MoveSpace};
use crate::scenario::{Document, TIME_SLACK};
use glam::DVec3;

/// Degrees. A camera player who swims upward counts as looking up this much, to hop out.
const RISING_PITCH: f64 = 45.0;

/// The values that the keyframes so far have left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Held {
    pub movement: DVec3,
    pub move_space: MoveSpace,
    pub yaw: f64,
    pub pitch: f64,
    pub jump: bool,
    pub crouch: bool,
    pub sprint: bool,
    pub game: GameInput,
    pub follow_route: bool,
}

impl Held {
    pub fn at_spawn(spec: &CharacterSpec) -> Self {
        Self {
            movement: DVec3::ZERO,
            move_space: spec.move_space,
            yaw: spec.yaw,
            pitch: 0.0,
            jump: false,
            crouch: false,
            sprint: false,
            game: GameInput::default(),
            follow_route: !spec.route.is_empty(),
        }
    }

    pub fn take(&mut self, key: &Keyframe, document: &Document) {
        let look = key.look.unwrap_or_default();
        *self = Self {
            movement: key.movement.unwrap_or(self.movement),
            move_space: key.move_space.unwrap_or(self.move_space),
            yaw: look.yaw.unwrap_or(self.yaw),
            pitch: look.pitch.unwrap_or(self.pitch),
            jump: key.jump.unwrap_or(self.jump),
            crouch: key.crouch.unwrap_or(self.crouch),
            sprint: key.sprint.unwrap_or(self.sprint),
            game: key.custom.over(self.game, document),
            follow_route: key.follow_route.unwrap_or(self.follow_route),
        };
    }
}

#[derive(Clone, Debug)]
pub struct Controller {
    held: Held,
    next_keyframe: usize,
    /// Degrees that platforms and clips have added to the view since the last `look`.
    carried_yaw: f64,
    route: RouteFollower,
    /// The last input's `movement`.
    pub steering: DVec3,
    /// The whole of it, for a script's `tick`.
    #[cfg(feature = "tools")]
    pub last_input: Input,
}

impl Controller {
    pub fn new(spec: &CharacterSpec) -> Self {
        Self {
            held: Held::at_spawn(spec),
            next_keyframe: 0,
            carried_yaw: 0.0,
            route: RouteFollower::new(spec.yaw),
            steering: DVec3::ZERO,
            #[cfg(feature = "tools")]
            last_input: Input::default(),
        }
    }

    /// The leg of its route that it is on, if it is following one.
    pub fn leg(&self, spec: &CharacterSpec) -> Option<&RouteFollower> {
        (self.held.follow_route && !spec.route.is_empty()).then_some(&self.route)
    }

    /// The input for a tick that starts at `start` and lasts `dt`. `budget` pays for finding paths.
    pub fn input(
        &mut self,
        document: &Document,
        character: usize,
        world: &World,
        start: f64,
        dt: f64,
        budget: &mut Budget,
    ) -> Input {
        let spec = &document.characters[character];
        let later = spec.inputs.get(self.next_keyframe..).unwrap_or_default();
        let due = later.iter().take_while(|key| key.at <= start + TIME_SLACK).count();
        self.next_keyframe += due;
        self.input_after(&later[..due], document, (character, spec), world, dt, budget)
    }

    /// As `input`, with the keyframes that have come due.
    pub fn input_after(
        &mut self,
        keys: &[Keyframe],
        document: &Document,
        (character, spec): (usize, &CharacterSpec),
        world: &World,
        dt: f64,
        budget: &mut Budget,
    ) -> Input {
        let state = world.state(character);
        self.carried_yaw += state.carried_yaw;
        let (mut play, mut stop) = (None, false);
        for key in keys {
            self.held.take(key, document);
            if key.look.is_some_and(|look| look.yaw.is_some()) {
                self.carried_yaw = 0.0;
            }
            play = key.play.as_deref().or(play);
            stop |= key.stop;
        }
        let (input, route_play) = if self.leg(spec).is_some() {
            self.route.input(&spec.route, world, character, dt, budget)
        } else {
            self.route.restart_leg();
            (self.held_input(state.mode), None)
        };
        self.steering = input.movement;
        #[cfg(feature = "tools")]
        if document.script.is_some() {
            self.last_input = Input { game: self.held.game, ..input };
        }
        Input {
            play: play.or(route_play).and_then(|name| document.find_action(name).ok()),
            stop,
            game: self.held.game,
            ..input
        }
    }

    fn held_input(&self, mode: Mode) -> Input {
        let Held { mut movement, move_space, yaw, mut pitch, jump, crouch, sprint, .. } = self.held;
        let view_yaw = yaw + self.carried_yaw;
        match move_space {
            MoveSpace::World => {}
            MoveSpace::View => movement = turned(movement, view_yaw),
            MoveSpace::Camera => {
                movement = turned(movement, yaw);
                if matches!(mode, Mode::Swimming | Mode::Flying) {
                    movement.z += f64::from(i8::from(jump) - i8::from(crouch));
                    pitch = if jump { pitch.max(RISING_PITCH) } else { pitch };
                }
            }
        }
        Input { movement, view_yaw, view_pitch: pitch, jump, crouch, sprint, ..Input::default() }
    }
}
