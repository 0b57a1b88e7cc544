//! Words and numbers for people, and keeping names from files as text.

use sunward::Cost;

/// The text with whatever cannot be shown, or would reorder its surroundings, spelt as an escape.
pub fn printable(text: &str) -> String {
    let is_hidden = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut shown = String::with_capacity(text.len());
    text.chars().for_each(|c| if is_hidden(c) { shown.extend(c.escape_default()) } else { shown.push(c) });
    shown
}

/// The text as content of XML or HTML.
pub fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// The printable text, cut to at most this many characters.
pub fn shortened(text: &str, most: usize) -> String {
    let text = printable(text);
    if text.chars().count() <= most { text } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// A node's or a stop's name, at a length that fits beside it.
pub fn name(text: &str) -> String {
    shortened(text, 28)
}

/// A generous guess, since a viewer chooses its own font.
pub fn width(text: &str, size: f64) -> f64 {
    let of_char = |c: char| match c {
        'i' | 'j' | 'l' | 'I' | 'f' | 't' | 'r' | ' ' | '.' | ',' | ':' | ';' | '\'' | '(' | ')' => 0.34,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 0.9,
        '\u{2000}'.. => 1.0,
        _ if c.is_uppercase() || "&<>=+#".contains(c) => 0.72,
        _ => 0.58,
    };
    size * text.chars().map(of_char).sum::<f64>()
}

/// Breaks text into lines at spaces.
pub fn wrapped(text: &str, size: f64, most: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in printable(text).split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if width(&format!("{line} {word}"), size) <= most => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}

fn rounded(value: f64, digits: usize) -> f64 {
    format!("{value:.*e}", digits - 1).parse().unwrap_or(value)
}

/// An integer exactly, and so a sum of short decimals. Another float gets seven digits, and at least three decimals.
pub fn number(cost: impl Cost) -> String {
    let value = cost.to_f64();
    to_digits(cost, if rounded(value, 13) == rounded(value, 11) { 11 } else { 7 })
}

/// Costs in order, with as many digits as the command prints if any two would otherwise look the same.
pub fn numbers<C: Cost>(costs: impl Iterator<Item = C>) -> Vec<String> {
    let (short, long): (Vec<_>, Vec<_>) = costs.map(|cost| (number(cost), to_digits(cost, 13))).unzip();
    if (1..short.len()).any(|at| short[at - 1] == short[at] && long[at - 1] != long[at]) {
        long
    } else {
        short
    }
}

fn to_digits(cost: impl Cost, digits: usize) -> String {
    let (exact, value) = (cost.to_string(), cost.to_f64());
    match value.abs() {
        _ if !exact.contains('.') && exact.len() <= 20 => exact,
        size @ 1e-4..1e16 => rounded(value, digits.max(size.log10() as usize + 4)).to_string(),
        _ => format!("{:e}", rounded(value, digits)),
    }
}

/// A count with its thousands marked.
pub fn counted(count: u64) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", counted(count / 1000), count % 1000),
    }
}
