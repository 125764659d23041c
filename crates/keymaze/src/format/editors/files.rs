//! The files that a map depends on: finding them, reading them, and recording them as its sources.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use soft_canonicalize::soft_canonicalize;

use super::mapping::Mapping;
use super::resolver::{Resolver, normalized};
use crate::error::{Error, ErrorKind};
use crate::format::input::document::Document;
use crate::format::input::lines::Lines;
use crate::format::sources::Sources;
use crate::limits::Limits;

/// How many folders above a map's own its Tiled project is looked for in.
const MAX_FOLDERS_UP: usize = 4;

#[derive(Clone)]
pub struct Files {
    /// The file being read.
    pub(super) path: PathBuf,
    /// Whether that file is yet to be written, and perhaps its folder to be made.
    is_planned: bool,
    pub(super) mapping: Mapping,
    pub(super) limits: Limits,
    /// The folder that must hold every file that is referred to.
    pub root: Option<PathBuf>,
    /// Stands in for the disk.
    pub resolver: Option<Arc<dyn Resolver>>,
    pub sources: Sources,
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// Refuses a file that only stands in for what an editor saved.
pub(super) fn with_content(document: &Document) -> Result<&Document, Error> {
    match document.text.trim_start() {
        "" => Err(Error::new("the file is empty").with_help("save or copy it again")),
        text if text.starts_with("version https://git-lfs") => {
            Err(Error::new("the file is a Git LFS pointer")
                .with_help("fetch its content with `git lfs pull`"))
        }
        _ => Ok(document),
    }
}

impl Files {
    pub fn new(name: &str, mapping: Mapping, limits: &Limits) -> Files {
        let (limits, sources) = (limits.clone(), Sources::default());
        Files { path: name.into(), is_planned: false, mapping, limits, root: None, resolver: None, sources }
    }

    /// The same files, for a map that will be saved as `path`.
    pub(super) fn for_new_map(&self, path: &Path) -> Files {
        Files { path: path.into(), is_planned: true, ..self.clone() }
    }

    /// Records the picture that `referrer` calls `source`. It is never read.
    pub(super) fn note_picture(&self, source: &str, referrer: &Path) {
        self.sources.add(folder_of(referrer).join(source.replace('\\', "/")));
    }

    /// The folder of the map, as an absolute path without symbolic links.
    pub(super) fn real_folder(&self) -> Result<PathBuf, Error> {
        let folder = Path::new(".").join(folder_of(&self.path));
        let action = || format!("find the folder `{}`", folder.display());
        self.real_path(&folder).map_err(|error| Error::io(&action(), &error))
    }

    /// An absolute path without symbolic links. For a planned map, the way there may lead through folders yet to be made.
    fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        if self.is_planned { soft_canonicalize(path) } else { path.canonicalize() }
    }

    /// The Tiled project that the mapping names, or else all those of the nearest folder that has any.
    pub(super) fn find_projects(&self) -> Result<Vec<PathBuf>, Error> {
        if let Some(named) = self.mapping.project(folder_of(&self.path)) {
            return Ok(vec![self.find("project", &named.to_string_lossy(), Path::new(""))?]);
        }
        if let Some(resolver) = &self.resolver {
            return Ok(resolver.projects());
        }
        let folder = match self.path.canonicalize() {
            _ if self.is_planned => self.real_folder()?,
            Ok(map) => folder_of(&map).to_owned(),
            // Text that came from no file lies in no project.
            Err(_) => return Ok(Vec::new()),
        };
        let mut by_folder =
            folder.ancestors().take(1 + MAX_FOLDERS_UP).map(|folder| self.projects_in(folder));
        Ok(by_folder.find(|projects| !projects.is_empty()).unwrap_or_default())
    }

    /// The nearest folder from that of the map up that has a file of this name.
    pub(super) fn folder_above_with(&self, name: &str) -> Option<PathBuf> {
        let Some(resolver) = &self.resolver else {
            let map = self.path.canonicalize().ok()?;
            return map.ancestors().find(|folder| folder.join(name).is_file()).map(Path::to_owned);
        };
        // Files that are given without their project are found by their own paths.
        let has_it = |folder: &&Path| resolver.read(&normalized(&folder.join(name))).is_some();
        Some(folder_of(&self.path).ancestors().find(has_it).unwrap_or(Path::new("")).to_owned())
    }

