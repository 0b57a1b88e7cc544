//! TSPLIB's problems, optima and optimal tours.

use std::path::Path;

use libtest_mimic::Trial;
use sunward::Limits;
use sunward::tour::{Method, Stops};
use sunward_io::{AnyStops, Source, StopsOptions, read_stops, write_tour};

use crate::{rows, trial};

const FOLDER: &str = "tours/tsplib";

/// Each problem's name, stops and optimum.
fn problems(data: &Path) -> impl Iterator<Item = (String, Stops<u64>, u64)> {
    rows(&data.join(FOLDER).join("optima.tsv")).into_iter().map(|row| {
        let files =
            ["tsp", "atsp"].map(|extension| data.join(FOLDER).join(&row[0]).with_extension(extension));
        let source = Source::open(files.iter().find(|file| file.exists()).unwrap()).unwrap();
        let AnyStops::Integer(stops) = read_stops(source, &StopsOptions::new()).unwrap().stops else {
            panic!("{} has whole distances", row[0]);
        };
        assert_eq!(
            (stops.stop_count().to_string(), stops.is_symmetric()),
            (row[1].clone(), files[0].exists())
        );
        (row[0].clone(), stops, row[2].parse().unwrap())
    })
}

/// The cost of a `.tour`, which must visit each stop once.
fn cost_of(tour: &str, stops: &Stops<u64>) -> u64 {
    let numbers =
        tour.split_once("TOUR_SECTION").unwrap().1.split_whitespace().take_while(|&word| word != "-1");
    let mut order = Vec::from_iter(numbers.map(|number| number.parse::<usize>().unwrap() - 1));
    let legs = order.iter().zip(order.iter().cycle().skip(1));
    let cost = legs.map(|(&from, &to)| stops.cost(from, to).unwrap()).sum();
    order.sort_unstable();
    assert!(order.into_iter().eq(0..stops.stop_count()));
    cost
}

fn optimal_tours(data: &Path) {
    let mut checked = 0;
    for (name, stops, optimum) in problems(data) {
        if let Ok(tour) = std::fs::read_to_string(data.join(FOLDER).join(format!("{name}.opt.tour"))) {
            assert_eq!(cost_of(&tour, &stops), optimum, "{name}");
            checked += 1;
        }
    }
    assert!(checked >= 15);
}

fn fixed_edges(data: &Path) {
    let source = Source::open(data.join(FOLDER).join("linhp318.tsp")).unwrap();
    let error = read_stops(source, &StopsOptions::new()).unwrap_err();
    assert!(error.to_string().contains("FIXED_EDGES_SECTION is not supported"), "{error}");
}

/// Problems of up to `most` stops must be solved to their optimum.
fn small_problems(data: &Path, method: Method, most: usize, steps: u64) {
    for (name, stops, optimum) in problems(data).filter(|(_, stops, _)| stops.stop_count() <= most) {
        let query = stops.tour().method(method).limits(Limits::new().expansions(steps));
        let mut written = Vec::new();
        write_tour(&mut written, &name, &query.solve().unwrap().found().unwrap()).unwrap();
        assert_eq!(cost_of(str::from_utf8(&written).unwrap(), &stops), optimum, "{name}");
    }
}

pub fn trials() -> Vec<Trial> {
    let budgets = [
        (Method::Auto, 53, 50_000),
        (Method::Anneal, 29, 10_000),
        (Method::Ants, 29, 2_000),
        (Method::Genetic, 29, 20_000),
    ];
    let solved = budgets.map(|(method, most, steps)| {
        let name = format!("tours::small_problems::{method:?}").to_lowercase();
        trial(name, move |data| small_problems(data, method, most, steps))
    });
    let read = [trial("tours::optimal_tours", optimal_tours), trial("tours::fixed_edges", fixed_edges)];
    read.into_iter().chain(solved).collect()
}
