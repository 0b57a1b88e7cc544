//! Sliding puzzles.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use sunward::puzzle::{Algorithm, Board, Estimator, Move, Puzzle, PuzzlePath, TableSize, TableStore};
use sunward::{Cancel, Error, Guarantee, Limits, Outcome, Query, Reason, search};

use crate::reference::seeded;

const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];
const ESTIMATORS: [Estimator; 4] =
    [Estimator::Misplaced, Estimator::Manhattan, Estimator::LinearConflict, Estimator::Patterns];

fn board(text: &str) -> Board {
    text.parse().unwrap()
}

/// Solves, and checks by replaying the moves.
fn solve(puzzle: &Puzzle, start: &Board) -> PuzzlePath {
    let path = puzzle.solve(start).unwrap().found().unwrap();
    let end = path.edges.iter().fold(start.clone(), |board, &towards| board.after(towards).unwrap());
    assert_eq!((&end, path.nodes.last(), path.cost as usize), (puzzle.goal(), Some(&end), path.edges.len()));
    path
}

/// Every board that can reach the goal, with its distance, by breadth-first search.
fn distances(goal: &Board) -> HashMap<Board, u32> {
    let (mut distances, mut queue) =
        (HashMap::from([(goal.clone(), 0)]), VecDeque::from([(goal.clone(), 0)]));
    while let Some((board, distance)) = queue.pop_front() {
        for next in MOVES.iter().filter_map(|&towards| board.after(towards)) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back((next, distance + 1));
                distance + 1
            });
        }
    }
    distances
}

fn shuffled(width: usize, height: usize) -> impl Strategy<Value = Board> {
    Just((0..(width * height) as u8).collect::<Vec<_>>())
        .prop_shuffle()
        .prop_map(move |tiles| Board::new(width, height, &tiles).unwrap())
}

/// A goal of one of these sizes, and boards that are a random walk away from it.
fn scrambles(sizes: &'static [(usize, usize)], steps: usize) -> impl Strategy<Value = (Board, Vec<Board>)> {
    let goals = prop::sample::select(sizes).prop_flat_map(|(width, height)| shuffled(width, height));
    (goals, prop::collection::vec(prop::collection::vec(0..4usize, steps), 6)).prop_map(|(goal, walks)| {
        let follow = |walk: &Vec<usize>| {
            walk.iter().fold(goal.clone(), |board, &way| board.after(MOVES[way]).unwrap_or(board))
        };
        let boards = walks.iter().map(follow).collect();
        (goal, boards)
    })
}

