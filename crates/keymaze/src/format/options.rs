//! What a caller may say about how levels are read.

use std::path::PathBuf;

use super::dialect::Format;
#[cfg(feature = "editors")]
use super::editors::{Files, Mapping, Resolver};
use super::exit::ExitAt;
use super::settings::Settings;
use super::sources::Sources;
use super::tile_entry::TileEntry;
use crate::level::{Position, RuleChanges};
use crate::limits::Limits;

/// How to read levels. The default detects the format and changes nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, in place of detection.
    pub format: Option<Format>,
    /// Rules that override those of the file and its format.
    pub rules: RuleChanges,
    /// The start, in place of the map's own.
    pub start: Option<Position>,
    /// The exits, in place of the map's own. With none, it keeps those.
    pub exits: Vec<ExitAt>,
    /// Entries to add to the legend of a text format or a native level, or to replace its own.
    pub legend: Vec<TileEntry>,
    /// Lets a map of a format without starts open as if it started at its top left cell. That is
    /// enough for [`judge`](crate::judge), which asks about every cell of such a map.
    pub start_optional: bool,
    /// Lets a map open without a start, to serve as a [`Request::template`](crate::Request::template).
    pub is_template: bool,
    /// Gives a native level that states no goal the one of a bare map: `collect`, if it has targets and no exit.
    pub goal_follows_map: bool,
    /// The memory that reading one level may take.
    pub limits: Limits,
    /// What the things in a Tiled, LDtk or Godot file are. Other formats take no notice of it.
    #[cfg(feature = "editors")]
    pub mapping: Option<Mapping>,
    /// Is told of each file that reading depends on.
    #[doc(hidden)]
    pub sources: Sources,
    /// Has a text reader point at this cell of each level, with an error, in place of giving the level.
    pub(crate) sought_cell: Option<Position>,
    /// The folder that must hold every tileset, template and level file that a file refers to.
    /// Without one, they may lie anywhere.
    pub root: Option<PathBuf>,
    /// Gives those files, so that the disk is never read and `root` plays no part.
    #[cfg(feature = "editors")]
    pub resolver: Option<std::sync::Arc<dyn Resolver>>,
}

impl ReadOptions {
    /// The files around the editor's file called `name`.
    #[cfg(feature = "editors")]
    pub(super) fn files(&self, name: &str) -> Files {
        let mut files = Files::new(name, self.mapping.clone().unwrap_or_default(), &self.limits);
        (files.root, files.resolver, files.sources) =
            (self.root.clone(), self.resolver.clone(), self.sources.clone());
        files
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            rules: self.rules,
            start: self.start,
            exits: self.exits.clone(),
            tiles: self.legend.clone(),
            start_optional: self.start_optional,
            is_template: self.is_template,
            goal_follows_map: self.goal_follows_map,
            hidden_start: None,
            sought_cell: self.sought_cell,
            limits: self.limits.clone(),
        }
    }
}
