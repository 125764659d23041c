//! The tile numbers of a Tiled layer or chunk, in each of their encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::Compression;
use flate2::read::{GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};
use ruzstd::decoding::StreamingDecoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::Value;

use crate::error::Error;

/// The window that any zstd stream may ask for, however small its layer.
const ZSTD_WINDOW: u64 = 8 << 20;

/// Exactly `count` numbers, or what is wrong with the data.
pub(super) fn decode(
    data: &Value,
    encoding: &str,
    compression: &str,
    count: usize,
) -> Result<Vec<u32>, String> {
    let not_a_tile = |found: &str| format!("expected a tile number, found `{found:.20}`");
    let number = |word: &str| word.trim().parse().map_err(|_| not_a_tile(word.trim()));
    let numbers: Vec<u32> = match (data, encoding) {
        (Value::Array(values), _) => {
            let number = |value: &Value| value.as_u64().and_then(|number| number.try_into().ok());
            let numbers =
                values.iter().map(|value| number(value).ok_or_else(|| not_a_tile(&value.to_string())));
            numbers.collect::<Result<_, _>>()?
        }
        (Value::String(text), "csv") => {
            text.trim().split_terminator(',').map(number).collect::<Result<_, _>>()?
        }
        (Value::String(text), "base64") => {
            let packed = STANDARD_PAD_INDIFFERENT.decode(text.split_whitespace().collect::<String>());
            let packed = packed.map_err(|error| format!("its base64 is damaged: {error}"))?;
            let bytes = unpack(&packed, compression, 4 * count as u64)?;
            let (words, rest) = bytes.as_chunks();
            if !rest.is_empty() {
                return Err(format!("expected {count} tiles of 4 bytes, but the data is of another length"));
            }
            words.iter().map(|&word| u32::from_le_bytes(word)).collect()
        }
        (Value::String(_), _) => {
            return Err(format!("unknown encoding `{encoding}`, expected csv or base64"));
        }
        _ => Vec::new(),
    };
    if numbers.len() == count {
        Ok(numbers)
    } else {
        Err(format!("expected {count} tiles, found {}", numbers.len()))
    }
}

/// At most one byte more than `len`, which is enough to tell that there are too many.
fn unpack(packed: &[u8], compression: &str, len: u64) -> Result<Vec<u8>, String> {
    let damaged = |error: &dyn std::fmt::Display| format!("its {compression} data is damaged: {error}");
    let stream: Box<dyn Read + '_> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => Box::new(
            StreamingDecoder::new_with_max_window_size(packed, len.max(ZSTD_WINDOW))
                .map_err(|error| damaged(&error))?,
        ),
        _ => return Err(format!("unknown compression `{compression}`, expected gzip, zlib or zstd")),
    };
    let mut bytes = Vec::new();
    stream.take(len + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    Ok(bytes)
}

/// The numbers in base64, under one of the compressions that [`decode`] reads.
pub(super) fn encode(gids: impl Iterator<Item = u32>, compression: &str) -> Result<String, Error> {
    let bytes: Vec<u8> = gids.flat_map(u32::to_le_bytes).collect();
    let mut stream: Box<dyn Read + '_> = match compression {
        "gzip" => Box::new(GzEncoder::new(&bytes[..], Compression::default())),
        "zlib" => Box::new(ZlibEncoder::new(&bytes[..], Compression::default())),
        "zstd" => Box::new(std::io::Cursor::new(compress_to_vec(&bytes[..], CompressionLevel::Fastest))),
        _ => Box::new(&bytes[..]),
    };
    let mut packed = Vec::new();
    stream.read_to_end(&mut packed).map_err(|error| Error::io("compress a layer", &error))?;
    Ok(STANDARD_PAD_INDIFFERENT.encode(packed))
}
