//! From a position to the nearest open node or point on a road, unless the position is off the map.

use super::extent::could_be_degrees;
use super::{Changes, Coordinates, EdgeId, Graph, Location, Names, NodeId, NodeRef, Surface};
use crate::{Cost, Error, Message, Setting, message};

/// On a projected map, what could be degrees and is this far from every node is taken to be degrees. The map's
/// extent alone does not tell, as a national grid's origin lies close to the country.
const FAR_FROM_PROJECTED_NODES: f64 = 1000.0;
/// The other order of two numbers is meant if it is this many times nearer to the map.
const CLEARLY_NEARER: f64 = 10.0;
const MAX_DISTANCE: Setting = Setting::new("max_distance");

/// Where a position was snapped to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Snapped {
    /// The nearest open node. Of equally near ones, the first. On roads, the nearer end of the edge of `location`.
    pub node: NodeId,
    /// That node, or on [roads](Graph::roads) the nearest point of an open one. It is what a query takes this for.
    pub location: Location,
    /// How far that is: in metres on the Earth, and otherwise in the map's unit.
    pub distance: f64,
    /// The position as it was read: `[x, y]`, or `[longitude, latitude]`.
    pub position: [f64; 2],
    surface: Surface,
}

impl NodeRef for Snapped {
    fn resolve(&self, names: &Names) -> Result<NodeId, Error> {
        self.node.resolve(names)
    }

    fn point_on_edge(&self) -> Option<(EdgeId, f64)> {
        self.location.along()
    }
}

impl Snapped {
    fn new((location, distance): (Location, f64), position: [f64; 2], surface: Surface) -> Self {
        Self { node: location.node(), location, distance, position, surface }
    }

    /// The distance and the position in words, such as "7 m from latitude 54.1, longitude 10.8".
    pub fn describe(&self) -> String {
        format!("{} from {}", self.distance_in_words(), self.position_in_words())
    }

    fn distance_in_words(&self) -> String {
        match (self.surface, self.distance) {
            (Surface::Plane, distance) => format!("{distance:.2}"),
            (Surface::Earth, metres @ ..1e4) => format!("{metres:.0} m"),
            (Surface::Earth, metres) => format!("{:.0} km", metres / 1e3),
        }
    }

    fn position_in_words(&self) -> String {
        let [x, y] = self.position;
        match self.surface {
            Surface::Plane => format!("x {x}, y {y}"),
            Surface::Earth => format!("latitude {y}, longitude {x}"),
        }
    }
}

/// Snaps positions to a graph's nodes; see [`Graph::snapper`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Snapper<W: Cost> {
    graph: Result<Graph<W>, Error>,
    max_distance: Option<f64>,
    is_latitude_first: bool,
}

impl<W: Cost> Graph<W> {
    /// Finds the nodes at positions. Unlike [`Coordinates::nearest`], it refuses a position that is far off the
    /// map or is in degrees where the map is projected, and it can pass over closed nodes.
    ///
    /// On [roads](Self::roads) it finds the nearest point of a road instead. It passes over ferries, and over a fragment
    /// that is cut off from the main network unless that is more than 1 km further.
    ///
    /// ```
    /// use sunward::graph::{Coordinates, Graph, Surface};
    ///
    /// let places = Coordinates::new(Surface::Earth, [[8.54, 47.38], [7.44, 46.95], [6.14, 46.21]])?;
    /// let graph = Graph::undirected([("Zurich", "Bern", 56), ("Bern", "Geneva", 110)])?.with_coordinates(places)?;
    /// assert_eq!(graph.snapper().snap([8.5, 47.3])?.node, graph.node("Zurich")?);
    /// assert!(graph.snapper().snap([-74.0, 40.7]).is_err());
    ///
    /// let mut closures = graph.changes();
    /// closures.close_node("Zurich")?;
    /// assert_eq!(graph.snapper().changes(&closures).snap([8.5, 47.3])?.node, graph.node("Bern")?);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn snapper(&self) -> Snapper<W> {
        Snapper { graph: Ok(self.clone()), max_distance: None, is_latitude_first: false }
    }
}

impl<W: Cost> Snapper<W> {
    /// Passes over the nodes that these changes close.
    pub fn changes(self, changes: &Changes<W>) -> Self {
        Self { graph: self.graph.and_then(|mut graph| graph.apply(changes).map(|()| graph)), ..self }
    }

    /// Accepts just the positions that have an open node within this distance, wherever they lie. Infinity
    /// accepts all.
    pub fn max_distance(self, distance: f64) -> Self {
        Self { max_distance: Some(distance), ..self }
    }

    /// Reads a position on the Earth as people type it: latitude first, unless only the other order is on the map.
    pub fn latitude_first(self) -> Self {
        Self { is_latitude_first: true, ..self }
    }

