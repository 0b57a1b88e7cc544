//! The `.gr` format of the 9th DIMACS Implementation Challenge.
//!
//! `c` begins a comment, `p sp NODES ARCS` is the header, and `a FROM TO WEIGHT` is an arc between nodes
//! numbered from 1. Files without a header exist too, and may number from 0.

use std::ops::RangeInclusive;

use sunward::graph::{Direction, MAX_NODES, Names, NodeId};

use sunward::memory::large_vec;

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

/// `p` for a header and `a` for an arc. An edge list may have nodes of those names, so it takes more than a
/// first letter.
fn kind_of(line: &[u8]) -> Option<u8> {
    match words(line).take(5).collect::<Vec<_>>()[..] {
        [b"p" | b"P", kind, _, _] if kind.eq_ignore_ascii_case(b"sp") => Some(b'p'),
        [b"a" | b"A", from, to, _] => whole(from).and(whole(to)).map(|_| b'a'),
        _ => None,
    }
}

pub(crate) fn recognises(lines: &Lines<'_>) -> bool {
    let is_comment = |line: &&[u8]| matches!(words(line).next(), None | Some(b"c" | b"C"));
    lines.preview().filter(|line| !is_comment(line)).take(4).any(|line| kind_of(line).is_some())
        || (lines.extension() == "gr" && lines.preview().all(|line| is_comment(&line)))
}

/// `size` is the file's size on disk, or 0.
pub(crate) fn read(mut lines: Lines<'_>, size: u64, direction: Direction) -> Result<AnyGraph, Error> {
    let (mut edges, mut numbers) = (Edges::default(), Numbers::default());
    let mut header: Option<Header> = None;
    skip_title(&mut lines)?;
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
                let declared = header.insert(read_header(rest, &lines)?);
                // The file's size must back the header up: even gzipped, an arc takes about 4 bytes.
                edges.list = large_vec(declared.arcs.min(size / 4).min(1 << 27) as usize);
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
    numbers.check_marks(lines.file())?;
    let names = number_nodes(&mut edges, header, &lines)?;
    edges.into_graph(names, direction, lines.file())
}

/// Passes over whatever stands above the header, unless an arc does.
fn skip_title(lines: &mut Lines<'_>) -> Result<(), Error> {
    let first = lines.preview().enumerate().find_map(|(index, line)| Some((index, kind_of(line)?)));
    if let Some((index, b'p')) = first {
        (0..index).try_for_each(|_| lines.advance().map(drop))?;
    }
    Ok(())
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

const EACH_BYTE: u64 = u64::MAX / 0xff;

/// The numbers of the arc that begins `window`, and its line's length. All the gaps between numbers are
/// found at once, so that reading a number never waits for the one before.
#[inline]
fn plain_arc(window: &[u8; 40]) -> Option<([u64; 3], usize)> {
    let mut gaps: u64 = 1 << 31;
    for (index, word) in window[..32].as_chunks().0.iter().enumerate() {
        // A byte's top bit ends up set unless it is a digit. Carries only make more gaps.
        let values = u64::from_le_bytes(*word) ^ (EACH_BYTE * u64::from(b'0'));
        let top_bits = (values.wrapping_add(EACH_BYTE * 0x76) | values) & (EACH_BYTE * 0x80);
        gaps |= (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) << (8 * index);
    }
    gaps &= !0b11;
    let [first, second, end] = [(); 3].map(|()| {
        let gap = gaps.trailing_zeros() as usize % 32;
        gaps &= gaps.wrapping_sub(1);
        gap
    });
    let line_feed = end + usize::from(window[end] == b'\r');
    if [window[0], window[1], window[first], window[second], window[line_feed]] != *b"a   \n" {
        return None;
    }
    Some((
        [digits(window, 2, first)?, digits(window, first + 1, second)?, digits(window, second + 1, end)?],
        line_feed + 1,
    ))
}

/// The value of the digits from `start` to `end`, if there are one to eight.
#[inline]
fn digits(window: &[u8; 40], start: usize, end: usize) -> Option<u64> {
    let length = Some(end.wrapping_sub(start)).filter(|length| (1..=8).contains(length))?;
    let value =
        (u64::from_le_bytes(*window[start..].first_chunk()?) & (EACH_BYTE * 0x0f)) << (64 - 8 * length);
    let value = (value.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let value = (value.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some(value.wrapping_mul(10_000 << 32 | 1) >> 32)
}
