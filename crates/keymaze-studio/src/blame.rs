//! Which fields of a request the generator refuses it for. Each is found by trying the request without it.

use keymaze::Request;
use serde_json::Value;

use crate::request::typed;

/// The size has no default, and the rules are tried one by one.
const KEPT: [&str; 3] = ["width", "height", "rules"];
/// More than any sound request has.
const MAX_FIELDS: usize = 64;

/// The fields whose default would make the request sound, or else would change what is wrong with it. A rule is
/// written as `rules.edge`.
pub(crate) fn fields(request: &Value) -> Vec<String> {
    let Some(fault) = fault_of(request.clone()) else { return Vec::new() };
    let trials: Vec<_> = without_each(request).map(|(field, rest)| (field, fault_of(rest))).collect();
    let is_curable = trials.iter().any(|(_, left)| left.is_none());
    let blamed = trials.into_iter().filter(|(_, left)| match left {
        None => true,
        Some(left) => !is_curable && *left != fault,
    });
    blamed.map(|(field, _)| field).collect()
}

fn fault_of(request: Value) -> Option<String> {
    let checked = typed(request).and_then(|request: Request| request.validate());
    checked.err().map(|error| error.to_string())
}

/// Each field and each rule, with the request that lacks it.
fn without_each(request: &Value) -> impl Iterator<Item = (String, Value)> {
    [("", ""), ("/rules", "rules.")].into_iter().flat_map(move |(pointer, prefix)| {
        let table = request.pointer(pointer).and_then(Value::as_object);
        let names =
            table.into_iter().flat_map(|table| table.keys()).filter(|name| !KEPT.contains(&name.as_str()));
        names.take(MAX_FIELDS).filter_map(move |name| {
            let mut rest = request.clone();
            rest.pointer_mut(pointer)?.as_object_mut()?.remove(name);
            Some((format!("{prefix}{name}"), rest))
        })
    })
}
