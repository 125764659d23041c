//! Runs [`keymaze_fuzz::editors`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| keymaze_fuzz::editors(data));
