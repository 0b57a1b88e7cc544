//! One query's paths, written as they come.

use std::io::{self, Write};

use sunward::Graph;
use sunward::graph::{Direction, GraphPath, NodeId};

use super::Args;
use crate::report::{Number, Printable, Status, StoppedBy, Summary, write_json_string};

pub struct Printer<'a, W: Number, O> {
    graph: &'a Graph<W>,
    ends: (NodeId, NodeId),
    args: &'a Args,
    out: O,
    printed: u64,
}

impl<'a, W: Number, O: Write> Printer<'a, W, O> {
    pub fn new(graph: &'a Graph<W>, ends: (NodeId, NodeId), args: &'a Args, out: O) -> Self {
        Self { graph, ends, args, out, printed: 0 }
    }

    /// The query, in words.
    pub fn trip(&self) -> String {
        let [from, to] =
            [self.ends.0, self.ends.1].map(|end| self.graph.names().get(end).unwrap_or_default());
        format!("from {} to {}", Printable(&from), Printable(&to))
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn path(&mut self, cost: W, path: Option<&GraphPath<W>>) -> io::Result<()> {
        if self.args.shared.json {
            self.path_as_json(cost, path)?;
        } else {
            self.path_in_words(cost, path)?;
        }
        self.printed += 1;
        Ok(())
    }

    fn path_in_words(&mut self, cost: W, path: Option<&GraphPath<W>>) -> io::Result<()> {
        if self.args.k > 1 {
            let width = self.args.k.ilog10().min(6) as usize + 1;
            write!(self.out, "{:>width$}. ", self.printed + 1)?;
        }
        write!(self.out, "cost {}", cost.tidy())?;
        if let Some(path) = path {
            for (index, name) in self.graph.names_along(path).iter().enumerate() {
                self.out.write_all(if index == 0 { b": " } else { b" -> " })?;
                write!(self.out, "{}", Printable(name))?;
            }
            if self.args.parallel_edges && !path.edges.is_empty() {
                write!(self.out, " (edges")?;
                path.edges.iter().try_for_each(|edge| write!(self.out, " {}", edge.index()))?;
                write!(self.out, ")")?;
            }
        }
        writeln!(self.out)
    }

    fn open_json(&mut self) -> io::Result<()> {
        for (opening, end) in [(r#"{"from":"#, self.ends.0), (r#","to":"#, self.ends.1)] {
            self.out.write_all(opening.as_bytes())?;
            write_json_string(&mut self.out, &self.graph.names().get(end).unwrap_or_default())?;
        }
        self.out.write_all(br#","paths":["#)
    }

    fn path_as_json(&mut self, cost: W, path: Option<&GraphPath<W>>) -> io::Result<()> {
        if self.printed == 0 { self.open_json() } else { self.out.write_all(b",") }?;
        let out = &mut self.out;
        out.write_all(br#"{"cost":"#)?;
        cost.write_exactly(out)?;
        if let Some(path) = path {
            out.write_all(br#","nodes":"#)?;
            serde_json::to_writer(&mut *out, &self.graph.names_along(path))?;
            out.write_all(br#","edges":"#)?;
            serde_json::to_writer(
                &mut *out,
                &path.edges.iter().map(|edge| edge.index()).collect::<Vec<_>>(),
            )?;
        }
        out.write_all(b"}")
    }

    pub fn finish(&mut self, summary: &Summary<W>) -> io::Result<()> {
        if self.args.shared.json {
            if self.printed == 0 {
                self.open_json()?;
            }
            self.out.write_all(b"],")?;
            return summary.finish_json(&mut self.out);
        }
        let kind = if self.args.walks { "walk" } else { "path" };
        let found =
            format!("{} {kind}{} {}", self.printed, if self.printed == 1 { "" } else { "s" }, self.trip());
        let verdict = match summary.status {
            Status::Found if self.printed == self.args.k => format!("{found}, {}", summary.guarantee),
            Status::Found if self.args.max_cost.is_some() => {
                format!("{found}, and no more within --max-cost")
            }
            Status::Found => format!("{found}, and no more exist"),
            Status::Unreachable
                if self.graph.direction() == Direction::Directed && self.args.queries.is_none() =>
            {
                format!("No {kind} {}; edges are one-way without --undirected", self.trip())
            }
            Status::Unreachable => format!("No {kind} {}", self.trip()),
            Status::Failed => format!("{found}, then an error"),
            Status::Stopped { reason, lower_bound } => {
                let which = if self.args.k > 1 && self.printed > 0 { "any other" } else { "the shortest" };
                let bound = lower_bound
                    .map_or(String::new(), |bound| format!("; {which} costs at least {}", bound.tidy()));
                format!("{found} so far, {}{bound}", StoppedBy(reason))
            }
        };
        writeln!(self.out, "{verdict} ({})", summary.work())
    }
}
