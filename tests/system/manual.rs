//! The manual agrees with the code. `UPDATE_DOCS=1 cargo test manual` rewrites the settings page.

use crate::support::*;
use std::fmt::Write;
use sweeplab::movement::{ParamInfo, ParamValue, Params};

fn path(relative: &str) -> String {
    format!("{}/{relative}", env!("CARGO_MANIFEST_DIR"))
}

fn read(relative: &str) -> String {
    std::fs::read_to_string(path(relative)).unwrap()
}

fn row(info: &ParamInfo) -> String {
    let default = match info.get(&Params::default()) {
        ParamValue::Number(number) => format!("{} {}", (number * 1e4).round() / 1e4, info.unit),
        ParamValue::Flag(flag) => flag.to_string(),
        ParamValue::Choice(word) => format!("`{word}`"),
        other => other.to_string(),
    };
    let unreal = if info.unreal_name.is_empty() {
        "Our own".into()
    } else {
        format!("`{}`", info.unreal_name)
    };
    format!("| {unreal} | `{}` | {} | {} |", info.name, default.trim_end(), info.meaning)
}

#[test]
fn the_settings_page_lists_every_setting() {
    let mut page = String::from(
        "# Settings\n\nA scenario's `params` take either name. Defaults are Unreal's class defaults, which its project \
         templates override.\nThis page is written from `src/movement/params/table.rs` by `UPDATE_DOCS=1 cargo test manual`.\n",
    );
    for group in ParamInfo::all().chunk_by(|a, b| a.group == b.group) {
        writeln!(
            page,
            "\n## {}\n\n| Unreal | Ours | Default | Meaning |\n| --- | --- | --- | --- |",
            group[0].group
        )
        .unwrap();
        group.iter().for_each(|info| writeln!(page, "{}", row(info)).unwrap());
    }
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path("docs/settings.md"), &page).unwrap();
    }
    assert!(read("docs/settings.md") == page, "run UPDATE_DOCS=1 cargo test manual");
}

#[test]
fn every_function_in_the_tables_is_where_they_say() {
    for (page, folder) in [("docs/movement.md", "src/movement"), ("docs/network.md", "src/net")] {
        let text = read(page);
        let rows: Vec<_> = text.lines().filter(|line| line.ends_with(".rs` |")).collect();
        assert!(rows.len() > 10);
        for row in rows {
            let cells: Vec<_> = row.split('|').collect();
            let source = read(&format!("{folder}/{}", cells[3].trim().trim_matches('`')));
            for name in cells[2].split('`').skip(1).step_by(2) {
                let declared = [format!("fn {name}("), format!("struct {name} ")];
                assert!(
                    declared.iter().any(|form| source.contains(form)),
                    "{name} in {}",
                    cells[3]
                );
            }
        }
    }
}

#[test]
fn the_example_scenario_holds() {
    let text = read("docs/scenarios.md");
    let example = text.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let verdicts = start(&serde_json::from_str(example).unwrap()).run();
    assert!(verdicts.len() == 2 && verdicts.iter().all(|verdict| verdict.failure.is_none()));
}
