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
    for (index, (item, wanted)) in list.iter_mut().zip(items).enumerate() {
        patch_value(item, &before[index], wanted)?;
    }
    if items.len() == list.len() {
        return Ok(());
    }
    // The parser gives the comment beside an item to whatever follows: the next item, or the closing bracket.
    let ending = take_ending(list);
    let (beside_last, closing) = split_comment(&ending);
    let mut beside_last = beside_last.to_owned();
    while list.len() > items.len() {
        let cut = list.remove(list.len() - 1);
        beside_last = split_comment(text_of(cut.decor().prefix())).0.to_owned();
    }
    let lead = list.iter().last().map_or("", |last| text_of(last.decor().prefix()));
    let indent = lead.rfind('\n').map_or(" ", |newline| &lead[newline..]).to_owned();
    for wanted in &items[list.len()..] {
        let lead = after_comment(&std::mem::take(&mut beside_last), &indent);
        list.push_formatted(new_value(wanted)?.decorated(lead, ""));
    }
    list.set_trailing(after_comment(&beside_last, closing));
    Ok(())
}

/// Removes all that stands between the last item and the closing bracket, but for a comma.
fn take_ending(list: &mut toml_edit::Array) -> String {
    let mut ending = String::new();
    if let Some(last) = list.iter_mut().last() {
        ending += text_of(last.decor().suffix());
        last.decor_mut().set_suffix("");
    }
    ending + text_of(Some(list.trailing()))
}

/// The comment on the first line of some spacing, if there is one, and the rest.
fn split_comment(spacing: &str) -> (&str, &str) {
    let first_line = spacing.split('\n').next().filter(|line| line.contains('#'));
    spacing.split_at(first_line.map_or(0, str::len))
}

fn after_comment(comment: &str, spacing: &str) -> String {
    let line_break = if comment.is_empty() || spacing.starts_with('\n') { "" } else { "\n" };
    [comment, line_break, spacing].concat()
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
