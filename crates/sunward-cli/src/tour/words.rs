//! A tour for people to read.

use std::borrow::Cow;
use std::io::{self, IsTerminal, Write};

use sunward::tour::Tour;

use super::Answer;
use crate::choice::name_of;
use crate::network::may_be_two_way;
use crate::report::{Number, Printable, Status, StoppedBy};

const LINE_WIDTH: usize = 80;
/// On a terminal, a longer list shows only its two ends.
const MOST_SHOWN: usize = 200;
const SHOWN_AT_EACH_END: usize = 20;

impl<W: Number> Answer<'_, W> {
    pub fn write_words(&self, out: &mut impl Write) -> io::Result<()> {
        let verdict = match (&self.tour, self.summary.status) {
            (Some(tour), status) => {
                self.write_lists(out, tour)?;
                let (count, shape) = (tour.order.len(), if tour.is_closed { "Closed" } else { "Open" });
                let stop = match status {
                    Status::Stopped { reason, .. } => format!(", {}", StoppedBy(reason)),
                    _ => String::new(),
                };
                format!(
                    "{shape} tour of {count} stop{}, cost {}, {}{stop} ({}, {})",
                    if count == 1 { "" } else { "s" },
                    tour.cost.tidy(),
                    self.summary.guarantee,
                    name_of(tour.method),
                    self.summary.work()
                )
            }
            (None, Status::Stopped { reason, .. }) => {
                format!("No tour so far, {} ({})", StoppedBy(reason), self.summary.work())
            }
            (None, _) if self.unreachable.is_empty() => {
                "No tour visits each stop once: too many legs have no way".into()
            }
            (None, _) => {
                self.write_list(out, "unreachable:", ",", &self.names_of(&self.unreachable))?;
                let is_directed = self.graph.is_some_and(may_be_two_way);
                let hint = if is_directed { "; edges are one-way without --undirected" } else { "" };
                format!("No tour: there is no way to these stops, or on from them{hint}")
            }
        };
        writeln!(out, "{verdict}")
    }

    fn write_lists(&self, out: &mut impl Write, tour: &Tour<W>) -> io::Result<()> {
        for best in tour.history.iter().filter(|_| self.args.history) {
            writeln!(out, "cost {} at step {} ({:.1?})", best.cost.tidy(), best.step, best.elapsed)?;
        }
        let mut order = self.names_of(&tour.order);
        if tour.is_closed && order.len() > 1 {
            order.push(order[0].clone());
        }
        self.write_list(out, "order:", " ->", &order)?;
        if let Some(itinerary) =
            self.graph.filter(|_| tour.path.is_some()).and_then(|graph| graph.itinerary(&tour.legs))
        {
            return writeln!(out, "path: {itinerary}");
        }
        match self.graph.zip(tour.path.as_ref()) {
            Some((graph, path)) => self.write_list(out, "path:", " ->", &graph.names_along(path)),
            None => Ok(()),
        }
    }

    fn write_list(
        &self,
        out: &mut impl Write,
        label: &str,
        joint: &str,
        names: &[Cow<'_, str>],
    ) -> io::Result<()> {
        if names.len() <= MOST_SHOWN || self.args.full || !io::stdout().is_terminal() {
            return write_wrapped(out, label, joint, names);
        }
        let gap = format!("… {} more; --full shows them …", names.len() - 2 * SHOWN_AT_EACH_END);
        let ends = [&names[..SHOWN_AT_EACH_END], &[gap.into()], &names[names.len() - SHOWN_AT_EACH_END..]];
        write_wrapped(out, label, joint, &ends.concat())
    }
}

/// Lines break between names, never inside one.
fn write_wrapped(out: &mut impl Write, label: &str, joint: &str, names: &[Cow<'_, str>]) -> io::Result<()> {
    write!(out, "{label}")?;
    let mut column = label.len();
    for (index, name) in names.iter().enumerate() {
        let piece = format!(" {}{}", Printable(name), if index + 1 < names.len() { joint } else { "" });
        let width = piece.chars().count();
        if index > 0 && column + width > LINE_WIDTH {
            column = label.len();
            write!(out, "\n{:column$}", "")?;
        }
        write!(out, "{piece}")?;
        column += width;
    }
    writeln!(out)
}
