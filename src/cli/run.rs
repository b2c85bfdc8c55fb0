//! `sweeplab run`. Each form gives whether every expectation held.

use crate::{Failure, foreign, inert, input};
use rayon::prelude::*;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use sweeplab::movement::Rules;
use sweeplab::sim::{Checker, Simulation, Verdict};
use sweeplab::tools::find_deciding_guards;

/// Each takes several runs, so only the first failures get one.
const MOST_GUARD_SEARCHES: usize = 5;

/// Seconds of traces are kept for each, so only so many get notes on the network.
const MOST_CHARACTERS_TOLD: usize = 8;

#[derive(clap::Args)]
pub struct Run {
    /// Scenarios, share links, folders of `.json` files, or `-` for standard input.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Prints only JSON Lines: one for each frame, view and character of one scenario.
    #[arg(long)]
    frames: bool,
    /// Prints only those frames, as CSV.
    #[arg(long)]
    csv: bool,
    /// Prints only one character's updates with their input, as CSV that `replay` takes.
    #[arg(long, conflicts_with_all = ["frames", "csv"])]
    recording: bool,
    /// Whose recording. The default is the first character's.
    #[arg(long, value_name = "NAME", requires = "recording")]
    character: Option<String>,
}

/// Adds the `.json` files in a folder and the folders within it, by name, except hidden ones.
fn gather(folder: &Path, files: &mut Vec<PathBuf>) -> Result<(), Failure> {
    let mut entries =
        std::fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>).map_err(
            |error| Failure::Refused(format!("can't read {}: {error}", folder.display())),
        )?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries {
        let path = entry.path();
        // A link to a folder is not followed, since it may lead back here.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            gather(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            files.push(path);
        }
    }
    Ok(())
}

impl Run {
    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        if let [file] = &self.files[..]
            && !file.is_dir()
        {
            let simulation = input::load(file)?;
            return if self.recording {
                recording(file, simulation, self.character.as_deref(), out)
            } else if self.frames || self.csv {
                frames(file, simulation, self.csv, out)
            } else {
                summary(file, simulation, out)
            };
        }
        if self.frames || self.csv || self.recording {
            return Err(Failure::Refused(
                "--frames, --csv and --recording take one scenario at a time.".into(),
            ));
        }
        let mut files = Vec::new();
        for path in self.files {
            let before = files.len();
            if !path.is_dir() {
                files.push(path);
                continue;
            }
            gather(&path, &mut files)?;
            if files.len() == before {
                return Err(Failure::Refused(format!("{} has no .json files.", path.display())));
            }
        }
        many(&files, out)
    }
}

fn recording(
    file: &Path,
    mut simulation: Simulation,
    character: Option<&str>,
    out: &mut impl Write,
) -> Result<bool, Failure> {
    let character = simulation
        .scenario()
        .find_character(character)
        .map_err(|error| foreign::refused(file, error))?;
    sweeplab::tools::replay::write_recording(&mut simulation, character, out)?;
    input::still_running(file, &simulation).map(|()| true)
}

fn verdicts_of(file: &Path, simulation: &mut Simulation) -> Result<Vec<Verdict>, Failure> {
    let verdicts = simulation.run();
    input::still_running(file, simulation).map(|()| verdicts)
}

/// A line for each file, and one for each failure. A refused file does not stop the others.
fn many(files: &[PathBuf], out: &mut impl Write) -> Result<bool, Failure> {
    let results: Vec<_> =
        files.par_iter().map(|file| verdicts_of(file, &mut input::load(file)?)).collect();
    let (mut failed, mut refused) = (0, 0);
    for (file, result) in files.iter().zip(results) {
        let name = inert(&input::name_of(file));
        let verdicts = match result {
            Err(Failure::Refused(message)) => {
                refused += 1;
                writeln!(out, "ERROR {name}")?;
                out.flush()?;
                eprintln!("sweeplab: {}", inert(&message));
                continue;
            }
            result => result?,
        };
        let failures: Vec<_> =
            verdicts.iter().filter(|verdict| verdict.failure.is_some()).collect();
        failed += usize::from(!failures.is_empty());
        let note = if verdicts.is_empty() { " (no expectations)" } else { "" };
        writeln!(out, "{} {name}{note}", if failures.is_empty() { "ok   " } else { "FAIL " })?;
        for verdict in failures {
            writeln!(out, "    {}", verdict_line(verdict))?;
        }
    }
    let all = files.len();
    writeln!(out, "{} of {all} scenarios pass.", all - failed - refused)?;
    out.flush()?;
    match refused {
        0 => Ok(failed == 0),
        _ => Err(Failure::Refused(format!("{refused} of {all} files could not be accepted."))),
    }
}

