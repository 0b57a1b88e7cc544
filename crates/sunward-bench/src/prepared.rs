//! Prepared graphs, against fast_paths and petgraph.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use fast_paths::FastGraph;
use rand::Rng;
use sunward::Graph;
use sunward::graph::NodeId;
use sunward_io::GraphFile;

use crate::generate::Generator;
use crate::graphs::{BAY, Pair, Peer, mean_dijkstra, one_path, queries, read};
use crate::measure::{
    Target, heading, in_own_process, mean, median, on_threads, peak_memory, row, seconds, timed,
};
use crate::shapes::{SIDE, TENFOLD_SIDE};

pub const OPEN_PROBE: &str = "probe-open";
pub const GROWTH_PROBE: &str = "probe-growth";

/// The graph's index in fast_paths, and the seconds that making it took.
fn fast_paths_index(graph: &Graph<u64>) -> (FastGraph, f64) {
    let mut input = fast_paths::InputGraph::new();
    for edge in graph.edges() {
        input.add_edge(edge.from.index(), edge.to.index(), edge.weight as usize);
    }
    input.freeze();
    timed(|| fast_paths::prepare(&input))
}

fn mean_seconds<T>(pairs: &[Pair], mut ask: impl FnMut(NodeId, NodeId) -> T) -> f64 {
    mean(&pairs.iter().map(|&(from, to)| timed(|| ask(from, to)).1).collect::<Vec<_>>())
}

/// The mean seconds of our path and of fast_paths', each straight after it has answered `warm_up`. Both unpack
/// the path into the graph's own nodes and reuse their search memory, and they must agree on every cost.
fn against_fast_paths(
    graph: &Graph<u64>,
    index: &FastGraph,
    [pairs, warm_up]: [&[Pair]; 2],
) -> anyhow::Result<(f64, f64)> {
    let mut calculator = fast_paths::create_calculator(index);
    let mut theirs = |from: NodeId, to: NodeId| calculator.calc_path(index, from.index(), to.index());
    let ours = |from: NodeId, to: NodeId| graph.route(from, to).shortest();
    mean_seconds(warm_up, ours);
    let our_time = mean_seconds(pairs, ours);
    mean_seconds(warm_up, &mut theirs);
    let their_time = mean_seconds(pairs, &mut theirs);
    for &(from, to) in pairs {
        let their_cost = theirs(from, to).map(|path| path.get_weight() as u64);
        let our_cost = ours(from, to)?.found().ok().map(|path| path.cost);
        ensure!(our_cost == their_cost, "fast_paths disagrees on {:?}", (from, to));
    }
    Ok((our_time, their_time))
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    let plain = read(&data.join(BAY))?;
    let (peer, pairs) = (Peer::new(&plain), queries(data, "BAY", &plain)?);
    let (index, theirs) = fast_paths_index(&plain);
    let one_thread = on_threads(1, || timed(|| plain.prepare()).1)?;
    let (bay, two_threads) = on_threads(2, || timed(|| plain.prepare()))?;
    let bay = bay?;
    heading();
    row("preparation, one thread, against fast_paths", one_thread, theirs, Target::Speed);
    row("preparation, two threads, against fast_paths on one", two_threads, theirs, Target::Faster(2.5));

    let (first, bidirectional) = one_path(&bay, &peer, &pairs)?;
    let mut random = Generator::new().random;
    let nodes: Vec<_> =
        (0..40_000).map(|_| NodeId::new(random.random_range(0..bay.node_count() as u32))).collect();
    let others: Vec<Pair> = nodes.chunks(2).map(|pair| (pair[0], pair[1])).collect();
    let (ours, theirs) = against_fast_paths(&bay, &index, [&pairs, &others])?;
    row("one path, against fast_paths, each after 20,000 other queries", ours, theirs, Target::Speed);
    row(
        "one path, against `bidirectional_dijkstra` with no index, as the first queries of each",
        first,
        bidirectional,
        Target::Faster(700.0),
    );

    let dijkstra = mean_dijkstra(&peer, &pairs);
    let loopless = mean_seconds(&pairs, |from, to| bay.route(from, to).paths().take(100).collect::<Vec<_>>());
    row("100 loopless paths, built", loopless, dijkstra, Target::Share(0.05));
    for (graph, which, target) in [(&bay, "", Target::Share(0.1)), (&plain, ", unprepared", Target::None)] {
        let ask =
            |&(from, to): &Pair| timed(|| graph.route(from, to).alternatives(3).and_then(|it| it.found()));
        let (answers, times): (Vec<_>, Vec<_>) = pairs.iter().map(ask).unzip();
        let complete = answers.iter().flatten().filter(|routes| routes.len() == 3).count();
        row(
            &format!("3 alternatives{which}: all found for {complete} of {}", pairs.len()),
            mean(&times),
            dijkstra,
            target,
        );
    }
    let detour = |&(from, to): &Pair| -> anyhow::Result<f64> {
        let (usual, mut changes) = (bay.route(from, to).shortest()?.found()?, bay.changes());
        changes.close_node(usual.nodes[usual.nodes.len() / 2])?;
        Ok(timed(|| bay.route(from, to).changes(&changes).shortest()).1)
    };
    let detours = pairs.iter().map(detour).collect::<anyhow::Result<Vec<_>>>()?;
    row("one path, with the shortest one's middle node closed", mean(&detours), dijkstra, Target::None);
    let (matrix, table) = on_threads(1, || timed(|| bay.matrix(&nodes[..1000], &nodes[1000..2000]).solve()))?;
    ensure!(
        matrix?.get(7, 9) == peer.bidirectional((nodes[7], nodes[1009])).0,
        "petgraph disagrees with the table"
    );
    row("a table of 1,000 by 1,000", table, dijkstra, Target::Share(3.0));

    let file = tempfile::NamedTempFile::new()?;
    GraphFile::new(bay).save(file.path())?;
    let path = file.path().to_str().context("the temporary folder's name is not text")?;
    let whole = |&(from, to): &Pair| {
        let (printed, seconds) =
            timed(|| in_own_process(&[OPEN_PROBE, path, &from.index().to_string(), &to.index().to_string()]));
        printed.map(|_| seconds)
    };
    let processes = pairs[..21].iter().map(whole).collect::<anyhow::Result<_>>()?;
    row("a whole process: open the file, find one path", median(processes), dijkstra, Target::Share(0.5));
    Ok(())
}

