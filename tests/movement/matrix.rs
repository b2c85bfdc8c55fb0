//! Steps, slopes, walls and crowds, over every mix of tick rate, capsule, speed and heading.

use crate::play::*;
use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::movement::{Mode, State};

#[derive(Clone, Copy, Debug)]
struct Mix {
    rate: f64,
    radius: f64,
    half_height: f64,
    speed: f64,
    /// Degrees off square to the obstacle.
    heading: f64,
}

impl Mix {
    fn way(&self) -> DVec3 {
        let (y, x) = self.heading.to_radians().sin_cos();
        DVec3::new(x, y, 0.0)
    }

    /// Runs at top speed from x = 100 for as long as 400 cm along X would take.
    fn run(&self, shapes: &[Value], floor: f64) -> Vec<State> {
        let params = json!({"capsule_radius": self.radius, "capsule_half_height": self.half_height,
            "max_walk_speed": self.speed});
        let character = json!({"name": "a", "position": [100, 0, floor + self.half_height + 2.15],
            "velocity": self.way() * self.speed, "params": params,
            "inputs": [{"at": 0, "move": self.way()}]});
        let document = scenario(400.0 / (self.speed * self.way().x), shapes, character);
        let mut simulation = start(&with(document, json!({"tick_rate": self.rate})));
        let step = |_| {
            simulation.step();
            *simulation.world(0).state(0)
        };
        (0..(400.0 / (self.speed * self.way().x) * self.rate) as u32).map(step).collect()
    }

    /// The height of the floor that the last state stands on.
    fn floor(&self, states: &[State]) -> f64 {
        states.last().unwrap().position.z - self.half_height - 2.15
    }
}

fn assert_for_every_mix(holds: impl Fn(Mix) -> bool) {
    let mut failed = Vec::new();
    for rate in [30.0, 60.0, 144.0, 500.0] {
        for (radius, half_height) in [(34.0, 88.0), (15.0, 60.0), (60.0, 100.0)] {
            for speed in [200.0, 600.0, 2000.0] {
                let mixes =
                    [0.0, 50.0].map(|heading| Mix { rate, radius, half_height, speed, heading });
                failed.extend(
                    mixes.into_iter().filter(|&mix| !holds(mix)).map(|mix| format!("{mix:?}")),
                );
            }
        }
    }
    assert!(failed.is_empty(), "{}", failed.join("\n"));
}

fn all_walking(states: &[State]) -> bool {
    states.iter().all(|state| state.mode == Mode::Walking)
}

#[test]
fn a_step_under_the_limit_is_climbed() {
    assert_for_every_mix(|mix| {
        // A step above the cap's centre is met by the rim, and a tick must carry the capsule past
        // both the pull-back of 0.1 and the rim of 0.15, with speed to spare after a rejection.
        let clears_rim = mix.speed * mix.way().x / mix.rate >= 0.5;
        let in_reach = |&height: &f64| clears_rim || height < mix.radius;
        [12.0, 30.0, 44.0].into_iter().filter(in_reach).all(|height| {
            let states = mix.run(&[ground(), step(height)], 0.0);
            all_walking(&states) && (mix.floor(&states) - height).abs() <= GAP_BAND
        })
    });
}

#[test]
fn a_step_over_the_limit_is_a_wall_to_slide_along() {
    assert_for_every_mix(|mix| {
        [46.0, 400.0].into_iter().all(|height| {
            let states = mix.run(&[ground(), step(height)], 0.0);
            let on_floor = states.chunks(1).all(|state| mix.floor(state).abs() <= GAP_BAND);
            // Along the wall, acceleration of 2048 × y balances a steering loss of 8v(1 - y).
            let (along, end) = (mix.way().y, states.last().unwrap());
            let balanced = 2048.0 * along / (8.0 * (1.0 - along));
            let slowest = balanced.min(mix.speed * along) - TWO_DECIMALS;
            on_floor && end.position.x < 200.0 && end.velocity.y >= slowest
        })
    });
}

#[test]
fn a_walkable_slope_is_followed_up_and_down_without_leaving_it() {
    assert_for_every_mix(|mix| {
        let drop = 1000.0 * 30f64.to_radians().tan();
        let up = mix.run(&[ground(), ramp(200.0, 1000.0, 44.0)], 0.0);
        let top = block([-1000.0, 200.0], WIDE, [0.0, drop]);
        let down = mix.run(&[top, ramp(1200.0, -1000.0, 30.0)], drop);
        let keeps_speed = |states: &[State]| {
            let covered = states.len() as f64 / mix.rate * mix.speed * mix.way().x;
            (states.last().unwrap().position.x - 100.0 - covered).abs() <= TWO_DECIMALS
        };
        [up, down].iter().all(|states| all_walking(states) && keeps_speed(states))
    });
}

#[test]
fn a_steep_slope_is_never_climbed() {
    assert_for_every_mix(|mix| {
        [46.0, 70.0, 88.0].into_iter().all(|degrees| {
            let states = mix.run(&[ground(), ramp(200.0, 300.0, degrees)], 0.0);
            all_walking(&states) && states.chunks(1).all(|state| mix.floor(state).abs() <= GAP_BAND)
        })
    });
}

#[test]
fn a_crowd_that_runs_together_never_overlaps_or_piles_up() {
    const COUNT: usize = 9;
    for rate in [30, 60, 240] {
        let member = |index: usize| {
            let (y, x) = (index as f64 * std::f64::consts::TAU / COUNT as f64).sin_cos();
            let reach = 200.0 + 15.0 * index as f64;
            json!({"name": format!("{index}"), "position": [x * reach, y * reach, STANDING],
                "inputs": [{"at": 0, "move": [-x, -y, 0]}]})
        };
        let crowd =
            json!({"tick_rate": rate, "characters": (0..COUNT).map(member).collect::<Vec<_>>()});
        let mut simulation = start(&with(scenario(2.0, &[ground()], idler()), crowd));
        let mut nearest = f64::INFINITY;
        for _ in 0..2 * rate {
            simulation.step();
            let places: Vec<_> = simulation.frames().map(|frame| frame.position).collect();
            for (index, place) in places.iter().enumerate() {
                assert_near(place.z, STANDING, GAP_BAND);
                nearest =
                    places[..index].iter().map(|p| p.distance(*place)).fold(nearest, f64::min);
            }
        }
        // Two radii, and at most a short pull-back: they did meet.
        assert_near(nearest, 68.05, 0.05 + EXACT);
    }
}
