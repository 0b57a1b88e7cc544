//! Limits and cancellation, on a search that would never end.

use std::time::Duration;

use sunward::search::Searcher;
use sunward::{Cancel, Error, Limits, Query, Reason, problem};

/// Why the search stopped and after how many expansions. `each` is called with every state expanded.
fn stop(limits: Limits, each: impl Fn(u64)) -> (Reason, u64) {
    let endless = problem::from_fn(|&n: &u64| {
        each(n);
        [(n + 1, 1u64)]
    });
    let outcome = Searcher::new().search(Query::new(endless, 0, |_| false).limits(limits)).unwrap();
    let expanded = outcome.stats().expanded;
    let Err(Error::Stopped(reason)) = outcome.found() else { panic!("it should have been stopped") };
    (reason, expanded)
}

#[test]
fn the_expansion_limit_is_exact() {
    for most in [0, 1, 255, 256, 257, 1000] {
        assert_eq!(stop(Limits::new().expansions(most), |_| ()), (Reason::Expansions, most));
    }
}

#[test]
fn the_memory_limit_stops_at_the_same_place_whatever_the_clock_says() {
    let plain = stop(Limits::new().memory(100_000), |_| ());
    assert!(plain.0 == Reason::Memory && (1_000..10_000).contains(&plain.1));
    assert_eq!(stop(Limits::new().memory(100_000).time(Duration::MAX), |_| ()), plain);
}

#[test]
fn the_time_limit_notices_slow_successors() {
    let (reason, expanded) =
        stop(Limits::new().time(Duration::from_millis(10)), |_| std::thread::sleep(Duration::from_millis(2)));
    assert!(reason == Reason::Time && expanded <= 10, "{expanded}");
}

#[test]
fn cancelling_stops_soon() {
    let cancel = Cancel::new();
    let (reason, expanded) = stop(Limits::new().cancel(&cancel), |n| {
        if n == 5000 {
            cancel.cancel();
        }
    });
    assert!(reason == Reason::Cancelled && (5000..=5256).contains(&expanded));
    assert_eq!(stop(Limits::new().cancel(&cancel), |_| ()), (Reason::Cancelled, 0));
}
