//! The command's tests, as one program: it is built once, and its tests run side by side.

mod advice;
mod commands;
mod common;
mod designers;
mod folders;
mod generate;
mod hint;
mod in_place;
mod limits;
mod manual;
mod mend;
mod packs;
mod render;
mod setters;
mod stats;
mod to_tiled;
mod version_2;
#[cfg(target_os = "linux")]
mod waiting;
mod writing;
