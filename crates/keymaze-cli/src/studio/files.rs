//! The requests that are about files, and the one place that decides which files those may be.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use axum::body::Bytes;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::{Extension, Json};
use keymaze::{Limits, ReadOptions, Reader, Writer};
use serde::Deserialize;
use serde_json::{Value, json};

use super::levels::{for_page, from_page};
use super::{MAX_BYTES, Refusal, Work};

/// The most levels shown of one file.
const MAX_LEVELS: usize = 200;

const BUNDLED: &[&str] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// What the studio was started on.
pub struct Workspace {
    folder: PathBuf,
    /// Where it was started on one file: that file's name.
    only: Option<String>,
    /// The number or the title of the level to open in that file.
    level: Option<String>,
    options: ReadOptions,
    /// Held from the look at a file's version until it is replaced.
    saving: Mutex<()>,
}

impl Workspace {
    pub fn new(path: &Path, options: ReadOptions, level: Option<String>) -> std::io::Result<Workspace> {
        let path = path.canonicalize()?;
        let only =
            path.file_name().filter(|_| !path.is_dir()).map(|name| name.to_string_lossy().into_owned());
        let folder = path.parent().filter(|_| only.is_some()).unwrap_or(&path).into();
        Ok(Workspace { folder, only, level, options, saving: Mutex::default() })
    }

    /// The file that the page calls `name`, which need not exist. Links are followed before it is judged.
    fn resolve(&self, name: &str) -> Result<PathBuf, Refusal> {
        let outside =
            || Refusal(StatusCode::FORBIDDEN, format!("`{name}` is outside what the studio was started on"));
        let is_plain =
            |part| matches!(part, Component::Normal(part) if !part.as_encoded_bytes().starts_with(b"."));
        if self.only.as_ref().map_or(!Path::new(name).components().all(is_plain), |only| only != name) {
            return Err(outside());
        }
        let path = self.folder.join(name);
        let as_new = || {
            Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)).filter(|_| !path.is_symlink())
        };
        let real = path.canonicalize().ok().or_else(as_new).ok_or_else(|| missing(name))?;
        if real.starts_with(&self.folder) { Ok(real) } else { Err(outside()) }
    }

    /// The levels in `bytes`, each as the page takes it or as its error.
    fn levels(
        &self,
        bytes: &[u8],
        name: &Path,
        is_own: bool,
        limits: &Limits,
    ) -> Result<(String, Vec<Value>), Refusal> {
        let mut options = self.options.clone();
        options.limits = limits.clone();
        // Only the file named on the command line may draw on tilesets anywhere, as it may in other commands.
        options.root = match (&self.only, is_own) {
            (Some(_), true) => None,
            (Some(only), false) => Some(self.folder.join(only)),
            (None, _) => Some(self.folder.clone()),
        };
        let in_full = |error: keymaze::Error| Refusal(StatusCode::UNPROCESSABLE_ENTITY, error.to_string());
        let reader = Reader::new(bytes, &name.to_string_lossy(), &options).map_err(in_full)?;
        let format = reader.format().name().to_owned();
        let entry = |level: Result<_, _>| {
            level
                .map_err(in_full)
                .and_then(for_page)
                .map_or_else(|refusal| json!({"error": refusal.1}), |level| json!({"level": level}))
        };
        Ok((format, reader.take(MAX_LEVELS).map(entry).collect()))
    }
}

fn missing(name: &str) -> Refusal {
    Refusal(StatusCode::NOT_FOUND, format!("cannot find `{name}`"))
}

/// A file's bytes, and a version that changes with them.
fn contents(path: &Path, name: &str) -> Result<(Vec<u8>, String), Refusal> {
    let (mut bytes, mut hasher) = (Vec::new(), DefaultHasher::new());
    let file =
        path.is_file().then(|| std::fs::File::open(path).ok()).flatten().ok_or_else(|| missing(name))?;
    if file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|_| missing(name))? > MAX_BYTES {
        return Err(Refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            format!("`{name}` is past the studio's limit of 8 MiB"),
        ));
    }
    bytes.hash(&mut hasher);
    Ok((bytes, format!("{:x}", hasher.finish())))
}

