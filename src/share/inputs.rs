//! Packs keyframes that lie on the grid of live input. Any others stay in the link's JSON.

use super::coder::{Chance, Coder, Numbers};
use crate::movement::GameInput;
use crate::scenario::characters::{Keyframe, Look, MoveSpace};
use crate::scenario::custom::Custom;
use crate::scenario::{Document, grid};
use glam::DVec3;

/// Keyframes that a link may unfold to: over four hours of mouse-look.
const MAX_KEYFRAMES: usize = 500_000;

/// The coder's numbers stay below this.
const MAX_TICK: f64 = (1u32 << 30) as f64;

const MOVE_SPACES: [MoveSpace; 3] = [MoveSpace::World, MoveSpace::View, MoveSpace::Camera];

/// The places of a keyframe's values: the stick's two, the view's two, then the switches.
const FORWARD: usize = 0;
const RIGHT: usize = 1;
const YAW: usize = 2;
const PITCH: usize = 3;
const FIELDS: usize = 11;

/// A script's inputs follow those, as many as it has. Each is in steps of the stick.
const MAX_CUSTOM: usize = GameInput::MAX_BUTTONS + GameInput::MAX_AXES;

/// Sizes of turn, in powers of two, that have chances of their own.
const TURN_CLASSES: usize = 7;

/// A keyframe in whole numbers.
#[derive(Clone, Copy, Default)]
struct Packed {
    tick: u32,
    fields: [Option<i32>; FIELDS],
    custom: [Option<i32>; MAX_CUSTOM],
}

impl Packed {
    fn nearest(key: &Keyframe, document: &Document) -> Self {
        let (look, flag) = (key.look.unwrap_or_default(), |flag: Option<bool>| flag.map(i32::from));
        let space = MOVE_SPACES.iter().position(|&space| Some(space) == key.move_space);
        let action = key.play.as_deref().and_then(|name| document.find_action(name).ok());
        let mut custom = [None; MAX_CUSTOM];
        for (steps, (name, _)) in custom.iter_mut().zip(document.script_inputs()) {
            *steps = key.custom.get(name).map(grid::stick_steps);
        }
        Self {
            custom,
            tick: (key.at * document.tick_rate).round().min(MAX_TICK) as u32,
            fields: [
                key.movement.map(|stick| grid::stick_steps(stick.x)),
                key.movement.map(|stick| grid::stick_steps(stick.y)),
                look.yaw.map(grid::angle_steps),
                look.pitch.map(grid::angle_steps),
                flag(key.jump),
                flag(key.crouch),
                flag(key.sprint),
                flag(key.follow_route),
                key.stop.then_some(1),
                space.map(|index| index as i32),
                action.map(|index| index as i32),
            ],
        }
    }

    fn keyframe(&self, document: &Document) -> Keyframe {
        let [forward, right, yaw, pitch, jump, crouch, sprint, follow_route, stop, space, action] =
            self.fields;
        let flag = |value: Option<i32>| value.map(|value| value != 0);
        let look = Look { yaw: yaw.map(grid::angle), pitch: pitch.map(grid::angle) };
        let mut custom = Custom::default();
        for (steps, (name, slot)) in self.custom.into_iter().zip(document.script_inputs()) {
            steps.into_iter().for_each(|steps| custom.push(name, slot.spelt(grid::stick(steps))));
        }
        Keyframe {
            custom,
            at: grid::time(self.tick.into(), document.tick_rate),
            movement: forward
                .zip(right)
                .map(|(x, y)| DVec3::new(grid::stick(x), grid::stick(y), 0.0)),
            move_space: space.and_then(|index| MOVE_SPACES.get(index as usize).copied()),
            look: (look != Look::default()).then_some(look),
            jump: flag(jump),
            crouch: flag(crouch),
            sprint: flag(sprint),
            follow_route: flag(follow_route),
            play: action
                .and_then(|index| document.action_names().nth(index as usize))
                .map(str::to_owned),
            stop: stop.is_some(),
        }
    }

    /// `None` if packing would change a bit of it. Equality alone takes -0 for 0.
    fn exactly(key: &Keyframe, document: &Document) -> Option<Self> {
        let packed = Self::nearest(key, document);
        let look = key.look.unwrap_or_default();
        let stick = key.movement.unwrap_or_default().to_array();
        let mut numbers = stick.into_iter().chain(look.yaw).chain(look.pitch).chain([key.at]);
        let has_minus_zero = numbers.any(|number| number == 0.0 && number.is_sign_negative());
        (packed.keyframe(document) == *key && !has_minus_zero).then_some(packed)
    }
}

/// What one character's keyframes so far have taught the coder.
#[derive(Default)]
struct Model {
    tick: u32,
    gap: u32,
    values: [i32; FIELDS],
    /// The last turn of the view, in yaw and in pitch. A hand keeps its speed.
    turns: [i32; 2],
    gaps: [Numbers; 4],
    /// By field, and by whether the keyframe has had one before it.
    present: [[Chance; 2]; FIELDS],
    /// For the stick: a key is at rest or fully down, and only otherwise is it a number.
    at_rest: [[Chance; 2]; 2],
    fully_down: [Chance; 2],
    sizes: [Numbers; FIELDS],
    signs: [[Chance; 2]; FIELDS],
    turn_sizes: [[Numbers; TURN_CLASSES]; 2],
    custom_present: [Chance; MAX_CUSTOM],
    custom_size: Numbers,
    custom_sign: Chance,
}

