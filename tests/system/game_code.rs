//! A game's own code over the network: right by default, and wrong with any one switch off.

use crate::wall_run::{self, DURATION, Game};
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Form, Shape};
use sweeplab::movement::{
    HookResult, Hooks, Input, InputSpec, Level, Mode, Mover, Params, Spawn, Variable, VariableSpec,
    Volume, VolumeKind, World,
};
use sweeplab::net::{Client, Conditions, Journal, Link, NetMode, Server};

fn game(change: impl Fn(&mut InputSpec, &mut VariableSpec)) -> Game {
    let (mut button, mut timer) = (InputSpec::new("run"), VariableSpec::new("time_left", DURATION));
    change(&mut button, &mut timer);
    Game::new(button, timer).unwrap()
}

/// Plays for a while, and gives the seconds that the server spent on the wall.
fn play(game: &mut Game, seconds: f64, rate: f64) -> f64 {
    let on_wall = |_: &u32| {
        game.tick(1.0 / rate).unwrap();
        game.server.world().state(0).mode == Mode::Custom
    };
    (0..(seconds * rate) as u32).filter(on_wall).count() as f64 / rate
}

fn corrections(game: &Game) -> u32 {
    game.clients[0].corrections(0)
}

/// The timer on the server, the owner and the watcher.
fn timers(game: &Game) -> [f64; 3] {
    [game.server.world(), game.clients[0].world(), game.clients[1].world()]
        .map(|world| world.state(0).game.get(game.wall_run.time_left))
}

#[test]
fn the_example_runs() {
    wall_run::main().unwrap();
}

#[test]
fn a_timed_wall_run_is_predicted_with_no_correction() {
    for rate in [30.0, 60.0, 144.0, 240.0] {
        let mut game = game(|_, _| {});
        let on_wall = play(&mut game, 9.0, rate);
        assert!((on_wall - 3.0 * DURATION).abs() < 0.11, "{on_wall} s at {rate} Hz");
        assert_eq!(corrections(&game), 0, "{rate} Hz");
    }
}

#[test]
fn an_input_that_is_not_sent_is_corrected() {
    let mut game = game(|button, _| button.sent = false);
    assert_eq!(play(&mut game, 3.0, 60.0), 0.0);
    assert!(corrections(&game) > 0);
}

#[test]
fn a_timer_that_is_not_rewound_is_corrected_once_moves_combine() {
    let at = |rate| {
        let mut game = game(|_, timer| timer.rewound = false);
        play(&mut game, 3.0, rate);
        corrections(&game)
    };
    assert!(at(60.0) == 0 && at(144.0) > 0);
}

/// The server alone halves the timer, half a second before the wall-run starts.
fn halved_on_the_server(change: impl Fn(&mut VariableSpec)) -> Game {
    let mut game = game(|_, timer| change(timer));
    play(&mut game, 0.4, 60.0);
    game.server.world_mut().set_variable(0, game.wall_run.time_left, DURATION / 2.0);
    play(&mut game, 0.45, 60.0);
    game
}

/// The corrections during the wall-run and the fall after it.
fn later_corrections(mut game: Game) -> u32 {
    let before = corrections(&game);
    play(&mut game, 2.0, 60.0);
    corrections(&game) - before
}

#[test]
fn a_timer_that_the_server_changes_is_mended_before_it_matters() {
    let game = halved_on_the_server(|_| {});
    assert!(corrections(&game) > 0);
    assert_eq!(timers(&game), [DURATION / 2.0; 3]);
    assert_eq!(later_corrections(game), 0);
}

#[test]
fn a_timer_that_is_not_checked_drifts_unseen_and_then_snaps() {
    let game = halved_on_the_server(|timer| timer.checked = false);
    assert_eq!((corrections(&game), timers(&game)[1]), (0, DURATION));
    assert!(later_corrections(game) > 0);
}

#[test]
fn a_timer_that_is_not_corrected_stays_wrong_through_its_corrections() {
    let game = halved_on_the_server(|timer| timer.corrected = false);
    assert!(corrections(&game) > 0 && timers(&game)[1] == DURATION);
    assert!(later_corrections(game) > 0);
}

#[test]
fn a_timer_that_is_not_replicated_never_reaches_the_watcher() {
    let game = halved_on_the_server(|timer| timer.replicated = false);
    assert_eq!(timers(&game), [DURATION / 2.0, DURATION / 2.0, DURATION]);
}

