//! Each hook, and what a hook may do.

use crate::play::{EXACT, STANDING, assert_near};
use std::sync::{Arc, Mutex};
use sweeplab::DVec3;
use sweeplab::collision::{Collider, Form, Hit, Shape};
use sweeplab::movement::{
    DeclarationError, Hook, HookError, HookResult, Hooks, Input, InputSpec, Ladder, Level, Mode,
    Mover, Params, Spawn, StepError, VariableSpec, Volume, VolumeKind, World,
};
use sweeplab::trace::{Event, Label, Purpose, Recorder};

const DT: f64 = 1.0 / 60.0;

/// A floor, a 30 cm step from x = 200 and a wall from x = 600, with a character at the origin.
pub fn yard(prepare: impl FnOnce(&mut Level)) -> World {
    let block =
        |size: [f64; 3], center: [f64; 3]| Shape::new(Form::Box(size.into()), center.into());
    let mut level = Level::new(&[
        block([4000.0, 4000.0, 20.0], [0.0, 0.0, -10.0]),
        block([400.0, 4000.0, 30.0], [400.0, 0.0, 15.0]),
        block([100.0, 4000.0, 900.0], [650.0, 0.0, 450.0]),
    ])
    .unwrap();
    prepare(&mut level);
    let mut world = World::new(Arc::new(level));
    world.spawn(Params::default(), Spawn::at(DVec3::Z * STANDING));
    world
}

pub fn hooked(hooks: impl Hooks + 'static) -> World {
    yard(|level| level.add_hooks(Box::new(hooks)))
}

fn run(world: &mut World, input: Input, ticks: u32) {
    (0..ticks).for_each(|_| world.try_perform_movement(0, &input, DT, None).unwrap());
}

/// One update's sentences, indented by depth.
fn sentences(world: &mut World, input: Input) -> Vec<String> {
    let mut recorder = Recorder::default();
    world.perform_movement(0, &input, DT, Some(&mut recorder));
    recorder
        .entries
        .iter()
        .map(|entry| format!("{}{}", " ".repeat(entry.depth), entry.event))
        .collect()
}

fn jumping() -> Input {
    let mut input = Input::default();
    input.jump = true;
    input
}

/// Only `before_movement`.
pub struct Before<F>(pub F);

impl<F: Fn(&mut Mover<'_>) -> HookResult + Send + Sync> Hooks for Before<F> {
    fn before_movement(&self, mover: &mut Mover<'_>, _: f64) -> HookResult {
        self.0(mover)
    }
}

/// Lists the calls, and changes nothing.
#[derive(Clone, Default)]
struct Spy(Arc<Mutex<Vec<String>>>);

impl Spy {
    fn saw(&self, call: impl Into<String>) -> HookResult {
        self.0.lock().unwrap().push(call.into());
        Ok(())
    }

    fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

impl Hooks for Spy {
    fn can_jump(&self, _: &mut Mover<'_>, stock: bool) -> HookResult<bool> {
        self.saw(format!("can jump: {stock}")).map(|()| stock)
    }
    fn before_movement(&self, _: &mut Mover<'_>, _: f64) -> HookResult {
        self.saw("before")
    }
    fn start_new_physics(&self, _: &mut Mover<'_>) -> HookResult {
        self.saw("physics")
    }
    fn calc_velocity(&self, _: &mut Mover<'_>, _: f64, _: f64, _: bool) -> HookResult<bool> {
        self.saw("velocity").map(|()| false)
    }
    fn mode_changed(&self, mover: &mut Mover<'_>, from: Mode, _: Option<usize>) -> HookResult {
        self.saw(format!("{from} to {}", mover.state().mode))
    }
    fn landed(&self, mover: &mut Mover<'_>, hit: &Hit) -> HookResult {
        self.saw(format!(
            "landed on {:?}, falling: {}",
            hit.collider,
            mover.state().velocity.z < 0.0
        ))
    }
    fn hit(&self, _: &mut Mover<'_>, hit: &Hit, velocity: DVec3) -> HookResult {
        self.saw(format!("hit {:?} at {:.0}", hit.collider, velocity.x))
    }
    fn after_movement(&self, _: &mut Mover<'_>, _: f64) -> HookResult {
        self.saw("after")
    }
    fn trigger(&self, _: &mut Mover<'_>, volume: usize, begin: bool) -> HookResult {
        self.saw(format!("trigger {volume}: {begin}"))
    }
}

#[test]
fn hooks_are_called_in_unreals_order() {
    let spy = Spy::default();
    let mut world = hooked(spy.clone());
    assert_eq!(spy.take(), ["falling to walking"]);
    run(&mut world, jumping(), 1);
    let expected =
        ["can jump: true", "walking to falling", "before", "physics", "velocity", "after"];
    assert_eq!(spy.take(), expected);
    run(&mut world, Input::default(), 60);
    let landing = ["landed on Some(Shape(0)), falling: true", "falling to walking"];
    assert_eq!(spy.take().windows(2).filter(|calls| *calls == landing).count(), 1);
}

#[test]
fn a_wall_is_a_hit_and_a_step_is_not() {
    let spy = Spy::default();
    let mut world = yard(|level| {
        let gate = Volume::new(VolumeKind::Trigger, DVec3::X * 100.0, DVec3::new(10.0, 99.0, 99.0));
        level.set_volumes(vec![gate]).unwrap();
        level.add_hooks(Box::new(spy.clone()));
    });
    run(&mut world, Input::toward(DVec3::X), 90);
    let calls = spy.take();
    let notable =
        calls.iter().filter(|call| call.starts_with("hit") || call.starts_with("trigger"));
    let expected = ["trigger 0: true", "trigger 0: false", "hit Some(Shape(2)) at 600"];
    assert_eq!(notable.take(3).collect::<Vec<_>>(), expected);

    run(&mut world, Input::toward(DVec3::new(1.0, 1.0, 0.0)), 20);
    assert_eq!(spy.take().iter().filter(|call| call.starts_with("hit")).count(), 20);
}

#[test]
fn hooks_that_do_nothing_change_neither_the_run_nor_its_trace() {
    let (mut plain, mut spied) = (yard(|_| {}), hooked(Spy::default()));
    for tick in 0..150 {
        let mut input = Input::toward(DVec3::new(1.0, 0.2, 0.0));
        input.jump = tick % 70 == 50;
        assert_eq!(sentences(&mut plain, input), sentences(&mut spied, input));
        assert_eq!(plain.state(0), spied.state(0));
    }
}

struct Scaled(f64);

impl Hooks for Scaled {
    fn max_speed(&self, mover: &Mover<'_>, stock: f64) -> HookResult<f64> {
        assert!(mover.max_speed() > 0.0, "asking from inside gives the stock cap");
        Ok(stock * self.0)
    }

