//! The run-length encoding of Sokoban's files, for boards and routes: `3r` is `rrr`, and `2(dr)` is `drdr`.

/// The most moves that a route may be written out to.
pub(crate) const MAX_MOVES: usize = 1 << 20;

/// Whether it is a letter of Sokoban's notation for routes, in which a capital is a push.
pub(crate) fn is_move(c: char) -> bool {
    "lurdLURD".contains(c)
}

/// `text` with its counts written out. `None` where a count is 0 or has nothing to repeat, a bracket has no
/// partner, or the result would have more than `max_bytes`.
pub(crate) fn expand(text: &str, max_bytes: usize) -> Option<String> {
    let (mut out, mut count) = (String::new(), None::<usize>);
    // Where each open group begins in `out`, and its count.
    let mut groups = Vec::new();
    for c in text.chars() {
        if let Some(digit) = c.to_digit(10) {
            count = Some(count.unwrap_or(0).checked_mul(10)?.checked_add(digit as usize)?);
            continue;
        }
        let (start, times) = match (c, count.take()) {
            ('(', count) => {
                groups.push((out.len(), count.unwrap_or(1)));
                continue;
            }
            (')', None) => groups.pop()?,
            (')', Some(_)) => return None,
            (_, count) => {
                out.push(c);
                (out.len() - c.len_utf8(), count.unwrap_or(1))
            }
        };
        let added = (out.len() - start).checked_mul(times.checked_sub(1)?)?;
        if added > 0 {
            (out.len().saturating_add(added) <= max_bytes).then_some(())?;
            out += &out[start..].repeat(times - 1);
        }
    }
    (count.is_none() && groups.is_empty()).then_some(out)
}
