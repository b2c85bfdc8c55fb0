//! Whether the numbers in a server's packet are ones that a client can simulate from.

use super::wire::{Adjustment, Replicated, ServerPacket};
use crate::math::{all_bounded, is_bounded};
use crate::movement::root_motion::RootMotion;
use crate::movement::{Declarations, Switch};

fn is_plausible_motion(motion: &RootMotion) -> bool {
    let mut playing = motion.sources.iter().chain([&motion.clip]).flatten();
    playing.all(|each| is_bounded(each.time) && all_bounded(each.origin) && is_bounded(each.yaw))
        && motion.own_velocity.is_none_or(all_bounded)
}

fn is_plausible_adjustment(adjustment: &Adjustment, declared: &Declarations) -> bool {
    let Adjustment { place, velocity, yaw, jump, nav, root_motion, .. } = adjustment;
    let numbers = [*yaw, jump.hold_left, nav.projection_wait, nav.ground_z.unwrap_or(0.0)];
    numbers.into_iter().all(is_bounded)
        && all_bounded(place.point)
        && all_bounded(*velocity)
        && is_plausible_motion(root_motion)
        && declared.fits(Switch::Corrected, &adjustment.status.values)
}

fn is_plausible_state(state: &Replicated, declared: &Declarations) -> bool {
    all_bounded(state.place.unpacked().point)
        && all_bounded(state.velocity())
        && state.root_motion.as_deref().is_none_or(is_plausible_motion)
        && declared.fits(Switch::Replicated, &state.status.values)
}

pub fn is_plausible(packet: &ServerPacket, declared: &Declarations) -> bool {
    let mut adjustments = packet.replies.iter().filter_map(|reply| reply.adjustment.as_deref());
    is_bounded(packet.time)
        && adjustments.all(|adjustment| is_plausible_adjustment(adjustment, declared))
        && packet.updates.iter().all(|update| is_plausible_state(&update.state, declared))
}
