//! `sweeplab link`.

use crate::explain::Subject;
use crate::{Failure, input};
use clap::Args;
use std::io::Write;
use std::path::PathBuf;
use sweeplab::share::{Shared, bug_report};

/// Where `./build.sh serve` puts the playground.
const LOCAL_ADDRESS: &str = "http://127.0.0.1:4173/";

#[derive(Args)]
pub struct Link {
    /// The scenario: a file, a link, or `-` for standard input.
    file: PathBuf,
    /// The playground's public address. Default: SWEEPLAB_BASE_URL, as set now or at build time.
    #[arg(long)]
    base_url: Option<String>,
    /// Prints a bug report in Markdown: the link, the changed settings and one tick's explanation.
    #[arg(long)]
    report: bool,
    #[command(flatten)]
    subject: Subject,
}

impl Link {
    pub fn execute(self, out: &mut impl Write) -> Result<bool, Failure> {
        let simulation = input::load(&self.file)?;
        let configured = (self.base_url.or_else(|| std::env::var("SWEEPLAB_BASE_URL").ok()))
            .or(option_env!("SWEEPLAB_BASE_URL").map(str::to_owned))
            .filter(|address| !address.is_empty());
        let explanation = self.subject.explain(simulation.clone())?;
        let mut shared = Shared::of(simulation);
        if self.subject.is_given() {
            shared.scenario.open_at(&explanation);
        }
        let link = shared
            .to_link(configured.as_deref().unwrap_or(LOCAL_ADDRESS))
            .map_err(|error| Failure::Refused(error.to_string()))?;
        if configured.is_none() {
            eprintln!(
                "sweeplab: no --base-url is given, so the link points at this machine. Any copy of the playground opens it when it is pasted there."
            );
        }
        match self.report {
            true => write!(out, "{}", bug_report(&shared.scenario, Some(&link), &explanation))?,
            false => writeln!(out, "{link}")?,
        }
        Ok(true)
    }
}
