//! What points and commas mean in one file's numbers.

use std::borrow::Cow;

use sunward::{Message, message};

use crate::dialect::DECIMAL;
use crate::error::quoted;
use crate::{Error, Notes};

/// The numbers that have one of the two marks.
#[derive(Debug, Default)]
struct Uses {
    /// The first of them, and its line.
    first: Option<(u64, String)>,
    /// Whether in one of them the mark cannot separate thousands, as in `1.5` or `0.125`.
    is_decimal: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Marks {
    point: Uses,
    comma: Uses,
    /// `None` in a format whose own rules fix the decimal mark.
    table: Option<TableMarks>,
}

#[derive(Debug)]
struct TableMarks {
    /// The decimal mark that the user gave.
    declared: Option<char>,
    /// Files have semicolons between fields because their decimal mark is the comma.
    has_semicolons: bool,
    notes: Notes,
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}

fn name_of(mark: char) -> &'static str {
    if mark == '.' { "point" } else { "comma" }
}

/// Whether the text is a whole number with `mark` between its thousands, such as `1,234,567`.
fn is_grouped(text: &str, mark: char) -> bool {
    let Some((first, rest)) = text.trim_start_matches(['-', '+', '−']).split_once(mark) else {
        return false;
    };
    let is_digits = |group: &str| group.bytes().all(|digit| digit.is_ascii_digit());
    let leads = (1..=3).contains(&first.len()) && is_digits(first) && !first.starts_with('0');
    leads && rest.split(mark).all(|group| group.len() == 3 && is_digits(group))
}

/// Whether the text has thousands separators, if this is its decimal mark.
fn has_thousands(text: &str, decimal: char) -> bool {
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    is_grouped(whole, other_mark(decimal)) && fraction.bytes().all(|digit| digit.is_ascii_digit())
}

/// The text without its thousands separators, if this is its decimal mark and it has some.
pub(crate) fn without_thousands(text: &str, decimal: char) -> Option<String> {
    has_thousands(text, decimal).then(|| text.replace(other_mark(decimal), ""))
}

impl Marks {
    pub fn of_table(declared: Option<char>, has_semicolons: bool, notes: Notes) -> Self {
        Self { table: Some(TableMarks { declared, has_semicolons, notes }), ..Self::default() }
    }

    fn declared(&self) -> Option<char> {
        self.table.as_ref()?.declared
    }

    /// Rules thousands separators out.
    pub fn expect_small_numbers(&mut self) {
        (self.point.is_decimal, self.comma.is_decimal) = (true, true);
    }

    /// The text without thousands separators, which are known only once the decimal mark is declared.
    pub fn ungrouped<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.declared().and_then(|decimal| without_thousands(text, decimal)).map_or(text.into(), Cow::Owned)
    }

    /// Records a number in which `mark` was taken as the decimal mark.
    pub fn record(&mut self, mark: char, text: &str, line: u64) {
        let uses = if mark == '.' { &mut self.point } else { &mut self.comma };
        uses.first.get_or_insert_with(|| (line, text.to_owned()));
        uses.is_decimal = uses.is_decimal || !is_grouped(text, mark);
    }

    /// For text that is no number: the setting that would make it one, if there is one.
    pub fn advice_on(&self, text: &str) -> Option<Message> {
        let decimal = ['.', ','].into_iter().find(|&decimal| has_thousands(text, decimal))?;
        let is_open =
            self.table.is_some() && self.declared() != Some(decimal) && !text.starts_with(['-', '−']);
        is_open.then(|| message!["thousands separators are read with ", DECIMAL.to(name_of(decimal))])
    }

    /// Refuses marks that contradict each other, and notes one that may separate thousands.
    pub fn check(&self, file: &str) -> Result<(), Error> {
        let refuse = |(line, text): &(u64, String), doubt: Message| {
            Err(Error::new(file, Some(*line), message![quoted(text), " ", doubt]))
        };
        if let Some(decimal) = self.declared() {
            let Some(stray) = &(if decimal == '.' { &self.comma } else { &self.point }).first else {
                return Ok(());
            };
            let doubt = format!(
                "has a {} that does not separate thousands; correct it, or leave out ",
                name_of(other_mark(decimal))
            );
            return refuse(stray, message![doubt, DECIMAL.to(name_of(decimal))]);
        }
        let remedy = match self.table {
            Some(_) => {
                message!["name the decimal mark with ", DECIMAL.to("point"), " or ", DECIMAL.to("comma")]
            }
            None => "write every number with a decimal point and no thousands separator".into(),
        };
        let expects_commas = self.comma.is_decimal || self.table.as_ref().is_some_and(|it| it.has_semicolons);
        let (mark, uses) = match (&self.comma.first, &self.point.first) {
            (Some(comma), Some((line, _))) => {
                let doubt = format!("has a comma, but a number on line {line} has a point; ");
                return refuse(comma, message![doubt, remedy]);
            }
            (Some(comma), None) if !expects_commas => {
                return refuse(
                    comma,
                    message!["may have a decimal comma or a thousands separator; ", remedy],
                );
            }
            (Some(_), None) => (',', &self.comma),
            (None, _) => ('.', &self.point),
        };
        if let (Some(table), Some((line, text)), false) = (&self.table, &uses.first, uses.is_decimal) {
            let (read, grouped) = (name_of(mark), text.replace(mark, ""));
            let text = message![
                format!("{} is read with a decimal {read}; if it means {grouped}, use ", quoted(text)),
                DECIMAL.to(name_of(other_mark(mark))),
                ", and if not, ",
                DECIMAL.to(read)
            ];
            table.notes.add("thousands_separator", file, Some(*line), text);
        }
        Ok(())
    }
}
