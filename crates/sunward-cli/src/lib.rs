//! The `sunward` command, as a function that its binary and the Python package both call.

mod args;
mod choice;
mod compare;
mod completions;
mod dialect;
mod draw;
mod grid;
mod info;
mod interrupt;
mod kth;
mod load;
mod map;
mod map_rules;
mod matrix;
mod network;
mod notes;
mod ordered;
mod output;
mod places;
mod prepare;
mod profile;
mod progress;
mod puzzle;
mod reach;
mod report;
mod route;
mod sheet;
mod tour;

use std::ffi::OsString;
use std::io::{self, Write};

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use report::Exit;

/// Best paths by heuristic search.
#[derive(Parser)]
#[command(name = "sunward", bin_name = "sunward", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str =
    "Exit status: 0 answered, 1 no solution exists, 2 bad input or usage, 3 stopped by a limit, 130 Ctrl-C.";

#[derive(Subcommand)]
enum Command {
    Route(route::Args),
    Reach(reach::Args),
    Grid(grid::Args),
    Tour(tour::Args),
    Prepare(prepare::Args),
    Matrix(matrix::Args),
    Load(load::Args),
    Info(info::Args),
    Profile(profile::Args),
    Kth(kth::Args),
    Puzzle(puzzle::Args),
    Completions(completions::Args),
}

/// Runs the command, and returns its exit status. The first argument is the program's name.
///
/// It owns the process: it may set a Ctrl-C handler and rayon's global pool, or exit.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = Cli::command().get_matches_from(reach::shield_positions(arguments));
    let is_json = |(_, flags): (_, &ArgMatches)| matches!(flags.try_get_one("json"), Ok(Some(&true)));
    notes::begin(matches.subcommand().is_some_and(is_json));
    dialect::begin();
    let result = match Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Command::Route(args) => route::run(&args),
        Command::Reach(args) => reach::run(&args),
        Command::Grid(args) => grid::run(&args),
        Command::Tour(args) => tour::run(&args),
        Command::Prepare(args) => prepare::run(&args),
        Command::Matrix(args) => matrix::run(&args),
        Command::Load(args) => load::run(&args),
        Command::Profile(args) => profile::run(&args),
        Command::Info(args) => info::run(&args),
        Command::Kth(args) => kth::run(&args),
        Command::Puzzle(args) => puzzle::run(&args),
        Command::Completions(args) => completions::run(&args, Cli::command()),
    };
    notes::tell();
    if result.is_ok() {
        notes::tell_attribution();
    }
    let exit = result.unwrap_or_else(|error| {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Answered;
        }
        notes::tell_regardless();
        // There is nowhere left to report a failure to write this.
        let _ = writeln!(io::stderr(), "error: {}", notes::describe(&error));
        Exit::BadInput
    });
    // Only a Rust program's own end flushes this.
    let _ = io::stdout().flush();
    // A script must see Ctrl-C even if it came too late to stop anything.
    if interrupt::happened() { Exit::Interrupted } else { exit }.code()
}
