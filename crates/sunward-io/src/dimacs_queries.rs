//! The query files of the 9th DIMACS Implementation Challenge.
//!
//! A `.p2p` file has the header `p aux sp p2p COUNT` and lines `q FROM TO`. An `.ss` file has `p aux sp ss COUNT`
//! and lines `s FROM`.

use sunward::graph::{Names, NodeId, NodeRef};

use crate::Error;
use crate::error::quoted;
use crate::lines::{Lines, words};
use crate::number::whole;
use crate::table::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Problem {
    PointToPoint,
    SingleSource,
}

#[derive(Clone, Copy)]
pub(crate) struct Header {
    pub problem: Problem,
    count: u64,
    line: u64,
}

/// The header, if this is such a file.
pub(crate) fn recognise(lines: &Lines<'_>) -> Option<Header> {
    let mut candidates =
        lines.preview().zip(1..).filter(|(text, _)| matches!(words(text).next(), Some(b"p" | b"P")));
    let (text, line) = candidates.next()?;
    let text = text.to_ascii_lowercase();
    let (problem, count) = match words(&text).take(6).collect::<Vec<_>>()[..] {
        [_, b"aux", b"sp", b"p2p", count] => (Problem::PointToPoint, count),
        [_, b"aux", b"sp", b"ss", count] => (Problem::SingleSource, count),
        _ => return None,
    };
    Some(Header { problem, count: whole(count)?, line })
}

/// The nodes of all queries in a row: two for each pair, or one for each source.
pub(crate) fn read(mut lines: Lines<'_>, header: Header, names: &Names) -> Result<Vec<NodeId>, Error> {
    let (mark, width, form) = match header.problem {
        Problem::PointToPoint => ("q", 2, "q FROM TO"),
        Problem::SingleSource => ("s", 1, "s FROM"),
    };
    let mut nodes = Vec::new();
    while lines.advance()? {
        if matches!(words(lines.line()).next(), None | Some([b'c' | b'C' | b'#' | b'%', ..])) {
            continue;
        }
        match &text(&lines)?.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            [first, ends @ ..] if first.eq_ignore_ascii_case(mark) && ends.len() == width => {
                for end in ends {
                    nodes.push(end.resolve(names).map_err(|error| lines.error(error))?);
                }
            }
            _ if lines.number() <= header.line => {}
            _ => {
                return Err(lines.error(format_args!("expected {form:?} but found {}", quoted(lines.line()))));
            }
        }
    }
    let (declared, found) = (header.count, nodes.len() / width);
    if found as u64 != declared {
        let cause = format!("{declared} queries are declared, but {found} follow; is the file cut off?");
        return Err(lines.error_at(header.line, cause));
    }
    Ok(nodes)
}
