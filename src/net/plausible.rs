//! Whether the numbers in a server's packet are ones that a client can simulate from.

use super::wire::{Adjustment, Replicated, ServerPacket};
use crate::movement::root_motion::RootMotion;
use glam::DVec3;

/// Centimetres, cm/s, degrees or seconds. It is past any real run, and its powers stay finite.
const MAX_MAGNITUDE: f64 = 1e12;

/// False for NaN too.
fn is_bounded(number: f64) -> bool {
    number.abs() <= MAX_MAGNITUDE
}

fn all_bounded(vector: DVec3) -> bool {
    vector.to_array().into_iter().all(is_bounded)
}

fn is_plausible_motion(motion: &RootMotion) -> bool {
    let mut playing = motion.sources.iter().chain([&motion.clip]).flatten();
    playing.all(|each| is_bounded(each.time) && all_bounded(each.origin) && is_bounded(each.yaw))
        && motion.own_velocity.is_none_or(all_bounded)
}

fn is_plausible_adjustment(adjustment: &Adjustment) -> bool {
    let Adjustment { place, velocity, yaw, jump, nav, root_motion, .. } = adjustment;
    let numbers = [*yaw, jump.hold_left, nav.projection_wait, nav.ground_z.unwrap_or(0.0)];
    numbers.into_iter().all(is_bounded)
        && all_bounded(place.point)
        && all_bounded(*velocity)
        && is_plausible_motion(root_motion)
}

fn is_plausible_state(state: &Replicated) -> bool {
    all_bounded(state.place.unpacked().point)
        && all_bounded(state.velocity())
        && state.root_motion.as_deref().is_none_or(is_plausible_motion)
}

pub fn is_plausible(packet: &ServerPacket) -> bool {
    let mut adjustments = packet.replies.iter().filter_map(|reply| reply.adjustment.as_deref());
    is_bounded(packet.time)
        && adjustments.all(is_plausible_adjustment)
        && packet.updates.iter().all(|update| is_plausible_state(&update.state))
}