    fn braking_deceleration(&self, _: &Mover<'_>, stock: f64) -> HookResult<f64> {
        Ok(stock * self.0)
    }
}

#[test]
fn the_cap_passes_through_the_sprint_and_every_hook() {
    let mut world = yard(|level| {
        [0.5, 0.4].map(Scaled).into_iter().for_each(|hooks| level.add_hooks(Box::new(hooks)))
    });
    let mut input = Input::toward(DVec3::Y);
    input.sprint = true;
    run(&mut world, input, 30);
    assert_near(world.state(0).velocity.y, 600.0 * 1.5 * 0.5 * 0.4, EXACT);
    run(&mut world, Input::default(), 1);
    assert_near(world.state(0).velocity.y, 180.0 - (180.0 * 16.0 + 2048.0 * 0.2) * DT, EXACT);
}

/// The stock rule, and then a wind.
struct Wind;

impl Hooks for Wind {
    fn calc_velocity(
        &self,
        mover: &mut Mover<'_>,
        dt: f64,
        friction: f64,
        fluid: bool,
    ) -> HookResult<bool> {
        mover.calc_velocity(dt, friction, fluid);
        mover.set_velocity(mover.state().velocity.with_y(50.0));
        Ok(true)
    }
}

#[test]
fn calc_velocity_is_replaced_on_the_ground_and_in_the_air() {
    let mut world = hooked(Wind);
    run(&mut world, Input::toward(DVec3::NEG_X), 30);
    assert!(world.state(0).velocity.x < -590.0);
    assert_near(world.state(0).position.y, 25.0, EXACT);
    world.launch(0, DVec3::Z * 400.0);
    run(&mut world, Input::default(), 6);
    assert!(world.state(0).velocity.abs_diff_eq(DVec3::new(0.0, 50.0, 400.0 - 98.0), EXACT));
}

/// Allows exactly the jumps that the stock rules refuse.
struct Contrary;

impl Hooks for Contrary {
    fn can_jump(&self, _: &mut Mover<'_>, stock: bool) -> HookResult<bool> {
        Ok(!stock)
    }
}

#[test]
fn a_jump_can_be_forbidden_and_allowed() {
    let mut world = hooked(Contrary);
    assert!(
        sentences(&mut world, jumping())
            .contains(&" No jump: the game's own rule forbids it.".into())
    );
    world.teleport(0, DVec3::Z * 500.0);
    run(&mut world, Input::default(), 10);
    run(&mut world, jumping(), 1);
    assert!(world.state(0).velocity.z > 400.0);
}

#[test]
fn written_settings_and_input_last_for_one_move() {
    let mut world = hooked(Before(|mover: &mut Mover<'_>| {
        if mover.input().view_pitch > 0.0 {
            let mut params = mover.params().clone();
            (params.max_acceleration, params.capsule_half_height) = (600.0, 300.0);
            mover.set_params(params);
            mover.set_input(Input::toward(DVec3::Y));
        }
        Ok(())
    }));
    let mut input = Input::default();
    input.view_pitch = 1.0;
    run(&mut world, input, 1);
    assert!(world.state(0).velocity.abs_diff_eq(DVec3::Y * 10.0, EXACT));
    assert_near(world.state(0).position.z, STANDING, EXACT);
    run(&mut world, Input::toward(DVec3::Y), 1);
    assert_near(world.state(0).velocity.y, 10.0 + 2048.0 * DT, EXACT);
    assert_eq!(*world.params(0), Params::default());
}

/// Mode 0 slides along +X, over steps, until a wall turns it into mode 1, which drops.
struct Relay;

impl Hooks for Relay {
    fn phys_custom(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult<Option<f64>> {
        let mut remaining = dt;
        while let Some(slice) = mover.next_slice(&mut remaining) {
            if mover.state().custom_mode == 1 {
                mover.set_velocity(mover.with_gravity(mover.state().velocity, slice));
                continue;
            }
            let delta = DVec3::X * 1000.0 * slice;
            let hit = mover.safe_move(Purpose::Move, delta);
            if hit.blocking && mover.step_up(delta * (1.0 - hit.time), &hit).is_none() {
                assert_eq!(hit.collider, Some(Collider::Shape(2)));
                mover.set_custom_mode(1);
                return Ok(Some(remaining + slice * (1.0 - hit.time)));
            }
        }
        Ok(Some(remaining))
    }
}

#[test]
fn a_custom_mode_steps_up_and_hands_its_time_straight_to_another() {
    let mut world = hooked(Relay);
    world.set_custom_mode(0, 0);
    let all: Vec<_> = (0..60).flat_map(|_| sentences(&mut world, Input::default())).collect();
    let changes: Vec<_> = all.iter().filter(|line| line.contains("mode changes")).collect();
    assert_eq!(changes, ["  The custom mode changes from 0 to 1."]);
    let state = world.state(0);
    assert!(state.position.z > STANDING + 27.0);
    // The wall is 566 cm away, and every second after that was spent dropping.
    assert_near(state.velocity.z, -980.0 * (1.0 - 0.566), 3.0);
}

#[test]
fn a_hooks_queries_notes_and_writes_are_traced_under_its_name() {
    let mut world = yard(|level| {
        let count = level.declare_variable(VariableSpec::new("count", 2.0)).unwrap();
        level.add_hooks(Box::new(Before(move |mover: &mut Mover<'_>| {
            let at = mover.state().position;
            mover.labelled("Grapple", |mover| {
                mover.line(Purpose::Custom, at, at + DVec3::X * 900.0)
            });
            mover.overlap(Purpose::Custom, mover.capsule(), at);
            mover.note("Hooked on.");
            mover.arrow("Rope", at, at + DVec3::Z);
            mover.set_variable(count, 3.0);
            Ok(())
        })));
    });
    let lines = sentences(&mut world, Input::default());
    let at = lines.iter().position(|line| line == " UpdateCharacterStateBeforeMovement").unwrap();
    let expected = [
        "  Grapple line of 900.00 cm: hits a 90° face after 600.00 cm.",
        "  Custom overlap test: free.",
        "  Hooked on.",
        "  Rope: 1.00 cm.",
        "  count changes from 2 to 3.",
        " PhysWalking",
    ];
    assert_eq!(lines[at + 1..at + 7], expected);
}

