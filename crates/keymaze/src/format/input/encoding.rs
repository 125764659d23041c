//! A file's bytes as UTF-8: UTF-16 is known by its byte-order mark, and all else passes unchanged.

use std::io::Read;

/// `input` without its byte-order mark.
#[cfg(not(target_family = "wasm"))]
pub fn as_utf8(input: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// The same without `encoding_rs`, whose tables of other encodings would be an eighth of the download.
/// The input is in memory there, and so cannot fail.
#[cfg(target_family = "wasm")]
pub fn as_utf8(mut input: impl Read) -> impl Read {
    let mut bytes = Vec::new();
    let _ = input.read_to_end(&mut bytes);
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        String::from_utf16_lossy(&Vec::from_iter(units)).into_bytes()
    };
    std::io::Cursor::new(match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.into(),
        _ => bytes,
    })
}
