//! A NetworkX graph's edges, read one node at a time and kept.

use pyo3::exceptions::PyNotImplementedError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt};
use pyo3::{PyTraverseError, PyVisit};

use crate::convert::{LEAST_ROUNDED, each_item, get};

type Object<'py> = Bound<'py, PyAny>;

const UNREAD: [u32; 2] = [1, 0];

/// NetworkX takes this exception as a request to do the work itself.
pub fn refusal(cause: &str) -> PyErr {
    PyNotImplementedError::new_err(format!("sunward leaves this to NetworkX, since {cause}"))
}

/// A weight or a distance. Python's sum is an `int` until a float is added.
#[derive(Clone, Copy, PartialEq)]
pub struct Length {
    pub value: f64,
    pub is_float: bool,
}

impl Length {
    pub const ZERO: Self = Self { value: 0.0, is_float: false };
    const ONE: Self = Self { value: 1.0, is_float: false };

    #[inline]
    fn of(weight: &Object<'_>) -> PyResult<Self> {
        let (value, is_float) = match weight.cast::<PyFloat>() {
            Ok(float) => (float.value(), true),
            Err(_) if weight.is_instance_of::<PyInt>() || weight.hasattr("__index__")? => {
                (weight.extract::<i64>().map_or(f64::NAN, |it| it as f64), false)
            }
            Err(_) => return Err(refusal("a weight is neither an int nor a float")),
        };
        match (0.0..if is_float { f64::INFINITY } else { LEAST_ROUNDED }).contains(&value) {
            true => Ok(Self { value, is_float }),
            false => Err(refusal("a weight is negative, not finite, or an integer beyond 2**53")),
        }
    }

    #[inline]
    pub fn plus(self, arc: Arc) -> Self {
        Self { value: self.value + arc.weight, is_float: self.is_float | arc.is_float }
    }

    #[inline]
    pub fn checked(self) -> PyResult<Self> {
        let is_exact = self.value < if self.is_float { f64::INFINITY } else { LEAST_ROUNDED };
        if is_exact { Ok(self) } else { Err(refusal("a distance is too large for a float")) }
    }

    #[inline]
    pub fn object(self, py: Python<'_>) -> Object<'_> {
        if self.is_float {
            PyFloat::new(py, self.value).into_any()
        } else {
            PyInt::new(py, self.value as i64).into_any()
        }
    }
}

/// Whether one of a graph's first few edges has a weight that no search here takes. It does not look into views.
#[pyfunction]
pub fn has_odd_weight(adjacency: &Object<'_>, weight: &Object<'_>, is_multigraph: bool) -> bool {
    const SAMPLE: usize = 16;
    fn values<'py>(dict: Object<'py>) -> impl Iterator<Item = Object<'py>> {
        dict.cast_into::<PyDict>().into_iter().flatten().take(SAMPLE).map(|(_, value)| value)
    }
    let edges = values(adjacency.clone()).flat_map(values).take(SAMPLE);
    // Looking a weight up may run Python code, which must not find a dict half iterated.
    let all: Vec<_> =
        if is_multigraph { edges.flat_map(values).take(SAMPLE).collect() } else { edges.collect() };
    all.iter().filter_map(|data| get(data, weight).ok()?).any(|it| !it.is_none() && Length::of(&it).is_err())
}

#[derive(Clone, Copy)]
pub struct Arc {
    pub weight: f64,
    pub head: u32,
    pub is_float: bool,
}

/// The successors, or the predecessors.
struct Side {
    adjacency: Py<PyAny>,
    /// By node, where its arcs are.
    ranges: Vec<[u32; 2]>,
}

