//! The studio's server: one page, and the library behind it.

mod calls;
mod files;
mod guard;
mod refusal;
mod secret;
mod work;
mod workspace;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::http::{StatusCode, header};
use axum::routing::{get, post};
use axum::{Extension, Router, middleware};

use self::refusal::Refusal;
pub use self::secret::Secret;
pub use self::work::Work;
use self::workspace::MAX_BYTES;
pub use self::workspace::Workspace;

/// The name and the text of each file of the page.
const PAGE: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/page.rs"));

pub fn listen(port: u16) -> std::io::Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port))
}

/// Serves until the process is stopped.
pub fn serve(listener: TcpListener, workspace: Workspace, work: Work, secret: Secret) -> std::io::Result<()> {
    let app = page()
        .merge(calls::routes())
        .route("/api/files", get(files::list))
        .route("/api/file", get(files::open).post(files::save))
        .route("/api/open", post(files::upload))
        .fallback(async || Refusal(StatusCode::NOT_FOUND, "there is nothing at this address".into()))
        .layer(Extension(work))
        // A file grows on its way, as Base64 or as a JSON string.
        .layer(DefaultBodyLimit::max(2 * MAX_BYTES))
        .layer(middleware::map_response(refusal::in_own_words))
        .layer(middleware::from_fn_with_state(secret, guard::guard))
        .with_state(Arc::new(workspace));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(work::AT_ONCE)
        .build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
}

fn page<S: Clone + Send + Sync + 'static>() -> Router<S> {
    PAGE.iter().fold(Router::new(), |router, &(name, text)| {
        let (path, kind) = match name {
            "index.html" => ("", "text/html"),
            _ if name.ends_with(".css") => (name, "text/css"),
            _ => (name, "text/javascript"),
        };
        let file = async move || ([(header::CONTENT_TYPE, format!("{kind}; charset=utf-8"))], text);
        router.route(&format!("/{path}"), get(file))
    })
}
