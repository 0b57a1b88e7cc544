//! `--field` and `--range`: the way to the nearest goal from every cell, or from the start to every cell.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::time::Instant;

use sunward::grid::{Cell, Field, FieldQuery, Wrap};
use sunward::{Error, Guarantee};

use super::Job;
use super::args::FieldKind;
use crate::args::check_output;
use crate::output::{Interruptible, write_table};
use crate::report::{Exit, Number, Status, Summary, report_stop};

/// By the step's row and then its column. Letters stay text in a spreadsheet, and north is up.
const COMPASS: [[&str; 3]; 3] = [["NW", "N", "NE"], ["W", "G", "E"], ["SW", "S", "SE"]];

pub(super) fn run(
    job: &Job<'_>,
    kind: FieldKind,
    goals: Vec<Cell>,
    image: Option<&PathBuf>,
) -> anyhow::Result<Exit> {
    spread(job, job.grid.field(goals), image, |out, field| write_field(out, job, kind, field))
}

pub(super) fn range(job: &Job<'_>, from: Cell, image: Option<&PathBuf>) -> anyhow::Result<Exit> {
    spread(job, job.grid.range(from), image, |out, range| write_range(out, job, range))
}

fn spread(
    job: &Job<'_>,
    query: FieldQuery<'_>,
    image: Option<&PathBuf>,
    write: impl FnOnce(&mut BufWriter<Interruptible<'_>>, &Field) -> io::Result<()>,
) -> anyhow::Result<Exit> {
    let (args, output) = (job.args, job.args.output.as_ref().filter(|path| path.as_os_str() != "-"));
    if let Some(output) = output {
        check_output(output, std::iter::once(&args.map).chain(image).chain(&args.rules.links))?;
    }
    let query = job.options.iter().try_fold(query, |query, it| it.apply_to_field(query))?;
    let (shared, began) = (&job.args.shared, Instant::now());
    let field = match query.limits(shared.limits()).solve() {
        Err(Error::Stopped(reason)) => return report_stop(reason, began.elapsed(), shared.json),
        other => other.map_err(|error| job.units.explain(error))?,
    };
    write_table(output, began, shared.json, |out| write(out, &field))
}

fn write_range(out: &mut impl Write, job: &Job<'_>, range: &Field) -> io::Result<()> {
    let cells = range.cells().into_iter().map(|(cell, cost)| (cell, cost * job.units.scale()));
    if !job.args.shared.json {
        writeln!(out, "x,y,cost")?;
        for (cell, cost) in cells {
            job.units.write(out, cell)?;
            writeln!(out, ",{}", cost.tidy())?;
        }
        return Ok(());
    }
    write!(out, r#"{{"cells":["#)?;
    for (index, (cell, cost)) in cells.enumerate() {
        write!(out, r#"{}{{"cell":["#, if index == 0 { "" } else { "," })?;
        job.units.write(out, cell)?;
        write!(out, r#"],"cost":"#)?;
        cost.write_exactly(out)?;
        write!(out, "}}")?;
    }
    write!(out, "],")?;
    finish_json(out, range)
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
                let side = |next: u32, own: u32, length: u32, wrap: Wrap| {
                    let wraps = [wrap, Wrap::Both].contains(&job.grid.wrap());
                    let straight = (next + 1).checked_sub(own).filter(|&side| side < 3);
                    straight.or(Some((next + 1 + length - own) % length).filter(|&side| wraps && side < 3))
                };
                match side(next_y, y, job.grid.height(), Wrap::Y).zip(side(
                    next_x,
                    x,
                    job.grid.width(),
                    Wrap::X,
                )) {
                    Some((row, column)) => {
                        write!(out, "{quote}{}{quote}", COMPASS[row as usize][column as usize])?
                    }
                    None => write!(out, "{quote}to {next_x} {next_y}{quote}")?,
                }
            }
        }
    }
    if !json {
        return writeln!(out);
    }
    write!(out, "]],")?;
    finish_json(out, field)
}

fn finish_json(out: &mut impl Write, field: &Field) -> io::Result<()> {
    let (expanded, elapsed) = (field.stats().expanded, field.stats().elapsed);
    Summary { status: Status::<f64>::Found, guarantee: Guarantee::Optimal, expanded, elapsed }
        .finish_json(out)
}
