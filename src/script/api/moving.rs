//! The stock pieces that a custom mode is built from.

use crate::collision::Hit;
use crate::movement::Mover;
use crate::movement::trace::Purpose;
use crate::script::loan::Call;
use crate::script::registry::{Entry, acting};
use crate::script::value::{Answer, Args};
use glam::DVec3;

pub const MOVING: &[Entry] = entries! {
    "this.safe_move(delta: vector) -> hit", "Moves the capsule as far as it can go, after getting out of anything that it starts in.",
        Act |m, a, _| m.safe_move(Purpose::Move, a.vector(1));
    "this.slide(delta: vector, hit: hit)", "Slides the rest of a move of `delta`, which ended in `hit`, along up to two surfaces.",
        Act |m, a, _| { m.slide_along_surface(rest(a), &a.hit(2)); };
    "this.step_up(delta: vector, hit: hit) -> bool", "Tries to carry the rest of such a move over the obstacle.",
        Act |m, a, _| a.hit(2).is_valid_blocking() && m.step_up(rest(a), &a.hit(2)).is_some();
    "this.move_and_slide(delta: vector) -> hit", "`safe_move` and then `slide`. Gives the first hit.",
        Act |m, a, _| move_and_slide(m, a.vector(1));
    "this.can_land(hit: hit) -> bool", "Whether a fall that ended in this hit would land.",
        Query |m, a, _| m.is_valid_landing_spot(&a.hit(1));
    "this.land(hit: hit)", "Lands there: calls `landed`, and starts to walk.", Act |m, a, _| m.process_landed(&a.hit(1));
    "this.apply_gravity(dt: number)", "Adds `dt` of gravity to the velocity, up to the terminal speed.",
        Act |m, a, _| m.set_velocity(m.with_gravity(m.state().velocity, a.number(1)));
    "this.calc_velocity(dt: number, friction?: number, fluid?: bool)", "Accelerates and brakes. Inside your `calc_velocity` it is the stock rule, with the mode's friction; elsewhere the friction is 0 unless given.",
        Hook |call, a| calc_velocity(call, a);
    "this.max_speed() -> number", "The speed cap of the present mode, with your `max_speed`.", Read |m, _, _| m.max_speed();
    "this.has_root_motion -> bool", "A clip or an override source is playing, and so gives the velocity.",
        Read |m, _, _| m.is_moved_by_root_motion();
    "this.is_playing(name: text) -> bool", "That clip or source is playing.",
        Read |m, a, names| names.find_action(&a.text(1)).map(|action| m.is_playing(action));
    "this.apply_root_motion(dt: number)", "Lets the clip and the sources set the velocity, as the built-in modes do.",
        Act |m, a, _| m.apply_root_motion_to_velocity(a.number(1));
    "this.start_new_physics(time_left: number)", "In `phys_custom`, after a change of mode: gives the next mode the seconds that are left.",
        Hook |call, a| hand_over(call, a);
};

fn rest(args: &Args<'_, '_>) -> DVec3 {
    args.vector(1) * (1.0 - args.hit(2).time)
}

fn move_and_slide(mover: &mut Mover<'_>, delta: DVec3) -> Hit {
    let hit = mover.safe_move(Purpose::Move, delta);
    mover.slide_along_surface(delta * (1.0 - hit.time), &hit);
    hit
}

fn calc_velocity(call: &mut Call<'_, '_>, args: &Args<'_, '_>) -> Answer<()> {
    let friction = if args.has(2) { args.number(2) } else { call.friction.0 };
    let fluid = if args.has(3) { args.flag(3) } else { call.friction.1 };
    // Braking is worked out in steps, so a long time would be slow.
    let dt = args.number(1).clamp(0.0, 1.0);
    acting(call, "calc_velocity", args)?.calc_velocity(dt, friction.max(0.0), fluid);
    Ok(())
}

fn hand_over(call: &mut Call<'_, '_>, args: &Args<'_, '_>) -> Answer<()> {
    if call.hook != "phys_custom" {
        return Err(
            "only `phys_custom` has time to hand over. Elsewhere, `set_mode` is enough.".into()
        );
    }
    acting(call, "start_new_physics", args)?;
    call.unused_time = args.number(1);
    Ok(())
}
