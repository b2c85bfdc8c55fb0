//! The hunt and the minimizer, for a worker.

use crate::scenario::{Fault, Scenario, to_text};
use crate::session;
use crate::session::stored::{pack, unpack};
use crate::sim::Simulation;
use crate::tools::{self, Size};
use crate::wasm::session::Session;
use crate::wasm::to_js;
use glam::DVec3;
use js_sys::{Function, Uint8Array};
use serde::Serialize;
use std::ops::ControlFlow;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct Finding {
    fault: Fault,
    title: &'static str,
    position: DVec3,
    summary: String,
    reason: Option<String>,
    cure: Option<String>,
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
    reason: Option<String>,
    finished: bool,
}

#[derive(Serialize, Tsify)]
pub struct MinimizeProgress {
    spent: f64,
    /// The smallest so far, if it has changed.
    best: Option<Minimized>,
}

#[wasm_bindgen]
impl Session {
    pub fn level(&self) -> Level {
        Level(self.inner.playback().simulation().clone())
    }

    /// Text that changes with the level, the spawns and the settings, and not with the input.
    pub fn setup(&self) -> String {
        let document = self.inner.playback().document().with_live_settings();
        let spawns: Vec<_> =
            document.characters.iter().map(|spec| (spec.position, &spec.params)).collect();
        to_text(&(self.inner.shared_run().borrow_mut().level_key(), document.tick_rate, spawns))
    }
}

/// A session's level as it once was, whatever has become of that session.
#[wasm_bindgen]
pub struct Level(Simulation);

#[wasm_bindgen]
impl Level {
    /// Opens a scenario with this level in place of its own.
    pub fn open(&self, text: &str) -> Result<Session, JsError> {
        let level = &self.0.scenario().document.level;
        let scenario =
            Scenario::from_json_with(text, &mut |document| document.level = level.clone())?;
        Ok(Session::of(session::Session::new(scenario, Some(&self.0))?))
    }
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
            cure: finding.cure,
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
            * scenario.document.with_live_settings().characters[0].own_params()?.capsule_radius,
    }))
}

#[wasm_bindgen(unchecked_return_type = "Minimized")]
pub fn minimize(scenario: &[u8], progress: &Function) -> Result<JsValue, JsError> {
    let mut told = (0, 0);
    let result = tools::minimize_until(&unpack(scenario)?, |news| {
        let now = (news.accepted, (100.0 * news.spent) as u32);
        let best = (now.0 != told.0).then(|| Minimized {
            scenario: pack(&news.scenario())[..].into(),
            before: news.before,
            after: news.size,
            reason: None,
            finished: false,
        });
        if std::mem::replace(&mut told, now) != now {
            tell(progress, &MinimizeProgress { spent: news.spent, best });
        }
        ControlFlow::Continue(())
    })?;
    let tools::Minimized { scenario, before, after, reason, finished, .. } = result;
    let scenario = pack(&scenario)[..].into();
    Ok(to_js(&Minimized { scenario, before, after, reason, finished }))
}
