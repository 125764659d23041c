//! Finding the level files in a folder.

pub mod exclude;
pub mod files;
pub mod search;
