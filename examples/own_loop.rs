//! Moves a character in your own loop: `cargo run --example own_loop`.

use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Form, Shape};
use sweeplab::movement::{Input, Level, Params, Spawn, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let floor = Shape::new(Form::Box(DVec3::new(4000.0, 4000.0, 20.0)), DVec3::Z * -10.0);
    let step = Shape::new(Form::Box(DVec3::new(1000.0, 600.0, 40.0)), DVec3::new(700.0, 0.0, 20.0));
    let mut world = World::new(Arc::new(Level::new(&[floor, step])?));
    let hero = world.spawn(Params::default(), Spawn::at(DVec3::Z * 90.15));

    for tick in 1..=90 {
        let mut input = Input::toward(DVec3::X);
        input.jump = tick == 60;
        world.perform_movement(hero, &input, 1.0 / 60.0, None);
        println!("{tick}: {} at {:.2}", world.state(hero).mode, world.state(hero).position);
    }
    Ok(())
}
