//! A strategy game: two kinds of unit, 500 orders, 2 ms a frame, and doors that keep swinging.
//!
//! Run it with `cargo run --release --example strategy`.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use sunward::grid::{Cell, GridPath, Moves, Run, World};
use sunward::{Error, Limits};

const GRASS: u8 = 0;
const ROAD: u8 = 1;
const SWAMP: u8 = 2;
const WALL: u8 = 3;
const ROOM: u32 = 32;
const FRAME: Duration = Duration::from_millis(2);

/// Rooms with a doorway in each wall, roads from doorway to doorway, and swamps.
fn kind((x, y): Cell) -> u8 {
    let wetness = (f64::from(x) / 23.0).sin() + (f64::from(y) / 17.0 + f64::from(x) / 61.0).sin();
    match (x % ROOM, y % ROOM) {
        (16, _) if (x / ROOM).is_multiple_of(3) => ROAD,
        (_, 16) if (y / ROOM).is_multiple_of(4) => ROAD,
        (0, 16) | (16, 0) => GRASS,
        (0, _) | (_, 0) => WALL,
        _ if wetness > 0.7 => SWAMP,
        _ => GRASS,
    }
}

struct Order {
    unit: &'static str,
    from: Cell,
    to: Cell,
    /// Its search, once that has begun.
    run: Option<Run>,
}

/// Plays until every order is answered, and returns the number of frames. `deliver` gets each path as it is found.
fn play(rooms: u32, orders: u32, mut deliver: impl FnMut(&World, GridPath)) -> Result<u32, Error> {
    let units = [("tank", [1.0, 0.5, 6.0, f64::INFINITY]), ("scout", [1.0, 0.8, 1.5, f64::INFINITY])];
    let mut world = World::new(rooms * ROOM, rooms * ROOM, kind, units)?;
    // While the level loads. Otherwise the first searches would do this, a little in each step.
    world.edit(|grid| grid.warm_up(Moves::Eight, 1, Limits::new()))?;

    let doors =
        Vec::from_iter((0..20).map(|door| ((1 + door % (rooms - 1)) * ROOM, door * 7 % rooms * ROOM + 16)));
    let place = |number: u32| {
        (number * 37 % rooms * ROOM + 1 + number % 31, number / 3 % rooms * ROOM + 1 + number % 29)
    };
    let mut orders = VecDeque::from_iter((0..orders).map(|number| Order {
        unit: ["tank", "scout"][number as usize % 2],
        from: place(number),
        to: place(number * number + 11),
        run: None,
    }));

    let mut frames = 0;
    while !orders.is_empty() {
        let (began, door) = (Instant::now(), doors[frames as usize % doors.len()]);
        world.edit(|grid| if grid.is_shut(door) { grid.open(door) } else { grid.shut(door) })?;
        while let Some(mut order) = orders.pop_front() {
            let grid = world.grid(order.unit)?;
            let mut run = match order.run.take() {
                Some(run) => run,
                None => grid.route(order.from, order.to).or_closest(true).start()?,
            };
            // A search that a door has swung on is repaired, so its path is right for this frame.
            match run.step(grid, 32)? {
                Some(outcome) => deliver(&world, outcome.found()?),
                None => orders.push_front(Order { run: Some(run), ..order }),
            }
            if began.elapsed() >= FRAME {
                break;
            }
        }
        frames += 1;
    }
    Ok(frames)
}

fn main() -> Result<(), Error> {
    let mut steps = 0;
    let frames = play(16, 500, |_, path| steps += path.edges.len())?;
    println!("500 orders, of {steps} steps in all, were answered in {frames} frames");
    Ok(())
}

#[test]
fn every_order_gets_a_path_that_is_clear_when_it_arrives() {
    let mut paths = 0;
    let check = |world: &World, path: GridPath| {
        assert!(path.nodes.iter().all(|&cell| world.grid("tank").unwrap().cost(cell).is_some()));
        paths += 1;
    };
    play(4, 40, check).unwrap();
    assert_eq!(paths, 40);
}
