//! What a file is, by its content.

use super::compare::Log;
use super::import::text_format;
use super::parse::{is_logged, plain_text};
use super::replay::Recording;
use super::settings::Pasted;
use serde::Serialize;

/// Fewer lines of the engine's log are an excerpt, which is pasted for what it says.
const LEAST_LOG_LINES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Scenario,
    Level,
    Settings,
    Log,
    Recording,
    /// Text of no known kind.
    Unknown,
    Binary,
}

/// How many lines look like rows of a log. One with a bad row is still a log, so that its reader
/// gets to name the line.
fn log_rows(bytes: &[u8], text: &str) -> usize {
    let numbers = |line: &&str| {
        line.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|n| !n.is_empty()).count() >= 2
    };
    match Log::read(bytes) {
        Ok(log) => log.samples.len(),
        Err(error) if error.is_on_line() => text.lines().filter(numbers).count(),
        Err(_) => 0,
    }
}

/// The ending of `name` decides only where the content does not.
pub fn kind_of(name: &str, bytes: &[u8]) -> Kind {
    if bytes.starts_with(b"glTF") {
        return Kind::Level;
    }
    let Ok(text) = plain_text(bytes) else { return Kind::Binary };
    let has_key = |key: &str| text.contains(&format!("\"{key}\""));
    let is_scenario = has_key("characters") || (has_key("version") && has_key("duration"));
    let one_character = text.matches("Begin Actor").count() == 1
        && ["CharMoveComp", "CollisionCylinder"].iter().any(|name| text.contains(name));
    if one_character {
        return Kind::Settings;
    } else if text.trim_start().starts_with(['{', '/']) && is_scenario {
        return Kind::Scenario;
    } else if text_format(&text).is_some() {
        return Kind::Level;
    } else if Recording::is_in(bytes) {
        return Kind::Recording;
    }
    let pasted = Pasted::read(bytes).unwrap_or_default();
    let known = pasted.used().into_iter().chain(pasted.ignored().iter().cloned());
    let settings = known.filter(|setting| setting.known && setting.name != "Start").count();
    let logged = text.lines().filter(|line| is_logged(line)).count();
    // A slip of a name, or a property that is not modelled, still shows what was meant.
    let is_meant =
        |remark: &str| remark.contains("Did you mean") || remark.starts_with("Unreal has");
    let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase());
    match ending.as_deref() {
        _ if log_rows(bytes, &text) > settings.max(1) => Kind::Log,
        _ if text.contains("BugItGo") => Kind::Settings,
        _ if logged >= LEAST_LOG_LINES && logged > 2 * settings => Kind::Log,
        _ if settings > 0 || pasted.moves_spawn() => Kind::Settings,
        Some("json") => Kind::Scenario,
        Some("csv" | "tsv" | "log") => Kind::Log,
        Some("t3d") => Kind::Level,
        Some("cpp" | "h" | "ini") => Kind::Settings,
        _ if pasted.ignored().iter().any(|setting| is_meant(&setting.remark)) => Kind::Settings,
        _ => Kind::Unknown,
    }
}

#[test]
fn files_are_taken_for_what_they_hold() {
    let chatter = "[2026.01.01-10.00.00:000][  0]LogInit: Display: Ready\n".repeat(9);
    let path = "LogTemp: t=0 X=0 Y=0 Z=90\nLogTemp: t=1 X=9 Y=0 Z=90\n";
    let mention = "LogTemp: MaxWalkSpeed=500\n";
    for (name, text, kind) in [
        ("a.zip", "PK\u{3}\u{4}\n\0\0\0a.iniMaxWalkSpeed=5".into(), Kind::Binary),
        ("a.svg", r#"<svg width="10" height="10"><rect x="1" y="2"/></svg>"#.into(), Kind::Unknown),
        ("a.txt", format!("{mention}{path}"), Kind::Log),
        ("a.txt", format!("{chatter}{mention}"), Kind::Log),
        ("", format!("{chatter}LogCheatManager: BugItGo 1 2 3 0 0 0"), Kind::Settings),
        ("", mention.into(), Kind::Settings),
        ("a.json", r#"[["MaxWalkSpeed", "600.0"]]"#.into(), Kind::Settings),
        ("a.json", r#"{"MaxWalkSpeed": 500, "AirControl": 0.2}"#.into(), Kind::Settings),
        (
            "a.json",
            r#"{"version": 1, "duration": 1, "params": {"Mass": 5}}"#.into(),
            Kind::Scenario,
        ),
        ("a.json", "{".into(), Kind::Scenario),
        ("", "time,x,y,z\n0,1,2,3\n1,1,oops,3".into(), Kind::Log),
        ("", format!("{path}LogTemp: t=2 X=nan Y=0 Z=90"), Kind::Log),
        ("", "dt,input_x,x,y,z\n0,0,1,2,3\n1,1,oops,2,3".into(), Kind::Recording),
        ("", "(X=1,Y=2,Z=3)".into(), Kind::Settings),
        ("", "MaxWalkSped=5".into(), Kind::Settings),
        ("", include_str!("../../tests/fixtures/character.txt").into(), Kind::Settings),
        ("a.txt", include_str!("../../tests/fixtures/blockout.t3d").into(), Kind::Level),
        ("", String::from("Dear diary: a good day"), Kind::Unknown),
    ] {
        assert_eq!(kind_of(name, text.as_bytes()), kind, "{text}");
    }
    assert_eq!(kind_of("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR x=1"), Kind::Binary);
}
