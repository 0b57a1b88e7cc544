//! Prepared graphs.

use sunward::graph::{Algorithm, NodeId, Surface};
use sunward::{Cost, Graph};
use sunward_io::{AnyGraph, Error, GraphFile, GraphOptions, Source, read_graph};

use crate::{read, read_with};

const TOWN: &[u8] = include_bytes!("../fixtures/town-v1.sunward");
const ONE_WAY: &[u8] = include_bytes!("../fixtures/one-way-v1.sunward");
const TWO_WAY: &[u8] = include_bytes!("../fixtures/two-way-v1.sunward");

fn open(bytes: &[u8]) -> Result<GraphFile, Error> {
    read_graph(Source::new("f", bytes), &GraphOptions::new())
}

fn first_costs<W: Cost>(graph: &Graph<W>, from: &str, to: &str) -> (W, Vec<W>) {
    let shortest = graph.route(from, to).shortest().unwrap().found().unwrap().cost;
    (shortest, graph.route(from, to).paths().costs().take(3).map(Result::unwrap).collect())
}

#[test]
fn version_1_files_open_whole() {
    let AnyGraph::Integer(town) = open(TOWN).unwrap().graph else { panic!() };
    assert_eq!(first_costs(&town, "Castle", "Harbour"), (15, vec![15, 16, 17]));
    let coordinates = town.coordinates().unwrap();
    assert_eq!(
        (coordinates.surface(), coordinates.get(town.node("Mill").unwrap())),
        (Surface::Earth, Some([10.8052, 54.1012]))
    );

    let file = open(ONE_WAY).unwrap();
    let AnyGraph::Float(one_way) = file.graph else { panic!() };
    assert_eq!(
        (first_costs(&one_way, "007", "d"), file.weight),
        ((1.75, vec![1.75, 4.0]), Some("km".into()))
    );
    assert_eq!(read(ONE_WAY), "007>b:0.5 b>c:0 c>d:1.25 d>007:2 007>d:4 b>c:3");

    let AnyGraph::Integer(two_way) = open(TWO_WAY).unwrap().graph else { panic!() };
    let back = two_way.route(5, 1).shortest().unwrap().found().unwrap();
    assert_eq!(
        (back.cost, back.edges.iter().map(|edge| edge.index()).collect()),
        (9_007_199_254_740_999, vec![7, 6, 5, 4])
    );
}

#[test]
fn saving_keeps_everything() {
    for bytes in [TOWN, ONE_WAY, TWO_WAY] {
        let mut again = Vec::new();
        open(bytes).unwrap().write_to(&mut again).unwrap();
        assert_eq!(read(&again), read(bytes));
    }
    let folder = tempfile::tempdir().unwrap();
    let unprepared = GraphFile::new(Graph::<u64>::directed([(1, 2, 3)]).unwrap());
    assert!(unprepared.save(folder.path().join("f")).unwrap_err().to_string().contains("prepare it first"));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
    assert!(
        read_with("f", ONE_WAY, &GraphOptions::new().weight("minutes"))
            .contains("prepared with the weight \"km\"")
    );
    assert!(read_with("f", ONE_WAY, &GraphOptions::new().undirected(true)).contains("without `undirected`"));
}

/// With the hub labels that version 1 lacks.
fn prepared_anew(bytes: &[u8]) -> Vec<u8> {
    let file = match open(bytes).unwrap().graph {
        AnyGraph::Integer(graph) => GraphFile::new(graph.prepare().unwrap()),
        AnyGraph::Float(graph) => GraphFile::new(graph.prepare().unwrap()),
    };
    let mut again = Vec::new();
    file.write_to(&mut again).unwrap();
    again
}

