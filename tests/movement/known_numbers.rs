//! Figures that follow from Unreal's rules and defaults, at 60 Hz unless a test says otherwise.

use crate::play::*;
use serde_json::{Value, json};
use sweeplab::movement::Mode;
use sweeplab::trace::{Event, Purpose};

/// Centimetres. A shorter move is not made, as the last one before an apex may be.
const SKIPPED_MOVE: f64 = 4e-4;

fn at_rate(rate: f64, duration: f64, character: Value) -> Run {
    Run::of(&with(scenario(duration, &[ground()], character), json!({"tick_rate": rate})))
}

fn jumper() -> Value {
    with(idler(), json!({"inputs": [{"at": 0, "jump": true}]}))
}

fn at_top_speed(character: Value) -> Value {
    with(character, json!({"velocity": [600, 0, 0]}))
}

fn aloft(character: Value, mode: &str) -> Value {
    with(character, json!({"position": [0, 0, 10_000], "mode": mode}))
}

#[test]
fn the_centre_rests_2_15_above_the_half_height() {
    let high = with(idler(), json!({"position": [0, 0, 110], "params": {"can_crouch": true}}));
    let run =
        Run::new(0.1, &[ground()], with(high, json!({"inputs": [{"at": 0, "crouch": true}]})));
    assert_near(run.states[0].position.z, 90.15, EXACT);
    assert_near(run.end().z, 42.15, EXACT);
}

#[test]
fn on_30_degrees_the_centre_rests_95_41_above_the_plane() {
    let character = with(idler(), json!({"position": [300, 0, 290]}));
    let end = Run::new(1.0, &[ramp(0.0, 1000.0, 30.0)], character).end();
    assert_eq!(end.x, 300.0);
    assert_near(end.z - 300.0 * 30f64.to_radians().tan(), 95.41, TWO_DECIMALS);
}

#[test]
fn a_jump_tops_out_at_90_after_three_sevenths_of_a_second_at_any_rate() {
    for rate in [8.0, 30.0, 60.0, 144.0, 500.0] {
        let (mut top, mut slice_start, mut slice_end, mut apex) = (0.0, 0.0, 0.0, None);
        for event in at_rate(rate, 0.75, jumper()).events {
            match event {
                Event::Slice { dt, .. } => (slice_start, slice_end) = (slice_end, slice_end + dt),
                Event::Apex { after, .. } => apex = Some(slice_start + after),
                Event::Sweep { purpose: Purpose::Move, stop, .. } => top = stop.z.max(top),
                _ => {}
            }
        }
        assert_near(top - STANDING, 90.0, SKIPPED_MOVE);
        assert_near(apex.unwrap(), 420.0 / 980.0, EXACT);
    }
}

#[test]
fn a_jump_is_back_at_take_off_height_after_0_8571_and_lands_after_0_8622() {
    // 840/980 s is frame 60 at 70 Hz.
    assert_near(at_rate(70.0, 1.0, jumper()).states[60].position.z, STANDING, EXACT);
    // Contact is at (420 + √(420² + 1960 × 2.15))/980 = 0.86223 s, within tick 4312 at 5 kHz.
    let states = at_rate(5000.0, 0.87, jumper()).states;
    assert_eq!(states.iter().rposition(|state| state.mode == Mode::Falling), Some(4311));
}

#[test]
fn top_speed_comes_on_frame_18_after_97_04() {
    let states = at_rate(60.0, 0.5, runner()).states;
    assert_near(states[17].velocity.x, 17.0 * 2048.0 / 60.0, TWO_DECIMALS);
    assert_near(states[18].velocity.x, 600.0, EXACT);
    assert_near(states[18].position.x, 97.04, TWO_DECIMALS);
}

#[test]
fn braking_from_600_takes_six_frames() {
    let states = at_rate(60.0, 0.5, at_top_speed(idler())).states;
    for (frame, speed) in [600.0, 405.87, 263.50, 159.10, 82.54, 26.40, 0.0].iter().enumerate() {
        assert_near(states[frame].velocity.x, *speed, TWO_DECIMALS);
    }
}

