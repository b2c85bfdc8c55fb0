//! A scenario in a link: compressed into the fragment, so that no server ever sees it.
//!
//! `docs/links.md` describes the layout.

mod coder;
mod deflate;
mod fingerprint;
mod inputs;
mod report;
#[cfg(test)]
mod tests;

pub use fingerprint::{Fingerprint, Replay};
pub use report::bug_report;

use crate::scenario::{Document, Scenario, ScenarioError, parse_json, to_text};
use crate::sim::{Explanation, Simulation};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use serde::{Deserialize, Serialize};

/// The newest layout that this build reads, and the one that it writes.
const VERSION: u32 = 1;

/// Characters of fragment. Every browser takes this many, and so does a command line on Unix.
pub const MAX_LENGTH: usize = 64_000;

/// Bytes of JSON that a link may unfold to.
const MAX_TEXT: usize = 8_000_000;

/// Hexadecimal digits at the end of a link. Letters and digits survive being pasted into prose.
const CHECKSUM_DIGITS: usize = 8;

const TOO_LARGE: &str = "this scenario is too large for a link. Send it as a file instead.";
const CUT_OFF: &str =
    "this link is cut off. Copy the whole of it, or ask for the scenario as a file.";
const DAMAGED: &str = "this link is damaged. Copy it again, or ask for the scenario as a file.";

fn damaged() -> ScenarioError {
    ScenarioError::new(DAMAGED)
}

#[derive(Serialize, Deserialize)]
struct Payload {
    text_length: usize,
    text: Vec<u8>,
    inputs: Vec<u8>,
    fingerprint: Fingerprint,
}

/// What a link holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shared {
    /// The scenario.
    pub scenario: Scenario,
    /// How it ran for the sender.
    pub fingerprint: Fingerprint,
}

/// FNV-1a.
fn checksum(text: &str) -> String {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:0CHECKSUM_DIGITS$x}", text.bytes().fold(0x811c_9dc5, mix))
}

/// The version and the rest, of a fragment that starts as ours do.
fn split_version(fragment: &str) -> Option<(u32, &str)> {
    let (version, rest) = fragment.strip_prefix('v')?.split_once('.')?;
    Some((version.parse().ok()?, rest))
}

/// The first fragment in a text that starts as ours do, and whatever follows it.
fn find_fragment(text: &str) -> Option<(u32, &str)> {
    text.match_indices('#').find_map(|(at, _)| split_version(&text[at + 1..]))
}

/// Whether a text is, or holds, a share link, whole or not.
pub fn is_link(text: &str) -> bool {
    !text.trim_start_matches(['\u{feff}', ' ', '\t', '\r', '\n']).starts_with(['{', '/'])
        && find_fragment(text).is_some()
}

impl Shared {
    /// Plays a simulation from frame 0 to its end, to take its fingerprint.
    pub fn of(simulation: Simulation) -> Self {
        let scenario = simulation.scenario().clone();
        Self {
            fingerprint: Fingerprint::of(scenario.last_tick(), &mut simulation.hashes()),
            scenario,
        }
    }

    /// The link, at the playground's address. Fails if it would be longer than [`MAX_LENGTH`].
    pub fn to_link(&self, base_url: &str) -> Result<String, ScenarioError> {
        let base_url = base_url.split('#').next().unwrap_or_default();
        if base_url.contains(|c: char| c.is_whitespace() || c.is_control() || "<>\"\\".contains(c))
        {
            return Err(ScenarioError::new(
                "the base address may not hold spaces, quotes or angle brackets.",
            ));
        }
        let mut document = self.scenario.document.clone();
        let inputs = inputs::pack(&mut document);
        let text = to_text(&document);
        if text.len() > MAX_TEXT {
            return Err(ScenarioError::new(TOO_LARGE));
        }
        let (text_length, fingerprint) = (text.len(), self.fingerprint.clone());
        let payload = Payload { text_length, text: deflate::compress(&text), inputs, fingerprint };
        let body =
            URL_SAFE_NO_PAD.encode(postcard::to_allocvec(&payload).expect("it is plain data"));
        let fragment = format!("v{VERSION}.{body}.{}", checksum(&body));
        match fragment.len() {
            ..=MAX_LENGTH => Ok(format!("{base_url}#{fragment}")),
            _ => Err(ScenarioError::new(TOO_LARGE)),
        }
    }

    /// Reads a link, whatever its host. Text around it, and line breaks within it, do no harm.
    pub fn from_link(text: &str) -> Result<Self, ScenarioError> {
        let Some((version, rest)) = find_fragment(text) else {
            return Err(ScenarioError::new(
                "this link holds no scenario: the part after # is missing or cut off.",
            ));
        };
        if version > VERSION {
            return Err(ScenarioError::new(format!(
                "this link is version {version}, and this SweepLab reads up to version {VERSION}. Use a newer SweepLab."
            )));
        }
        // Mail programs wrap long lines.
        let rest: String =
            rest.chars().filter(|c| !c.is_whitespace()).take(2 * MAX_LENGTH).collect();
        let (body, tail) = rest.split_once('.').unwrap_or((&rest, ""));
        if body.len() > MAX_LENGTH {
            return Err(ScenarioError::new(format!(
                "this link is longer than the limit of {MAX_LENGTH} characters."
            )));
        }
        let digits = tail
            .get(..CHECKSUM_DIGITS)
            .filter(|digits| digits.bytes().all(|c| c.is_ascii_hexdigit()));
        if digits.ok_or_else(|| ScenarioError::new(CUT_OFF))? != checksum(body) || version == 0 {
            return Err(damaged());
        }
        Self::from_payload(&URL_SAFE_NO_PAD.decode(body).map_err(|_| damaged())?)
    }

    fn from_payload(bytes: &[u8]) -> Result<Self, ScenarioError> {
        let payload: Payload = postcard::from_bytes(bytes).map_err(|_| damaged())?;
        if payload.text_length > MAX_TEXT {
            return Err(ScenarioError::new(format!(
                "this link unfolds to more than the limit of {MAX_TEXT} bytes."
            )));
        }
        let text = deflate::decompress(&payload.text, payload.text_length).ok_or_else(damaged)?;
        let mut document: Document = parse_json(&text)?;
        inputs::unpack(&mut document, &payload.inputs).ok_or_else(damaged)?;
        let scenario = Scenario::checked(document)?;
        if !payload.fingerprint.fits(scenario.last_tick()) {
            return Err(damaged());
        }
        Ok(Self { scenario, fingerprint: payload.fingerprint })
    }
}

impl Scenario {
    /// Makes the scenario open at the frame and character that one of its explanations is about.
    pub fn open_at(&mut self, explanation: &Explanation) {
        let character = Some(explanation.character.clone());
        let is_known = self.document.find_character(character.as_deref()).is_ok();
        self.document.presentation.tick = Some(explanation.tick.min(self.last_tick()));
        self.document.presentation.character = character.filter(|_| is_known);
    }

    /// Runs the scenario, and gives its link. See [`Shared::to_link`].
    pub fn to_link(&self, base_url: &str) -> Result<String, ScenarioError> {
        Shared::of(Simulation::new(self.clone())?).to_link(base_url)
    }
}
