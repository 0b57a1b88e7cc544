//! Prepared graphs, against fast_paths and petgraph.

use std::hint::black_box;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, bail, ensure};
use fast_paths::FastGraph;
use sunward::graph::NodeId;
use sunward::{Cost, Graph};
use sunward_io::{AnyGraph, GraphFile, GraphOptions, Source, read_graph};

use crate::generate::Generator;
use crate::graphs::{BAY, Pair, Peer, mean_dijkstra, one_path, queries, read};
use crate::measure::{
    Target, amount_row, by_turns, heading, in_own_process, median, on_threads, peak_memory, row, seconds,
    timed,
};
use crate::shapes::{SIDE, TENFOLD_SIDE};

pub const FIRST_PROBE: &str = "probe-first-paths";
pub const GROWTH_PROBE: &str = "probe-growth";
/// Makes this program the command.
pub const COMMAND: &str = "sunward";
const PAIRS: usize = 20_000;
const PAIRS_PER_TURN: usize = 2000;

/// The graph's index in fast_paths, and the seconds that making it took. It would drop an edge of weight 0, so that gets 1.
fn fast_paths_index(graph: &Graph<u64>) -> (FastGraph, f64) {
    let mut input = fast_paths::InputGraph::new();
    for edge in graph.edges().iter().filter(|edge| edge.from != edge.to) {
        input.add_edge(edge.from.index(), edge.to.index(), edge.weight.max(1) as usize);
    }
    input.freeze();
    timed(|| fast_paths::prepare(&input))
}

fn mean_seconds<T>(pairs: &[Pair], mut ask: impl FnMut(NodeId, NodeId) -> T) -> f64 {
    timed(|| pairs.iter().for_each(|&(from, to)| drop(black_box(ask(from, to))))).1 / pairs.len() as f64
}

/// The mean seconds of fast_paths' path, of ours, and of our cost alone. Both unpack the path into the graph's own
/// nodes, and reuse their search memory.
fn against_fast_paths<W: Cost>(graph: &Graph<W>, index: &FastGraph, pairs: &[Pair]) -> [f64; 3] {
    let (mut calculator, turns) =
        (fast_paths::create_calculator(index), Vec::from_iter(pairs.chunks(PAIRS_PER_TURN)));
    let mut theirs =
        |turn: usize| _ = mean_seconds(turns[turn], |a, b| calculator.calc_path(index, a.index(), b.index()));
    let mut path = |turn: usize| _ = mean_seconds(turns[turn], |from, to| graph.route(from, to).shortest());
    // Not the pairs that have just been answered, whose memory is in the cache.
    let mut cost =
        |turn: usize| _ = mean_seconds(turns[(turn + 1) % turns.len()], |a, b| graph.route(a, b).cost());
    by_turns(1, [&mut theirs, &mut path, &mut cost]);
    by_turns(turns.len(), [&mut theirs, &mut path, &mut cost]).map(|total| total / pairs.len() as f64)
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    let plain = read(&data.join(BAY))?;
    let prepare = |threads| on_threads(threads, || timed(|| plain.prepare()).1);
    let before = [prepare(1)?, prepare(2)?];
    let (index, theirs) = fast_paths_index(&plain);
    heading();
    for (threads, before) in (1..).zip(before) {
        let work = format!("preparation on {threads} of our threads, against fast_paths on one");
        row(&work, before.midpoint(prepare(threads)?), theirs, Target::Faster(6.0));
    }
    let bay = plain.prepare()?;
    let (peer, known) = (Peer::new(&plain), queries(data, "BAY", &plain)?);
    let (first, bidirectional) = one_path(&bay, &peer, &known)?;

    let (pairs, mut calculator) =
        (Generator::new().any_pairs(&bay, PAIRS), fast_paths::create_calculator(&index));
    let [fast_paths, path, cost] = against_fast_paths(&bay, &index, &pairs);
    for &(from, to) in &pairs {
        let theirs =
            calculator.calc_path(&index, from.index(), to.index()).map(|path| path.get_weight() as u64);
        let route = bay.route(from, to);
        let ours = [route.clone().shortest()?.found().ok().map(|path| path.cost), route.cost()?.found().ok()];
        ensure!(ours == [theirs; 2], "fast_paths disagrees on {:?}", (from, to));
    }
    row("one path, against fast_paths'", path, fast_paths, Target::Faster(4.0));
    row("the cost alone, against fast_paths' path", cost, fast_paths, Target::Faster(12.0));
    row(
        "one path, against `bidirectional_dijkstra` with no index",
        first,
        bidirectional,
        Target::Faster(700.0),
    );

    let folder = tempfile::tempdir()?;
    let [file, trips] = ["bay.sunward", "trips.csv"].map(|name| folder.path().join(name));
    let mut rows = std::io::BufWriter::new(std::fs::File::create(&trips)?);
    let name = |node| bay.names().get(node).unwrap_or_default();
    writeln!(rows, "from,to")?;
    pairs.iter().try_for_each(|&(from, to)| writeln!(rows, "{},{}", name(from), name(to)))?;
    rows.flush()?;
    GraphFile::new(bay).save(&file)?;
    amount_row("the file", file.metadata()?.len() as f64 / 1e6, "MB", 55.0);
    let text = file.to_str().context("the temporary folder's name is not text")?;

    let mut probes =
        (0..9).map(|_| in_own_process(&[FIRST_PROBE, text])).collect::<anyhow::Result<Vec<_>>>()?;
    probes.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    row(
        "a process's first 200 paths, against its later ones",
        probes[4][0],
        probes[4][1],
        Target::Share(1.3),
    );

    let mut batch = Command::new(std::env::current_exe()?);
    batch
        .args([COMMAND, "route", text, "--json", "--threads", "1", "--queries"])
        .arg(&trips)
        .stdout(Stdio::null());
    let mut is_answered = true;
    let mut ours = |_| is_answered &= batch.status().is_ok_and(|status| status.success());
    let mut theirs = |_| _ = mean_seconds(&pairs, |a, b| calculator.calc_path(&index, a.index(), b.index()));
    let [ours, theirs] = by_turns(3, [&mut ours, &mut theirs]).map(|total| total / (3 * PAIRS) as f64);
    ensure!(is_answered, "the command failed");
    row(
        "a whole process, 20,000 paths as JSON, for each against fast_paths'",
        ours,
        theirs,
        Target::Share(0.8),
    );

    let (mut processes, mut dijkstras) = (Vec::new(), Vec::new());
    for pair in &known[..21] {
        let [from, to] = [pair.0, pair.1].map(|end| plain.names().get(end).unwrap_or_default());
        let mut single = Command::new(std::env::current_exe()?);
        single.args([COMMAND, "route", text, "--from", &from, "--to", &to]).stdout(Stdio::null());
        let (status, seconds) = timed(|| single.status());
        ensure!(status?.success(), "the command failed");
        processes.push(seconds);
        dijkstras.push(mean_dijkstra(&peer, &[*pair]));
    }
    row(
        "a whole process, one path, against a Dijkstra",
        median(processes),
        median(dijkstras),
        Target::Share(0.5),
    );
    Ok(())
}

