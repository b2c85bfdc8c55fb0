//! Each episode of disagreement, in words.

use super::Episode;
use super::judge::{Judge, Miss, world_mut};
use super::pass::{Case, Group, Pass};
use crate::math::flat_direction;
use crate::sim::moment::Log;
use crate::tools::wording::counted;
use glam::DVec3;

/// How the game's update ends, beside ours.
fn difference(judge: &Judge<'_>, miss: &Miss) -> String {
    let (theirs, ours) = (&judge.recording.rows[miss.row], &miss.ours);
    let (gap, mut parts) = (theirs.position - ours.position, Vec::new());
    if miss.position > 1.0 {
        let way = flat_direction(ours.position - miss.start.position);
        let aside = (gap.with_z(0.0) - way * gap.dot(way)).length();
        let sides = [
            (gap.dot(way), "farther on"),
            (-gap.dot(way), "short of ours"),
            (gap.z, "higher"),
            (-gap.z, "lower"),
            (aside, if way == DVec3::ZERO { "away" } else { "to the side" }),
        ];
        let (_, side) = sides
            .into_iter()
            .fold(sides[0], |most, each| if each.0 > most.0 { each } else { most });
        parts.push(format!("ends {:.2} cm {side}", gap.length()));
    }
    if miss.velocity > 1.0 {
        let (change, [game, own]) = (
            theirs.velocity.distance(ours.velocity),
            [theirs.velocity, ours.velocity].map(DVec3::length),
        );
        parts.push(match (game - own).abs() >= change / 2.0 {
            true => format!("has a speed of {game:.1} cm/s where we have {own:.1}"),
            false => format!("has a velocity that differs by {change:.1} cm/s"),
        });
    }
    if miss.wrong_mode {
        parts.push(format!("is in the mode {} where we are in {}", theirs.mode, ours.mode));
    }
    format!("At row {}, the game {}.", miss.row, parts.join(", and "))
}

fn our_reason(judge: &Judge<'_>, case: &Case) -> Option<String> {
    let (mut now, mut log) = (case.before.clone(), Log::tracing());
    case.miss.start.impose(world_mut(&mut now), judge.character);
    now.step(&judge.document, &mut log);
    let own: Vec<_> =
        log.journal.moves.iter().filter(|trace| trace.character == judge.character).collect();
    crate::explain::leading(&own).map(|trace| trace.headline())
}

/// `by_row` has the rows that are accounted for, in order, each with what does so.
fn causes(misses: &[Miss], by_row: &[(usize, String)]) -> Option<String> {
    let [from, to] = [misses[0].row, misses[misses.len() - 1].row + 1]
        .map(|row| by_row.partition_point(|(at, _)| *at < row));
    let mut words: Vec<&str> = Vec::new();
    for (_, each) in &by_row[from..to] {
        words.extend((!words.contains(&each.as_str())).then_some(each.as_str()));
    }
    let rest = match misses.len().saturating_sub(to - from) {
        0 => String::new(),
        left => format!(", but for {}", counted(left, "row")),
    };
    (!words.is_empty()).then(|| format!("Accounted for by {}{rest}.", words.join(" and ")))
}

pub fn describe(judge: &Judge<'_>, pass: &Pass, by_row: &[(usize, String)]) -> Vec<Episode> {
    let describe = |group: &Group| {
        let misses = pass.misses_of(group);
        let error =
            |miss: &Miss| miss.ours.position.distance(judge.recording.rows[miss.row].position);
        Episode {
            first: misses[0].row,
            last: misses[misses.len() - 1].row,
            rows: misses.len(),
            error: misses.iter().map(error).fold(0.0, f64::max),
            difference: difference(judge, &misses[0]),
            ours: group.first.as_ref().and_then(|case| our_reason(judge, case)),
            cause: causes(misses, by_row),
        }
    };
    pass.episodes.iter().map(describe).collect()
}
