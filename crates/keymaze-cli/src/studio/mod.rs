//! The studio's server: one page, and the library behind it.

mod calls;
mod files;
mod refusal;
mod work;
mod workspace;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Router};

use self::refusal::Refusal;
pub use self::work::Work;
use self::workspace::MAX_BYTES;
pub use self::workspace::Workspace;

const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

/// Each file of the page: its address, its type and its text.
const PAGE: [(&str, &str, &str); 10] = [
    ("/", "text/html", include_str!("page/index.html")),
    ("/style.css", "text/css", include_str!("page/style.css")),
    ("/main.js", "text/javascript", include_str!("page/main.js")),
    ("/server.js", "text/javascript", include_str!("page/server.js")),
    ("/draft.js", "text/javascript", include_str!("page/draft.js")),
    ("/brushes.js", "text/javascript", include_str!("page/brushes.js")),
    ("/board.js", "text/javascript", include_str!("page/board.js")),
    ("/play.js", "text/javascript", include_str!("page/play.js")),
    ("/answer.js", "text/javascript", include_str!("page/answer.js")),
    ("/files.js", "text/javascript", include_str!("page/files.js")),
];

pub fn listen(port: u16) -> std::io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// Serves until the process is stopped.
pub fn serve(listener: TcpListener, workspace: Workspace, work: Work) -> std::io::Result<()> {
    let port = listener.local_addr()?.port();
    let page = PAGE.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(
            path,
            get(async move || ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text)),
        )
    });
    let app = page
        .merge(calls::routes())
        .route("/api/files", get(files::list))
        .route("/api/file", get(files::open).post(files::save))
        .route("/api/read", post(files::read))
        .fallback(async || Refusal(StatusCode::NOT_FOUND, "there is nothing at this address".into()))
        .layer(Extension(work))
        .layer(DefaultBodyLimit::max(MAX_BYTES))
        .layer(middleware::from_fn_with_state(port, guard))
        .with_state(Arc::new(workspace));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(work::AT_ONCE)
        .build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
}

/// Lets through only what this server's own page could have sent, so that no other site can use it,
/// not even by pointing a name of its own at this machine.
async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let is_own = |name: header::HeaderName, scheme: &str| {
        let own = |value: &HeaderValue| {
            ["127.0.0.1", "localhost"].iter().any(|host| *value == format!("{scheme}{host}:{port}"))
        };
        headers.get(name).map(own)
    };
    if is_own(header::HOST, "") != Some(true) || is_own(header::ORIGIN, "http://") == Some(false) {
        return Refusal(
            StatusCode::FORBIDDEN,
            format!("the studio answers only its own page, http://127.0.0.1:{port}/"),
        )
        .into_response();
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
