//! Stories of corrections that a game's own code causes, which no scenario can hold.

use super::{Cause, tell};
use crate::collision::{Form, Motion, Shape};
use crate::movement::{
    HookResult, Hooks, Input, InputSpec, Level, Mover, Params, Spawn, Variable, VariableSpec, World,
};
use crate::net::{Client, Journal, MoveKind, NetMode, Server};
use glam::DVec3;
use std::sync::Arc;

/// Every custom mode hovers. The first button rises, and `clock` counts seconds.
struct Rules {
    clock: Variable,
}

impl Hooks for Rules {
    fn before_movement(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult {
        mover.set_variable(self.clock, mover.variable(self.clock) + dt);
        let mut buttons = mover.level().declarations().buttons();
        if buttons.any(|(button, _)| mover.input().game.button(button)) {
            mover.launch(DVec3::Z * 300.0);
        }
        Ok(())
    }

    fn phys_custom(&self, _: &mut Mover<'_>, _: f64) -> HookResult<Option<f64>> {
        Ok(Some(0.0))
    }
}

/// The cause and value in the story of the first correction. The character rides a platform, which
/// is there to be blamed wrongly. `meddle` has the server's and the client's world and the input.
fn story(
    clock: VariableSpec,
    meddle: impl Fn(u32, [&mut World; 2], &mut Input),
) -> (Cause, String) {
    let mut deck = Shape::new(Form::Box(DVec3::new(900.0, 900.0, 20.0)), DVec3::Z * -10.0);
    deck.motion = Some(Motion::default());
    let mut level = Level::new(&[deck]).unwrap();
    level.declare_button(InputSpec { sent: false, ..InputSpec::new("rise") }).unwrap();
    let clock = level.declare_variable(clock).unwrap();
    level.add_hooks(Box::new(Rules { clock }));
    let mut world = World::new(Arc::new(level));
    world.spawn(Params::default(), Spawn::at(DVec3::Z * 90.15));
    let mut server = Server::new(world.clone(), NetMode::DedicatedServer);
    server.connect(&[0]);
    let (mut client, mut journal) = (Client::new(world, &[0], 1), Journal::tracing());
    for tick in 1..=120 {
        let mut input = Input::toward(DVec3::X * 0.2);
        meddle(tick, [server.world_mut(), client.world_mut()], &mut input);
        client.tick(1.0 / 144.0, &mut |_, _| input, &mut journal);
        client.poll_packet().into_iter().for_each(|packet| server.handle_packet(0, &packet));
        server.tick(f64::from(tick) / 144.0, &mut |_, _| input, &mut journal);
        while let Some((_, packet)) = server.poll_packet() {
            client.handle_packet(&packet);
        }
    }
    let traces: Vec<_> = journal.moves.iter().collect();
    let at = traces.iter().position(|trace| trace.kind == MoveKind::Correction).unwrap();
    let finding = tell(&traces, at, server.world(), None).unwrap().finding;
    (finding.cause, finding.value)
}

fn clock() -> VariableSpec {
    VariableSpec::new("clock", 0.0)
}

#[test]
fn an_input_that_is_not_sent_is_named() {
    let found = story(clock(), |tick, [world, _], input| {
        let (button, _) = world.level().declarations().buttons().next().unwrap();
        input.game.set_button(button, tick > 30);
    });
    assert_eq!(found, (Cause::GameInput, "rise".into()));
}

#[test]
fn a_variable_that_one_side_wrote_or_did_not_rewind_is_named() {
    let written = story(clock(), |tick, [server, _], _| {
        let (variable, _) = server.level().declarations().variables().next().unwrap();
        if tick == 30 {
            server.set_variable(0, variable, 9.0);
        }
    });
    let not_rewound = story(VariableSpec { rewound: false, ..clock() }, |_, _, _| {});
    assert_eq!([written, not_rewound], [(); 2].map(|()| (Cause::GameState, "clock".into())));
}

#[test]
fn another_custom_mode_is_named() {
    let found = story(clock(), |tick, [server, client], _| match tick {
        1 => [server, client].into_iter().for_each(|world| world.set_custom_mode(0, 1)),
        30 => server.set_custom_mode(0, 2),
        _ => {}
    });
    assert_eq!(found, (Cause::CustomMode, "Custom mode".into()));
}
