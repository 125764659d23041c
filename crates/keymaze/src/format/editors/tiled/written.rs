//! A Tiled map and a template, as their JSON has them.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::properties::PropertySet;
use super::{tileset, xml};
use crate::error::Error;
use crate::format::input::document::Document;
use crate::format::input::values::{Number, Table};

#[derive(Deserialize)]
#[serde(expecting = "a Tiled map")]
pub(super) struct Map {
    pub orientation: Option<String>,
    #[serde(default)]
    pub class: String,
    pub width: Number<usize>,
    pub height: Number<usize>,
    pub tilewidth: Number<f64>,
    pub tileheight: Number<f64>,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub properties: PropertySet,
    #[serde(default)]
    pub tilesets: Vec<tileset::Written>,
    #[serde(default)]
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub(super) struct Layer {
    pub r#type: String,
    pub name: String,
    pub class: String,
    pub offsetx: Number<f64>,
    pub offsety: Number<f64>,
    pub width: Option<Number<usize>>,
    pub height: Option<Number<usize>>,
    pub encoding: String,
    pub compression: String,
    pub data: Value,
    pub chunks: Vec<Chunk>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    pub properties: PropertySet,
}

#[derive(Deserialize)]
#[serde(expecting = "a chunk")]
pub(super) struct Chunk {
    pub x: Number<f64>,
    pub y: Number<f64>,
    pub width: Number<usize>,
    pub height: Number<usize>,
    pub data: Value,
}

/// A point of a polygon or a polyline, from its object's position.
#[derive(Deserialize)]
#[serde(expecting = "a corner with `x` and `y`")]
pub(super) struct Corner {
    pub x: Number<f64>,
    pub y: Number<f64>,
}

/// Whatever it leaves out comes from its template.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct Object {
    pub id: Option<Number<u64>>,
    pub x: Number<f64>,
    pub y: Number<f64>,
    pub template: Option<String>,
    pub name: Option<String>,
    pub class: String,
    pub r#type: String,
    pub gid: Option<Number<u32>>,
    pub width: Option<Number<f64>>,
    pub height: Option<Number<f64>>,
    pub rotation: Option<Number<f64>>,
    pub ellipse: bool,
    pub capsule: bool,
    pub polygon: Option<Vec<Corner>>,
    pub polyline: Option<Vec<Corner>>,
    pub properties: PropertySet,
    /// In the older JSON, the type of each property.
    pub propertytypes: Table<BTreeMap<String, String>>,
}

#[derive(Deserialize)]
#[serde(expecting = "a Tiled template")]
pub(super) struct TemplateFile {
    pub tileset: Option<tileset::Written>,
    pub object: Object,
}

impl Map {
    pub fn parse(document: &Document) -> Result<Map, Error> {
        xml::parse(document, "map").map_err(|error| {
            let lacks = |field: &str| error.message().contains(&format!("missing field `{field}`"));
            match ["width", "height", "tilewidth", "tileheight"].into_iter().any(lacks) {
                true => error.with_help("give a map, not a tileset, a template or a world"),
                false => error,
            }
        })
    }
}
