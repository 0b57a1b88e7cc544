//! Published puzzles. The slow ones are checked by the benchmarks.

use libtest_mimic::Trial;
use sunward::puzzle::{Board, Puzzle};
use sunward_io::{Source, read_boards};

use crate::{rows, trial};

pub fn trials() -> Vec<Trial> {
    let check = |(name, count): (&'static str, usize)| {
        trial(format!("puzzles::{name}"), move |data| {
            let file = data.join(format!("puzzles/{name}.tsv"));
            let boards = read_boards(Source::open(&file).unwrap(), None).unwrap();
            let puzzle = Puzzle::new(Board::new(4, 4, &(0..16).collect::<Vec<_>>()).unwrap());
            assert!(boards.len() >= count);
            for (board, row) in boards.iter().zip(rows(&file)).take(count) {
                let path = puzzle.solve(board).unwrap().found().unwrap();
                assert_eq!((path.cost.to_string(), path.nodes.last()), (row[2].clone(), Some(puzzle.goal())));
            }
        })
    };
    [("korf100", 100), ("antipodes80", 1)].map(check).into()
}
