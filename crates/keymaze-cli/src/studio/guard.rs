//! Lets through only what the studio's own page could have sent, so that no other site can use the server,
//! not even by pointing a name of its own at this machine. The secret keeps out the machine's other users.

use axum::extract::{Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::refusal::Refusal;
use super::secret::Secret;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

pub async fn guard(State(secret): State<Secret>, request: Request, next: Next) -> Response {
    if !is_from_own_page(request.headers()) {
        let message = "the studio answers only its own page, at 127.0.0.1 or localhost";
        return Refusal(StatusCode::FORBIDDEN, message.into()).into_response();
    }
    if request.uri().path().starts_with("/api/") && !bears(&secret, request.headers()) {
        let message =
            "expected the secret of this studio's folder; open the address that `keymaze studio` printed";
        let challenge = [(header::WWW_AUTHENTICATE, "Bearer")];
        return (challenge, Refusal(StatusCode::UNAUTHORIZED, message.into())).into_response();
    }
    let mut response = next.run(request).await;
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "strict-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn bears(secret: &Secret, headers: &HeaderMap) -> bool {
    let token =
        headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    token.is_some_and(|token| secret.is(token))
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
