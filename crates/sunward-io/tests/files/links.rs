//! Tables of links, and the rest of a map's rules in a prepared file.

use sunward::Grid;
use sunward::grid::{Robot, Wrap};
use sunward_io::{MapFile, MapOptions, Source, read_links, read_map};

fn read(text: &str) -> String {
    let mut grid = Grid::from_walls(9, 9, |cell| cell == (4, 4)).unwrap();
    match read_links(Source::new("links.csv", text.as_bytes()), &mut grid) {
        Ok(()) => grid.links().map(|link| format!("{:?}{:?}{} ", link.from, link.to, link.cost)).collect(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn links_are_read_as_people_write_them() {
    for text in [
        "0,1,2,3,0.5\n5,6,6,5,2,two-way",
        "\u{feff}Portals\r\n\r\nFrom X;From Y;To X;To Y;Cost;Two-way\r\n0;1;2;3;0,5;FALSE\r\n;;;;;\r\n5;6;6;5;2;TRUE\r\n",
        "Portals\n0 1 2 3 0.5\n# and back\n5 6 6 5 2\n6 5 5 6 2\n5 6 6 5 2",
        "x1,y1,x2,y2,cost,mode\n0,1,2,3,0.5,one-way\n5,6,6,5,2,Two-way",
        "name,cost,y1,x1,y2,x2,both\nledge,0.5,1,0,3,2,0\ngate,2,6.0,5,5,6,1",
    ] {
        assert_eq!(read(text), "(0, 1)(2, 3)0.5 (6, 5)(5, 6)2 (5, 6)(6, 5)2 ", "{text}");
    }
}

#[test]
fn a_bad_link_is_named_with_its_line() {
    for (text, cause) in [
        ("0,0,1,1,1\n0,0,4,4,1", ":2: 4,4 is a wall"),
        ("0,0,9,1,1", "9,1 is a wall, or no cell"),
        ("0,-1,1,1,1", "0,-1 is a wall, or no cell"),
        ("0,0,1,1", "is not a link"),
        ("0,0,1,1,-1", "negative"),
        ("0,0,1,1,1,maybe", "does not end as a link does"),
        ("0,0,1,1,1,both\n1,1,0,0,2", ":2: line 1 gives this link another cost"),
        ("from_x,from_y,to_x,to_y\n0,0,1,1", "no column cost"),
        ("0,0,1,1,1\nfrom_x,from_y,to_x,to_y,cost\n0,0,2,2,1", ":2:"),
    ] {
        assert!(read(text).contains(cause), "{text}: {}", read(text));
    }
}

#[test]
fn a_prepared_map_keeps_its_rules() {
    let mut plain = Grid::from_costs(12, 9, |(x, _)| if x == 5 { 0.5 } else { 1.0 }).unwrap();
    plain.shut((5, 4)).unwrap();
    plain.link((2, 2), (9, 6), 1.5).unwrap();
    let robot = plain.inflated(Robot::new(0.1).inflation_radius(0.3).resolution(0.1)).unwrap();
    plain.set_wrap(Wrap::Y).unwrap();
    for mut grid in [plain.prepare().unwrap(), robot.prepare().unwrap(), robot] {
        let mut bytes = Vec::new();
        MapFile::new(grid.clone()).write_to(&mut bytes).unwrap();
        let mut again = read_map(Source::new("map.sunward", &bytes[..]), &MapOptions::new()).unwrap().grid;
        assert_eq!(
            (again.wrap(), again.robot(), again.index_size()),
            (grid.wrap(), grid.robot(), grid.index_size())
        );
        for _ in 0..2 {
            let costs = |grid: &Grid| {
                (grid.cost((5, 4)), grid.route((1, 1), (10, 7)).shortest().unwrap().found().unwrap())
            };
            assert_eq!(costs(&again), costs(&grid));
            [&mut grid, &mut again].into_iter().for_each(|grid| grid.open((5, 4)).unwrap());
        }
    }
}
