//! The bytes are read as a level of whichever format they look like.
#![no_main]

use sweeplab::movement::Params;
use sweeplab::tools::import::{Import, Options};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let beside = &mut |_: &str| Ok(bytes.to_vec());
    if let Ok(import) = Import::read("level", bytes, Options::default(), beside) {
        import.scenario(&Params::default()).ok();
    }
});
