//! The `sweeplab` command.

mod explain;
mod input;
mod link;
mod run;

use clap::{Parser, Subcommand};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// Unreal-style character movement, run from a scenario file.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Runs a scenario and tests its expectations.
    ///
    /// Exit status: 0 when all hold, 1 when one fails, 2 for a file that can't be accepted.
    Run {
        /// The scenario, or `-` for standard input.
        file: PathBuf,
        /// Prints only JSON Lines: one for each frame, view and character.
        #[arg(long)]
        frames: bool,
    },
    /// Prints the decisions of the tick that produced a frame, with their numbers.
    Explain(explain::Explain),
    /// Finds the value of one setting at which a failing expectation starts to hold.
    ///
    /// Exit status: 0 when it finds one, 1 when it does not.
    Solve(explain::Solve),
    /// Prints a share link. Every command accepts such a link in place of a file.
    Link(link::Link),
    /// Prints the JSON Schema of a scenario.
    Schema,
}

/// Why a command did not finish.
enum Failure {
    /// The user's input was refused, for this reason.
    Refused(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Text from a file, with anything that a terminal would act on spelt out instead.
fn inert(text: &str) -> String {
    let reorders_text = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spell = |c: char| {
        if c.is_control() || reorders_text(c) {
            c.escape_default().to_string()
        } else {
            c.to_string()
        }
    };
    text.chars().map(spell).collect()
}

fn execute(command: Command) -> Result<bool, Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let passed = match command {
        Command::Run { file, frames: true } => run::frames(input::load(&file)?, &mut out)?,
        Command::Run { file, .. } => run::summary(input::load(&file)?, &mut out)?,
        Command::Explain(command) => command.execute(&mut out)?,
        Command::Solve(command) => command.execute(&mut out)?,
        Command::Link(command) => command.execute(&mut out)?,
        Command::Schema => write!(out, "{}", sweeplab::scenario::json_schema()).map(|()| true)?,
    };
    out.flush()?;
    Ok(passed)
}

fn main() -> ExitCode {
    let message = match execute(Cli::parse().command) {
        Ok(passed) => return ExitCode::from(u8::from(!passed)),
        // The reader has all that it wants, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => format!("can't write the output: {error}"),
        Err(Failure::Refused(message)) => message,
    };
    eprintln!("sweeplab: {}", inert(&message));
    ExitCode::from(2)
}
