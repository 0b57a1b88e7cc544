//! What a search did on a grid.

use foldhash::HashMap;
use sunward::Grid;
use sunward::grid::{Cell, Moves};

use super::window::Window;
use crate::Trace;
use crate::palette::{BRANCH, EARLY, LATE, OPEN, channels};
use crate::replay::{Bend, Ground, Replay};
use crate::sheet::{Key, Sheet};
use crate::svg::Svg;
use crate::text::counted;
use crate::trace::NONE;

/// The most visits in a page, over all its panels, however badly they pack.
const MOST_CELLS: usize = 180_000;
/// The page's room for each of those. Most searches pack so well that it holds several times as many.
const BYTES_PER_CELL: usize = 40;
const FEWEST_BYTES_PER_CELL: usize = 4;
/// Searches that jump are drawn as points, each of which takes as much of the page as this many cells.
const POINT_SIZE: usize = 3;
/// Shades from the first expansion to the last.
const SHADES: u8 = 24;

/// The most visits for each of these traces, when the short ones leave their room to the long.
pub fn cap<'a>(traces: impl Iterator<Item = &'a Trace<Cell>>) -> usize {
    let mut lengths = Vec::from_iter(traces.map(|trace| trace.visits.len()));
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    let mut room = MOST_CELLS;
    while lengths.len() > 1 && lengths[lengths.len() - 1] <= room / lengths.len() {
        room -= lengths.pop().unwrap_or(0);
    }
    (room / lengths.len().max(1)).max(1)
}

pub fn draw(
    sheet: &mut Sheet,
    window: &Window,
    (trace, path): (&Trace<Cell>, &[Cell]),
    (grid, moves): (&Grid, Moves),
    cap: usize,
) {
    let jumps = trace.iter().any(|(cell, visit)| {
        let parent = trace.states.get(visit.parent as usize).unwrap_or(cell);
        cell.0.abs_diff(parent.0).max(cell.1.abs_diff(parent.1)) > 1
            && !grid.is_leap(*parent, *cell, moves)
            && !grid.is_leap(*cell, *parent, moves)
    });
    let locate = |&(x, y): &Cell, _: &_| (window.centre((x, y)), format!("{x},{y}"));
    if window.hexagons.is_some() {
        let replay =
            Replay::of_points((trace, path), (cap / POINT_SIZE, 0.45 * window.cell), |_| true, locate);
        sheet.play(Replay { shows_branches: false, ..replay }, true);
        return sheet.explored = ending(window, trace, 1);
    }
    if window.inset == 0.0 || (jumps && trace.visits.len() <= cap / POINT_SIZE) {
        let radius = (0.3 * window.cell).max(if trace.visits.len() > 5_000 { 1.5 } else { 3.0 });
        let mut replay = Replay::of_points((trace, path), (cap / POINT_SIZE, radius), |_| true, locate);
        // A link would be drawn as if it were a jump.
        replay.shows_branches &= grid.links().next().is_none();
        let (bend, link) = match moves {
            Moves::Any => (Bend::None, "a line of sight"),
            Moves::Four => (Bend::AfterVertical, "a jump"),
            _ => (Bend::AfterDiagonal, "a jump"),
        };
        sheet.legend.extend(replay.shows_branches.then(|| Key::line(BRANCH, link)));
        return sheet.play(Replay { bend, ..replay }, true);
    }
    // A sampled trace has gaps, which squares of several cells close.
    let block = window.shrink.max(if trace.stride > 1 {
        2 * trace.stride.min(1 << 20).isqrt() as u32 + 1
    } else {
        1
    });
    sheet.play(replay(window, (trace, path), block, cap), true);
    sheet.explored = ending(window, trace, block);
}

