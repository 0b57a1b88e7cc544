//! Putting one query to the library, by the kind of answer that is asked for.

use std::io::Write;

use sunward::graph::Route;
use sunward::{Error, Guarantee};

use super::conditions::Finding;
use super::print::{Item, Printer};
use super::{Args, stream};
use crate::report::{Number, Status, Summary};

pub fn answer<W: Number>(
    route: Route<W>,
    args: &Args,
    printer: &mut Printer<'_, W, impl Write>,
) -> anyhow::Result<Summary<W>> {
    let options = args.options(args.algo[0]);
    let limited = (!options.limit.is_empty()).then(|| route.clone());
    let mut summary = if let Some(variety) = options.variety() {
        let (summary, routes) = Summary::of(route.alternatives(variety)?);
        for route in routes.iter().flatten() {
            printer.keep(|| Some(route.path.clone()));
            printer.figures.push((route.overlap, route.stretch));
            printer.path(Item { figures: Some((route.overlap, route.stretch)), ..Item::of(&route.path) })?;
        }
        summary
    } else if let Some(kind) = options.disjoint {
        let (summary, set) = Summary::of(route.disjoint(kind, options.disjoint_count())?);
        for path in set.iter().flat_map(|set| &set.paths) {
            printer.keep(|| Some(path.clone()));
            printer.path(Item::of(path))?;
        }
        printer.finding = set.map(|set| Finding::Disjoint { cost: set.cost, cut: set.cut });
        summary
    } else if !args.is_one_path() {
        stream::stream(options.listing(route), args, printer)?
    } else if printer.needs_paths() {
        let (summary, path) = Summary::of(route.shortest()?);
        printer.keep(|| path.clone());
        path.iter().try_for_each(|path| printer.path(Item::of(path)))?;
        summary
    } else {
        let (summary, cost) = Summary::of(route.cost()?);
        cost.into_iter().try_for_each(|cost| printer.path(Item { cost, path: None, figures: None }))?;
        summary
    };
    if let Some(factor) =
        options.thin.filter(|&factor| factor > 1.0 && summary.guarantee == Guarantee::Optimal)
    {
        summary.guarantee = Guarantee::Within(factor);
    }
    if let (Some(route), Status::Unreachable) = (limited, summary.status) {
        // The answer is proved already, so a limit only costs it these figures.
        match route.least_totals() {
            Ok(least) => printer.finding = Some(Finding::NoneFits(least)),
            Err(Error::Unreachable | Error::Stopped(_)) => {}
            Err(error) => return Err(error.into()),
        }
    }
    printer.finish(&summary)?;
    Ok(summary)
}
