//! Lines of a game's log that hold Unreal's vectors: `t=0.5 X=1.000 Y=2.000 Z=3.000`.

use super::clock::{self, Clock, Times};
use super::log::{Log, Sample};
use crate::tools::parse::{Label, Read, category, position_on, refuse};
use crate::tools::wording::{brief, counted};
use glam::DVec3;
use std::collections::{HashMap, HashSet};

/// If one line with a vector in this many names its time, those are the ones written for this.
const LINES_TO_A_TIMED: usize = 10;

/// Who printed a line: Print String's `[BP_Hero_C_0]`, and the editor's `Server:` or `Client 1:`.
type Printer<'a> = [&'a str; 2];

fn printer(before: &str) -> Printer<'_> {
    let message = before.split_once("LogBlueprintUserMessages: [").map_or("", |(_, rest)| rest);
    let peer = ["Server:", "Client "].iter().find_map(|word| {
        let (name, _) = before[before.find(word)?..].split_once(':')?;
        name.strip_prefix("Client ").is_none_or(|id| id.parse::<i32>().is_ok()).then_some(name)
    });
    [message.split_once(']').map_or("", |(actor, _)| actor), peer.unwrap_or_default()]
}

struct Found<'a> {
    line: usize,
    position: DVec3,
    label: Label,
    times: Times,
    printer: Printer<'a>,
    category: Option<&'a str>,
}

/// In a whole log, leaves out the engine's categories that never name a time, if another does.
fn keep_timed_categories(found: &mut Vec<Found<'_>>, log: &mut Log) {
    let timed = || found.iter().filter(|each| each.times.named.is_some());
    let (all, kept) = (found.len(), timed().map(|each| each.category).collect::<HashSet<_>>());
    if LINES_TO_A_TIMED * timed().count() >= all {
        found.retain(|each| each.category.is_none() || kept.contains(&each.category));
    }
    if found.len() < all {
        let lines = counted(all - found.len(), "line");
        log.notes.push(format!(
            "Left out {lines} of other categories, which have vectors and no times."
        ));
    }
}

/// Keeps the lines of whoever printed most, and of equals the first.
fn keep_one_path(found: &mut Vec<Found<'_>>, log: &mut Log) {
    let mut counts = HashMap::<Printer<'_>, usize>::new();
    found.iter().for_each(|each| *counts.entry(each.printer).or_default() += 1);
    let most = found.iter().rev().map(|each| each.printer).max_by_key(|printer| counts[printer]);
    if let Some(most) = most.filter(|_| counts.len() > 1) {
        found.retain(|each| each.printer == most);
        let name = if most == [""; 2] { "the one with no name".into() } else { most.join(" ") };
        log.notes.push(format!(
            "It holds {} paths, and this was used: {}.",
            counts.len(),
            brief(&name)
        ));
    }
}

pub fn read(text: &str, log: &mut Log) -> Read {
    let mut found = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        let Some(vector) = position_on(line) else { continue };
        let Some(position) = vector.value else {
            refuse!("line {number}: can't read the numbers in `{}`.", brief(&line[vector.at..]));
        };
        let (times, printer) = (Times::on(line, vector.at), printer(&line[..vector.at]));
        found.push(Found {
            line: number,
            position,
            label: vector.label,
            times,
            printer,
            category: category(line),
        });
    }
    keep_timed_categories(&mut found, log);
    keep_one_path(&mut found, log);
    // A whole log has other vectors too. Those written for this are the ones with a time or a label.
    let all = found.len();
    for mark in [
        |each: &Found| each.times.named.or(each.times.bare).is_some(),
        |each: &Found| each.label == Label::Position,
        |each: &Found| each.label != Label::Elsewhere,
        |each: &Found| each.times.stamp.is_some(),
    ] {
        if 2 * found.iter().filter(|each| mark(each)).count() >= found.len() {
            found.retain(mark);
        }
    }
    log.skipped = all - found.len();
    if log.skipped > 0 {
        let lines = counted(log.skipped, "line");
        log.notes.push(format!("Skipped {lines} with a vector of another form."));
    }
    if found.is_empty() {
        return Ok(());
    }
    let Clock { times, in_frames, note } =
        clock::choose(&found.iter().map(|each| each.times).collect::<Vec<_>>());
    log.in_frames = in_frames;
    log.notes.extend(note.map(String::from));
    (found.iter().zip(times)).try_for_each(|(each, time)| {
        log.add(Sample { line: each.line, time, position: each.position })
    })
}