type Reply = Result<Json<Value>, Refusal>;

pub async fn list(Extension(work): Extension<Work>, State(workspace): State<Arc<Workspace>>) -> Reply {
    work.run(move |_| {
        let relative =
            |path: PathBuf| Some(path.strip_prefix(&workspace.folder).ok()?.to_string_lossy().into_owned());
        let found = || {
            crate::folders::walk(&workspace.folder, true)
                .take(20_000)
                .filter_map(|path| relative(path.ok()??))
        };
        let files: Vec<String> = workspace.only.clone().map_or_else(
            || found().filter(|name| workspace.resolve(name).is_ok()).collect(),
            |only| vec![only],
        );
        let bundled: Result<Vec<_>, _> = BUNDLED.iter().map(|text| for_page(text.parse()?)).collect();
        Ok(Json(
            json!({"files": files, "only": workspace.only, "level": workspace.level, "bundled": bundled?}),
        ))
    })
    .await
}

#[derive(Deserialize)]
pub struct Named {
    path: String,
    /// The version that the page has seen, if any.
    version: Option<String>,
    #[serde(default)]
    level: Value,
}

pub async fn open(
    Extension(work): Extension<Work>,
    State(workspace): State<Arc<Workspace>>,
    Query(file): Query<Named>,
) -> Reply {
    work.run(move |limits| {
        let path = workspace.resolve(&file.path)?;
        let (bytes, version) = contents(&path, &file.path)?;
        if file.version.as_ref() == Some(&version) {
            return Ok(Json(json!({"version": version})));
        }
        let levels = workspace
            .levels(&bytes, &path, true, limits)
            .map_or_else(|refusal| vec![json!({"error": refusal.1})], |(_, levels)| levels);
        Ok(Json(json!({"version": version, "levels": levels})))
    })
    .await
}

/// Reads what was dropped or pasted on the page.
pub async fn read(
    Extension(work): Extension<Work>,
    State(workspace): State<Arc<Workspace>>,
    Query(file): Query<Named>,
    bytes: Bytes,
) -> Reply {
    work.run(move |limits| {
        let name = workspace.folder.join(Path::new(&file.path).file_name().unwrap_or_default());
        Ok(Json(json!({"levels": workspace.levels(&bytes, &name, false, limits)?.1})))
    })
    .await
}

pub async fn save(
    Extension(work): Extension<Work>,
    State(workspace): State<Arc<Workspace>>,
    Json(file): Json<Named>,
) -> Reply {
    work.run(move |limits| {
        let (path, name) = (workspace.resolve(&file.path)?, &file.path);
        let not_native = || Refusal(StatusCode::FORBIDDEN, format!("the studio saves one native level to a .toml or .json file, and `{name}` is not one"));
        let ending = path.extension().and_then(|ending| ending.to_str()).filter(|ending| ["toml", "json"].contains(ending)).ok_or_else(not_native)?;
        let text = Writer::new(&ending.parse()?).level(&from_page(&file.level, limits)?)?;
        let _saving = workspace.saving.lock();
        if path.exists() {
            let (bytes, version) = contents(&path, name)?;
            if file.version != Some(version) {
                let message = format!("`{name}` holds something that this page has not seen; open it again, or save under another name");
                return Err(Refusal(StatusCode::CONFLICT, message));
            }
            if !matches!(workspace.levels(&bytes, &path, true, limits), Ok((format, levels)) if format == "native" && levels.len() == 1 && levels[0]["error"].is_null()) {
                return Err(not_native());
            }
        }
        crate::output::replace(&path, text.as_bytes()).map_err(|error| Refusal(StatusCode::CONFLICT, format!("cannot write `{name}`: {error}")))?;
        Ok(Json(json!({"version": contents(&path, name)?.1})))
    })
    .await
}
