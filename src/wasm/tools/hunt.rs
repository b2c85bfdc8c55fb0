//! The hunt and the minimizer, for a worker.

use crate::scenario::Fault;
use crate::session::stored::{pack, unpack};
use crate::tools::{self, Size};
use crate::wasm::to_js;
use glam::DVec3;
use js_sys::{Function, Uint8Array};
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
    /// Its scenario without the level, which may be large. `Level.open` puts that back.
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
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint8Array")]
    scenario: Uint8Array,
    before: Size,
    after: Size,
    failure: String,
    reason: Option<String>,
}

fn tell(listener: &Function, news: &impl Serialize) {
    drop(listener.call1(&JsValue::NULL, &to_js(news)));
}

#[wasm_bindgen(unchecked_return_type = "HuntReport")]
pub fn hunt(
    scenario: &[u8],
    ticks: u32,
    seed: u32,
    progress: &Function,
) -> Result<JsValue, JsError> {
    let scenario = unpack(scenario)?;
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
    Ok(to_js(&HuntReport {
        findings: report.findings.into_iter().map(plain).collect(),
        ticks: report.ticks,
        area: report.area,
        ground: report.ground,
        patch: 2.0
            * scenario.document.with_live_settings().characters[0]
                .resolved_params(None)?
                .capsule_radius,
    }))
}

#[wasm_bindgen(unchecked_return_type = "Minimized")]
pub fn minimize(scenario: &[u8], progress: &Function) -> Result<JsValue, JsError> {
    let mut told = None;
    let result = tools::minimize(&unpack(scenario)?, |size| {
        if told.replace(size) != Some(size) {
            tell(progress, &size);
        }
    })?;
    let tools::Minimized { scenario, before, after, failure, reason } = result;
    let scenario = pack(&scenario)[..].into();
    Ok(to_js(&Minimized { scenario, before, after, failure, reason }))
}
