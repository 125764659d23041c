//! A request that is not served: its HTTP status, and the message that the page shows.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use keymaze_studio as studio;
use serde::Serialize;

pub struct Refusal(pub StatusCode, pub String);

impl From<studio::Refusal> for Refusal {
    fn from(refusal: studio::Refusal) -> Self {
        let status = StatusCode::from_u16(refusal.status()).unwrap_or(StatusCode::BAD_REQUEST);
        Refusal(status, refusal.to_string())
    }
}

impl From<keymaze::Error> for Refusal {
    fn from(error: keymaze::Error) -> Self {
        studio::Refusal::from(error).into()
    }
}

#[derive(Serialize)]
struct Body {
    error: String,
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(Body { error: self.1 })).into_response()
    }
}

/// Rewords what the HTTP library refuses by itself, in plain text and before any route has seen it.
pub async fn in_own_words(response: Response) -> Response {
    let is_json = response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    let message = match response.status() {
        status if is_json || !status.is_client_error() => return response,
        StatusCode::PAYLOAD_TOO_LARGE => {
            "the file is past the studio's limit of 8 MiB; use the command for it"
        }
        _ => "the request is not one that the studio's page makes",
    };
    Refusal(response.status(), message.into()).into_response()
}
