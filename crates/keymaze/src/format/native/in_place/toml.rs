//! Makes TOML text hold other values, with its comments and its layout.

use serde_json::Value;
use toml_edit::{DocumentMut, Item, RawString, Table, TableLike};

use crate::error::Error;
use crate::format::native::write::toml_value;

/// `text` holds the table `before`, and is to hold `after`.
pub(super) fn patched(text: &str, before: &Value, after: &Value) -> Result<String, Error> {
    let mut document: DocumentMut = text.parse().map_err(unreadable)?;
    for (name, _) in fields(after).filter(|(name, value)| value.is_object() && before[name].is_null()) {
        document.insert(name, Table::new().into());
    }
    patch_table(document.as_table_mut(), before, after)?;
    Ok(document.to_string())
}

fn fields(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

fn patch_table(table: &mut dyn TableLike, before: &Value, after: &Value) -> Result<(), Error> {
    fields(before).filter(|(name, _)| after[name].is_null()).for_each(|(name, _)| remove(table, name));
    for (name, wanted) in fields(after).filter(|&(name, wanted)| before[name] != *wanted) {
        match table.get_mut(name) {
            Some(Item::Table(inner)) if wanted.is_object() => patch_table(inner, &before[name], wanted)?,
            Some(Item::Value(value)) => patch_value(value, &before[name], wanted)?,
            _ => _ = table.insert(name, new_value(wanted)?.into()),
        }
    }
    Ok(())
}

/// The comments above a field may head the whole file, so they pass to the next field.
fn remove(table: &mut dyn TableLike, name: &str) {
    let above = |key: &toml_edit::Key| text_of(key.leaf_decor().prefix()).to_owned();
    let comments = table.key(name).map(above).filter(|above| above.contains('#'));
    let next = table.iter_mut().skip_while(|(key, _)| key.get() != name).nth(1);
    if let (Some(comments), Some((mut key, item))) = (comments, next) {
        let decor = item.as_table_mut().map_or(key.leaf_decor_mut(), Table::decor_mut);
        decor.set_prefix(comments + text_of(decor.prefix()));
    }
    table.remove(name);
}

fn patch_value(value: &mut toml_edit::Value, before: &Value, after: &Value) -> Result<(), Error> {
    match (&mut *value, after) {
        _ if before == after => {}
        (toml_edit::Value::InlineTable(table), Value::Object(_)) => {
            let had = table.len();
            patch_table(table, before, after)?;
            if table.len() != had {
                table.fmt();
            }
        }
        (toml_edit::Value::Array(list), Value::Array(items)) => patch_list(list, before, items)?,
        _ => {
            let mut new = match before.as_str().zip(after.as_str()) {
                Some((old, new)) => in_same_quotes(value, old, new).unwrap_or_else(|| new.into()),
                None => new_value(after)?,
            };
            *new.decor_mut() = value.decor().clone();
            *value = new;
        }
    }
    Ok(())
}

fn patch_list(list: &mut toml_edit::Array, before: &Value, items: &[Value]) -> Result<(), Error> {
    while list.len() > items.len() {
        list.remove(items.len());
    }
    let lead = list.iter().last().map_or("", |last| text_of(last.decor().prefix()));
    let indent = lead.rfind('\n').map_or(" ", |newline| &lead[newline..]).to_owned();
    for (index, wanted) in items.iter().enumerate() {
        match list.get_mut(index) {
            Some(item) => patch_value(item, &before[index], wanted)?,
            None => list.push_formatted(new_value(wanted)?.decorated(&indent, "")),
        }
    }
    Ok(())
}

/// The string `new`, between the quotes that `value` has around `old`, if they can hold it.
fn in_same_quotes(value: &toml_edit::Value, old: &str, new: &str) -> Option<toml_edit::Value> {
    let written = value.clone().decorated("", "").to_string();
    let (opening, closing) = written.rsplit_once(old)?;
    [opening, new, closing]
        .concat()
        .parse()
        .ok()
        .filter(|value: &toml_edit::Value| value.as_str() == Some(new))
}

fn new_value(value: &Value) -> Result<toml_edit::Value, Error> {
    toml_value(value)?.parse().map_err(unreadable)
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

fn unreadable(error: toml_edit::TomlError) -> Error {
    Error::new(error.message())
}