fn verdict_line(verdict: &Verdict) -> String {
    inert(&match &verdict.failure {
        None => format!("  ok    {}", verdict.expected),
        Some(_) => format!("  FAIL  {verdict}"),
    })
}

/// The characters whose network troubles are told.
fn most_corrected(finished: &Simulation) -> Vec<usize> {
    let views = finished.scenario().view_names().count();
    let corrections = |character| {
        (0..views).filter_map(|view| finished.frame(view, character).corrections).sum::<u32>()
    };
    let mut all: Vec<_> = (0..finished.scenario().character_names().count()).collect();
    all.sort_by_cached_key(|&character| std::cmp::Reverse(corrections(character)));
    all.truncate(MOST_CHARACTERS_TOLD);
    all
}

fn summary(file: &Path, mut simulation: Simulation, out: &mut impl Write) -> Result<bool, Failure> {
    let start = simulation.clone();
    let verdicts = verdicts_of(file, &mut simulation)?;
    let scenario = simulation.scenario();
    let name = inert(scenario.name().unwrap_or("Scenario"));
    let rules = if scenario.rules() == Rules::Unreal { ", under Unreal-style rules" } else { "" };
    writeln!(out, "{name}: {} ticks at {} Hz{rules}", simulation.tick(), scenario.tick_rate())?;
    for frame in simulation.frames() {
        let [x, y, z] = frame.position.to_array();
        let view =
            frame.corrections.map(|count| format!(" in view {} ({count} corrections)", frame.view));
        let who = inert(&format!("{}{}", frame.character, view.unwrap_or_default()));
        writeln!(out, "  {who} ends {} at ({x:.2}, {y:.2}, {z:.2})", frame.mode)?;
    }
    for note in start.clone().network_notes(0, simulation.tick(), &most_corrected(&simulation), 0) {
        writeln!(out, "  {}", inert(&format!("{}: {}", note.character, note.sentence)))?;
    }
    let mut searches = 0..MOST_GUARD_SEARCHES;
    for (index, verdict) in verdicts.iter().enumerate() {
        writeln!(out, "{}", verdict_line(verdict))?;
        if verdict.failure.is_some()
            && searches.next().is_some()
            && let Some(finding) = find_deciding_guards(&start, index)
        {
            writeln!(out, "        {}", finding.sentence)?;
        }
    }
    let held = verdicts.iter().filter(|verdict| verdict.failure.is_none()).count();
    match verdicts.len() {
        0 => writeln!(out, "It has no expectations.")?,
        all => writeln!(out, "{held} of {all} expectations hold.")?,
    }
    Ok(held == verdicts.len())
}

/// Streams the frames. Failures go to standard error, which keeps the output pure JSON Lines.
fn frames(
    file: &Path,
    mut simulation: Simulation,
    csv: bool,
    out: &mut impl Write,
) -> Result<bool, Failure> {
    let mut checker = Checker::new(&simulation);
    loop {
        checker.observe(&simulation);
        if csv {
            sweeplab::tools::compare::write_csv(&simulation, out)?;
        }
        for frame in simulation.frames().filter(|_| !csv) {
            serde_json::to_writer(&mut *out, &frame).map_err(io::Error::from)?;
            out.write_all(b"\n")?;
        }
        if simulation.tick() == simulation.scenario().last_tick() {
            break;
        }
        simulation.step();
        input::still_running(file, &simulation)?;
    }
    let failures: Vec<_> =
        checker.verdicts().into_iter().filter(|verdict| verdict.failure.is_some()).collect();
    failures.iter().for_each(|verdict| eprintln!("{}", verdict_line(verdict)));
    Ok(failures.is_empty())
}
