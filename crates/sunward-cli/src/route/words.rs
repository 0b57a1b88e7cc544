//! Paths for people to read.

use std::io::{self, Write};

use sunward::Guarantee;
use sunward::graph::Disjoint;

use super::conditions::Finding;
use super::print::{Item, Printer};
use crate::network::may_be_two_way;
use crate::report::{Number, Printable, Status, StoppedBy, Summary, write_streets};

impl<W: Number, O: Write> Printer<'_, W, O> {
    pub fn path_in_words(&mut self, Item { cost, path, figures }: Item<'_, W>) -> io::Result<()> {
        if self.args.wanted() > 1 {
            let width = self
                .args
                .k
                .or(self.args.alternatives.map(|it| it as u64))
                .map_or(1, |it| it.ilog10().min(6) as usize + 1);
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
        if !self.totals.is_empty() {
            let totals = self.totals.iter().map(|(column, total)| format!("{} {total}", Printable(column)));
            write!(self.out, " ({})", Vec::from_iter(totals).join(", "))?;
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
        let (conditions, wanted) = (&self.args.conditions, self.args.wanted());
        let kind = match conditions.disjoint {
            Some(Disjoint::Nodes) => "node-disjoint path",
            Some(_) => "edge-disjoint path",
            None if conditions.pareto.is_some() => "trade-off",
            None if self.args.walks => "walk",
            None => "path",
        };
        let obstacle = self.finding.as_ref().and_then(|it| it.obstacle(self.graph)).unwrap_or_default();
        let found =
            format!("{} {kind}{} {}", self.printed, if self.printed == 1 { "" } else { "s" }, self.trip());
        let found = match &self.finding {
            Some(Finding::Disjoint { cost, .. }) => format!("{found}, costing {} in all", cost.tidy()),
            _ => found,
        };
        let trip = self.trip() + if conditions.via.is_empty() { "" } else { " past each --via" };
        let verdict = match summary.status {
            Status::Found if !obstacle.is_empty() => format!("{found}; no more exist, as {obstacle}"),
            Status::Unreachable if !obstacle.is_empty() => {
                format!("No path {trip} fits --limit; {obstacle}")
            }
            Status::Found if summary.guarantee != Guarantee::Optimal && conditions.thin.is_some() => {
                format!("{found}, thinned by a factor of {}", conditions.thin.unwrap_or(1.0))
            }
            Status::Found if self.args.alternatives.is_some() => {
                let end = if self.printed < self.args.wanted() {
                    "; no more were found within --max-overlap and --max-stretch"
                } else {
                    ""
                };
                format!("{found}, the first {}{end}", summary.guarantee)
            }
            Status::Found if self.printed == wanted => format!("{found}, {}", summary.guarantee),
            Status::Found if self.args.max_cost.is_some() => {
                format!("{found}, and no more within --max-cost")
            }
            Status::Found if !conditions.limit.is_empty() => format!("{found}, and no more fit --limit"),
            Status::Found => format!("{found}, and no more exist"),
            Status::Unreachable if self.args.avoid.is_some() => {
                format!("No {kind} {trip} avoids what is closed")
            }
            Status::Unreachable
                if !self.graph.has_turns() && may_be_two_way(self.graph) && self.args.queries.is_none() =>
            {
                format!("No {kind} {trip}; edges are one-way without --undirected")
            }
            Status::Unreachable => format!("No {kind} {trip}"),
            Status::Failed => format!("{found}, then an error"),
            Status::Stopped { reason, lower_bound } => {
                let which = if wanted > 1 && self.printed > 0 && conditions.disjoint.is_none() {
                    "any other"
                } else {
                    "the shortest"
                };
                let bound = lower_bound
                    .map_or(String::new(), |bound| format!("; {which} costs at least {}", bound.tidy()));
                format!("{found} so far, {}{bound}", StoppedBy(reason))
            }
        };
        writeln!(self.out, "{verdict} ({})", summary.work())
    }
}
