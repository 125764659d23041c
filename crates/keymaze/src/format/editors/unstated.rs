//! The properties that an editor does not save, because they have their defaults.

use std::collections::BTreeSet;

/// What a condition calls the value of a property that is left at an unknown default.
pub(super) const DEFAULT: &str = "default";

/// What is known of the properties that a thing lacks.
#[derive(Default)]
pub(super) struct Unstated {
    /// Those whose default only the game's code knows.
    pub unknown: BTreeSet<String>,
    /// Whether code that is not read may give it any other property too.
    pub may_have_more: bool,
    /// The engine's own, with their defaults.
    pub of_engine: Vec<(&'static str, &'static str)>,
}

impl Unstated {
    pub fn engine_default(&self, property: &str) -> Option<&'static str> {
        self.of_engine.iter().find(|(name, _)| *name == property).map(|&(_, value)| value)
    }
}

/// Why a thing is refused when the value of this property matters.
pub(super) fn unknown_default(property: &str) -> String {
    format!(
        "its `{property}` is left at a default that only its script knows; say what it then is, in an entry with `properties = {{ {property} = \"{DEFAULT}\" }}` above its other entries"
    )
}
