//! The studio's calls, for the static site. They are a module of their own, which the package need not carry.

use std::time::Duration;

use keymaze::Limits;
use keymaze::frontend::printable_json;
use keymaze_studio::Answer;
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

/// What one call may use.
const TIME: Duration = Duration::from_secs(3);
const MEMORY: usize = 256 << 20;

#[derive(Serialize)]
struct Refused {
    error: String,
    /// That of HTTP.
    status: u16,
}

/// Makes one of the studio's calls, and gives the body that its server would.
#[wasm_bindgen(js_name = callStudio)]
pub fn call_studio(name: &str, request: &str) -> Result<Vec<u8>, String> {
    let limits = Limits::default().with_timeout(TIME).with_memory(MEMORY);
    match keymaze_studio::call(name, serde_json::from_str(request).unwrap_or_default(), &limits) {
        Ok(Answer::Json(text)) => Ok(text.into()),
        Ok(Answer::File(bytes)) => Ok(bytes),
        Err(refusal) => {
            Err(printable_json(&Refused { error: refusal.to_string(), status: refusal.status() }))
        }
    }
}
