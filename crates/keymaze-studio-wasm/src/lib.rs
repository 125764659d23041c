//! The studio's calls, for the static site. They are a module of their own, which the package need not carry.

use std::time::Duration;

use keymaze::Limits;
use keymaze::calls::{Answer, studio};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

/// What one call may use.
const TIME: Duration = Duration::from_secs(3);
const MEMORY: usize = 256 << 20;

/// Makes one of the studio's calls, and gives the body that its server would.
#[wasm_bindgen(js_name = callStudio)]
pub fn call_studio(name: &str, request: &str) -> Result<Vec<u8>, String> {
    let limits = Limits::default().with_timeout(TIME).with_memory(MEMORY);
    match studio::call(name, serde_json::from_str(request).unwrap_or_default(), &limits) {
        Ok(Answer::Json(fields)) => Ok(fields.to_string().into()),
        Ok(Answer::File(bytes)) => Ok(bytes),
        Err(refusal) => Err(json!({"error": refusal.to_string(), "status": refusal.status()}).to_string()),
    }
}
