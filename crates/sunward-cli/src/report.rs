//! How a query ended, as an exit status, as JSON and in words.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::time::Duration;

use serde_json::json;
use sunward::graph::{GraphPath, Itinerary};
use sunward::{Cost, Graph, Guarantee, Outcome, Reason};
use sunward_io::decimal::whole_part;

/// Ordered so that a batch's status is the greatest of its queries'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Answered,
    NoSolution,
    Stopped,
    BadInput,
    Interrupted,
}

impl Exit {
    pub fn code(self) -> u8 {
        match self {
            Self::Answered => 0,
            Self::NoSolution => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
            Self::Interrupted => 130,
        }
    }
}

/// A cost type that the command reads and prints.
pub trait Number: Cost {
    /// The greatest value that is not above the text's.
    fn parse_ceiling(text: &str) -> Option<Self>;
    /// Every digit, as JSON spells it.
    fn write_exactly(self, out: &mut impl Write) -> io::Result<()>;
    /// For people: without the noise that summing floats leaves in the last digits.
    fn tidy(self) -> Self;
}

macro_rules! integer_numbers {
    ($($int:ty),*) => {$(
        impl Number for $int {
            fn parse_ceiling(text: &str) -> Option<Self> {
                let rounded = f64::parse_ceiling(text)?;
                let exact = whole_part(text.trim_start_matches('+')).and_then(|(whole, _)| whole.try_into().ok());
                Some(exact.unwrap_or(rounded as Self))
            }

            fn write_exactly(self, out: &mut impl Write) -> io::Result<()> {
                out.write_all(itoa::Buffer::new().format(self).as_bytes())
            }

            fn tidy(self) -> Self {
                self
            }
        }
    )*};
}

integer_numbers!(u32, u64);

impl Number for f64 {
    fn parse_ceiling(text: &str) -> Option<Self> {
        text.parse::<f64>().ok().filter(|&ceiling| ceiling >= 0.0).map(|ceiling| ceiling.min(f64::MAX))
    }

    fn write_exactly(self, out: &mut impl Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &self)?)
    }

    fn tidy(self) -> Self {
        format!("{self:.12e}").parse().ok().filter(|tidy: &f64| tidy.is_finite()).unwrap_or(self)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Status<C> {
    Found,
    Unreachable,
    Stopped {
        reason: Reason,
        lower_bound: Option<C>,
    },
    /// An error cut short a list whose beginning is printed already, or spoilt one row of a batch.
    Failed,
}

impl<C> Status<C> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Unreachable => "unreachable",
            Self::Stopped { .. } | Self::Failed => "stopped",
        }
    }
}

/// What every subcommand says of a query, besides its answer.
#[derive(Clone, Copy, Debug)]
pub struct Summary<C> {
    pub status: Status<C>,
    pub guarantee: Guarantee,
    pub expanded: u64,
    pub elapsed: Duration,
}

impl<C: Number> Summary<C> {
    /// Splits an outcome into its summary and its answer, or best so far.
    pub fn of<T>(outcome: Outcome<T, C>) -> (Self, Option<T>) {
        let (guarantee, stats) = (outcome.guarantee(), outcome.stats());
        let (status, answer) = match outcome {
            Outcome::Found { answer, .. } => (Status::Found, Some(answer)),
            Outcome::Unreachable { .. } => (Status::Unreachable, None),
            Outcome::Stopped { reason, best, lower_bound, .. } => {
                (Status::Stopped { reason, lower_bound }, best)
            }
        };
        (Self { status, guarantee, expanded: stats.expanded, elapsed: stats.elapsed }, answer)
    }

    pub fn exit(&self) -> Exit {
        match self.status {
            Status::Found => Exit::Answered,
            Status::Unreachable => Exit::NoSolution,
            Status::Stopped { reason: Reason::Cancelled, .. } => Exit::Interrupted,
            Status::Stopped { .. } => Exit::Stopped,
            Status::Failed => Exit::BadInput,
        }
    }

