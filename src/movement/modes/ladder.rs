//! A ladder: the worked example of a custom mode. It uses only the public API.

use crate::movement::trace::Purpose;
use crate::movement::{CustomMode, Mode, Mover, VolumeKind};
use glam::DVec3;

/// The share of MaxCustomMovementSpeed at which it is climbed.
const CLIMB_SHARE: f64 = 0.35;

/// Centimetres from the capsule within which the rungs can be held.
const GRIP_REACH: f64 = 10.0;

/// The share of the input that must point at the rungs to take hold of them.
const GRIP_EFFORT: f64 = 0.5;

/// Centimetres above the floor at which a climber on the way down steps off.
const STEP_OFF_HEIGHT: f64 = 5.0;

/// Climbs the wall inside a [`VolumeKind::Ladder`] volume.
///
/// Push toward the wall to climb, pull away to descend, and jump to let go.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Ladder;

/// The horizontal direction toward the rungs, if the character is at a ladder and can reach them.
fn toward_rungs(mover: &mut Mover<'_>) -> Option<DVec3> {
    let position = mover.state().position;
    let size = mover.level().volume_at(VolumeKind::Ladder, position)?.size;
    // The volume is thinnest in the direction of its wall.
    let across = if size.x <= size.y { DVec3::X } else { DVec3::Y };
    mover.labelled("Grip", |mover| {
        [across, -across].into_iter().find(|&way| {
            mover.probe(Purpose::Custom, position, position + way * GRIP_REACH).blocking
        })
    })
}

impl CustomMode for Ladder {
    fn should_enter(&self, mover: &mut Mover<'_>) -> bool {
        let input = *mover.input();
        !input.jump && toward_rungs(mover).is_some_and(|way| input.movement.dot(way) > GRIP_EFFORT)
    }

    fn update(&self, mover: &mut Mover<'_>, dt: f64) -> f64 {
        let input = *mover.input();
        let speed = CLIMB_SHARE * mover.max_speed();
        let Some(way) = toward_rungs(mover) else {
            // Over the top: the climb's speed and the input carry it onto the ledge.
            let lift = mover.state().velocity.z * DVec3::Z;
            mover.set_velocity(lift + input.movement.with_z(0.0).clamp_length_max(1.0) * speed);
            mover.set_mode(Mode::Falling);
            return dt;
        };
        if input.jump {
            mover.set_velocity((DVec3::Z - way) * speed);
            mover.set_mode(Mode::Falling);
            return dt;
        }
        let climb = DVec3::Z * (input.movement.dot(way).clamp(-1.0, 1.0) * speed);
        let hit = mover.safe_move(Purpose::Move, climb * dt);
        mover.set_velocity(climb * hit.time);
        if climb.z < 0.0 {
            let floor = mover.find_floor();
            if floor.walkable && floor.distance() < STEP_OFF_HEIGHT {
                mover.set_mode(Mode::Walking);
                return dt * (1.0 - hit.time);
            }
        }
        0.0
    }
}
