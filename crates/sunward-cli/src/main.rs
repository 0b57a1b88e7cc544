//! The `sunward` command.

mod args;
mod grid;
mod info;
mod interrupt;
mod kth;
mod map;
mod matrix;
mod network;
mod ordered;
mod prepare;
mod progress;
mod puzzle;
mod report;
mod route;
mod sheet;
mod tour;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use report::Exit;

/// Best paths by heuristic search.
#[derive(Parser)]
#[command(name = "sunward", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str =
    "Exit status: 0 answered, 1 no solution exists, 2 bad input or usage, 3 stopped by a limit, 130 Ctrl-C.";

#[derive(Subcommand)]
enum Command {
    Route(route::Args),
    Grid(grid::Args),
    Tour(tour::Args),
    Prepare(prepare::Args),
    Matrix(matrix::Args),
    Info(info::Args),
    Kth(kth::Args),
    Puzzle(puzzle::Args),
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Route(args) => route::run(&args),
        Command::Grid(args) => grid::run(&args),
        Command::Tour(args) => tour::run(&args),
        Command::Prepare(args) => prepare::run(&args),
        Command::Matrix(args) => matrix::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Kth(args) => kth::run(&args),
        Command::Puzzle(args) => puzzle::run(&args),
    };
    let exit = result.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Answered;
        }
        // There is nowhere left to report a failure to write this.
        let _ = writeln!(io::stderr(), "error: {error:#}");
        Exit::BadInput
    });
    ExitCode::from(exit.code())
}
