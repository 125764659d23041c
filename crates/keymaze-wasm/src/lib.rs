//! The library's JSON calls, for JavaScript. Requests, answers and errors all cross as JSON text.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use keymaze::calls::{Answer, package, studio};
use keymaze::{Limits, Resolver};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

/// What one of the studio's requests may use.
const STUDIO_TIME: Duration = Duration::from_secs(3);
const STUDIO_MEMORY: usize = 256 << 20;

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
    let options = serde_json::from_str(options).unwrap_or_default();
    let answer = package::call(name, input, options, Arc::new(files));
    answer.map(|answer| answer.to_string()).map_err(|error| error.to_string())
}

/// Makes one of the studio's calls, and gives the body that its server would.
#[wasm_bindgen(js_name = callStudio)]
pub fn call_studio(name: &str, request: &str) -> Result<Vec<u8>, String> {
    let limits = Limits::default().with_timeout(STUDIO_TIME).with_memory(STUDIO_MEMORY);
    match studio::call(name, serde_json::from_str(request).unwrap_or_default(), &limits) {
        Ok(Answer::Json(fields)) => Ok(fields.to_string().into()),
        Ok(Answer::File(bytes)) => Ok(bytes),
        Err(refusal) => Err(json!({"error": refusal.to_string(), "status": refusal.status()}).to_string()),
    }
}
