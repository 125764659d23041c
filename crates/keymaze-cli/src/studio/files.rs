//! The requests that are about files.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::{Extension, Json};
use keymaze::ReadOptions;
use keymaze::calls::studio::{Contents, Save, Upload};
use serde::Deserialize;
use serde_json::{Value, json};

use super::refusal::Refusal;
use super::work::Work;
use super::workspace::Workspace;

/// The name and the text of each bundled level.
const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

type Files = State<Arc<Workspace>>;
type Reply = Result<Json<Value>, Refusal>;

#[derive(Deserialize)]
pub struct Named {
    path: String,
    /// The version that the page has seen, if any.
    version: Option<String>,
}

#[derive(Deserialize)]
pub struct SaveRequest {
    #[serde(flatten)]
    file: Named,
    /// Which level of the file to replace, from 0. Without it, the file must have just one.
    index: Option<usize>,
    #[serde(flatten)]
    level: Save,
}

pub async fn list(Extension(work): Extension<Work>, State(files): Files) -> Reply {
    work.run(move |limits| {
        let level = |&(name, text): &(&str, &str)| {
            Some(
                Contents::read(text.as_bytes(), name, &ReadOptions::default())
                    .levels
                    .first()?
                    .get("level")?
                    .clone(),
            )
        };
        Ok(Json(json!({
            "folder": files.folder.to_string_lossy(),
            "files": files.names(limits),
            "only": files.only,
            "level": files.read.level,
            "title": files.read.title,
            "bundled": BUNDLED.iter().filter_map(level).collect::<Value>(),
        })))
    })
    .await
}

pub async fn open(Extension(work): Extension<Work>, State(files): Files, Query(file): Query<Named>) -> Reply {
    work.run(move |limits| {
        let (contents, version) = files.open(&file.path, limits)?;
        let mut fields =
            if file.version.as_ref() == Some(&version) { json!({"levels": null}) } else { json!(contents) };
        fields["version"] = version.into();
        Ok(Json(fields))
    })
    .await
}

pub async fn read(
    Extension(work): Extension<Work>,
    State(files): Files,
    Query(file): Query<Named>,
    bytes: Bytes,
) -> Reply {
    work.run(move |limits| Ok(Json(json!(files.receive(&file.path, &bytes, limits))))).await
}

pub async fn upload(
    Extension(work): Extension<Work>,
    State(files): Files,
    Json(upload): Json<Upload>,
) -> Reply {
    work.run(move |limits| Ok(Json(json!(files.receive_all(upload, limits)?)))).await
}

pub async fn save(
    Extension(work): Extension<Work>,
    State(files): Files,
    Json(request): Json<SaveRequest>,
) -> Reply {
    let SaveRequest { file: Named { path, version }, index, level } = request;
    work.run(move |limits| {
        let (contents, version) = files.save(&path, &level, index, version.as_deref(), limits)?;
        let mut fields = json!(contents);
        fields["version"] = version.into();
        fields["count"] = contents.levels.len().into();
        Ok(Json(fields))
    })
    .await
}
