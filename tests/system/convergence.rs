//! The two promises of the network model: no corrections on a clean link, and agreement after a bad one.

use crate::support::*;
use serde_json::json;
use sweeplab::movement::Mode;

/// Centimetres within which every view must end.
const AGREEMENT: f64 = 2.0;

#[test]
fn constant_latency_gives_no_corrections_in_five_minutes() {
    // Five minutes pass the timestamp reset at 240 s. At 144 Hz, moves also combine.
    for (seed, [(latency_a, rate_a), (latency_b, rate_b)]) in
        [[(300, 60), (0, 144)], [(120, 30), (300, 144)]].into_iter().enumerate()
    {
        let clients = json!([
            {"name": "a", "latency_ms": latency_a, "tick_rate": rate_a},
            {"name": "b", "latency_ms": latency_b, "tick_rate": rate_b},
        ]);
        let document = with(
            Dice(seed as u64).two_yards(300.0),
            json!({"duration": 303, "network/clients": clients}),
        );
        let (mut travel, mut last) = (0.0, start(&document).frame(AUTHORITY, 0).position);
        let end = watch(&document, |simulation| {
            assert_eq!(corrections(simulation), 0, "seed {seed}, tick {}", simulation.tick());
            let position = simulation.frame(AUTHORITY, 0).position;
            travel += std::mem::replace(&mut last, position).distance(position);
        });
        assert!(travel > 50_000.0, "the server's copy moved only {travel} cm");
        assert!(disagreement(&end) < 0.02, "seed {seed}: {}", disagreement(&end));
    }
}

#[test]
fn the_owner_moves_on_the_very_next_tick() {
    let mut simulation = start(&game(300.0, json!({})));
    simulation.step();
    // One tick of 2048 cm/s².
    assert!((simulation.frame(OWNER, 0).position.x - 2048.0 / 3600.0).abs() < 1e-6);
    assert_eq!(simulation.frame(AUTHORITY, 0).position.x, 0.0);
}

#[test]
fn every_view_agrees_within_two_seconds_of_a_bad_link_clearing() {
    const PLAY: f64 = 4.0;
    let mut corrected_runs = 0;
    for seed in 0..200 {
        let mut dice = Dice(1000 + seed);
        let mut client = |name: &str| {
            let jitter = dice.between(0.0, 100.0);
            json!({
                "name": name, "latency_ms": dice.between(0.0, 300.0), "jitter_ms": jitter,
                "loss": dice.between(0.0, 0.3), "burst": dice.pick(&[0, 0, 4]), "duplicate": dice.between(0.0, 0.2),
                "reorder": dice.between(0.0, 0.2), "tick_rate": dice.pick(&[30, 60, 60, 144]),
            })
        };
        let clients = json!([client("a"), client("b")]);
        let smoothing = dice.pick(&["exponential", "linear", "disabled", "replay"]);
        let mode = dice.pick(&["dedicated_server", "listen_server"]);
        let mut simulation = start(&with(
            dice.two_yards(PLAY),
            json!({
                "network": {"seed": seed, "mode": mode, "smoothing": smoothing, "clients": clients},
                "events": [{"at": PLAY, "link": {"loss": 0}}],
            }),
        ));

        // The two seconds run from when the loss has stopped and both owners first stand still.
        let at_rest = |simulation: &sweeplab::sim::Simulation| {
            [(OWNER, 0), (WATCHER, 1), (AUTHORITY, 0), (AUTHORITY, 1)].iter().all(
                |&(view, character)| {
                    let frame = simulation.frame(view, character);
                    frame.velocity.length() == 0.0 && frame.mode == Mode::Walking
                },
            )
        };
        while simulation.tick() < 60 * PLAY as u64 || !at_rest(&simulation) {
            simulation.step();
            assert!(simulation.tick() < 60 * 12, "seed {seed} never came to rest");
        }
        (0..120).for_each(|_| simulation.step());
        assert!(
            disagreement(&simulation) <= AGREEMENT,
            "seed {seed}: {} cm apart",
            disagreement(&simulation)
        );
        corrected_runs += u32::from(corrections(&simulation) > 0);
    }
    assert!(
        corrected_runs > 150,
        "the links were too kind: only {corrected_runs} runs needed a correction"
    );
}

