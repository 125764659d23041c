//! The page's level as a file: a native one, or a picture.

use keymaze::frontend::{Pending, rows_svg, save_in_place};
use keymaze::{Limits, Picture, Reader};
use serde::Deserialize;

use crate::refusal::Refusal;
use crate::request::{LevelRequest, read_options};

/// A level that is to be written.
#[derive(Debug, Deserialize)]
pub struct Save {
    #[serde(flatten)]
    request: LevelRequest,
    /// The file that it came from, whose comments and layout it is to keep.
    original: Option<Original>,
}

#[derive(Debug, Deserialize)]
struct Original {
    name: String,
    text: String,
    /// Which of the file's levels it is, from 0.
    index: usize,
}

impl Save {
    /// Whether it comes with the text of its own file.
    pub fn has_original(&self) -> bool {
        self.original.is_some()
    }

    /// The text of a new file, where `format` is `toml` or `json`.
    ///
    /// # Errors
    /// Where a native file cannot hold the level.
    pub fn as_new(&self, format: &str, limits: &Limits) -> Result<String, Refusal> {
        if let Some(Original { name, text, index }) = &self.original {
            let copy = self.within(name, text, *index, limits);
            // A layout that cannot be kept must not keep the level from being saved, but no other level may be lost.
            if copy.is_ok() || *index > 0 || levels_of(name, text, 2, limits)?.len() > 1 {
                return copy;
            }
        }
        let draft = self.request.draft()?;
        Ok(if format == "toml" { draft.to_toml()? } else { draft.to_json_text()? })
    }

    /// The `text` of the native file called `name`, with this level in place of the one at `index`.
    ///
    /// # Errors
    /// Also where the file has no such level.
    pub fn within(&self, name: &str, text: &str, index: usize, limits: &Limits) -> Result<String, Refusal> {
        let levels = levels_of(name, text, index.saturating_add(1), limits)?;
        if !levels.get(index).is_some_and(Pending::is_native) {
            return Err(Refusal::invalid(format!("`{name}` no longer has this level")));
        }
        Ok(save_in_place(text, &levels, &self.request.draft()?)?)
    }
}

/// The first levels of a file, up to `count`.
fn levels_of(name: &str, text: &str, count: usize, limits: &Limits) -> Result<Vec<Pending>, Refusal> {
    let mut reader = Reader::new(text.as_bytes(), name, &read_options(limits))?;
    Ok(std::iter::from_fn(|| reader.next_pending()).take(count).collect())
}

#[derive(Deserialize)]
pub(crate) struct ExportRequest {
    #[serde(flatten)]
    save: Save,
    #[serde(default)]
    format: String,
}

pub(crate) fn export(
    ExportRequest { save, format }: &ExportRequest,
    limits: &Limits,
) -> Result<Vec<u8>, Refusal> {
    let draft = save.request.draft()?;
    match format.as_str() {
        "toml" | "json" => return Ok(save.as_new(format, limits)?.into_bytes()),
        "svg" if draft.level(limits).is_err() => {
            return Ok(rows_svg(&draft.tiles(), draft.rules().ground).into());
        }
        _ => {}
    }
    let (level, route) = save.request.level_and_route(limits)?;
    let picture = Picture::new(&level).with_route(&route).with_limits(limits);
    Ok(match format.as_str() {
        "svg" => picture.svg()?.into_bytes(),
        #[cfg(feature = "images")]
        "png" => picture.png()?,
        #[cfg(feature = "images")]
        "gif" => picture.gif()?,
        _ if cfg!(feature = "images") => {
            return Err(Refusal::Unknown("expected the format toml, json, svg, png or gif"));
        }
        _ => return Err(Refusal::Unknown("expected the format toml, json or svg")),
    })
}
