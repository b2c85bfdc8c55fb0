//! A server and its clients, while the game edits their worlds.

use crate::game_code::Peers;
use std::sync::Arc;
use sweeplab::DVec3;
use sweeplab::collision::{Form, Pose, Shape};
use sweeplab::movement::{Input, Level, Params, Spawn, Surface, World};

const DECK: usize = 1;

/// Two characters on a deck, 100 cm above the ground. The first is a client's.
fn peers() -> Peers {
    let slab = |width: f64, top: f64| {
        Shape::new(Form::Box(DVec3::new(width, width, 20.0)), DVec3::Z * (top - 10.0))
    };
    let mut world =
        World::new(Arc::new(Level::new(&[slab(9000.0, 0.0), slab(900.0, 100.0)]).unwrap()));
    for y in [0.0, 200.0] {
        world.spawn(Params::default(), Spawn::at(DVec3::new(0.0, y, 190.15)));
    }
    let mut peers = Peers::new(&world);
    peers.play(Input::default(), 20);
    peers
}

fn slide_deck(world: &mut World, x: f64) {
    world.move_shape(DECK, Pose { position: DVec3::new(x, 0.0, 90.0), ..Pose::default() }).unwrap();
}

#[track_caller]
fn assert_all_at(peers: &Peers, character: usize, place: [f64; 3]) {
    for position in peers.worlds().map(|world| world.state(character).position) {
        assert!(position.abs_diff_eq(place.into(), 0.3), "{position}");
    }
}

#[test]
fn a_deck_that_every_peer_moves_carries_its_riders_with_no_correction() {
    let mut peers = peers();
    // Moves that were made while it was fixed, and are still on their way, would not be relative to it.
    peers.worlds_mut().into_iter().for_each(|world| slide_deck(world, 0.0));
    peers.play(Input::default(), 20);
    for tick in 1..=60 {
        peers.worlds_mut().into_iter().for_each(|world| slide_deck(world, 5.0 * f64::from(tick)));
        peers.play(Input::default(), 1);
    }
    peers.play(Input::default(), 30);
    assert_all_at(&peers, 0, [300.0, 0.0, 190.15]);
    assert_all_at(&peers, 1, [300.0, 200.0, 190.15]);
    assert_eq!(peers.clients[0].corrections(0), 0);
}

#[test]
fn peers_agree_once_all_have_made_an_edit_in_whatever_order() {
    let lid = Shape::new(Form::Box(DVec3::new(900.0, 900.0, 20.0)), DVec3::Z * 40.0);
    let edits: [&dyn Fn(&mut World); 3] = [
        &|world| slide_deck(world, 50.0),
        &|world| _ = world.add_shape(&lid, Surface::default()).unwrap(),
        &|world| world.remove_shape(DECK).unwrap(),
    ];
    for order in [[0, 1, 2], [1, 0, 2], [2, 1, 0]] {
        let mut peers = peers();
        for edit in edits {
            for peer in order {
                edit(peers.worlds_mut()[peer]);
                peers.play(Input::default(), 20);
            }
        }
        peers.play(Input::default(), 90);
        assert_all_at(&peers, 0, [50.0, 0.0, 140.15]);
        assert_all_at(&peers, 1, [50.0, 200.0, 140.15]);
        assert_eq!(peers.server.packet_counts(0).absurd, 0);
    }
}

#[test]
fn the_game_goes_on_without_a_removed_character() {
    for order in [[0, 1, 2], [2, 1, 0]] {
        for (removed, kept) in [(0, 1), (1, 0)] {
            let mut peers = peers();
            for peer in order {
                peers.worlds_mut()[peer].remove_character(removed);
                peers.play(Input::default(), 20);
            }
            let place = *peers.server.world().state(removed);
            let beside = place.position + DVec3::X * 10.0;
            peers.server.world_mut().teleport(kept, beside);
            peers.play(Input::default(), 60);
            assert_all_at(&peers, kept, beside.into());
            assert_eq!(*peers.server.world().state(removed), place);
        }
    }
}
