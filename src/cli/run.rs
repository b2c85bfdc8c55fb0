//! `sweeplab run`. Each form gives whether every expectation held.

use crate::inert;
use std::io::{self, Write};
use sweeplab::sim::{Checker, Simulation, Verdict};

fn verdict_line(verdict: &Verdict) -> String {
    inert(&match &verdict.failure {
        None => format!("  ok    {}", verdict.expected),
        Some(failure) => format!("  FAIL  {}; but {failure}", verdict.expected),
    })
}

pub fn summary(mut simulation: Simulation, out: &mut impl Write) -> io::Result<bool> {
    let verdicts = simulation.run();
    let scenario = simulation.scenario();
    let name = inert(scenario.name().unwrap_or("Scenario"));
    writeln!(out, "{name}: {} ticks at {} Hz", simulation.tick(), scenario.tick_rate())?;
    for frame in simulation.frames() {
        let [x, y, z] = frame.position.to_array();
        let view =
            frame.corrections.map(|count| format!(" in view {} ({count} corrections)", frame.view));
        let who = inert(&format!("{}{}", frame.character, view.unwrap_or_default()));
        writeln!(out, "  {who} ends {} at ({x:.2}, {y:.2}, {z:.2})", frame.mode)?;
    }
    for verdict in &verdicts {
        writeln!(out, "{}", verdict_line(verdict))?;
    }
    let held = verdicts.iter().filter(|verdict| verdict.failure.is_none()).count();
    match verdicts.len() {
        0 => writeln!(out, "It has no expectations.")?,
        all => writeln!(out, "{held} of {all} expectations hold.")?,
    }
    Ok(held == verdicts.len())
}

/// Streams the frames. Failures go to standard error, which keeps the output pure JSON Lines.
pub fn frames(mut simulation: Simulation, csv: bool, out: &mut impl Write) -> io::Result<bool> {
    let mut checker = Checker::new(&simulation);
    loop {
        checker.observe(&simulation);
        if csv {
            sweeplab::tools::compare::write_csv(&simulation, out)?;
        }
        for frame in simulation.frames().filter(|_| !csv) {
            serde_json::to_writer(&mut *out, &frame)?;
            out.write_all(b"\n")?;
        }
        if simulation.tick() == simulation.scenario().last_tick() {
            break;
        }
        simulation.step();
    }
    let failures: Vec<_> =
        checker.verdicts().into_iter().filter(|verdict| verdict.failure.is_some()).collect();
    failures.iter().for_each(|verdict| eprintln!("{}", verdict_line(verdict)));
    Ok(failures.is_empty())
}
