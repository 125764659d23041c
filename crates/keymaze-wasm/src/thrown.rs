//! Errors, for JavaScript to throw.

use keymaze::frontend::report::NoAnswer;
use keymaze::frontend::{Setting, printable_json};
use keymaze::{Error, Position};
use serde::Serialize;

#[derive(Serialize)]
struct Thrown<'a> {
    #[serde(flatten)]
    why: NoAnswer<'a>,
    /// The full report.
    message: String,
    help: Option<&'a str>,
    file: Option<&'a str>,
    at: Option<Position>,
}

/// The fields of a `KeymazeError`, as JSON.
pub fn fields_of(error: Error) -> String {
    let error = error.spell_settings(option_for);
    printable_json(&Thrown {
        why: NoAnswer::new(&error),
        message: error.to_string(),
        help: error.help(),
        file: error.file(),
        at: error.cell(),
    })
}

/// The option that gives a setting which an error asks for.
fn option_for(setting: &Setting) -> Option<String> {
    match setting {
        Setting::Start => Some(r#"start: "2:3""#.into()),
        Setting::Exit => Some(r#"exit: "4:5""#.into()),
        Setting::Format(name) => Some(format!("format: {name:?}")),
        Setting::Tile(character, tile) => {
            Some(format!("legend: {{ {:?}: {tile:?} }}", character.to_string()))
        }
        Setting::Mapping => Some(r#"mapping: "mapping.toml""#.into()),
        _ => None,
    }
}
