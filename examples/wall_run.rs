//! A timed wall-run, written against the hooks and predicted over a lagged link:
//! `cargo run --example wall_run`.

use std::error::Error;
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Form, Hit, Shape};
use sweeplab::movement::{
    Button, HookResult, Hooks, Input, InputSpec, Level, Mode, Mover, Params, Spawn, Variable,
    VariableSpec, World,
};
use sweeplab::net::{Client, Conditions, Journal, Link, NetMode, Server};
use sweeplab::trace::Purpose;

/// Seconds of wall-running between two landings.
pub const DURATION: f64 = 0.8;

/// Centimetres from the capsule within which a wall can be held.
const REACH: f64 = 25.0;

/// Cm/s along the wall, and away from it in a jump.
const SPEED: f64 = 800.0;
const KICK: f64 = 300.0;

/// Hold the button while falling beside a wall to run along it, until the time is used up.
#[derive(Clone, Copy)]
pub struct WallRun {
    /// The index of the custom mode.
    pub mode: usize,
    /// Held to run on walls.
    pub button: Button,
    /// Seconds. It lives in the character, where corrections and replays can restore it.
    pub time_left: Variable,
}

impl WallRun {
    /// The normal of a wall to the left or right of the way that the character is going.
    fn wall_normal(mover: &mut Mover<'_>) -> Option<DVec3> {
        let (from, velocity) = (mover.state().position, mover.state().velocity);
        let side = velocity.cross(DVec3::Z).try_normalize()? * REACH;
        let hits = mover.labelled("Wall", |mover| {
            [side, -side].map(|side| mover.probe(Purpose::Custom, from, from + side))
        });
        let is_wall = |hit: &&Hit| hit.is_valid_blocking() && hit.normal.z.abs() < 0.1;
        hits.iter().find(is_wall).map(|hit| hit.normal)
    }

    /// The wall to run along, if the character wants to and still may.
    fn wall_to_hold(&self, mover: &mut Mover<'_>) -> Option<DVec3> {
        let may = mover.input().game.button(self.button) && mover.variable(self.time_left) > 0.0;
        if may { Self::wall_normal(mover) } else { None }
    }
}

impl Hooks for WallRun {
    fn before_movement(&self, mover: &mut Mover<'_>, _dt: f64) -> HookResult {
        let state = mover.state();
        let is_dropping = state.mode == Mode::Falling && state.velocity.z <= 0.0;
        if is_dropping && self.wall_to_hold(mover).is_some() {
            mover.set_custom_mode(self.mode);
        }
        Ok(())
    }

