//! The programming-contest form of the k-th shortest walk.

use std::ops::RangeInclusive;

use sunward::graph::{Direction, Names, NodeId};

use crate::edges::{Edges, check_size};
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::{Numbers, whole};
use crate::{AnyGraph, Error, Source};

/// A directed graph, and a question about its `k`-th shortest walk.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contest {
    /// Its nodes are numbered from 1.
    pub graph: AnyGraph,
    /// Where walks start.
    pub from: NodeId,
    /// Where they end.
    pub to: NodeId,
    /// Which walk is wanted, counting from 1.
    pub k: u64,
}

/// Reads `N M`, then `M` edges `A B L`, then `S T K`, separated by any white space.
///
/// # Errors
/// With the line and the cause, if a number is missing, left over or out of range.
pub fn read_contest(source: Source<'_>) -> Result<Contest, Error> {
    let mut tokens = Tokens { lines: Lines::open(source)?, position: 0 };
    let node_count = tokens.number("N, the number of nodes", 1..=u64::MAX)?;
    let edge_count = tokens.number("M, the number of edges", 0..=u64::MAX)?;
    check_size(node_count, edge_count).map_err(|cause| tokens.lines.error(cause))?;

    let (mut edges, mut numbers) = (Edges::default(), Numbers::default());
    for _ in 0..edge_count {
        let from = tokens.node("A, an edge's start", node_count)?;
        let to = tokens.node("B, an edge's end", node_count)?;
        let token = tokens.expect("L, an edge's length")?;
        let weight = numbers.weight(&String::from_utf8_lossy(&tokens.lines.line()[token]), &tokens.lines)?;
        edges.push(from, to, weight, tokens.lines.number());
    }
    let from = NodeId::new(tokens.node("S, the start", node_count)?);
    let to = NodeId::new(tokens.node("T, the target", node_count)?);
    let k = tokens.number("K, which walk", 1..=u64::MAX)?;
    if tokens.next()?.is_some() {
        let message =
            format!("there is more after {edge_count} edges and \"S T K\"; does M match the edges?");
        return Err(tokens.lines.error(message));
    }

    let lines = tokens.lines;
    numbers.check_marks(lines.file())?;
    let names = Names::numbered(1, node_count as usize).map_err(|error| lines.file_error(error))?;
    Ok(Contest { graph: edges.into_graph(names, Direction::Directed, lines.file())?, from, to, k })
}

struct Tokens<'a> {
    lines: Lines<'a>,
    position: usize,
}

impl Tokens<'_> {
    /// Where the next word is in the current line.
    fn next(&mut self) -> Result<Option<std::ops::Range<usize>>, Error> {
        loop {
            let line = self.lines.line();
            let rest = line.get(self.position..).unwrap_or_default().trim_ascii_start();
            if !rest.is_empty() {
                let start = line.len() - rest.len();
                self.position = start + rest.iter().position(u8::is_ascii_whitespace).unwrap_or(rest.len());
                return Ok(Some(start..self.position));
            }
            if !self.lines.advance()? {
                return Ok(None);
            }
            self.position = 0;
        }
    }

    fn expect(&mut self, what: &str) -> Result<std::ops::Range<usize>, Error> {
        self.next()?.ok_or_else(|| {
            let form = "the form is \"N M\", M lines \"A B L\", then \"S T K\"";
            self.lines
                .error_at(self.lines.number().max(1), format_args!("the input ends before {what}; {form}"))
        })
    }

    fn number(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
        let token = self.expect(what)?;
        let text = &self.lines.line()[token];
        whole(text).filter(|number| range.contains(number)).ok_or_else(|| {
            let last = if *range.end() == u64::MAX { "up".to_owned() } else { format!("to {}", range.end()) };
            let (found, first) = (quoted(text), range.start());
            self.lines
                .error(format_args!("{what}, is {found}, but must be a whole number from {first} {last}"))
        })
    }

    fn node(&mut self, what: &str, node_count: u64) -> Result<u32, Error> {
        Ok(self.number(what, 1..=node_count)? as u32 - 1)
    }
}
