//! `sweeplab reach`.

use crate::{Failure, foreign, input, output};
use std::io::Write;
use std::path::PathBuf;
use sweeplab::tools::settings::{PRESETS, Pasted};
use sweeplab::tools::{self, reach_of};

#[derive(clap::Args)]
pub struct Reach {
    /// The scenario, for its settings: a file, a link, or `-` for standard input.
    file: PathBuf,
    /// The character's name. The default is the first.
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// Adds a column for a preset.
    #[arg(long, value_name = "PRESET", value_parser = PRESETS.iter().map(|preset| preset.name).collect::<Vec<_>>())]
    beside: Option<String>,
    /// Writes the run that passes each obstacle into this folder.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Prints JSON: `own`, and `beside` if it was asked for.
    #[arg(long)]
    json: bool,
}

fn measured(size: Option<f64>, reach: &tools::Reach) -> String {
    size.map_or("none".into(), |size| format!("{size:.1}{}", reach.unit.replace("cm", " cm")))
}

impl Reach {
    pub fn execute(self, out: &mut dyn Write) -> Result<bool, Failure> {
        let (simulation, refused) =
            (input::load(&self.file)?, |error| foreign::refused(&self.file, error));
        let character =
            simulation.scenario().find_character(self.character.as_deref()).map_err(refused)?;
        let own = reach_of(simulation.scenario(), character).map_err(refused)?;
        let mut beside = None;
        if let Some(preset) =
            PRESETS.iter().find(|preset| Some(preset.name) == self.beside.as_deref())
        {
            let other = Pasted::read(preset.text.as_bytes())
                .and_then(|pasted| pasted.apply(simulation.scenario(), character, true));
            beside = Some(
                reach_of(&other.map_err(|error| foreign::refused(&self.file, error))?, character)
                    .map_err(refused)?,
            );
        }
        if let Some(folder) = &self.out {
            std::fs::create_dir_all(folder).map_err(|error| foreign::refused(folder, error))?;
            for (reach, scenario) in
                own.iter().filter_map(|reach| Some((reach, reach.scenario.as_ref()?)))
            {
                output::write_whole(
                    &folder.join(reach.title.to_lowercase().replace(' ', "-") + ".json"),
                    scenario.to_json().as_bytes(),
                )?;
            }
        }
        if self.json {
            writeln!(out, "{}", serde_json::json!({"own": own, "beside": beside}))?;
            return Ok(true);
        }
        let other =
            |text: Option<String>| text.map(|text| format!("{text:>14}")).unwrap_or_default();
        writeln!(out, "{:18}{:>10}{}{:>12}", "", "Passed", other(self.beside), "Textbook")?;
        for (index, reach) in own.iter().enumerate() {
            let theirs = other(beside.as_ref().map(|all| measured(all[index].size, reach)));
            let [size, textbook] =
                [reach.size, Some(reach.textbook)].map(|size| measured(size, reach));
            writeln!(out, "{:18}{size:>10}{theirs}{textbook:>12}  {}", reach.title, reach.formula)?;
        }
        Ok(true)
    }
}
