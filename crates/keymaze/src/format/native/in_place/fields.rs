//! The values that a file must hold to mean an edited level. What means the same stays as it is written.

use serde_json::{Value, json};

use super::map;
use crate::format::legend::Entries;
use crate::format::native::draft::Draft;
use crate::format::native::fields::Written;
use crate::level::Rules;

/// `before` holds the values of the level as they are written, and `old` is what they mean.
pub(super) fn revised(before: &Value, old: &Written, edited: &Draft) -> Value {
    let (mut file, new) = (before.clone(), &edited.written);
    let notes = |level: &Written| json!({"title": level.title, "minimize": level.minimize, "solution": level.solution, "meta": level.meta});
    revise_table(&mut file, &notes(old), &notes(new));

    let old_legend = &old.format().legend;
    let added = edited.characters().into_iter().filter(|&(c, tile)| old_legend.tile(c) != Some(tile));
    let added = Entries(added.map(|(c, tile)| (c, tile.clone())).collect());
    for (name, was, is) in [
        ("rules", json!(Rules::default().with(&old.rules.unwrap_or_default())), json!(edited.rules())),
        ("legend", json!({}), json!(added)),
        ("expect", json!(old.expect.unwrap_or_default()), json!(new.expect.unwrap_or_default())),
    ] {
        if was != is {
            revise_table(&mut file[name], &was, &is);
        }
    }
    file["map"] = map::revised(&file["map"], old_legend, &old_legend.extended(added, false), &new.map.0);
    if file != *before && old.version.is_some_and(|version| version.0 < edited.version().0) {
        file["version"] = json!(edited.version());
    }
    file
}

/// Sets or removes each field of `table` whose meaning `was` other than it `is`.
fn revise_table(table: &mut Value, was: &Value, is: &Value) {
    if table.is_array() {
        // A reader takes a list for a table's values in their order.
        *table = was.clone();
    }
    let names = [was, is].into_iter().filter_map(Value::as_object).flat_map(|fields| fields.keys());
    for name in names.filter(|&name| was[name] != is[name]) {
        match (&is[name], table.as_object_mut()) {
            (Value::Null, Some(fields)) => _ = fields.shift_remove(name),
            (value, _) => table[name] = value.clone(),
        }
    }
}
