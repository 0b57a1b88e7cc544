//! Files in which each edge says whether it is directed.

use sunward::graph::Direction;
use sunward::message;

use crate::Error;
use crate::graph_options::UNDIRECTED;

/// The line of the first undirected edge, and of the first directed one.
#[derive(Default)]
pub(crate) struct Directions([Option<u64>; 2]);

impl Directions {
    pub fn note(&mut self, is_directed: bool, line: u64) {
        self.0[usize::from(is_directed)].get_or_insert(line);
    }

    /// The whole graph's direction. A mixture is refused unless `asked` makes every edge undirected.
    pub fn of_graph(&self, asked: Direction, file: &str) -> Result<Direction, Error> {
        match (self.0, asked) {
            ([Some(undirected), Some(directed)], Direction::Directed) => {
                let cause = format!(
                    "this edge is undirected, but the one on line {directed} is directed; write each two-way edge as two \
                     directed ones, or use "
                );
                Err(Error::new(file, Some(undirected), message![cause, UNDIRECTED]))
            }
            ([Some(_), _], _) => Ok(Direction::Undirected),
            _ => Ok(asked),
        }
    }
}
