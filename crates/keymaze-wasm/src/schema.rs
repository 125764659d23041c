//! Keeps `schema.json` true to the Rust types. The TypeScript types are made from it, and Python's are held to it.

use std::fs;

use keymaze::Level;
use keymaze::frontend::Reading;
use keymaze::frontend::report::{Analysis, Check, Frame, Hint, Mending, Replay, Verdict};
use keymaze_studio as studio;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{Schema, json_schema};
use serde_json::{Map, Value, json};

use crate::options::Options;

fn definitions() -> Map<String, Value> {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(simplify));
    let mut requests = settings.clone().for_deserialize().into_generator();
    requests.subschema_for::<(Level, Reading, Options)>();
    let mut results = settings.for_serialize().into_generator();
    results.subschema_for::<(Frame<'_, ()>, Verdict<'_>, Analysis<'_>, Check<'_>, Mending<'_>, Replay<'_>, Hint)>();
    results.subschema_for::<(studio::Setup, studio::Report<'_>, studio::Game)>();
    results.take_definitions(true).into_iter().chain(requests.take_definitions(true)).collect()
}

/// An `Option` that may be left out is never given as null, unless its field is marked `nullable`.
fn simplify(schema: &mut Schema) {
    schema.remove("default");
    schema.remove("format");
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    for (name, field) in schema.get_mut("properties").and_then(Value::as_object_mut).into_iter().flatten() {
        let Some(field) = field.as_object_mut() else { continue };
        if field.shift_remove("nullable").is_some() || required.contains(&json!(name)) {
            continue;
        }
        for (keyword, null) in
            [("type", json!("null")), ("enum", Value::Null), ("anyOf", json!({"type": "null"}))]
        {
            if let Some(Value::Array(choices)) = field.get_mut(keyword) {
                choices.retain(|choice| *choice != null);
            }
        }
    }
}

#[test]
fn the_schema_is_that_of_the_types() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/schema.json");
    let text = format!("{:#}\n", json_schema!({"definitions": definitions()}).as_value());
    if std::env::var_os("UPDATE_TYPES").is_some() {
        fs::write(path, &text).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == text, "schema.json is stale: run `npm run types`");
}
