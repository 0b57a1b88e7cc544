//! The options of a path or a field on a grid.

use super::{Choice, Name};
use crate::grid::{Algorithm, Estimator, FieldQuery, MAX_AGENT_SIZE, Moves, Route, Wrap};
use crate::{Error, Note, Setting, message};

const ALGORITHM: Setting = Setting::new("algorithm");
const WEIGHT: Setting = Setting::new("weight");

/// What a diagonal step may pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Corners {
    /// No wall.
    #[default]
    Avoid,
    /// The corner of one wall.
    Cut,
    /// Even two walls that touch.
    Squeeze,
}

impl Choice for Corners {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("avoid", Self::Avoid).help("No wall"),
        Name::new("cut", Self::Cut).help("The corner of one wall"),
        Name::new("squeeze", Self::Squeeze).help("Even two walls that touch"),
    ];
}

impl Choice for Moves {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("4", Self::Four).or(&["four"]),
        Name::new("8", Self::Eight).or(&["eight"]),
        Name::new("any", Self::Any),
        Name::new("hex", Self::HexOddRows).or(&["hex-odd-r"]),
        Name::new("hex-even-r", Self::HexEvenRows),
        Name::new("hex-odd-q", Self::HexOddColumns),
        Name::new("hex-even-q", Self::HexEvenColumns),
    ];
}

impl Choice for Wrap {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("none", Self::None),
        Name::new("x", Self::X).or(&["horizontal"]).help("The left and the right"),
        Name::new("y", Self::Y).or(&["vertical"]).help("The top and the bottom"),
        Name::new("both", Self::Both).or(&["xy", "torus"]),
    ];
}

impl Choice for Algorithm {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("auto", Self::Auto),
        Name::new("bfs", Self::BreadthFirst).or(&["breadth-first"]),
        Name::new("dfs", Self::DepthFirst).or(&["depth-first"]),
        Name::new("dijkstra", Self::Dijkstra),
        Name::new("greedy", Self::Greedy),
        Name::new("astar", Self::AStar).or(&["a*", "a-star"]),
        Name::new("weighted", Self::Weighted(GridOptions::DEFAULT_WEIGHT)).or(&["weighted-astar", "wastar"]),
        Name::new("jps", Self::JumpPoint).or(&["jump-point"]),
    ];
}

impl Choice for Estimator {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("auto", Self::Auto),
        Name::new("manhattan", Self::Manhattan),
        Name::new("octile", Self::Octile).or(&["diagonal"]),
        Name::new("euclidean", Self::Euclidean),
        Name::new("chebyshev", Self::Chebyshev),
        Name::new("zero", Self::Zero).or(&["none"]),
    ];
}

/// The options of a grid's [`Route`] or [`FieldQuery`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridOptions {
    /// See [`Route::moves`].
    pub moves: Moves,
    /// For [`Moves::Eight`], what a diagonal step may pass.
    pub corners: Corners,
    /// See [`Route::agent_size`].
    pub agent_size: u32,
    /// See [`Route::algorithm`].
    pub algorithm: Algorithm,
    /// Makes the search weighted A*, with this weight.
    pub weight: Option<f64>,
    /// See [`Route::heuristic`].
    pub heuristic: Estimator,
    /// See [`Route::max_cost`]. Infinity is no ceiling.
    pub max_cost: Option<f64>,
    /// See [`Route::waypoints`].
    pub waypoints: bool,
    /// See [`Route::or_closest`].
    pub closest: bool,
    /// See [`Route::fewest_turns`].
    pub fewest_turns: bool,
}

impl Default for GridOptions {
    fn default() -> Self {
        Self {
            moves: Moves::default(),
            corners: Corners::default(),
            agent_size: 1,
            algorithm: Algorithm::default(),
            weight: None,
            heuristic: Estimator::default(),
            max_cost: None,
            waypoints: false,
            closest: false,
            fewest_turns: false,
        }
    }
}

impl GridOptions {
    /// The weight of the algorithm named `weighted`, unless one is given.
    pub const DEFAULT_WEIGHT: f64 = 1.5;

