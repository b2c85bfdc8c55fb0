//! `movement` and `trace`. Never edit this file: see main.rs.

use crate::assert_near;
use crate::collision::floor;
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Capsule, Collider, Form, Geometry, Motion, Scene, Shape};
use sweeplab::movement::{
    Action, Base, Clip, ClipKey, CustomMode, FinishVelocity, Floor, Input, Ladder, Level, Mode,
    Mover, ParamError, ParamInfo, ParamValue, Params, SlopeOverride, Source, SourceKind, Spawn,
    State, Surface, TriggerEvent, Volume, VolumeKind, World,
};
use sweeplab::trace::{
    Entry, Event, FloorVerdict, Function, JumpOutcome, Observer, Purpose, Recorder, StepRejection,
};

pub const DT: f64 = 1.0 / 60.0;

fn step_level(height: f64) -> Level {
    let size = DVec3::new(1000.0, 600.0, height);
    Level::new(&[floor(), Shape::new(Form::Box(size), DVec3::new(700.0, 0.0, height / 2.0))])
        .unwrap()
}

pub fn world_in(level: Level) -> World {
    let mut world = World::new(Arc::new(level));
    assert_eq!(world.spawn(Params::default(), Spawn::at(DVec3::Z * 90.15)), 0);
    world
}

pub fn flat() -> Level {
    Level::new(&[floor()]).unwrap()
}

fn play(world: &mut World, input: Input, ticks: u32) -> State {
    (0..ticks).for_each(|_| world.perform_movement(0, &input, DT, None));
    *world.state(0)
}

#[test]
fn walking_stepping_and_rewinding() {
    let mut world = world_in(step_level(40.0));
    let start: State = *world.state(0);
    let end = play(&mut world, Input::toward(DVec3::X), 60);
    assert!((end.position.z - 130.15).abs() < 0.25);
    assert_near(end.velocity.x, 600.0);
    assert!(end.mode.is_on_ground() && !end.crouched && !end.crushed && end.base.is_none());
    assert_eq!((end.mode.to_string(), end.yaw, end.carried_yaw), ("walking".into(), 0.0, 0.0));
    let Floor { blocking, walkable, line_trace, floor_dist, line_dist, hit, .. } = end.floor;
    assert!(blocking && walkable && !line_trace && line_dist == 0.0);
    assert_eq!((end.floor.distance(), hit.collider), (floor_dist, Some(Collider::Shape(1))));
    world.set_state(0, start);
    assert_eq!(play(&mut world.clone(), Input::toward(DVec3::X), 60), end);

    let mut surface = Surface::default();
    surface.can_step_up_on = false;
    let mut level = step_level(40.0);
    level.set_surface(1, surface);
    assert_eq!(level.surface(Some(Collider::Shape(1))), surface);
    assert!(play(&mut world_in(level), Input::toward(DVec3::X), 60).position.x < 200.0);
    let slopes =
        [SlopeOverride::Increase(60.0), SlopeOverride::Decrease(20.0), SlopeOverride::Unwalkable];
    let [more, less, none] = slopes.map(|slope| {
        surface.slope_override = Some(slope);
        surface.walkable_z(0.71)
    });
    assert!(more < 0.71 && less > 0.71 && none > 1.0);
}

#[test]
fn what_a_game_does_to_a_character() {
    let mut world = world_in(flat());
    let mut spawn = Spawn::at(DVec3::new(0.0, 900.0, 500.0));
    (spawn.velocity, spawn.yaw, spawn.mode) = (DVec3::X, 45.0, Mode::Flying);
    let other = world.spawn(Params::default(), spawn);
    let state = world.state(other);
    assert_eq!((state.position, state.yaw, state.mode), (spawn.position, 45.0, Mode::Flying));
    assert_eq!(world.character_count(), 2);
    let (_, _): (&Scene, &Arc<Geometry>) = (world.scene(), world.level().geometry());

    let mut params: Params = world.params(0).clone();
    params.can_crouch = true;
    world.set_params(0, params);
    let mut input = Input::default();
    (input.movement, input.view_yaw, input.view_pitch) = (DVec3::ZERO, 30.0, 0.0);
    (input.jump, input.crouch, input.sprint, input.stop) = (false, true, false, false);
    assert!(play(&mut world, input, 2).crouched);
    assert_eq!(world.capsule(0), world.params(0).capsule(true));
    assert_near(world.state(0).yaw, 30.0);

    world.launch(0, DVec3::Z * 500.0);
    assert_eq!(play(&mut world, Input::default(), 1).mode, Mode::Falling);
    world.add_impulse(0, DVec3::Y * 100.0);
    assert_near(play(&mut world, Input::default(), 1).velocity.y, 100.0);
    world.teleport(0, DVec3::Z * 1000.0);
    world.set_mode(0, Mode::Flying);
    assert_eq!((world.state(0).position.z, world.state(0).mode), (1000.0, Mode::Flying));
}

