//! `sweeplab minimize`.

use crate::output::write_whole;
use crate::{Failure, inert, input};
use indicatif::ProgressBar;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use sweeplab::tools::{Minimized, minimize};

#[derive(clap::Args)]
pub struct Minimize {
    /// A scenario with a failing expectation. If several fail, the first to do so is kept.
    file: PathBuf,
    /// Where to write the result, or `-` for standard output.
    #[arg(long, short, value_name = "FILE", default_value = "-")]
    out: PathBuf,
}

fn report(result: &Minimized, out: &mut impl Write) -> io::Result<()> {
    let (before, after) = (result.before, result.after);
    let counts = [
        ("shapes", before.shapes, after.shapes),
        ("triangles", before.triangles, after.triangles),
        ("characters", before.characters, after.characters),
        ("inputs", before.inputs, after.inputs),
        ("settings", before.settings, after.settings),
    ];
    for (what, before, after) in counts.into_iter().filter(|&(_, before, _)| before > 0) {
        writeln!(out, "  {what:<10} {before:>8} -> {after}")?;
    }
    writeln!(out, "  {:<10} {:>8.2} -> {:.2}", "seconds", before.seconds, after.seconds)?;
    writeln!(out, "It still fails: {}.", inert(&result.failure))?;
    result.reason.iter().try_for_each(|reason| writeln!(out, "{reason}"))
}

impl Minimize {
    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        let scenario = input::read(&self.file)?;
        let spinner = ProgressBar::new_spinner();
        let result = minimize(&scenario, |size| {
            let (shapes, triangles, seconds) = (size.shapes, size.triangles, size.seconds);
            spinner.set_message(format!("{shapes} shapes, {triangles} triangles, {seconds:.2} s"));
            spinner.tick();
        });
        spinner.finish_and_clear();
        let result = result.map_err(input::refusal(&self.file))?;
        write_whole(&self.out, result.scenario.to_json().as_bytes())?;
        if self.out == Path::new("-") {
            report(&result, &mut io::stderr())?;
        } else {
            writeln!(out, "Wrote {}.", inert(&self.out.display().to_string()))?;
            report(&result, out)?;
        }
        Ok(true)
    }
}
