//! Asking about the level, and writing in the trace.

use crate::collision::{Capsule, Collider, Hit};
use crate::math::slope_degrees;
use crate::movement::Mover;
use crate::movement::trace::{Event, Label, Purpose};
use crate::script::Names;
use crate::script::registry::Entry;
use crate::script::value::{Answer, Args, shown};

pub const QUERIES: &[Entry] = entries! {
    "this.sweep(from: vector, to: vector, label?: text) -> hit", "Sweeps its own capsule's centre between two points, without moving it.",
        Query |m, a, _| labelled(m, a, 3, |m| m.probe(Purpose::Custom, a.vector(1), a.vector(2)));
    "this.sweep(from: vector, to: vector, radius: number, half_height: number, label?: text) -> hit", "The same with any capsule. Equal sizes make a sphere.",
        Query |m, a, _| labelled(m, a, 5, |m| m.probe_with(Purpose::Custom, capsule(a, 3), a.vector(1), a.vector(2)));
    "this.ray(from: vector, to: vector, label?: text) -> hit", "Casts a ray between two points.",
        Query |m, a, _| labelled(m, a, 3, |m| m.line(Purpose::Custom, a.vector(1), a.vector(2)));
    "this.overlap(center: vector, label?: text) -> hit", "Tests its own capsule at a place. The hit is `blocking` if it does not fit.",
        Query |m, a, _| labelled(m, a, 2, |m| m.overlap(Purpose::Custom, m.capsule(), a.vector(1)));
    "this.overlap(center: vector, radius: number, half_height: number, label?: text) -> hit", "The same with any capsule.",
        Query |m, a, _| labelled(m, a, 4, |m| m.overlap(Purpose::Custom, capsule(a, 2), a.vector(1)));
    "this.find_floor() -> floor", "Runs the stock floor search from where it is.", Query |m, _, _| m.find_floor();
    "this.in_volume(name: text) -> bool", "Whether its centre is inside a volume of that name.",
        Read |m, a, names| is_in_volume(m, &a.text(1), names);
    "this.volume_center(name: text) -> vector", "The middle of the first volume of that name, as a place to aim for.",
        Read |m, a, names| names.find_volume(&a.text(1)).map(|index| m.level().volumes()[index].center);
};

pub const HITS: &[Entry] = entries! {
    "hit.blocking -> bool", "Something was in the way.", Pure |a| a.hit(0).blocking;
    "hit.start_penetrating -> bool", "The query began inside something.", Pure |a| a.hit(0).start_penetrating;
    "hit.penetration_depth -> number", "How far along `normal` the way out then is.", Pure |a| a.hit(0).penetration_depth;
    "hit.time -> number", "The share of the path that was clear: 1 without a hit.", Pure |a| a.hit(0).time;
    "hit.distance -> number", "From the start to `location`.", Pure |a| a.hit(0).distance;
    "hit.location -> vector", "The capsule's centre at the contact, or at the end.", Pure |a| a.hit(0).location;
    "hit.impact_point -> vector", "The point of contact.", Pure |a| a.hit(0).impact_point;
    "hit.normal -> vector", "From the contact into the capsule. Slide along this.", Pure |a| a.hit(0).normal;
    "hit.impact_normal -> vector", "The struck face's normal.", Pure |a| a.hit(0).impact_normal;
    "hit.slope -> number", "That face's angle in degrees: 0 for a floor, and 90 for a wall.",
        Pure |a| slope_degrees(a.hit(0).impact_normal.z);
    "hit.walkable -> bool", "It could stand on that face.", Read |m, a, _| m.is_walkable(&a.hit(0));
    "hit.trace_start -> vector", "Where the query began.", Pure |a| a.hit(0).trace_start;
    "hit.trace_end -> vector", "Where it would have ended.", Pure |a| a.hit(0).trace_end;
    "hit.name -> text", "The name of the shape or character that was struck, or `\"\"`.",
        Read |_, a, names| struck(&a.hit(0), names);
    "hit.is_character -> bool", "It struck another character.",
        Pure |a| matches!(a.hit(0).collider, Some(Collider::Character(_)));
    "floor.blocking -> bool", "Something is under it.", Pure |a| a.floor(0).blocking;
    "floor.walkable -> bool", "It can stand on that.", Pure |a| a.floor(0).walkable;
    "floor.distance -> number", "The gap under the capsule.", Pure |a| a.floor(0).distance();
    "floor.normal -> vector", "The floor's normal, or zero if there is none.", Pure |a| a.floor(0).hit.impact_normal;
    "floor.hit -> hit", "The whole hit.", Pure |a| a.floor(0).hit;
};

pub const TRACE: &[Entry] = entries! {
    "this.note(text: any)", "Puts a remark in the trace.", Hook |call, a| {
        let event = || Event::Note { text: Label::new(&shown(a.values[1])) };
        call.report(event)
    };
    "this.arrow(from: vector, to: vector, label?: text)", "Draws an arrow between two points.",
        Query |m, a, _| m.arrow(&label(a, 3), a.vector(1), a.vector(2));
};

fn capsule(args: &Args<'_, '_>, index: usize) -> Capsule {
    Capsule::new(args.number(index).max(0.0), args.number(index + 1))
}

fn label(args: &Args<'_, '_>, index: usize) -> String {
    if args.has(index) { args.text(index).into() } else { format!("Line {}", args.line) }
}

fn labelled(
    mover: &mut Mover<'_>,
    args: &Args<'_, '_>,
    index: usize,
    query: impl FnOnce(&mut Mover<'_>) -> Hit,
) -> Hit {
    if mover.is_traced() { mover.labelled(&label(args, index), query) } else { query(mover) }
}

fn is_in_volume(mover: &Mover<'_>, name: &str, names: &Names) -> Answer<bool> {
    names.find_volume(name)?;
    let mut volumes = names.volumes.iter().zip(mover.level().volumes());
    Ok(volumes.any(|(known, volume)| known == name && volume.contains(mover.state().position)))
}

fn struck<'a>(hit: &Hit, names: &'a Names) -> &'a str {
    let name = match hit.collider {
        Some(Collider::Shape(shape)) => names.shapes.get(shape),
        Some(Collider::Character(character)) => names.characters.get(character),
        None => None,
    };
    name.map_or("", String::as_str)
}
