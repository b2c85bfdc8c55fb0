//! `sweeplab hunt`.

use crate::output::write_whole;
use crate::{Failure, inert, input};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use sweeplab::tools::{Finding, HuntReport, hunt};

#[derive(clap::Args)]
pub struct Hunt {
    /// The scenario. Bots use its level, its tick rate and its first character's settings.
    file: PathBuf,
    /// How many ticks the bots play, in all.
    #[arg(long, value_name = "N", default_value_t = 500_000, value_parser = clap::value_parser!(u64).range(1..))]
    ticks: u64,
    /// The same seed gives the same findings, whatever the thread count.
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The folder for a scenario of each finding. It is made if it is missing.
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many threads to use. The default is one for each core.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Reports and counts only what a bot walked to from a start. This is the flag for CI.
    #[arg(long)]
    reached_only: bool,
    /// Describes the findings that no bot walked to as fully as the others.
    #[arg(long, conflicts_with = "reached_only")]
    all: bool,
    /// Prints the report as JSON.
    #[arg(long)]
    json: bool,
}

/// Made of the fault and its place alone, so that no text in a scenario can steer a path, and a
/// later hunt replaces only a finding that it has found again.
fn file_name(finding: &Finding) -> String {
    let [x, y, z] = finding.position.to_array().map(|part| part.round() as i64);
    format!("{}_{x}_{y}_{z}.json", finding.fault)
}

fn list(
    report: &HuntReport,
    paths: &[Option<PathBuf>],
    all: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    for (finding, path) in report.findings.iter().zip(paths).filter(|(one, _)| all || one.reached) {
        let shape = finding.shape.as_ref().map(|name| format!(", by \"{name}\""));
        let title = finding.scenario.name().unwrap_or_default();
        writeln!(out, "{title}{}", inert(&shape.unwrap_or_default()))?;
        writeln!(out, "  {}", finding.summary)?;
        for sentence in finding.reason.iter().chain(&finding.cure) {
            writeln!(out, "  {sentence}")?;
        }
        if !finding.reached {
            writeln!(out, "  No bot walked here from a start; this one was put down nearby.")?;
        }
        if let Some(path) = path {
            writeln!(out, "  {}", inert(&path.display().to_string()))?;
        }
    }
    let found = match report.findings.len() {
        0 => "no faults".into(),
        1 => "1 fault".into(),
        count => format!("{count} faults"),
    };
    writeln!(
        out,
        "Found {found} in {} ticks, over {:.0} m² of ground.",
        report.ticks, report.area
    )?;
    let unreached = report.findings.iter().filter(|finding| !finding.reached).count();
    if unreached > 0 && !all {
        writeln!(
            out,
            "No bot walked to {unreached} of them from a start. Add --all to list those, or --reached-only to leave them out."
        )?;
    }
    if paths.iter().any(Option::is_none) {
        writeln!(out, "Add --out DIR to get a scenario for each.")?;
    }
    Ok(())
}

impl Hunt {
    fn search(&self) -> Result<HuntReport, Failure> {
        let scenario = input::read(&self.file)?;
        // Before the work, so that a bad folder does not waste it.
        if let Some(folder) = &self.out {
            std::fs::create_dir_all(folder).map_err(|error| {
                Failure::Refused(format!("can't make the folder {}: {error}", folder.display()))
            })?;
        }
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.unwrap_or(0).into())
            .build()
            .map_err(|error| Failure::Refused(format!("can't start the threads: {error}")))?;
        // indicatif draws nothing unless standard error is a terminal.
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {msg}  {eta} left");
        let bar = ProgressBar::new(self.ticks).with_style(style.expect("the template is sound"));
        let report = pool.install(|| {
            hunt(&scenario, self.ticks, self.seed, |progress| {
                bar.set_position(progress.ticks);
                bar.set_message(format!("{:.0} m², {} found", progress.area, progress.findings));
            })
        });
        bar.finish_and_clear();
        report.map_err(input::refusal(&self.file))
    }

    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        let mut report = self.search()?;
        report.findings.retain(|finding| finding.reached || !self.reached_only);
        let save = |finding: &Finding, folder: &Path| {
            let path = folder.join(file_name(finding));
            write_whole(&path, finding.scenario.to_json().as_bytes()).map(|()| path)
        };
        let saved = |finding| self.out.as_deref().map(|folder| save(finding, folder)).transpose();
        let paths = report.findings.iter().map(saved).collect::<Result<Vec<_>, _>>()?;
        if self.json {
            let entry = |(finding, path): (&Finding, &Option<PathBuf>)| {
                json!({
                    "fault": finding.fault,
                    "position": finding.position,
                    "summary": finding.summary,
                    "reason": finding.reason,
                    "cure": finding.cure,
                    "shape": finding.shape,
                    "reached": finding.reached,
                    "file": path.as_ref().map(|_| file_name(finding)),
                })
            };
            let findings: Vec<_> = report.findings.iter().zip(&paths).map(entry).collect();
            let (seed, ticks, area) = (self.seed, report.ticks, report.area.round());
            writeln!(
                out,
                "{:#}",
                json!({"seed": seed, "ticks": ticks, "area": area, "findings": findings})
            )?;
        } else {
            list(&report, &paths, self.all, out)?;
        }
        Ok(report.findings.is_empty())
    }
}
