//! Gives any bytes to a reader, and searches whatever it accepts. `run.sh` builds and runs this.
//!
//! An input's first byte picks the reader, and its second the options.
#![no_main]

use std::sync::LazyLock;

use sunward::graph::{Algorithm, NodeId, Variety};
use sunward::grid::Moves;
use sunward::puzzle::{Board, Puzzle, TableSize};
use sunward::tour::Stops;
use sunward::{Cost, Graph, Grid, Limits};
use sunward_io::{
    AnyGraph, AnyStops, GraphOptions, MapFormat, MapOptions, Profile, Source, StopsOptions, Zero,
};

const NAMES: [&str; 16] = [
    "a",
    "a.csv",
    "a.txt",
    "a.gr",
    "a.graphml",
    "a.yaml",
    "a.tsv",
    "a.mtx",
    "a.gml",
    "a.dot",
    "a.json",
    "a.tntp",
    "a.osm",
    "a.osm.pbf",
    "a.tsp",
    "a.map",
];
const VILLAGE: &[u8] = include_bytes!("../../../examples/village.osm");
/// Larger inputs are only read, since searching them would slow the fuzzer down.
const MOST_TO_SEARCH: usize = 200;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let [reader, options, content @ ..] = input {
        let content = resealed(content.to_vec());
        read(*reader, *options, Source::new(NAMES[usize::from(options % 16)], &content[..]));
    }
});

/// Mends a prepared file's checksums, which would otherwise shield the checks behind them.
fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let (mut sum, mut at, mut length, mut is_head) = (crc32fast::Hasher::new(), 0, 16, false);
    while bytes.starts_with(b"\x89SUNW") && length + 4 <= bytes.len() - at {
        let part = &bytes[at..at + length];
        sum.update(part);
        let number = |digits: &[u8]| digits.iter().rfold(0u64, |sum, &digit| sum << 8 | u64::from(digit));
        let next = if is_head { number(&part[..8]).saturating_mul(number(&part[8..])) } else { 12 };
        bytes[at + length..][..4].copy_from_slice(&sum.clone().finalize().to_le_bytes());
        (at, length, is_head) = (at + length + 4, next.min(1 << 30) as usize, !is_head);
    }
    bytes
}

fn limits() -> Limits {
    Limits::new().expansions(100)
}

fn read(reader: u8, options: u8, source: Source<'_>) -> Option<()> {
    let [first, second] = [16, 128].map(|bit| options & bit != 0);
    let town = || Graph::undirected([("a", "b", 1u64), ("b", "1", 2), ("1", "2", 3)]).ok();
    let any_town = || town().map(AnyGraph::from);
    match reader % 24 {
        0 | 10 | 11 => {
            let options = GraphOptions::new().undirected(first).unweighted(second);
            search_any(&sunward_io::read_graph(source, &options).ok()?.graph);
        }
        1 | 12 => {
            let mut options = MapOptions::new();
            options = if first { options.format(MapFormat::Table) } else { options };
            options = if second { options.zero(Zero::Cost) } else { options };
            cross(&sunward_io::read_map(source, &options).ok()?.grid);
        }
        2 | 13 => match sunward_io::read_stops(source, &StopsOptions::new().degrees(first)).ok()?.stops {
            AnyStops::Integer(stops) => visit(&stops, second),
            AnyStops::Float(stops) => visit(&stops, second),
        },
        3 => {
            let board = sunward_io::read_boards(source, first.then_some((3, 2))).ok()?.pop()?;
            let puzzle = Puzzle::new(Board::ordered(board.width(), board.height()).ok()?);
            _ = puzzle.tables(TableSize::None).threads(1).limits(limits()).solve(&board);
        }
        4 => search_any(&sunward_io::read_contest(source).ok()?.graph),
        5 => {
            let coordinates = sunward_io::read_coordinates(source, town()?.names(), first).ok()?;
            search(&town()?.with_coordinates(coordinates).ok()?);
        }
        6 => _ = sunward_io::read_queries(source, town()?.names()),
        7 => _ = sunward_io::read_closures(source, &town()?),
        8 if first => _ = sunward_io::read_board(source, None),
        8 => _ = sunward_io::read_nodes(source, town()?.names()),
        9 => _ = sunward_io::read_scenario(source, &Grid::new(8, 8).ok()?),
        14 => {
            let mut grid = Grid::new(8, 8).ok()?;
            sunward_io::read_links(source, &mut grid).ok()?;
            cross(&grid);
        }
        15 => search_any(&sunward_io::read_turns(source, &any_town()?).ok()?),
        16 => search_any(&sunward_io::read_no_through(source, &any_town()?).ok()?),
        17 => search_any(&sunward_io::read_weights(source, &any_town()?).ok()?),
        18 => search_any(&roads(Source::new("a.osm", VILLAGE), Profile::read(source).ok()?)?),
        19 | 20 => search_any(&roads(source, PROFILES[usize::from(first) + usize::from(second)].clone()?)?),
        _ if first => read_on(&town()?, reader, options, source),
        _ => match ROADS.as_ref()? {
            AnyGraph::Integer(graph) => read_on(graph, reader, options, source),
            AnyGraph::Float(graph) => read_on(graph, reader, options, source),
        },
    }
    Some(())
}

