//! Vectors, numbers, lists and text. All that is not exact goes through libm.

use crate::math::{along_plane, direction, flat, turned, wrap_degrees, yaw_of};
use crate::script::limits::MAX_LIST;
use crate::script::registry::Entry;
use crate::script::value::{Answer, Args, Give, as_number, shown};
use glam::DVec3;
use rhai::{Array, Dynamic};

pub const VECTORS: &[Entry] = entries! {
    "vec(x: number, y: number, z: number) -> vector", "X is forward, Y right and Z up.",
        Pure |a| DVec3::new(a.number(0), a.number(1), a.number(2));
    "vector.x -> number", "Forward.", Pure |a| a.vector(0).x;
    "vector.x = number", "", Pure |a| set_part(a, 0);
    "vector.y -> number", "Right.", Pure |a| a.vector(0).y;
    "vector.y = number", "", Pure |a| set_part(a, 1);
    "vector.z -> number", "Up.", Pure |a| a.vector(0).z;
    "vector.z = number", "", Pure |a| set_part(a, 2);
    "vector.length() -> number", "Its length.", Pure |a| a.vector(0).length();
    "vector.normalized() -> vector", "Its direction, or zero for a zero vector.", Pure |a| direction(a.vector(0));
    "vector.flat() -> vector", "Its horizontal part.", Pure |a| flat(a.vector(0));
    "vector.with_z(z: number) -> vector", "The same with another z.", Pure |a| a.vector(0).with_z(a.number(1));
    "vector.dot(other: vector) -> number", "The dot product.", Pure |a| a.vector(0).dot(a.vector(1));
    "vector.cross(other: vector) -> vector", "The cross product. Up across forward is right.", Pure |a| a.vector(0).cross(a.vector(1));
    "vector.distance(other: vector) -> number", "The distance between two points.", Pure |a| a.vector(0).distance(a.vector(1));
    "vector.clamp_length(max: number) -> vector", "Shortened to that length, if it is longer.",
        Pure |a| a.vector(0).clamp_length_max(a.number(1).max(0.0));
    "vector.along_plane(normal: vector) -> vector", "What is left of it in the plane with that normal.",
        Pure |a| along_plane(a.vector(0), direction(a.vector(1)));
    "vector.rotated(degrees: number) -> vector", "Turned about the vertical, from +X toward +Y.", Pure |a| turned(a.vector(0), a.number(1));
    "vector.yaw() -> number", "Its angle from +X, in degrees.", Pure |a| yaw_of(a.vector(0));
    "vector.lerp(to: vector, share: number) -> vector", "A share of the way to another.",
        Pure |a| a.vector(0) + (a.vector(1) - a.vector(0)) * a.number(2);
    "vector.move_toward(to: vector, step: number) -> vector", "At most `step` nearer to another.",
        Pure |a| moved_toward(a.vector(0), a.vector(1), a.number(2));
};

