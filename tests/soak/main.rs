//! The soak: random scenarios, with an oracle watching every tick. `docs/testing.md` has its rules.
//! `./build.sh soak` runs it at length.

mod accounting;
mod cases;
#[path = "../movement/dice.rs"]
mod dice;
mod distance;
mod guards;
mod height;
mod levels;
mod machines;
mod network;
mod oracle;
mod proofs;
mod run;
#[allow(dead_code)]
#[path = "../movement/collision/oracle.rs"]
mod slow;
mod solids;

use oracle::{Seen, Tally};
use run::Violation;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use sweeplab::scenario::Scenario;

/// The slice that every test run plays.
const QUICK_TICKS: u64 = 300_000;

const PROGRESS_EVERY: u64 = 5_000_000;

/// After this many violations, more would say nothing new.
const ENOUGH_VIOLATIONS: usize = 40;

fn setting(name: &str) -> Option<u64> {
    let text = std::env::var(name).ok()?;
    let number = text.parse::<f64>().ok().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    Some(number.unwrap_or_else(|| panic!("{name} must be a whole number, not {text:?}")) as u64)
}

/// Writes a shrunk case where `sweeplab run` and the page can open it, and says what it shows.
fn report(seed: u64, document: Value, violation: Violation) -> String {
    let (mut document, Violation { fault, tick }) = run::shrink(document, violation);
    let name = &document["characters"][fault.character]["name"];
    let what = format!("{name} breaks {:?} at tick {tick}: {}.", fault.rule, fault.detail);
    document["description"] = json!(what);
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("soak-{seed}.json"));
    std::fs::write(&path, Scenario::from_json(&document.to_string()).unwrap().to_json()).unwrap();
    format!("{}: {what}", path.display())
}

#[test]
fn random_play_breaks_no_rule() {
    let (wanted, first) =
        (setting("SOAK_TICKS").unwrap_or(QUICK_TICKS), setting("SOAK_SEED").unwrap_or(0));
    let (next_seed, ticks) = (AtomicU64::new(first), AtomicU64::new(0));
    let (total, reports) = (Mutex::new(Tally::default()), Mutex::new(Vec::new()));
    let work = || {
        while ticks.load(Relaxed) < wanted && reports.lock().unwrap().len() < ENOUGH_VIOLATIONS {
            let (seed, mut tally) = (next_seed.fetch_add(1, Relaxed), Tally::default());
            let document = cases::case(seed);
            if let Some(violation) = run::play(&document, &mut tally) {
                let line = report(seed, document, violation);
                println!("{line}");
                reports.lock().unwrap().push(line);
            }
            let played = tally.0[Seen::Ticks as usize];
            let done = ticks.fetch_add(played, Relaxed) + played;
            if done % PROGRESS_EVERY < played {
                println!("{done} ticks, to seed {seed}");
            }
            total.lock().unwrap().0.iter_mut().zip(tally.0).for_each(|(sum, count)| *sum += count);
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(work);
        }
    });
    let (totals, broken) =
        (total.into_inner().unwrap().totals(), reports.into_inner().unwrap().len());
    println!("Seeds {first}..{}: {broken} violations. {totals:?}", next_seed.into_inner());
    assert_eq!(broken, 0, "cases broke a rule");
    assert!(
        wanted < QUICK_TICKS || totals.values().all(|&count| count > 5),
        "something is hardly met"
    );
}
