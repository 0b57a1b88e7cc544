//! Which nodes are connected.

use super::adjacency::Adjacency;
use super::{Direction, Graph, NONE};
use crate::Cost;

impl<W: Cost> Graph<W> {
    /// Each node's component, numbered from 0, in linear time. Turn rules are not considered.
    ///
    /// With [`Direction::Directed`], two nodes share one if each reaches the other. With
    /// [`Direction::Undirected`], it is enough that edges join them, whichever way those point.
    ///
    /// ```
    /// use sunward::graph::{Direction, Graph};
    ///
    /// let graph = Graph::directed([("a", "b", 1), ("b", "a", 1), ("b", "c", 1)])?;
    /// assert_eq!(graph.components(Direction::Directed), [0, 0, 1]);
    /// assert_eq!(graph.components(Direction::Undirected), [0, 0, 0]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn components(&self, direction: Direction) -> Vec<u32> {
        let (forward, backward) = (self.forward().links, self.backward().links);
        match direction {
            // Kosaraju's algorithm.
            Direction::Directed => flood_each(finishing_order(forward).into_iter().rev(), &[backward]),
            Direction::Undirected => flood_each(0..self.node_count() as u32, &[forward, backward]),
        }
    }
}

fn finishing_order<W: Cost>(links: &Adjacency<W>) -> Vec<u32> {
    let (mut seen, mut order, mut stack) = (vec![false; links.node_count()], Vec::new(), Vec::new());
    let mut is_new = |node: u32| !std::mem::replace(&mut seen[node as usize], true);
    for root in 0..links.node_count() as u32 {
        stack.extend(is_new(root).then(|| (root, links.of(root).iter())));
        while let Some((node, onward)) = stack.last_mut() {
            match onward.find(|link| is_new(link.node)) {
                Some(link) => stack.push((link.node, links.of(link.node).iter())),
                None => {
                    order.push(*node);
                    stack.pop();
                }
            }
        }
    }
    order
}

/// Gives the next number to all that each root reaches and that has none yet.
fn flood_each<W: Cost>(roots: impl Iterator<Item = u32>, sides: &[&Adjacency<W>]) -> Vec<u32> {
    let (mut numbers, mut next, mut stack) = (vec![NONE; sides[0].node_count()], 0, Vec::new());
    for root in roots {
        let is_new = numbers[root as usize] == NONE;
        stack.push(root);
        while let Some(node) = stack.pop() {
            if numbers[node as usize] == NONE {
                numbers[node as usize] = next;
                stack.extend(sides.iter().flat_map(|links| links.of(node)).map(|link| link.node));
            }
        }
        next += u32::from(is_new);
    }
    numbers
}
