//! No import cycle: within each folder of source, its files and folders depend on each other in one direction.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module, or an item in one, from the crate's root.
type Name = Vec<String>;

/// The code of each module, without comments and unit tests.
fn modules(path: &Path, name: Name, found: &mut BTreeMap<Name, String>) {
    for entry in path.read_dir().unwrap() {
        let (path, mut name) = (entry.unwrap().path(), name.clone());
        let stem = path.file_stem().unwrap().to_str().unwrap();
        name.extend((!["lib", "main", "mod"].contains(&stem)).then(|| stem.to_owned()));
        if path.is_dir() {
            modules(&path, name, found);
        } else if path.extension().unwrap() == "rs" && stem != "tests" {
            let text = std::fs::read_to_string(&path).unwrap().replace("pub(in crate::", "pub(in ");
            let code = text.lines().take_while(|&line| line != "mod tests {");
            found.insert(
                name,
                code.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

/// Each path such as `a::b` in the code, with `a::{b, c}` as two, and whether it is in a `pub use`.
fn paths(code: &str) -> Vec<(Vec<&str>, bool)> {
    let is_in_path = |c: char| c.is_alphanumeric() || "_:".contains(c);
    let mut found = Vec::new();
    for statement in code.split(';') {
        let is_export = statement.contains("pub use ") || statement.contains(") use ");
        let mut prefix = None;
        for word in statement.split(|c| !is_in_path(c)).filter(|word| !word.is_empty()) {
            match (word.strip_suffix("::"), prefix) {
                (Some(start), _) if statement.contains("use ") => prefix = Some(start),
                (_, Some(start)) => {
                    found.push((start.split("::").chain(word.split("::")).collect(), is_export))
                }
                _ => found.extend(word.contains("::").then(|| (word.split("::").collect(), is_export))),
            }
        }
    }
    found
}

/// The module that defines what `path` names in the module `from`, unless another crate does.
fn home(all: &BTreeMap<Name, String>, from: &Name, path: &[&str]) -> Option<Name> {
    let child = [from.as_slice(), &[path.first()?.to_string()]].concat();
    let (module, rest) = match path {
        ["crate", rest @ ..] => (Vec::new(), rest),
        ["super", rest @ ..] => (from.split_last()?.1.to_vec(), rest),
        ["self", rest @ ..] => (from.clone(), rest),
        [_, rest @ ..] if all.contains_key(&child) => (child, rest),
        _ => return None,
    };
    let imported = || paths(&all[&module]).into_iter().find(|(path, _)| path.last() == rest.first());
    let further = || imported().filter(|(found, _)| (&module, &found[..]) != (from, path));
    home(all, &module, rest).or_else(|| home(all, &module, &further()?.0)).or(Some(module))
}

/// The imports that are left once every module without any has been taken away, again and again.
fn cycles(source: &str) -> BTreeSet<(String, String)> {
    let (mut all, mut imports) = (BTreeMap::new(), BTreeSet::new());
    modules(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source), Vec::new(), &mut all);
    for (from, code) in &all {
        let used = paths(code).into_iter().filter(|(_, is_export)| !is_export);
        for to in used.filter_map(|(path, _)| home(&all, from, &path)).filter(|to| to != from) {
            let shared = from.iter().zip(&to).take_while(|(first, second)| first == second).count();
            let name = |module: &Name| match module.get(shared) {
                Some(_) => module[..=shared].join("/"),
                None => module.join("/") + "/mod.rs",
            };
            imports.insert((name(from), name(&to)));
        }
    }
    assert!(imports.len() > all.len(), "only {} imports were found in {source}", imports.len());
    loop {
        let before = imports.clone();
        imports.retain(|(from, to)| {
            before.iter().any(|(next, _)| next == to) && before.iter().any(|(_, last)| last == from)
        });
        if imports.len() == before.len() {
            return imports;
        }
    }
}

#[test]
fn the_library_and_the_command_have_no_import_cycle() {
    assert_eq!([cycles("src"), cycles("../keymaze-cli/src")], [BTreeSet::new(), BTreeSet::new()]);
}