#[test]
fn every_eight_puzzle_has_its_known_length() {
    let puzzle = Puzzle::new(board("123804765"));
    assert_eq!(
        ["283104765", "627143508", "215470863"].map(|text| solve(&puzzle, &board(text)).cost),
        [4, 21, 19]
    );
    let all = distances(puzzle.goal());
    assert!(all.iter().all(|(board, &distance)| solve(&puzzle, board).cost == distance));
    assert_eq!((all.len(), all.values().sum::<u32>(), all.values().max()), (181_440, 3_901_468, Some(&30)));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn small_boards_agree_with_breadth_first_search(
        boards in prop::sample::select(&[(1, 1), (1, 4), (3, 1), (2, 2), (3, 2), (2, 3), (4, 2), (2, 4)][..])
            .prop_flat_map(|(width, height)| prop::collection::vec(shuffled(width, height), 8))
    ) {
        let known = distances(&boards[0]);
        for algorithm in [Algorithm::IdaStar, Algorithm::AStar] {
            for estimator in ESTIMATORS {
                let puzzle = Puzzle::new(boards[0].clone()).algorithm(algorithm).heuristic(estimator);
                for board in &boards {
                    match known.get(board) {
                        Some(&distance) => prop_assert_eq!(solve(&puzzle, board).cost, distance),
                        None => prop_assert_eq!(puzzle.solve(board).unwrap().found(), Err(Error::Unreachable)),
                    }
                }
            }
        }
    }

    #[test]
    fn the_quick_method_solves_any_size(
        (goal, start) in (2..=10usize, 2..=10usize).prop_flat_map(|(width, height)| (shuffled(width, height), shuffled(width, height)))
    ) {
        let puzzle = Puzzle::new(goal.clone()).algorithm(if goal.tiles().len() > 25 { Algorithm::Auto } else { Algorithm::Quick });
        let swapped: Vec<u8> = start.tiles().iter().map(|&tile| if tile == 1 || tile == 2 { 3 - tile } else { tile }).collect();
        let swapped = Board::new(goal.width(), goal.height(), &swapped).unwrap();
        prop_assert_ne!(start.can_reach(&goal), swapped.can_reach(&goal));
        let start = if start.can_reach(&goal) { start } else { swapped };
        prop_assert_eq!(puzzle.solve(&start).unwrap().guarantee(), Guarantee::None);
        prop_assert!(solve(&puzzle, &start).cost < 4000);
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    /// Several patterns, any place for the blank, and mirror images.
    #[test]
    fn tables_give_the_same_moves_as_the_plain_search((goal, boards) in scrambles(&[(5, 5), (4, 3), (2, 5), (6, 4)], 150)) {
        let [tables, conflicts, plain] = [
            (Algorithm::IdaStar, Estimator::Patterns),
            (Algorithm::IdaStar, Estimator::LinearConflict),
            (Algorithm::AStar, Estimator::Manhattan),
        ]
        .map(|(algorithm, estimator)| Puzzle::new(goal.clone()).algorithm(algorithm).heuristic(estimator).max_cost(38));
        for board in &boards {
            let [by_tables, by_conflicts, by_plain] = [&tables, &conflicts, &plain].map(|puzzle| puzzle.solve(board).unwrap().found());
            prop_assert_eq!(&by_tables, &by_conflicts);
            prop_assert_eq!(by_tables.map(|path| path.cost), by_plain.map(|path| path.cost));
        }
    }
}

/// Far beyond the trial without tables.
const HARD: &str = "0 12 9 13 / 15 11 10 14 / 7 8 5 6 / 4 3 2 1";
const MEDIUM: &str = "14 4 6 3 / 13 1 0 8 / 11 15 2 7 / 9 12 5 10";

fn solvable_goal(start: &Board) -> Board {
    let goals = [Board::ordered(4, 4).unwrap(), board("2 1 3 4 5 6 7 8 9 10 11 12 13 14 15 0")];
    goals.into_iter().find(|goal| start.can_reach(goal)).unwrap()
}

#[test]
fn threads_do_not_change_the_answer() {
    let start = board(MEDIUM);
    let puzzle = Puzzle::new(solvable_goal(&start)).heuristic(Estimator::Manhattan).threads(3);
    let together = puzzle.solve(&start).unwrap();
    assert!(together.stats().expanded > 100_000, "too easy to be split: {:?}", together.stats());
    assert_eq!(together.found().unwrap(), solve(&puzzle.threads(1), &start));
}

#[test]
fn a_stopped_search_gives_a_quick_solution_and_a_bound() {
    let start = board(HARD);
    let puzzle = Puzzle::new(solvable_goal(&start))
        .tables(TableSize::None)
        .threads(1)
        .limits(Limits::new().expansions(5000));
    let Outcome::Stopped { reason, best: Some(path), lower_bound: Some(bound), stats, .. } =
        puzzle.solve(&start).unwrap()
    else {
        panic!("it should have been stopped")
    };
    assert_eq!((reason, stats.expanded, path.nodes.last()), (Reason::Expansions, 5000, Some(puzzle.goal())));
    assert!((50..=80).contains(&bound));

    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(
        Puzzle::new(start).limits(Limits::new().cancel(&cancel)).fetch_tables(),
        Err(Error::Stopped(Reason::Cancelled))
    );
}

#[derive(Default)]
struct Shelf {
    tables: Mutex<HashMap<String, Vec<u64>>>,
    loads: AtomicUsize,
}

impl TableStore for Shelf {
    fn load(&self, key: &str, words: &mut [u64]) -> bool {
        self.loads.fetch_add(1, Ordering::Relaxed);
        self.tables.lock().unwrap().get(key).map(|saved| words.copy_from_slice(saved)).is_some()
    }

    fn save(&self, key: &str, words: &[u64]) {
        assert!(
            self.tables.lock().unwrap().insert(key.into(), words.into()).is_none(),
            "{key} was built twice"
        );
    }
}

#[test]
fn easy_boards_fetch_no_tables_and_mirrored_goals_share_them() {
    let shelf = Arc::new(Shelf::default());
    let start = board(MEDIUM);
    solve(&Puzzle::new(solvable_goal(&start)).store(shelf.clone()), &start);
    assert_eq!(shelf.loads.load(Ordering::Relaxed), 0);

    for goal in ["123 456 780", "012 345 678", "870 654 321"] {
        Puzzle::new(board(goal)).store(shelf.clone()).fetch_tables().unwrap();
    }
    assert_eq!((shelf.loads.load(Ordering::Relaxed), shelf.tables.lock().unwrap().len()), (3, 1));
}

#[test]
fn boards_are_read_as_people_type_them() {
    let expected = Board::new(3, 3, &[2, 8, 3, 1, 0, 4, 7, 6, 5]).unwrap();
    for text in [
        "283104765",
        "283/1_4/765",
        "283 1x4 765",
        "2,8,3,1,X,4,7,6,5",
        "2 8 3\r\n1 . 4\r\n\r\n7 6 5\r\n",
        "[[2, 8, 3], [1, 0, 4], [7, 6, 5]]",
        "2/8/3/1/0/4/7/6/5",
        &expected.to_string(),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text:?}");
    }
    for (text, size) in [("1 2 3, 4 5 0", None), ("123/450", None), ("123450", Some((3, 2)))] {
        assert_eq!(Board::parse(text, size), Board::ordered(3, 2), "{text:?}");
    }
    for (text, beginning) in [
        ("283104755", "tile 5 is repeated and tile 6 is missing"),
        ("123456789", "tile 9 is too high and the blank is missing"),
        ("28310476", "tile 5 may be missing; 8 cells make no square"),
        ("1 2 3 / 4 0", "row 2 has 2 tiles, but row 1 has 3"),
        ("1 2 three 0", "\"three\" is not a tile"),
        ("1234567891011121314150", "\"1234567891011121314150\" is not a tile"),
        (" ", "the board has no tiles"),
        (&"1 ".repeat(121), "the board has more than 100 tiles"),
    ] {
        let message = text.parse::<Board>().unwrap_err().to_string();
        assert!(message.starts_with(beginning), "{text:?} gave: {message}");
    }
}