#[test]
fn no_number_in_a_packet_can_poison_a_variable() {
    let Game { mut server, clients: [mut owner, mut watcher], wall_run, .. } = game(|_, _| {});
    let spoiled = |packet: &[u8], value: f64| {
        let at = packet.windows(8).position(|bytes| bytes == value.to_le_bytes()).unwrap();
        [f64::NAN, f64::INFINITY, 1e200]
            .map(|bad| [&packet[..at], &bad.to_le_bytes(), &packet[at + 8..]].concat())
    };
    owner.tick(0.1, &mut |_, _| Input::default(), &mut Journal::default());
    let packet = owner.poll_packet().unwrap();
    spoiled(&packet, DURATION).iter().for_each(|bad| server.handle_packet(0, bad));
    assert_eq!(server.packet_counts(0).absurd, 3);

    server.handle_packet(0, &packet);
    server.world_mut().set_variable(0, wall_run.time_left, 0.123);
    server.tick(0.1, &mut |_, _| Input::default(), &mut Journal::default());
    for client in [&mut owner, &mut watcher] {
        let (_, packet) = server.poll_packet().unwrap();
        assert!(!spoiled(&packet, 0.123).iter().any(|bad| client.handle_packet(bad)));
        assert!(client.handle_packet(&packet));
    }
}

/// A server, an owner of character 0 and a watcher, 50 ms apart.
pub struct Peers {
    pub server: Server,
    pub clients: [Client; 2],
    links: [[Link; 2]; 2],
    time: f64,
}

impl Peers {
    pub fn new(world: &World) -> Self {
        let mut server = Server::new(world.clone(), NetMode::DedicatedServer);
        let clients = [&[0][..], &[]].map(|owned| {
            server.connect(owned);
            Client::new(world.clone(), owned, 2)
        });
        let link = || Link::new(Conditions::plain(50.0, 0.0, 0.0), 1);
        Self { server, clients, links: [[link(), link()], [link(), link()]], time: 0.0 }
    }

    pub fn play(&mut self, input: Input, ticks: u32) {
        let journal = &mut Journal::default();
        for _ in 0..ticks {
            self.time += 1.0 / 60.0;
            for (index, [up, down]) in self.links.iter_mut().enumerate() {
                let client = &mut self.clients[index];
                while let Some(packet) = down.receive(self.time) {
                    client.handle_packet(&packet);
                }
                client.tick(1.0 / 60.0, &mut |_, _| input, journal);
                client.poll_packet().map(|packet| up.send(self.time, &packet));
                while let Some(packet) = up.receive(self.time) {
                    self.server.handle_packet(index, &packet);
                }
            }
            self.server.tick(self.time, &mut |_, _| Input::default(), journal);
            while let Some((client, packet)) = self.server.poll_packet() {
                self.links[client][1].send(self.time, &packet);
            }
        }
    }

    pub fn worlds(&self) -> [&World; 3] {
        [self.server.world(), self.clients[0].world(), self.clients[1].world()]
    }

    pub fn worlds_mut(&mut self) -> [&mut World; 3] {
        let [owner, watcher] = &mut self.clients;
        [self.server.world_mut(), owner.world_mut(), watcher.world_mut()]
    }
}

fn peers(prepare: impl FnOnce(&mut Level)) -> Peers {
    let floor = Shape::new(Form::Box(DVec3::new(9000.0, 9000.0, 20.0)), DVec3::Z * -10.0);
    let mut level = Level::new(&[floor]).unwrap();
    prepare(&mut level);
    let mut world = World::new(Arc::new(level));
    world.spawn(Params::default(), Spawn::at(DVec3::Z * 90.15));
    Peers::new(&world)
}

fn variable(peers: &Peers, index: usize) -> [f64; 3] {
    let (variable, _) = peers.server.world().level().declarations().variables().nth(index).unwrap();
    peers.worlds().map(|world| world.state(0).game.get(variable))
}

/// Every custom mode hovers. Entering one writes its index to `seen`, and 1 to `fuel`.
struct Hover {
    seen: Variable,
    fuel: Variable,
}

impl Hooks for Hover {
    fn phys_custom(&self, _: &mut Mover<'_>, _: f64) -> HookResult<Option<f64>> {
        Ok(Some(0.0))
    }

    fn mode_changed(&self, mover: &mut Mover<'_>, _: Mode, _: Option<usize>) -> HookResult {
        if let Some(index) = mover.state().custom_index() {
            mover.set_variable(self.seen, index as f64);
            mover.set_variable(self.fuel, 1.0);
        }
        Ok(())
    }
}