#[test]
fn a_platform_carries() {
    let (mut platform, mut motion) = (floor(), Motion::default());
    motion.velocity = DVec3::Y * 60.0;
    platform.motion = Some(motion);
    let mut world = world_in(Level::new(&[platform]).unwrap());
    for tick in 0..=60 {
        world.set_time(f64::from(tick) * DT);
        play(&mut world, Input::default(), 1);
    }
    let Base { shape, pose, .. } = world.state(0).base.unwrap();
    assert_eq!(shape, 0);
    assert_near(pose.position.y, 60.0);
    assert_near(world.state(0).position.y, 60.0);
}

#[test]
fn volumes() {
    let mut level = flat();
    let pool = Volume::new(VolumeKind::Water, DVec3::X * 700.0, DVec3::splat(600.0));
    let gate = Volume::new(VolumeKind::Trigger, DVec3::new(100.0, 0.0, 90.0), DVec3::splat(20.0));
    level.set_volumes(vec![pool, gate]).unwrap();
    assert!(pool.contains(pool.center) && !pool.contains(pool.center + pool.size));
    assert_eq!(level.volumes()[1].kind, VolumeKind::Trigger);
    assert_eq!(level.volume_at(VolumeKind::Water, pool.center), Some(&pool));
    assert_eq!(level.volume_at(VolumeKind::Ladder, pool.center), None);
    assert_near(level.immersion(Capsule::new(30.0, 80.0), DVec3::new(700.0, 0.0, 300.0)), 0.5);
    let mut world = world_in(level);
    let mut events = Vec::new();
    for _ in 0..60 {
        play(&mut world, Input::toward(DVec3::X), 1);
        let taken = world.take_trigger_events().into_iter();
        events.extend(
            taken.map(|TriggerEvent { character, volume, begin, .. }| (character, volume, begin)),
        );
    }
    assert_eq!((events, world.state(0).mode), (vec![(0, 1, true), (0, 1, false)], Mode::Swimming));
}

#[test]
fn clips_and_sources() {
    let mut key = ClipKey::new(0.5, DVec3::X * 200.0, 0.0);
    (key.lean, key.tuck) = (0.0, 0.0);
    let mut clip = Clip::new(vec![ClipKey::default(), key]);
    (clip.rate, clip.start, clip.looping, clip.montage, clip.flies) =
        (1.0, 0.0, false, true, false);
    assert_eq!((clip.length(), clip.keys[1].at, clip.keys[1].yaw), (0.5, 0.5, 0.0));
    assert_near(clip.sample(0.25).position.x, 100.0);
    let source = |kind, finish| {
        let mut source = Source::new(kind, 0.5);
        (source.additive, source.priority, source.local, source.finish) = (false, 1, false, finish);
        assert_eq!(source.duration, 0.5);
        Action::Source(source)
    };
    let (velocity, center) = (DVec3::X * 400.0, DVec3::new(-10.0, 0.0, 90.15));
    for action in [
        Action::Clip(clip),
        source(SourceKind::Constant { velocity, curve: vec![] }, FinishVelocity::Keep),
        source(
            SourceKind::MoveTo { target: DVec3::new(200.0, 0.0, 90.15) },
            FinishVelocity::Set(DVec3::ZERO),
        ),
        source(SourceKind::Jump { distance: 200.0, height: 50.0 }, FinishVelocity::Clamp(10.0)),
        source(
            SourceKind::Radial { center, radius: 900.0, strength: 400.0, falloff: false },
            FinishVelocity::Keep,
        ),
    ] {
        let mut level = flat();
        let index = level.add_action(action.clone());
        assert_eq!(level.actions()[index], action);
        let mut by_call = world_in(level);
        let (mut by_input, mut input) = (by_call.clone(), Input::default());
        by_call.play(0, index);
        let end = play(&mut by_call, input, 30).position;
        assert!((end.x - 200.0).abs() < 10.0, "{action:?} ended at {end}");
        input.play = Some(index);
        assert_ne!(play(&mut by_input, input, 1).position.x, 0.0);
    }
}

/// Rises while sprint is held.
struct Jetpack {
    climb: f64,
}

impl CustomMode for Jetpack {
    fn should_enter(&self, mover: &mut Mover<'_>) -> bool {
        let ground: Floor = mover.find_floor();
        mover.input().sprint && mover.is_walkable(&ground.hit)
    }

    fn update(&self, mover: &mut Mover<'_>, dt: f64) -> f64 {
        if !mover.input().sprint {
            mover.set_mode(Mode::Falling);
            return dt;
        }
        let (params, level): (&Params, &Level) = (mover.params(), mover.level());
        assert!(level.volumes().is_empty() && mover.capsule() == params.capsule(false));
        mover.calc_velocity(dt, 1.0, true);
        assert!(mover.max_speed() > 0.0);
        mover.set_velocity(DVec3::Z * self.climb);
        let (from, delta) = (mover.state().position, mover.state().velocity * dt);
        let ahead = mover.probe(Purpose::Ledge, from, from + delta);
        assert_eq!(mover.move_component(Purpose::Move, delta).blocking, ahead.blocking);
        mover.set_position(from);
        let hit = mover.safe_move(Purpose::Move, delta);
        if hit.is_valid_blocking() {
            let _: f64 = mover.slide_along_surface(delta * (1.0 - hit.time), &hit);
        }
        0.0
    }
}