    /// What `[[place]]` may call the one level of the file.
    pub(super) fn level_names(&self) -> impl Iterator<Item = String> {
        let names = [self.path.file_name(), self.path.file_stem()].into_iter().flatten();
        names.map(|name| name.to_string_lossy().into_owned()).chain(["1".into()])
    }

    fn projects_in(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let named = entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(".tiled-project"));
        // macOS keeps the attributes of `name` in `._name` on drives and in archives that have no place for them.
        let named = named.filter(|entry| !entry.file_name().to_string_lossy().starts_with("._"));
        let mut projects: Vec<_> =
            named.filter_map(|entry| self.first_of("project", "", &[entry.path()]).ok()).collect();
        projects.sort();
        projects
    }

    /// Finds the file that `referrer` calls `source`. `what` names its purpose.
    pub fn find(&self, what: &str, source: &str, referrer: &Path) -> Result<PathBuf, Error> {
        self.first_of(what, source, &[folder_of(referrer).join(source.replace('\\', "/"))])
    }

    /// Finds a tileset beside `referrer`, or in one of the mapping's `tileset_paths`.
    pub fn find_tileset(&self, source: &str, referrer: &Path) -> Result<PathBuf, Error> {
        let relative = PathBuf::from(source.replace('\\', "/"));
        let mut places = vec![folder_of(referrer).join(&relative)];
        for folder in self.mapping.tileset_folders(folder_of(&self.path)) {
            places.push(folder.join(&relative));
            places.extend(relative.file_name().map(|name| folder.join(name)));
        }
        self.first_of("tileset", source, &places).map_err(|error| {
            error.with_help(match self.resolver {
                Some(_) => "give it together with the map",
                None => "name its folder in the mapping, as in `tileset_paths = [\"../res\"]`",
            })
        })
    }

    /// The first of `places` at which there is a file.
    pub(super) fn first_of(&self, what: &str, source: &str, places: &[PathBuf]) -> Result<PathBuf, Error> {
        let refusal = |message: String| Error::of_kind(ErrorKind::Io, message);
        let missing = |place: String| refusal(format!("cannot find the {what} `{source}`{place}"));
        if let Some(resolver) = &self.resolver {
            let found = places.iter().map(|path| normalized(path)).find(|path| resolver.read(path).is_some());
            return found.ok_or_else(|| missing(" among the files given".into()));
        }
        let root = self.root.as_ref();
        let is_allowed = |path: &PathBuf| {
            root.is_none_or(|root| root.canonicalize().is_ok_and(|root| path.starts_with(root)))
        };
        // A file outside the root gets the message of a missing one, so as not to reveal that it exists.
        match places
            .iter()
            .filter_map(|path| self.real_path(path).ok())
            .find(|path| path.exists() && is_allowed(path))
        {
            Some(path) if path.is_file() => Ok(path),
            Some(_) => Err(refusal(format!("the {what} `{source}` is not a regular file"))),
            None => {
                Err(missing(root.map(|root| format!(" within `{}`", root.display())).unwrap_or_default()))
            }
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(match &self.resolver {
            Some(resolver) => Box::new(io::Cursor::new(resolver.read(path).ok_or(io::ErrorKind::NotFound)?)),
            None => Box::new(File::open(path)?),
        })
    }

    /// Reads a file that was found, and parses it.
    pub fn read<T>(
        &self,
        path: &Path,
        parse: impl FnOnce(&Document) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.read_text(path, |document| parse(with_content(document)?))
    }

    /// As [`read`](Self::read), for a file that may be empty.
    pub(super) fn read_text<T>(
        &self,
        path: &Path,
        parse: impl FnOnce(&Document) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let limits = &self.limits;
        self.sources.add(path);
        self.open(path)
            .map_err(|error| Error::io("open it", &error))
            .and_then(|file| Document::rest(&mut Lines::new(file, limits), limits))
            .and_then(|document| parse(&document))
            .map_err(|error| error.in_file(&path.to_string_lossy()))
    }
}
