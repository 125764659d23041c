//! A level's rules and expected figures, from the mapping and from the map's own properties.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::scene::{Properties, text, typed};
use crate::error::Error;
use crate::level::{Expect, Level, Notes, Range, RuleChanges, Rules};

const RULES: [&str; 10] =
    ["ground", "edge", "goal", "finish", "portals", "directions", "walkers", "gems", "push", "grip"];

/// A mapping's `[expect]` table. Each figure is as in a level, or a [`FromProperty`].
#[derive(Debug, Default, Deserialize)]
#[serde(try_from = "Map<String, Value>")]
pub(super) struct Expected {
    fixed: Map<String, Value>,
    read: Vec<(String, FromProperty)>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct FromProperty {
    property: String,
    #[serde(default)]
    offset: i64,
}

impl TryFrom<Map<String, Value>> for Expected {
    type Error = serde_json::Error;

    fn try_from(figures: Map<String, Value>) -> Result<Self, Self::Error> {
        let mut expected = Expected::default();
        for (figure, value) in figures {
            if value.get("property").is_some() {
                Expect::deserialize(json!({ &figure: 0 }))?;
                expected.read.push((figure, FromProperty::deserialize(value)?));
            } else {
                Expect::deserialize(json!({ &figure: value }))?;
                expected.fixed.insert(figure, value);
            }
        }
        Ok(expected)
    }
}

impl Expected {
    /// The properties that give the exact figures of `expect`, where the mapping reads those from one.
    #[cfg_attr(not(feature = "images"), allow(dead_code, reason = "only the writer needs it"))]
    pub fn properties_for(&self, expect: &Expect) -> Vec<(String, Value)> {
        let figures = json!(expect);
        let property = |(figure, source): &(String, FromProperty)| {
            Some((source.property.clone(), figures[figure].as_i64()?.checked_sub(source.offset)?.into()))
        };
        self.read.iter().filter_map(property).collect()
    }
}

/// The properties from which [`read`] gets the title and notes of `level`, and its rules where they are not `usual`.
#[cfg_attr(not(feature = "images"), allow(dead_code, reason = "only the writer needs it"))]
pub(super) fn properties_of(level: &Level, usual: &Rules) -> Vec<(String, Value)> {
    let (notes, rules, usual) = (level.notes(), json!(level.rules()), json!(usual));
    let own_rules = RULES
        .into_iter()
        .filter(|&rule| rules[rule] != usual[rule])
        .map(|rule| (rule.into(), rules[rule].clone()));
    let figures: Map<String, Value> = Map::deserialize(json!(notes.expect)).unwrap_or_default();
    let end = |range: &Value, end: &str| range.get(end).map(text).unwrap_or_default();
    let figures = figures.into_iter().map(|(figure, range)| {
        (
            figure,
            if range.is_object() {
                format!("{}..{}", end(&range, "min"), end(&range, "max")).into()
            } else {
                range
            },
        )
    });
    let solution = notes.solution.iter().map(|route| ("solution".into(), json!(route)));
    let own = own_rules
        .chain(figures)
        .chain(solution)
        .map(|(name, value): (String, Value)| (format!("keymaze.{name}"), value));
    notes.title.iter().map(|title| ("title".into(), json!(title))).chain(own).collect()
}

impl FromProperty {
    fn count(&self, figure: &str, properties: &Properties) -> Result<u64, Error> {
        let FromProperty { property, offset } = self;
        let found = properties.get(property).map(text);
        let count = found.as_ref().and_then(|found| found.trim().parse::<u64>().ok());
        count.and_then(|count| count.checked_add_signed(*offset)).ok_or_else(|| {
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
        let (lower, found) = (name.to_lowercase(), text(value));
        let field = lower.strip_prefix("keymaze.").or_else(|| lower.strip_prefix("keymaze_"));
        let Some(field) = field.filter(|_| !found.is_empty()) else { continue };
        let value = typed(&found);
        let blame = |error| Error::new(format!("in the property `{name}`: {error}"));
        if field == "solution" {
            notes.solution = Some(found);
        } else if RULES.contains(&field) {
            rules = rules.overridden_by(&RuleChanges::deserialize(json!({ field: value })).map_err(blame)?);
        } else {
            let value = found.parse::<Range>().map_or(value, |range| json!(range));
            Expect::deserialize(json!({ field: value })).map_err(blame)?;
            figures.insert(field.into(), value);
        }
    }
    for (figure, value) in &expected.fixed {
        figures.entry(figure).or_insert_with(|| value.clone());
    }
    for (figure, source) in &expected.read {
        if !figures.contains_key(figure) {
            figures.insert(figure.clone(), source.count(figure, properties)?.into());
        }
    }
    notes.expect =
        Expect::deserialize(Value::from(figures)).map_err(|error| Error::new(error.to_string()))?;
    Ok((rules, notes))
}
