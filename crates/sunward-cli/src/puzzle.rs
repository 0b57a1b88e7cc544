//! `sunward puzzle`: sliding-tile puzzles.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use clap::ArgGroup;
use sunward::options::PuzzleOptions;
use sunward::puzzle::{Algorithm, Board, Estimator, Puzzle, PuzzlePath, TableSize};
use sunward_io::{CacheEvent, TableCache, read_board, read_boards};
use sunward_viz::Drawing;

use crate::args::Shared;
use crate::choice::{choice, default, name_of};
use crate::compare::{self, Trial};
use crate::draw::{Draw, traced};
use crate::ordered;
use crate::progress::Progress;
use crate::report::{Exit, Status, StoppedBy, Summary};

const EXAMPLES: &str = "Examples:
  sunward puzzle 283104765 --goal 123804765 --show
  sunward puzzle '5 1 2 3 / 9 6 7 4 / 13 10 11 8 / _ 14 15 12'
  sunward puzzle 867254301 --algo astar --heuristic manhattan
  sunward puzzle 867254301 --algo astar,idastar,quick --draw solutions.png";

/// Solve a sliding-tile puzzle: optimally up to 25 cells, quickly up to 100
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("input").required(true).args(["board", "boards"]))]
pub struct Args {
    /// The tiles row by row, with 0, _ or x for the blank; - is standard input
    board: Vec<String>,

    /// Solve each line of this file, or each row of its "tiles" column
    #[arg(long, value_name = "FILE", conflicts_with = "draw")]
    boards: Option<PathBuf>,

    /// The board to reach [default: 1, 2, … with the blank last]
    #[arg(long, value_name = "BOARD")]
    goal: Option<String>,

    /// Columns and rows, such as 4x3 [default: as the rows show, or else square]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,

    /// Show the board after each move
    #[arg(long)]
    show: bool,

    /// Which pattern databases hard boards may use; they are built once, and cached
    #[arg(long, value_parser = choice::<TableSize>(), ignore_case = true)]
    #[arg(default_value = default::<TableSize>())]
    tables: TableSize,

    /// How to search; several, with commas between, are compared
    #[arg(
        long,
        value_name = "NAME",
        value_parser = choice::<Algorithm>(),
        ignore_case = true,
        value_delimiter = ',',
        default_value = default::<Algorithm>()
    )]
    algo: Vec<Algorithm>,

    /// How to estimate the moves that remain
    #[arg(long, value_name = "NAME", value_parser = choice::<Estimator>(), ignore_case = true)]
    #[arg(default_value = default::<Estimator>())]
    heuristic: Estimator,

    /// Ignore solutions of more moves than this
    #[arg(long, value_name = "MOVES")]
    max_cost: Option<u32>,

    #[command(flatten)]
    shared: Shared,

    #[command(flatten)]
    draw: Draw,
}

impl Args {
    fn options(&self, algorithm: Algorithm) -> PuzzleOptions {
        let mut options = PuzzleOptions::default();
        options.algorithm = algorithm;
        options.heuristic = self.heuristic;
        options.tables = self.tables;
        options.max_cost = self.max_cost;
        options
    }
}

fn size(text: &str) -> Result<(usize, usize), String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| width.trim().parse().ok().zip(height.trim().parse().ok()));
    sides.ok_or_else(|| "write the columns and then the rows, such as 4x3".into())
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    compare::check(&args.algo, &[("--boards", args.boards.is_some())])?;
    args.draw.check([])?;
    // Rows in either the board or the goal give the size of both. A square may be no more than a guess.
    let size_of = |board: &Board| (board.width(), board.height());
    let goal_size = || Some(size_of(&args.goal.as_ref()?.parse().ok()?));
    let size = args.size.or_else(|| goal_size().filter(|(width, height)| width != height));
    let boards = match (&args.boards, args.board.join(" ").as_str()) {
        (Some(file), _) => read_boards(args.shared.files.open(file)?, size)?,
        (None, "-") => vec![read_board(args.shared.files.open("-")?, size)?],
        (None, typed) => vec![Board::parse(typed, size)?],
    };
    let Some((width, height)) = boards.first().map(size_of) else { return Ok(Exit::Answered) };
    let goal = match &args.goal {
        Some(typed) => Board::parse(typed, Some((width, height))).context("--goal")?,
        None => Board::ordered(width, height)?,
    };
    let notes = |&algorithm| args.options(algorithm).apply(Puzzle::new(goal.clone())).notes();
    compare::add_notes(&Vec::from_iter(args.algo.iter().map(notes)));

    args.shared.start_pool()?;
    if args.boards.is_none() {
        return single(&boards[0], &goal, args);
    }
    // Whole boards share out better than parts of one, when there are enough of them.
    let side_by_side = boards.len() >= 4 * args.shared.threads();
    let puzzle = configured(Puzzle::new(goal), args.algo[0], args).threads(if side_by_side {
        1
    } else {
        args.shared.threads()
    });
    ordered::batch(boards.len(), if side_by_side { args.shared.threads() } else { 1 }, |index, out| {
        let (summary, path) = Summary::of(puzzle.solve(&boards[index])?);
        print(out, args, &summary, path.as_ref())?;
        Ok(summary.exit())
    })
}

