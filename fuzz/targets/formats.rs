//! Runs [`keymaze_fuzz::formats`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| keymaze_fuzz::formats(data));
