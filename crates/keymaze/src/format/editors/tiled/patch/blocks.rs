//! Where the text of a map has the tiles of a layer: in one *block*, or in one for each chunk of an infinite map.

use std::ops::Range;

use roxmltree::Node;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::error::Error;
use crate::format::editors::tiled::xml::{children, is_layer};
use crate::format::input::document::{Document, offset_in};
use crate::format::input::xml;

pub(super) struct Block {
    /// Its tiles, without the tags or the quotes around them.
    pub data: Range<usize>,
    pub chunk: Option<ChunkText>,
}

pub(super) struct ChunkText {
    pub whole: Range<usize>,
    /// The values of its `x` and `y`.
    pub corner: [Range<usize>; 2],
}

/// Those of the layer with this index, in the order of the file.
pub(super) fn blocks(document: &Document, layer: usize) -> Result<Vec<Block>, Error> {
    if document.is_xml() {
        let tree = xml::tree(document)?;
        let data =
            tree.descendants().filter(is_layer).nth(layer).and_then(|layer| children(layer, "data").next());
        let chunks = Vec::from_iter(data.into_iter().flat_map(|data| children(data, "chunk")));
        let elements = if chunks.is_empty() { Vec::from_iter(data) } else { chunks };
        return Ok(elements.into_iter().filter_map(|element| of_element(element, &document.text)).collect());
    }
    let (map, text) = (document.json::<JsonLayer<'_>>()?, &document.text);
    let Some(layer) = map.with_descendants().into_iter().nth(layer + 1) else { return Ok(Vec::new()) };
    let data = |data: &RawValue| range_in(text, data.get().trim_matches('"'));
    let of_chunk = |whole: &&RawValue| {
        let JsonChunk { x, y, data: tiles } = serde_json::from_str(whole.get()).ok()?;
        let (whole, corner) = (range_in(text, whole.get()), [x, y].map(|part| range_in(text, part.get())));
        Some(Block { data: data(tiles), chunk: Some(ChunkText { whole, corner }) })
    };
    Ok(match layer.data.filter(|_| layer.chunks.is_empty()) {
        Some(tiles) => vec![Block { data: data(tiles), chunk: None }],
        None => layer.chunks.iter().filter_map(of_chunk).collect(),
    })
}

fn range_in(text: &str, part: &str) -> Range<usize> {
    offset_in(text, part)..offset_in(text, part) + part.len()
}

fn of_element(element: Node<'_, '_>, text: &str) -> Option<Block> {
    let source = element.document().input_text();
    let (whole, value) = (&source[element.range()], |name| Some(element.attribute_node(name)?.range_value()));
    let data = range_in(text, whole.get(whole.find('>')? + 1..whole.rfind("</")?)?.trim());
    let corner = value("x").zip(value("y")).map(|(x, y)| [x, y].map(|value| range_in(text, &source[value])));
    Some(Block { data, chunk: corner.map(|corner| ChunkText { whole: range_in(text, whole), corner }) })
}

/// A layer, or the map itself.
#[derive(Deserialize)]
struct JsonLayer<'a> {
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    #[serde(default, borrow)]
    chunks: Vec<&'a RawValue>,
    #[serde(default, borrow)]
    layers: Vec<JsonLayer<'a>>,
}

impl JsonLayer<'_> {
    fn with_descendants(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.layers.iter().flat_map(Self::with_descendants)).collect()
    }
}

#[derive(Deserialize)]
struct JsonChunk<'a> {
    #[serde(borrow)]
    x: &'a RawValue,
    y: &'a RawValue,
    data: &'a RawValue,
}
