//! `sweeplab replay`.

use crate::{Failure, foreign, inert, input, output};
use std::io::Write;
use std::path::PathBuf;
use sweeplab::tools::replay::{self, Episode, MAX_BYTES, Options, Recording};

/// The summary lists so many episodes. The JSON has them all.
const MOST_EPISODES: usize = 20;

#[derive(clap::Args)]
pub struct Replay {
    /// The scenario, for its level and settings, or `-` for standard input.
    file: PathBuf,
    /// CSV with a row for each movement update, or `-`.
    recording: PathBuf,
    /// The character's name. The default is the first.
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// Centimetres by which a row may end from ours, besides its rounding.
    #[arg(long, value_name = "CM", default_value_t = Options::default().tolerance)]
    tolerance: f64,
    /// Prints one JSON object, with every disagreement.
    #[arg(long)]
    json: bool,
    /// Writes a stretch as an ordinary scenario, which runs freely.
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The row at which that stretch starts. Default: 0.
    #[arg(long, value_name = "ROW", requires = "out")]
    from: Option<usize>,
    /// The row at which it ends. Default: the last.
    #[arg(long, value_name = "ROW", requires = "out")]
    to: Option<usize>,
}

fn episode_lines(episode: &Episode) -> Vec<String> {
    let Episode { first, last, error, difference, ours, cause, .. } = episode;
    let rows =
        if first == last { format!("Row {first}") } else { format!("Rows {first} to {last}") };
    let mut lines = vec![format!("{rows}, up to {error:.2} cm"), format!("  {difference}")];
    lines.extend(ours.iter().map(|sentence| format!("  Ours: {sentence}")));
    lines.extend(cause.iter().map(|sentence| format!("  {sentence}")));
    lines
}

fn summary(found: &replay::Replay) -> Vec<String> {
    let mut lines = vec![found.verdict.clone()];
    let settings = found.suggestions.iter().map(|each| &each.sentence);
    let others = found
        .surfaces
        .iter()
        .map(|each| &each.sentence)
        .chain(found.actions.iter().map(|each| &each.sentence));
    lines
        .extend(settings.chain(others.take(MOST_EPISODES)).map(|sentence| format!("  {sentence}")));
    lines.extend(found.notes.iter().map(|note| format!("  note  {note}")));
    for episode in found.episodes.iter().take(MOST_EPISODES) {
        lines.push(String::new());
        lines.extend(episode_lines(episode));
    }
    let more = found.episodes.len().saturating_sub(MOST_EPISODES);
    lines.extend((more > 0).then(|| format!("And {more} more, which --json lists.")));
    lines
}

impl Replay {
    pub fn execute(self, out: &mut dyn Write) -> Result<bool, Failure> {
        let (simulation, mut options) = (input::load(&self.file)?, Options::default());
        let refused = |error| foreign::refused(&self.file, error);
        options.character =
            simulation.scenario().find_character(self.character.as_deref()).map_err(refused)?;
        options.tolerance = self.tolerance;
        let recording = Recording::read(&foreign::bytes(&self.recording, MAX_BYTES)?)
            .map_err(|error| foreign::refused(&self.recording, error))?;
        let found = replay::replay(&simulation, &recording, options).map_err(refused)?;
        if let Some(path) = &self.out {
            let stretch = found.stretch(self.from.unwrap_or(0), self.to.unwrap_or(found.rows - 1));
            output::write_whole(
                path,
                stretch
                    .map_err(|error| foreign::refused(&self.recording, error))?
                    .to_json()
                    .as_bytes(),
            )?;
        }
        if self.json {
            serde_json::to_writer(&mut *out, &found).map_err(std::io::Error::from)?;
            writeln!(out)?;
        } else {
            summary(&found).iter().try_for_each(|line| writeln!(out, "{}", inert(line)))?;
        }
        Ok(found.disagreements.is_empty())
    }
}
