//! A bug report in Markdown.

use crate::movement::{ParamInfo, ParamValue, Params, Rules};
use crate::scenario::Scenario;
use crate::scenario::characters::Overrides;
use crate::sim::Explanation;
use std::fmt::Write;

/// Text from a scenario, on one line, with nothing that Markdown or a terminal would act on.
fn plain(text: &str) -> String {
    let mut out = String::new();
    for (at, c) in text.trim().char_indices() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        match c {
            _ if c.is_control() || reorders_text => out.push(' '),
            _ if "\\`*_[]<>&|~#:@$".contains(c) || (at == 0 && "-+=".contains(c)) => {
                out.extend(['\\', c])
            }
            _ => out.push(c),
        }
    }
    out
}

fn shown(value: &ParamValue) -> String {
    match value {
        ParamValue::Choice(word) => plain(word),
        other => other.to_string(),
    }
}

fn settings_table(scenario: &Scenario) -> String {
    let (document, defaults) = (&scenario.document, Params::under(scenario.rules()));
    let mut rows = String::new();
    let mut add = |character: &str, from: String, params: &Overrides| {
        for (name, value) in &params.0 {
            let Ok(info) = ParamInfo::find(name) else { continue };
            let name = if info.unreal_name.is_empty() { info.name } else { info.unreal_name };
            let default = info.get(&defaults);
            if *value != default || from != "the start" {
                let (character, value, default) = (plain(character), shown(value), shown(&default));
                writeln!(rows, "| `{name}` | {value} | {default} | {character} | {from} |").ok();
            }
        }
    };
    for character in &document.characters {
        add(&character.name, "the start".into(), &character.params);
    }
    for (index, event) in document.events.iter().enumerate() {
        // Of a dragged slider's many values, only the last is worth a row.
        let names =
            |params: &Overrides| params.0.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
        let mut soon_after = document.events[index + 1..]
            .iter()
            .take_while(|later| later.at < event.at + DRAG_PAUSE);
        if event.live
            && soon_after.any(|later| {
                later.character == event.character && names(&later.params) == names(&event.params)
            })
        {
            continue;
        }
        let view = event.view.as_deref().map(|view| format!(", in view {}", plain(view)));
        let character = event.character.as_deref().unwrap_or(&document.characters[0].name);
        let condition = if event.when.is_some() { ", on a condition" } else { "" };
        let route = if event.rpc.is_some() { ", by RPC" } else { "" };
        let from = format!("{:.2} s{}{condition}{route}", event.at, view.unwrap_or_default());
        add(character, from, &event.params);
    }
    match rows.is_empty() {
        true => "Every setting is at its default.\n".into(),
        false => format!(
            "| Setting | Value | Default | Character | From |\n| --- | --- | --- | --- | --- |\n{rows}"
        ),
    }
}

/// Seconds. Changes to one setting that follow sooner than this are one drag.
const DRAG_PAUSE: f64 = 0.5;

/// Seconds on each side of the frame for which the network's troubles are told.
#[cfg(feature = "tools")]
const NETWORK_WINDOW: f64 = 30.0;

#[cfg(feature = "tools")]
fn network_section(scenario: &Scenario, explanation: &Explanation) -> Option<String> {
    scenario.document.network.as_ref()?;
    let character = scenario.find_character(Some(&explanation.character)).ok()?;
    let view = scenario.find_view(Some(&explanation.view)).ok()?;
    let (tick, window) = (explanation.tick, (NETWORK_WINDOW * scenario.tick_rate()) as u64);
    let (from, to) = (tick.saturating_sub(window), (tick + window).min(scenario.last_tick()));
    let mut simulation = crate::sim::Simulation::new(scenario.clone()).ok()?;
    let notes = simulation.network_notes(from, to, &[character], view);
    let list: String = notes.iter().map(|note| format!("- {}\n", plain(&note.sentence))).collect();
    (!list.is_empty())
        .then(|| format!("What the network did, from tick {from} to {to}:\n\n{list}\n"))
}

/// Markdown with the link, the changed settings, the network's troubles and the explanation of one frame. With no link, it
/// asks for the scenario to be attached as a file.
pub fn bug_report(scenario: &Scenario, link: Option<&str>, explanation: &Explanation) -> String {
    let Explanation { tick, time, view, character, headline, .. } = explanation;
    let mut out = format!("### {}\n\n", plain(scenario.name().unwrap_or("Movement bug")));
    if let Some(note) = &scenario.document.presentation.note {
        out.extend(note.lines().map(|line| format!("> {}  \n", plain(line))));
        out.push('\n');
    }
    for annotation in scenario.document.annotations.iter().filter(|each| !each.text.is_empty()) {
        let from =
            annotation.first_tick.map(|tick| format!(", from tick {tick}")).unwrap_or_default();
        writeln!(out, "Marked in the picture{from}: {}\n", plain(&annotation.text)).ok();
    }
    match link {
        Some(link) => writeln!(out, "[Replay it in SweepLab](<{link}>)\n"),
        None => {
            writeln!(out, "The scenario is too large for a link, so it is attached as a file.\n")
        }
    }
    .ok();
    let (view, character) = (plain(view), plain(character));
    writeln!(out, "At tick {tick} ({time:.3} s), for {character} in view {view}: **{headline}**\n")
        .ok();
    writeln!(out, "{}", settings_table(scenario)).ok();
    #[cfg(feature = "tools")]
    out.push_str(&network_section(scenario, explanation).unwrap_or_default());
    if !explanation.updates.is_empty() {
        writeln!(out, "```text\n{}```\n", explanation.tree()).ok();
    }
    let rules = if scenario.rules() == Rules::Unreal { "Unreal-style" } else { "guarded" };
    let (version, rate) = (env!("CARGO_PKG_VERSION"), scenario.tick_rate());
    out + &format!("SweepLab {version}, at {rate} Hz, under {rules} rules.\n")
}
