//! Runs [`keymaze_fuzz::saves`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| keymaze_fuzz::saves(data));
