//! What can pass between threads, and the threads themselves.

use std::cell::Cell;
use std::fmt::Debug;

use sunward::search::{Dense, Hashed, Searcher};
use sunward::{Error, Threads, graph, grid, puzzle, tour};

#[test]
fn public_types_are_send_and_sync() {
    fn check<T: Send + Sync + Debug>() {}
    macro_rules! check_all {
        ($($type:ty),* $(,)?) => { $(check::<$type>();)* };
    }
    check_all!(
        Error,
        sunward::Limits,
        sunward::Meter,
        sunward::Note,
        Threads,
        Searcher<Hashed<u8, u8>>,
        Searcher<Dense<u8>>,
        graph::Graph<f64>,
        graph::Route<u64>,
        graph::Paths<u64>,
        graph::Changes<u64>,
        graph::Reach<u64>,
        graph::ReachQuery<u64>,
        graph::Dag,
        graph::MatrixQuery<u64>,
        graph::Matrix<u64>,
        graph::Snapper<u64>,
        grid::Grid,
        grid::Run,
        grid::Field,
        puzzle::Puzzle,
        tour::Stops<u64>,
        tour::Tour<u64>,
    );
}

#[test]
fn work_runs_on_as_many_threads_as_were_asked_for() {
    assert_eq!(Threads::new(Some(3)).unwrap().run(rayon::current_num_threads), 3);
    let all_here = std::sync::Barrier::new(3);
    assert_eq!(Threads::on_each(3, || all_here.wait()).len(), 3);
    assert!(matches!(Threads::new(Some(0)), Err(Error::Invalid(_))));
}

#[test]
fn a_waiting_rayon_thread_takes_no_other_job() {
    use rayon::prelude::*;
    thread_local!(static IS_WAITING: Cell<bool> = const { Cell::new(false) });
    let (outer, inner) = (Threads::new(Some(3)).unwrap(), Threads::new(Some(3)).unwrap());
    let began_inside_another = |_: &u32| {
        let was_waiting = IS_WAITING.replace(true);
        inner.run(|| ());
        IS_WAITING.set(was_waiting);
        was_waiting
    };
    let jobs = (0..3000u32).into_par_iter().with_max_len(1);
    assert_eq!(outer.run(|| jobs.filter(began_inside_another).count()), 0);
}

#[test]
fn one_thread_can_give_work_to_itself() {
    let threads = Threads::new(Some(1)).unwrap();
    assert_eq!(threads.run(|| threads.run(|| 7)), 7);
}
