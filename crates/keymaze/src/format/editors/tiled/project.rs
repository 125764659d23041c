//! The Tiled project, which holds the defaults of each class.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::properties::{inherit, links, properties};
use crate::error::Error;
use crate::format::editors::files::Files;
use crate::format::editors::scene::{Links, Properties};
use crate::format::input::document::from_json;

/// How many folders above a map's own its project is looked for in.
const MAX_FOLDERS_UP: usize = 4;

/// How deep the classes of members are followed, and for how many members in all. A class may hold itself.
const MAX_NESTING: usize = 4;
const MAX_MEMBERS: usize = 1 << 12;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a Tiled project")]
struct Written {
    #[serde(default)]
    property_types: Vec<PropertyType>,
}

#[derive(Deserialize)]
struct PropertyType {
    name: String,
    #[serde(default)]
    members: Value,
}

/// The members of each class.
#[derive(Default)]
pub(super) struct Classes(BTreeMap<String, Value>);

impl Classes {
    /// Those of the project that the mapping names, or else of the nearest folder that has just one.
    pub fn load(files: &Files) -> Result<Classes, Error> {
        let path = match files.mapping.project(files.folder()) {
            Some(path) => files.find("project", &path.to_string_lossy(), Path::new(""))?,
            None => match nearest(files) {
                Some(path) => path,
                None => return Ok(Classes::default()),
            },
        };
        let project: Written =
            files.read(&path, |document| from_json(&document.text, document.first_line))?;
        Ok(Classes(project.property_types.into_iter().map(|class| (class.name, class.members)).collect()))
    }

    /// The defaults of a class.
    pub fn properties(&self, class: &str) -> Properties {
        let mut members_left = MAX_MEMBERS;
        self.nested(class, MAX_NESTING, &mut members_left)
    }

    pub fn links(&self, class: &str) -> Links {
        self.0.get(class).map(links).unwrap_or_default()
    }

    fn nested(&self, class: &str, depth: usize, members_left: &mut usize) -> Properties {
        let Some(members) = self.0.get(class) else { return Properties::new() };
        let mut all = properties(members);
        *members_left = members_left.saturating_sub(all.len() + 1);
        for member in members.as_array().into_iter().flatten().filter(|member| member["type"] == "class") {
            if let (Some(name), Some(class)) = (member["name"].as_str(), member["propertyType"].as_str())
                && depth > 0
                && *members_left > 0
            {
                let inner = self.nested(class, depth - 1, members_left);
                inherit(
                    &mut all,
                    inner.into_iter().map(|(inner, value)| (format!("{name}.{inner}"), value)).collect(),
                );
            }
        }
        all
    }
}

fn nearest(files: &Files) -> Option<PathBuf> {
    if let Some(resolver) = &files.resolver {
        return resolver.project();
    }
    // Text that came from no file lies in no project.
    let map = files.path.canonicalize().ok()?;
    let projects = |folder: &Path| {
        let paths = folder.read_dir().ok()?.filter_map(|entry| Some(entry.ok()?.path()));
        let found: Vec<_> =
            paths.filter(|path| path.extension().is_some_and(|ending| ending == "tiled-project")).collect();
        (!found.is_empty()).then_some(found)
    };
    let [only] = &map.ancestors().skip(1).take(1 + MAX_FOLDERS_UP).find_map(projects)?[..] else {
        return None;
    };
    files.find("project", &only.to_string_lossy(), Path::new("")).ok()
}
