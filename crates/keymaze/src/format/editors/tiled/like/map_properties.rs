//! The new map's own properties: its title, its rules and its figures, in place of those of its model.

use serde_json::{Map, Value, json};

use crate::error::Error;
use crate::format::editors::mapping::Mapping;
use crate::format::editors::notes::{declared_figures, properties_of, rule_set_by};
use crate::format::editors::scene::{Properties, text};
use crate::format::editors::tiled::map::{MapScene, TITLES};
use crate::level::{Kind, Level, Objective, Rules};

pub(super) struct MapProperties(pub Map<String, Value>);

impl MapProperties {
    /// `par` gives the level's least count, if it can be won.
    pub fn new(
        level: &Level,
        model: &MapScene<'_>,
        mapping: &Mapping,
        par: impl Fn(Objective) -> Result<Option<u64>, Error>,
    ) -> Result<MapProperties, Error> {
        let theirs = &model.scene.properties;
        check_rules(level, theirs, mapping)?;
        // The game looks for the title where the model has it.
        let their_title =
            TITLES.iter().find_map(|title| theirs.keys().find(|name| name.eq_ignore_ascii_case(title)));
        let usual = Rules::default().with(&mapping.table.rules);
        let mut own = properties_of(level, &usual, their_title.map_or(TITLES[0], String::as_str));
        own.extend(declared_figures(&mapping.table.expect, &level.notes().expect, par)?);

        let rules = json!(level.rules());
        for (name, rule) in theirs.keys().filter_map(|name| Some((name, rule_set_by(name)?))) {
            own.entry(name).or_insert(rules[rule].clone());
        }
        // What the map's class gives cannot be left out, but an empty property says nothing.
        for name in model.class_defaults()?.keys().filter(|name| describes_one_level(name)) {
            own.entry(name).or_insert("".into());
        }
        Ok(MapProperties(own))
    }

    /// Whether the model's property of this name is copied too.
    pub fn keeps(&self, name: &str) -> bool {
        !describes_one_level(name) && !self.0.contains_key(name)
    }
}

fn describes_one_level(property: &str) -> bool {
    let name = property.to_lowercase();
    name.starts_with("keymaze") || TITLES.contains(&name.as_str())
}

/// Refuses a level that the game would play by other rules: those that the mapping states, and the model does not set.
fn check_rules(level: &Level, model: &Properties, mapping: &Mapping) -> Result<(), Error> {
    let (own, stated) = (json!(level.rules()), json!(mapping.table.rules));
    for (rule, value) in stated.as_object().into_iter().flatten() {
        let is_set_by_maps = model.keys().any(|name| rule_set_by(name) == Some(rule));
        if own[rule] != *value && !is_set_by_maps && can_matter(rule, level) {
            let (own, value) = (text(&own[rule]), text(value));
            let message =
                format!("the level's rule `{rule}` is {own}, but by the mapping the game's is {value}");
            return Err(Error::unsupported(message).with_help(format!(
                "give the level the game's rule; or, if the game reads `keymaze.{rule}`, set that property in this map"
            )));
        }
    }
    Ok(())
}

fn can_matter(rule: &str, level: &Level) -> bool {
    match rule {
        "finish" => level.finish_can_matter(),
        "portals" => level.has_slides() && (level.grid.has(Kind::Portal) || level.grid.has(Kind::Warp)),
        "grip" => level.has_slides() || level.rules().grip,
        "push" => !level.grid.blocks().is_empty(),
        "crowd" => level.rules().walkers > 1,
        _ => true,
    }
}
