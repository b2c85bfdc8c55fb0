//! The wrong places: all that differs from one machine to another.

use crate::movement::trace::{Event, Label, ScriptAct};
use crate::movement::{Control, Mover, ParamValue, Recipient};
use crate::script::loan::Call;
use crate::script::registry::{Entry, acting};
use crate::script::value::{Answer, Args, Give, as_number, as_vector, shown};

pub const ROLES: [&str; 3] = ["authority", "autonomous_proxy", "simulated_proxy"];

pub const NETWORK: &[Entry] = entries! {
    "this.role -> text", "`\"authority\"`, `\"autonomous_proxy\"` on the owning client, or `\"simulated_proxy\"` on another.",
        Hook |call, a| reported(call, a, "role", role(call.mover()));
    "this.has_authority -> bool", "This is the server, or a game with no network.",
        Hook |call, a| reported(call, a, "has_authority", role(call.mover()) == ROLES[0]);
    "this.is_locally_controlled -> bool", "Its player is on this machine.",
        Hook |call, a| reported(call, a, "is_locally_controlled", !call.mover().is_proxy() && call.mover().control() != Control::Remote);
    "this.is_replaying -> bool", "The owner is running this move again, after a correction.",
        Hook |call, a| reported(call, a, "is_replaying", call.mover().control() == Control::Replayed);
    "this.time -> number", "The world's time on this machine, in seconds.",
        Hook |call, a| reported(call, a, "time", call.mover().world_time());
    "this.server_rpc(function: text, value?: any)", "From the owner: has the server run one of your functions, reliably. On the authority, it runs there.",
        Hook |call, a| send(call, a, Recipient::Server);
    "this.client_rpc(function: text, value?: any)", "From the server: has the owner run it.",
        Hook |call, a| send(call, a, Recipient::Owner);
    "this.multicast_rpc(function: text, value?: any)", "From the server: has every machine run it.",
        Hook |call, a| send(call, a, Recipient::Everyone);
};

fn role(mover: &Mover<'_>) -> &'static str {
    match mover.control() {
        _ if mover.is_proxy() => ROLES[2],
        Control::Local | Control::Remote => ROLES[0],
        Control::Predicted | Control::Replayed => ROLES[1],
    }
}

/// These reads go in the trace, so that a correction's story can compare them.
fn reported(call: &mut Call<'_, '_>, args: &Args<'_, '_>, name: &str, value: impl Give) -> Answer {
    let value = value.give()?;
    call.report(|| Event::Script {
        act: ScriptAct::Read,
        line: args.line,
        name: Label::new(name),
        value: Label::new(&shown(&value)),
    });
    Ok(value)
}

fn send(call: &mut Call<'_, '_>, args: &Args<'_, '_>, recipient: Recipient) -> Answer<()> {
    let name = args.text(1);
    call.names.find_rpc(&name, usize::from(args.has(2)))?;
    let value = args.values.get(2).map(|value| {
        (value.as_bool().ok().map(ParamValue::Flag))
            .or_else(|| as_number(value).map(ParamValue::Number))
            .or_else(|| as_vector(value).map(ParamValue::Vector))
            .ok_or("an RPC carries a number, true or false, or a vector.")
    });
    acting(call, &name, args)?.request_rpc(recipient, &name, value.transpose()?)
}
