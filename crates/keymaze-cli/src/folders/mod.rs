//! Finding the level files in a folder.

pub mod exclude;
mod outline;
mod recognize;
pub mod search;
