//! XML documents: their tree, within limits, and errors that point into it.

use roxmltree::{Node, ParsingOptions};

use super::document::{Document, MAX_DEPTH, offset_of};
use crate::error::Error;

const MAX_NAMESPACES: usize = 64;

/// Points `error` at a byte of the [`tree`], whose offsets count from the first tag.
pub fn blame(document: &Document, error: Error, offset: usize) -> Error {
    document.blame(error, document.text.len() - document.text.trim_start().len() + offset)
}

/// The XML from its first tag on. It nests at most [`MAX_DEPTH`] deep, so it is safe to recurse over.
pub fn tree(document: &Document) -> Result<roxmltree::Document<'_>, Error> {
    let text = document.text.trim_start();
    let blame = |error, offset| blame(document, error, offset);
    // The parser copies every namespace for each element that declares one, and expands each use of an entity.
    // It also ignores the defaults that a DTD gives attributes.
    if let Some((offset, _)) = text.match_indices("xmlns:").nth(MAX_NAMESPACES) {
        return Err(blame(Error::too_large(format!("expected at most {MAX_NAMESPACES} namespaces")), offset));
    }
    let declaration = text.find("<!ENTITY").or_else(|| text.find("<!ATTLIST"));
    let options = ParsingOptions { allow_dtd: declaration.is_none(), ..ParsingOptions::default() };
    let tree = roxmltree::Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::DtdDetected => {
            let error = Error::unsupported("expected XML that declares no entities");
            blame(error, declaration.unwrap_or(0))
        }
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            let error = Error::new("the XML is cut off here").with_help("save or copy the file again");
            blame(error, text.trim_end().len())
        }
        _ => {
            // Its columns count characters.
            let line = offset_of(text, error.pos().row as usize, 1);
            let offset = line
                + text[line..].chars().take(error.pos().col as usize - 1).map(char::len_utf8).sum::<usize>();
            blame(damage(&error), offset)
        }
    })?;
    // A node's ancestors include itself and the document.
    let is_too_deep = |node: &Node<'_, '_>| node.has_children() && node.ancestors().count() > MAX_DEPTH + 1;
    let Some(node) = tree.descendants().find(is_too_deep) else { return Ok(tree) };
    Err(blame(Error::too_large(format!("elements nest more than {MAX_DEPTH} deep")), node.range().start))
}

/// What is wrong, and what to do. The parser's own messages give no advice, and count lines from the first tag.
fn damage(error: &roxmltree::Error) -> Error {
    use roxmltree::Error::*;
    let (fault, help): (&str, _) = match error {
        MalformedEntityReference(_) => ("an `&` stands alone", "write it as `&amp;`"),
        UnknownEntityReference(name, _) => {
            (&format!("`&{name:.40};` is unknown"), "write the character itself, or `&amp;` for an `&`")
        }
        NonXmlChar(c, _) => (&format!("it may not hold U+{:04X}", u32::from(*c)), "delete that character"),
        InvalidComment(_) => ("a comment holds `--`", "remove the dashes between its `<!--` and `-->`"),
        UnknownNamespace(prefix, _) => (
            &format!("the prefix `{prefix:.40}:` is not declared"),
            "remove the prefix, or declare it with `xmlns:`",
        ),
        UnexpectedCloseTag(open, found, _) => (
            &format!("expected `</{open:.40}>`, found `</{found:.40}>`"),
            "close each element, the innermost first",
        ),
        DuplicatedAttribute(name, _) => (&format!("`{name:.40}` is given twice"), "remove one"),
        UnexpectedDeclaration(_) => ("`<?xml` is not at the start", "remove what comes before it"),
        UnknownToken(_) => ("this is no part of an element", "delete it"),
        _ => (
            r#"expected a tag such as `<name key="value">`"#,
            "quote each value, and write a `<` in text as `&lt;`",
        ),
    };
    Error::new(format!("the XML is damaged: {fault}")).with_help(help)
}
