//! The defaults of a node's properties, from its script and from the engine. Godot does not save a property that has its default.

use std::collections::BTreeSet;

use super::statements::statements;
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
        let mut script = Script { base: Some("Node".into()), ..Script::default() };
        // The arguments of the `export` that waits for its variable, which may be on the next line.
        let mut export = None;
        for statement in &statements(source) {
            let scanner = &mut Scanner { rest: statement };
            while scanner.peek().is_some() {
                match take_word(scanner) {
                    "extends" => script.base = Some(take_word(scanner).into()),
                    "class_name" => _ = take_word(scanner),
                    "onready" => {}
                    "export" => export = Some(take_arguments(scanner)),
                    annotation if annotation.starts_with('@') => {
                        let is_heading = annotation.ends_with("group") || annotation.ends_with("category");
                        take_arguments(scanner);
                        export = export.or((annotation.starts_with("@export") && !is_heading).then_some(""));
                    }
                    keyword => {
                        if let Some(arguments) = export.take().filter(|_| keyword == "var") {
                            script.declare(scanner, arguments);
                        }
                        break;
                    }
                }
            }
        }
        script
    }

    /// Whether all its variables are known, on a node of this type: it inherits none from another script.
    pub fn is_whole(&self, node_type: &str) -> bool {
        self.base.as_deref().is_some_and(|base| base == node_type || ENGINE_BASES.contains(&base))
    }

    /// Reads what follows `var`, such as `size: int = 2`.
    fn declare(&mut self, scanner: &mut Scanner<'_>, export_arguments: &str) {
        let name = take_word(scanner).to_owned();
        let own_type = if scanner.takes(':') { take_word(scanner) } else { "" };
        let default = match scanner.takes('=') {
            true => take_literal(scanner).filter(|_| is_at_end_of_expression(scanner)),
            // Godot 3 may give the type as in `export(int) var size`.
            false if own_type.is_empty() => export_arguments.split([',', ')']).next().and_then(zero_of),
            false => zero_of(own_type),
        };
        match default.as_ref().and_then(Variant::plain) {
            Some(value) => _ = self.defaults.insert(name, value),
            None => _ = self.computed.insert(name),
        }
    }
}

/// The engine's classes that the nodes of a level inherit from.
const ENGINE_BASES: [&str; 6] =
    ["Node", "CanvasItem", "Node2D", "Control", "CollisionObject2D", "PhysicsBody2D"];

/// The engine's own properties of a node of this type that a mapping may well ask about, with their defaults.
pub(super) fn engine_defaults(node_type: &str) -> Vec<(&'static str, &'static str)> {
    let mut defaults = vec![("visible", "true"), ("z_index", "0"), ("rotation", "0"), ("scale", "1,1")];
    if node_type == "Area2D" || node_type.ends_with("Body2D") {
        defaults.extend([("collision_layer", "1"), ("collision_mask", "1")]);
    } else if node_type.contains("Sprite") {
        defaults.extend([("frame", "0"), ("flip_h", "false"), ("flip_v", "false")]);
    }
    defaults
}

/// A keyword, a name, a type or an annotation.
fn take_word<'a>(scanner: &mut Scanner<'a>) -> &'a str {
    scanner.rest = scanner.rest.trim_start();
    scanner.take_while(|c| c.is_alphanumeric() || "@_.[]".contains(c))
}

/// What follows the `(` that is next, if one is, up to and with its `)`.
fn take_arguments<'a>(scanner: &mut Scanner<'a>) -> &'a str {
    let mut depth = usize::from(scanner.takes('('));
    let start = scanner.rest;
    while depth > 0 {
        scanner.take_while(|c| !"()\"".contains(c));
        if scanner.takes('(') {
            depth += 1;
        } else if scanner.takes(')') {
            depth -= 1;
        } else if scanner.string().is_err() {
            break;
        }
    }
    &start[..start.len() - scanner.rest.len()]
}

/// The value or the list of values that is next, if it is written out.
fn take_literal(scanner: &mut Scanner<'_>) -> Option<Variant> {
    let item = |scanner: &mut Scanner<'_>| {
        let is_quoted = scanner.rest.trim_start().trim_start_matches('&').starts_with('"');
        // To the scanner, the name of a constant is text too.
        scanner.value(0).ok().filter(|value| match value {
            Variant::Text(_) => is_quoted,
            _ => value.items().iter().all(|part| part.number().is_some()),
        })
    };
    if !scanner.takes('[') {
        return item(scanner);
    }
    let mut items = Vec::new();
    while !scanner.takes(']') {
        items.push(item(scanner)?);
        if !scanner.takes(',') && scanner.peek() != Some(']') {
            return None;
        }
    }
    Some(Variant::List(items))
}

fn is_at_end_of_expression(scanner: &Scanner<'_>) -> bool {
    let rest = scanner.rest.trim_start();
    rest.is_empty() || rest.starts_with(':') || rest.starts_with("setget")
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