/// Prints the cost of one path in a prepared file.
pub fn open_probe(file: &Path, from: &str, to: &str) -> anyhow::Result<()> {
    let path = read(file)?.route(NodeId::new(from.parse()?), NodeId::new(to.parse()?)).shortest()?.found()?;
    println!("{}", path.cost);
    Ok(())
}

pub fn growth(_: &Path) -> anyhow::Result<()> {
    println!(
        "| nodes | preparation | for each node | peak memory for each node | one path |\n|---|---|---|---|---|"
    );
    for side in [SIDE, (SIDE * TENFOLD_SIDE).isqrt(), TENFOLD_SIDE] {
        let [time, query, memory] = in_own_process(&[GROWTH_PROBE, &side.to_string()])?[..] else {
            bail!("this system does not tell a process's peak memory");
        };
        let nodes = f64::from(side * side);
        println!(
            "| {nodes} | {} | {} | {:.0} bytes | {} |",
            seconds(time),
            seconds(time / nodes),
            memory / nodes,
            seconds(query)
        );
    }
    Ok(())
}

/// Prints the seconds that preparing generated roads takes, those of a query, and the peak memory.
pub fn growth_probe(side: &str) -> anyhow::Result<()> {
    let mut make = Generator::new();
    make.roads(side.parse()?);
    let graph = make.finish()?;
    let (prepared, time) = on_threads(2, || timed(|| graph.prepare()))?;
    let (prepared, peak) = (prepared?, peak_memory());
    println!(
        "{time} {}",
        mean_seconds(&make.pairs(&prepared, 2000), |from, to| prepared.route(from, to).shortest())
    );
    peak.into_iter().for_each(|peak| println!("{peak}"));
    Ok(())
}
