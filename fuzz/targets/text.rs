//! Runs [`keymaze_fuzz::text`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| keymaze_fuzz::text(data));
