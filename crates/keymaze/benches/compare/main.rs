//! keymaze beside the `pathfinding` crate, on seeded maps, on one thread, parsing included.
//!
//! `cargo bench` runs every section; `cargo bench -- NAME` only those whose name contains NAME.

mod analysis;
mod blocks;
mod designed;
mod engine;
mod generator;
mod huge;
mod keys;
mod maps;
mod measure;
mod mend;
mod mixed;
mod oracle;
mod peer;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/library/common/random.rs"]
mod random;
mod solvers;

const SECTIONS: [(&str, fn()); 11] = [
    ("engine", engine::run),
    ("keys", keys::run),
    ("mixed", mixed::run),
    ("designed", designed::run),
    ("blocks", blocks::run),
    ("solvers", solvers::run),
    ("huge", huge::run),
    ("analysis", analysis::run),
    ("oracle", oracle::run),
    ("mend", mend::run),
    ("generator", generator::run),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in SECTIONS {
        if wanted.is_empty() || wanted.iter().any(|word| name.contains(word)) {
            println!("\n## {name}\n");
            run();
        }
    }
}
