//! Lists, alternatives, closures and tables on a prepared graph, each against a Dijkstra.

use std::hint::black_box;
use std::path::Path;

use anyhow::ensure;
use sunward::Graph;
use sunward::graph::{Changes, Route};

use crate::generate::Generator;
use crate::graphs::{BAY, Pair, Peer, queries, read};
use crate::measure::{Target, by_turns, heading, on_threads, row, verdict};

/// A Dijkstra follows each turn of so many queries.
const QUERIES_PER_TURN: usize = 10;

/// The mean seconds of `ask`, which gets a query's position, and of a Dijkstra.
fn beside_dijkstra<T>(peer: &Peer, pairs: &[Pair], mut ask: impl FnMut(usize) -> T) -> [f64; 2] {
    let turns = pairs.len() / QUERIES_PER_TURN;
    let mut ours =
        |turn| (0..QUERIES_PER_TURN).for_each(|query| drop(black_box(ask(turn * QUERIES_PER_TURN + query))));
    let [ours, theirs] = by_turns(turns, [&mut ours, &mut |turn| _ = peer.dijkstra(pairs[turn].0)]);
    [ours / (turns * QUERIES_PER_TURN) as f64, theirs / turns as f64]
}

/// Closes `count` roads, evenly spread along the shortest path.
fn closures(graph: &Graph<u64>, (from, to): Pair, count: usize) -> anyhow::Result<Changes<u64>> {
    let (usual, mut changes) = (graph.route(from, to).shortest()?.found()?, graph.changes());
    for step in (1..=count).map(|closure| closure * usual.edges.len() / (count + 1)) {
        changes.close_between(usual.nodes[step], usual.nodes[step + 1])?;
    }
    Ok(changes)
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    let plain = read(&data.join(BAY))?;
    let (bay, peer, pairs) = (plain.prepare()?, Peer::new(&plain), queries(data, "BAY", &plain)?);
    let route = |query: usize| bay.route(pairs[query].0, pairs[query].1);
    let report = |work: &str, [ours, theirs]: [f64; 2], target| row(work, ours, theirs, target);
    let built = |route: Route<u64>| Vec::from_iter(route.paths().take(100));
    heading();
    report(
        "100 loopless paths, built",
        beside_dijkstra(&peer, &pairs, |query| built(route(query))),
        Target::Share(0.05),
    );
    let costs = beside_dijkstra(&peer, &pairs, |query| route(query).paths().costs().nth(999));
    report("1,000 loopless paths, costs", costs, Target::Share(0.02));

    let [one, ten] = [1, 10].map(|count| {
        pairs.iter().map(|&pair| closures(&bay, pair, count)).collect::<anyhow::Result<Vec<_>>>()
    });
    let (one, ten) = (one?, ten?);
    let detours = beside_dijkstra(&peer, &pairs, |query| route(query).changes(&one[query]).shortest());
    report("one path, with the shortest one's middle road closed", detours, Target::None);
    let lists = beside_dijkstra(&peer, &pairs, |query| built(route(query).changes(&ten[query])));
    report("100 loopless paths, built, with 10 roads closed along the shortest", lists, Target::Share(0.04));

    for (graph, which, target) in [(&bay, "", Target::Share(0.05)), (&plain, ", unprepared", Target::None)] {
        let mut complete = 0;
        let times = beside_dijkstra(&peer, &pairs, |query| {
            let routes =
                graph.route(pairs[query].0, pairs[query].1).alternatives(3).and_then(|it| it.found());
            complete += usize::from(routes.is_ok_and(|routes| routes.len() == 3));
        });
        let wanted =
            if which.is_empty() { format!(" (195: {})", verdict(complete >= 195)) } else { String::new() };
        report(
            &format!("3 alternatives{which}: all found for {complete} of {}{wanted}", pairs.len()),
            times,
            target,
        );
    }

    let (sources, targets): (Vec<_>, Vec<_>) = Generator::new().any_pairs(&bay, 1000).into_iter().unzip();
    let table = || bay.matrix(&sources, &targets).solve();
    let times = on_threads(1, || {
        by_turns(9, [&mut |_| _ = black_box(table()), &mut |turn| _ = peer.dijkstra(sources[turn])])
    })?;
    ensure!(
        table()?.get(7, 9) == peer.bidirectional((sources[7], targets[9])).0,
        "petgraph disagrees with the table"
    );
    report("a table of 1,000 by 1,000", times.map(|total| total / 9.0), Target::Share(0.4));
    Ok(())
}
