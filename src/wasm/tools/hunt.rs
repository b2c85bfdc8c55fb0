//! The hunt and the minimizer, for a worker.

use crate::scenario::{Fault, Scenario};
use crate::tools::{self, Size};
use glam::DVec3;
use js_sys::Function;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Finding {
    fault: Fault,
    title: &'static str,
    position: DVec3,
    summary: String,
    reason: Option<String>,
    shape: Option<String>,
    reached: bool,
    /// Its scenario without the level, which may be large. `onLevelOf` puts that back.
    run: String,
}

#[derive(Serialize, Tsify)]
pub struct HuntReport {
    findings: Vec<Finding>,
    ticks: u64,
    area: f64,
    /// Where feet stood, once for each patch of ground.
    ground: Vec<DVec3>,
    /// A patch's width.
    patch: f64,
}

#[derive(Serialize, Tsify)]
pub struct Minimized {
    scenario: String,
    before: Size,
    after: Size,
    failure: String,
    reason: Option<String>,
}

fn tell(listener: &Function, news: &impl Serialize) {
    if let Ok(news) = serde_wasm_bindgen::to_value(news) {
        drop(listener.call1(&JsValue::NULL, &news));
    }
}

#[wasm_bindgen(unchecked_return_type = "HuntReport")]
pub fn hunt(
    scenario: &str,
    ticks: u32,
    seed: u32,
    progress: &Function,
) -> Result<JsValue, JsError> {
    let scenario = Scenario::from_json(scenario)?;
    let report = tools::hunt(&scenario, ticks.into(), seed.into(), |news| tell(progress, &news))?;
    let plain = |mut finding: tools::Finding| {
        finding.scenario.document.level = Default::default();
        Finding {
            fault: finding.fault,
            title: tools::hunt::title(finding.fault),
            position: finding.position,
            summary: finding.summary,
            reason: finding.reason,
            shape: finding.shape,
            reached: finding.reached,
            run: finding.scenario.to_json(),
        }
    };
    Ok(serde_wasm_bindgen::to_value(&HuntReport {
        findings: report.findings.into_iter().map(plain).collect(),
        ticks: report.ticks,
        area: report.area,
        ground: report.ground,
        patch: 2.0 * scenario.document.characters[0].resolved_params(None)?.capsule_radius,
    })?)
}

/// Gives a finding's run with the level of the scenario that was hunted.
#[wasm_bindgen(js_name = onLevelOf)]
pub fn on_level_of(run: &str, hunted: &str) -> Result<String, JsError> {
    let mut scenario = Scenario::from_json(run)?;
    scenario.document.level = Scenario::from_json(hunted)?.document.level;
    Ok(scenario.to_json())
}

#[wasm_bindgen(unchecked_return_type = "Minimized")]
pub fn minimize(scenario: &str, progress: &Function) -> Result<JsValue, JsError> {
    let mut told = None;
    let result = tools::minimize(&Scenario::from_json(scenario)?, |size| {
        if told.replace(size) != Some(size) {
            tell(progress, &size);
        }
    })?;
    let tools::Minimized { scenario, before, after, failure, reason } = result;
    let scenario = scenario.to_json();
    Ok(serde_wasm_bindgen::to_value(&Minimized { scenario, before, after, failure, reason })?)
}