fn ending(window: &Window, trace: &Trace<Cell>, block: u32) -> Svg {
    const WAITING: u8 = 1;
    let [columns, rows] = window.size.map(|cells| cells.div_ceil(block));
    let mut pixels = vec![0; (columns * rows) as usize];
    for (&cell, visit) in trace.iter() {
        let Some([x, y]) = window.local(cell) else { continue };
        let shade = match visit.is_expanded {
            true => 2 + (u64::from(visit.left) * u64::from(SHADES) / (u64::from(trace.steps) + 1)) as u8,
            false => WAITING,
        };
        let pixel = &mut pixels[(y / block * columns + x / block) as usize];
        *pixel = shade.max(*pixel);
    }
    let shade = |level: u8| {
        let mix = |channel: usize| {
            u32::from(channels(EARLY)[channel]) * u32::from(SHADES - level)
                + u32::from(channels(LATE)[channel]) * u32::from(level)
        };
        ([0, 1, 2].map(|channel| (mix(channel) / u32::from(SHADES)) as u8), 255)
    };
    let palette = [(channels(OPEN), 0), (channels(OPEN), 255)].into_iter().chain((0..SHADES).map(shade));
    window.image(&pixels, block, &Vec::from_iter(palette))
}

/// One visit for each square: the last to leave the queue, open from when any of them was.
fn merged(window: &Window, trace: &Trace<Cell>, block: u32) -> Vec<(usize, u32)> {
    let mut squares: HashMap<[u32; 2], (usize, u32)> = HashMap::default();
    let precedence = |index: usize| {
        let visit = &trace.visits[index];
        (visit.is_expanded || visit.left == NONE, visit.left)
    };
    for (index, (&cell, visit)) in trace.iter().enumerate() {
        let Some(local) = window.local(cell) else { continue };
        let (kept, opened) = squares.entry(local.map(|it| it / block)).or_insert((index, visit.opened));
        if precedence(index) > precedence(*kept) {
            *kept = index;
        }
        *opened = visit.opened.min(*opened);
    }
    let mut kept = Vec::from_iter(squares.into_values());
    kept.sort_unstable();
    kept
}

fn replay(window: &Window, (trace, path): (&Trace<Cell>, &[Cell]), block: u32, cap: usize) -> Replay {
    let of = |kept: &Trace<Cell>, block: u32, thinning: Option<String>| {
        let number = |&cell: &Cell| window.local(cell).map_or(0, |[x, y]| y * window.size[0] + x);
        Replay {
            places: kept.states.iter().map(number).collect(),
            visits: kept.visits.clone(),
            trails: Vec::new(),
            ends: path.first().into_iter().chain(path.last()).map(number).collect(),
            steps: trace.steps,
            ground: Ground::Cells { block },
            is_whole: thinning.is_none(),
            thinning,
            unthinned: None,
            shows_queue: false,
            shows_branches: false,
            bend: Bend::None,
        }
    };
    let room = cap * BYTES_PER_CELL;
    let may_fit = trace.stride == 1 && trace.visits.len() <= room / FEWEST_BYTES_PER_CELL;
    match may_fit.then(|| of(trace, block, None)) {
        Some(whole) if trace.visits.len() <= cap => whole,
        whole => {
            let (kept, block) = thinned(window, trace, block, cap);
            let how = match block {
                1 => "each cell has only its last cost".into(),
                _ => format!("one cell stands for each square of {block} by {block}"),
            };
            let thinning = format!("Thinned to a cap of {} cells: {how}.", counted(cap as u64));
            Replay {
                unthinned: whole.map(|whole| (Box::new(whole), room)),
                ..of(&kept, block, Some(thinning))
            }
        }
    }
}

/// At most `cap` visits, and the side of the squares that they stand for.
fn thinned(window: &Window, trace: &Trace<Cell>, mut block: u32, cap: usize) -> (Trace<Cell>, u32) {
    let mut squares = merged(window, trace, block);
    while squares.len() > cap {
        block = (block + 1).max((f64::from(block) * (squares.len() as f64 / cap as f64).sqrt()) as u32);
        squares = merged(window, trace, block);
    }
    let mut kept = trace.select(&Vec::from_iter(squares.iter().map(|(index, _)| *index)));
    kept.visits.iter_mut().zip(squares).for_each(|(visit, (_, opened))| visit.opened = opened);
    (kept, block)
}
