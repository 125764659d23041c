//! A level's rules and expected figures, from the mapping and from the map's own properties.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::scene::{Properties, text, typed};
use crate::error::Error;
use crate::format::input::values::{Number, Table};
use crate::level::{Expect, Level, Notes, Objective, Range, RuleChanges, Rules};

const RULES: [&str; 11] =
    ["ground", "edge", "goal", "finish", "portals", "directions", "walkers", "gems", "push", "grip", "crowd"];

/// A mapping's `[expect]` table.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Expected(Table<BTreeMap<Figure, Source>>);

/// The name of a field of [`Expect`].
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
struct Figure(String);

#[derive(Debug, Deserialize)]
#[serde(try_from = "Value")]
enum Source {
    Fixed(Range),
    Property(FromProperty),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct FromProperty {
    property: String,
    #[serde(default)]
    offset: Number<i64>,
}

impl TryFrom<String> for Figure {
    type Error = serde_json::Error;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        Expect::deserialize(json!({ &name: 0 })).map(|_| Figure(name))
    }
}

impl TryFrom<Value> for Source {
    type Error = serde_json::Error;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        match value.get("property") {
            Some(_) => FromProperty::deserialize(value).map(Source::Property),
            None => Range::deserialize(value).map(Source::Fixed),
        }
    }
}

impl Expected {
    /// The properties that the mapping reads figures from, for a level that expects `expect`. Where that has no exact
    /// figure, `par` gives the least count, if the level can be won.
    pub fn properties_for(
        &self,
        expect: &Expect,
        par: impl Fn(Objective) -> Result<Option<u64>, Error>,
    ) -> Result<Vec<(String, Value)>, Error> {
        let (figures, mut properties) = (json!(expect), Vec::new());
        for (Figure(figure), source) in &self.0.0 {
            let Source::Property(FromProperty { property, offset }) = source else { continue };
            let count = match (figures[figure].as_u64(), figure.parse()) {
                (None, Ok(objective)) => par(objective)?,
                (exact, _) => exact,
            };
            let Some(count) = count.and_then(|count| count.checked_sub_signed(offset.0)) else {
                let message =
                    format!("the game's maps have their {figure} in `{property}`, and the level gives none");
                return Err(Error::unsupported(message)
                    .with_help(format!("give the level an exact `{figure}` in its `[expect]`")));
            };
            properties.push((property.clone(), count.into()));
        }
        Ok(properties)
    }
}

/// The rule, figure or note that a property such as `keymaze.moves` sets.
fn field_set_by(property: &str) -> Option<String> {
    let name = property.to_lowercase();
    name.strip_prefix("keymaze.").or_else(|| name.strip_prefix("keymaze_")).map(String::from)
}

pub(super) fn rule_set_by(property: &str) -> Option<&'static str> {
    let field = field_set_by(property)?;
    RULES.into_iter().find(|&rule| rule == field)
}

/// The properties from which [`read`] gets the title and notes of `level`, and its rules where they are not `usual`.
pub(super) fn properties_of(level: &Level, usual: &Rules, title_name: &str) -> Map<String, Value> {
    let (notes, rules, usual) = (level.notes(), json!(level.rules()), json!(usual));
    let changed = RULES.into_iter().filter(|&rule| rules[rule] != usual[rule]);
    let mut own: Vec<(String, Value)> = changed.map(|rule| (rule.into(), rules[rule].clone())).collect();
    for (figure, range) in Map::deserialize(json!(notes.expect)).unwrap_or_default() {
        let [min, max] = ["min", "max"].map(|end| range.get(end).map(text).unwrap_or_default());
        own.push((figure, if range.is_object() { format!("{min}..{max}").into() } else { range }));
    }
    own.extend(notes.minimize.map(|objective| ("minimize".into(), json!(objective))));
    own.extend(notes.solution.iter().map(|route| ("solution".into(), json!(route))));
    let own = own.into_iter().map(|(name, value)| (format!("keymaze.{name}"), value));
    notes.title.iter().map(|title| (title_name.into(), json!(title))).chain(own).collect()
}

impl FromProperty {
    fn count(&self, figure: &str, properties: &Properties) -> Result<u64, Error> {
        let FromProperty { property, offset } = self;
        let found = properties.get(property).map(text);
        let count = found.as_ref().and_then(|found| found.trim().parse::<u64>().ok());
        count.and_then(|count| count.checked_add_signed(offset.0)).ok_or_else(|| {
            let found = found.map_or("the map has none".into(), |found| format!("it is `{found}`"));
            Error::new(format!("expected the property `{property}` to give a count of {figure}, but {found}"))
                .with_help("set it in the editor, or change `[expect]` in the mapping")
        })
    }
}

/// The mapping's rules and figures, overridden by properties such as `keymaze.moves`.
pub(super) fn read(
    mut rules: RuleChanges,
    expected: &Expected,
    properties: &Properties,
) -> Result<(RuleChanges, Notes), Error> {
    let (mut figures, mut notes) = (Map::new(), Notes::default());
    for (name, value) in properties {
        let (field, found) = (field_set_by(name), text(value));
        let Some(field) = field.as_deref().filter(|_| !found.is_empty()) else { continue };
        let value = typed(&found);
        let blame = |error| Error::new(format!("in the property `{name}`: {error}"));
        if field == "solution" {
            notes.solution = Some(found);
        } else if field == "minimize" {
            notes.minimize = Some(Objective::deserialize(value).map_err(blame)?);
        } else if RULES.contains(&field) {
            rules = rules.overridden_by(&RuleChanges::deserialize(json!({ field: value })).map_err(blame)?);
        } else {
            let value = found.parse::<Range>().map_or(value, |range| json!(range));
            Expect::deserialize(json!({ field: value })).map_err(blame)?;
            figures.insert(field.into(), value);
        }
    }
    for (Figure(figure), source) in &expected.0.0 {
        let value = match source {
            _ if figures.contains_key(figure) => continue,
            Source::Fixed(range) => json!(range),
            Source::Property(property) => property.count(figure, properties)?.into(),
        };
        figures.insert(figure.clone(), value);
    }
    notes.expect =
        Expect::deserialize(Value::from(figures)).map_err(|error| Error::new(error.to_string()))?;
    Ok((rules, notes))
}
