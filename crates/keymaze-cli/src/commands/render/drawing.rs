//! A finished picture, and the formats that it can have.

use std::path::Path;

use keymaze::{Error, Picture, Route};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PictureFormat {
    Svg,
    Png,
    Gif,
}

impl PictureFormat {
    /// By the file's ending.
    pub fn of(path: &Path) -> Option<PictureFormat> {
        match path.extension()?.to_string_lossy().to_ascii_lowercase().as_str() {
            "svg" => Some(PictureFormat::Svg),
            "png" => Some(PictureFormat::Png),
            "gif" => Some(PictureFormat::Gif),
            _ => None,
        }
    }

    pub fn encode(self, picture: &Picture<'_>) -> Result<Vec<u8>, Error> {
        match self {
            PictureFormat::Svg => picture.svg().map(String::into_bytes),
            PictureFormat::Png => picture.png(),
            PictureFormat::Gif => picture.gif(),
        }
    }
}

pub struct Drawing {
    pub bytes: Vec<u8>,
    pub size: (usize, usize),
    pub route: Option<Route>,
    pub note: Option<String>,
}

impl Drawing {
    pub fn note_line(&self) -> String {
        self.note.as_ref().map(|note| format!("note: {note}\n")).unwrap_or_default()
    }
}
