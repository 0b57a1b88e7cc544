//! Isochrones as GeoJSON (RFC 7946).

use sunward::graph::{Isochrone, Roads};
use sunward::{Cost, Graph};

/// A `FeatureCollection` with a `MultiPolygon` for each isochrone, in order, whose property `cost` is its band.
///
/// Positions are written as they are. GeoJSON means longitude and latitude, so those of a plane suit only a reader
/// that is told their system.
///
/// ```
/// use sunward::graph::{Coordinates, Graph, Surface};
///
/// let places = Coordinates::new(Surface::Earth, [[8.54, 47.38], [7.44, 46.95]])?;
/// let minutes = Graph::undirected([("Zurich", "Bern", 56)])?.with_coordinates(places)?;
/// let areas = minutes.reach(["Bern"]).solve()?.found()?.isochrones(&[15, 30])?;
///
/// assert!(sunward_io::isochrones_geojson(&areas).contains(r#""properties":{"cost":30}"#));
/// # Ok::<(), sunward::Error>(())
/// ```
pub fn isochrones_geojson<W: Cost>(isochrones: &[Isochrone<W>]) -> String {
    collection(isochrones, "")
}

/// [`isochrones_geojson`], with the `attribution` that the graph's data asks for, if any.
pub fn isochrones_geojson_of<W: Cost>(graph: &Graph<W>, isochrones: &[Isochrone<W>]) -> String {
    collection(
        isochrones,
        &graph.roads().map_or(String::new(), |_| format!(r#""attribution":"{}","#, Roads::ATTRIBUTION)),
    )
}

fn collection<W: Cost>(isochrones: &[Isochrone<W>], members: &str) -> String {
    let feature = |Isochrone { cost, polygons, .. }: &Isochrone<W>| {
        // Lists of numbers cannot fail to serialise.
        let coordinates = serde_json::to_string(polygons).unwrap_or_default();
        let geometry = format!(r#"{{"type":"MultiPolygon","coordinates":{coordinates}}}"#);
        format!("\n{{\"type\":\"Feature\",\"properties\":{{\"cost\":{cost:?}}},\"geometry\":{geometry}}}")
    };
    let features = Vec::from_iter(isochrones.iter().map(feature)).join(",");
    format!("{{\"type\":\"FeatureCollection\",{members}\"features\":[{features}\n]}}\n")
}
