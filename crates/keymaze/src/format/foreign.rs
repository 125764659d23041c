//! Files of other programs that people try, and what to do in their place.

use crate::error::{Error, ErrorKind};

/// Each ending, what it is, and the advice.
const FOREIGN: [(&[&str], &str, &str); 7] = [
    (
        &["tscn", "tres"],
        "a Godot scene",
        "print its TileMap's cells as rows of characters, or draw it in Tiled or LDtk",
    ),
    (
        &["png", "jpg", "jpeg", "gif", "bmp"],
        "a picture",
        "turn its cells into an array, and give that to Python's `Level.from_array`",
    ),
    (
        &["npy", "npz"],
        "a NumPy array",
        "save it with `numpy.savetxt`, or give it to Python's `Level.from_array`",
    ),
    (&["world"], "a Tiled world", "give its maps, the .tmx or .tmj files"),
    (&["ldtkl"], "one level of an LDtk project", "give the project, the .ldtk file"),
    (&["lua"], "Lua, unless it is just a table of rows", "if Tiled exported it, give the .tmx or .tmj file"),
    (&["xlsx", "xls", "ods"], "a spreadsheet", "save the sheet as CSV"),
];

/// What to say of a file with this ending, in lower case, if it holds no level.
pub(super) fn refusal(ending: &str) -> Option<Error> {
    let (_, what, advice) = FOREIGN.iter().find(|(endings, ..)| endings.contains(&ending))?;
    Some(Error::of_kind(ErrorKind::Unsupported, format!("cannot read {what}: {advice}")))
}