    fn phys_custom(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult<Option<f64>> {
        if mover.state().custom_index() != Some(self.mode) {
            return Ok(None);
        }
        let mut remaining = dt;
        while let Some(slice) = mover.next_slice(&mut remaining) {
            let Some(normal) = self.wall_to_hold(mover) else {
                mover.set_mode(Mode::Falling);
                return Ok(Some(remaining + slice));
            };
            // The run ends when its time does, which may be part of the way through a slice.
            let time_left = mover.variable(self.time_left);
            let used = slice.min(time_left);
            mover.set_variable(self.time_left, time_left - used);
            remaining += slice - used;

            let along = mover.state().velocity.with_z(0.0).reject_from_normalized(normal);
            mover.set_velocity(along.normalize_or_zero() * SPEED);
            let delta = mover.state().velocity * used;
            let hit = mover.safe_move(Purpose::Move, delta);
            mover.slide_along_surface(delta * (1.0 - hit.time), &hit);
        }
        Ok(Some(remaining))
    }

    fn can_jump(&self, mover: &mut Mover<'_>, stock: bool) -> HookResult<bool> {
        if mover.state().custom_index() != Some(self.mode) {
            return Ok(stock);
        }
        let away = Self::wall_normal(mover).unwrap_or_default();
        mover.set_velocity(mover.state().velocity + away * KICK);
        Ok(true)
    }

    fn landed(&self, mover: &mut Mover<'_>, _hit: &Hit) -> HookResult {
        mover.set_variable(self.time_left, DURATION);
        Ok(())
    }
}

/// A server, the client that owns the one character, and a client that watches it.
pub struct Game {
    /// The hooks, with their button and variable.
    pub wall_run: WallRun,
    /// The authority.
    pub server: Server,
    /// The owner and the watcher.
    pub clients: [Client; 2],
    /// For each client, up and then down.
    links: [[Link; 2]; 2],
    time: f64,
}

impl Game {
    /// Starts beside a long wall, with 80 ms of lag each way.
    pub fn new(button: InputSpec, time_left: VariableSpec) -> Result<Self, Box<dyn Error>> {
        let floor = Shape::new(Form::Box(DVec3::new(40_000.0, 4000.0, 20.0)), DVec3::Z * -10.0);
        let wall = Shape::new(Form::Box(DVec3::new(40_000.0, 20.0, 800.0)), DVec3::Y * 60.0);
        let mut level = Level::new(&[floor, wall])?;
        let wall_run = WallRun {
            mode: level.declare_custom_mode(),
            button: level.declare_button(button)?,
            time_left: level.declare_variable(time_left)?,
        };
        level.add_hooks(Box::new(wall_run));

        let mut world = World::new(Arc::new(level));
        let hero = world.spawn(Params::default(), Spawn::at(DVec3::Z * 90.15));
        let mut server = Server::new(world.clone(), NetMode::DedicatedServer);
        let clients = [&[hero][..], &[]].map(|owned| {
            server.connect(owned);
            Client::new(world.clone(), owned, 2)
        });
        let link = |seed| Link::new(Conditions::plain(80.0, 0.0, 0.0), seed);
        Ok(Self {
            wall_run,
            server,
            clients,
            links: [[1, 2].map(link), [3, 4].map(link)],
            time: 0.0,
        })
    }

    /// Plays one frame. The owner runs along the wall with the button held, and jumps every 3 s.
    pub fn tick(&mut self, dt: f64) -> Result<(), Box<dyn Error>> {
        let mut input = Input::toward(DVec3::X);
        input.jump = (0.5..0.6).contains(&(self.time % 3.0));
        input.game.set_button(self.wall_run.button, true);
        self.time += dt;

        let journal = &mut Journal::default();
        for (index, (client, [up, down])) in
            self.clients.iter_mut().zip(&mut self.links).enumerate()
        {
            while let Some(packet) = down.receive(self.time) {
                client.handle_packet(&packet);
            }
            client.tick(dt, &mut |_, _| input, journal);
            client.world().check()?;
            if let Some(packet) = client.poll_packet() {
                up.send(self.time, &packet);
            }
            while let Some(packet) = up.receive(self.time) {
                self.server.handle_packet(index, &packet);
            }
        }
        self.server.tick(self.time, &mut |_, _| Input::default(), journal);
        while let Some((client, packet)) = self.server.poll_packet() {
            self.links[client][1].send(self.time, &packet);
        }
        Ok(self.server.world().check()?)
    }
}

/// Fails if the owner is ever corrected.
pub fn main() -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(InputSpec::new("wall_run"), VariableSpec::new("time_left", DURATION))?;
    let mut mode = Mode::Walking;
    for tick in 1..=9 * 144 {
        game.tick(1.0 / 144.0)?;
        let state = game.server.world().state(0);
        if std::mem::replace(&mut mode, state.mode) != state.mode {
            let time_left = state.game.get(game.wall_run.time_left);
            println!("{tick}: {mode} at {:.0}, with {time_left:.2} s left", state.position);
        }
    }
    let corrections = game.clients[0].corrections(0);
    println!("The owner had {corrections} corrections.");
    if corrections == 0 { Ok(()) } else { Err("the wall-run was mispredicted".into()) }
}
