//! Capitals and digits as strokes, so that a picture needs no installed font.

/// Each glyph fills a box 4 wide and 6 high.
const DIGITS: [&str; 10] = [
    "M2 0Q.3 0 .3 3T2 6T3.7 3T2 0",
    "M.8 1.2L2.3 0V6",
    "M.2 1.2C1-.9 5.2 0 3.2 2.8L.2 6H3.9",
    "M.3 .6C3.8-1.4 5 2.8 1.7 2.8C5.4 2.8 3.8 7.6 .2 5.3",
    "M3 6V0L0 4.3H4",
    "M3.6 0H.7L.4 2.7C5.2 1 4.6 7.8 .2 5.4",
    "M3 0Q.2 .6 .2 4.2a1.8 1.8 0 1 0 0-.1",
    "M.2 0H3.8L1.4 6",
    "M2 2.7a1.5 1.35 0 1 1 .1 0a1.8 1.65 0 1 1-.1 0",
    "M1 6Q3.8 5.4 3.8 1.8a1.8 1.8 0 1 0 0 .1",
];

const LETTERS: [&str; 26] = [
    "M0 6L2 0L4 6M.7 4.2H3.3",
    "M.3 2.9H2C4.2 2.9 4.2 0 2 0H.3V6H2.2C4.6 6 4.6 2.9 2 2.9",
    "M3.9 .5A2.6 3 0 1 0 3.9 5.5",
    "M.2 0V6H1.3C4.9 6 4.9 0 1.3 0Z",
    "M3.7 0H.4V6H3.7M.4 3H3",
    "M3.7 0H.5V6M.5 3H3",
    "M3.8 .5A2.6 3 0 1 0 4 5.4V3.3H2.3",
    "M.2 0V6M3.8 0V6M.2 3H3.8",
    "M.8 0H3.2M2 0V6M.8 6H3.2",
    "M3.3 0V4.3C3.3 6.5 .5 6.5 .3 4.6",
    "M.3 0V6M3.7 0L.3 3.6M1.5 2.5L3.9 6",
    "M.5 0V6H3.8",
    "M-.2 6V0L2 4L4.2 0V6",
    "M.2 6V0L3.8 6V0",
    "M2 0a2.2 3 0 1 0 .1 0Z",
    "M.4 6V0H2C4.5 0 4.5 3.4 2 3.4H.4",
    "M2 0a2.2 3 0 1 0 .1 0ZM2.3 4L4.2 6.3",
    "M.3 6V0H2C4.4 0 4.4 3.3 2 3.3H.3M2 3.3L3.9 6",
    "M3.6 .5C.6-1.2-1.3 2 2 3S3.4 7.3 .2 5.4",
    "M0 0H4M2 0V6",
    "M.2 0V4C.2 6.7 3.8 6.7 3.8 4V0",
    "M0 0L2 6L4 0",
    "M-.4 0L.7 6L2 2L3.3 6L4.4 0",
    "M.1 0L3.9 6M3.9 0L.1 6",
    "M0 0L2 3.2L4 0M2 3.2V6",
    "M.2 0H3.8L.2 6H3.8",
];

const PERCENT: &str = "M3.6 0L.4 6M.3 .5v.8M3.7 4.7v.8";
const ADVANCE: f64 = 5.6;

fn glyph(byte: u8) -> &'static str {
    match byte {
        b'0'..=b'9' => DIGITS[usize::from(byte - b'0')],
        b'A'..=b'Z' => LETTERS[usize::from(byte - b'A')],
        b'%' => PERCENT,
        b'.' => "M2 5.9v.1",
        _ => "",
    }
}

/// Capitals, digits, `.` and `%` around `centre`, as large as fits in a box of `size`.
pub(super) fn text(text: &str, centre: (f64, f64), size: (f64, f64), colour: &str) -> String {
    let width = ADVANCE * (text.len() as f64 - 1.0) + 4.0;
    let scale = (size.0 / width).min(size.1 / 6.0);
    let (x, y) = (centre.0 - scale * width / 2.0, centre.1 - scale * 3.0);
    let path = |(index, byte)| {
        format!("<path transform='translate({:.1})' d='{}'/>", ADVANCE * index as f64, glyph(byte))
    };
    format!(
        "<g transform='translate({x:.1} {y:.1}) scale({scale:.2})' fill='none' stroke='{colour}' \
         stroke-width='1.15' stroke-linecap='round' stroke-linejoin='round'>{}</g>",
        text.bytes().enumerate().map(path).collect::<String>()
    )
}
