//! `sweeplab settings`.

use crate::{Failure, foreign, inert, input, output};
use clap::builder::{PossibleValue, PossibleValuesParser};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use sweeplab::movement::Params;
use sweeplab::tools::settings::{
    MAX_BYTES, PRESETS, Pasted, Setting, params_of, to_cpp, use_unreal_rules,
};

fn preset_names() -> PossibleValuesParser {
    PossibleValuesParser::new(PRESETS.iter().map(|preset| {
        let remark = if preset.approximate { ", approximately" } else { "" };
        PossibleValue::new(preset.name).help(format!("{}{remark}", preset.title))
    }))
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("change").multiple(true))]
pub struct Settings {
    /// The scenario, or `-` for standard input.
    file: PathBuf,
    /// A file of text from Unreal, or `-`: a copied component, ini lines, C++, a vector or BugItGo.
    #[arg(long, value_name = "TEXT", group = "change")]
    paste: Option<PathBuf>,
    /// Replaces all of the character's settings, before anything is pasted.
    #[arg(long, group = "change", value_parser = preset_names())]
    preset: Option<String>,
    /// The scenario to write, or `-` for standard output. Without it, nothing is changed.
    #[arg(short, long, value_name = "FILE", requires = "change")]
    output: Option<PathBuf>,
    /// The character's name. The default is the first.
    #[arg(long, value_name = "NAME")]
    character: Option<String>,
    /// Also lists each setting that is left at its default.
    #[arg(long, requires = "change")]
    all: bool,
}

pub fn read(path: &Path) -> Result<Pasted, Failure> {
    let pasted = Pasted::read(&foreign::bytes(path, MAX_BYTES)?)
        .map_err(|error| foreign::refused(path, error))?;
    match (pasted.used().is_empty(), pasted.ignored().first()) {
        (false, _) => Ok(pasted),
        (true, None) => Err(foreign::refused(path, "there are no settings in it.")),
        (true, Some(Setting { line, name, remark, .. })) => {
            let first = format!("`{name}` on line {}", line.unwrap_or_default());
            Err(foreign::refused(
                path,
                format!("nothing in it could be used. The first is {first}: {remark}"),
            ))
        }
    }
}

fn list(heading: &str, settings: &[Setting], out: &mut dyn Write) -> io::Result<()> {
    if !settings.is_empty() {
        writeln!(out, "{heading} ({}):", settings.len())?;
    }
    for Setting { line, name, value, remark, .. } in settings {
        let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        let equals = if value.is_empty() { "" } else { " = " };
        writeln!(out, "  {}", inert(format!("{line}{name}{equals}{value}  {remark}").trim_end()))?;
    }
    Ok(())
}

pub fn report(pasted: &Pasted, params: &Params, all: bool, out: &mut dyn Write) -> io::Result<()> {
    let (defaults, kept): (Vec<_>, Vec<_>) =
        pasted.left(params).into_iter().partition(|left| left.remark.is_empty());
    list("Read", &pasted.used(), out)?;
    list("Ignored", pasted.ignored(), out)?;
    list("Kept as they were", &kept, out)?;
    match all {
        true => list("Left at the class default", &defaults, out),
        false => writeln!(
            out,
            "Left at the class default: {} others. Copied text omits what a parent class sets.",
            defaults.len()
        ),
    }
}

impl Settings {
    pub fn execute(self, out: &mut dyn Write) -> Result<bool, Failure> {
        let Settings { file, paste, preset, output, character, all } = self;
        let mut scenario = input::read(&file)?;
        let character = scenario
            .find_character(character.as_deref())
            .map_err(|error| foreign::refused(&file, error))?;
        let refused = |error| foreign::refused(&file, error);
        let mut last = None;
        let preset = PRESETS.iter().find(|known| Some(known.name) == preset.as_deref());
        if let Some(preset) = preset {
            let preset = last.insert(Pasted::read(preset.text.as_bytes()).map_err(refused)?);
            scenario = preset.apply(&scenario, character, true).map_err(refused)?;
        }
        if let Some(path) = paste {
            scenario =
                last.insert(read(&path)?).apply(&scenario, character, false).map_err(refused)?;
        }
        let params = params_of(&scenario, character).map_err(refused)?;
        let Some(pasted) = last else {
            write!(out, "{}", to_cpp(&params))?;
            return Ok(true);
        };
        let rules = use_unreal_rules(&mut scenario);
        if let Some(output) = &output {
            output::write_whole(output, scenario.to_json().as_bytes())?;
        }
        let mut error = io::stderr();
        let out = if output.as_deref() == Some(Path::new("-")) { &mut error } else { out };
        report(&pasted, &params, all, out)?;
        rules.iter().try_for_each(|sentence| writeln!(out, "{sentence}"))?;
        if let Some(preset) = preset.filter(|preset| preset.approximate) {
            writeln!(out, "{} is approximate: its numbers vary between versions.", preset.title)?;
        }
        if output.is_none() {
            writeln!(out, "Nothing was written. Add -o FILE to keep the result.")?;
        }
        Ok(true)
    }
}
