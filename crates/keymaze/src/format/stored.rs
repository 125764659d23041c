//! A level inside other data, through serde.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use super::document::Document;
use super::{ReadOptions, native, write};
use crate::limits::Budget;
use crate::{Level, Limits};

/// As a native level. Where its start shares a cell with another tile, which a file cannot say, it
/// has one more field, `start`.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = write::written(self, &Budget::new(&Limits::default())).map_err(ser::Error::custom)?;
        let mut fields = serde_json::json!(written);
        if let Some(start) = write::shared_start(self) {
            fields["start"] = self.grid.position(start).to_string().into();
        }
        fields.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = serde_json::Map::deserialize(deserializer)?;
        let start = fields.shift_remove("start").map(|start| start.as_str().unwrap_or_default().parse());
        let refused = |error: crate::Error| de::Error::custom(error.message());
        let options =
            ReadOptions { shared_start: start.transpose().map_err(refused)?, ..ReadOptions::default() };
        native::from_json(&Document { text: Value::Object(fields).to_string(), first_line: 1 }, &options)
            .map_err(refused)
    }
}
