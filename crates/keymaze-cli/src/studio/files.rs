//! The requests that are about files.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::{Extension, Json};
use keymaze::ReadOptions;
use keymaze_studio::{Contents, Listed, Save, Upload};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::refusal::Refusal;
use super::work::Work;
use super::workspace::{Versioned, Workspace};

/// The name and the text of each bundled level.
const BUNDLED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

type Files = State<Arc<Workspace>>;
type Reply<T> = Result<Json<T>, Refusal>;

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

/// What the studio was started on.
#[derive(Serialize)]
pub struct Listing {
    folder: String,
    files: Vec<String>,
    /// The one file, where it was not started on a folder.
    only: Option<String>,
    /// The number or else the title of the level to open.
    level: Option<String>,
    title: Option<String>,
    bundled: Vec<Value>,
}

pub async fn list(Extension(work): Extension<Work>, State(files): Files) -> Reply<Listing> {
    let first_level =
        |&(name, text): &(&str, &str)| match Contents::read(text.as_bytes(), name, &ReadOptions::default())
            .levels
            .into_iter()
            .next()?
        {
            Listed::Read { level } => Some(level),
            Listed::Unread { .. } => None,
        };
    work.run(move |limits| {
        Ok(Json(Listing {
            folder: files.folder.to_string_lossy().into_owned(),
            files: files.names(limits),
            only: files.only.clone(),
            level: files.read.level.clone(),
            title: files.read.title.clone(),
            bundled: BUNDLED.iter().filter_map(first_level).collect(),
        }))
    })
    .await
}

/// Gives null while the file has the version that the page has seen.
pub async fn open(
    Extension(work): Extension<Work>,
    State(files): Files,
    Query(Named { path, version }): Query<Named>,
) -> Reply<Option<Versioned>> {
    let is_new = move |file: &Versioned| version.as_ref() != Some(&file.version);
    work.run(move |limits| Ok(Json(Some(files.open(&path, limits)?).filter(is_new)))).await
}

pub async fn upload(
    Extension(work): Extension<Work>,
    State(files): Files,
    Json(upload): Json<Upload>,
) -> Reply<Contents> {
    work.run(move |limits| files.receive(upload, limits).map(Json)).await
}

pub async fn save(
    Extension(work): Extension<Work>,
    State(files): Files,
    Json(request): Json<SaveRequest>,
) -> Reply<Versioned> {
    let SaveRequest { file: Named { path, version }, index, level } = request;
    work.run(move |limits| files.save(&path, &level, index, version.as_deref(), limits).map(Json)).await
}
