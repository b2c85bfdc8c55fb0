//! The RPC that is likely to be behind a correction.

use super::cause::Cause;
use crate::movement::trace::{Event, Label};
use crate::net::{MoveKind, MoveTrace};

/// Seconds of moves before the sides parted in which an RPC is a suspect.
const SUSPECT_FOR: f64 = 1.0;

fn rpc_in(trace: &MoveTrace) -> Option<(Label, bool)> {
    trace.entries.iter().find_map(|entry| match entry.event {
        Event::Rpc { name, sent } => Some((name, sent)),
        _ => None,
    })
}

/// The last RPC that one side sent or ran before a move, with the seconds of moves since.
fn last_before(parted: &MoveTrace, traces: &[&MoveTrace]) -> Option<(f64, Label, bool)> {
    let before = traces.iter().rev().skip_while(|trace| !std::ptr::eq(**trace, parted)).skip(1);
    let mut age = 0.0;
    for trace in before.filter(|trace| trace.view == parted.view && trace.kind != MoveKind::Replay)
    {
        if let Some((name, sent)) = rpc_in(trace) {
            return Some((age, name, sent)).filter(|_| age <= SUSPECT_FOR);
        }
        age += trace.dt;
    }
    None
}

/// `made` and `run` are each side's version of the move in which they parted.
pub fn behind(
    cause: Cause,
    made: Option<&MoveTrace>,
    run: &MoveTrace,
    traces: &[&MoveTrace],
) -> Option<String> {
    use Cause::{CustomMode, GameEvent, GameState, RootMotion, Setting, Unknown};
    if !matches!(cause, Setting | GameEvent | GameState | CustomMode | RootMotion | Unknown) {
        return None;
    }
    let sides = [(made, "client"), (Some(run), "server")].into_iter();
    let suspects = sides.filter_map(|(parted, side)| Some((last_before(parted?, traces)?, side)));
    let ((age, name, sent), side) = suspects.min_by(|(a, _), (b, _)| a.0.total_cmp(&b.0))?;
    let verb = if sent { "sent" } else { "ran" };
    let when = if age > 0.0 { format!("{:.0} ms", age * 1000.0) } else { "just".into() };
    Some(format!(
        "The {side} {verb} the RPC {name} {when} before the sides parted. An RPC carries no timestamp and is never replayed, so nothing makes it act at the same move on both sides."
    ))
}
