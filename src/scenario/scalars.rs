//! Reads one string or number of JSON whose syntax has been checked.

pub use reader::{number, text};

/// The small wasm modules use JavaScript's reader, which gives the same bits and saves each over 10 kB.
#[cfg(all(target_arch = "wasm32", feature = "wasm", not(feature = "tools")))]
mod reader {
    pub fn text(json: &str) -> Option<String> {
        js_sys::JSON::parse(json).ok()?.as_string()
    }

    pub fn number(json: &str) -> Option<f64> {
        Some(js_sys::parse_float(json)).filter(|number| number.is_finite())
    }
}

#[cfg(not(all(target_arch = "wasm32", feature = "wasm", not(feature = "tools"))))]
mod reader {
    pub fn text(json: &str) -> Option<String> {
        serde_json::from_str(json).ok()
    }

    pub fn number(json: &str) -> Option<f64> {
        serde_json::from_str(json).ok()
    }
}
