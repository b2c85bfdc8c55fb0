//! Runs the parts of a script that are outside the move: its tick, and its RPCs.

use super::controller::Controller;
use super::host::Peer;
use crate::movement::{Control, Input, ParamValue, Recipient, RpcRequest};
use crate::net::{GameContext, Role, Rpc, RpcTarget};
use crate::scenario::{Document, parse_json, to_text};

/// The first byte of the payload of a script's RPC. Its value follows, as JSON.
const SCRIPT_RPC: u8 = b'S';

/// Tells a peer's world which characters a client moves, for `this.role` and its kin.
pub fn with_roles(mut peer: Peer, document: &Document) -> Peer {
    for (character, _) in
        document.characters.iter().enumerate().filter(|(_, spec)| spec.owner.is_some())
    {
        let is_server = peer.roles(character).0 == Role::Authority;
        peer.world_mut()
            .set_control(character, if is_server { Control::Remote } else { Control::Predicted });
    }
    peer
}

fn run(character: usize, name: &str, value: Option<&ParamValue>, peer: &mut GameContext<'_>) {
    peer.outside_move(character, Input::default(), &mut |world, observer| {
        world.call_rpc_hook(character, name, value, observer);
    });
}

/// Runs the function that an RPC names, if it is a script's.
pub fn receive_rpc(rpc: &Rpc, peer: &mut GameContext<'_>) {
    let [SCRIPT_RPC, json @ ..] = &rpc.payload[..] else { return };
    let Some(Ok(value)) = str::from_utf8(json).ok().map(parse_json::<Option<ParamValue>>) else {
        return;
    };
    run(rpc.character, &rpc.name, value.as_ref(), peer);
}

/// Ends a peer's frame: ticks every character, and sends the RPCs asked for since the frame before.
/// As in Unreal, an actor ticks after its movement component.
pub fn end_frame(
    document: &Document,
    controllers: &[Controller],
    dt: f64,
    peer: &mut GameContext<'_>,
) {
    if peer.world.has_tick_hook() {
        for (character, Controller { last_input, .. }) in controllers.iter().enumerate() {
            peer.outside_move(character, *last_input, &mut |world, observer| {
                world.call_tick_hook(character, last_input, dt, observer);
            });
        }
    }
    // What these ask for in turn waits for the next frame, so that no two can call each other for ever.
    for character in 0..controllers.len() {
        for RpcRequest { recipient, name, value } in peer.world.take_rpc_requests(character) {
            // Unreal's rules: a call that this machine may not send runs here, or is dropped.
            let (runs_here, target) = match (peer.role(character), recipient) {
                (Role::Authority, Recipient::Server) => (true, None),
                (Role::Authority, Recipient::Owner) => {
                    (document.characters[character].owner.is_none(), Some(RpcTarget::Client))
                }
                (Role::Authority, Recipient::Everyone) => (true, Some(RpcTarget::Multicast)),
                (_, Recipient::Server) => (false, Some(RpcTarget::Server)),
                _ => (true, None),
            };
            if let Some(target) = target {
                let payload = [&[SCRIPT_RPC], to_text(&value).as_bytes()].concat();
                peer.send_rpc(target, &Rpc::new(character, name.as_str(), payload)).ok();
            }
            if runs_here {
                run(character, name.as_str(), value.as_ref(), peer);
            }
        }
    }
}