#[test]
fn the_ladders_grip_has_its_own_label() {
    let mut world = yard(|level| {
        level
            .set_volumes(vec![Volume::new(VolumeKind::Ladder, DVec3::ZERO, DVec3::splat(400.0))])
            .unwrap();
        level.add_custom_mode(Box::new(Ladder::default()));
    });
    assert!(
        sentences(&mut world, Input::default()).contains(&" Grip sweep of 10.00 cm: clear.".into())
    );
}

#[test]
fn a_long_label_is_cut_between_characters() {
    assert_eq!(Label::new(&"é".repeat(40)).as_str(), "é".repeat(31));
}

#[test]
fn a_failed_hook_stops_the_world_until_it_is_resumed() {
    let mut world = hooked(Before(|mover: &mut Mover<'_>| match mover.input().crouch {
        true => Err(HookError::new("line 3: no")),
        false => Ok(()),
    }));
    let (onward, mut crouching) = (Input::toward(DVec3::X), Input::default());
    crouching.crouch = true;
    let error = world.try_perform_movement(0, &crouching, DT, None).unwrap_err();
    assert_eq!(error.to_string(), "before_movement failed for character 0: line 3: no");
    assert_eq!(world.try_perform_movement(0, &onward, DT, None), Err(error));
    assert_eq!(world.state(0).position.x, 0.0);
    world.resume();
    run(&mut world, onward, 1);
    assert!(world.state(0).position.x > 0.0);
}

struct Restless;

impl Hooks for Restless {
    fn mode_changed(&self, mover: &mut Mover<'_>, _: Mode, _: Option<usize>) -> HookResult {
        mover.set_custom_mode(mover.state().custom_mode + 1);
        Ok(())
    }
}

#[test]
fn a_mode_that_changes_without_end_is_an_error() {
    assert!(matches!(
        hooked(Restless).check(),
        Err(StepError::Hook { hook: Hook::ModeChanged, .. })
    ));
}

#[test]
fn declarations_have_limits_and_unique_names() {
    let mut level = Level::new(&[]).unwrap();
    let mut button = |name: u32| level.declare_button(InputSpec::new(name.to_string()));
    assert!((0..16).all(|name| button(name).is_ok()));
    assert_eq!(button(16), Err(DeclarationError::TooMany(16)));
    assert_eq!(
        level.declare_axis(InputSpec::new("3")),
        Err(DeclarationError::NameTaken("3".into()))
    );
    let bad = VariableSpec::new("x", f64::NAN);
    assert_eq!(level.declare_variable(bad), Err(DeclarationError::BadNumber));
}

#[test]
fn worlds_and_events_keep_their_auto_traits() {
    fn shareable<T: Send + Sync + Clone>() {}
    fn plain<T: Send + Sync + Copy>() {}
    shareable::<(World, sweeplab::net::Server, sweeplab::net::Client, sweeplab::sim::Simulation)>();
    plain::<(Event, Input, sweeplab::movement::State)>();
}
