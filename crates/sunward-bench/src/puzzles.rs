//! Sliding puzzles, against the `pathfinding` crate.

use std::path::Path;

use anyhow::{Context, ensure};
use sunward::puzzle::{Board, Estimator, Puzzle, TableSize};
use sunward::search::Searcher;
use sunward::{Query, problem};

use crate::measure::{Target, amount_row, heading, in_own_process, on_threads, peak_memory, row, timed};
use crate::packed::Packed;

pub const MEMORY_PROBE: &str = "probe-astar-memory";
/// Korf's numbers for the boards that the peer can solve in reasonable time.
const TEN: [usize; 10] = [2, 5, 6, 8, 9, 12, 28, 42, 55, 79];

/// Boards with their optimal lengths.
type Boards = Vec<(Board, u32)>;

/// The boards with these numbers, or all.
fn read(data: &Path, name: &str, numbers: &[usize]) -> anyhow::Result<Boards> {
    let text = std::fs::read_to_string(data.join(format!("puzzles/{name}.tsv")))?;
    let rows =
        (1..).zip(text.lines().skip(1)).filter(|(number, _)| numbers.is_empty() || numbers.contains(number));
    rows.map(|(_, line)| {
        let fields: Vec<&str> = line.split('\t').collect();
        Ok((fields[1].parse()?, fields[2].parse()?))
    })
    .collect()
}

/// The puzzle whose goal has the blank first, as in the data.
fn puzzle(side: usize) -> anyhow::Result<Puzzle> {
    Ok(Puzzle::new(Board::new(side, side, &(0..(side * side) as u8).collect::<Vec<_>>())?).threads(1))
}

/// The seconds that `solve` takes for all the boards. Every length must be the known one.
fn total(boards: &Boards, mut solve: impl FnMut(&Board) -> Option<u32>) -> anyhow::Result<f64> {
    let (lengths, seconds) = timed(|| boards.iter().map(|(board, _)| solve(board)).collect::<Vec<_>>());
    ensure!(
        lengths.iter().zip(boards).all(|(length, (_, known))| *length == Some(*known)),
        "wrong lengths: {lengths:?}"
    );
    Ok(seconds)
}

fn ours(puzzle: &Puzzle, boards: &Boards) -> anyhow::Result<f64> {
    total(boards, |board| Some(puzzle.solve(board).ok()?.found().ok()?.cost))
}

fn baseline(data: &Path) -> anyhow::Result<f64> {
    let idastar = |board: &Board| {
        pathfinding::prelude::idastar(
            &Packed::new(board.tiles()),
            Packed::successors,
            Packed::estimate,
            Packed::is_goal,
        )
    };
    total(&read(data, "korf100", &TEN)?, |board| Some(idastar(board)?.1))
}

/// The length by our general A*, and how many states it stored.
fn our_astar(board: &Board) -> Option<(u32, usize)> {
    let query = Query::new(problem::from_fn(Packed::successors), Packed::new(board.tiles()), Packed::is_goal);
    let mut searcher = Searcher::new();
    Some((
        searcher.search(query.heuristic(Packed::estimate)).ok()?.found().ok()?.cost,
        searcher.states_held(),
    ))
}

/// The puzzle with its tables ready, and the seconds that building them took.
fn with_tables(side: usize, size: TableSize) -> anyhow::Result<(Puzzle, f64)> {
    let puzzle = puzzle(side)?.tables(size);
    let (built, seconds) = on_threads(2, || timed(|| puzzle.fetch_tables()))?;
    built?;
    Ok((puzzle, seconds))
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    let (all, ten, b) = (read(data, "korf100", &[])?, read(data, "korf100", &TEN)?, baseline(data)?);
    heading();
    let (small, building) = with_tables(4, TableSize::Small)?;
    row("all 100, small tables ready", ours(&small, &all)?, b, Target::Share(1.0 / 8.0));
    row("building the small tables, two threads", building, b, Target::Share(1.0 / 3.0));
    let (large, building) = with_tables(4, TableSize::Large)?;
    row("all 100, large tables ready", ours(&large, &all)?, b, Target::Share(1.0 / 25.0));
    row("building the large tables, two threads", building, b, Target::None);
    drop(large);
    row(
        "the ten, Manhattan only",
        ours(&puzzle(4)?.heuristic(Estimator::Manhattan), &ten)?,
        b,
        Target::Share(1.0 / 4.0),
    );

    let astar = |board: &Board| {
        pathfinding::prelude::astar(
            &Packed::new(board.tiles()),
            Packed::successors,
            Packed::estimate,
            Packed::is_goal,
        )
    };
    let (our_time, their_time) =
        (total(&ten, |board| Some(our_astar(board)?.0))?, total(&ten, |board| Some(astar(board)?.1))?);
    row("the ten, general hashed A*, against `astar`", our_time, their_time, Target::Faster(2.5));
    if let [bytes] = in_own_process(&[MEMORY_PROBE])?[..] {
        amount_row("its peak memory for each state, on the largest", bytes, "bytes", 40.0);
    }

    let hard = read(data, "antipodes80", &[1])?;
    // The first run builds the move automaton, which would count against one thread alone.
    ours(&small, &hard)?;
    let one = ours(&small, &hard)?;
    let small = small.threads(2);
    row(
        "an 80-move board, two threads against one",
        on_threads(2, || ours(&small, &hard))??,
        one,
        Target::Faster(1.8),
    );
    Ok(())
}

pub fn hard(data: &Path) -> anyhow::Result<()> {
    let b = baseline(data)?;
    heading();
    let (large, building) = with_tables(5, TableSize::Large)?;
    for number in [38, 40] {
        let seconds = ours(&large, &read(data, "korf_felner50", &[number])?)?;
        row(&format!("24-puzzle {number}, large tables ready"), seconds, b, Target::Share(2.0));
    }
    row("building those tables, two threads", building, b, Target::None);
    let large = with_tables(4, TableSize::Large)?.0.threads(2);
    let antipodes = read(data, "antipodes80", &[])?;
    row(
        "all 17 boards of 80 moves, large tables ready, two threads",
        on_threads(2, || ours(&large, &antipodes))??,
        b,
        Target::None,
    );
    Ok(())
}

/// Prints the process's peak memory over the number of states in the largest search.
pub fn memory_probe(data: &Path) -> anyhow::Result<()> {
    let sizes = read(data, "korf100", &TEN)?.into_iter().filter_map(|(board, _)| Some(our_astar(&board)?.1));
    let most_states = sizes.max().context("no board was solved")?;
    peak_memory().into_iter().for_each(|peak| println!("{}", peak / most_states as f64));
    Ok(())
}
