//! The requests that are about files.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::{Extension, Json};
use keymaze::calls::{level_from_json, level_to_json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::work::Work;
use super::workspace::Workspace;

const BUNDLED: &[&str] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

type Files = State<Arc<Workspace>>;
type Reply = Result<Json<Value>, Refusal>;

#[derive(Deserialize)]
pub struct Named {
    path: String,
    /// The version that the page has seen, if any.
    version: Option<String>,
    #[serde(default)]
    level: Value,
}

pub async fn list(Extension(work): Extension<Work>, State(files): Files) -> Reply {
    work.run(move |limits| {
        let bundled: Result<Vec<_>, _> = BUNDLED.iter().map(|text| level_to_json(&text.parse()?)).collect();
        Ok(Json(json!({
            "folder": files.folder.to_string_lossy(),
            "files": files.names(limits),
            "only": files.only,
            "level": files.read.level,
            "title": files.read.title,
            "bundled": bundled?,
        })))
    })
    .await
}

pub async fn open(Extension(work): Extension<Work>, State(files): Files, Query(file): Query<Named>) -> Reply {
    work.run(move |limits| {
        let contents = files.open(&file.path, limits)?;
        let levels = (file.version.as_ref() != Some(&contents.version)).then_some(contents.levels);
        Ok(Json(json!({"version": contents.version, "levels": levels})))
    })
    .await
}

pub async fn read(
    Extension(work): Extension<Work>,
    State(files): Files,
    Query(file): Query<Named>,
    bytes: Bytes,
) -> Reply {
    work.run(move |limits| Ok(Json(json!({"levels": files.receive(&file.path, &bytes, limits).levels}))))
        .await
}

pub async fn save(Extension(work): Extension<Work>, State(files): Files, Json(file): Json<Named>) -> Reply {
    work.run(move |limits| {
        let level = level_from_json(&file.level, limits)?;
        Ok(Json(json!({"version": files.save(&file.path, &level, file.version.as_deref(), limits)?})))
    })
    .await
}
