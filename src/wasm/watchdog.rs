//! Stops a frame that would hang the page. The page cuts work into whole frames, and no limit on a
//! scenario can bound what one frame costs: a thousand characters may stand in one heap of triangles.

use std::cell::Cell;

/// Milliseconds that one frame may take.
const LIMIT: f64 = 4000.0;

/// Milliseconds. A longer gap between two looks at the clock may be a sleeping laptop, and counts as this.
const LONGEST_GAP: f64 = 1500.0;

/// Work between looks at the clock, in pieces of the level tested. An ordinary frame never looks.
const WORK_A_LOOK: u32 = 5000;

/// What an update or a query counts as, however few pieces it tests.
const WORK_A_CHECK: u32 = 50;

#[derive(Clone, Copy, Default)]
struct Watch {
    work: u32,
    last_look: Option<f64>,
    spent: f64,
}

thread_local!(static WATCH: Cell<Watch> = Cell::default());

pub fn start_frame() {
    WATCH.take();
}

pub fn count_piece() {
    WATCH.set(Watch { work: WATCH.get().work.saturating_add(1), ..WATCH.get() });
}

/// Called before each update of a character, and each of its queries. Past the limit it throws,
/// which ends the session.
pub fn check() {
    let mut watch = WATCH.get();
    watch.work = watch.work.saturating_add(WORK_A_CHECK);
    if watch.work >= WORK_A_LOOK {
        watch.work = 0;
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