#[test]
fn the_stopping_distance_depends_on_the_rate() {
    for (rate, distance) in [(30.0, 11.53), (60.0, 15.62), (120.0, 19.53)] {
        assert_near(at_rate(rate, 0.5, at_top_speed(idler())).end().x, distance, TWO_DECIMALS);
    }
}

#[test]
fn air_control_from_rest_reaches_64_85_in_30_frames() {
    let states = at_rate(60.0, 0.5, aloft(runner(), "falling")).states;
    assert_near(states[8].velocity.x, 8.0 * 204.8 / 60.0, TWO_DECIMALS);
    assert_near(states[30].velocity.x, 64.85, TWO_DECIMALS);
}

#[test]
fn terminal_speed_comes_after_4_082_s_and_8163_cm() {
    // 4000/980 s is frame 200 at 49 Hz.
    let states = at_rate(49.0, 4.3, aloft(idler(), "falling")).states;
    assert_near(states[199].velocity.z, -3980.0, TWO_DECIMALS);
    assert_near(states[200].velocity.z, -4000.0, TWO_DECIMALS);
    assert_near(10_000.0 - states[200].position.z, 4000.0 * 4000.0 / 1960.0, TWO_DECIMALS);
    assert_eq!(states[210].velocity.z, -4000.0);
}

#[test]
fn steps_of_44_and_45_are_climbed_and_46_is_not() {
    for (height, floor) in [(44.0, 44.0), (45.0, 45.0), (46.0, 0.0)] {
        let end = Run::new(2.0, &[ground(), step(height)], runner()).end();
        assert_near(end.z, STANDING + floor, GAP_BAND);
        assert_eq!(end.x > 200.0, floor > 0.0);
    }
}

#[test]
fn a_slope_of_44_degrees_is_climbed_and_45_is_not() {
    let end = |degrees| Run::new(2.0, &[ground(), ramp(200.0, 2000.0, degrees)], runner()).end();
    // No speed is lost: 97.04 in the first 18 frames, and 10 in each of the other 102.
    assert_near(end(44.0).x, 1117.04, TWO_DECIMALS);
    assert_near(end(45.0).z, STANDING, GAP_BAND);
}

#[test]
fn a_flying_coast_from_600_keeps_382_2_after_a_second() {
    let states = at_rate(60.0, 1.0, at_top_speed(aloft(idler(), "flying"))).states;
    let kept = ((1.0 - 0.3 / 60.0) * (1.0 - 0.15f64 / 60.0)).powi(60);
    assert_near(states[60].velocity.x, 600.0 * kept, EXACT);
}

#[test]
fn a_long_frame_is_sliced() {
    let eight = [0.05, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05, 0.65];
    for (frame, expected) in [(0.12, &[0.05, 0.035, 0.035][..]), (1.0, &eight)] {
        for character in [runner(), aloft(idler(), "falling")] {
            let slice = |event| if let Event::Slice { dt, .. } = event { Some(dt) } else { None };
            let events = at_rate(1.0 / frame, frame, character).events;
            let slices: Vec<_> = events.into_iter().filter_map(slice).collect();
            assert_eq!(slices.len(), expected.len());
            slices.iter().zip(expected).for_each(|(&dt, &wanted)| assert_near(dt, wanted, EXACT));
        }
    }
}

#[test]
fn a_10_cm_move_at_a_wall_5_away_travels_3_99() {
    let shapes = [ground(), block([39.0, 100.0], WIDE, [0.0, 400.0])];
    let events = Run::new(1.0 / 60.0, &shapes, at_top_speed(runner())).events;
    let Some(&Event::Sweep { hit, stop, .. }) =
        events.iter().find(|event| matches!(event, Event::Sweep { .. }))
    else {
        panic!("nothing was swept");
    };
    assert_near(stop.x, 3.99, EXACT);
    assert_near(hit.time, 0.399, EXACT);
    // Only the time is pulled back.
    assert_near(hit.location.x, 5.0, EXACT);
}
