//! A grid with its explored cells and its path.

mod lattice;
mod search;
mod window;

use sunward::grid::{Cell, Moves};
use sunward::{Grid, Limits};
use window::Window;

use crate::palette::{self, EARLY, FLOOR, INK, PAPER};
use crate::sheet::{Key, Lattice, Sheet};
use crate::svg::{Svg, outline};
use crate::text::numbers;
use crate::{Drawing, Panel};

/// The most turns of paths, links and goals, over all panels. A depth-first path can turn at every cell.
const MOST_TURNS: usize = 30_000;
const MOST_LINKS: usize = 200;
const MOST_GOALS: usize = 1_000;
/// The largest region that is shaded, to show that no goal lies in it.
const MOST_SHADED: u64 = 1 << 21;

impl Drawing {
    /// A grid, once for each panel. With [`Moves::Any`], paths run between the corners of cells.
    ///
    /// Of a map with more than 1,024 cells a side, it shows the part that the searches touched.
    pub fn grid(grid: &Grid, from: Cell, goals: &[Cell], moves: Moves, panels: &[Panel<Cell, f64>]) -> Self {
        let touched = panels.iter().flat_map(|panel| {
            let explored = panel.trace.iter().flat_map(|trace| &trace.states);
            panel.paths.iter().flat_map(|path| &path.nodes).chain(explored)
        });
        let window = Window::new(grid, touched.chain(goals).chain([&from]).copied(), moves, panels.len());
        let cap = search::cap(panels.iter().filter_map(|panel| panel.trace.as_ref()));
        let mut shared = Svg::default();
        let walls = shared.define(&window.walls(grid));
        let mut floor = Svg::default();
        match window.hexagons {
            Some(_) => floor.fill(&window.outline(window.cells()), FLOOR),
            None => floor.rectangle(window.area(), 0.0, FLOOR),
        }
        let sheet = |panel: &Panel<Cell, f64>| {
            let mut sheet = Sheet { is_map: true, ..panel.sheet(window.sheet_area()) };
            sheet.under.append(&floor);
            sheet.over.append(&walls);
            draw_links(&mut sheet, &window, grid);
            draw_paths(&mut sheet, &window, (grid, moves), panel, goals, MOST_TURNS / panels.len());
            match &panel.trace {
                Some(trace) if trace.visits.is_empty() && panel.paths.is_empty() => {
                    explain_no_search(&mut sheet, &window, (grid, moves), from, goals);
                }
                Some(trace) => search::draw(&mut sheet, &window, (trace, panel.best()), (grid, moves), cap),
                None => {}
            }
            let radius = (0.42 * window.cell).clamp(8.0, 13.0);
            let most_goals = MOST_GOALS / panels.len();
            sheet.remarks.extend(
                (goals.len() > most_goals).then(|| format!("The first {most_goals} goals are marked.")),
            );
            for (&cell, letter) in goals.iter().take(most_goals).map(|goal| (goal, "G")).chain([(&from, "S")])
            {
                sheet.over.badge(window.centre(cell), radius, INK, letter);
            }
            sheet.remarks.extend(window.remarks(grid, moves));
            sheet
        };
        let title = match goals {
            [(x, y)] => format!("From {},{} to {x},{y}", from.0, from.1),
            _ => format!("From {},{} to any of {} goals", from.0, from.1, goals.len()),
        };
        let sheets = panels.iter().map(sheet).collect();
        Self { lattice: Some(Lattice::new(&window, grid)), ..Self::new(title, sheets, shared) }
    }
}