pub const NUMBERS: &[Entry] = entries! {
    "min(a: number, b: number) -> number", "The lesser.", Pure |a| a.number(0).min(a.number(1));
    "max(a: number, b: number) -> number", "The greater.", Pure |a| a.number(0).max(a.number(1));
    "clamp(x: number, low: number, high: number) -> number", "Held between two limits.",
        Pure |a| a.number(0).max(a.number(1)).min(a.number(2));
    "lerp(from: number, to: number, share: number) -> number", "A share of the way from one to the other.",
        Pure |a| a.number(0) + (a.number(1) - a.number(0)) * a.number(2);
    "move_toward(from: number, to: number, step: number) -> number", "At most `step` nearer to `to`.",
        Pure |a| a.number(1).max(a.number(0) - a.number(2)).min(a.number(0) + a.number(2));
    "abs(x: number) -> number", "Without its sign.", Pure |a| a.number(0).abs();
    "sign(x: number) -> number", "-1, 0 or 1.", Pure |a| f64::from(a.number(0) > 0.0) - f64::from(a.number(0) < 0.0);
    "floor(x: number) -> number", "Rounded down.", Pure |a| a.number(0).floor();
    "ceil(x: number) -> number", "Rounded up.", Pure |a| a.number(0).ceil();
    "round(x: number) -> number", "Rounded to the nearest.", Pure |a| a.number(0).round();
    "to_int(x: number) -> number", "Rounded toward zero.", Pure |a| a.number(0).trunc();
    "to_float(x: number) -> number", "The same number, or 1 for true and 0 for false.", Pure |a| a.number(0);
    "sqrt(x: number) -> number", "The square root.", Pure |a| a.number(0).sqrt();
    "pow(x: number, power: number) -> number", "The same as `x ** power`.", Pure |a| libm::pow(a.number(0), a.number(1));
    "exp(x: number) -> number", "e to that power. `exp(-rate * dt)` decays alike at every frame rate.", Pure |a| libm::exp(a.number(0));
    "ln(x: number) -> number", "The natural logarithm.", Pure |a| libm::log(a.number(0));
    "sin(radians: number) -> number", "The sine.", Pure |a| libm::sin(a.number(0));
    "cos(radians: number) -> number", "The cosine.", Pure |a| libm::cos(a.number(0));
    "tan(radians: number) -> number", "The tangent.", Pure |a| libm::tan(a.number(0));
    "asin(x: number) -> number", "In radians. `x` is first held between -1 and 1.", Pure |a| libm::asin(a.number(0).clamp(-1.0, 1.0));
    "acos(x: number) -> number", "In radians. `x` is first held between -1 and 1.", Pure |a| libm::acos(a.number(0).clamp(-1.0, 1.0));
    "atan(x: number) -> number", "In radians.", Pure |a| libm::atan(a.number(0));
    "atan2(y: number, x: number) -> number", "The angle of a point, in radians.", Pure |a| libm::atan2(a.number(0), a.number(1));
    "to_radians(degrees: number) -> number", "From degrees. `PI` is a constant.", Pure |a| a.number(0).to_radians();
    "to_degrees(radians: number) -> number", "From radians.", Pure |a| a.number(0).to_degrees();
    "wrap_degrees(degrees: number) -> number", "The same angle, from -180 to 180.", Pure |a| wrap_degrees(a.number(0));
    "curve(points: list, x: number) -> number", "Reads straight lines through `[[x, y], …]`, and is level past both ends.",
        Pure |a| a.list(0, |points| curve(points, a.number(1)));
    "range(from: number, to: number, step: number) -> list", "For a `for` loop. It stops before `to`.",
        Pure |a| range(a.number(0), a.number(1), a.number(2));
    "list.len() -> number", "How many items a list has.", Pure |a| a.list(0, <[_]>::len) as f64;
    "list.contains(item: any) -> bool", "The same as `item in list`.",
        Pure |a| a.list(0, |items| items.iter().any(|item| is_same(item, a.values[1])));
    "text.starts_with(start: text) -> bool", "As in `hit.name.starts_with(\"ice\")`.", Pure |a| a.text(0).starts_with(&*a.text(1));
    "text.ends_with(end: text) -> bool", "The same for its end.", Pure |a| a.text(0).ends_with(&*a.text(1));
    "text.contains(part: text) -> bool", "The same as `part in text`.", Pure |a| a.text(0).contains(&*a.text(1));
    "to_string(value: any) -> text", "As a note shows it, with up to three decimals.", Pure |a| shown(a.values[0]);
};

fn set_part(args: &mut Args<'_, '_>, axis: usize) {
    let part = args.number(1);
    if let Some(mut vector) = args.values[0].write_lock::<DVec3>() {
        vector[axis] = part;
    }
}

fn moved_toward(from: DVec3, to: DVec3, step: f64) -> DVec3 {
    if from.distance(to) <= step { to } else { from + direction(to - from) * step }
}

fn curve(points: &[Dynamic], x: f64) -> Answer<f64> {
    let point = |point: &Dynamic| match &point.as_array_ref().ok()?[..] {
        [x, y] => as_number(x).zip(as_number(y)),
        _ => None,
    };
    let points: Option<Vec<_>> = points.iter().map(point).collect();
    let points = points
        .filter(|points| !points.is_empty() && points.is_sorted_by_key(|point| point.0))
        .ok_or("a curve is a list of points such as `[[0, 8], [600, 2]]`, in order of x.")?;
    let next = points.partition_point(|point| point.0 <= x);
    let (from, to) = (points[next.saturating_sub(1)], points[next.min(points.len() - 1)]);
    let share = if to.0 > from.0 { (x - from.0) / (to.0 - from.0) } else { 0.0 };
    Ok(from.1 + (to.1 - from.1) * share)
}

fn range(from: f64, to: f64, step: f64) -> Answer<Array> {
    let count = ((to - from) / step).ceil();
    if count > MAX_LIST as f64 || step == 0.0 {
        return Err(format!("this range has over {MAX_LIST} items, which is a list's limit."));
    }
    (0..count as usize).map(|index| (from + step * index as f64).give()).collect()
}

fn is_same(a: &Dynamic, b: &Dynamic) -> bool {
    match as_number(a) {
        Some(number) => as_number(b) == Some(number),
        None => a.type_id() == b.type_id() && shown(a) == shown(b),
    }
}
