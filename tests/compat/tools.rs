//! `tools`. Never edit this file: see main.rs.

use crate::scenarios::{holds, start, step};
use crate::{FLOOR_OBJ, SLOTTED_FLOOR, assert_near, step_scenario};
use sweeplab::DVec3;
use sweeplab::movement::{Mode, ParamValue, Params};
use sweeplab::scenario::{Fault, Scenario};
use sweeplab::tools::compare::{self, Align, Comparison, Divergence, Log, write_csv};
use sweeplab::tools::import::{self, Beside, Format, Import, Summary, UpAxis};
use sweeplab::tools::settings::{self, Pasted, Setting, THIRD_PERSON, params_of, to_cpp};
use sweeplab::tools::{
    Finding, HuntProgress, HuntReport, Minimized, ReadError, Size, Threshold, find_threshold, hunt,
    minimize, prepare,
};

#[test]
fn preparing() {
    let text = step_scenario(40.0).replace("\"hero\",", "\"hero\", \"mode\": \"nav_walking\",");
    let scenario = Scenario::from_json(&text).unwrap();
    assert!(scenario.needs_baking());
    let mut simulation = start(prepare(scenario).unwrap());
    simulation.step();
    assert_eq!(simulation.frame(0, 0).mode, Mode::NavWalking);
}

#[test]
fn importing() {
    let mut options = import::Options::default();
    (options.unit, options.up) = (Some(100.0), Some(UpAxis::Y));
    let beside: &mut Beside<'_> = &mut |name: &str| Err(format!("no {name}"));
    let level = Import::read("floor.obj", FLOOR_OBJ.as_bytes(), options, beside).unwrap();
    let Summary { format, unit, up, size, shapes, triangles, notes, .. } = level.summary().clone();
    assert_eq!((format, unit, up, shapes, triangles), (Format::Obj, 100.0, UpAxis::Y, 1, 2));
    assert_eq!((size.max_element(), size.z), (2000.0, 0.0));
    let _: Vec<String> = notes;
    let mut simulation = start(level.scenario(&Params::default()).unwrap());
    simulation.run();
    assert_near(simulation.frame(0, 0).position.z, 90.15);
    let refused: ReadError = Import::read("empty.glb", b"", options, beside).unwrap_err();
    assert!(!refused.to_string().is_empty() && import::MAX_BYTES >= 400_000_000);
}

#[test]
fn pasting_settings() {
    let pasted = Pasted::read(b"MaxStepHeight=50\nMaxWalkSpeed=fast\n").unwrap();
    let Setting { line, name, value, remark, .. } = pasted.used().remove(0);
    assert_eq!((line, &*name, &*value), (Some(1), "MaxStepHeight", "50 cm"));
    let _: String = remark;
    assert_eq!(pasted.ignored()[0].line, Some(2));
    assert!(pasted.left(&Params::default()).iter().any(|setting| setting.name == "JumpZVelocity"));
    let applied = pasted.apply(&step(46.0), 0, false).unwrap();
    let params = params_of(&applied, 0).unwrap();
    assert_eq!(params, pasted.over(Params::default()));
    assert!(holds(applied) && to_cpp(&params).contains("MaxStepHeight = 50"));
    let template = Pasted::read(THIRD_PERSON.as_bytes()).unwrap();
    assert_eq!(template.over(Params::default()).max_walk_speed, 500.0);
    assert!(settings::MAX_BYTES >= 16_000_000);
}

#[test]
fn comparing_with_a_log() {
    let (mut csv, mut simulation) = (Vec::new(), start(step(40.0)));
    for _ in 0..=90 {
        write_csv(&simulation, &mut csv).unwrap();
        simulation.step();
    }
    let log = Log::read(&csv).unwrap();
    let mut options = compare::Options::default();
    (options.tolerance, options.align, options.from_spawn) = (0.5, Align::Clock, false);
    (options.view, options.character) = (0, 0);
    let same = compare::compare(start(step(40.0)), &log, options).unwrap();
    assert_eq!((same.divergence, same.compared), (None, 91));
    let Comparison { verdict, divergence, notes, .. } =
        compare::compare(start(step(46.0)), &log, options).unwrap();
    let Divergence { time, tick, line, ours, theirs, difference, .. } = divergence.unwrap();
    assert_eq!(((time * 60.0).round() as u64, line as u64), (tick, tick + 2));
    assert!(theirs.z > ours.z + 1.0 && !difference.is_empty() && !verdict.is_empty());
    let _: Vec<String> = notes;
    assert!(compare::MAX_BYTES >= 200_000_000);
}

#[test]
fn solving_and_minimizing() {
    let Threshold { value, sentence, .. } =
        find_threshold(&start(step(46.0)), 0, "MaxStepHeight").unwrap();
    assert!(matches!(value, Some(ParamValue::Number(height)) if (height - 46.0).abs() < 0.5));
    assert!(sentence.contains("MaxStepHeight"));

    let mut reports = 0;
    let Minimized { scenario, before, after, failure, reason, .. } =
        minimize(&step(46.0), |_: Size| reports += 1).unwrap();
    let Size { shapes, triangles, characters, inputs, settings, seconds, .. } = before;
    assert_eq!((shapes, triangles, characters, inputs, settings, seconds), (4, 0, 1, 1, 0, 1.5));
    assert!(reports > 0 && after.shapes == 2 && !holds(scenario) && !failure.is_empty());
    assert!(reason.unwrap().contains("MaxStepHeight"));
}

#[test]
fn hunting() {
    let mut last = HuntProgress::default();
    let scenario = Scenario::from_json(SLOTTED_FLOOR).unwrap();
    let HuntReport { findings, ticks, area, ground, .. } =
        hunt(&scenario, 20_000, 1, |now| last = now).unwrap();
    assert!(
        ticks >= 20_000 && area > 0.0 && last.ticks > 0 && last.area > 0.0 && last.findings > 0
    );
    assert!(ground.iter().all(|place: &DVec3| place.x.abs() < 700.0));
    let through = findings.into_iter().find(|finding| finding.fault == Fault::ThroughGap).unwrap();
    let Finding { position, summary, reason, shape, reached, scenario, .. } = through;
    assert!(position.x.abs() < 100.0 && !summary.is_empty() && reached && !holds(scenario));
    let _: [Option<String>; 2] = [reason, shape];
}