fn explain_no_search(
    sheet: &mut Sheet,
    window: &Window,
    (grid, moves): (&Grid, Moves),
    from: Cell,
    goals: &[Cell],
) {
    let moves = if moves == Moves::Any { Moves::Four } else { moves };
    let region = grid.range(from).moves(moves).limits(Limits::new().expansions(MOST_SHADED)).solve().ok();
    let Some(region) = region.filter(|region| goals.iter().all(|&goal| region.distance(goal).is_none()))
    else {
        return sheet.remarks.push(
            "Nothing was searched: a grid knows which of its cells are joined, for an agent of each size."
                .into(),
        );
    };
    let [columns, rows] = window.size.map(|cells| cells.div_ceil(window.shrink));
    let mut pixels = vec![0; (columns * rows) as usize];
    for [x, y] in region.cells().into_iter().filter_map(|(cell, _)| window.local(cell)) {
        pixels[(y / window.shrink * columns + x / window.shrink) as usize] = 1;
    }
    let shade = palette::channels(EARLY);
    sheet.under.append(&window.image(&pixels, window.shrink, &[(shade, 0), (shade, 255)]));
    sheet.legend.push(Key::patch(EARLY, "within reach of the start"));
    sheet.remarks.push(
        "Walls cut the start off from the goal. A grid knows which of its cells are joined, so nothing was searched.".into(),
    );
}

fn draw_links(sheet: &mut Sheet, window: &Window, grid: &Grid) {
    let mut links = grid.links().filter(|link| window.local(link.from).and(window.local(link.to)).is_some());
    let radius = (0.3 * window.cell).clamp(3.0, 8.0);
    for (index, link) in links.by_ref().take(MOST_LINKS).enumerate() {
        let [from, to] = [link.from, link.to].map(|end| window.centre(end));
        sheet.over.dashed(&[from, to], INK, 1.0);
        sheet.over.circle(from, radius, "none", (INK, 1.2));
        sheet.over.dots([to], INK, radius / 2.0);
        sheet.remarks.extend((index == 0).then(|| "A link leads from a ring to a dot.".into()));
    }
    sheet.remarks.extend(links.next().map(|_| format!("The first {MOST_LINKS} links are drawn.")));
}

fn draw_paths(
    sheet: &mut Sheet,
    window: &Window,
    (grid, moves): (&Grid, Moves),
    panel: &Panel<Cell, f64>,
    goals: &[Cell],
    most_turns: usize,
) {
    let width = (0.2 * window.cell).clamp(2.2, 5.0);
    for (rank, path) in panel.paths.iter().enumerate().rev() {
        let walks = Vec::from_iter(path.nodes.chunk_by(|&from, &to| !grid.is_leap(from, to, moves)));
        let turns = Vec::from_iter(walks.iter().map(|walk| window.turns(walk)));
        let stride = turns
            .iter()
            .map(Vec::len)
            .sum::<usize>()
            .div_ceil((most_turns / panel.paths.len()).max(2))
            .max(1);
        let lines = outline(turns.iter().filter_map(|turns| {
            let (last, earlier) = turns.split_last()?;
            Some(Vec::from_iter(earlier.iter().step_by(stride).chain([last]).copied()))
        }));
        let leaps =
            walks.windows(2).take(MOST_LINKS).filter_map(|pair| Some([*pair[0].last()?, *pair[1].first()?]));
        sheet
            .remarks
            .extend((stride > 1).then(|| format!("The path is thinned to 1 in {stride} of its turns.")));
        sheet.over.path_from(panel.arrival(rank), rank, |svg| {
            svg.stroke(&lines, PAPER, width + 1.6);
            svg.stroke(&lines, palette::of_path(rank), width);
            for ends in leaps.map(|ends| ends.map(|end| window.centre(end))) {
                svg.dashed(&ends, palette::of_path(rank), width / 2.0);
                svg.dots(ends, palette::of_path(rank), width);
            }
        });
    }
    let costs = numbers(panel.paths.iter().map(|path| path.cost));
    for (rank, (path, cost)) in panel.paths.iter().zip(costs).enumerate() {
        let is_short = path.nodes.last().is_some_and(|end| !goals.contains(end));
        let cost = cost
            + &panel.label(rank)
            + if is_short { ", to the closest cell; no goal is reached" } else { "" };
        if rank < palette::PATHS.len() {
            sheet.legend.push(Key::path(rank, panel.paths.len(), format!("cost {cost}")));
        }
        sheet.log.extend((rank == 0).then(|| (panel.arrival(rank), format!("Found a path of cost {cost}"))));
        sheet.log.extend(
            (rank > 0 && panel.trace.is_none())
                .then(|| (panel.arrival(rank), format!("Another, of cost {cost}"))),
        );
    }
}