pub struct Rows {
    /// An attribute's name, a function, or `None`.
    weight: Py<PyAny>,
    is_function: bool,
    is_multigraph: bool,
    /// An undirected graph has one, unless a function may weigh an edge differently each way.
    sides: Vec<Side>,
    pub arcs: Vec<Arc>,
    /// Nodes are numbered as they are met.
    numbers: Py<PyDict>,
    pub nodes: Vec<Py<PyAny>>,
    /// Those that are so far only known as a caller wrote them, such as `1.0` for `1`.
    borrowed: Vec<u32>,
    pub has_hidden: bool,
    /// Whether every edge has been read, and weighs an `int` of 0 or more.
    pub are_all_whole: bool,
}

impl Rows {
    pub fn new([successors, predecessors]: [Object<'_>; 2], weight: Object<'_>, is_multigraph: bool) -> Self {
        let (py, is_function) = (weight.py(), weight.is_callable());
        let count = if successors.is(&predecessors) && !is_function { 1 } else { 2 };
        let sides = [successors, predecessors].into_iter().take(count);
        Self {
            weight: weight.unbind(),
            is_function,
            is_multigraph,
            sides: sides.map(|it| Side { adjacency: it.unbind(), ranges: Vec::new() }).collect(),
            arcs: Vec::new(),
            numbers: PyDict::new(py).unbind(),
            nodes: Vec::new(),
            borrowed: Vec::new(),
            has_hidden: false,
            are_all_whole: false,
        }
    }

    /// Shows the collector what is held, since a graph's nodes or data may refer back to the graph.
    pub fn traverse(&self, visit: &PyVisit<'_>) -> Result<(), PyTraverseError> {
        let sides = self.sides.iter().map(|side| &side.adjacency);
        sides
            .chain([&self.weight, self.numbers.as_any()])
            .chain(&self.nodes)
            .try_for_each(|it| visit.call(it))
    }

    pub fn is_unweighted(&self, py: Python<'_>) -> bool {
        self.weight.is_none(py)
    }

    pub fn node_count(&self, py: Python<'_>) -> PyResult<usize> {
        self.sides[0].adjacency.bind(py).len()
    }

    /// Keeps the nodes' numbers.
    pub fn forget_edges(&mut self) {
        self.arcs.clear();
        self.are_all_whole = false;
        self.sides.iter_mut().for_each(|side| side.ranges.fill(UNREAD));
    }

    #[inline]
    fn number(&mut self, node: &Object<'_>) -> PyResult<u32> {
        let numbers = self.numbers.bind(node.py());
        if let Some(number) = numbers.get_item(node)? {
            return number.extract();
        }
        let number = u32::try_from(self.nodes.len()).map_err(|_| refusal("the graph is too large"))?;
        numbers.set_item(node, number)?;
        self.nodes.push(node.clone().unbind());
        self.sides.iter_mut().for_each(|side| side.ranges.push(UNREAD));
        Ok(number)
    }

    /// The number of a node that the graph has, as a caller wrote it.
    pub fn given(&mut self, node: &Object<'_>) -> PyResult<u32> {
        let (count, number) = (self.nodes.len(), self.number(node)?);
        if self.nodes.len() > count
            && let Err(at) = self.borrowed.binary_search(&number)
        {
            self.borrowed.insert(at, number);
        }
        Ok(number)
    }

    /// The number of a node as the graph itself has it.
    #[inline]
    pub fn own(&mut self, node: &Object<'_>) -> PyResult<u32> {
        let number = self.number(node)?;
        if self.borrowed.binary_search(&number).is_ok() {
            self.nodes[number as usize] = node.clone().unbind();
        }
        Ok(number)
    }

    /// `None` for a hidden edge. In a multigraph, `data` is the dict of keys.
    #[inline]
    fn weigh(&self, [from, to]: [&Object<'_>; 2], data: &Object<'_>) -> PyResult<Option<Length>> {
        let weight = self.weight.bind(data.py());
        if self.is_multigraph && !self.is_function {
            let mut least = None::<Length>;
            each_item(data, |_, data| {
                let own = get(&data, weight)?.map_or(Ok(Length::ONE), |it| Length::of(&it))?;
                least = least.filter(|it| it.value <= own.value).or(Some(own));
                Ok(())
            })?;
            return Ok(least);
        }
        match if self.is_function { Some(weight.call1((from, to, data))?) } else { get(data, weight)? } {
            None => Ok(Some(Length::ONE)),
            Some(value) if value.is_none() => Ok(None),
            Some(value) => Length::of(&value).map(Some),
        }
    }

    /// Whether the graph still has this edge, at the weight that was read.
    pub fn is_current(&mut self, py: Python<'_>, [from, to]: [u32; 2], side: usize) -> PyResult<bool> {
        let [near, far] = if side == 0 { [from, to] } else { [to, from] };
        let read = self
            .of(py, near, side)
            .map(|range| self.arcs[range].iter().find(|arc| arc.head == far).copied())?;
        let ends = [from, to].map(|end| self.nodes[end as usize].bind(py));
        let Some(data) = get(&self.sides[0].adjacency.bind(py).get_item(ends[0])?, ends[1])? else {
            return Ok(false);
        };
        Ok(self.weigh(ends, &data)?.map(|it| it.value) == read.map(|arc| arc.weight))
    }

    /// The positions of a node's arcs: on side 0 those from it, and on side 1 those to it.
    #[inline]
    pub fn of(&mut self, py: Python<'_>, node: u32, side: usize) -> PyResult<std::ops::Range<usize>> {
        let side = side.min(self.sides.len() - 1);
        let [start, end] = match self.sides[side].ranges[node as usize] {
            UNREAD => self.read(py, node, side)?,
            known => known,
        };
        Ok(start as usize..end as usize)
    }

    /// Readies a later call of `of`.
    #[inline]
    pub fn prefetch(&self, node: u32, side: usize) {
        let [start, _] = self.sides[side.min(self.sides.len() - 1)].ranges[node as usize];
        sunward::memory::prefetch(&self.arcs, start as usize);
    }

    #[inline(never)]
    fn read(&mut self, py: Python<'_>, number: u32, side: usize) -> PyResult<[u32; 2]> {
        let (node, start) = (self.nodes[number as usize].bind(py).clone(), self.arcs.len());
        let neighbours = self.sides[side].adjacency.bind(py).get_item(&node)?;
        let add = |rows: &mut Self, other: &Object<'_>, Length { value, is_float }| {
            rows.own(other).map(|head| rows.arcs.push(Arc { weight: value, head, is_float }))
        };
        let read = match self.is_unweighted(py) {
            true => neighbours.try_iter()?.try_for_each(|other| add(self, &other?, Length::ONE)),
            false => each_item(&neighbours, |other, data| {
                let weight = self.weigh(if side == 0 { [&node, &other] } else { [&other, &node] }, &data)?;
                self.has_hidden |= weight.is_none();
                weight.map_or(Ok(()), |weight| add(self, &other, weight))
            }),
        };
        let end =
            read.and_then(|()| u32::try_from(self.arcs.len()).map_err(|_| refusal("the graph is too large")));
        let range = [start as u32, end.inspect_err(|_| self.arcs.truncate(start))?];
        self.sides[side].ranges[number as usize] = range;
        Ok(range)
    }

    /// Reads every node's successors. Returns the nodes' numbers in the graph's order.
    pub fn read_all(&mut self, py: Python<'_>) -> PyResult<Vec<u32>> {
        let all = self.sides[0].adjacency.bind(py).try_iter()?;
        let numbers = crate::interrupt::collect(py, all.map(|node| self.own(&node?)))?;
        self.borrowed.clear();
        crate::interrupt::collect(py, numbers.iter().map(|&node| self.of(py, node, 0).map(drop)))?;
        self.are_all_whole = !self.is_function && self.arcs.iter().all(|arc| !arc.is_float);
        Ok(numbers)
    }
}
