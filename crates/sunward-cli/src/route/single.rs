//! One query that is drawn, or put to several algorithms.

use std::io::{self, BufWriter, Write};

use anyhow::Context;
use sunward::Graph;
use sunward::graph::{Algorithm, Changes, EdgeId, Location, NodeId, Route};
use sunward_io::Place;
use sunward_viz::{Drawing, MAX_PATHS, Panel, Trace};

use super::conditions::Conditions;
use super::print::{Extras, Item, Printer};
use super::{Args, answer, framed};
use crate::choice::name_of;
use crate::compare::{self, Trial};
use crate::draw::traced;
use crate::report::{Exit, Number, Summary};

pub struct Single<'a, W: Number> {
    pub args: &'a Args,
    pub graph: &'a Graph<W>,
    pub ends: &'a [Place; 2],
    pub waypoints: &'a [Location],
    pub extras: Extras,
    pub closures: &'a Changes<W>,
    pub route: Route<W>,
}

impl<W: Number> Single<'_, W> {
    fn printer<O: Write>(&self, out: O) -> Printer<'_, W, O> {
        Printer::new(self.graph, self.ends, (self.args, self.extras), out, true)
    }

    fn drawing(&self, panels: &[Panel<NodeId, W, EdgeId>]) -> Result<Drawing, sunward::Error> {
        Drawing::graph_via(self.graph, self.locations(), self.waypoints, Some(self.closures), panels)
    }

    fn locations(&self) -> [Location; 2] {
        self.ends.each_ref().map(|end| end.location)
    }

    pub fn run(&self) -> anyhow::Result<Exit> {
        let has_conditions = self.args.conditions.flags().iter().any(|(_, is_given)| *is_given);
        if self.args.is_one_path() && !has_conditions { self.one_path() } else { self.several_paths() }
    }

    fn trial(&self, algo: Algorithm) -> anyhow::Result<Trial<NodeId, W, EdgeId>> {
        let route = self.route.clone().algorithm(algo);
        // In a plain picture of roads, the search would hide the streets.
        let shows_search = !self.extras.has_roads || self.args.algo.len() > 1 || self.args.draw.is_replay();
        let (outcome, trace) =
            traced(self.args.draw.is_wanted() && shows_search, |observer| match observer {
                Some(observer) => route.shortest_observed(observer),
                None => route.shortest(),
            });
        let (summary, path) = Summary::of(outcome.with_context(|| self.printer(io::sink()).trip())?);
        Ok(Trial { name: name_of(algo), summary, path, trace })
    }

    fn one_path(&self) -> anyhow::Result<Exit> {
        let mut trials =
            self.args.algo.iter().map(|&algo| self.trial(algo)).collect::<Result<Vec<_>, _>>()?;
        let panels = compare::panels(&mut trials);
        let write = |out: &mut dyn Write, index: usize| {
            let (mut printer, Trial { summary, path, .. }) = (self.printer(out), &trials[index]);
            path.iter().try_for_each(|path| printer.path(Item::of(path)))?;
            printer.finish(summary)
        };
        let print = || match &trials[..] {
            [trial] => framed(self.args, self.extras, || {
                let mut out = BufWriter::new(io::stdout());
                write(&mut out, 0).and_then(|()| out.flush())?;
                Ok(trial.summary.exit())
            }),
            _ => compare::print(&trials, self.args.shared.json, |line, index| write(line, index)),
        };
        self.args.draw.save_then(|| self.drawing(&panels), print)
    }

    /// These are printed as they are found, and drawn afterwards.
    fn several_paths(&self) -> anyhow::Result<Exit> {
        let mut printer = self.printer(BufWriter::new(io::stdout()));
        let summary = framed(self.args, self.extras, || {
            let summary = answer(self.route.clone(), self.args, &mut printer).with_context(|| printer.trip());
            printer.flush().map_err(Into::into).and(summary)
        });
        let is_cut_off = |error: &anyhow::Error| error.downcast_ref::<io::Error>().is_some();
        let kind = if self.args.walks { "walks" } else { "paths" };
        let Conditions { pareto, disjoint, .. } = &self.args.conditions;
        let kind = if disjoint.is_some() { "disjoint paths" } else { kind };
        let caption = match &summary {
            Ok(summary) if pareto.is_some() && printer.printed > 1 => {
                format!("{} trade-offs, {}", printer.printed, summary.caption())
            }
            Ok(summary) if printer.printed > MAX_PATHS as u64 => {
                format!("the first {MAX_PATHS} of {} {kind}, {}", printer.printed, summary.caption())
            }
            Ok(summary) if self.args.alternatives.is_some() && printer.printed > 1 => {
                format!("alternatives, the first {}", summary.caption())
            }
            Ok(summary) if printer.printed > 1 => {
                format!("{} {kind}, {}", printer.printed, summary.caption())
            }
            Ok(summary) => summary.caption(),
            // A closed pipe ends the listing, but the paths so far can be drawn.
            Err(error) if is_cut_off(error) => "the paths that were printed".into(),
            Err(_) => return summary.map(|summary| summary.exit()),
        };
        if let Some(column) = pareto {
            let (ends, closures) = (self.locations(), Some(self.closures));
            let drawing =
                || Drawing::pareto(self.graph, ends, self.waypoints, closures, &printer.drawn, column);
            return self.args.draw.save_then(|| Ok(drawing()?.caption(caption)), || Ok(summary?.exit()));
        }
        let listing = || self.args.options(self.args.algo[0]).listing(self.route.clone());
        let trace = (self.args.draw.is_replay() && self.args.alternatives.is_none() && disjoint.is_none())
            .then(|| Trace::listing(listing(), printer.drawn.len().max(1)));
        let panel = match self.args.alternatives {
            Some(_) => Panel::alternatives(
                printer
                    .drawn
                    .into_iter()
                    .zip(printer.figures)
                    .map(|(path, (overlap, stretch))| (path, overlap, stretch)),
            ),
            None => Panel::new(printer.drawn),
        };
        let panel = panel.caption(caption).trace(trace);
        self.args.draw.save_then(|| self.drawing(&[panel]), || Ok(summary?.exit()))
    }
}