    /// Writes the last fields of a JSON object, and closes it and its line.
    pub fn finish_json(&self, out: &mut impl Write) -> io::Result<()> {
        crate::notes::write_json(out)?;
        write!(out, r#""status":"{}""#, self.status.name())?;
        match self.status {
            Status::Found | Status::Unreachable => {}
            Status::Failed => write!(out, r#","reason":"error""#)?,
            Status::Stopped { reason, lower_bound } => {
                write!(out, r#","reason":"{}""#, reason.name())?;
                if let Some(bound) = lower_bound {
                    write!(out, r#","lower_bound":"#)?;
                    bound.write_exactly(out)?;
                }
            }
        }
        match self.guarantee {
            Guarantee::Optimal => write!(out, r#","guarantee":"optimal""#)?,
            Guarantee::Within(factor) => write!(out, r#","guarantee":"within","factor":{factor}"#)?,
            _ => write!(out, r#","guarantee":"none""#)?,
        }
        writeln!(
            out,
            r#","stats":{{"expanded":{},"seconds":{:.9}}}}}"#,
            self.expanded,
            self.elapsed.as_secs_f64()
        )
    }

    /// How the search ended, in a few words.
    pub fn verdict(&self) -> String {
        match self.status {
            Status::Found => self.guarantee.to_string(),
            Status::Stopped { reason: Reason::GaveUp, .. } => "gave up".into(),
            Status::Stopped { reason, .. } => format!("stopped by {reason}"),
            Status::Unreachable | Status::Failed => self.status.name().into(),
        }
    }

    /// For a drawing. It has no time, so that the same query gives the same file.
    pub fn caption(&self) -> String {
        format!("{}; {} expanded", self.verdict(), self.expanded)
    }

    /// The work done, in words.
    pub fn work(&self) -> String {
        format!("{} expanded in {:.1?}", self.expanded, self.elapsed)
    }
}

/// What set a limit.
fn flag_of(reason: Reason) -> &'static str {
    match reason {
        Reason::Time => "--time",
        Reason::Expansions => "--max-expansions",
        Reason::Memory => "--max-memory",
        Reason::Cost | Reason::GaveUp => "--max-cost",
        _ => "Ctrl-C",
    }
}

/// Says which limit stopped a search, and how to raise it.
pub struct StoppedBy(pub Reason);

impl Display for StoppedBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "stopped by {} ({})", self.0, flag_of(self.0))
    }
}

/// Reports a stop of work that has nothing to show for a part.
pub fn report_stop(reason: Reason, elapsed: Duration, json: bool) -> anyhow::Result<Exit> {
    let status = Status::<u64>::Stopped { reason, lower_bound: None };
    let summary = Summary { status, guarantee: Guarantee::None, expanded: 0, elapsed };
    if json {
        write!(io::stdout(), "{{")?;
        summary.finish_json(&mut io::stdout())?;
    } else {
        crate::notes::remark(format_args!("{}; nothing was written", StoppedBy(reason)));
    }
    Ok(summary.exit())
}

pub fn write_json_string(out: &mut impl Write, text: &str) -> io::Result<()> {
    Ok(serde_json::to_writer(out, text)?)
}

/// Writes a path's `nodes` and `edges`, and on roads its itinerary, each after a comma.
pub fn write_json_path<W: Cost>(
    out: &mut impl Write,
    graph: &Graph<W>,
    path: &GraphPath<W>,
) -> io::Result<()> {
    write_json_legs(out, graph, path, std::slice::from_ref(path))
}

/// Likewise for a path that is made of these legs.
pub fn write_json_legs<W: Cost>(
    out: &mut impl Write,
    graph: &Graph<W>,
    path: &GraphPath<W>,
    legs: &[GraphPath<W>],
) -> io::Result<()> {
    if let Some(Itinerary { metres, seconds, ways, streets, .. }) = graph.itinerary(legs) {
        let streets =
            Vec::from_iter(streets.iter().map(|it| json!({ "name": it.name, "metres": it.metres })));
        write!(
            out,
            r#","metres":{metres:?},"seconds":{seconds:?},"ways":{},"streets":{}"#,
            json!(ways),
            json!(streets)
        )?;
        write!(out, r#","skipped":{}"#, json!(path.skipped))?;
    }
    out.write_all(br#","nodes":"#)?;
    match graph.names().first_number().map(u64::from) {
        Some(first) => {
            write_json_numbers(out, path.nodes.iter().map(|node| first + node.index() as u64), b"\"")?
        }
        None => serde_json::to_writer(&mut *out, &graph.names_along(path))?,
    }
    out.write_all(br#","edges":"#)?;
    write_json_numbers(out, path.edges.iter().map(|edge| edge.index() as u64), b"")
}

/// A list, with each number between `quote`s. It is most of a batch's output, so it takes one write and no allocation
/// for each number.
fn write_json_numbers<const N: usize>(
    out: &mut impl Write,
    numbers: impl ExactSizeIterator<Item = u64>,
    quote: &[u8; N],
) -> io::Result<()> {
    let (mut text, mut digits) = (Vec::with_capacity(2 + numbers.len() * 10), itoa::Buffer::new());
    text.push(b'[');
    for number in numbers {
        text.extend_from_slice(quote);
        text.extend_from_slice(digits.format(number).as_bytes());
        text.extend_from_slice(quote);
        text.push(b',');
    }
    text.pop_if(|last| *last == b',');
    text.push(b']');
    out.write_all(&text)
}

/// A line for each street, with how far it is followed.
pub fn write_streets(out: &mut impl Write, itinerary: &Itinerary) -> io::Result<()> {
    itinerary.streets.iter().try_for_each(|street| {
        let name = if street.name.is_empty() { "(no name)" } else { &street.name };
        writeln!(out, "{:>11}  {}", street.distance_in_words(), Printable(name))
    })
}

/// A name from a file, with control characters escaped so that it cannot drive the terminal.
pub struct Printable<'a>(pub &'a str);

impl Display for Printable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.contains(char::is_control) { write!(f, "{:?}", self.0) } else { f.write_str(self.0) }
    }
}
