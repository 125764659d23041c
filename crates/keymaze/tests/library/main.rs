//! The library's tests, as one program: it is built once, and its tests run side by side.

mod agreement;
mod analysis;
mod batch;
mod blocks;
mod calls;
mod common;
mod editors;
mod exits;
mod formats;
mod games;
mod generator;
mod grading;
mod large_analysis;
mod many_keys;
mod mixed;
mod new_tiles;
mod observations;
mod oracle;
mod prompts;
mod reasons;
mod routes;
mod rules;
mod saved;
mod sokoban;
mod versions;
