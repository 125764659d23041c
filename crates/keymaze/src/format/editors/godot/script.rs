//! The defaults of the variables that a script exports. Godot does not save a property that has its default.

use std::collections::BTreeSet;

use super::variant::{Scanner, Variant};
use crate::format::editors::scene::Properties;

/// What is known of the properties that a scene does not state.
#[derive(Default)]
pub(super) struct Script {
    pub defaults: Properties,
    /// The variables whose default only the game can work out, such as a constant.
    pub computed: BTreeSet<String>,
    /// The class or the file that it extends. `None` for a script in another language than GDScript.
    base: Option<String>,
}

impl Script {
    /// Reads GDScript of Godot 3 or 4.
    pub fn parse(source: &str) -> Script {
        let (mut script, mut is_exported) =
            (Script { base: Some("Node".into()), ..Script::default() }, false);
        // What is indented belongs to a function or an inner class.
        for line in source.lines().filter(|line| !line.starts_with([' ', '\t', '#'])) {
            let words = || line.split(|c: char| c.is_whitespace() || "()#".contains(c));
            // An annotation may stand on the line above its variable.
            is_exported |= words().any(|word| {
                (word == "export" || word.starts_with("@export"))
                    && !["group", "category"].iter().any(|heading| word.ends_with(heading))
            });
            if let Some((_, declaration)) = line.split_once("var ").filter(|_| is_exported) {
                script.declare(declaration, line);
            } else if let Some(base) = words().skip_while(|&word| word != "extends").nth(1) {
                script.base = Some(base.into());
            }
            is_exported &= line.trim().is_empty() || line.starts_with('@') && !line.contains("var ");
        }
        script
    }

    /// Whether all its variables are known, on a node of this type: it inherits none from another script.
    pub fn is_whole(&self, node_type: &str) -> bool {
        self.base.as_deref().is_some_and(|base| [node_type, "Node", "Node2D", "Control"].contains(&base))
    }

    /// `declaration` is what follows `var` in `line`, such as `size: int = 2`.
    fn declare(&mut self, declaration: &str, line: &str) {
        let mut scanner = Scanner { rest: declaration.trim_start() };
        let word = |scanner: &mut Scanner<'_>| {
            scanner.rest = scanner.rest.trim_start();
            scanner.take_while(|c| c.is_alphanumeric() || "_.[]".contains(c)).to_owned()
        };
        let name = word(&mut scanner);
        let own_type = if scanner.takes(':') { word(&mut scanner) } else { String::new() };
        let default = match scanner.takes('=') {
            true => literal(&mut scanner),
            // Godot 3 may give the type as in `export(int) var size`.
            false if own_type.is_empty() => line.split(['(', ',', ')']).nth(1).and_then(zero_of),
            false => zero_of(&own_type),
        };
        match default.as_ref().and_then(Variant::plain) {
            Some(value) => _ = self.defaults.insert(name, value),
            None => _ = self.computed.insert(name),
        }
    }
}

/// The value that is next, if it is written out and is the whole of its expression.
fn literal(scanner: &mut Scanner<'_>) -> Option<Variant> {
    let is_quoted = scanner.rest.trim_start().trim_start_matches('&').starts_with('"');
    let value = scanner.value(0).ok()?;
    let is_written_out = match &value {
        // To the scanner, the name of a constant is text too.
        Variant::Text(_) => is_quoted,
        Variant::List(items) => items.iter().all(|item| item.number().is_some()),
        _ => true,
    };
    let rest = scanner.rest.trim_start();
    let is_last = rest.is_empty() || ["#", ":", ";", "setget"].iter().any(|next| rest.starts_with(next));
    (is_written_out && is_last).then_some(value)
}

/// The value of a variable of this type that is given none.
fn zero_of(type_name: &str) -> Option<Variant> {
    match type_name.trim() {
        "bool" => Some(Variant::Bool(false)),
        "int" | "float" => Some(Variant::Number(0.0)),
        "String" | "StringName" => Some(Variant::Text(String::new())),
        _ => None,
    }
}
