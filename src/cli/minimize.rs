//! `sweeplab minimize`.

use crate::output::write_whole;
use crate::{Failure, inert, input};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use sweeplab::tools::{Minimized, Size, minimize_until};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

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
    if !result.finished {
        writeln!(out, "This is the smallest so far. Minimize it again to go on.")?;
    }
    writeln!(out, "It still fails: {}.", inert(&result.failure))?;
    result.reason.iter().try_for_each(|reason| writeln!(out, "{reason}"))
}

impl Minimize {
    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        let scenario = input::read(&self.file)?;
        ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))
            .map_err(|error| Failure::Refused(format!("can't listen for Ctrl+C: {error}")))?;
        let style = ProgressStyle::with_template("{bar:30}  {msg}  Ctrl+C keeps this much");
        let bar = ProgressBar::new(100).with_style(style.expect("the template is sound"));
        let result = minimize_until(&scenario, |news| {
            let Size { shapes, triangles, seconds, .. } = news.size;
            bar.set_message(format!("{shapes} shapes, {triangles} triangles, {seconds:.2} s."));
            bar.set_position((100.0 * news.spent) as u64);
            match INTERRUPTED.load(Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        bar.finish_and_clear();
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
