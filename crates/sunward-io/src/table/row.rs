//! One line, split into fields.

use std::ops::Range;

pub(crate) use crate::dialect::Separator;
use crate::marks::without_thousands;
use crate::number::is_numeric;

pub(crate) const DELIMITERS: [u8; 4] = [b'\t', b';', b',', b'|'];

impl Separator {
    /// The separators to try, the likeliest first: the usual ones, unless the user has `declared` one.
    pub fn candidates(declared: Option<Self>) -> Vec<Self> {
        match declared {
            Some(separator) => vec![separator],
            None => DELIMITERS.map(Self::Byte).into_iter().chain([Self::Spaces]).collect(),
        }
    }
}

/// A row's fields, unquoted and trimmed. Empty fields at the end are dropped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row {
    text: String,
    fields: Vec<Range<usize>>,
    written_len: usize,
}

impl Row {
    pub fn of(line: &str, separator: Separator) -> Self {
        let mut row = Self::default();
        row.split(line, separator);
        row
    }

    /// A line on its own: whole, or split by whichever separator makes the most of it known.
    pub fn reading_of(line: &str, is_known: impl Fn(&str) -> bool) -> Self {
        let separators = Separator::candidates(None).into_iter();
        let readings = separators.map(|separator| (separator, Self::of(line, separator)));
        let fit = |(separator, row): &(Separator, Self)| {
            let known = row.iter().filter(|field| is_known(field)).count();
            let is_whole = known == row.len();
            // If something is unknown, the message should name that and no more.
            (is_whole, is_whole && row.len() <= 1, known, *separator != Separator::Spaces && row.len() > 1)
        };
        readings.rev().max_by_key(fit).map(|(_, row)| row).unwrap_or_default()
    }

    pub fn len(&self) -> usize {
        self.fields.len()
    }

    /// How many fields the line has, with the empty ones at its end.
    pub fn written_len(&self) -> usize {
        self.written_len
    }

    /// Takes one apostrophe off each field that begins with one.
    pub fn strip_apostrophes(&mut self) {
        for field in &mut self.fields {
            field.start += usize::from(self.text[field.clone()].starts_with('\''));
        }
    }

    /// Lets fields such as `1.234,5` be recognised as numbers, if the user has declared the `decimal` mark.
    pub fn ungroup(&mut self, decimal: Option<char>) {
        let Some(decimal) = decimal else { return };
        for field in &mut self.fields {
            let text = &self.text[field.clone()];
            if let Some(number) = without_thousands(text, decimal).filter(|_| !is_numeric(text)) {
                *field = self.text.len()..self.text.len() + number.len();
                self.text.push_str(&number);
            }
        }
    }

    /// The field, which is empty if the row is too short.
    pub fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| &self.text[field.clone()])
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        self.fields.iter().map(|field| &self.text[field.clone()])
    }

    /// Becomes the fields of `line`. Returns `false` if the line ends inside quotes.
    pub fn split(&mut self, line: &str, separator: Separator) -> bool {
        self.text.clear();
        self.fields.clear();
        let mut closed = true;
        match separator {
            _ if line.contains('"') => closed = self.split_quoted(line, separator),
            Separator::Spaces if line.is_ascii() => {
                line.split_ascii_whitespace().for_each(|field| self.push(field))
            }
            Separator::Spaces => line.split_whitespace().for_each(|field| self.push(field)),
            Separator::Byte(byte) => line.split(char::from(byte)).for_each(|field| self.push(field.trim())),
        }
        if separator == Separator::Spaces {
            // A remark may follow the data: `a b 3 # the bridge`.
            let remark = self.iter().skip(2).position(|field| field.starts_with('#'));
            self.fields.truncate(remark.map_or(usize::MAX, |position| position + 2));
        }
        self.written_len = self.fields.len();
        while self.fields.pop_if(|field| field.start == field.end).is_some() {}
        closed
    }

    fn push(&mut self, field: &str) {
        self.fields.push(self.text.len()..self.text.len() + field.len());
        self.text.push_str(field);
    }

    /// Quoted fields keep their spaces, and may have spaces around them.
    ///
    /// `csv-core` takes 1.5 to 2 times the instructions here, and knows neither such spaces nor runs of them as
    /// a separator.
    fn split_quoted(&mut self, line: &str, separator: Separator) -> bool {
        let is_separator = |c: char| match separator {
            Separator::Spaces => c.is_whitespace(),
            Separator::Byte(byte) => c == char::from(byte),
        };
        let mut rest = line;
        loop {
            rest = rest.trim_start_matches(|c: char| {
                c.is_whitespace() && (separator == Separator::Spaces || !is_separator(c))
            });
            let start = self.text.len();
            if let Some(inside) = rest.strip_prefix('"') {
                let Some(after) = self.push_quoted(inside) else { return false };
                rest = after;
            }
            let (bare, after) =
                rest.split_once(is_separator).map_or((rest, None), |(bare, after)| (bare, Some(after)));
            self.text.push_str(bare.trim_end());
            self.fields.push(start..self.text.len());
            let Some(after) = after else { return true };
            rest = after;
        }
    }

    /// Appends the text up to the closing quote, and returns what follows that.
    fn push_quoted<'a>(&mut self, mut rest: &'a str) -> Option<&'a str> {
        loop {
            let (inside, after) = rest.split_once('"')?;
            self.text.push_str(inside);
            let Some(more) = after.strip_prefix('"') else { return Some(after) };
            self.text.push('"');
            rest = more;
        }
    }
}
