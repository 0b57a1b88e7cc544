//! Small hand-made OpenStreetMap files, and snapping to their roads.

use std::fmt::Write;

use sunward::Graph;
use sunward::graph::{GraphPath, Snapped};
use sunward_io::{AnyGraph, Error, GraphFile, GraphOptions, Profile, read_closures, read_graph};

use crate::source;

/// Node `xy` lies x columns east and y rows north, about 111 m apart on the equator.
#[derive(Clone, Default)]
pub struct Map {
    nodes: std::collections::BTreeMap<u32, String>,
    rest: String,
}

fn tags(text: &str) -> String {
    let pairs = text.split('|').filter_map(|tag| tag.split_once('='));
    pairs.map(|(key, value)| format!(r#"<tag k="{key}" v="{value}"/>"#)).collect()
}

impl Map {
    pub fn node(mut self, id: u32, text: &str) -> Self {
        self.nodes.insert(id, tags(text));
        self
    }

    /// Tags are written `key=value|key=value`. Without `highway` or `route`, it is a residential street.
    pub fn way(mut self, id: u32, nodes: &[u32], text: &str) -> Self {
        nodes.iter().for_each(|&node| _ = self.nodes.entry(node).or_default());
        let refs: String = nodes.iter().map(|node| format!(r#"<nd ref="{node}"/>"#)).collect();
        let usual =
            if text.contains("highway=") || text.contains("route=") { "" } else { "highway=residential" };
        writeln!(self.rest, r#"<way id="{id}">{refs}{}{}</way>"#, tags(text), tags(usual)).unwrap();
        self
    }

    /// Members are written `from w1 via n22 to w2`.
    pub fn restriction(mut self, members: &str, text: &str) -> Self {
        let words = Vec::from_iter(members.split(' '));
        let member = |pair: &[&str]| {
            let kind = if pair[1].starts_with('w') { "way" } else { "node" };
            format!(r#"<member type="{kind}" ref="{}" role="{}"/>"#, &pair[1][1..], pair[0])
        };
        let kind = if text.contains("type=") { "" } else { "type=restriction" };
        writeln!(
            self.rest,
            r#"<relation id="1">{}{}{}</relation>"#,
            String::from_iter(words.chunks(2).map(member)),
            tags(text),
            tags(kind)
        )
        .unwrap();
        self
    }

    pub fn without(mut self, node: u32) -> Self {
        self.nodes.remove(&node);
        self
    }

    pub fn text(&self) -> String {
        let node = |(id, tags): (&u32, &String)| {
            format!(
                "<node id='{id}' lon='{}' lat='{}'>{tags}</node>\n",
                f64::from(id / 10) / 1e3,
                f64::from(id % 10) / 1e3
            )
        };
        format!("<osm>\n{}{}</osm>", String::from_iter(self.nodes.iter().map(node)), self.rest)
    }

    pub fn file(&self, profile: &str) -> Result<GraphFile, Error> {
        read_graph(source(&self.text()), &GraphOptions::new().profile(Profile::open(profile)?))
    }

    pub fn graph(&self, profile: &str) -> Graph<f64> {
        floats(self.file(profile).unwrap())
    }

    /// The junctions along the fastest way, which must be the same with an index. Empty if there is none.
    pub fn route(&self, profile: &str, from: u32, to: u32) -> String {
        let Ok(file) = self.file(profile) else { return String::new() };
        let graph = floats(file);
        let [plain, prepared] = [graph.clone(), graph.prepare().unwrap()]
            .map(|it| it.route(from, to).shortest().and_then(|it| it.found()).ok());
        assert!(
            (plain.as_ref().map_or(-1.0, |it| it.cost) - prepared.map_or(-1.0, |it| it.cost)).abs() < 1e-9
        );
        plain.map(|path| graph.names_along(&path).join(" ")).unwrap_or_default()
    }

    pub fn count(&self, profile: &str, code: &str) -> u64 {
        self.file(profile).unwrap().counts.iter().find(|it| it.code == code).map_or(0, |it| it.count)
    }
}

pub fn floats(file: GraphFile) -> Graph<f64> {
    let AnyGraph::Float(graph) = file.graph else { panic!("roads have floats") };
    graph
}

/// In columns and rows.
pub fn at(graph: &Graph<f64>, x: f64, y: f64) -> Snapped {
    graph.snapper().snap([x / 1e3, y / 1e3]).unwrap()
}

pub fn between(graph: &Graph<f64>, from: [f64; 2], to: [f64; 2]) -> GraphPath<f64> {
    graph.route(at(graph, from[0], from[1]), at(graph, to[0], to[1])).shortest().unwrap().found().unwrap()
}

/// In blocks.
fn length(graph: &Graph<f64>, path: &GraphPath<f64>) -> f64 {
    (graph.itinerary([path]).unwrap().metres / 111.195 * 100.0).round() / 100.0
}

fn block() -> Map {
    Map::default().way(1, &[11, 21], "oneway=yes|name=South").way(2, &[21, 22, 12, 11], "ref=B 7")
}

#[test]
fn two_points_on_one_road_are_joined_with_or_against_a_one_way() {
    for graph in [block().graph("car"), block().graph("car").prepare().unwrap()] {
        let (with, against) =
            (between(&graph, [1.2, 0.9], [1.7, 1.1]), between(&graph, [1.7, 1.1], [1.2, 0.9]));
        assert_eq!([length(&graph, &with), length(&graph, &against)], [0.5, 3.5]);
        assert_eq!((graph.itinerary([&against]).unwrap().ways, with.edges.len()), (vec![1, 2, 1], 1));
        assert_eq!(length(&graph, &between(&graph, [1.7, 2.0], [1.2, 2.0])), 0.5);
        assert_eq!(length(&graph, &between(&graph, [1.2, 2.0], [1.7, 2.0])), 0.5);
        assert_eq!(between(&graph, [1.2, 2.0], [1.2, 2.0]).cost, 0.0);
    }
    let walking = block().graph("foot");
    assert_eq!(length(&walking, &between(&walking, [1.7, 1.1], [1.2, 0.9])), 0.5);
}

#[test]
fn a_path_has_its_true_line_and_its_streets() {
    let graph = block().graph("car");
    let path = between(&graph, [1.5, 0.9], [1.5, 2.2]);
    let line = Vec::from_iter(
        graph.line_along(&path).unwrap().iter().map(|it| it.map(|part| (part * 1e4).round() / 10.0)),
    );
    assert_eq!(line, [[1.5, 1.0], [2.0, 1.0], [2.0, 2.0], [1.5, 2.0]]);
    let itinerary = graph.itinerary([&path]).unwrap();
    let streets =
        Vec::from_iter(itinerary.streets.iter().map(|it| format!("{} {}", it.distance_in_words(), it.name)));
    assert_eq!(
        (streets, itinerary.to_string()),
        (vec!["56 m South".to_owned(), "167 m B 7".into()], "222 m, 32 s".into())
    );
    assert!((itinerary.seconds - path.cost).abs() < 1e-9);
    assert_eq!(at(&graph, 1.5, 2.2).distance.round(), 22.0);
    assert_eq!(at(&graph, 2.3, 0.6).location, graph.node(21).unwrap().into());
}

#[test]
fn snapping_passes_over_a_fragment_unless_the_network_is_far() {
    let graph = block()
        .way(3, &[31, 32], "")
        .way(4, &[301, 302], "")
        .way(5, &[22, 28], "route=ferry|motorcar=yes")
        .graph("car");
    let way = |x, y| graph.way_of(at(&graph, x, y).location.along().unwrap().0).unwrap();
    assert_eq!([way(3.0, 1.5), way(30.0, 1.5)], [2, 4]);
    assert_eq!(at(&graph, 2.0, 4.0).distance.round(), 222.0);
    assert_eq!(graph.snapper().max_distance(50.0).snap([0.003, 0.0015]).unwrap().distance.round(), 0.0);
}

#[test]
fn the_tree_and_a_scan_find_the_same_points() {
    let streets = (1..9).fold(Map::default(), |map, line| {
        let [row, column] = [[10, 1], [1, 10]]
            .map(|[step, across]| Vec::from_iter((1..9).map(|it| it * step + line * across)));
        map.way(line, &row, "").way(10 + line, &column, "oneway=yes")
    });
    let positions = Vec::from_iter(
        (0..120).map(|step| [f64::from(step * 37 % 100) / 10.0, f64::from(step * 61 % 100) / 10.0]),
    );
    let warm = streets.graph("car");
    let by_tree = Vec::from_iter(positions.iter().cycle().take(240).map(|&[x, y]| at(&warm, x, y)));
    for (positions, expected) in positions.chunks(20).zip(by_tree[120..].chunks(20)) {
        let cold = streets.graph("car");
        assert_eq!(Vec::from_iter(positions.iter().map(|&[x, y]| at(&cold, x, y))), expected);
    }
}

#[test]
fn roads_are_closed_by_way_or_by_position() {
    let graph = block().graph("foot");
    for text in
        ["way 1", "w1", "Way/1\r\n", "0.001,0.0015", "way\n1", "lat;lon\n0,001;0,0015", "11 21\n21 11\nway 1"]
    {
        let closures = read_closures(source(text), &graph).unwrap();
        let path = graph.route(11, 21).changes(&closures).shortest().unwrap().found();
        // Two junctions name every road between them.
        assert_eq!(
            path.ok().map(|path| length(&graph, &path)),
            (!text.starts_with("11")).then_some(3.0),
            "{text:?}"
        );
    }
    let closures = read_closures(source("way 1"), &graph).unwrap();
    assert_eq!(graph.snapper().changes(&closures).snap([0.0014, 0.00105]).unwrap().distance.round(), 44.0);
    assert!(
        read_closures(source("way 9"), &graph).unwrap_err().to_string().starts_with("f:1: way 9 is no road")
    );
}

#[test]
fn an_isochrone_follows_the_bends_and_starts_between_junctions() {
    let graph = Map::default().way(1, &[11, 15, 55, 51], "highway=footway").graph("foot");
    let reach = graph.reach([at(&graph, 1.0, 4.0)]).max_cost(160.0).solve().unwrap().found().unwrap();
    let ring = reach.isochrones(&[160.0]).unwrap().remove(0).polygons.remove(0).remove(0);
    let extent = |axis: usize, pick: fn(f64, f64) -> f64| {
        (ring.iter().map(|it| it[axis]).reduce(pick).unwrap() * 1e3).round()
    };
    assert_eq!(
        [extent(0, f64::min), extent(0, f64::max), extent(1, f64::min), extent(1, f64::max)],
        [1.0, 2.0, 2.0, 5.0]
    );
    assert!(reach.nodes().is_empty());
}
