//! Sokoban in the fewest pushes. A state owns a `Vec`, moves have labels, and the heuristic finds dead ends.
//!
//! `cargo run --release -p sunward --example sokoban`

use std::convert::Infallible;

use sunward::search::{self, Searcher};
use sunward::{Error, Problem, Query};

/// `#` is a wall, `@` the player, `$` a box and `.` a place for one.
const LEVEL: &str = "\
#########
#   #   #
# $   $ #
## ##   #
#.   $# #
#. .  @ #
#########";

type Cell = (i8, i8);

const HEADINGS: [(Cell, &str); 4] =
    [((1, 0), "east"), ((0, 1), "south"), ((-1, 0), "west"), ((0, -1), "north")];

fn plus((x, y): Cell, (dx, dy): Cell, times: i8) -> Cell {
    (x + times * dx, y + times * dy)
}

fn cells_with(symbol: char) -> Vec<Cell> {
    let rows = (0..).zip(LEVEL.lines());
    rows.flat_map(|(y, row)| (0..).zip(row.chars()).filter(move |it| it.1 == symbol).map(move |it| (it.0, y)))
        .collect()
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    player: Cell,
    /// Sorted, since boxes are all alike.
    boxes: Vec<Cell>,
}

struct Warehouse {
    walls: Vec<Cell>,
}

impl Problem for Warehouse {
    type State = Position;
    type Cost = u32;
    /// The box, and which way it is pushed.
    type Label = (Cell, &'static str);
    type Error = Infallible;

    fn successors(
        &self,
        now: &Position,
        mut emit: impl FnMut(Position, u32, Self::Label),
    ) -> Result<(), Infallible> {
        let is_free = |cell: &Cell| !self.walls.contains(cell) && !now.boxes.contains(cell);
        let steps =
            |&cell: &Cell| HEADINGS.map(|(heading, _)| plus(cell, heading, 1)).into_iter().filter(is_free);
        for visit in search::bfs_reach([now.player], steps).flatten() {
            for (heading, name) in HEADINGS {
                let (pushed, beyond) = (plus(visit.state, heading, 1), plus(visit.state, heading, 2));
                if let Some(index) = now.boxes.iter().position(|&cell| cell == pushed)
                    && is_free(&beyond)
                {
                    let mut boxes = now.boxes.clone();
                    boxes[index] = beyond;
                    boxes.sort_unstable();
                    emit(Position { player: pushed, boxes }, 1, (pushed, name));
                }
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let (warehouse, places) = (Warehouse { walls: cells_with('#') }, cells_with('.'));

    // Pulling a lone box away from the places gives the fewest pushes from each cell. The rest are dead ends.
    let is_floor = |cell| !warehouse.walls.contains(&cell);
    let pulls = |&cell: &Cell| {
        let has_room =
            move |&heading: &Cell| is_floor(plus(cell, heading, 1)) && is_floor(plus(cell, heading, 2));
        HEADINGS.map(|it| it.0).into_iter().filter(has_room).map(move |heading| (plus(cell, heading, 1), 1))
    };
    let pushes = search::dijkstra_all(places.clone(), pulls)?;

    let start = Position { player: cells_with('@')[0], boxes: cells_with('$') };
    let query =
        || Query::new(&warehouse, start.clone(), |now| now.boxes.iter().all(|cell| places.contains(cell)));
    let guided = query().heuristic(|now| now.boxes.iter().map(|cell| pushes.cost(cell)).sum::<Option<u32>>());
    let outcome = Searcher::new().search(guided)?;
    let (expanded, plan) = (outcome.stats().expanded, outcome.found()?);
    for (cell, heading) in &plan.edges {
        println!("push the box at {cell:?} {heading}");
    }

    let blind = Searcher::new().search(query())?;
    println!("{} pushes, {expanded} expanded; {} without the heuristic", plan.cost, blind.stats().expanded);
    assert_eq!(blind.found()?.cost, plan.cost);
    Ok(())
}

#[test]
fn runs() -> Result<(), Error> {
    main()
}
