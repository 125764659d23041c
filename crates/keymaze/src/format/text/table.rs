//! CSV as spreadsheets and pandas save it: with semicolons, quotes, floats, or labels for the rows and columns.
//!
//! Such a file is rewritten, line for line, as plain cells with commas between them, which any format reads.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::description::Description;
use crate::error::Error;
use crate::format::input::characters::{is_space, plain_number, without_selectors};
use crate::format::input::lines::{Lines, check_held};
use crate::limits::{Budget, Limits};

/// In the order in which they are looked for. Where a semicolon parts the fields, a comma is a decimal mark.
const DELIMITERS: [u8; 4] = [b';', b'\t', b',', b' '];

struct Fields {
    reader: Reader,
    delimiter: u8,
}

impl Fields {
    fn for_line(line: &[u8]) -> Option<Fields> {
        let delimiter = DELIMITERS.into_iter().find(|delimiter| line.trim_ascii().contains(delimiter))?;
        Some(Fields { reader: ReaderBuilder::new().delimiter(delimiter).build(), delimiter })
    }

    /// The fields of a line, with whole numbers in their plain form; `None` where a quote is left open.
    fn of(&mut self, line: &[u8]) -> Option<Vec<String>> {
        let input = [line.trim_ascii(), b"\n"].concat();
        let (mut text, mut ends) = (vec![0; input.len()], vec![0; input.len()]);
        self.reader.reset();
        let (ReadRecordResult::Record, _, _, count) = self.reader.read_record(&input, &mut text, &mut ends)
        else {
            return None;
        };
        let field = |index: usize| {
            let field =
                String::from_utf8_lossy(&text[if index == 0 { 0 } else { ends[index - 1] }..ends[index]]);
            let field = if self.delimiter == b';' { field.replace(',', ".") } else { field.into_owned() };
            plain_number(field.trim_matches(is_space)).into_owned()
        };
        Some((0..count).map(field).filter(|field| self.delimiter != b' ' || !field.is_empty()).collect())
    }
}

/// What pandas has numbered.
#[derive(Clone, Copy, PartialEq)]
enum Labels {
    Nothing,
    Columns,
    ColumnsAndRows,
}

impl Labels {
    fn of_first_line(fields: &[String], format: Option<&Description>) -> Labels {
        let are_numbered =
            |fields: &[String]| fields.iter().enumerate().all(|(index, field)| *field == index.to_string());
        match fields {
            [corner, rest @ ..] if corner.is_empty() && rest.len() > 1 && are_numbered(rest) => {
                Labels::ColumnsAndRows
            }
            _ if format.is_some_and(|format| format.legend.tile('2').is_some()) => Labels::Nothing,
            // Two labels, `0,1`, cannot be told from a row.
            _ if fields.len() > 2 && are_numbered(fields) => Labels::Columns,
            _ => Labels::Nothing,
        }
    }
}

/// The reader for the input's fields, if its first rows have one cell in each and are not plain as they stand.
fn sniff(lines: &mut Lines<'_>, format: Option<&Description>) -> Result<Option<Fields>, Error> {
    for _ in 0..2 {
        let Some(line) = lines.peek_filled()? else { break };
        // A spreadsheet may open with a line such as `sep=;`. The first row shows the delimiter as well.
        if line.starts_with(b"sep=") {
            lines.advance();
            return Ok(lines.peek_filled()?.and_then(Fields::for_line));
        }
        if may_need_rewriting(line)
            && let Some(mut fields) = Fields::for_line(&line[..line.len().min(1 << 8)])
            && let Some(cells) = fields.of(line)
        {
            let is_tile = |c: u8| format.is_some_and(|format| format.legend.tile(c.into()).is_some());
            let is_row = cells.iter().all(|cell| without_selectors(cell).count() <= 1)
                && cells.iter().filter(|cell| !cell.is_empty()).count() > 1;
            let needs_rewriting = fields.delimiter == b';' && !is_tile(b';')
                || line.contains(&b'"') && !is_tile(b'"')
                || line.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] == b'.');
            if is_row && needs_rewriting
                || fields.delimiter != b' ' && Labels::of_first_line(&cells, format) != Labels::Nothing
            {
                return Ok(Some(fields));
            }
        }
        // Only a header may come first.
        if !line.trim_ascii_start().first().is_some_and(u8::is_ascii_digit) {
            break;
        }
        lines.advance();
    }
    Ok(None)
}

/// A quick test that spares plain rows any parsing.
fn may_need_rewriting(line: &[u8]) -> bool {
    let start = &line[..line.len().min(64)];
    start.windows(2).any(|pair| matches!(pair, [b';' | b'"', _] | [b'0'..=b'9', b'.'] | [b',' | b'\t', b'2']))
        || start.starts_with(b",0")
}

/// Replaces `lines` with plain ones, where they are such a table. `format` is the one that was named.
pub fn make_plain(lines: &mut Lines<'_>, format: Option<&Description>, limits: &Limits) -> Result<(), Error> {
    let Some(mut fields) = lines.look_ahead(|lines| sniff(lines, format))? else { return Ok(()) };
    let (mut plain, budget) = ("\n".repeat(lines.number() - 1), Budget::new(limits));
    let (mut labels, mut last_row_number) = (None, None);
    while let Some(line) = lines.peek()? {
        check_held(plain.len() + 32 * line.len(), &budget)?;
        match (fields.of(line), labels) {
            (_, None) if line.starts_with(b"sep=") => {}
            (None, _) => plain += &String::from_utf8_lossy(line),
            (Some(cells), None) => {
                labels = Some(Labels::of_first_line(&cells, format));
                if labels == Some(Labels::Nothing) {
                    plain += &cells.join(",");
                }
            }
            (Some(cells), Some(Labels::Nothing | Labels::Columns)) => plain += &cells.join(","),
            (Some(cells), Some(Labels::ColumnsAndRows)) => {
                let row_number = cells.first().and_then(|label| label.parse::<u64>().ok());
                if row_number <= last_row_number {
                    let error =
                        Error::new("expected a rising row number, since the first line numbers the columns")
                            .with_help("if that line is a row of the map, fill in its first cell");
                    return Err(lines.blame(error, 1));
                }
                last_row_number = row_number;
                plain += &cells[1..].join(",");
            }
        }
        plain.push('\n');
        lines.advance();
    }
    *lines = Lines::new(std::io::Cursor::new(plain), limits);
    Ok(())
}
