//! The routes that are the library's JSON calls.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use keymaze::Limits;
use keymaze_studio::{Answer, call};
use serde_json::Value;

use super::refusal::Refusal;
use super::work::Work;

pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    // These two are quick, and do not queue behind searches.
    let quick = Router::new()
        .route("/api/setup", get(async || respond("setup", Value::Null, &Limits::default())))
        .route("/api/tiles", post(async |Json(request)| respond("tiles", request, &Limits::default())));
    let names = ["solve", "analyze", "check", "mend", "play", "advice", "generate", "blame", "export"];
    names.into_iter().fold(quick, |router, name| {
        let handler = move |Extension(work): Extension<Work>, Json(request)| {
            work.run(move |limits| respond(name, request, limits))
        };
        router.route(&format!("/api/{name}"), post(handler))
    })
}

fn respond(name: &str, request: Value, limits: &Limits) -> Result<Response, Refusal> {
    Ok(match call(name, request, limits)? {
        Answer::Json(text) => ([(header::CONTENT_TYPE, "application/json")], text).into_response(),
        Answer::File(bytes) => bytes.into_response(),
    })
}
