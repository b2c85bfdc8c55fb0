//! The bytes are read as a link, and as a link's payload under a good checksum.
#![no_main]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sweeplab::share::Shared;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    Shared::from_link(&String::from_utf8_lossy(bytes)).ok();
    let body = URL_SAFE_NO_PAD.encode(bytes);
    let checksum = body
        .bytes()
        .fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    let Ok(shared) = Shared::from_link(&format!("#v1.{body}.{checksum:08x}")) else { return };
    let Ok(again) = shared.to_link("") else { return };
    assert_eq!(Shared::from_link(&again).unwrap().scenario.to_json(), shared.scenario.to_json());
});
