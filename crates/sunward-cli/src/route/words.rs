//! Paths for people to read.

use std::io::{self, Write};

use super::print::{Item, Printer};
use crate::network::may_be_two_way;
use crate::report::{Number, Printable, Status, StoppedBy, Summary, write_streets};

impl<W: Number, O: Write> Printer<'_, W, O> {
    pub fn path_in_words(&mut self, Item { cost, path, figures }: Item<'_, W>) -> io::Result<()> {
        if self.args.wanted() > 1 {
            let width = self.args.wanted().ilog10().min(6) as usize + 1;
            write!(self.out, "{:>width$}. ", self.printed + 1)?;
        }
        let itinerary = path.and_then(|path| self.graph.itinerary([path]));
        match &itinerary {
            Some(itinerary) if self.args.network.has_new_weights() => {
                write!(self.out, "cost {}, {itinerary}", cost.tidy())
            }
            Some(itinerary) => write!(self.out, "{itinerary}"),
            None => write!(self.out, "cost {}", cost.tidy()),
        }?;
        if let Some((overlap, stretch)) = figures {
            write!(self.out, " (overlap {:.0}%, stretch {stretch:.2})", 100.0 * overlap)?;
        }
        if let Some(itinerary) = &itinerary {
            return writeln!(self.out).and_then(|()| write_streets(&mut self.out, itinerary));
        } else if let Some(path) = path {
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

    pub fn finish_in_words(&mut self, summary: &Summary<W>) -> io::Result<()> {
        let kind = if self.args.walks { "walk" } else { "path" };
        let found =
            format!("{} {kind}{} {}", self.printed, if self.printed == 1 { "" } else { "s" }, self.trip());
        let verdict = match summary.status {
            Status::Found if self.args.alternatives.is_some() => {
                let end = if self.printed < self.args.wanted() {
                    "; no more were found within --max-overlap and --max-stretch"
                } else {
                    ""
                };
                format!("{found}, the first {}{end}", summary.guarantee)
            }
            Status::Found if self.printed == self.args.k => format!("{found}, {}", summary.guarantee),
            Status::Found if self.args.max_cost.is_some() => {
                format!("{found}, and no more within --max-cost")
            }
            Status::Found => format!("{found}, and no more exist"),
            Status::Unreachable if self.args.avoid.is_some() => {
                format!("No {kind} {} avoids what is closed", self.trip())
            }
            Status::Unreachable
                if !self.graph.has_turns() && may_be_two_way(self.graph) && self.args.queries.is_none() =>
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
