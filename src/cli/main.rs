//! The `sweeplab` command.

mod compare;
mod explain;
mod foreign;
mod hunt;
mod import;
mod input;
mod link;
mod minimize;
mod output;
mod reach;
mod replay;
mod run;
mod script;
mod settings;

use clap::{Parser, Subcommand};
use std::io::{self, BufWriter, Write};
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
    /// Runs scenarios and tests their expectations.
    ///
    /// Exit status: 0 when all hold, 1 when one fails, 2 for a file that can't be accepted.
    Run(run::Run),
    /// Has bots look for movement faults in a level, and writes a scenario for each.
    ///
    /// Exit status: 0 when they find none, 1 when they find any, 2 for a file that can't be accepted.
    Hunt(hunt::Hunt),
    /// Shrinks a scenario whose expectation fails, for as long as it fails in the same way.
    ///
    /// Exit status: 0 when it is written, 2 for a file that can't be accepted or does not fail.
    Minimize(minimize::Minimize),
    /// Prints the calls and decisions of one tick or, with --from and --to, what happened in a
    /// stretch and what decided it.
    Explain(explain::Explain),
    /// Finds the value of one setting at which a failing expectation starts to hold.
    ///
    /// Exit status: 0 when it finds one, 1 when it does not.
    Solve(explain::Solve),
    /// Finds the highest ledge, widest gap, steepest slope and smallest openings that a character can pass.
    Reach(reach::Reach),
    /// Prints a share link. Every command accepts such a link in place of a file.
    Link(link::Link),
    /// Turns a level into a scenario with one character standing on walkable ground.
    Import(import::Import),
    /// Applies settings copied from Unreal, or prints a character's changed settings as C++.
    Settings(settings::Settings),
    /// Finds where a log of the real game first departs from a scenario's run.
    ///
    /// Exit status: 0 when they agree, 1 when they part.
    Compare(compare::Compare),
    /// Drives a scenario's character with a recording of the real game, judges each row, and looks
    /// for what would account for those that disagree.
    ///
    /// Exit status: 0 when every row agrees, 1 when one does not, 2 for a file that can't be accepted.
    Replay(replay::Replay),
    /// Plays a script across frame rates, latencies, loss and forced corrections, and says which
    /// put it out of step, and why.
    ///
    /// Exit status: 0 when none does, 1 when any does, 2 for a file that can't be accepted.
    Check(script::Check),
    /// Prints the C++ that predicts a script's inputs and variables in Unreal.
    Cpp(script::Cpp),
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
        Command::Run(command) => command.execute(&mut out)?,
        Command::Hunt(command) => command.execute(&mut out)?,
        Command::Minimize(command) => command.execute(&mut out)?,
        Command::Explain(command) => command.execute(&mut out)?,
        Command::Solve(command) => command.execute(&mut out)?,
        Command::Reach(command) => command.execute(&mut out)?,
        Command::Link(command) => command.execute(&mut out)?,
        Command::Import(command) => command.execute(&mut out)?,
        Command::Settings(command) => command.execute(&mut out)?,
        Command::Compare(command) => command.execute(&mut out)?,
        Command::Replay(command) => command.execute(&mut out)?,
        Command::Check(command) => command.execute(&mut out)?,
        Command::Cpp(command) => command.execute(&mut out)?,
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
