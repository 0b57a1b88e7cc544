//! A search among states that have no positions, plotted by their cost and estimate.

use std::hash::Hash;

use foldhash::HashMap;

use crate::Trace;
use crate::chart::Chart;
use crate::palette::PATHS;
use crate::plane::{Area, Point};
use crate::replay::Replay;
use crate::sheet::{Key, Medium, Sheet};
use crate::text::shortened;
use crate::trace::Visit;

/// The most visits in a page, over all its panels. Each comes with a label.
const MOST_VISITS: usize = 20_000;
const MOST_LABEL_BYTES: usize = 200;
/// With no more visits than this, the page lists the queue.
const MOST_QUEUED: usize = 200;
/// Steps of the plastic number's sequence, which fills a square evenly from any length.
const SCATTER: Point = [0.754_877_666_246_692_7, 0.569_840_290_998_053_2];

/// `None` if nothing was searched.
pub fn sheet<S: Clone + Eq + Hash>(
    trace: &Trace<S>,
    path: &[S],
    label: impl Fn(&S) -> String,
    panels: usize,
) -> Option<Sheet> {
    trace.visits.first()?;
    let area = Area::sized([540.0, 400.0]);
    let mut sheet = Sheet { area, medium: Medium::Page, ..Sheet::default() };
    let value = |visit: &Visit| [visit.cost, visit.estimate];
    let most = Area::around(trace.visits.iter().map(value)).most;
    let is_whole = [0, 1].map(|axis| trace.visits.iter().all(|visit| value(visit)[axis].fract() == 0.0));
    // States of one value are spread over a patch, so that each can be pointed at.
    let patch = [0, 1].map(|axis| (most[axis] / 60.0).max(if is_whole[axis] { 1.0 } else { 0.0 }));
    let values =
        Area { least: patch.map(|it| -it / 2.0), most: [0, 1].map(|axis| most[axis] + patch[axis] / 2.0) };
    let chart =
        Chart::new(&mut sheet.under, area, values, ["g, the cost so far", "h, the estimate"], is_whole);

    let mut on_path: HashMap<&S, Option<Point>> = path.iter().map(|state| (state, None)).collect();
    for (state, visit) in trace.iter() {
        if let Some(known) =
            on_path.get_mut(state).filter(|known| known.is_none_or(|known| visit.cost < known[0]))
        {
            *known = Some(value(visit));
        }
    }
    let mut crowds: HashMap<[i64; 2], f64> = HashMap::default();
    let locate = |state: &S, visit: &Visit| {
        let centre = on_path.get(state).copied().flatten().unwrap_or_else(|| {
            let crowd =
                crowds.entry([0, 1].map(|axis| (value(visit)[axis] / patch[axis]) as i64)).or_insert(0.0);
            *crowd += 1.0;
            [0, 1].map(|axis| {
                value(visit)[axis] + 0.9 * patch[axis] * ((0.5 + *crowd * SCATTER[axis]).fract() - 0.5)
            })
        });
        let mut label = Vec::from_iter(label(state).lines().map(|line| shortened(line, 48))).join("\n");
        label.truncate(label.floor_char_boundary(MOST_LABEL_BYTES));
        (chart.place(centre), label)
    };
    let radius = (70.0 / (trace.visits.len() as f64).sqrt()).clamp(1.3, 6.0);
    let mut replay = Replay::of_points((trace, path), (MOST_VISITS / panels, radius), |_| true, locate);
    replay.shows_queue = trace.visits.len() <= MOST_QUEUED;
    replay.shows_branches &= trace.visits.len() <= 600;

    let line = path.iter().map(|state| Some(chart.place(on_path[state]?))).collect::<Option<Vec<_>>>();
    if let Some(line) = line.filter(|line| (2..=MOST_VISITS).contains(&line.len())) {
        sheet.over.shown_from(trace.steps.saturating_add(1), |svg| svg.line(&line, PATHS[0], 2.5));
        sheet.legend.push(Key::line(PATHS[0], "the path"));
    }
    sheet.play(replay, false);
    Some(sheet)
}