#[test]
fn a_rider_stays_on_its_platform_in_every_view() {
    let motions = [
        json!({"velocity": [300, 0, 0], "reverse_every": 1.5}),
        json!({"velocity": [0, 0, 200], "reverse_every": 2}),
        json!({"yaw_rate": 90}),
        json!({"velocity": [100, 50, 80], "yaw_rate": -40, "pitch_rate": 8, "reverse_every": 2}),
    ];
    for (motion, smoothing) in motions
        .iter()
        .flat_map(|motion| ["exponential", "linear", "replay"].map(|mode| (motion, mode)))
    {
        let document = game(
            150.0,
            json!({
                "duration": 10,
                "level/shapes": [{"type": "box", "center": [0, 0, -10], "size": [600, 600, 20], "motion": motion}],
                "characters/0/position": [200, 0, 90.15], "characters/0/inputs": [],
                "network/smoothing": smoothing, "network/clients/0/preset": "bad", "network/clients/1/preset": "bad",
            }),
        );
        let end = watch(&document, |simulation| {
            for view in [AUTHORITY, OWNER, WATCHER] {
                let frame = simulation.frame(view, 0);
                let deck = simulation.world(view).scene().moving_pose(0).unwrap();
                for center in [frame.position, frame.mesh_position.unwrap()] {
                    // The lower cap's centre, less the floor gap, is one radius above the deck.
                    let local = deck.to_local(center - sweeplab::DVec3::Z * 56.15);
                    let drift = local.distance(sweeplab::DVec3::new(200.0, 0.0, 44.0));
                    assert!(
                        drift < 0.1,
                        "{motion} {smoothing}, view {view}, tick {}: {drift}",
                        frame.tick
                    );
                }
                assert_eq!(frame.mode, Mode::Walking);
            }
        });
        assert_eq!(corrections(&end), 0);
    }
}

#[test]
fn a_double_speed_clock_gains_under_half_a_second_with_the_guard_on() {
    let run = |scale: f64, guard: bool| {
        let mut positions = Vec::new();
        watch(
            &game(
                50.0,
                json!({
                    "duration": 20, "characters/0/inputs": [{"at": 0, "move": [1, 0, 0]}], "network/clients/0/clock_scale": scale,
                    "characters/0/params": {"movement_time_discrepancy_detection": guard, "movement_time_discrepancy_resolution": guard},
                }),
            ),
            |simulation| positions.push(simulation.frame(AUTHORITY, 0).position.x),
        );
        positions
    };
    let honest = run(1.0, true);
    let seconds_gained = |cheat: Vec<f64>| {
        cheat.iter().zip(&honest).map(|(a, b)| (a - b) / 600.0).fold(0.0, f64::max)
    };
    assert_eq!(honest, run(1.0, false), "the guard must leave an honest client alone");
    assert!(seconds_gained(run(2.0, false)) > 19.0);
    let gained = seconds_gained(run(2.0, true));
    println!("gained {gained:.3} s");
    assert!(gained < 0.5, "gained {gained} s");
}

#[test]
fn sixteen_clients_each_at_their_own_rate_agree() {
    let names: Vec<_> = (0..16).map(|index| format!("c{index}")).collect();
    let clients = names.iter().zip(0..).map(|(name, index)| json!({"name": name, "tick_rate": 30 + 10 * index, "latency_ms": 10 * index}));
    let characters = names.iter().zip(0..).map(|(name, index)| {
        json!({"name": name, "owner": name, "position": [0, 200 * index, 90.15],
            "inputs": [{"at": 0, "move": [1, 0, 0]}, {"at": 1, "move": [0, 0, 0]}]})
    });
    let end = finish(&game(
        0.0,
        json!({"characters": characters.collect::<Vec<_>>(), "network/clients": clients.collect::<Vec<_>>()}),
    ));
    assert_eq!((end.frames().count(), corrections(&end)), (17 * 16, 0));
    assert!(end.frames().all(|frame| frame.position.x > 500.0) && disagreement(&end) < 0.02);
}
