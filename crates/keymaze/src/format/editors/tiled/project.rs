//! The Tiled project that a map belongs to, which holds its classes and enums.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::custom_types::{CustomTypes, ObjectType, PropertyType};
use super::xml;
use crate::error::Error;
use crate::format::editors::files::Files;
use crate::format::input::document::Document;

/// The most projects in one folder that a map is tried with.
const MAX_PROJECTS: usize = 8;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a Tiled project")]
struct Written {
    #[serde(default)]
    property_types: Vec<PropertyType>,
    #[serde(default)]
    object_types_file: String,
}

/// The projects that a map may belong to. The map itself does not say.
pub(super) struct Projects {
    pub paths: Vec<PathBuf>,
    /// Those of the first project; empty where there is none.
    pub types: CustomTypes,
    /// Those of the other projects, where they differ.
    rivals: Vec<CustomTypes>,
}

impl Projects {
    pub fn load(files: &Files) -> Result<Projects, Error> {
        let paths = files.find_projects()?;
        if paths.len() > MAX_PROJECTS {
            return Err(unclear(&format!("the map may belong to any of {} Tiled projects", paths.len())));
        }
        let mut all = paths.iter().map(|path| types_of(path, files));
        let types = all.next().transpose()?.unwrap_or_default();
        let mut rivals = all.collect::<Result<Vec<_>, _>>()?;
        rivals.retain(|rival| *rival != types);
        Ok(Projects { paths, types, rivals })
    }

    /// What `read` gives, provided that it is the same with the types of each project.
    pub fn agreed<T: PartialEq>(&self, read: impl Fn(&CustomTypes) -> Result<T, Error>) -> Result<T, Error> {
        let outcome = |types| match read(types) {
            Err(error) if error.stop().is_some() => Err(error),
            outcome => Ok(outcome),
        };
        let first = outcome(&self.types)?;
        for rival in &self.rivals {
            let is_same = match (&first, outcome(rival)?) {
                (Ok(first), Ok(other)) => *first == other,
                (Err(first), Err(other)) => first.message() == other.message(),
                _ => false,
            };
            if !is_same {
                let names = self.paths.iter().map(|path| format!("`{}`", file_name(path)));
                let names = names.collect::<Vec<_>>().join(" and ");
                return Err(unclear(&format!(
                    "the Tiled projects {names} make different levels of this map"
                )));
            }
        }
        first
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn unclear(message: &str) -> Error {
    Error::new(message).with_help("name its own in the mapping, as in `project = \"game.tiled-project\"`")
}

fn types_of(path: &Path, files: &Files) -> Result<CustomTypes, Error> {
    let project: Written = files.read(path, |document| document.json())?;
    let mut object_types = Vec::new();
    if !project.object_types_file.is_empty() {
        let found = files.find("object types file", &project.object_types_file, path).map_err(|error| {
            let help = format!("restore it, or remove `objectTypesFile` from `{}`", file_name(path));
            error.with_help(help)
        })?;
        object_types = files.read(&found, read_object_types)?;
    }
    Ok(CustomTypes::new(project.property_types, object_types))
}

fn read_object_types(document: &Document) -> Result<Vec<ObjectType>, Error> {
    #[derive(Deserialize)]
    struct Root {
        #[serde(default)]
        objecttypes: Vec<ObjectType>,
    }
    match document.is_xml() {
        true => Ok(xml::parse::<Root>(document, "objecttypes")?.objecttypes),
        false => document.json(),
    }
}
