//! The JSON Schema of the native level. Most of it is derived; these types have their own `Deserialize`.

use schemars::json_schema;

use super::fields::{VERSION, Version, Written};
use super::map::Map;
use crate::format::legend::Entries;
use crate::format::tile_spec::{TileSpec, tile_word_schema};
use crate::level::{Ends, Gems, Level, Range};

macro_rules! described {
    ($($type:ident: $schema:expr,)+) => {$(
        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let schema: fn(&mut schemars::SchemaGenerator) -> schemars::Schema = $schema;
                schema(generator)
            }
        }
    )+};
}

#[cfg(feature = "types")]
pub(crate) use described;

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
        "additionalProperties": {"anyOf": [tile_word_schema(generator), generator.subschema_for::<TileSpec>()]},
    }),
    Gems: |_| json_schema!({"anyOf": [{"const": "all"}, {"type": "integer", "minimum": 0, "maximum": u16::MAX}]}),
    Range: |generator| json_schema!({"anyOf": [generator.subschema_for::<u64>(), generator.subschema_for::<Ends>()]}),
}
