//! Runs [`keymaze_fuzz::routes`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| keymaze_fuzz::routes(data));
