//! Pasted text is read as settings, and as a game's log.
#![no_main]

use sweeplab::movement::Params;
use sweeplab::tools::compare::Log;
use sweeplab::tools::settings::Pasted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(pasted) = Pasted::read(bytes) {
        pasted.used();
        pasted.left(&pasted.over(Params::default()));
    }
    Log::read(bytes).ok();
});
