//! The shapes of edges, which OSMnx writes as well-known text in the attribute `geometry`.

use sunward::graph::Edge;
use sunward::graph::raw::Shapes;

type Position = [f64; 2];

/// Each edge's whole line, in the unit of the nodes' x and y.
#[derive(Default)]
pub(super) struct Lines {
    positions: Vec<Position>,
    ends: Vec<usize>,
}

fn parse(text: &str) -> Option<Vec<Position>> {
    let (kind, rest) = text.trim().strip_suffix(')')?.split_once('(')?;
    kind.to_ascii_uppercase().starts_with("LINESTRING").then_some(())?;
    let position = |text: &str| {
        let mut numbers =
            text.split_whitespace().map(|number| number.parse().ok().filter(|it: &f64| it.abs() < 1e100));
        Some([numbers.next()??, numbers.next()??])
    };
    rest.split(',').map(position).collect::<Option<Vec<_>>>().filter(|line| line.len() >= 2)
}

fn minus(a: Position, b: Position) -> [f64; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

fn gap(a: Position, b: Position) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The linear map that best takes steps in x and y to steps in longitude and latitude, by least squares.
fn fitted(steps: impl Iterator<Item = [[f64; 2]; 2]>) -> Option<[[f64; 2]; 2]> {
    let (mut squares, mut products) = ([0.0; 3], [[0.0; 2]; 2]);
    for [[x, y], earth] in steps {
        squares = [squares[0] + x * x, squares[1] + x * y, squares[2] + y * y];
        products =
            [0, 1].map(|axis| [products[axis][0] + earth[axis] * x, products[axis][1] + earth[axis] * y]);
    }
    let [xx, xy, yy] = squares;
    let determinant = Some(xx * yy - xy * xy).filter(|&it| it > 1e-9 * xx * yy)?;
    Some(products.map(|[x, y]| [(x * yy - y * xy) / determinant, (y * xx - x * xy) / determinant]))
}

impl Lines {
    /// Adds the next edge's. Returns whether it is a line, or there is none.
    pub fn push(&mut self, text: Option<&str>) -> bool {
        let line = text.filter(|text| !text.is_empty()).map(parse);
        self.positions.extend(line.iter().flatten().flatten());
        self.ends.push(self.positions.len());
        line.is_none_or(|line| line.is_some())
    }

    /// `None` if no edge has one. A projected graph whose nodes have longitudes and latitudes too is placed by those, so with
    /// `earth` each line is carried over to them.
    pub fn shapes(
        &self,
        edges: &[Edge<u64>],
        plane: &[Option<Position>],
        earth: Option<&[Option<Position>]>,
    ) -> Option<Shapes> {
        let ends = |edge: &Edge<u64>, all: &[Option<Position>]| {
            Some([(*all.get(edge.from.index())?)?, (*all.get(edge.to.index())?)?])
        };
        let earth = earth.filter(|earth| !plane.is_empty() && *earth != plane).map(|earth| (earth, plane));
        let map = match earth {
            None => [[1.0, 0.0], [0.0, 1.0]],
            Some((earth, _)) => fitted(
                edges
                    .iter()
                    .filter_map(|it| Some([ends(it, plane)?, ends(it, earth)?].map(|[a, b]| minus(b, a)))),
            )?,
        };
        let mut shapes = Shapes { starts: vec![0], bends: Vec::new(), lines: Vec::new() };
        let lines = std::iter::once(&0)
            .chain(&self.ends)
            .zip(&self.ends)
            .map(|(&start, &end)| &self.positions[start..end]);
        for (edge, line) in edges.iter().zip(lines) {
            let mut is_reversed = false;
            if let ([first, bends @ .., last], Some([from, to])) = (line, ends(edge, plane)) {
                // An undirected graph's edge may be written either way round.
                is_reversed = gap(*first, to) + gap(*last, from) < gap(*first, from) + gap(*last, to);
                let place = |&bend: &Position| {
                    let Some(degrees) = earth.and_then(|(earth, _)| ends(edge, earth)) else { return bend };
                    let (near, anchor) =
                        if gap(bend, from) < gap(bend, to) { (from, degrees[0]) } else { (to, degrees[1]) };
                    let [x, y] = minus(bend, near);
                    [0, 1].map(|axis| anchor[axis] + map[axis][0] * x + map[axis][1] * y)
                };
                shapes.bends.extend(bends.iter().map(place));
            }
            shapes.lines.push(2 * shapes.lines.len() as u32 + u32::from(is_reversed));
            shapes.starts.push(shapes.bends.len().try_into().ok()?);
        }
        Some(shapes).filter(|shapes| !shapes.bends.is_empty())
    }
}
