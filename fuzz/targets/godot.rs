//! Runs [`keymaze_fuzz::godot`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| keymaze_fuzz::godot(data));