fn single(board: &Board, goal: &Board, args: &Args) -> anyhow::Result<Exit> {
    let mut trials = Vec::new();
    for algo in &args.algo {
        let puzzle = configured(Puzzle::new(goal.clone()), *algo, args).threads(args.shared.threads());
        // A picture shows the solution alone, so only a replay is worth slowing the search for.
        let (outcome, trace) = traced(args.draw.is_replay(), |observer| match observer {
            Some(observer) => puzzle.solve_observed(board, args.shared.limits(), observer),
            None => puzzle.solve(board),
        });
        let (summary, path) = Summary::of(outcome?);
        trials.push(Trial { name: name_of(*algo), summary, path, trace });
    }
    let panels = compare::panels(&mut trials);
    let write = |mut out: &mut dyn Write, index: usize| {
        print(&mut out, args, &trials[index].summary, trials[index].path.as_ref())
    };
    let print_all = || match &trials[..] {
        [trial] => {
            let mut out = BufWriter::new(io::stdout().lock());
            write(&mut out, 0).and_then(|()| out.flush())?;
            Ok(trial.summary.exit())
        }
        _ => compare::print(&trials, args.shared.json, |line, index| write(line, index)),
    };
    args.draw.save_then(|| Ok(Drawing::puzzle(board, &panels)), print_all)
}

fn configured(puzzle: Puzzle, algorithm: Algorithm, args: &Args) -> Puzzle {
    let (progress, warned) = (Progress::new("Building tables"), AtomicBool::new(false));
    let cache = TableCache::for_user().listener(move |event| match event {
        CacheEvent::Building(fraction) => progress.report(fraction),
        CacheEvent::Damaged(file) => progress.note(format_args!("{} is damaged, and is being rebuilt", file.display())),
        CacheEvent::NotSaved(folder, error) if !warned.swap(true, Ordering::Relaxed) => progress.note(format_args!(
            "tables cannot be saved in {} ({error}), so they last for this run only; SUNWARD_CACHE names another folder",
            folder.display()
        )),
        _ => {}
    });
    args.options(algorithm).apply(puzzle).store(Arc::new(cache)).limits(args.shared.limits())
}

fn letters(path: &PuzzlePath) -> String {
    path.edges.iter().map(ToString::to_string).collect()
}

fn print(
    out: &mut impl Write,
    args: &Args,
    summary: &Summary<u32>,
    path: Option<&PuzzlePath>,
) -> io::Result<()> {
    if args.shared.json {
        print_json(out, args, summary, path)
    } else {
        print_words(out, args, summary, path)
    }
}

fn print_json(
    out: &mut impl Write,
    args: &Args,
    summary: &Summary<u32>,
    path: Option<&PuzzlePath>,
) -> io::Result<()> {
    match path {
        Some(path) => write!(out, r#"{{"cost":{},"moves":"{}","#, path.cost, letters(path))?,
        None => write!(out, r#"{{"cost":null,"moves":null,"#)?,
    }
    if let Some(path) = path.filter(|_| args.show) {
        write!(
            out,
            r#""boards":{},"#,
            serde_json::json!(path.nodes.iter().map(Board::tiles).collect::<Vec<_>>())
        )?;
    }
    summary.finish_json(out)
}

fn print_words(
    out: &mut impl Write,
    args: &Args,
    summary: &Summary<u32>,
    path: Option<&PuzzlePath>,
) -> io::Result<()> {
    if let Some(path) = path.filter(|_| args.show) {
        writeln!(out, "{}\n", path.nodes[0])?;
        for (number, (towards, board)) in (1..).zip(path.edges.iter().zip(&path.nodes[1..])) {
            writeln!(out, "{number}. {towards}\n{board}\n")?;
        }
    }
    match summary.status {
        Status::Unreachable => {
            return writeln!(
                out,
                "No solution: no moves lead from this board to the goal. Is that the goal you meant?"
            );
        }
        Status::Stopped { reason, lower_bound } => {
            write!(
                out,
                "Search {}; the shortest solution has at least {} moves",
                StoppedBy(reason),
                lower_bound.unwrap_or(0)
            )?;
            write!(out, "{}", if path.is_some() { ". Meanwhile, " } else { "" })?;
        }
        Status::Found | Status::Failed => {}
    }
    if let Some(path) = path {
        write!(out, "{} move{}, {}", path.cost, if path.cost == 1 { "" } else { "s" }, summary.guarantee)?;
        write!(out, "{}{}", if path.cost == 0 { "" } else { ": " }, letters(path))?;
    }
    writeln!(out, " ({})", summary.work())
}
