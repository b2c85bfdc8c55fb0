//! Which entries of a tick's whole tree are folded away, so that it reads as an outline.
//!
//! A folded entry has no line, and its children take its place. A call that is shown names the
//! folded calls that led to it.

use super::TraceEntry;
use crate::movement::trace::{Cause, Event, Function, NetStep};
use std::fmt::Write;

/// A function whose sentences say enough without its name.
fn is_minor(function: Function) -> bool {
    use Function::*;
    matches!(
        function,
        CheckJumpInput
            | ApplyAccumulatedForces
            | HandlePendingLaunch
            | TickCharacterPose
            | StartNewPhysics
            | GetSimulationTimeStep
            | CalcVelocity
            | ApplyVelocityBraking
            | ApplyRootMotionToVelocity
            | ComputeGroundMovementDelta
            | SafeMoveUpdatedComponent
            | MoveUpdatedComponent
            | ComputeSlideVector
            | TwoWallAdjust
            | ComputeFloorDist
            | ProcessLanded
            | SetMovementMode
            | PhysicsRotation
            | MoveSmooth
            | CanCombineWith
            | VerifyClientTimeStamp
            | ServerCheckClientError
            | ServerMovePacked_ClientSend
            | ServerSendMoveResponse
            | MoveResponsePacked_ServerSend
    )
}

/// An event that another says better, or that every tick has.
fn is_routine(event: &Event, depth: usize) -> bool {
    match *event {
        // Outside any call, it is the game's doing, which nothing else tells of.
        Event::Change { cause, .. } => depth > 0 && cause != Cause::Interpolation,
        Event::Network { step, .. } => matches!(step, NetStep::Saved | NetStep::ReplySkipped),
        Event::Input { .. } => true,
        _ => false,
    }
}

/// Folds the calls that have nothing to say, or only lead to one other.
pub fn fold(entries: &mut [TraceEntry]) {
    // For each depth, the lines that later siblings give, where a sentence counts as two.
    let mut lines: Vec<usize> = Vec::new();
    for entry in entries.iter_mut().rev() {
        let within = lines.get(entry.depth + 1).copied().unwrap_or(0);
        lines.resize(entry.depth + 1, 0);
        let own;
        (entry.folded, own) = match entry.event {
            Event::Enter { function } => (is_minor(function) || within < 2, 1),
            _ => (is_routine(&entry.event, entry.depth), 2),
        };
        lines[entry.depth] += if entry.folded { within } else { own };
    }
}

/// The entries as an indented tree. With `whole`, nothing is folded, and each line has its site.
pub fn write(entries: &[TraceEntry], whole: bool) -> String {
    let (mut out, mut path) = (String::new(), Vec::<&TraceEntry>::new());
    let is_folded = |entry: &TraceEntry| entry.folded && !whole;
    for entry in entries {
        path.truncate(entry.depth);
        let indent = 2 * path.iter().filter(|outer| !is_folded(outer)).count();
        path.push(entry);
        if is_folded(entry) {
            continue;
        }
        let way = match entry.event {
            Event::Enter { .. } => path.iter().rev().skip(1).take_while(|it| is_folded(it)).count(),
            _ => 0,
        };
        let name = |entry: &&TraceEntry| match entry.older {
            Some(older) => format!("{} (formerly {older})", entry.text),
            None => entry.text.clone(),
        };
        let names: Vec<_> = path[path.len() - 1 - way..].iter().map(name).collect();
        write!(out, "{:indent$}{}", "", names.join(" > ")).ok();
        if let Some(site) = entry.site.filter(|_| whole) {
            write!(out, "  [{}:{}]", site.file, site.line).ok();
        }
        out.push('\n');
    }
    out
}