/// Prints the mean seconds of the first 200 paths in a prepared file, and of later ones.
pub fn first_probe(file: &Path) -> anyhow::Result<()> {
    let graph = read(file)?;
    let pairs = Generator::new().any_pairs(&graph, 6000);
    let [first, _, later] = [&pairs[..200], &pairs[200..4000], &pairs[4000..]]
        .map(|pairs| mean_seconds(pairs, |from, to| graph.route(from, to).shortest()));
    println!("{first} {later}");
    Ok(())
}

/// Other maps than BAY, each with integer weights and with a tenth of those as floats.
pub fn other_maps(data: &Path) -> anyhow::Result<()> {
    println!(
        "| map | weights | fast_paths | our path | the cost alone | preparation |\n|---|---|---|---|---|---|"
    );
    let streets = read_graph(
        Source::open(data.join("graphs/Adliswil.graphml"))?,
        &GraphOptions::new().weight("length"),
    )?;
    let AnyGraph::Float(streets) = streets.graph else { bail!("Adliswil should have float weights") };
    let millimetres =
        Vec::from_iter(streets.edges().iter().map(|edge| (edge.weight * 1000.0).round() as u64));
    let mut make = Generator::new();
    make.roads(TENFOLD_SIDE);
    let maps = [
        ("Adliswil", streets.with_weights(&millimetres)?),
        ("Bremen", read(&data.join("graphs/bremen_dist.gr"))?),
        ("BAY", read(&data.join(BAY))?),
        ("generated, 3.2 million nodes", make.finish()?),
    ];
    for (name, graph) in maps {
        let (index, preparation) = fast_paths_index(&graph);
        let mut pairs = make.any_pairs(&graph, PAIRS);
        pairs.retain(|(from, to)| from.max(to).index() < index.get_num_nodes());
        let tenths = graph
            .with_weights(&Vec::from_iter(graph.edges().iter().map(|edge| edge.weight as f64 / 10.0)))?;
        map_row([name, "integers"], &graph, (&index, preparation), &pairs)?;
        map_row([name, "floats"], &tenths, (&index, preparation), &pairs)?;
    }
    Ok(())
}

fn map_row<W: Cost>(
    [name, weights]: [&str; 2],
    plain: &Graph<W>,
    (index, their_preparation): (&FastGraph, f64),
    pairs: &[Pair],
) -> anyhow::Result<()> {
    let (graph, preparation) = on_threads(1, || timed(|| plain.prepare()))?;
    let graph = graph?;
    for &(from, to) in &pairs[..50] {
        let [ours, plain] = [&graph, plain].map(|graph| graph.route(from, to).shortest()?.found());
        let [ours, plain] = [ours, plain].map(|path| path.map_or(-1.0, |path| path.cost.to_f64()));
        ensure!((ours - plain).abs() <= 1e-9 * plain.abs(), "the index changes the cost of {:?}", (from, to));
    }
    let [theirs, path, cost] = against_fast_paths(&graph, index, pairs);
    let [path, cost, preparation] = [theirs / path, theirs / cost, their_preparation / preparation];
    println!("| {name} | {weights} | {} | {path:.1}x | {cost:.1}x | {preparation:.1}x |", seconds(theirs));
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
