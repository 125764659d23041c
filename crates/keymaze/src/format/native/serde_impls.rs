//! `Serialize` and `Deserialize` for a level, so that other data can hold one.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value;

use super::read::Notation;
use super::write;
use crate::error::Error;
use crate::format::input::document::Document;
use crate::format::settings::Settings;
use crate::format::start::hidden_start;
use crate::level::Level;
use crate::limits::{Budget, Limits};

/// As a native level. Where its start lies on a tile that cannot bear it in a file, such as a wall, it
/// has one more field, `start`.
impl Serialize for Level {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let written = write::written(self, &Budget::new(&Limits::default())).map_err(ser::Error::custom)?;
        let mut fields = serde_json::json!(written);
        if let Some(start) = hidden_start(self) {
            fields["start"] = self.grid.position(start).to_string().into();
        }
        fields.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Level {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut fields = serde_json::Map::deserialize(deserializer)?;
        let start = fields.shift_remove("start").map(|start| start.as_str().unwrap_or_default().parse());
        let refused = |error: Error| de::Error::custom(error.message());
        let settings = Settings { hidden_start: start.transpose().map_err(refused)?, ..Settings::default() };
        Notation::Json.level(&Document::new(Value::Object(fields).to_string()), &settings).map_err(refused)
    }
}
