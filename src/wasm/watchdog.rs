//! Stops a frame that would hang the page. The page cuts work into whole frames, and no limit on a
//! scenario can bound what one frame costs: a thousand characters may stand in one heap of triangles.

use std::cell::Cell;

/// Milliseconds that one frame may take.
const LIMIT: f64 = 4000.0;

/// Milliseconds. A longer gap between two looks at the clock may be a sleeping laptop, and counts as this.
const LONGEST_GAP: f64 = 1500.0;

/// Updates between looks at the clock. An ordinary frame has fewer, and never looks.
const UPDATES_A_LOOK: u32 = 8;

#[derive(Clone, Copy, Default)]
struct Watch {
    updates: u32,
    last_look: Option<f64>,
    spent: f64,
}

thread_local!(static WATCH: Cell<Watch> = Cell::default());

pub fn start_frame() {
    WATCH.take();
}

/// Called before each update of a character. Past the limit it throws, which ends the session.
pub fn count_update() {
    let mut watch = WATCH.get();
    watch.updates += 1;
    if watch.updates.is_multiple_of(UPDATES_A_LOOK) {
        let now = js_sys::Date::now();
        watch.spent += (now - watch.last_look.replace(now).unwrap_or(now)).min(LONGEST_GAP);
    }
    WATCH.set(watch);
    if watch.spent > LIMIT {
        start_frame();
        let error = js_sys::WebAssembly::RuntimeError::new(
            "one frame of this scenario takes too long for a page",
        );
        error.set_name("TooHeavy");
        wasm_bindgen::throw_val(error.into());
    }
}
