//! `sunward grid`: shortest paths on a map of cells.

mod args;
mod field;
mod picture;
mod print;
mod units;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
pub use args::Args;
use print::Answer;
use sunward::grid::{Algorithm, Cell, GridPath, Route};
use sunward::options::GridOptions;
use sunward::{Error, Grid, Guarantee, Limits, Outcome};
use sunward_io::{Trip, read_scenario};
use sunward_viz::Drawing;
use units::Units;

use crate::choice::name_of;
use crate::compare::{self, Trial};
use crate::draw::traced;
use crate::ordered;
use crate::report::{Exit, Status, Summary, report_stop};

/// What all of a run's queries share.
struct Job<'a> {
    args: &'a Args,
    grid: &'a Grid,
    /// For each algorithm, with costs in cells.
    options: Vec<GridOptions>,
    units: Units,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    compare::check(&args.algo, &[("--scenario", args.scenario.is_some())])?;
    args.draw.check(args.rules.links.iter().chain([&args.map]))?;
    let mut options = args.options()?;
    compare::add_notes(&options.iter().map(GridOptions::check).collect::<Result<Vec<_>, _>>()?);
    if args.map.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen")) {
        bail!(
            "{}: this is a scenario; give its map first, and then --scenario with this file",
            args.map.display()
        );
    }
    let mut map = args.reading.read(args.shared.files.open(&args.map)?)?;
    args.draw.check(&map.image)?;
    let began = Instant::now();
    if let Err(reason) = args.rules.apply(&mut map, &args.shared.files, args.shared.limits_on_request())? {
        return report_stop(reason, began.elapsed(), args.shared.json);
    }
    let units = Units::new(args, &map, options[0].movement())?;
    options.iter_mut().for_each(|options| options.max_cost = units.ceiling(options.max_cost));
    let job = Job { args, grid: &map.grid, options, units };
    if let Some(file) = &args.scenario {
        return job.scenario(file);
    }
    let from = args.from.as_ref().map(|text| job.units.cell("--from", text, job.grid)).transpose()?;
    let goals = args.to.iter().map(|text| job.units.cell("--to", text, job.grid));
    let goals = if args.to.is_empty() { map.goals.clone() } else { goals.collect::<Result<_, _>>()? };
    let from = from.or(map.start);
    let start = || from.context("the map marks no start with S; give --from X,Y");
    match args.field {
        None if args.range.is_some() => field::range(&job, start()?, map.image.as_ref()),
        None if from.is_none() && goals.is_empty() => {
            bail!("give --from and --to, or --scenario; in a maze, S and G can mark the ends")
        }
        _ if goals.is_empty() => bail!("the map marks no goal with G; give --to X,Y"),
        Some(kind) => field::run(&job, kind, goals, map.image.as_ref()),
        None => job.single(start()?, &goals),
    }
}

impl Job<'_> {
    fn route(&self, options: &GridOptions, from: Cell, goals: &[Cell]) -> Route<'_> {
        options.apply(self.grid.route_to_any(from, goals.iter().copied()))
    }

    fn answer(&self, mut outcome: Outcome<GridPath, f64>, goals: &[Cell]) -> Answer {
        let mut partial =
            if let Outcome::Stopped { partial, .. } = &mut outcome { partial.take() } else { None };
        let (mut summary, mut path) = Summary::of(outcome);
        path.iter_mut().chain(&mut partial).for_each(|path| path.cost *= self.units.scale());
        if let Status::Stopped { lower_bound, .. } = &mut summary.status {
            // The bound for a closest cell says nothing of the goal.
            *lower_bound = lower_bound.filter(|_| !self.args.closest).map(|bound| bound * self.units.scale());
        }
        let closest = path.take_if(|path| path.nodes.last().is_none_or(|end| !goals.contains(end)));
        if closest.is_some() {
            (summary.status, summary.guarantee) = (Status::Unreachable, Guarantee::None);
        }
        Answer { summary, path, closest, partial }
    }

    fn single(&self, from: Cell, goals: &[Cell]) -> anyhow::Result<Exit> {
        let (args, limits) = (self.args, self.args.shared.limits());
        let (mut answers, mut trials) = (Vec::new(), Vec::new());
        for options in &self.options {
            let route = self.route(options, from, goals).limits(limits.clone());
            let (outcome, trace) = traced(args.draw.is_wanted(), |observer| match observer {
                Some(observer) => route.shortest_observed(observer),
                // A comparison is of the algorithm itself, which is what an observer gets.
                None if self.options.len() > 1 && matches!(options.algorithm, Algorithm::Weighted(_)) => {
                    route.shortest_observed(|_| ())
                }
                None => route.shortest(),
            });
            let answer = self.answer(outcome.map_err(|error| self.units.explain(error))?, goals);
            let path = answer.path.clone().or_else(|| answer.closest.clone());
            trials.push(Trial { name: name_of(options.algorithm), summary: answer.summary, path, trace });
            answers.push(answer);
        }
        let panels = compare::panels(&mut trials);
        let print = || match &answers[..] {
            [answer] => {
                let mut out = BufWriter::new(io::stdout().lock());
                if !args.shared.json && !args.costs_only {
                    picture::write(
                        &mut out,
                        self.grid,
                        self.options[0].movement(),
                        (from, goals),
                        trials[0].path.as_ref().or(answer.partial.as_ref()),
                    )?;
                }
                self.print(&mut out, (from, goals), answer, None).and_then(|()| out.flush())?;
                Ok(answer.summary.exit())
            }
            _ => compare::print(&trials, args.shared.json, |line, index| {
                self.print(line, (from, goals), &answers[index], None)
            }),
        };
        let caption = if args.metres { "Positions are cells; the cost of a path is in metres." } else { "" };
        let moves = self.options[0].movement();
        let drawing = || Ok(Drawing::grid(self.grid, from, goals, moves, &panels).caption(caption));
        args.draw.save_then(drawing, print)
    }

    fn scenario(&self, file: &Path) -> anyhow::Result<Exit> {
        let trips = read_scenario(self.args.shared.files.open(file)?, self.grid)?;
        self.check_choices(trips.iter().flatten().next())?;
        let name = if file == Path::new("-") { "standard input".into() } else { file.to_string_lossy() };
        let (limits, [done, matching, bad]) = (self.args.shared.limits(), [0; 3].map(AtomicUsize::new));
        let route = |trip: &Trip| self.route(&self.options[0], trip.from, &[trip.to]);
        let ask = |trip: Trip| match route(&trip).limits(limits.clone()).shortest() {
            Ok(outcome) => Ok((trip, self.answer(outcome, &[trip.to]))),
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
            crate::notes::remark(format_args!("{tally}"));
        } else {
            writeln!(io::stdout(), "{tally}")?;
        }
        Ok(exit)
    }

    /// Refuses once what would be refused in every row, such as jump point search on terrain.
    fn check_choices(&self, trip: Option<&Trip>) -> Result<(), Error> {
        let begun = trip.map(|trip| {
            self.route(&self.options[0], trip.from, &[trip.to]).limits(Limits::new().expansions(0))
        });
        if let Some(Err(refusal @ Error::Refused(_))) = begun.map(Route::shortest) {
            return Err(refusal);
        }
        // A larger agent may see no terrain where the cells have some.
        let has_terrain = self.grid.has_terrain() && self.args.agent_size == 1;
        let alike = Grid::from_costs(1, 1, |_| if has_terrain { 2.0 } else { 1.0 })?;
        self.options[0].apply(alike.route((0, 0), (0, 0))).agent_size(1).shortest().map(drop)
    }
}