#[test]
fn the_audit_catches_a_counted_blank_far_from_the_goal() {
    let (start, goal) = (board("867 254 301"), Board::ordered(3, 3).unwrap());
    let audit = |counts_blank: bool| {
        let misplaced = |board: &Board| {
            board
                .tiles()
                .iter()
                .zip(goal.tiles())
                .filter(|&(a, b)| a != b && (counts_blank || *a != 0))
                .count() as u32
        };
        search::audit(
            Query::between(Puzzle::new(goal.clone()), start.clone(), goal.clone()).heuristic(misplaced),
            20_000,
        )
        .unwrap()
    };
    let slip = audit(true);
    assert!(slip.to_string().starts_with("Not admissible") && slip.inconsistency.is_some());
    assert_eq!(slip.overestimate.map(|fault| (fault.estimate, fault.path.cost)), Some((Some(2), 1)));
    assert!(
        audit(false)
            .to_string()
            .starts_with("Admissible where checked.\nConsistent where checked.\nCovered part of the space")
    );
}

#[test]
fn a_shared_puzzle_builds_its_tables_inside_rayon_jobs() {
    use rayon::prelude::*;
    let puzzle = Puzzle::new(Board::ordered(4, 3).unwrap()).heuristic(Estimator::Patterns);
    let start: Board = "1 2 3 4 / 5 6 0 8 / 9 10 7 11".parse().unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let costs: Vec<u32> =
        pool.install(|| (0..200).into_par_iter().map(|_| solve(&puzzle, &start).cost).collect());
    assert_eq!(costs, [2; 200]);
}

#[test]
fn the_quick_method_claims_only_what_it_knows() {
    let start: Board = "867 254 301".parse().unwrap();
    let quick =
        |ceiling| Puzzle::new(Board::ordered(3, 3).unwrap()).algorithm(Algorithm::Quick).max_cost(ceiling);
    assert_eq!(quick(29).solve(&start).unwrap().found(), Err(Error::Stopped(Reason::GaveUp)));
    assert_eq!(quick(5).solve(&start).unwrap().found(), Err(Error::Stopped(Reason::Cost)));
    let solved = Board::ordered(9, 9).unwrap();
    assert_eq!(Puzzle::new(solved.clone()).solve(&solved).unwrap().guarantee(), Guarantee::Optimal);
}

#[test]
fn a_board_reads_back_from_debug_and_from_braces() {
    let board: Board = "{{1, 2, 3}, {4, 5, 0}}".parse().unwrap();
    assert_eq!(format!("{board:?}"), "[1 2 3 / 4 5 0]");
    assert_eq!(format!("{board:?}").parse(), Ok(board));
}
