//! The one place that decides which files the studio may touch, and that reads and writes them.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use axum::http::StatusCode;
use keymaze::calls::level_to_json;
use keymaze::{Level, Limits, ReadOptions, Reader, Writer};
use serde_json::{Value, json};

use super::refusal::Refusal;
use crate::args::ReadArgs;
use crate::folders::search::{Entry, Search};
use crate::settings::read_options;

/// The largest request, and the largest file that is opened.
pub(super) const MAX_BYTES: usize = 8 << 20;

/// The most levels shown of one file, and the most entries of a folder that are looked at.
const MAX_LEVELS: usize = 200;
const MAX_ENTRIES: usize = 20_000;

/// What the studio was started on.
pub struct Workspace {
    pub(super) folder: PathBuf,
    /// Where it was started on one file: that file's name.
    pub(super) only: Option<String>,
    /// The raw flags, since the mapping and the format are read again whenever a file is.
    pub(super) read: ReadArgs,
    /// Held from the look at a file's version until it is replaced.
    saving: Mutex<()>,
}

/// A file's levels, each as the page takes it or as its error.
pub(super) struct Contents {
    pub levels: Vec<Value>,
    /// It changes with the file, and with what a tileset or the mapping makes of it.
    pub version: String,
    is_one_native: bool,
}

impl Workspace {
    pub fn new(path: &Path, read: ReadArgs) -> std::io::Result<Workspace> {
        let path = path.canonicalize()?;
        let only =
            path.file_name().filter(|_| !path.is_dir()).map(|name| name.to_string_lossy().into_owned());
        let folder = path.parent().filter(|_| only.is_some()).unwrap_or(&path).into();
        Ok(Workspace { folder, only, read, saving: Mutex::default() })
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

    /// The level files that the page may open.
    pub(super) fn names(&self, limits: &Limits) -> Vec<String> {
        if let Some(only) = &self.only {
            return vec![only.clone()];
        }
        let mut options = ReadOptions::default();
        // With this limit no file is parsed far past the size that the studio can open.
        options.limits = limits.clone().with_memory(limits.memory().min(4 * MAX_BYTES));
        options.root = Some(self.folder.clone());
        let name_of = |entry| match entry {
            Ok(Entry::Levels(path)) => {
                Some(path.strip_prefix(&self.folder).ok()?.to_string_lossy().into_owned())
            }
            _ => None,
        };
        let search = Search { options: &options, takes_text: true, excludes: &[] };
        let names = search.walk(&self.folder).take(MAX_ENTRIES).filter_map(name_of);
        names.filter(|name| self.resolve(name).is_ok()).collect()
    }

    pub(super) fn open(&self, name: &str, limits: &Limits) -> Result<Contents, Refusal> {
        let (path, mut bytes) = (self.resolve(name)?, Vec::new());
        let file =
            path.is_file().then(|| std::fs::File::open(&path).ok()).flatten().ok_or_else(|| missing(name))?;
        if file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(|_| missing(name))? > MAX_BYTES {
            let message = format!("`{name}` is past the studio's limit of 8 MiB");
            return Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        // Only the file named on the command line may draw on tilesets anywhere, as it may in other commands.
        Ok(self.parse(&bytes, &path, self.only.is_none().then(|| self.folder.clone()), limits))
    }

    /// Reads what was dropped or pasted on the page.
    pub(super) fn receive(&self, name: &str, bytes: &[u8], limits: &Limits) -> Contents {
        let root = self.folder.join(self.only.as_deref().unwrap_or_default());
        self.parse(
            bytes,
            &self.folder.join(Path::new(name).file_name().unwrap_or_default()),
            Some(root),
            limits,
        )
    }

    fn parse(&self, bytes: &[u8], path: &Path, root: Option<PathBuf>, limits: &Limits) -> Contents {
        let reader = read_options(&self.read, limits).and_then(|mut options| {
            options.root = root;
            // What the studio saves is native, whatever the other files are.
            options
                .format
                .take_if(|_| path.extension().is_some_and(|ending| ending == "toml" || ending == "json"));
            Reader::new(bytes, &path.to_string_lossy(), &options)
        });
        let is_native = reader.as_ref().is_ok_and(|reader| reader.format().name() == "native");
        let entry = |level: Result<Level, keymaze::Error>| match level.map(|level| level_to_json(&level)) {
            Ok(Ok(level)) => json!({"level": level}),
            Ok(Err(error)) => json!({"error": error.message()}),
            Err(error) => json!({"error": error.to_string()}),
        };
        let levels: Vec<Value> = match reader {
            Ok(reader) => reader.take(MAX_LEVELS).map(entry).collect(),
            Err(error) => vec![entry(Err(error))],
        };
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one((bytes, &levels));
        let is_one_native = is_native && matches!(&*levels, [only] if only["error"].is_null());
        Contents { levels, version: format!("{hash:x}"), is_one_native }
    }

    /// Writes a new file, or replaces one native level that the page has `seen`. Returns the new version.
    pub(super) fn save(
        &self,
        name: &str,
        level: &Level,
        seen: Option<&str>,
        limits: &Limits,
    ) -> Result<String, Refusal> {
        let path = self.resolve(name)?;
        let not_native = || {
            let message = format!(
                "the studio saves one native level to a .toml or .json file, and `{name}` is not one"
            );
            Refusal(StatusCode::FORBIDDEN, message)
        };
        let ending = path.extension().and_then(|ending| ending.to_str());
        let format = ending.filter(|ending| ["toml", "json"].contains(ending)).ok_or_else(not_native)?;
        let text = Writer::new(&format.parse()?).level(level)?;
        let _saving = self.saving.lock();
        if path.exists() {
            let old = self.open(name, limits)?;
            if seen != Some(&old.version) {
                let message = format!(
                    "`{name}` holds something that this page has not seen; open it again, or export your edits"
                );
                return Err(Refusal(StatusCode::CONFLICT, message));
            }
            if !old.is_one_native {
                return Err(not_native());
            }
        }
        let failed = |error| Refusal(StatusCode::CONFLICT, format!("cannot write `{name}`: {error}"));
        crate::output::replace(&path, text.as_bytes()).map_err(failed)?;
        Ok(self.parse(text.as_bytes(), &path, None, limits).version)
    }
}

fn missing(name: &str) -> Refusal {
    Refusal(StatusCode::NOT_FOUND, format!("cannot find `{name}`"))
}
