//! A section of `NUMBER X Y` lines.

use sunward::graph::Surface;
use sunward::tour::{Stops, Tsplib};

use super::advance_in_section;
use crate::Error;
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::{Numbers, whole};
use crate::table::text;

struct Node {
    number: u64,
    line: u64,
    position: [f64; 2],
}

pub(super) struct Nodes {
    /// 1, or in some files 0.
    pub first_number: u32,
    /// In the order of their numbers.
    list: Vec<Node>,
}

impl Nodes {
    pub fn read(lines: &mut Lines<'_>, count: usize) -> Result<Self, Error> {
        let (mut list, mut numbers) = (Vec::new(), Numbers::default());
        while list.len() < count {
            advance_in_section(lines, list.len(), count, "nodes")?;
            let fields = Vec::from_iter(text(lines)?.split_whitespace().take(4));
            let (Some(number), &[_, x, y]) =
                (fields.first().and_then(|it| whole(it.as_bytes())), &fields[..])
            else {
                let found = quoted(lines.line());
                return Err(lines.error(format_args!("expected a node's number, x and y, but found {found}")));
            };
            let position =
                Surface::Plane.check(numbers.position([x, y], lines)?).map_err(|error| lines.error(error))?;
            list.push(Node { number, line: lines.number(), position });
        }
        numbers.check_marks(lines.file())?;

        list.sort_by_key(|node| node.number);
        if let Some([earlier, node]) = list.array_windows().find(|[a, b]| a.number == b.number) {
            let cause = format!("node {} is on line {} too; renumber one", node.number, earlier.line);
            return Err(lines.error_at(node.line, cause));
        }
        let first_number = u32::from(list.first().is_none_or(|node| node.number > 0));
        let last_number = count as u64 - 1 + u64::from(first_number);
        if let Some(node) = list.last().filter(|node| node.number > last_number) {
            let cause =
                format!("node {} is beyond DIMENSION; number the nodes from 1 to {count}", node.number);
            return Err(lines.error_at(node.line, cause));
        }
        Ok(Self { first_number, list })
    }

    pub fn positions(&self) -> impl Iterator<Item = [f64; 2]> {
        self.list.iter().map(|node| node.position)
    }

    pub fn stops(&self, distance: Tsplib, lines: &Lines<'_>) -> Result<Stops<u64>, Error> {
        Stops::tsplib(distance, self.positions()).map_err(|error| {
            let culprit = self.list.iter().find(|node| Stops::tsplib(distance, [node.position]).is_err());
            Error::new(lines.file(), culprit.map(|node| node.line), error)
        })
    }
}
