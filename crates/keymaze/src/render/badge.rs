//! The colour and the letters that stand for a name.

use rustc_hash::{FxHashMap, FxHashSet};

/// Names that bring their own colour and letters. Dark letters can be read on each.
const COLOURS: [(&str, &str, &str); 17] = [
    ("red", "R", "#f4665f"),
    ("blue", "B", "#62a0f5"),
    ("green", "G", "#55c16f"),
    ("orange", "O", "#fb9b3f"),
    ("purple", "P", "#b48af0"),
    ("yellow", "Y", "#f9dc4a"),
    ("cyan", "C", "#4fd3dd"),
    ("pink", "PK", "#f9a0c8"),
    ("brown", "BN", "#bd8d62"),
    ("gold", "GD", "#e8b931"),
    ("magenta", "MA", "#ea6fe0"),
    ("silver", "S", "#ccd2da"),
    ("white", "W", "#ffffff"),
    ("grey", "GY", "#aab0b8"),
    ("gray", "GY", "#aab0b8"),
    ("black", "K", "#7d828c"),
    ("main", "M", "#fb9b3f"),
];

/// How many of the first colours are dealt out to other names.
const DEALT: usize = 8;

#[derive(Clone)]
pub(super) struct Badge {
    pub letters: String,
    pub colour: &'static str,
}

impl Badge {
    /// A colour's own badge; else the name's first and last letters; else two digits drawn from it.
    fn of(name: &str) -> Badge {
        if let Some(&(_, letters, colour)) = COLOURS.iter().find(|entry| entry.0.eq_ignore_ascii_case(name)) {
            return Badge { letters: letters.into(), colour };
        }
        let hash = name.bytes().fold(0, |hash, byte| (hash * 31 + usize::from(byte)) % 65_521);
        let mut usable = name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase());
        let letters = match usable.next() {
            Some(first) => std::iter::once(first).chain(usable.next_back()).collect(),
            None => format!("{:02}", hash % 100),
        };
        Badge { letters, colour: COLOURS[hash % DEALT].2 }
    }
}

/// The badges of one level.
#[derive(Default)]
pub(super) struct Badges<'a>(FxHashMap<&'a str, Badge>);

impl<'a> Badges<'a> {
    /// A badge for each name, with a number added to letters that are taken.
    pub fn new(names: &'a [String]) -> Self {
        let (mut badges, mut taken, mut number) = (FxHashMap::default(), FxHashSet::default(), 1);
        for name in names {
            let mut badge = Badge::of(name);
            while !taken.insert(badge.letters.clone()) {
                number += 1;
                badge.letters = format!("{}{number}", &badge.letters[..1]);
            }
            badges.insert(name.as_str(), badge);
        }
        Badges(badges)
    }

    pub fn get(&self, name: &str) -> Badge {
        self.0.get(name).cloned().unwrap_or_else(|| Badge::of(name))
    }
}
