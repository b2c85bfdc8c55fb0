//! Arithmetic and comparison. Rhai's own would truncate `1 / 2`, and take `**` from the platform.

use super::registry::add;
use super::value::{Answer, Args, Give, shown};
use glam::DVec3;
use rhai::{Dynamic, Module};
use std::ops::{Range, RangeInclusive};

type Operator<A, R = A> = (&'static str, fn(A, A) -> R);

const ARITHMETIC: [Operator<f64>; 6] = [
    ("+", |a, b| a + b),
    ("-", |a, b| a - b),
    ("*", |a, b| a * b),
    ("/", |a, b| a / b),
    ("%", libm::fmod),
    ("**", libm::pow),
];

const COMPARISONS: [Operator<f64, bool>; 6] = [
    ("==", |a, b| a == b),
    ("!=", |a, b| a != b),
    ("<", |a, b| a < b),
    ("<=", |a, b| a <= b),
    (">", |a, b| a > b),
    (">=", |a, b| a >= b),
];

const OF_VECTORS: [Operator<DVec3>; 4] =
    [("+", |a, b| a + b), ("-", |a, b| a - b), ("*", |a, b| a * b), ("/", |a, b| a / b)];

/// Adds an operator, and its form that assigns.
fn add_both(
    module: &mut Module,
    symbol: &str,
    takes: [&str; 2],
    body: impl Fn(&Args<'_, '_>) -> Answer + Copy + Send + Sync + 'static,
) {
    add(module, symbol, &takes, false, move |args| body(args));
    add(module, &format!("{symbol}="), &takes, true, move |args| {
        *args.values[0] = body(args)?;
        Ok(Dynamic::UNIT)
    });
}

/// `x in 0..2`, for any number.
fn is_in_range(args: &Args<'_, '_>) -> bool {
    let (range, x) = (&args.values[0], args.number(1));
    let open = range.read_lock::<Range<i64>>().map(|r| (r.start as f64..r.end as f64).contains(&x));
    let closed = || range.read_lock::<RangeInclusive<i64>>();
    open.unwrap_or_else(|| {
        closed().is_some_and(|r| (*r.start() as f64..=*r.end() as f64).contains(&x))
    })
}

pub fn register(module: &mut Module) {
    for (symbol, apply) in ARITHMETIC {
        add_both(module, symbol, ["number"; 2], move |a| apply(a.number(0), a.number(1)).give());
    }
    for (symbol, holds) in COMPARISONS {
        add(module, symbol, &["number"; 2], false, move |a| holds(a.number(0), a.number(1)).give());
    }
    for (symbol, _) in COMPARISONS {
        // Rhai would give false.
        for other in ["vector", "text", "list", "hit", "floor"] {
            let refuse = move |_: &mut Args<'_, '_>| {
                let hint = if other == "vector" { " Use its `length()`, or a part." } else { "" };
                Err(format!("`{symbol}` can't compare a {other} with a number or a bool.{hint}"))
            };
            add(module, symbol, &[other, "number"], false, refuse);
            add(module, symbol, &["number", other], false, refuse);
        }
    }
    add(module, "contains", &["range", "number"], false, |a| is_in_range(a).give());
    for (symbol, apply) in OF_VECTORS {
        add_both(module, symbol, ["vector"; 2], move |a| apply(a.vector(0), a.vector(1)).give());
    }
    add_both(module, "*", ["vector", "number"], |a| (a.vector(0) * a.number(1)).give());
    add_both(module, "*", ["number", "vector"], |a| (a.vector(1) * a.number(0)).give());
    add_both(module, "/", ["vector", "number"], |a| (a.vector(0) / a.number(1)).give());
    add(module, "==", &["vector"; 2], false, |a| (a.vector(0) == a.vector(1)).give());
    add(module, "!=", &["vector"; 2], false, |a| (a.vector(0) != a.vector(1)).give());
    add(module, "-", &["vector"], false, |a| (-a.vector(0)).give());
    add(module, "-", &["number"], false, |a| (-a.number(0)).give());
    add(module, "+", &["number"], false, |a| a.number(0).give());
    add(module, "!", &["bool"], false, |a| (!a.flag(0)).give());

    let joined = |a: &Args<'_, '_>| (shown(a.values[0]) + &shown(a.values[1])).give();
    for other in ["number", "vector", "text"] {
        add_both(module, "+", ["text", other], joined);
        add_both(module, "+", [other, "text"], joined);
    }
    add_both(module, "+", ["list"; 2], |a| {
        a.list(0, |first| a.list(1, |second| [first, second].concat())).give()
    });
}
