//! An update in which no guard is reported goes the same way under Unreal's rules.

use crate::oracle::{Fault, Rule, Seen, Tally, events, require};
use sweeplab::movement::{ParamInfo, ParamValue, Params, World};
use sweeplab::net::MoveTrace;
use sweeplab::trace::Event;

/// One tick in so many is run again, which keeps the soak quick.
const EVERY: u64 = 16;

/// `world` is as the update left it.
pub fn check_silent_guards(
    update: &MoveTrace,
    world: &World,
    tally: &mut Tally,
) -> Result<(), Fault> {
    if !tally.0[Seen::Ticks as usize].is_multiple_of(EVERY)
        || world.character_count() > 1
        || events(update).any(|event| matches!(event, Event::Guard { .. }))
    {
        return Ok(());
    }
    tally.add(Seen::UnguardedReruns);
    let (mut world, mut params) = (world.clone(), Params::clone(&update.params));
    for guard in ParamInfo::all().iter().filter(|info| info.group == "Guards") {
        params.set(guard.name, &ParamValue::Flag(false)).unwrap();
    }
    world.set_params(0, params);
    world.set_state(0, update.start);
    world.perform_movement(0, &update.input, update.dt, None);
    let [ours, theirs] = [&update.end, world.state(0)]
        .map(|state| (state.position, state.velocity, state.yaw, state.carried_yaw, state.mode));
    require(ours == theirs, Rule::GuardsAreReported, || format!("{ours:?} is {theirs:?} unguarded"))
}
