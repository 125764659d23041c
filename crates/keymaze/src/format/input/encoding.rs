//! A file's bytes as UTF-8: UTF-16 is known by its byte-order mark, and all else passes unchanged.

use std::io::Read;

/// `input` without its byte-order mark.
pub fn as_utf8(input: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// UTF-8 `text` in the encoding of `file`, with its byte-order mark. It undoes [`as_utf8`].
#[cfg(feature = "calls")]
pub fn encoded_like(file: &[u8], text: &[u8]) -> Vec<u8> {
    let Some((encoding, mark)) = encoding_rs::Encoding::for_bom(file) else { return text.into() };
    if encoding == encoding_rs::UTF_8 {
        return [&file[..mark], text].concat();
    }
    let bytes_of = if encoding == encoding_rs::UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
    file[..mark]
        .iter()
        .copied()
        .chain(String::from_utf8_lossy(text).encode_utf16().flat_map(bytes_of))
        .collect()
}
