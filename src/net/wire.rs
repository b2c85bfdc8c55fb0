//! The packets, and the rounding that they impose. They are encoded with postcard.

use super::game_wire::{Extras, Status};
use super::rpc::Trailer;
use crate::math::{Random, wrap_degrees};
use crate::movement::constants::REST_FLOOR_DIST;
use crate::movement::root_motion::RootMotion;
use crate::movement::{
    Base, Declarations, Input, JumpState, NavState, Params, State, Switch, World,
};
use glam::DVec3;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Steps in a centimetre, in a cm/s² and in a cm/s.
const LOCATION_STEPS: f64 = 100.0;
const ACCELERATION_STEPS: f64 = 10.0;
const VELOCITY_STEPS: f64 = 1.0;

/// Steps in a full turn.
const VIEW_STEPS: f64 = 65536.0;
const ROTATION_STEPS: f64 = 256.0;

/// Bytes. Most packets fit in this, and so are written with one allocation.
const USUAL_SIZE: usize = 64;

pub fn encode(packet: &impl Serialize, trailer: Option<Trailer>) -> Vec<u8> {
    let mut bytes = postcard::to_extend(packet, Vec::with_capacity(USUAL_SIZE));
    if let Some(trailer) = trailer {
        bytes = bytes.and_then(|bytes| postcard::to_extend(&trailer, bytes));
    }
    bytes.expect("packets hold only sized data")
}

/// `None` for bytes that are cut short, malformed, or followed by more.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, Option<Trailer>)> {
    let (packet, rest) = postcard::take_from_bytes(bytes).ok()?;
    if rest.is_empty() {
        return Some((packet, None));
    }
    let (trailer, rest) = postcard::take_from_bytes::<Trailer>(rest).ok()?;
    (rest.is_empty() && trailer.says_something()).then_some((packet, Some(trailer)))
}

fn pack(vector: DVec3, steps: f64) -> [i64; 3] {
    vector.to_array().map(|part| (part * steps).round() as i64)
}

fn unpack(parts: [i64; 3], steps: f64) -> DVec3 {
    DVec3::from_array(parts.map(|part| part as f64 / steps))
}

fn pack_angle(degrees: f64, steps: f64) -> u16 {
    (degrees / 360.0 * steps).round().rem_euclid(steps) as u16
}

fn unpack_angle(packed: u16, steps: f64) -> f64 {
    wrap_degrees(f64::from(packed) / steps * 360.0)
}

/// A position in the world, or on a moving base, which each peer has in a different place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place<P = DVec3> {
    pub base: Option<usize>,
    pub point: P,
}

/// From the centre down to the point that keeps its place on a deck as the deck tilts.
fn anchor_drop(world: &World, character: usize, crouched: bool) -> DVec3 {
    let params = world.params(character);
    let drop = params.capsule(crouched).half_axis() + REST_FLOOR_DIST;
    DVec3::Z * if params.guard_base_anchor { drop } else { 0.0 }
}

impl Place {
    pub fn of(world: &World, character: usize) -> Self {
        let state = world.state(character);
        let drop = anchor_drop(world, character, state.crouched);
        Self {
            base: state.base.map(|base| base.shape),
            point: state
                .base
                .map_or(state.position, |base| base.pose.to_local(state.position - drop)),
        }
    }

    /// The position and base in a peer's own world. `None` if it has no such shape.
    pub fn resolve(
        &self,
        world: &World,
        character: usize,
        crouched: bool,
    ) -> Option<(DVec3, Option<Base>)> {
        let Some(shape) = self.base else { return Some((self.point, None)) };
        // A shape that the other side has moved by hand may still be fixed on this one.
        let pose = world.scene().shape_pose(shape)?;
        Some((
            pose.to_world(self.point) + anchor_drop(world, character, crouched),
            world.scene().is_moving(shape).then_some(Base { shape, pose }),
        ))
    }

