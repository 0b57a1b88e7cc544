//! Numbers as files spell them.

use crate::Error;
use crate::decimal::whole_part;
use crate::dialect::Separator;
use crate::error::quoted;
use crate::lines::Lines;
use crate::marks::Marks;

/// A valid weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Weight {
    Integer(u64),
    /// A whole number past 2⁵³ that is written like `1e17`, and so may be meant as a float.
    Scientific(u64),
    Float(f64),
}

/// The largest integer weight: the graph algorithms keep the two values above it for themselves.
pub(crate) const LARGEST_INTEGER: u64 = u64::MAX - 2;

/// A count or a node number.
pub(crate) fn whole(text: &[u8]) -> Option<u64> {
    str::from_utf8(text).ok()?.parse().ok()
}

/// Whether the text is meant as a number, valid as a weight or not.
pub(crate) fn is_numeric(text: &str) -> bool {
    let text = text.trim_start_matches(['-', '−']);
    text.replace(',', ".").parse::<f64>().is_ok() && text.contains(|c: char| c.is_ascii_digit())
}

/// Whether the text is a number, or one with a unit or a currency.
pub(crate) fn is_amount(text: &str) -> bool {
    text.trim_start_matches(['$', '€', '£']).starts_with(|c: char| c.is_ascii_digit()) || is_numeric(text)
}

/// Whether the fields are 0, 1, 2 and so on, or likewise from `first`.
pub(crate) fn counts_up<'a>(fields: impl Iterator<Item = &'a str>, first: u64) -> bool {
    fields.zip(first..).all(|(field, number)| field.parse() == Ok(number))
}

/// Reads one file's numbers, and sees that they agree on the decimal mark.
#[derive(Debug, Default)]
pub(crate) struct Numbers {
    marks: Marks,
}

impl Numbers {
    /// For a table, whose decimal mark depends on who saved it.
    pub fn of_table(lines: &Lines<'_>, separator: Separator) -> Self {
        let has_semicolons = separator == Separator::Byte(b';');
        Self { marks: Marks::of_table(lines.dialect.decimal, has_semicolons, lines.notes.clone()) }
    }

    /// Degrees never reach a thousand, so a mark in them is a decimal one.
    pub fn expect_degrees(&mut self) {
        self.marks.expect_small_numbers();
    }

    /// Any number, infinite ones included. `None` if the text is not a number.
    pub fn float(&mut self, text: &str, line: u64) -> Option<f64> {
        let text = &*self.marks.ungrouped(text);
        let (mark, value) = match text.bytes().find(|byte| matches!(byte, b'.' | b',')) {
            None => return text.parse().ok(),
            Some(b'.') => ('.', text.parse().ok()?),
            Some(_) => (',', text.replacen(',', ".", 1).parse().ok()?),
        };
        self.marks.record(mark, text, line);
        Some(value)
    }

    /// Adds the setting that would make `text` a number, if there is one.
    fn advised(&self, error: Error, text: &str) -> Error {
        self.marks.advice_on(text).into_iter().fold(error, Error::and)
    }

    /// Two coordinates on the current line.
    pub fn position(&mut self, texts: [&str; 2], lines: &Lines<'_>) -> Result<[f64; 2], Error> {
        let [x, y] = texts.map(|text| {
            self.float(&text.replace('−', "-"), lines.number()).ok_or_else(|| {
                let cause = format!("the coordinate {} is not a number; write it like -12.5", quoted(text));
                self.advised(lines.error(cause), text)
            })
        });
        Ok([x?, y?])
    }

    #[inline]
    pub fn weight(&mut self, text: &str, lines: &Lines<'_>) -> Result<Weight, Error> {
        self.weight_on(lines.number(), text, lines)
    }

    /// A number of trips on the current line.
    pub fn amount(&mut self, text: &str, lines: &Lines<'_>) -> Result<f64, Error> {
        self.float(text, lines.number()).filter(|amount| (0.0..=f64::MAX).contains(amount)).ok_or_else(|| {
            let cause = format!(
                "the amount {} is not a number of zero or more; write it like 12 or 3.5",
                quoted(text)
            );
            self.advised(lines.error(cause), text)
        })
    }

    #[inline]
    pub fn weight_on(&mut self, line: u64, text: &str, lines: &Lines<'_>) -> Result<Weight, Error> {
        self.parse_weight(text, line).map_err(|cause| self.advised(lines.error_at(line, cause), text))
    }

    #[inline]
    pub fn parse_weight(&mut self, text: &str, line: u64) -> Result<Weight, String> {
        match text.parse() {
            Ok(integer) if integer <= LARGEST_INTEGER => Ok(Weight::Integer(integer)),
            _ => self.unusual_weight(&self.marks.ungrouped(text), line).map_err(|fault| match text {
                "" => "the weight is missing; fill it in, or remove the row".to_owned(),
                _ => format!("the weight {} {fault}", quoted(text)),
            }),
        }
    }

    fn unusual_weight(&mut self, text: &str, line: u64) -> Result<Weight, &'static str> {
        let value = self.float(&text.replace('−', "-"), line);
        let (before, after) = text.split_once(['.', ',']).unwrap_or((text, ""));
        let is_whole =
            after.bytes().all(|digit| digit == b'0') && before.bytes().all(|digit| digit.is_ascii_digit());
        match value {
            None => {
                Err("is not a number; write it plainly, like 12 or 3.5, with no unit or thousands separator")
            }
            Some(value) if value.is_nan() => Err("is NaN; give the edge a weight, or remove it"),
            Some(value) if value < 0.0 => Err("is negative; shortest paths need weights of zero or more"),
            Some(0.0) => Ok(Weight::Integer(0)),
            // A spreadsheet's `5.0` is the integer 5.
            Some(_) if is_whole => match before.parse() {
                Ok(integer) if integer <= LARGEST_INTEGER => Ok(Weight::Integer(integer)),
                _ => Err("overflows a 64-bit integer; scale the weights down"),
            },
            Some(f64::INFINITY) => {
                Err("is infinite or overflows a 64-bit float; remove an edge that cannot be crossed")
            }
            Some(value) if value.fract() == 0.0 && value < (1u64 << 53) as f64 => {
                Ok(Weight::Integer(value as u64))
            }
            Some(value) => Ok(match whole_part(text.trim_start_matches('+')) {
                Some((whole, true)) if whole <= LARGEST_INTEGER => Weight::Scientific(whole),
                _ => Weight::Float(value),
            }),
        }
    }

    /// Call after the last number.
    pub fn check_marks(&self, file: &str) -> Result<(), Error> {
        self.marks.check(file)
    }
}