impl Model {
    fn stick(&mut self, coder: &mut Coder<'_>, axis: usize, value: i32) -> i32 {
        let (last, sign) = (self.values[axis], &mut self.signs[axis][0]);
        if coder.bit(&mut self.at_rest[axis][usize::from(last == 0)], value == 0) {
            0
        } else if coder.bit(&mut self.fully_down[axis], value.abs() == grid::STICK_STEPS) {
            if coder.bit(sign, value < 0) { -grid::STICK_STEPS } else { grid::STICK_STEPS }
        } else {
            last.wrapping_add(coder.signed(
                &mut self.sizes[axis],
                &mut self.signs[axis][1],
                value - last,
            ))
        }
    }

    fn angle(&mut self, coder: &mut Coder<'_>, field: usize, value: i32) -> i32 {
        let (last, turn) = (self.values[field], self.turns[field - YAW]);
        let class =
            ((u32::BITS - turn.unsigned_abs().leading_zeros()) as usize).min(TURN_CLASSES - 1);
        let (sizes, sign) = (
            &mut self.turn_sizes[field - YAW][class],
            &mut self.signs[field][usize::from(turn < 0)],
        );
        let surprise = coder.signed(sizes, sign, grid::wrapped(value - last - turn));
        self.turns[field - YAW] = grid::wrapped(turn.wrapping_add(surprise));
        grid::wrapped(last + self.turns[field - YAW])
    }

    fn code(&mut self, coder: &mut Coder<'_>, key: Packed, document: &Document) -> Packed {
        self.gap = coder
            .number(&mut self.gaps[self.gap.min(3) as usize], key.tick.saturating_sub(self.tick));
        self.tick = self.tick.saturating_add(self.gap);
        let mut fields = [None; FIELDS];
        for (field, given) in key.fields.into_iter().enumerate() {
            let has_earlier = usize::from(fields.iter().any(Option::is_some));
            let is_present = match field {
                RIGHT => fields[FORWARD].is_some(),
                _ => coder.bit(&mut self.present[field][has_earlier], given.is_some()),
            };
            if is_present {
                let value = given.unwrap_or(self.values[field]);
                self.values[field] = match field {
                    FORWARD | RIGHT => {
                        self.stick(coder, field, value).clamp(-grid::STICK_STEPS, grid::STICK_STEPS)
                    }
                    YAW | PITCH => self.angle(coder, field, value),
                    _ => coder.number(&mut self.sizes[field], value as u32).min(i32::MAX as u32)
                        as i32,
                };
                fields[field] = Some(self.values[field]);
            }
        }
        let mut custom = [None; MAX_CUSTOM];
        for (index, _) in document.script_inputs().take(MAX_CUSTOM).enumerate() {
            let given = key.custom[index];
            if coder.bit(&mut self.custom_present[index], given.is_some()) {
                let steps = given.unwrap_or_default();
                custom[index] =
                    Some(coder.signed(&mut self.custom_size, &mut self.custom_sign, steps));
            }
        }
        Packed { tick: self.tick, fields, custom }
    }
}

/// Takes the longest run of packable keyframes off the end of each character's inputs.
pub fn pack(document: &mut Document) -> Vec<u8> {
    let (mut coder, mut counts, mut room) = (Coder::writer(), Numbers::default(), MAX_KEYFRAMES);
    for character in 0..document.characters.len() {
        let inputs = document.characters[character].inputs.iter().rev().take(room);
        let tail: Vec<_> = inputs.map_while(|key| Packed::exactly(key, document)).collect();
        room -= tail.len();
        coder.number(&mut counts, tail.len() as u32);
        let mut model = Box::<Model>::default();
        for &key in tail.iter().rev() {
            model.code(&mut coder, key, document);
        }
        let inputs = &mut document.characters[character].inputs;
        inputs.truncate(inputs.len() - tail.len());
    }
    coder.finish()
}

/// Puts them back. `None` if the bytes are not what [`pack`] wrote.
pub fn unpack(document: &mut Document, bytes: &[u8]) -> Option<()> {
    let (mut coder, mut counts, mut room) =
        (Coder::reader(bytes), Numbers::default(), MAX_KEYFRAMES);
    for character in 0..document.characters.len() {
        let count = coder.number(&mut counts, 0) as usize;
        room = room.checked_sub(count)?;
        let mut model = None;
        for _ in 0..count {
            let model: &mut Box<Model> = model.get_or_insert_default();
            let key = model.code(&mut coder, Packed::default(), document).keyframe(document);
            document.characters[character].inputs.push(key);
        }
    }
    (!coder.is_spent()).then_some(())
}