    /// Checks the options, and returns any notes on them. Call it before the other methods.
    ///
    /// # Errors
    /// [`Error::Refused`] for a value out of range, or options that do not go together.
    pub fn check(&self) -> Result<Vec<Note>, Error> {
        let takes_weight =
            matches!(self.algorithm, Algorithm::Auto | Algorithm::AStar | Algorithm::Weighted(_));
        Err(Error::Refused(match *self {
            Self { moves, corners, .. } if corners != Corners::Avoid && moves != Moves::Eight => message![
                Setting::new("corners"),
                " is about diagonal steps; leave it out, or use ",
                Setting::new("moves").to("8")
            ],
            Self { agent_size: size, .. } if !(1..=MAX_AGENT_SIZE).contains(&size) => message![
                Setting::new("agent_size"),
                format!(" is {size}, but must be from 1 to {MAX_AGENT_SIZE}")
            ],
            Self { weight: Some(_), .. } if !takes_weight => {
                message![WEIGHT, " is for weighted A*; leave out either it or ", ALGORITHM]
            }
            Self { weight: Some(weight), .. } if !(1.0..f64::INFINITY).contains(&weight) => {
                message![WEIGHT, format!(" is {weight}, but must be finite and at least 1")]
            }
            Self { max_cost: Some(ceiling), .. } if ceiling < 0.0 || ceiling.is_nan() => {
                message![Setting::new("max_cost"), format!(" is {ceiling}, but must be zero or more")]
            }
            _ => return Ok(self.algorithm.notes_on(self.heuristic)),
        }))
    }

    /// The options for each of some algorithms that answer the same query. Among several, the weight goes to
    /// weighted A* alone, so that it can be compared with plain A*.
    ///
    /// # Errors
    /// [`Error::Refused`] if there is a weight, and none of several algorithms is weighted A*.
    pub fn for_each(&self, algorithms: &[Algorithm]) -> Result<Vec<Self>, Error> {
        let gets_weight = |algorithm| algorithms.len() == 1 || matches!(algorithm, Algorithm::Weighted(_));
        if self.weight.is_some() && !algorithms.iter().copied().any(gets_weight) {
            let remedy = " is for weighted A*; leave it out, or add weighted to ";
            return Err(Error::Refused(message![WEIGHT, remedy, ALGORITHM]));
        }
        let with = |&algorithm| Self {
            algorithm,
            weight: self.weight.filter(|_| gets_weight(algorithm)),
            ..self.clone()
        };
        Ok(algorithms.iter().map(with).collect())
    }

    /// The moves, with the rule for corners.
    pub fn movement(&self) -> Moves {
        match (self.moves, self.corners) {
            (Moves::Eight, Corners::Cut) => Moves::EightCutting,
            (Moves::Eight, Corners::Squeeze) => Moves::EightSqueezing,
            (moves, _) => moves,
        }
    }

    fn ceiling(&self) -> Option<f64> {
        self.max_cost.filter(|&ceiling| ceiling != f64::INFINITY)
    }

    /// Sets the options on a route.
    pub fn apply<'a>(&self, route: Route<'a>) -> Route<'a> {
        let route = route
            .moves(self.movement())
            .agent_size(self.agent_size)
            .algorithm(self.weight.map_or(self.algorithm, Algorithm::Weighted))
            .heuristic(self.heuristic)
            .waypoints(self.waypoints)
            .or_closest(self.closest)
            .fewest_turns(self.fewest_turns);
        self.ceiling().into_iter().fold(route, Route::max_cost)
    }

    /// Sets the options on a request for a field.
    ///
    /// # Errors
    /// [`Error::Refused`] for an option that is for paths alone.
    pub fn apply_to_field<'a>(&self, query: FieldQuery<'a>) -> Result<FieldQuery<'a>, Error> {
        let for_paths = [
            ("algorithm", self.algorithm != Algorithm::Auto),
            ("weight", self.weight.is_some()),
            ("heuristic", self.heuristic != Estimator::Auto),
            ("waypoints", self.waypoints),
            ("closest", self.closest),
            ("fewest_turns", self.fewest_turns),
        ];
        if let Some((name, _)) = for_paths.into_iter().find(|(_, is_given)| *is_given) {
            return Err(Error::Refused(message![
                Setting::new(name),
                " is for a path, not a field; leave it out"
            ]));
        }
        let query = query.moves(self.movement()).agent_size(self.agent_size);
        Ok(self.ceiling().into_iter().fold(query, FieldQuery::max_cost))
    }
}
