//! Runs [`keymaze_fuzz::native`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| keymaze_fuzz::native(data));
