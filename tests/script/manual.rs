//! `docs/scripts.md` agrees with the code. `UPDATE_DOCS=1` writes its tables again.

use crate::support::{AUTHORITY, corrections, start, watch};
use crate::{lagged, play};
use serde_json::{Value, json};
use sweeplab::DVec3;
use sweeplab::script::{ScriptItem, ScriptItemKind, reference};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scripts.md");

fn row(item: &ScriptItem) -> String {
    let ScriptItem { signature, unreal_name, doc, .. } = item;
    match item.kind {
        ScriptItemKind::Hook => format!("| `{signature}` | `{unreal_name}` | {doc} |\n"),
        _ => {
            format!("| `{signature}`{} | {doc} |\n", if item.writable { ", writable" } else { "" })
        }
    }
}

#[test]
fn the_tables_list_the_whole_api() {
    let written = std::fs::read_to_string(PATH).unwrap();
    let mut page = written.clone();
    for group in reference().chunk_by(|a, b| a.group == b.group) {
        let head = match group[0].kind {
            ScriptItemKind::Hook => "| Hook | Unreal's | When it runs |\n| --- | --- | --- |\n",
            _ => "| Name | Meaning |\n| --- | --- |\n",
        };
        let mark = format!("<!-- {} -->\n", group[0].group);
        let from = page.find(&mark).expect(&mark) + mark.len();
        let to = from + page[from..].find("<!-- end -->").unwrap();
        page.replace_range(
            from..to,
            &(head.to_owned() + &group.iter().map(row).collect::<String>()),
        );
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(PATH, page).unwrap();
    }
    assert!(written == page, "run UPDATE_DOCS=1 cargo test --test script manual");
}

/// Each fenced block's language and text.
fn blocks() -> Vec<(String, String)> {
    let page = std::fs::read_to_string(PATH).unwrap();
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.map(|(language, text)| (language.into(), text.into())).collect()
}

/// Each example that is meant to be right, as a script.
pub fn examples() -> Vec<Value> {
    scripts(false)
}

pub fn wrong_example() -> Value {
    scripts(true).remove(0)
}

fn scripts(wrong: bool) -> Vec<Value> {
    let blocks = blocks();
    let sources = blocks
        .windows(2)
        .filter(|pair| pair[1].0 == "rhai" && pair[1].1.contains("// Wrong") == wrong);
    let script = |pair: &[(String, String)]| {
        let declared = serde_json::from_str(&pair[0].1)
            .ok()
            .filter(|value: &Value| value["version"].is_null());
        let mut script = declared.unwrap_or(json!({}));
        script["source"] = pair[1].1.as_str().into();
        script
    };
    sources.map(script).collect()
}

#[test]
fn the_first_scenario_holds() {
    let verdicts = start(&serde_json::from_str(&blocks()[0].1).unwrap()).run();
    assert_eq!(
        verdicts.iter().map(|verdict| verdict.failure.clone()).collect::<Vec<_>>(),
        [None, None]
    );
}

#[test]
fn every_example_changes_the_run_and_is_predicted() {
    assert!(examples().len() >= 9);
    for (script, rate) in examples().iter().flat_map(|script| [(script, 60.0), (script, 144.0)]) {
        let mut document = lagged(script, rate, 20.0);
        assert_eq!(corrections(&play(&document)), 0, "at {rate} Hz: {}", script["source"]);
        let scripted = mean_position(&document);
        document["script"]["source"] = "".into();
        assert_ne!(scripted, mean_position(&document), "{}", script["source"]);
    }
}

fn mean_position(document: &Value) -> DVec3 {
    let mut sum = DVec3::ZERO;
    let run = watch(document, |run| sum += run.world(AUTHORITY).state(0).position);
    sum / run.tick() as f64
}
