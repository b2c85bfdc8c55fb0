//! `course@1`: the exhibits for platforms, the other modes and root motion.

use super::plot::Plot;
use crate::collision::{Motion, Rotator};
use crate::math::turned;
use crate::movement::{SlopeOverride, VolumeKind};
use glam::DVec3;

fn shuttling(velocity: DVec3, seconds: f64) -> Option<Motion> {
    Some(Motion { velocity, reverse_every: Some(seconds), ..Motion::default() })
}

pub fn lift_and_shuttle(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Lift and shuttle",
        [450.0, -150.0, 380.0],
        "A moving floor becomes the base and carries you. Jump off to keep its speed.",
    );
    plot.block("lift", [0.0, 300.0], [-150.0, 150.0], [-10.0, 10.0]).motion =
        shuttling(DVec3::Z * 80.0, 3.0);
    plot.block("tower", [305.0, 555.0], [-150.0, 150.0], [0.0, 240.0]);
    plot.block("shuttle", [560.0, 810.0], [-150.0, 150.0], [220.0, 240.0]).motion =
        shuttling(DVec3::X * 150.0, 3.0);
    plot.block("far tower", [1265.0, 1500.0], [-150.0, 150.0], [0.0, 240.0]);
    plot.caption("80 cm/s", [150.0, 150.0, 60.0]);
    plot.caption("150 cm/s", [900.0, 150.0, 250.0]);
}

pub fn turntable(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Turntable",
        [300.0, 0.0, 240.0],
        "It carries you round and turns you. The post is attached to it.",
    );
    let rim = |corner: u32| {
        turned(DVec3::new(300.0, 0.0, f64::from(corner / 12) * 20.0), f64::from(corner % 12) * 30.0)
    };
    let points: Vec<_> = (0..24).map(rim).collect();
    plot.hull("turntable", [300.0, 0.0, 0.0], &points).motion =
        Some(Motion { yaw_rate: 45.0, ..Motion::default() });
    let post = plot.turned_box("turntable post", [0.0; 3], [40.0, 40.0, 120.0], Rotator::default());
    (post.center, post.parent) = (Some(DVec3::new(200.0, 0.0, 80.0)), Some("turntable".into()));
    plot.caption("45°/s", [300.0, 0.0, 30.0]);
}

pub fn tilting_deck(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Tilting deck",
        [250.0, 0.0, 260.0],
        "The capsule stays upright and keeps its place as the deck rocks under it.",
    );
    let deck = plot.turned_box(
        "tilting deck",
        [250.0, 0.0, 55.0],
        [500.0, 320.0, 16.0],
        Rotator { pitch: 12.0, ..Rotator::default() },
    );
    deck.motion = Some(Motion { pitch_rate: -8.0, reverse_every: Some(3.0), ..Motion::default() });
    plot.prism("pivot", &[[210.0, 0.0], [290.0, 0.0], [250.0, 45.0]], [-120.0, 120.0]);
    plot.caption("±12°", [250.0, 160.0, 70.0]);
}

pub fn moving_walls(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Pusher and crusher",
        [350.0, 0.0, 340.0],
        "The wall pushes you along. The press pins you until it lifts again.",
    );
    plot.block("pusher", [0.0, 240.0], [-300.0, -260.0], [0.0, 160.0]).motion =
        shuttling(DVec3::Y * 140.0, 4.0);
    plot.block("crusher", [420.0, 700.0], [-140.0, 140.0], [240.0, 300.0]).motion =
        shuttling(DVec3::NEG_Z * 70.0, 2.5);
}

pub fn tunnel(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Crouch tunnel",
        [200.0, 0.0, 230.0],
        "Crouch to enter. Let go inside, and standing up waits until there is room.",
    );
    plot.block("tunnel roof", [0.0, 400.0], [-130.0, 130.0], [120.0, 135.0]);
    for y in [-130.0, 110.0] {
        plot.block("tunnel wall", [0.0, 400.0], [y, y + 20.0], [0.0, 120.0]);
    }
    plot.caption("120 cm clear", [0.0, 0.0, 135.0]);
}

pub fn special_surfaces(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Special surfaces",
        [250.0, 0.0, 260.0],
        "A shape can refuse to be stepped on, or change which of its slopes are walkable.",
    );
    plot.block("no-step kerb", [100.0, 300.0], [-100.0, 100.0], [0.0, 25.0]).can_step_up_on =
        Some(false);
    plot.caption("25 cm, no stepping", [100.0, 0.0, 25.0]);
    plot.ramp("grippy ramp", 60.0, 300.0, 140.0, [-340.0, -140.0]).walkable_slope_override =
        Some(SlopeOverride::Increase(65.0));
    plot.block("grippy ramp top", [300.0, 420.0], [-340.0, -140.0], [0.0, 140.0]);
    plot.caption("60°, walkable", [280.0, -240.0, 120.0]);
    plot.ramp("slick ramp", 20.0, 420.0, 140.0, [140.0, 340.0]).walkable_slope_override =
        Some(SlopeOverride::Unwalkable);
    plot.caption("20°, unwalkable", [280.0, 240.0, 100.0]);
}

pub fn root_motion_yard(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Root motion",
        [300.0, 0.0, 240.0],
        "Vault the low wall, then roll at the tall one: collision cuts the authored path short.",
    );
    plot.start_at([-110.0, 0.0, 0.0]);
    plot.block("vault wall", [0.0, 40.0], [-200.0, 200.0], [0.0, 95.0]);
    plot.caption("95 cm", [0.0, 150.0, 95.0]);
    plot.turned_box(
        "angled wall",
        [480.0, 0.0, 80.0],
        [20.0, 460.0, 160.0],
        Rotator::from_yaw(-30.0),
    );
}

pub fn gate(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Trigger",
        [0.0, 0.0, 320.0],
        "It never blocks. It raises begin and end, even when crossed within one tick.",
    );
    for y in [-170.0, 150.0] {
        plot.block("gate post", [-10.0, 10.0], [y, y + 20.0], [0.0, 260.0]);
    }
    plot.volume(VolumeKind::Trigger, "gate", [0.0, 0.0, 130.0], [10.0, 300.0, 260.0]);
}

pub fn ladder(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Ladder",
        [130.0, 0.0, 460.0],
        "A custom mode. Push toward it to climb, pull away to descend, and jump to let go.",
    );
    plot.block("ladder tower", [0.0, 260.0], [-130.0, 130.0], [0.0, 360.0]);
    plot.volume(VolumeKind::Ladder, "ladder", [-3.0, 0.0, 225.0], [94.0, 100.0, 450.0]);
}

pub fn pool(plot: &mut Plot<'_>) {
    plot.exhibit(
        "Pool",
        [450.0, 0.0, 150.0],
        "Swim up against a bank to hop out, or wade up the slope.",
    );
    plot.block("pool floor", [0.0, 900.0], [-400.0, 400.0], [-340.0, -300.0]);
    plot.block("far bank", [900.0, 1100.0], [-600.0, 600.0], [-340.0, 0.0]);
    plot.block("side bank", [0.0, 900.0], [-600.0, -400.0], [-340.0, 0.0]);
    plot.block("side bank", [0.0, 900.0], [400.0, 600.0], [-340.0, 0.0]);
    plot.prism("pool slope", &[[0.0, 0.0], [0.0, -300.0], [650.0, -300.0]], [200.0, 400.0]);
    plot.volume(VolumeKind::Water, "pool", [450.0, 0.0, -152.0], [900.0, 800.0, 296.0]);
    plot.caption("296 cm deep", [450.0, -250.0, -4.0]);
}