    pub fn rounded(&self) -> Place<[i64; 3]> {
        Place { base: self.base, point: pack(self.point, LOCATION_STEPS) }
    }
}

impl Place<[i64; 3]> {
    pub fn unpacked(&self) -> Place {
        Place { base: self.base, point: unpack(self.point, LOCATION_STEPS) }
    }
}

/// One frame of a player's input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// The client's clock at the end of the move.
    pub timestamp: f32,
    acceleration: [i64; 3],
    pub flags: u8,
    #[serde(with = "postcard::fixint::le")]
    pub view_yaw: u16,
    #[serde(with = "postcard::fixint::le")]
    pub view_pitch: u16,
    pub extras: Extras,
}

impl Move {
    pub const JUMP: u8 = 1;
    pub const CROUCH: u8 = 2;
    pub const SPRINT: u8 = 4;
    pub const STOP: u8 = 8;

    pub fn new(timestamp: f32, input: &Input, params: &Params, declared: &Declarations) -> Self {
        let flag = |set: bool, bit: u8| if set { bit } else { 0 };
        Self {
            timestamp,
            acceleration: pack(
                input.movement.clamp_length_max(1.0) * params.max_acceleration,
                ACCELERATION_STEPS,
            ),
            flags: flag(input.jump, Self::JUMP)
                | flag(input.crouch, Self::CROUCH)
                | flag(input.sprint && params.sprint_in_saved_move, Self::SPRINT)
                | flag(input.stop, Self::STOP),
            view_yaw: pack_angle(input.view_yaw, VIEW_STEPS),
            view_pitch: pack_angle(input.view_pitch, VIEW_STEPS),
            extras: Extras { play: input.play, game: declared.sent_part(&input.game) },
        }
    }

    pub fn acceleration(&self) -> DVec3 {
        unpack(self.acceleration, ACCELERATION_STEPS)
    }

    /// The input as both sides simulate it. An acceleration over the limit is cut to it.
    pub fn input(&self, params: &Params) -> Input {
        let limit = params.max_acceleration;
        Input {
            movement: if limit > 0.0 {
                (self.acceleration() / limit).clamp_length_max(1.0)
            } else {
                DVec3::ZERO
            },
            view_yaw: unpack_angle(self.view_yaw, VIEW_STEPS),
            view_pitch: unpack_angle(self.view_pitch, VIEW_STEPS),
            jump: self.flags & Self::JUMP != 0,
            crouch: self.flags & Self::CROUCH != 0,
            sprint: self.flags & Self::SPRINT != 0,
            play: self.extras.play,
            game: self.extras.game,
            stop: self.flags & Self::STOP != 0,
        }
    }
}

/// What a client sends about one of its characters. Only the newest move is checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerMove {
    pub character: usize,
    /// An important earlier move, repeated in case it was lost.
    pub old: Option<Move>,
    /// The first half of a dual move.
    pub pending: Option<Move>,
    /// Only the second half has root motion.
    pub hybrid: bool,
    pub new: Move,
    pub place: Place<[i64; 3]>,
    /// With the checked variables.
    pub status: Status,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClientPacket {
    pub moves: Vec<ServerMove>,
    /// Characters, each with the version of its replicated state that has arrived.
    pub received: Vec<(usize, u32)>,
}

/// The server's state after a move, unrounded, so that a replay from it can be exact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    pub place: Place,
    pub velocity: DVec3,
    pub yaw: f64,
    /// With the corrected variables.
    pub status: Status,
    custom_mode: usize,
    pub crouched: bool,
    crushed: bool,
    teleports: u8,
    pub jump: JumpState,
    pub nav: NavState,
    random: Random,
    pub root_motion: RootMotion,
}

impl Adjustment {
    pub fn of(world: &World, character: usize) -> Self {
        let State {
            velocity,
            yaw,
            custom_mode,
            crouched,
            crushed,
            teleports,
            jump,
            nav,
            random,
            root_motion,
            ..
        } = *world.state(character);
        let root_motion = RootMotion { clip: root_motion.montage(world.level()), ..root_motion };
        let place = Place::of(world, character);
        Self {
            place,
            velocity,
            yaw,
            status: Status::of(world, character, Switch::Corrected),
            custom_mode,
            crouched,
            crushed,
            teleports,
            jump,
            nav,
            random,
            root_motion,
        }
    }

