//! The npm package's calls. Options, answers and errors all cross as JSON text.

mod functions;
mod options;
#[cfg(test)]
mod schema;
mod thrown;

use std::path::Path;
use std::sync::Arc;

use keymaze::Resolver;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// An object whose `read` gives the bytes of a file. It must not throw.
    #[derive(Debug)]
    pub type Files;

    #[wasm_bindgen(method)]
    fn read(this: &Files, path: &str) -> Option<Vec<u8>>;
}

impl Resolver for Files {
    fn read(&self, path: &Path) -> Option<Vec<u8>> {
        Files::read(self, &path.to_string_lossy())
    }
}

/// Calls one of the package's functions.
#[wasm_bindgen(js_name = callPackage)]
pub fn call_package(name: &str, input: &[u8], options: &str, files: Files) -> Result<String, String> {
    functions::call(name, input, options, Arc::new(files)).map_err(thrown::fields_of)
}
