//! Files of other programs that people try, and what to do in their place.

use crate::error::Error;

/// Each ending, what it is, and the advice.
const FOREIGN: [(&[&str], &str, &str); 9] = [
    (&["scn"], "a binary Godot scene", "save it in Godot as text, with the ending .tscn"),
    (&["tres", "res"], "a Godot resource", "give the scene that uses it, the .tscn file"),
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
    (&["zip", "gz", "xz", "bz2", "zst", "7z", "tar"], "a packed file", "unpack it first"),
];

/// What to say of a file with this ending, in lower case, if it holds no level.
pub fn refusal(ending: &str) -> Option<Error> {
    let (_, what, advice) = FOREIGN.iter().find(|(endings, ..)| endings.contains(&ending))?;
    Some(Error::unsupported(format!("cannot read {what}: {advice}")))
}

/// Refuses a PuzzleScript game, which is known by the section that all of them open with.
pub(super) fn refuse_puzzlescript(opening: &[String]) -> Result<(), Error> {
    let has_section = |name| opening.iter().any(|line| line.trim().eq_ignore_ascii_case(name));
    if !has_section("objects") || !["legend", "rules", "levels"].into_iter().any(has_section) {
        return Ok(());
    }
    Err(Error::unsupported("cannot read a PuzzleScript game, which has rules of its own").with_help(
        "if it plays by keymaze's, describe its levels in a format file with `file.begin_after = \"LEVELS\"`",
    ))
}
