//! Writes the JavaScript bindings and TypeScript types of a wasm module.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

/// The standard library's functions that report a failed check, such as an index out of range.
const REPORTERS: [&str; 9] = [
    "::panic_bounds_check",
    "::slice_index_fail",
    "::slice_error_fail",
    "::unwrap_failed",
    "::expect_failed",
    "::panicking::panic",
    "::raw_vec::handle_error",
    "::handle_alloc_error",
    "::assert_failed",
];

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [module, folder, name, flags @ ..] = arguments.as_slice() else {
        return Err("Usage: bindgen MODULE FOLDER NAME [--bare-traps]".into());
    };
    let mut output = Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .generate_output()?;
    // The checks stay, and still stop the program. Only the file and line that each would print go.
    if flags == ["--bare-traps"] {
        for function in output.wasm_mut().funcs.iter_mut() {
            let name = function.name.as_deref().unwrap_or_default();
            if REPORTERS.iter().any(|reporter| name.ends_with(reporter)) {
                let mut body = function.kind.unwrap_local_mut().builder_mut().func_body();
                body.instrs_mut().clear();
                body.unreachable();
            }
        }
    }
    Ok(output.emit(folder)?)
}