    /// The open node nearest `[x, y]`, or `[longitude, latitude]`.
    ///
    /// # Errors
    /// [`Error::Refused`] if the position is off the map. [`Error::Invalid`] if it is out of range, or no open node
    /// has a position.
    pub fn snap(&self, position: [f64; 2]) -> Result<Snapped, Error> {
        let graph = self.graph.as_ref().map_err(Clone::clone)?;
        let map = graph.coordinates().ok_or_else(|| Error::Invalid("the graph has no positions".into()))?;
        if let Some(most) = self.max_distance.filter(|most| !(0.0..).contains(most)) {
            return Err(Error::Refused(message![MAX_DISTANCE, format!(" is {most}, but must be 0 or more")]));
        }
        let nearest = |position| self.nearest(graph, map, position);
        let mut snapped = match map.surface() {
            Surface::Earth if self.is_latitude_first => in_either_order(map, position, nearest)?,
            _ => nearest(position)?,
        };
        // A closed node is still part of the map.
        if self.max_distance.is_none() {
            check_on_map(map, &snapped, nearest)?;
        }
        if graph.roads().is_none() && graph.is_closed(snapped.node) {
            let open = map.nearest_among(snapped.position, |node| !graph.is_closed(node));
            let (node, distance) =
                open.ok_or_else(|| Error::Invalid("every node that has a position is closed".into()))?;
            snapped = Snapped::new((node.into(), distance), snapped.position, map.surface());
        }
        if self.max_distance.is_some_and(|most| snapped.distance > most) {
            let kind = if graph.roads().is_some() { "road" } else { "node" };
            let fault = format!("the nearest open {kind} is {}, which is more than ", snapped.describe());
            return Err(Error::Refused(message![fault, MAX_DISTANCE, " allows"]));
        }
        Ok(snapped)
    }

    fn nearest(&self, graph: &Graph<W>, map: &Coordinates, position: [f64; 2]) -> Result<Snapped, Error> {
        let found = match graph.roads() {
            None => map.nearest(position).map(|(node, distance)| (node.into(), distance))?,
            Some(_) => graph
                .nearest_road(map.surface().check(position)?, self.max_distance.unwrap_or(f64::INFINITY))
                .ok_or_else(|| Error::Invalid("every road is closed, or is a ferry".into()))?,
        };
        Ok(Snapped::new(found, position, map.surface()))
    }

    /// [`snap`](Self::snap) for each position, lazily. All but the first few take logarithmic time.
    pub fn snap_all(
        &self,
        positions: impl IntoIterator<Item = [f64; 2]>,
    ) -> impl Iterator<Item = Result<Snapped, Error>> {
        positions.into_iter().map(|position| self.snap(position))
    }
}

fn is_outside(map: &Coordinates, snapped: &Snapped) -> bool {
    map.extent().excludes(snapped.position, snapped.distance)
}

fn in_either_order(
    map: &Coordinates,
    [first, second]: [f64; 2],
    nearest: impl Fn([f64; 2]) -> Result<Snapped, Error>,
) -> Result<Snapped, Error> {
    match nearest([second, first]) {
        Ok(usual) if !is_outside(map, &usual) => Ok(usual),
        Ok(usual) => Ok(nearest([first, second])
            .ok()
            .filter(|it| it.distance < usual.distance / CLEARLY_NEARER)
            .unwrap_or(usual)),
        Err(error) => nearest([first, second]).or(Err(error)),
    }
}

fn check_on_map(
    map: &Coordinates,
    snapped: &Snapped,
    nearest: impl Fn([f64; 2]) -> Result<Snapped, Error>,
) -> Result<(), Error> {
    let ([x, y], is_off) = (snapped.position, is_outside(map, snapped));
    let like_degrees =
        map.surface() == Surface::Plane && (could_be_degrees([x, y]) || could_be_degrees([y, x]));
    let is_unprojected = like_degrees && map.is_projected();
    if !(is_off || (is_unprojected && snapped.distance > FAR_FROM_PROJECTED_NODES)) {
        return Ok(());
    }
    let (cause, advice): (String, Message) = if is_unprojected {
        let advice = message![", give the nodes' latitudes and longitudes with ", Setting::new("coords")];
        ("whose coordinates are projected, not latitude and longitude".into(), advice)
    } else {
        let advice = if nearest([y, x]).is_ok_and(|swapped| !is_outside(map, &swapped)) {
            ", swap the two numbers".into()
        } else {
            Message::default()
        };
        let advice = match like_degrees {
            true => {
                message![advice, ", set ", Setting::new("degrees"), " if x and y are longitude and latitude"]
            }
            false => advice,
        };
        (format!("{} from the nearest node", snapped.distance_in_words()), advice)
    };
    let (position, ranges) = (snapped.position_in_words(), map.extent().describe());
    let form = if map.surface() == Surface::Plane { "X,Y" } else { "a position" };
    let fault = format!("{position} is off the map, {cause}; give {form} within {ranges}");
    Err(Error::Refused(message![fault, advice, ", or allow it with ", MAX_DISTANCE]))
}