#[test]
fn a_custom_mode() {
    let ceiling = Shape::new(Form::Box(DVec3::splat(200.0)), DVec3::Z * 488.0);
    let mut level = Level::new(&[floor(), ceiling]).unwrap();
    let ladder = level.add_custom_mode(Box::new(Ladder::default()));
    let jetpack = level.add_custom_mode(Box::new(Jetpack { climb: 120.0 }));
    assert_eq!(jetpack, ladder + 1);
    let (mut world, mut input) = (world_in(level), Input::default());
    input.sprint = true;
    let state = play(&mut world, input, 60);
    assert_eq!((state.mode, state.custom_mode), (Mode::Custom, jetpack));
    assert_near(state.position.z, 210.15);
    assert!((play(&mut world, input, 60).position.z - 300.0).abs() < 0.5);
    assert_eq!(play(&mut world, Input::default(), 90).mode, Mode::Walking);
}

#[derive(Default)]
struct Counter {
    open: i32,
    sweeps: usize,
}

impl Observer for Counter {
    fn event(&mut self, event: Event) {
        self.open += i32::from(matches!(event, Event::Enter { .. }));
        self.sweeps += usize::from(matches!(event, Event::Sweep { .. }));
    }

    fn leave(&mut self) {
        self.open -= 1;
    }
}

/// An observer need not have `leave`.
struct Jumps(Vec<f64>);

impl Observer for Jumps {
    fn event(&mut self, event: Event) {
        if let Event::Jump { outcome: JumpOutcome::Jumped { count: 1, vz }, .. } = event {
            self.0.push(vz);
        }
    }
}

#[test]
fn observers() {
    let (mut world, mut input) = (world_in(step_level(46.0)), Input::toward(DVec3::X));
    play(&mut world, input, 60);
    let (mut recorder, mut counter, mut jumps) =
        (Recorder::default(), Counter::default(), Jumps(vec![]));
    world.clone().perform_movement(0, &input, DT, Some(&mut recorder));
    world.clone().perform_movement(0, &input, DT, Some(&mut counter));
    input.jump = true;
    world.perform_movement(0, &input, DT, Some(&mut jumps));
    assert!(counter.open == 0 && counter.sweeps > 3);
    assert_eq!(jumps.0, [420.0]);

    let Entry { depth, event, .. } = recorder.entries[0];
    assert!(
        depth == 0 && matches!(event, Event::Enter { function: Function::PerformMovement, .. })
    );
    let events = || recorder.entries.iter().map(|entry| entry.event);
    assert!(events().any(
        |event| matches!(event, Event::Floor(report) if report.verdict == FloorVerdict::Walkable)
    ));
    let step = events().find(|event| matches!(event, Event::StepUp(_))).unwrap();
    let Event::StepUp(report) = step else { unreachable!() };
    assert!(matches!(
        report.rejection,
        Some(StepRejection::TooHigh { height: _, max_step_height: 45.0 })
    ));
    assert_eq!(step.to_string(), "Blocked: the step is 46.0 cm high and MaxStepHeight is 45.");
    assert_eq!((step.setting(), step.lesson()), (Some("max_step_height"), Some("stepping")));
}

#[test]
fn settings_by_name() {
    let mut params = Params::default();
    params.set("MaxWalkSpeed", &ParamValue::Number(250.0)).unwrap();
    params.set("can_crouch", &ParamValue::Flag(true)).unwrap();
    assert_eq!((params.max_speed(Mode::Walking, false, false), params.can_crouch), (250.0, true));
    assert_eq!((params.gravity().abs(), params.walkable_floor_z()), (980.0, 0.71));
    let refused: ParamError = params.set("max_step_hight", &ParamValue::Number(1.0)).unwrap_err();
    assert!(refused.to_string().contains("max_step_height"));

    let info: &'static ParamInfo = ParamInfo::find("MaxWalkSpeed").unwrap();
    assert_eq!(
        (info.name, info.unreal_name, info.unit),
        ("max_walk_speed", "MaxWalkSpeed", "cm/s")
    );
    assert!(!info.group.is_empty() && !info.meaning.is_empty() && !info.is_count());
    assert!(info.usual.contains(&600.0) && !info.limits.contains(&-1.0));
    assert_eq!(info.get(&params), ParamValue::Number(250.0));
    let choice = ParamInfo::all().iter().find(|info| !info.choices().is_empty()).unwrap();
    let word = ParamValue::Choice(choice.choices()[0].to_owned());
    params.set(choice.name, &word).unwrap();
    assert_eq!(choice.get(&params), word);
}
