//! Causes that are no setting: what the game's own events do, a stall, and a clock that runs wrong.

use super::Factor;
use super::outcome::Scales;
use super::trials::Trials;
use crate::movement::ParamInfo;
use crate::scenario::Document;
use crate::scenario::events::EventSpec;
use crate::scenario::settings::listed_name;

/// They count for more than a setting that does as much, since someone put them in the scenario.
const WEIGHT: f64 = 2.0;

/// Settings that the game's events change, of which so many are tried.
const MOST_SETTINGS: usize = 12;

/// Each takes one kind of thing out of an event, and gives whether it was there.
type Omission = fn(&mut EventSpec) -> bool;

const DEEDS: [(&str, Omission); 8] = [
    ("launch", |event| event.launch.take().is_some()),
    ("teleport", |event| event.teleport.take().is_some()),
    ("impulse", |event| event.impulse.take().is_some()),
    ("force", |event| event.force.take().is_some()),
    ("write to Velocity", |event| event.velocity.take().is_some()),
    ("change of mode", |event| event.mode.take().is_some()),
    ("start of root motion", |event| event.play.take().is_some()),
    ("end of root motion", |event| std::mem::take(&mut event.stop)),
];

struct Variant {
    label: String,
    change: String,
    document: Document,
}

/// Without some part of each event after `since`, if any event has it.
fn without(
    document: &Document,
    since: f64,
    omit: &dyn Fn(&mut EventSpec) -> bool,
) -> Option<Document> {
    let (mut changed, mut found) = (document.clone(), false);
    for event in changed.events.iter_mut().filter(|event| event.at >= since || event.when.is_some())
    {
        found |= omit(event);
    }
    found.then_some(changed)
}

fn of_events(document: &Document, since: f64) -> Vec<Variant> {
    let mut names = Vec::new();
    for (name, _) in document.events.iter().flat_map(|event| &event.params.0) {
        names.extend(listed_name(name).filter(|name| !names.contains(name)));
    }
    let setting = |name: &str| {
        let document = without(document, since, &|event| event.params.forget(name))?;
        let label = ParamInfo::find(name).ok()?.label().into();
        Some(Variant { label, change: "leaving out the game's changes to it".into(), document })
    };
    let deed = |(noun, omit): (&str, Omission)| {
        let document = without(document, since, &omit)?;
        Some(Variant {
            label: format!("The game's {noun}"),
            change: "leaving it out".into(),
            document,
        })
    };
    names
        .into_iter()
        .take(MOST_SETTINGS)
        .filter_map(setting)
        .chain(DEEDS.into_iter().filter_map(deed))
        .collect()
}

fn of_clocks(document: &Document) -> Vec<Variant> {
    let variant = |label: &str, change: &str, edit: fn(&mut Document) -> bool| {
        let mut document = document.clone();
        edit(&mut document).then(|| Variant {
            label: label.into(),
            change: change.into(),
            document,
        })
    };
    let all = [
        variant("The client's clock", "running it at the server's pace", |document| {
            let clients = document.network.iter_mut().flat_map(|network| &mut network.clients);
            clients.filter_map(|client| client.clock_scale.take()).count() > 0
        }),
        variant("The hitch", "leaving it out", |document| {
            let clients = document.network.iter_mut().flat_map(|network| &mut network.clients);
            let all = clients.map(|client| &mut client.hitches).chain([&mut document.hitches]);
            all.map(|hitches| std::mem::take(hitches).len()).sum::<usize>() > 0
        }),
    ];
    all.into_iter().flatten().collect()
}

pub fn search(trials: &Trials, scales: &Scales) -> Vec<Factor> {
    let (document, since) = trials.document_and_start();
    let factor = |Variant { label, change, document }| {
        let run = trials.run_from_spawn(&document)?;
        let (difference, outcome) = scales.difference(trials.baseline(), &run);
        let sentence = format!("{label}: {change} {}.", scales.effect(outcome, &run));
        Some(Factor { label, sentence, weight: WEIGHT * difference, what_if: None })
    };
    of_events(document, since).into_iter().chain(of_clocks(document)).filter_map(factor).collect()
}
