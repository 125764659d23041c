//! Whether `/ \ ? 0 :` are tiles, in a file whose format is detected.
//!
//! Version 2 of the level format made them default characters, but they are as usual in titles, addresses
//! and grids of digits. So formats are ranked without them, and they count only where the file could not
//! be read otherwise and nothing speaks against them.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::description::{Description, bare_map};
use crate::format::settings::Settings;
use crate::level::{Edge, Kind};

/// No title is longer than this many bytes.
const MAX_TITLE: usize = 1 << 10;

pub(super) enum Verdict {
    /// The file holds native maps that use them.
    Tiles,
    /// It would, but for this reason to doubt it.
    Doubtful(String),
    /// It has none of them, or is in another format.
    NotNative,
}

/// The format of a bare map, without them.
pub(super) fn map_without_them() -> &'static Arc<Description> {
    static FORMAT: OnceLock<Arc<Description>> = OnceLock::new();
    let map = bare_map();
    FORMAT.get_or_init(|| {
        Arc::new(Description { legend: map.legend.of_version_1(), ..Description::clone(map) })
    })
}

fn is_new(c: char) -> bool {
    bare_map().legend.tile(c).is_some_and(|tile| tile.format_version() > 1)
}

/// Whether a line has one of them, and is more like a title, a label or an address than a row.
pub(super) fn is_in_words(line: &[u8]) -> bool {
    if line.len() > MAX_TITLE || line.contains(&b'@') || line.trim_ascii_end().ends_with(b"#") {
        return false;
    }
    let has_word = line.windows(3).any(|run| run.iter().all(u8::is_ascii_alphabetic));
    // As in `L1:` or `10/12/20`. Blocks alone are no number.
    let is_label = !line.iter().any(|byte| b"#._~$".contains(byte))
        && line.iter().any(|&byte| byte.is_ascii_alphanumeric() && byte != b'0')
        && 2 * line.iter().filter(|byte| byte.is_ascii_alphanumeric()).count() >= line.trim_ascii().len();
    (has_word || is_label) && String::from_utf8_lossy(line).chars().any(is_new)
}

/// The verdict on maps with these `characters`, which fit `chosen` best if the new ones are left out.
pub(super) fn judge(
    characters: &BTreeSet<char>,
    has_words: bool,
    chosen: &Arc<Description>,
    settings: &Settings,
) -> Verdict {
    let kinds: Vec<Kind> = characters.iter().filter_map(|&c| Some(bare_map().legend.tile(c)?.kind)).collect();
    let has = |kind| kinds.contains(&kind);
    let has_goal = has(Kind::Exit)
        || has(Kind::Block) && has(Kind::Target)
        || settings.rules.goal.is_some()
        || settings.rules.edge == Some(Edge::Exit);
    let is_needed = characters.iter().any(|&c| is_new(c) && chosen.legend.tile(c).is_none());
    let is_native = Arc::ptr_eq(chosen, map_without_them()) || has_goal && kinds.len() == characters.len();
    if !is_needed
        || !is_native
        || !has(Kind::Start) && (settings.start.is_none() || !has(Kind::Exit) && settings.exits.is_empty())
    {
        return Verdict::NotNative;
    }
    let doubt = if has_words {
        "a line looks like a title or an address"
    } else if has(Kind::Block) && !has(Kind::Ground) && !has(Kind::Target) {
        "with no other ground, `0` may be floor"
    } else {
        return Verdict::Tiles;
    };
    Verdict::Doubtful(format!(
        "{doubt}, so none of / \\ ? 0 : is taken for a tile; if they are tiles, name the format `native`"
    ))
}
