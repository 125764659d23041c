//! Lets through only what the studio's own page could have sent, so that no other site can use the server,
//! not even by pointing a name of its own at this machine.

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

pub async fn guard(request: Request, next: Next) -> Response {
    if !is_from_own_page(request.headers()) {
        let message = "the studio answers only its own page, at 127.0.0.1 or localhost";
        return Refusal(StatusCode::FORBIDDEN, message.into()).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The host must be this machine, on any port since one may be forwarded. Any origin must be that very address.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let Some(host) = headers.get(header::HOST).and_then(|host| Authority::try_from(host.as_bytes()).ok())
    else {
        return false;
    };
    let is_loopback =
        ["127.0.0.1", "localhost", "[::1]"].iter().any(|own| host.host().eq_ignore_ascii_case(own));
    let address = host.as_str().strip_suffix(":80").unwrap_or(host.as_str());
    is_loopback && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{address}"))
}
