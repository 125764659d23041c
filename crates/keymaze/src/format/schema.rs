//! The JSON Schema of the native level. Most of it is derived; these are the types that are read by hand.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};

use super::legend::{Entries, TileSpec};
use super::native::{Map, VERSION, Version, Written};
use crate::level::Ends;
use crate::{Direction, Level, Range};

macro_rules! described {
    ($($type:ident: $schema:expr,)+) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut SchemaGenerator) -> Schema {
                let schema: fn(&mut SchemaGenerator) -> Schema = $schema;
                schema(generator)
            }
        }
    )+};
}

described! {
    Level: Written::json_schema,
    Version: |_| json_schema!({"type": "integer", "minimum": 1, "maximum": VERSION}),
    Map: |_| {
        let cell = json_schema!({"type": ["string", "integer"], "minLength": 1, "maxLength": 1, "minimum": 0, "maximum": 9});
        json_schema!({"type": ["string", "array"], "items": {"type": ["string", "array"], "items": cell}})
    },
    Entries: |generator| json_schema!({
        "type": "object",
        "propertyNames": {"pattern": "^.(-.)?$"},
        "additionalProperties": {"anyOf": [tile_word(generator), generator.subschema_for::<TileSpec>()]},
    }),
    Range: |generator| json_schema!({"anyOf": [generator.subschema_for::<u64>(), generator.subschema_for::<Ends>()]}),
}

pub(super) fn tile_word(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"enum": TileSpec::words()})
}

pub(super) fn straight(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"enum": Direction::ALL[..4]})
}
