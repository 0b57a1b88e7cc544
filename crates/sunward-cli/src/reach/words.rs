//! What is reached, for people to read.

use std::io::{self, Write};

use sunward::graph::{Dag, NodeId, PathCount};
use sunward_io::Place;

use super::Answer;
use crate::report::{Number, Printable, Status, StoppedBy, write_streets};

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn shortest_paths(count: PathCount) -> String {
    format!("{count} shortest path{}", if count == PathCount::Exact(1) { "" } else { "s" })
}

impl<W: Number> Answer<'_, W> {
    pub fn write_words(&self, out: &mut impl Write) -> io::Result<()> {
        match (&self.dag, &self.ends.targets[..]) {
            (Some(dag), _) => self.write_dag_lines(out, dag)?,
            (None, []) => self.write_node_lines(out)?,
            (None, _) => {}
        }
        self.ends.targets.iter().try_for_each(|target| self.write_path_line(out, target))?;
        for &band in &self.bands {
            writeln!(out, "within {}: {}", band.tidy(), counted(self.reach.within(band).len(), "node"))?;
        }
        writeln!(out, "{} ({})", self.verdict(), self.summary.work())
    }

    /// How much was reached, and how the search ended.
    pub fn verdict(&self) -> String {
        let sources = match &self.ends.sources[..] {
            [source] => Printable(&source.name(self.reach.graph())).to_string(),
            sources => counted(sources.len(), "source"),
        };
        let all = counted(self.reach.graph().node_count(), "node");
        let way = if self.reach.is_backward() { "can reach" } else { "reached from" };
        let found = format!("{} of {all} {way} {sources}", self.reach.nodes().len());
        match (self.summary.status, self.reach.max_cost()) {
            (Status::Stopped { reason, lower_bound }, _) => {
                let bound = lower_bound.map(|bound| format!("; any other costs at least {}", bound.tidy()));
                format!("{found} so far, {}{}", StoppedBy(reason), bound.unwrap_or_default())
            }
            (_, Some(ceiling)) => format!("{found} within {}", ceiling.tidy()),
            (_, None) => found,
        }
    }

    fn write_node_lines(&self, out: &mut impl Write) -> io::Result<()> {
        let way = if self.reach.is_backward() { "to" } else { "from" };
        for row in self.rows() {
            write!(out, "cost {}: {}", row.cost.tidy(), Printable(&self.name(row.node)))?;
            if self.ends.sources.len() > 1 && row.source != row.node.into() {
                write!(out, ", {way} {}", Printable(&self.source_name(row.source)))?;
            }
            if let Some(parent) = row.parent.filter(|&parent| row.source != parent.into()) {
                write!(out, ", via {}", Printable(&self.name(parent)))?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    /// Each node, with its neighbours towards the sources.
    fn write_dag_lines(&self, out: &mut impl Write, dag: &Dag) -> io::Result<()> {
        let outwards = |&(from, to, _): &_| if self.reach.is_backward() { (from, to) } else { (to, from) };
        let mut parents: Vec<(NodeId, NodeId)> = dag.edges().iter().map(outwards).collect();
        parents.sort_unstable();
        parents.dedup();
        for (node, cost) in dag.nodes().iter().filter_map(|&node| Some((node, self.reach.cost(node)?))) {
            write!(
                out,
                "cost {}: {}, {}",
                cost.tidy(),
                Printable(&self.name(node)),
                shortest_paths(dag.count(node))
            )?;
            let own = parents[parents.partition_point(|pair| pair.0 < node)..]
                .iter()
                .take_while(|pair| pair.0 == node);
            for (index, &(_, parent)) in own.enumerate() {
                write!(
                    out,
                    "{} {}",
                    if index == 0 { ", via" } else { " or" },
                    Printable(&self.name(parent))
                )?;
            }
            writeln!(out)?;
        }
        Ok(())
    }

    fn write_path_line(&self, out: &mut impl Write, target: &Place) -> io::Result<()> {
        let name = target.name(self.reach.graph());
        let Some(path) = self.path_to(target) else {
            return writeln!(out, "not reached: {}", Printable(&name));
        };
        if let Some(itinerary) = self.reach.graph().itinerary([&path]) {
            writeln!(out, "{}: {itinerary}", Printable(&name))?;
            return write_streets(out, &itinerary);
        }
        write!(out, "cost {}", path.cost.tidy())?;
        for (index, &node) in path.nodes.iter().enumerate() {
            write!(out, "{} {}", if index == 0 { ":" } else { " ->" }, Printable(&self.name(node)))?;
        }
        writeln!(out)
    }
}
