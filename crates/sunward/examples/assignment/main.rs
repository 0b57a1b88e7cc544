//! Solves a quadratic assignment problem by annealing, by ants and by genetic search.
//!
//! `cargo run --release --example assignment -- [QAPLIB_FILE [SECONDS]]`

mod problem;

use std::time::Duration;

use problem::{Assignment, METHODS};
use sunward::Limits;

/// Five workshops, the trips between them in a day, and the metres between five halls.
const WORKSHOPS: &str = "5
    0 9 0 2 4   1 0 7 0 0   3 0 0 8 1   0 5 2 0 6   7 0 0 1 0
    0 20 45 70 30   20 0 25 50 40   45 25 0 25 65   70 50 25 0 55   30 40 65 55 0";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = std::env::args().skip(1);
    let text = args.next().map_or(Ok(WORKSHOPS.into()), std::fs::read_to_string)?;
    let time = Duration::try_from_secs_f64(args.next().map_or(Ok(1.0), |seconds| seconds.parse())?)?;
    let problem =
        Assignment::parse(&text).ok_or("expected a size n, and then two matrices of n by n numbers")?;
    for method in METHODS {
        let solution = problem.solve(method, Limits::new().time(time), 1)?;
        println!("{method}: cost {}, sites {:?}", solution.cost, solution.best);
    }
    Ok(())
}

#[test]
fn each_method_matches_brute_force() {
    use sunward::optimize::{Annealing, Breeding, seeded};

    let problem = &Assignment::parse(WORKSHOPS).unwrap();
    let tuples =
        (0..5usize.pow(5)).map(|code| Vec::from_iter((0..5).map(|digit| code / 5usize.pow(digit) % 5)));
    let orders = tuples.filter(|sites| (0..5).all(|site| sites.contains(&site)));
    let least = orders.map(|sites| Breeding::cost(&problem, &sites)).fold(f64::INFINITY, f64::min);
    let limits = Limits::new().expansions(2_000);
    for method in METHODS {
        assert_eq!(problem.solve(method, limits.clone(), 1).unwrap().cost, least, "{method}");
    }
    assert!(Annealing::new(problem, (0..5).collect()).checked().limits(limits).run(&mut seeded(1)).is_ok());
}