#[test]
fn a_custom_modes_index_is_checked_and_replicated_and_every_peer_hears_of_it() {
    let mut peers = peers(|level| {
        let mut seen = VariableSpec::new("seen", 0.0);
        (seen.checked, seen.corrected, seen.replicated) = (false, false, false);
        let seen = level.declare_variable(seen).unwrap();
        let fuel = level.declare_variable(VariableSpec::new("fuel", 0.0)).unwrap();
        level.add_hooks(Box::new(Hover { seen, fuel }));
    });
    peers.worlds_mut().into_iter().for_each(|world| world.set_custom_mode(0, 3));
    peers.play(Input::default(), 30);
    assert_eq!(peers.clients[0].corrections(0), 0);

    peers.server.world_mut().set_custom_mode(0, 7);
    peers.play(Input::default(), 40);
    assert_eq!(peers.worlds().map(|world| world.state(0).custom_index()), [Some(7); 3]);
    assert_eq!(variable(&peers, 0), [7.0; 3]);

    // The hook's own setup must not undo what the server sent with the mode.
    let (fuel, _) = peers.server.world().level().declarations().variables().nth(1).unwrap();
    peers.server.world_mut().set_custom_mode(0, 8);
    peers.server.world_mut().set_variable(0, fuel, 0.25);
    for _ in 0..40 {
        peers.play(Input::default(), 1);
        for world in peers.worlds().into_iter().filter(|world| world.state(0).custom_mode == 8) {
            assert_eq!(world.state(0).game.get(fuel), 0.25);
        }
    }
    assert_eq!(variable(&peers, 0), [8.0; 3]);
}

/// Every custom mode stands still, and a proxy in one rises at 60 cm/s.
struct RisingProxy;

impl Hooks for RisingProxy {
    fn phys_custom(&self, _: &mut Mover<'_>, _: f64) -> HookResult<Option<f64>> {
        Ok(Some(0.0))
    }

    fn simulate_custom(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult<bool> {
        assert!(mover.is_proxy());
        mover.set_position(mover.state().position + DVec3::Z * 60.0 * dt);
        Ok(true)
    }
}

#[test]
fn a_game_can_move_a_proxy_in_its_custom_mode() {
    let mut peers = peers(|level| level.add_hooks(Box::new(RisingProxy)));
    peers.worlds_mut().into_iter().for_each(|world| world.set_custom_mode(0, 0));
    peers.play(Input::default(), 2);
    let rises = peers.worlds().map(|world| (world.state(0).position.z - 90.15).round());
    assert_eq!(rises, [0.0, 0.0, 2.0]);
}

/// Launches whoever enters a trigger, and counts that.
struct JumpPad(Variable);

impl Hooks for JumpPad {
    fn trigger(&self, mover: &mut Mover<'_>, _: usize, begin: bool) -> HookResult {
        if begin {
            mover.set_variable(self.0, mover.variable(self.0) + 1.0);
            mover.launch(DVec3::new(600.0, 0.0, 500.0));
        }
        Ok(())
    }
}

#[test]
fn a_jump_pad_fires_once_wherever_a_correction_falls() {
    let start = || {
        peers(|level| {
            let pad =
                Volume::new(VolumeKind::Trigger, DVec3::X * 400.0, DVec3::new(100.0, 400.0, 100.0));
            level.set_volumes(vec![pad]).unwrap();
            let launches = level.declare_variable(VariableSpec::new("launches", 0.0)).unwrap();
            level.add_hooks(Box::new(JumpPad(launches)));
        })
    };
    let onward = Input::toward(DVec3::X);
    for nudged_at in 25..55 {
        let mut peers = start();
        peers.play(onward, nudged_at);
        let beside = peers.server.world().state(0).position + DVec3::Y * 10.0;
        peers.server.world_mut().teleport(0, beside);
        for _ in 0..60 {
            peers.play(onward, 1);
            assert!(variable(&peers, 0)[1] <= 1.0, "nudged at {nudged_at}");
        }
        assert_eq!(variable(&peers, 0), [1.0; 3], "nudged at {nudged_at}");
        // Those on their way when the first arrives repeat it, and no more follow.
        assert!((1..=2).contains(&peers.clients[0].corrections(0)), "nudged at {nudged_at}");
    }
}

/// Scales the cap by an axis.
struct Throttle(sweeplab::movement::Axis);

impl Hooks for Throttle {
    fn max_speed(&self, mover: &Mover<'_>, stock: f64) -> HookResult<f64> {
        Ok(stock * mover.input().game.axis(self.0))
    }
}

#[test]
fn an_axis_travels_unless_it_is_not_sent() {
    let run = |sent: bool| {
        let mut input = Input::toward(DVec3::X);
        let mut peers = peers(|level| {
            let mut spec = InputSpec::new("throttle");
            spec.sent = sent;
            let axis = level.declare_axis(spec).unwrap();
            input.game.set_axis(axis, 0.3);
            level.add_hooks(Box::new(Throttle(axis)));
        });
        peers.play(input, 60);
        (peers.server.world().state(0).velocity.x.round(), peers.clients[0].corrections(0) > 0)
    };
    assert_eq!([run(true), run(false)], [(180.0, false), (0.0, true)]);
}
