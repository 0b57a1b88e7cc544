//! The `.gr` format of the 9th DIMACS Implementation Challenge.
//!
//! `c` begins a comment, `p sp NODES ARCS` is the header, and `a FROM TO WEIGHT` is an arc between nodes
//! numbered from 1. Files without a header exist too, and may number from 0.

use std::ops::RangeInclusive;

use sunward::graph::{Direction, MAX_NODES, Names, NodeId};

use crate::edges::{Edges, check_size};
use crate::error::quoted;
use crate::lines::{Lines, words};
use crate::number::{Numbers, Weight, whole};
use crate::{AnyGraph, Error};

#[derive(Clone, Copy)]
struct Header {
    nodes: u64,
    arcs: u64,
    line: u64,
}

/// Whether the file begins like one. An edge list may have nodes called `a`, `c` and `p`, so it takes
/// more than a first letter.
pub(crate) fn recognises(lines: &Lines<'_>) -> bool {
    let is_ours = |line: &[u8]| match words(line).take(5).collect::<Vec<_>>()[..] {
        [b"p" | b"P", kind, _, _] => kind.eq_ignore_ascii_case(b"sp"),
        [b"a" | b"A", from, to, _] => whole(from).and(whole(to)).is_some(),
        _ => false,
    };
    let is_comment = |line: &&[u8]| matches!(words(line).next(), None | Some(b"c" | b"C"));
    lines.preview().filter(|line| !is_comment(line)).take(4).any(is_ours)
        || (lines.extension() == "gr" && lines.preview().all(|line| is_comment(&line)))
}

pub(crate) fn read(mut lines: Lines<'_>, direction: Direction) -> Result<AnyGraph, Error> {
    let (mut edges, mut numbers) = (Edges::default(), Numbers::default());
    let mut header: Option<Header> = None;
    loop {
        let ids = header.map_or(0..=MAX_NODES as u64, |header| 1..=header.nodes);
        let most_arcs = header.map_or(u64::MAX, |header| header.arcs);
        read_plain_arcs(&mut lines, &mut edges, &ids, most_arcs);
        if !lines.advance()? {
            break;
        }
        match words(lines.line()).take(5).collect::<Vec<_>>()[..] {
            [] | [[b'c' | b'C' | b'#' | b'%', ..], ..] => {}
            [b"p" | b"P", ref rest @ ..] => {
                if header.is_some() || !edges.list.is_empty() {
                    return Err(lines.error("the \"p\" line must come once, before the arcs"));
                }
                header = Some(read_header(rest, &lines)?);
            }
            [b"a" | b"A", from, to, weight] => {
                if let Some(Header { arcs, line, .. }) =
                    header.filter(|_| edges.list.len() as u64 == most_arcs)
                {
                    let message = format!(
                        "there are more arcs than the {arcs} declared on line {line}; correct the count"
                    );
                    return Err(lines.error(message));
                }
                let [from, to] = [from, to].map(|end| node_number(end, &ids, header, &lines));
                let weight = numbers.weight(&String::from_utf8_lossy(weight), &lines)?;
                edges.push(from?, to?, weight, lines.number());
            }
            [b"a" | b"A", ..] => {
                let found = quoted(lines.line());
                return Err(lines
                    .error(format_args!("expected \"a FROM TO WEIGHT\" but found {found}; is it cut off?")));
            }
            _ => {
                let found = quoted(lines.line());
                return Err(
                    lines.error(format_args!("{found} is not a DIMACS line; begin a comment with \"c\""))
                );
            }
        }
    }
    numbers.check_marks(&lines)?;
    let names = number_nodes(&mut edges, header, &lines)?;
    edges.into_graph(names, direction, &lines)
}

fn read_header(fields: &[&[u8]], lines: &Lines<'_>) -> Result<Header, Error> {
    if let [kind, nodes, arcs] = fields
        && kind.eq_ignore_ascii_case(b"sp")
        && let Some((nodes, arcs)) = whole(nodes).zip(whole(arcs))
    {
        check_size(nodes, arcs).map_err(|cause| lines.error(cause))?;
        return Ok(Header { nodes, arcs, line: lines.number() });
    }
    Err(lines.error(format_args!("expected \"p sp NODES ARCS\" but found {}", quoted(lines.line()))))
}

