//! An answer, as JSON or in words.

use std::io::{self, Write};

use sunward::grid::{Cell, GridPath};
use sunward_io::Trip;

use super::Job;
use crate::report::{Number, Status, StoppedBy, Summary, write_json_string};

pub struct Answer {
    pub summary: Summary<f64>,
    pub path: Option<GridPath>,
    /// With `--closest`, the way towards goals that cannot be reached.
    pub closest: Option<GridPath>,
    /// The way that a stopped search had come.
    pub partial: Option<GridPath>,
}

impl Answer {
    pub fn matches(&self, trip: &Trip) -> bool {
        self.path.as_ref().is_some_and(|path| trip.matches(path.cost))
    }
}

impl Job<'_> {
    /// `trip` is the scenario's row, if there is one.
    pub fn print(
        &self,
        out: &mut impl Write,
        ends: (Cell, &[Cell]),
        answer: &Answer,
        trip: Option<&Trip>,
    ) -> io::Result<()> {
        if !self.args.shared.json {
            return self.print_words(out, ends, answer, trip);
        }
        write!(out, "{{")?;
        self.path_fields(out, answer.path.as_ref())?;
        for (name, path) in [("closest", &answer.closest), ("partial", &answer.partial)] {
            if path.is_some() {
                write!(out, r#","{name}":{{"#)?;
                self.path_fields(out, path.as_ref())?;
                write!(out, "}}")?;
            }
        }
        if let Some(trip) = trip {
            write!(out, r#","expected":"#)?;
            trip.length.write_exactly(out)?;
            write!(out, r#","matches":{}"#, answer.matches(trip))?;
        }
        write!(out, ",")?;
        answer.summary.finish_json(out)
    }

    pub fn print_bad_row(
        &self,
        out: &mut impl Write,
        summary: &Summary<f64>,
        message: &str,
    ) -> io::Result<()> {
        if !self.args.shared.json {
            return writeln!(out, "error: {message}");
        }
        write!(out, "{{")?;
        self.path_fields(out, None)?;
        write!(out, r#","matches":false,"error":"#)?;
        write_json_string(out, message)?;
        write!(out, ",")?;
        summary.finish_json(out)
    }

    fn path_fields(&self, out: &mut impl Write, path: Option<&GridPath>) -> io::Result<()> {
        write!(out, r#""cost":"#)?;
        serde_json::to_writer(&mut *out, &path.map(|path| path.cost))?;
        match path {
            _ if self.args.costs_only => Ok(()),
            None => write!(out, r#","path":null"#),
            Some(path) => {
                write!(out, r#","path":[["#)?;
                self.units.write_all(out, &path.nodes, "],[")?;
                write!(out, "]]")
            }
        }
    }

    fn print_words(
        &self,
        out: &mut impl Write,
        (from, goals): (Cell, &[Cell]),
        answer @ Answer { summary, path, closest, partial }: &Answer,
        trip: Option<&Trip>,
    ) -> io::Result<()> {
        let end_of = |path: &Option<GridPath>| path.as_ref().and_then(|path| path.nodes.last().copied());
        if let Some(path) = path.as_ref().or(closest.as_ref()) {
            write!(out, "cost {}{}", path.cost.tidy(), if self.args.metres { " m" } else { "" })?;
            if !self.args.costs_only {
                write!(out, ": ")?;
                self.units.write_all(out, &path.nodes, " -> ")?;
            }
            writeln!(out)?;
        }
        let opening = match summary.status {
            Status::Found => "1 path",
            Status::Unreachable => "No path",
            Status::Stopped { .. } | Status::Failed => "Search",
        };
        write!(out, "{opening} from ")?;
        self.units.write(out, from)?;
        write!(out, " to ")?;
        match (end_of(path), goals) {
            (Some(goal), _) | (None, &[goal]) => self.units.write(out, goal)?,
            (None, _) => write!(out, "any of {} goals", goals.len())?,
        }
        match summary.status {
            Status::Found => write!(out, ", {}", summary.guarantee)?,
            Status::Stopped { reason, lower_bound } => {
                write!(out, " {}", StoppedBy(reason))?;
                lower_bound
                    .iter()
                    .try_for_each(|bound| write!(out, "; the shortest costs at least {}", bound.tidy()))?;
            }
            Status::Unreachable | Status::Failed => {}
        }
        if let Some(end) = end_of(closest) {
            write!(out, "; the closest that can be reached is ")?;
            self.units.write(out, end)?;
        }
        if let Some(end) = end_of(partial).filter(|&end| end != from) {
            write!(out, "; it got as far as ")?;
            self.units.write(out, end)?;
        }
        if let Some(trip) = trip.filter(|trip| !answer.matches(trip)) {
            write!(out, "; the scenario has {}", trip.length)?;
        }
        writeln!(out, " ({})", summary.work())
    }
}