    /// A client's state with this imposed on it. `None` if its base is unknown.
    pub fn imposed_on(&self, world: &World, character: usize) -> Option<State> {
        let Self {
            velocity,
            yaw,
            custom_mode,
            crouched,
            crushed,
            teleports,
            jump,
            nav,
            random,
            root_motion,
            ..
        } = *self;
        let (position, base) = self.place.resolve(world, character, crouched)?;
        let (own, declared) = (world.state(character), world.level().declarations());
        Some(State {
            position,
            velocity,
            yaw,
            mode: self.status.mode,
            custom_mode,
            base,
            crouched,
            crushed,
            teleports,
            jump,
            nav,
            random,
            root_motion,
            game: declared.overwritten(Switch::Corrected, own.game, &self.status.values),
            // The server's hooks have been told of the triggers up to here.
            triggers_checked_for_hooks: (own.triggers_checked_for_hooks)
                .and(Some((world.params(character).capsule(crouched), position))),
            ..*own
        })
    }
}

/// The server's verdict on a move and all before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub character: usize,
    pub timestamp: f32,
    /// `None` acknowledges a good move.
    pub adjustment: Option<Box<Adjustment>>,
}

/// What other players are told about a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replicated {
    pub place: Place<[i64; 3]>,
    velocity: [i64; 3],
    /// Relative to the base, if there is one.
    yaw: u8,
    /// With the replicated variables.
    pub status: Status,
    pub crouched: bool,
    pub teleports: u8,
    /// Present while a clip or source is playing.
    pub root_motion: Option<Box<RootMotion>>,
}

fn base_yaw(base: Option<Base>) -> f64 {
    base.map_or(0.0, |base| crate::math::yaw_of(base.pose.rotation * DVec3::X))
}

impl Replicated {
    pub fn of(world: &World, character: usize) -> Self {
        let state = world.state(character);
        let playing = state.root_motion.clip.is_some() || state.root_motion.sources[0].is_some();
        Self {
            place: Place::of(world, character).rounded(),
            velocity: pack(state.velocity, VELOCITY_STEPS),
            yaw: pack_angle(state.yaw - base_yaw(state.base), ROTATION_STEPS) as u8,
            status: Status::of(world, character, Switch::Replicated),
            crouched: state.crouched,
            teleports: state.teleports,
            root_motion: playing.then(|| Box::new(state.root_motion)),
        }
    }

    pub fn velocity(&self) -> DVec3 {
        unpack(self.velocity, VELOCITY_STEPS)
    }

    /// A proxy's state with this imposed on it. `None` if its base is unknown.
    pub fn imposed_on(&self, world: &World, character: usize) -> Option<State> {
        let (position, base) = self.place.unpacked().resolve(world, character, self.crouched)?;
        let (own, declared) = (world.state(character), world.level().declarations());
        Some(State {
            position,
            velocity: self.velocity(),
            yaw: wrap_degrees(unpack_angle(self.yaw.into(), ROTATION_STEPS) + base_yaw(base)),
            mode: self.status.mode,
            custom_mode: self.status.custom.unwrap_or(own.custom_mode),
            game: declared.overwritten(Switch::Replicated, own.game, &self.status.values),
            base,
            crouched: self.crouched,
            teleports: self.teleports,
            ..*own
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Update {
    pub character: usize,
    pub version: u32,
    /// Milliseconds before the packet's time at which this state was taken.
    pub age_ms: u32,
    pub state: Replicated,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerPacket {
    pub sequence: u32,
    /// The server's clock, in seconds.
    pub time: f64,
    pub replies: Vec<Reply>,
    pub updates: Vec<Update>,
}