#[test]
fn a_file_keeps_its_hub_labels_and_so_its_choice_among_ties() {
    for is_two_way in [false, true] {
        let steps = (0..400).flat_map(|node| [(node, (node + 1) % 400), (node, (node + 20) % 400)]);
        let edges = steps.flat_map(|(a, b)| [(a, b, 1), (b, a, if is_two_way { 1 } else { 2 })]);
        let (graph, mut bytes) = (Graph::<u64>::directed(edges).unwrap().prepare().unwrap(), Vec::new());
        GraphFile::new(graph.clone()).write_to(&mut bytes).unwrap();
        let AnyGraph::Integer(opened) = open(&bytes).unwrap().graph else { panic!() };
        assert_eq!(
            format!("{:?}", opened.index_labels().unwrap()),
            format!("{:?}", graph.index_labels().unwrap())
        );
        let paths = |graph: &Graph<u64>| {
            Vec::from_iter((0..400).map(|to| graph.route(7, to).shortest().unwrap().found()))
        };
        assert_eq!(paths(&opened), paths(&graph));
        let briefly = read_graph(Source::new("f", &bytes[..]), &GraphOptions::new().few_paths(true));
        let AnyGraph::Integer(briefly) = briefly.unwrap().graph else { panic!() };
        assert_eq!(paths(&briefly), paths(&graph));
    }
}

#[test]
fn every_cut_and_every_damaged_byte_is_named() {
    for index in 0..TOWN.len() {
        let mut damaged = TOWN.to_vec();
        damaged[index] ^= 0x40;
        assert!(read(damaged).starts_with("f: the prepared file is damaged"), "{index}");
        assert!(read(&TOWN[..index.max(1)]).starts_with("f: the prepared file is cut off"), "{index}");
    }
    assert!(read([TOWN, b"\n"].concat()).contains("past its end"));
    let mut newer = TOWN.to_vec();
    newer[8] = 3;
    assert!(read(resealed(newer, TOWN)).contains("format version 3, from a newer Sunward"));
}

/// Corrects the checksums, which stand where they do in `original`.
pub fn resealed(mut bytes: Vec<u8>, original: &[u8]) -> Vec<u8> {
    let (mut sum, mut at) = (crc32fast::Hasher::new(), 0);
    let mut seal = |at: &mut usize, length: usize| {
        sum.update(&bytes[*at..*at + length]);
        bytes[*at + length..][..4].copy_from_slice(&sum.clone().finalize().to_le_bytes());
        *at += length + 4;
    };
    seal(&mut at, 16);
    while at < original.len() {
        let [count, size] =
            [0, 8].map(|offset| u32::from_le_bytes(*original[at + offset..].first_chunk().unwrap()));
        seal(&mut at, 12);
        seal(&mut at, (count * size) as usize);
    }
    bytes
}

#[test]
fn a_forged_file_causes_no_panic_and_no_false_path() {
    fn ask_everything<W: Cost>(graph: &Graph<W>) {
        let nodes = || (0..graph.node_count() as u32).map(NodeId::new);
        _ = graph.matrix(nodes(), nodes()).solve();
        for (from, to) in nodes().flat_map(|from| nodes().map(move |to| (from, to))) {
            let route = graph.route(from, to);
            if let Ok(Ok(path)) = route.clone().shortest().map(|outcome| outcome.found()) {
                assert_eq!((path.nodes[0], path.nodes[path.edges.len()]), (from, to));
            }
            _ = (route.clone().paths().nth(5), route.clone().walks().nth(5), route.clone().alternatives(3));
            _ = route.algorithm(Algorithm::AStar).shortest();
        }
    }
    for original in [TOWN, ONE_WAY, TWO_WAY, &prepared_anew(ONE_WAY), &prepared_anew(TWO_WAY)] {
        for (index, flip) in (16..original.len()).flat_map(|index| [(index, 1), (index, 6), (index, 0xff)]) {
            let mut forged = original.to_vec();
            forged[index] ^= flip;
            match open(&resealed(forged, original)).map(|file| file.graph) {
                Ok(AnyGraph::Integer(graph)) => ask_everything(&graph),
                Ok(AnyGraph::Float(graph)) => ask_everything(&graph),
                Err(error) => assert!(error.to_string().contains("prepared file")),
            }
        }
    }
}
