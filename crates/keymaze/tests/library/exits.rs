//! Exits that the caller gives in place of the map's own.

use keymaze::{Error, Level};

use crate::common::{options, par};

fn with_exits(text: &str, exits: &[&str]) -> Result<Level, Error> {
    let mut options = options(None);
    options.exits = exits.iter().map(|exit| exit.parse().unwrap()).collect();
    Level::parse_with(text, &options)
}

#[test]
fn they_replace_the_exits_of_any_format() {
    assert_eq!(par(&with_exits("@$...", &["1:5", "1:4"]).unwrap()), Some(3));
    assert_eq!(par(&with_exits(r#"{"map": ["@$..."]}"#, &["1:1"]).unwrap()), Some(0));
    assert_eq!(par(&with_exits("000\n010\n000", &["1:2"]).unwrap()), Some(1));
}

#[test]
fn the_border_leaves_out_the_start() {
    assert_eq!(par(&with_exits("#####\n@.#.#\n#....\n#####", &["border"]).unwrap()), Some(5));
}

#[test]
fn an_exit_needs_open_ground() {
    for (exit, words) in [("1:2", "holds the wall"), ("2:1", "outside the map")] {
        let error = with_exits("@#.", &[exit]).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}
