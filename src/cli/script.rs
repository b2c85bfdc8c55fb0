//! `sweeplab check` and `sweeplab cpp`.

use crate::{Failure, inert, input};
use clap::Args;
use std::io::{self, Write};
use std::path::PathBuf;
use sweeplab::tools::{AbilityReport, ability_trial, check_ability, script_as_cpp};

#[derive(Args)]
pub struct Check {
    /// A scenario with a script: a file, a link, or `-` for standard input.
    file: PathBuf,
    /// Prints one JSON object.
    #[arg(long)]
    json: bool,
    /// Prints only the scenario of one trial, counted from 1.
    #[arg(long, value_name = "N", conflicts_with = "json")]
    trial: Option<std::num::NonZeroUsize>,
}

fn print(report: &AbilityReport, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", report.input)?;
    for (index, trial) in report.trials.iter().enumerate() {
        let (number, count) = (index + 1, trial.corrections);
        writeln!(out, "{number:>3}  {:<33} {:<15} {count} corrections", trial.name, trial.outcome)?;
        if let Some((tick, detail)) = trial.tick.zip(trial.detail.as_ref()) {
            writeln!(out, "     Tick {tick}: {}", inert(detail))?;
        }
    }
    writeln!(out, "{}", report.summary)?;
    report.mistakes.iter().try_for_each(|mistake| writeln!(out, "{}", inert(&mistake.to_string())))
}

impl Check {
    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        let (scenario, refusal) = (input::read(&self.file)?, input::refusal(&self.file));
        input::warn_of_script(&self.file, &scenario);
        if let Some(number) = self.trial {
            write!(
                out,
                "{}",
                ability_trial(&scenario, number.get() - 1).map_err(refusal)?.to_json()
            )?;
            return Ok(true);
        }
        let report = check_ability(&scenario, |_, _| {}).map_err(refusal)?;
        if self.json {
            serde_json::to_writer(&mut *out, &report).map_err(io::Error::from)?;
            writeln!(out)?;
        } else {
            print(&report, out)?;
        }
        Ok(report.passed)
    }
}

#[derive(Args)]
pub struct Cpp {
    /// A scenario with a script: a file, a link, or `-` for standard input.
    file: PathBuf,
}

impl Cpp {
    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        let text = script_as_cpp(&input::read(&self.file)?).map_err(input::refusal(&self.file))?;
        write!(out, "{text}")?;
        Ok(true)
    }
}