fn node_number(
    text: &[u8],
    ids: &RangeInclusive<u64>,
    header: Option<Header>,
    lines: &Lines<'_>,
) -> Result<u32, Error> {
    whole(text).filter(|id| ids.contains(id)).map(|id| id as u32).ok_or_else(|| {
        let declared = header.map_or(String::new(), |header| format!(", as line {} declares", header.line));
        let (first, last) = (ids.start(), ids.end());
        lines.error(format_args!("node {} is not a number from {first} to {last}{declared}", quoted(text)))
    })
}

/// Turns the file's node numbers into indices, and names the nodes.
fn number_nodes(edges: &mut Edges, header: Option<Header>, lines: &Lines<'_>) -> Result<Names, Error> {
    let found = edges.list.len() as u64;
    let (first, count) = match header {
        Some(Header { arcs, line, .. }) if found < arcs => {
            let message = format!(
                "the file ends after {found} of the {arcs} arcs declared on line {line}; is it cut off?"
            );
            return Err(lines.error(message));
        }
        Some(header) => (1, header.nodes),
        None => {
            let ends = edges.list.iter().flat_map(|edge| [edge.from, edge.to]).map(|end| end.index() as u64);
            let last = ends
                .clone()
                .max()
                .ok_or_else(|| lines.file_error("there are no arcs; is the file cut off?"))?;
            let first = ends.min().map_or(1, |least| least.min(1));
            check_size(last + 1 - first, found).map_err(|cause| lines.file_error(cause))?;
            (first as u32, last + 1 - first)
        }
    };
    for edge in &mut edges.list {
        [edge.from, edge.to] = [edge.from, edge.to].map(|end| NodeId::new(end.index() as u32 - first));
    }
    Names::numbered(first, count as usize).map_err(|error| lines.file_error(error))
}

/// The fast path: takes buffered lines for as long as they are valid arcs, singly spaced, with numbers of
/// up to eight digits. Anything else is left to the general reader, which also words the errors.
fn read_plain_arcs(lines: &mut Lines<'_>, edges: &mut Edges, ids: &RangeInclusive<u64>, most_arcs: u64) {
    let text = lines.unread();
    let (mut taken, mut count) = (0, 0);
    while let Some(window) = text[taken..].first_chunk()
        && let Some(([from, to, weight], length)) = plain_arc(window)
        && ids.contains(&from)
        && ids.contains(&to)
        && (edges.list.len() as u64) < most_arcs
    {
        count += 1;
        edges.push(from as u32, to as u32, Weight::Integer(weight), lines.number() + count);
        taken += length;
    }
    lines.skip(taken, count);
}

#[inline]
fn plain_arc(window: &[u8; 32]) -> Option<([u64; 3], usize)> {
    window.starts_with(b"a ").then_some(())?;
    let (from, end) = digits(window, 2).filter(|&(_, end)| window[end] == b' ')?;
    let (to, end) = digits(window, end + 1).filter(|&(_, end)| window[end] == b' ')?;
    let (weight, end) = digits(window, end + 1)?;
    let line_feed = end + usize::from(window[end] == b'\r');
    (window[line_feed] == b'\n').then_some(([from, to, weight], line_feed + 1))
}

/// The value and the end of the one to eight digits at `start`, without a branch for each.
#[inline]
fn digits(window: &[u8; 32], start: usize) -> Option<(u64, usize)> {
    const EACH_BYTE: u64 = u64::MAX / 0xff;
    let values = u64::from_le_bytes(*window[start..].first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    // A byte's top bit ends up set if it is over 9. Carries only spoil bytes beyond the first such.
    let not_digits = (values.wrapping_add(EACH_BYTE * 0x76) | values) & (EACH_BYTE * 0x80);
    let length = not_digits.trailing_zeros() / 8;
    let value = values.checked_shl(64 - 8 * length)?;
    let value = (value * 10 + (value >> 8)) & 0x00ff_00ff_00ff_00ff;
    let value = (value * 100 + (value >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((value * 10_000 + (value >> 32)) & 0xffff_ffff, start + length as usize))
}
