//! A file's bytes as UTF-8: UTF-16 is known by its byte-order mark, and all else passes unchanged.

use std::io::Read;

/// `input` without its byte-order mark.
pub fn as_utf8(input: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}
