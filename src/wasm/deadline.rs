//! Keeps long work to a deadline. This is the only place that reads a clock.

use wasm_bindgen::JsCast;
use web_sys::Performance;

/// Milliseconds that a slice of work should take, so that a deadline is missed by little.
const SLICE: f64 = 2.0;

/// Quick frames may be followed by slow ones.
const MAX_FRAMES: u64 = 64;

thread_local! {
    // A page, a worker and Node all have it under this name.
    static PERFORMANCE: Performance = js_sys::Reflect::get(&js_sys::global(), &"performance".into())
        .expect("the global object can be read")
        .unchecked_into();
}

fn now() -> f64 {
    PERFORMANCE.with(Performance::now)
}

/// Cuts one kind of work into slices, of a size that it learns, since a frame may take any time.
pub struct Slices {
    frames: u64,
}

impl Default for Slices {
    fn default() -> Self {
        Self { frames: 1 }
    }
}

impl Slices {
    /// Calls `slice` with a number of frames until it has a result, or `performance.now()` has
    /// passed the deadline. It is called at least once.
    pub fn run<T, E>(
        &mut self,
        deadline: f64,
        mut slice: impl FnMut(u64) -> Result<Option<T>, E>,
    ) -> Result<Option<T>, E> {
        let mut began = now();
        loop {
            if let Some(result) = slice(self.frames)? {
                return Ok(Some(result));
            }
            let ended = now();
            self.frames = if ended - began < SLICE {
                MAX_FRAMES.min(self.frames * 2)
            } else {
                self.frames.div_ceil(2)
            };
            if ended >= deadline {
                return Ok(None);
            }
            began = ended;
        }
    }
}
