//! NaN and infinity, from a caller or from a hook, never get into a world.

use crate::hooks::{Before, hooked, yard};
use sweeplab::collision::{Form, Motion, Pose, Shape};
use sweeplab::movement::{
    Input, InputSpec, Mover, Params, Spawn, StepError, Surface, VariableSpec, World,
};
use sweeplab::trace::Purpose;
use sweeplab::{DQuat, DVec3};

const BAD: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

#[test]
fn a_call_with_a_bad_number_changes_nothing() {
    let calls: [fn(&mut World, f64); 11] = [
        |world, bad| world.perform_movement(0, &Input::toward(DVec3::X), bad, None),
        |world, bad| world.launch(0, DVec3::X.with_z(bad)),
        |world, bad| world.add_impulse(0, DVec3::X.with_z(bad)),
        |world, bad| world.teleport(0, DVec3::X.with_z(bad)),
        |world, bad| world.set_time(bad),
        |world, bad| {
            let mut state = *world.state(0);
            state.velocity.x = bad;
            world.set_state(0, state);
        },
        |world, bad| {
            let (variable, _) = world.level().declarations().variables().next().unwrap();
            world.set_variable(0, variable, bad);
        },
        |world, bad| {
            let pose = Pose { position: DVec3::X.with_y(bad), ..Pose::default() };
            world.move_shape(0, pose).unwrap_err();
        },
        |world, bad| {
            let pose = Pose { rotation: DQuat::from_xyzw(bad, 0.0, 0.0, 1.0), ..Pose::default() };
            world.move_shape(0, pose).unwrap_err();
        },
        |world, bad| {
            let shape = Shape::new(Form::Sphere(500.0), DVec3::X.with_y(bad));
            world.add_shape(&shape, Surface::default()).unwrap_err();
        },
        |world, bad| {
            let (mut shape, mut motion) =
                (Shape::new(Form::Sphere(500.0), DVec3::X), Motion::default());
            motion.yaw_rate = bad;
            shape.motion = Some(motion);
            world.add_shape(&shape, Surface::default()).unwrap_err();
        },
    ];
    let start = yard(|level| drop(level.declare_variable(VariableSpec::new("x", 1.0))));
    let after = |mut world: World| {
        world.perform_movement(0, &Input::toward(DVec3::Y), 0.1, None);
        (*world.state(0), world.scene().time(), world.scene().shape_count())
    };
    for (index, call) in calls.iter().enumerate() {
        for bad in BAD {
            let mut world = start.clone();
            call(&mut world, bad);
            assert_eq!(after(world), after(start.clone()), "call {index} with {bad}");
        }
    }
}

#[test]
fn a_bad_part_of_an_input_or_a_spawn_is_at_rest() {
    for bad in BAD {
        let mut world = yard(|level| drop(level.declare_axis(InputSpec::new("lean"))));
        let mut twin = world.clone();
        let mut input = Input::toward(DVec3::X.with_y(bad));
        (input.view_yaw, input.view_pitch) = (bad, bad);
        world.perform_movement(0, &input, 0.1, None);
        twin.perform_movement(0, &Input::default(), 0.1, None);
        assert_eq!(world.state(0), twin.state(0));

        let (axis, _) = world.level().declarations().axes().next().unwrap();
        input.game.set_axis(axis, bad);
        assert_eq!(input.game.axis(axis), if bad.is_nan() { 0.0 } else { bad.signum() });

        let mut spawn = Spawn::at(DVec3::splat(bad));
        (spawn.velocity, spawn.yaw) = (DVec3::splat(bad), bad);
        world.spawn(Params::default(), spawn);
        twin.spawn(Params::default(), Spawn::default());
        assert_eq!(world.state(1), twin.state(1));
    }
}

#[test]
fn a_bad_number_from_a_hook_is_its_error() {
    let calls: [fn(&mut Mover<'_>, f64); 9] = [
        |mover, bad| mover.set_velocity(DVec3::splat(bad)),
        |mover, bad| mover.set_position(DVec3::splat(bad)),
        |mover, bad| mover.set_yaw(bad),
        |mover, bad| mover.launch(DVec3::splat(bad)),
        |mover, bad| mover.set_input(Input::toward(DVec3::splat(bad))),
        |mover, bad| mover.calc_velocity(bad, 1.0, false),
        |mover, bad| _ = mover.safe_move(Purpose::Move, DVec3::splat(bad)),
        |mover, bad| _ = mover.line(Purpose::Custom, DVec3::ZERO, DVec3::splat(bad)),
        |mover, bad| {
            let mut params = mover.params().clone();
            params.max_acceleration = bad;
            mover.set_params(params);
        },
    ];
    for (index, call) in calls.into_iter().enumerate() {
        for bad in BAD {
            let mut world = hooked(Before(move |mover: &mut Mover<'_>| {
                call(mover, bad);
                Ok(())
            }));
            let result = world.try_perform_movement(0, &Input::toward(DVec3::X), 0.1, None);
            assert!(matches!(result, Err(StepError::Hook { .. })), "call {index} with {bad}");
            let state = world.state(0);
            assert!((state.position + state.velocity + state.yaw).is_finite());
        }
    }
}
