//! A run that the page plays, changes and rewinds. After any of these calls, `status` says what
//! has come of it.

use super::deadline::Slices;
use super::views::Status;
use super::{from_js, to_js};
use crate::movement::StepError;
use crate::session::{self, Action, Direction, Seek};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Session {
    pub(super) inner: session::Session,
    seeking: Slices,
    surveying: Slices,
}

impl Session {
    pub(super) fn of(inner: session::Session) -> Self {
        Self { inner, seeking: Slices::default(), surveying: Slices::default() }
    }
}

/// A frame that could not be finished. The page knows it by its name, and stops the run.
pub(super) fn stopped(error: StepError) -> JsValue {
    let stop = js_sys::Error::new(&error.to_string());
    stop.set_name(if error == StepError::OverBudget { "TooHeavy" } else { "Stopped" });
    stop.into()
}

/// A deadline is a time of `performance.now()`.
#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(unchecked_return_type = "Status")]
    pub fn status(&mut self) -> JsValue {
        to_js(&Status::take(&mut self.inner))
    }

    pub fn step(&mut self) -> Result<(), JsValue> {
        self.inner.step().map_err(stopped)
    }

    #[wasm_bindgen(js_name = setGoal)]
    pub fn set_goal(&mut self, tick: u32) {
        self.inner.set_goal(tick.into());
    }

    /// Simulates toward the goal. Throws, and stops short, if memory would run out.
    pub fn seek(&mut self, deadline: f64) -> Result<(), JsValue> {
        let slice = |frames| {
            self.inner.seek(frames).map(|seek| Some(seek).filter(|&seek| seek != Seek::Underway))
        };
        if self.seeking.run(deadline, slice).map_err(stopped)? != Some(Seek::TooLong) {
            return Ok(());
        }
        let tick = self.inner.shown_tick();
        Err(JsError::new(&format!(
            "This run is too long for a page to keep, so it stops at tick {tick}. The sweeplab command runs all of it."
        ))
        .into())
    }

    /// Simulates the rest of the timeline and the ghosts. Gives whether that is done.
    pub fn survey(&mut self, deadline: f64) -> Result<bool, JsValue> {
        let slice = |frames| self.inner.survey(frames).map(|done| done.then_some(()));
        Ok(self.surveying.run(deadline, slice).map_err(stopped)?.is_some())
    }

    #[wasm_bindgen(js_name = showGhosts)]
    pub fn show_ghosts(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Variant[]")] variants: &JsValue,
    ) -> Result<(), JsError> {
        Ok(self.inner.show_ghosts(&from_js::<Vec<_>>(variants)?)?)
    }

    /// Gives whether it replaced a recorded future.
    pub fn apply(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Command")] command: &JsValue,
    ) -> Result<bool, JsError> {
        Ok(self.inner.apply(&from_js(command)?)?)
    }

    #[wasm_bindgen(js_name = setWhatIf)]
    pub fn set_what_if(
        &mut self,
        name: &str,
        #[wasm_bindgen(unchecked_param_type = "ParamValue")] value: &JsValue,
        from: Option<f64>,
    ) -> Result<(), JsError> {
        Ok(self.inner.set_what_if_from(name, &from_js(value)?, from)?)
    }

    #[wasm_bindgen(js_name = keepWhatIf)]
    pub fn keep_what_if(&mut self) -> Result<(), JsError> {
        Ok(self.inner.keep_what_if()?)
    }

    #[wasm_bindgen(js_name = revertWhatIf)]
    pub fn revert_what_if(&mut self) -> Result<(), JsError> {
        Ok(self.inner.revert_what_if()?)
    }

    /// Gives whether any play was set aside.
    pub fn reset(&mut self) -> Result<bool, JsError> {
        Ok(self.inner.reset()?)
    }

    #[wasm_bindgen(js_name = setFix)]
    pub fn set_fix(&mut self, on: bool) -> Result<(), JsError> {
        Ok(self.inner.set_fix(on)?)
    }

    /// Gives whether it was a stretch of play that was undone.
    pub fn undo(&mut self) -> Result<bool, JsError> {
        Ok(self.inner.take_step(Direction::Undo)? == Some(Action::Play))
    }

    pub fn redo(&mut self) -> Result<(), JsError> {
        Ok(self.inner.take_step(Direction::Redo).map(drop)?)
    }

    #[wasm_bindgen(js_name = cancelStep)]
    pub fn cancel_step(&mut self) -> Result<(), JsError> {
        Ok(self.inner.cancel_step()?)
    }
}