static PROFILES: LazyLock<[Option<Profile>; 3]> =
    LazyLock::new(|| ["car", "bike", "foot"].map(|name| Profile::open(name).ok()));
static ROADS: LazyLock<Option<AnyGraph>> =
    LazyLock::new(|| roads(Source::new("a.osm", VILLAGE), PROFILES[0].clone()?));

fn roads(source: Source<'_>, profile: Profile) -> Option<AnyGraph> {
    Some(sunward_io::read_graph(source, &GraphOptions::new().profile(profile).threads(1)).ok()?.graph)
}

/// The lists that may hold positions.
fn read_on<W: Cost>(graph: &Graph<W>, reader: u8, options: u8, source: Source<'_>) {
    match reader % 24 {
        21 => _ = sunward_io::read_trips(source, graph, &graph.snapper()),
        22 if options >= 128 => _ = sunward_io::read_closures(source, graph),
        22 => _ = sunward_io::read_places(source, graph, &graph.snapper()),
        _ => _ = sunward_io::read_place_pairs(source, graph, &graph.snapper()),
    }
}

fn visit<W: Cost>(stops: &Stops<W>, is_open: bool) {
    if stops.stop_count() <= 12 {
        _ = stops.tour().open(is_open).limits(limits()).solve();
    }
}

fn search_any(graph: &AnyGraph) {
    match graph {
        AnyGraph::Integer(graph) => search(graph),
        AnyGraph::Float(graph) => search(graph),
    }
}

fn search<W: Cost>(graph: &Graph<W>) {
    let count @ 1..=MOST_TO_SEARCH = graph.node_count() else { return };
    let ends = [0, count / 2, count - 1].map(|node| NodeId::new(node as u32));
    for [from, to] in [[ends[0], ends[2]], [ends[1], ends[0]]] {
        let route = || graph.route(from, to).limits(limits());
        _ = (route().shortest(), route().algorithm(Algorithm::AStar).shortest());
        _ = (route().alternatives(Variety::new(3)), route().walks().take(4).count());
        for path in route().paths().take(4).flatten() {
            assert_eq!((path.nodes.first(), path.nodes.last()), (Some(&from), Some(&to)));
        }
    }
}

fn cross(grid: &Grid) {
    let (width, height) = (grid.width(), grid.height());
    if width as usize * height as usize <= MOST_TO_SEARCH {
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let open = Vec::from_iter(cells.filter(|&cell| grid.cost(cell).is_some()));
        for (&from, &to) in open.iter().zip(open.iter().rev()).step_by(open.len() / 3 + 1) {
            for moves in [Moves::Eight, Moves::Four, Moves::Any] {
                _ = grid.route(from, to).moves(moves).limits(limits()).shortest();
            }
        }
    }
}
