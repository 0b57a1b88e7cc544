//! A matrix as a list of lists, in JSON or as Python and NumPy print one. JSON's own grammar would refuse
//! `Infinity`, a last comma or a comment.

use super::ragged::Ragged;
use super::rows::is_zero;
use crate::Error;
use crate::lines::Lines;
use crate::stops::kind::is_either;
use crate::stops::roll::or_numbered;
use crate::stops::{StopsFile, StopsFormat};
use crate::table::text;
use sunward::tour::MAX_MATRIX_STOPS;

fn without_comment(line: &str) -> &str {
    line.split('#').next().and_then(|line| line.split("//").next()).unwrap_or_default()
}

/// Whether the file begins with `[[`, perhaps after `name =` or `array(`.
pub(in crate::stops) fn recognises(lines: &Lines<'_>) -> bool {
    let start = String::from_utf8_lossy(&lines.unread()[..lines.unread().len().min(8 << 10)]);
    let code = String::from_iter(start.lines().flat_map(|line| without_comment(line).split_whitespace()));
    code.split_once("[[").is_some_and(|(before, _)| {
        before.is_empty() || (before.ends_with(['=', '(']) && !before.contains([',', ';', ':']))
    })
}

/// `is_asked` says that the user has called it a matrix.
pub(in crate::stops) fn read(mut lines: Lines<'_>, is_asked: bool) -> Result<StopsFile, Error> {
    let (mut costs, mut row, mut depth, mut starts_with_zero) =
        (Ragged::default(), Vec::<String>::new(), 0, false);
    while lines.advance()? {
        let mut code = without_comment(text(&lines)?);
        if depth == 0 && costs.row_count() == 0 {
            // What stands before the list may have brackets too: `data["matrix"] = [`.
            code = code
                .split_once('=')
                .filter(|(name, _)| !name.contains("[["))
                .map_or(code, |(_, value)| value);
            code = code.find('[').map_or("", |start| &code[start..]);
        }
        for piece in code.split_inclusive(['[', ']']) {
            let mut words =
                piece.split(|c: char| c.is_whitespace() || "[],".contains(c)).filter(|it| !it.is_empty());
            if depth == 0 && costs.row_count() > 0 {
                if piece.ends_with('[') || words.any(|word| word.contains(char::is_alphanumeric)) {
                    let note = "only the first list of lists is read, and what follows it is ignored";
                    lines.notes.add("ignored_fields", lines.file(), Some(lines.number()), note);
                }
                continue;
            }
            for word in words {
                if depth != 2 {
                    return Err(
                        lines.error("a cost stands outside the rows; write them like [[0, 5], [5, 0]]")
                    );
                }
                let cost = word.trim_start_matches("np.").trim_start_matches("math.");
                row.push(if matches!(cost, "null" | "None") { "inf" } else { cost }.into());
                if row.len() > MAX_MATRIX_STOPS {
                    costs.push_row(&row, lines.number()).map_err(|cause| lines.error(cause))?;
                }
            }
            match (piece.chars().next_back(), depth) {
                (Some('['), 2) => return Err(lines.error("lists nest three deep; give one list of rows")),
                (Some('['), _) => depth += 1,
                (Some(']'), 2) => {
                    starts_with_zero |=
                        costs.row_count() == 0 && row.first().is_some_and(|it| is_zero(it) || it == "inf");
                    costs
                        .push_row(&std::mem::take(&mut row), lines.number())
                        .map_err(|cause| lines.error(cause))?;
                    depth = 1;
                }
                (Some(']'), _) => depth = 0,
                _ => {}
            }
        }
    }
    if depth > 0 {
        return Err(lines.error("the list is never closed; is the file cut off?"));
    }
    let shape = costs.shape(None).map_err(|cause| lines.file_error(cause))?;
    if shape.count == 2 && shape.step == 0 && !starts_with_zero && !is_asked {
        return Err(lines.file_error(is_either()));
    }
    costs.note_guess(shape, &lines.notes, lines.file());
    let stops =
        super::mirrored(costs.into_stops(shape, |stop| stop, lines.file())?, &lines.notes, lines.file())?;
    let names = or_numbered(None, shape.count, &lines)?;
    Ok(StopsFile { stops, names, format: StopsFormat::Matrix, coordinates: None, notes: Vec::new() })
}
