//! Sorting a stack of pancakes with the fewest flips of its top, by several searches.
//!
//! `cargo run --release -p sunward --example pancakes`

use sunward::search::{self, Searcher};
use sunward::{Error, Outcome, Path, Query, problem};

const COUNT: usize = 16;

/// Sizes from the top down.
type Stack = [u8; COUNT];

fn flips(&stack: &Stack) -> impl Iterator<Item = (Stack, u32)> + use<> {
    (2..=COUNT).map(move |depth| {
        let mut flipped = stack;
        flipped[..depth].reverse();
        (flipped, 1)
    })
}

/// Neighbours that are not next in size, the plate included. A flip mends at most one.
fn gaps(stack: &Stack) -> u32 {
    let below = stack[1..].iter().copied().chain([COUNT as u8]);
    stack.iter().zip(below).filter(|&(&upper, lower)| upper.abs_diff(lower) > 1).count() as u32
}

fn show(name: &str, outcome: Outcome<Path<Stack, u32>, u32>) -> Result<u32, Error> {
    let (guarantee, expanded) = (outcome.guarantee(), outcome.stats().expanded);
    let cost = outcome.found()?.cost;
    println!("{name:8} {cost} flips, {guarantee}, {expanded} expanded");
    Ok(cost)
}

fn main() -> Result<(), Error> {
    let start: Stack = [9, 2, 14, 6, 0, 11, 4, 15, 7, 12, 1, 10, 5, 13, 3, 8];
    let query = || {
        Query::between(problem::from_fn(flips), start, std::array::from_fn(|size| size as u8)).heuristic(gaps)
    };

    let least = show("A*", Searcher::new().search(query())?)?;
    assert_eq!(show("IDA*", search::ida_star(query())?)?, least);
    show("beam", search::beam(query(), 3)?)?;
    for outcome in search::anytime(query(), 3.0)? {
        show("anytime", outcome?)?;
    }
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
