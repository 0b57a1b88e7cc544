//! `sunward grid`: shortest paths on a map of cells.

mod args;
mod field;
mod picture;
mod print;
mod units;

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, bail};
pub use args::Args;
use print::Answer;
use sunward::grid::{Algorithm, Cell, Moves, Route};
use sunward::{Grid, Guarantee, Limits};
use sunward_io::{Trip, read_scenario};
use units::Units;

use crate::ordered;
use crate::report::{Exit, Status, Summary, note};

/// What all of a run's queries share.
struct Job<'a> {
    args: &'a Args,
    grid: &'a Grid,
    moves: Moves,
    algorithm: Algorithm,
    units: Units,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (moves, algorithm) = (args.moves()?, args.algorithm()?);
    if args.map.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen")) {
        bail!(
            "{}: this is a scenario; give its map first, and then --scenario with this file",
            args.map.display()
        );
    }
    let map = args.reading.read(args.shared.files.open(&args.map)?)?;
    let job = Job { args, grid: &map.grid, moves, algorithm, units: Units::new(args, &map, moves)? };
    if let Some(file) = &args.scenario {
        return job.scenario(file);
    }
    let from = args.from.as_ref().map(|text| job.units.cell("--from", text, job.grid)).transpose()?;
    let goals = args.to.iter().map(|text| job.units.cell("--to", text, job.grid));
    let goals = if args.to.is_empty() { map.goals.clone() } else { goals.collect::<Result<_, _>>()? };
    let from = from.or(map.start);
    match args.field {
        None if from.is_none() && goals.is_empty() => {
            bail!("give --from and --to, or --scenario; in a maze, S and G can mark the ends")
        }
        _ if goals.is_empty() => bail!("the map marks no goal with G; give --to X,Y"),
        Some(kind) => field::run(&job, kind, goals, map.image.as_ref()),
        None => job.single(from.context("the map marks no start with S; give --from X,Y")?, &goals),
    }
}

impl Job<'_> {
    fn route(&self, from: Cell, goals: &[Cell]) -> Route<'_> {
        let route = (self.grid.route_to_any(from, goals.iter().copied()))
            .moves(self.moves)
            .agent_size(self.args.agent_size)
            .algorithm(self.algorithm)
            .heuristic(self.args.estimator())
            .waypoints(self.args.waypoints)
            .or_closest(self.args.closest);
        self.units.ceiling(self.args.max_cost).into_iter().fold(route, Route::max_cost)
    }

    fn answer(&self, from: Cell, goals: &[Cell], limits: &Limits) -> Result<Answer, sunward::Error> {
        let (mut summary, mut path) = Summary::of(self.route(from, goals).limits(limits.clone()).shortest()?);
        path.iter_mut().for_each(|path| path.cost *= self.units.scale());
        if let Status::Stopped { lower_bound, .. } = &mut summary.status {
            // The bound for a closest cell says nothing of the goal.
            *lower_bound = lower_bound.filter(|_| !self.args.closest).map(|bound| bound * self.units.scale());
        }
        let closest = path.take_if(|path| path.nodes.last().is_none_or(|end| !goals.contains(end)));
        if closest.is_some() {
            (summary.status, summary.guarantee) = (Status::Unreachable, Guarantee::None);
        }
        Ok(Answer { summary, path, closest })
    }

    fn single(&self, from: Cell, goals: &[Cell]) -> anyhow::Result<Exit> {
        let answer = self
            .answer(from, goals, &self.args.shared.limits())
            .map_err(|error| self.units.explain(error))?;
        ordered::single(|out| {
            if !self.args.shared.json && !self.args.costs_only {
                picture::write(
                    out,
                    self.grid,
                    (from, goals),
                    answer.path.as_ref().or(answer.closest.as_ref()),
                )?;
            }
            self.print(out, (from, goals), &answer, None)?;
            Ok(answer.summary.exit())
        })
    }

    fn scenario(&self, file: &Path) -> anyhow::Result<Exit> {
        let trips = read_scenario(self.args.shared.files.open(file)?, self.grid)?;
        self.check_choices()?;
        let name = if file == Path::new("-") { "standard input".into() } else { file.to_string_lossy() };
        let (limits, [done, matching, bad]) = (self.args.shared.limits(), [0; 3].map(AtomicUsize::new));
        let ask = |trip: Trip| match self.answer(trip.from, &[trip.to], &limits) {
            Ok(answer) => Ok((trip, answer)),
            Err(error) => Err(format!("{name}:{}: {error}", trip.line)),
        };
        let exit = ordered::batch(trips.len(), self.args.shared.threads(), |index, out| {
            done.fetch_add(1, Ordering::Relaxed);
            match trips[index].clone().map_err(|error| error.to_string()).and_then(ask) {
                Ok((trip, answer)) => {
                    matching.fetch_add(answer.matches(&trip).into(), Ordering::Relaxed);
                    self.print(out, (trip.from, &[trip.to]), &answer, Some(&trip))?;
                    Ok(answer.summary.exit())
                }
                Err(message) => {
                    bad.fetch_add(1, Ordering::Relaxed);
                    let summary = Summary {
                        status: Status::Failed,
                        guarantee: Guarantee::None,
                        expanded: 0,
                        elapsed: Duration::ZERO,
                    };
                    self.print_bad_row(out, &summary, &message)?;
                    Ok(summary.exit())
                }
            }
        })?;
        let mut tally =
            format!("{} of {} rows match the scenario's lengths", matching.into_inner(), done.into_inner());
        if let bad @ 1.. = bad.into_inner() {
            tally += &format!("; {bad} could not be answered");
        }
        if self.args.shared.json {
            note(format_args!("{tally}"));
        } else {
            writeln!(io::stdout(), "{tally}")?;
        }
        Ok(exit)
    }

    /// Refuses once what would be refused in every row, such as jump point search on terrain.
    fn check_choices(&self) -> Result<(), sunward::Error> {
        // A larger agent may see no terrain where the cells have some.
        let has_terrain = self.grid.has_terrain() && self.args.agent_size == 1;
        let alike = Grid::from_costs(1, 1, |_| if has_terrain { 2.0 } else { 1.0 })?;
        alike.route((0, 0), (0, 0)).moves(self.moves).algorithm(self.algorithm).shortest().map(drop)
    }
}
