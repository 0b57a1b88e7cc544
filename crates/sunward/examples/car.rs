//! Turning a car round a wall, by hybrid A* (Dolgov and others, 2008). Poses are continuous, and count as equal when
//! they share a cell and a sector of heading. The path is still one that the car can drive.
//!
//! `cargo run --release -p sunward --example car`

use std::f64::consts::TAU;
use std::hash::{Hash, Hasher};

use sunward::search::Searcher;
use sunward::{Error, Limits, Query, problem};

/// Lengths are in metres.
const TURNING_RADIUS: f64 = 4.0;
const STEP: f64 = 1.0;
const CELL: f64 = 0.5;
const SECTORS: f64 = 48.0;

#[derive(Clone, Copy, Debug)]
struct Pose {
    x: f64,
    y: f64,
    heading: f64,
}

impl Pose {
    fn key(&self) -> [i32; 3] {
        [self.x / CELL, self.y / CELL, self.heading.rem_euclid(TAU) / TAU * SECTORS]
            .map(|it| it.floor() as i32)
    }

    /// After an arc of this length, which is negative in reverse.
    fn driven(self, length: f64, curvature: f64) -> Self {
        let turn = length * curvature;
        let chord = if turn == 0.0 { length } else { 2.0 * (turn / 2.0).sin() / curvature };
        let (sin, cos) = (self.heading + turn / 2.0).sin_cos();
        Self { x: self.x + chord * cos, y: self.y + chord * sin, heading: self.heading + turn }
    }

    /// In a yard of 30 by 20, with a thick wall from the left.
    fn is_clear(&self) -> bool {
        let is_in_wall = self.x < 20.0 && (8.0..12.0).contains(&self.y);
        (0.0..30.0).contains(&self.x) && (0.0..20.0).contains(&self.y) && !is_in_wall
    }
}

impl PartialEq for Pose {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Pose {}

impl Hash for Pose {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key().hash(hasher);
    }
}

/// Left, straight and right, forwards or in reverse. Reversing costs double.
fn arcs(&pose: &Pose) -> impl Iterator<Item = (Pose, f64)> + use<> {
    let gear = move |(length, cost)| {
        [-1.0, 0.0, 1.0].map(|wheel| (pose.driven(length, wheel / TURNING_RADIUS), cost))
    };
    [(STEP, STEP), (-STEP, 2.0 * STEP)].into_iter().flat_map(gear).filter(|(next, _)| next.is_clear())
}

fn main() -> Result<(), Error> {
    let start = Pose { x: 2.0, y: 4.0, heading: 0.0 };
    let distance = |pose: &Pose| (pose.x - 3.0).hypot(pose.y - 16.0);
    let is_parked = |pose: &Pose| distance(pose) < 1.0 && pose.heading.cos() < -0.95;
    // Merging poses can lose the best path, so the answer must claim no guarantee.
    let query = || Query::new(problem::from_fn(arcs), start, is_parked).heuristic(distance).inadmissible();

    let path = Searcher::new().search(query())?.found()?;
    for Pose { x, y, heading } in path.nodes.iter().step_by(4) {
        println!("{x:5.1} {y:5.1} {:5.0}°", heading.to_degrees());
    }
    let is_drivable =
        |step: &[Pose]| arcs(&step[0]).any(|(next, _)| (next.x, next.y) == (step[1].x, step[1].y));
    assert!(path.nodes.windows(2).all(is_drivable));

    // A planner that is out of time can still set off towards the most promising pose.
    let hurried = Searcher::new().search(query().limits(Limits::new().expansions(500)))?;
    let first_leg = hurried.best_effort().map_or(0.0, |path| path.cost);
    println!("cost {} in all; after 500 expansions, a first leg of {first_leg}", path.cost);
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
