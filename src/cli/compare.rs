//! `sweeplab compare`.

use crate::{Failure, foreign, inert, input};
use std::io::Write;
use std::path::PathBuf;
use sweeplab::tools::compare::{self, Log, MAX_BYTES, Options};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Align {
    /// `clock` or `first-sample`, whichever agrees for longer.
    Auto,
    /// The log's time 0.
    Clock,
    /// The log's first position.
    FirstSample,
    /// Such that both begin to move at once.
    FirstMove,
}

#[derive(clap::Args)]
pub struct Compare {
    /// The scenario, or `-` for standard input.
    file: PathBuf,
    /// CSV of time, x, y and z, or log lines with Unreal's vectors; or `-`.
    log: PathBuf,
    /// Centimetres that the two may be apart.
    #[arg(long, value_name = "CM", default_value_t = Options::default().tolerance)]
    tolerance: f64,
    /// Which moment of the log is the run's start.
    #[arg(long, default_value = "auto")]
    align: Align,
    /// Moves the log so that it starts where the run does.
    #[arg(long)]
    from_spawn: bool,
    /// The character's name. The default is the first.
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// A client's name. The default is the authority.
    #[arg(long, value_name = "NAME")]
    view: Option<String>,
}

impl Compare {
    pub fn execute(self, out: &mut dyn Write) -> Result<bool, Failure> {
        let simulation = input::load(&self.file)?;
        let (scenario, mut options) = (simulation.scenario(), Options::default());
        let refused = |error| foreign::refused(&self.file, error);
        options.character = scenario.find_character(self.character.as_deref()).map_err(refused)?;
        options.view = scenario.find_view(self.view.as_deref()).map_err(refused)?;
        (options.tolerance, options.from_spawn) = (self.tolerance, self.from_spawn);
        options.align = match self.align {
            Align::Auto => compare::Align::Auto,
            Align::Clock => compare::Align::Clock,
            Align::FirstSample => compare::Align::FirstSample,
            Align::FirstMove => compare::Align::FirstMove,
        };
        let comparison = Log::read(&foreign::bytes(&self.log, MAX_BYTES)?)
            .and_then(|log| compare::compare(simulation, &log, options))
            .map_err(|error| foreign::refused(&self.log, error))?;
        writeln!(out, "{}", comparison.verdict)?;
        if let Some(divergence) = &comparison.divergence {
            for (whose, position) in [("run ", divergence.ours), ("game", divergence.theirs)] {
                let [x, y, z] = position.to_array();
                writeln!(out, "  {whose}  ({x:.2}, {y:.2}, {z:.2})")?;
            }
        }
        for note in &comparison.notes {
            writeln!(out, "  note  {}", inert(note))?;
        }
        Ok(comparison.agrees)
    }
}
