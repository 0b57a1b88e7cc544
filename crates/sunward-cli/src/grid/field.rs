//! `--field`: the way to the nearest goal from every cell.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use sunward::grid::{Cell, Field};
use sunward::{Error, Guarantee};

use super::Job;
use super::args::FieldKind;
use crate::args::check_output;
use crate::output::write_table;
use crate::report::{Exit, Number, Status, Summary, report_stop};

/// By the step's row and then its column. Letters stay text in a spreadsheet, and north is up.
const COMPASS: [[&str; 3]; 3] = [["NW", "N", "NE"], ["W", "G", "E"], ["SW", "S", "SE"]];

pub(super) fn run(
    job: &Job<'_>,
    kind: FieldKind,
    goals: Vec<Cell>,
    image: Option<&PathBuf>,
) -> anyhow::Result<Exit> {
    let (args, output) = (job.args, job.args.output.as_ref().filter(|path| path.as_os_str() != "-"));
    if let Some(output) = output {
        check_output(output, std::iter::once(&args.map).chain(image))?;
    }
    let query = job.options.iter().try_fold(job.grid.field(goals), |query, it| it.apply_to_field(query))?;
    let began = Instant::now();
    let field = match query.limits(args.shared.limits()).solve() {
        Err(Error::Stopped(reason)) => return report_stop(reason, began.elapsed(), args.shared.json),
        other => other.map_err(|error| job.units.explain(error))?,
    };
    write_table(output, began, args.shared.json, |out| write_field(out, job, kind, &field))
}

fn write_field(out: &mut impl Write, job: &Job<'_>, kind: FieldKind, field: &Field) -> io::Result<()> {
    let json = job.args.shared.json;
    let (between_rows, nothing, quote) = if json { ("],[", "null", "\"") } else { ("\n", "", "") };
    if json {
        write!(out, r#"{{"{}":[["#, if kind == FieldKind::Flow { "flow" } else { "distance" })?;
    }
    for cell @ (x, y) in (0..job.grid.height()).flat_map(|y| (0..job.grid.width()).map(move |x| (x, y))) {
        let before = if x > 0 {
            ","
        } else if y > 0 {
            between_rows
        } else {
            ""
        };
        out.write_all(before.as_bytes())?;
        match (field.distance(cell).map(|distance| distance * job.units.scale()), kind) {
            (None, _) => out.write_all(nothing.as_bytes())?,
            (Some(distance), FieldKind::Distance) if json => distance.write_exactly(out)?,
            (Some(distance), FieldKind::Distance) => write!(out, "{}", distance.tidy())?,
            (Some(_), FieldKind::Flow) => {
                let (next_x, next_y) = field.next(cell).unwrap_or(cell);
                let side = |next: u32, own: u32| (next.cmp(&own) as isize + 1) as usize;
                write!(out, "{quote}{}{quote}", COMPASS[side(next_y, y)][side(next_x, x)])?;
            }
        }
    }
    if !json {
        return writeln!(out);
    }
    write!(out, "]],")?;
    let (expanded, elapsed) = (field.stats().expanded, field.stats().elapsed);
    Summary { status: Status::<f64>::Found, guarantee: Guarantee::Optimal, expanded, elapsed }
        .finish_json(out)
}
