//! Positions in lists of nodes and in queries.

use sunward::Graph;
use sunward::graph::{Coordinates, Surface};
use sunward_io::{Error, Place, read_place_pairs, read_places};

use crate::source;

fn road(surface: Surface) -> Graph<u64> {
    let places = Coordinates::new(surface, [[10.0, 50.0], [11.0, 50.0], [12.0, 51.0]]).unwrap();
    Graph::undirected([("a", "b", 1), ("b", "7", 1)]).unwrap().with_coordinates(places).unwrap()
}

/// The nodes, with `~` before each that was snapped; or the error.
fn shown(graph: &Graph<u64>, places: Result<Vec<Place>, Error>) -> String {
    let show = |place: &Place| {
        format!("{}{}", place.snapped.map_or("", |_| "~"), graph.names().get(place.node).unwrap())
    };
    places.map_or_else(|error| error.to_string(), |places| Vec::from_iter(places.iter().map(show)).join(" "))
}

fn list(surface: Surface, text: &str) -> String {
    let graph = road(surface);
    shown(&graph, read_places(source(text), &graph, &graph.snapper()))
}

#[test]
fn lists_take_positions() {
    for (text, places) in [
        ("Lat,Lon\n50,11.1\n51,12\n", "~b ~7"),
        ("name;lon;lat\nshop;10,1;50\nb;10;50\n7;;\n", "~a b 7"),
        ("location\nb\n", "b"),
        ("x y\n11 50\n", "~b"),
        ("a\n50.1,11\n(51, 12)\n\"50,10\"\n50,1;11,1\n", "a ~b ~7 ~a ~b"),
        ("name,position\nshop,\"50,11\"\n", "~b"),
    ] {
        assert_eq!(list(Surface::Earth, text), places, "{text:?}");
    }
    assert_eq!(list(Surface::Plane, "11,50\n"), "~b");
    for (surface, text, beginning) in [
        (Surface::Earth, "lat,lon\n50,10\n0,0\n", "f:3: latitude 0, longitude 0 is off the map"),
        (Surface::Earth, "lat,lon\n50,east\n", "f:2: the coordinate \"east\" is not a number"),
        (Surface::Earth, "lat,lon\n50,1,10,1\n", "f:2: \"50,1,10,1\" has more fields"),
        (Surface::Plane, "lat,lon\n50,10\n", "f:2: this is a latitude and longitude"),
        (Surface::Plane, "7 7\n", "f:1: \"7 7\" does not name one node"),
    ] {
        assert!(list(surface, text).starts_with(beginning), "{}", list(surface, text));
    }
}

#[test]
fn a_name_that_overrides_a_position_is_noted() {
    let (graph, file) = (road(Surface::Earth), source("id,lat,lon\n7,50,10\n8,50,11\n"));
    let notes = file.notes();
    let places = read_places(file, &graph, &graph.snapper()).unwrap();
    assert_eq!((places[0].snapped, places[1].label.as_deref()), (None, Some("8")));
    assert_eq!(
        Vec::from_iter(notes.to_vec().iter().map(|note| note.code)),
        ["name_over_position", "snapped"]
    );
}

#[test]
fn queries_take_positions() {
    let graph = road(Surface::Earth);
    for (text, places) in [
        ("id,from_lat,from_lon,to_lat,to_lon\n7,50,10,51,12\n", "~a ~7"),
        ("Lon2,Lat2,Lon1,Lat1\n10,50,11,50\n", "~b ~a"),
        ("from,to_lat,to_lon\nb,50,10\n", "b ~a"),
        ("from,to\n\"50,10\",b\n7,\"50.1,11\"\n", "~a b 7 ~b"),
        ("from_location,to_location\na,\"50,11\"\n", "a ~b"),
        ("50.1,10,51,12\n", "~a ~7"),
        ("50,10 51,12\n", "~a ~7"),
    ] {
        let pairs = read_place_pairs(source(text), &graph, &graph.snapper());
        assert_eq!(shown(&graph, pairs.map(Vec::into_flattened)), places, "{text:?}");
    }
}
