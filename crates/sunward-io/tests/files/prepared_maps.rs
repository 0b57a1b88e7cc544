//! Prepared maps.

use sunward::grid::Moves;
use sunward::{Grid, Limits};
use sunward_io::{Error, MapFile, MapOptions, Source, Unknown, Zero, read_map};

use crate::maps::{read, read_with, spelt};
use crate::prepared::resealed;

const MAZE: &[u8] = include_bytes!("../fixtures/maze-v1.sunward");
const TERRAIN: &[u8] = include_bytes!("../fixtures/terrain-v1.sunward");
const ROBOT: &[u8] = include_bytes!("../fixtures/robot-v1.sunward");

fn open(bytes: &[u8]) -> Result<MapFile, Error> {
    read_map(Source::new("f", bytes), &MapOptions::new())
}

fn saved(map: &MapFile) -> Vec<u8> {
    let mut bytes = Vec::new();
    map.write_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn version_1_files_open_whole() {
    let maze = open(MAZE).unwrap();
    assert_eq!((maze.start, &maze.goals[..]), (Some((1, 1)), &[(13, 5)][..]));
    assert!(maze.grid.index_size().is_some());
    assert_eq!(maze.grid.route((1, 1), (13, 5)).shortest().unwrap().found().unwrap().cost, 20.0);
    assert_eq!(read(TERRAIN), "S 0.5 0 / # 7 G");
    let robot = open(ROBOT).unwrap();
    assert_eq!(spelt(&robot), "1 1 1 1 / 1 # # 1 / 1 1 # 1");
    assert_eq!(robot.frame.map(|it| (it.resolution(), it.origin())), Some((0.5, [-1.0, 2.0, 0.25])));
}

#[test]
fn an_index_keeps_its_moves() {
    for floor in [1.0, 2.0] {
        let grid =
            Grid::from_costs(9, 9, |(x, y)| if x == 4 && y > 2 { f64::INFINITY } else { floor }).unwrap();
        let grid = open(&saved(&MapFile::new(grid.prepare_for(Moves::Four, Limits::new(), |_| ()).unwrap())))
            .unwrap()
            .grid;
        assert_eq!(grid.index_moves(), Some(Moves::Four));
        assert_eq!(
            grid.route((0, 8), (8, 8)).moves(Moves::Four).shortest().unwrap().found().unwrap().cost,
            20.0 * floor
        );
    }
}

#[test]
fn saving_keeps_everything() {
    for bytes in [MAZE, TERRAIN, ROBOT] {
        assert_eq!(saved(&open(bytes).unwrap()), bytes);
    }
    let open_field = Grid::new(3, 3).unwrap();
    for grid in [
        open_field.prepare().unwrap(),
        open_field,
        Grid::from_walls(1, 1, |_| true).unwrap().prepare().unwrap(),
    ] {
        let (map, is_indexed) = (MapFile::new(grid.clone()), grid.index_size().is_some());
        let again = open(&saved(&map)).unwrap();
        assert_eq!((spelt(&again), again.grid.index_size().is_some()), (spelt(&map), is_indexed));
    }
    let mut astray = open(MAZE).unwrap();
    astray.goals.push((99, 0));
    assert!(astray.write_to(&mut Vec::new()).is_err());
}

#[test]
fn other_options_and_the_other_kind_are_refused() {
    assert_eq!(read_with(TERRAIN, &MapOptions::new().zero(Zero::Cost)), read(TERRAIN));
    assert!(
        read_with(TERRAIN, &MapOptions::new().zero(Zero::Wall)).contains("not prepared with that `zero`")
    );
    assert!(read_with(ROBOT, &MapOptions::new().unknown(Unknown::Floor)).contains("that `unknown`"));
    assert!(crate::read(MAZE).contains("holds a grid map, not a graph"));
    assert!(read(include_bytes!("../fixtures/town-v1.sunward")).contains("holds a graph, not a grid map"));
}

#[test]
fn every_cut_and_every_damaged_byte_is_named() {
    for index in 0..MAZE.len() {
        let mut damaged = MAZE.to_vec();
        damaged[index] ^= 0x40;
        assert!(read(damaged).starts_with("f: the prepared file is damaged"), "{index}");
        assert!(read(&MAZE[..index.max(1)]).starts_with("f: the prepared file is cut off"), "{index}");
    }
    assert!(read([MAZE, b"\n"].concat()).contains("past its end"));
}

#[test]
fn a_forged_file_causes_no_panic_and_no_false_path() {
    for original in [MAZE, TERRAIN, ROBOT] {
        for (index, flip) in (16..original.len()).flat_map(|index| [(index, 1), (index, 6), (index, 0xff)]) {
            let mut forged = original.to_vec();
            forged[index] ^= flip;
            let Ok(MapFile { grid, .. }) = open(&resealed(forged, original)) else { continue };
            let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y)));
            for (from, to) in cells.flat_map(|from| [(from, (13, 5)), (from, (0, 0)), ((1, 1), from)]) {
                if let Ok(Ok(path)) = grid.route(from, to).shortest().map(|outcome| outcome.found()) {
                    assert_eq!((path.nodes[0], path.nodes.last()), (from, Some(&to)));
                    assert!(path.nodes.iter().all(|&cell| grid.cost(cell).is_some()), "{index}");
                }
            }
        }
    }
}
