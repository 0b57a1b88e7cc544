//! Typed maps and scenarios.

use proptest::prelude::*;
use sunward::Grid;
use sunward_io::{MapFile, MapFormat, MapOptions, Source, Zero, is_map, read_map, read_scenario};

use crate::seeded;

/// The cells, with `/` between rows.
pub fn spelt(map: &MapFile) -> String {
    let cell = |cell| match map.grid.cost(cell) {
        _ if map.start == Some(cell) => "S".into(),
        _ if map.goals.contains(&cell) => "G".into(),
        cost => cost.map_or("#".into(), |cost| cost.to_string()),
    };
    let row = |y| Vec::from_iter((0..map.grid.width()).map(|x| cell((x, y)))).join(" ");
    Vec::from_iter((0..map.grid.height()).map(row)).join(" / ")
}

/// The cells, or the error.
pub fn read_with(bytes: impl AsRef<[u8]>, options: &MapOptions) -> String {
    read_map(Source::new("f", bytes.as_ref()), options)
        .map_or_else(|error| error.to_string(), |map| spelt(&map))
}

pub fn read(bytes: impl AsRef<[u8]>) -> String {
    read_with(bytes, &MapOptions::new())
}

fn assert_all(texts: &[&str], cells: &str) {
    texts.iter().for_each(|text| assert_eq!(read(text), cells, "{text:?}"));
}

#[test]
fn a_maze_reads_however_it_is_typed() {
    let mazes = [
        "#S.#\n#3#G\n#..G\n",
        "\u{feff}#s #\r\n#3#g\r\n#  g",
        "My maze, level 2\n\n  #S.#  \n\n  #3#G\n  #..G\n\n",
        "# the cellar\nXS.X\nX3XG\nX..G\n",
        "# S . #\n# 3 # G\n# . . G\n",
        "#,S,.,#\n#,3,#,G\n#,1,1,G\n",
    ];
    assert_all(&mazes, "# S 1 # / # 3 # G / # 1 1 G");
    assert_eq!(read("S  #\n    \n#  G"), "S 1 1 # / 1 1 1 1 / # 1 1 G");
    assert_eq!(read("S # G"), "S 1 # 1 G");
    assert_eq!(read_with("1 2\n3 4", &MapOptions::new().format(MapFormat::Maze)), "1 1 2 / 3 1 4");
}

#[test]
fn a_table_reads_however_it_is_saved() {
    let tables = [
        "#,2.5,10\n1,#,4\n",
        "inf, 2.5, 10\n1, X, 4\n",
        "x;2,5;10\r\n;;\r\n1;Inf;4\r\n",
        "#\t2,5\t10\n1\t#\t4\n",
        "# 2,5 10\n1 # 4\n",
        "inf 2.5e+00 1.0e+01\n1.0e+00 inf 4.0e+00\n",
        "  #  2.5   10\n  1    #    4\n",
        "Costs,,\n# saved by hand\n\"#\",\"2.5\",\"10\",\n1,#,4,\n",
        "A,B,C\n#,2.5,10\n1,#,4\n",
        ",0,1,2\n0,inf,2.5,10\n1,1,inf,4\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",Inf,2.5,10\n\"2\",1,Inf,4\n",
        ",#,2.5,10\n,1,#,4\n",
    ];
    assert_all(&tables, "# 2.5 10 / 1 # 4");
}

#[test]
fn zero_means_what_it_is_said_to() {
    for text in ["1,0,5", "105"] {
        assert!(read(text).starts_with("f:1: cell 1,0 is 0, which could mean"));
        for (zero, cells) in [(Zero::Wall, "1 # 5"), (Zero::Floor, "# 1 #"), (Zero::Cost, "1 0 5")] {
            assert_eq!(read_with(text, &MapOptions::new().zero(zero)), cells);
        }
    }
}

#[test]
fn a_moving_ai_map_has_no_marks() {
    let maps = [
        "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
        "Arena\r\nType Octile\r\nWidth\t4\r\nHeight 2\r\nMAP\r\n.gs@ \r\n\r\notw.",
    ];
    assert_all(&maps, "1 1 1 # / # # # 1");
    assert!(read_with(maps[0], &MapOptions::new().zero(Zero::Wall)).contains("leave out `zero`"));
}

#[test]
fn faults_are_named_with_their_line() {
    let (header, wide) = ("type octile\nheight 2\nwidth 2\nmap\n", ".".repeat(65_001));
    for (text, beginning) in [
        ("\n", "f: the file is empty"),
        ("#.#\n#.\n", "f:2: this row has 2 cells, but the one on line 1 has 3"),
        ("A..B\n....\n", "f:1: 'A' in column 1 is no cell"),
        ("S.\n.S\n", "f:2: cells 0,0 and 1,1 are both S"),
        ("S  #\n\n#  G", "f:2: this blank line may be a row of floor"),
        (&wide, "f:1: a grid cannot be 65001 by 1"),
        ("1,2\n3,4,5\n", "f:2: this row has 3 cells"),
        ("1,,2\n3,4,5\n", "f:1: cell 1,0 is empty"),
        ("1,2\n3,-4\n", "f:2: cell 1,1 is negative"),
        ("1,nan\n3,4\n", "f:1: cell 1,0 is NaN"),
        ("1,1e200\n3,4\n", "f:1: cell 1,0 is past the limit"),
        ("W,W,W\n1,1,1\n1,1,1\n", "f:1: cell 0,0 is \"W\""),
        ("S,1,1\n#N/A,#,#\nG,1,1\n", "f:2: cell 0,1 is \"#N/A\""),
        ("NA,NA,NA,1\n1,1,1,1\n1,1,1,1\n", "f:1: cell 0,0 is \"NA\""),
        ("1,wall,wall,wall\n1,1,1,1\n1,1,1,1\n", "f:1: cell 1,0 is \"wall\""),
        ("..TWT..\n.......\n", "f:1: 'T' in column 3 is no cell"),
        ("V1,V2\n1,5,5\n2,5,5\n3,5,5\n", "f:1: the first column may number the rows"),
        ("0,5,5\n1,5,5\n2,5,5\n", "f:1: the first column may number the rows"),
        ("0,1,2\n5,5,5\n", "f:1: this row may number the columns"),
        ("row,a,b\n1,5,5\n2,5,5\n3,5,5\n", "f:1: the first column may number the rows"),
        ("1\t1,234\n1\t1\n", "f:1: \"1,234\" may have a decimal comma"),
        (&format!("{header}..\n...\n"), "f:6: this row has 3 cells, but the header's width is 2"),
        (&format!("{header}..\n"), "f:5: the map ends after 1 rows"),
        (&format!("{header}..\n..\n..\n"), "f:7: this row is past the header's height"),
        (&format!("{header}.é\n..\n"), "f:5: 'é' at x = 1 is no cell"),
        ("type octile\nheight 60000\nwidth 60000\nmap\n", "f:4: a grid cannot be"),
    ] {
        assert!(read(text).starts_with(beginning), "{text:?} gave: {}", read(text));
    }
}

#[test]
fn an_edge_list_is_never_taken_for_a_map() {
    let is = |text: &str| is_map(&mut Source::new("f", text.as_bytes())).unwrap();
    for graph in [
        "",
        "####\n",
        "1 2 3\n2 3 4\n",
        "####\nS G 1.5\n",
        "P1 P2 5\n",
        "BMW Audi\n",
        "1,2,3\n",
        "height 5\n",
    ] {
        assert!(!is(graph), "{graph:?}");
    }
    for map in ["####\n#SG#\n####\n", "Level one\nS..\n.#G\n", "type octile\n", "P2 1 1 255 0"] {
        assert!(is(map), "{map:?}");
    }
}

fn trips(text: &str) -> Vec<String> {
    let rows = read_scenario(Source::new("f", text.as_bytes()), &Grid::new(9, 8).unwrap());
    let rows = rows.unwrap_or_else(|error| vec![Err(error)]).into_iter();
    rows.map(|row| {
        row.map_or_else(|error| error.to_string(), |it| format!("{:?} {:?} {}", it.from, it.to, it.length))
    })
    .collect()
}

#[test]
fn a_scenario_keeps_a_bad_row_in_its_place() {
    for text in [
        "version 1\n0\ta b.map\t9\t8\t1\t2\t3\t4\t2.5\n",
        "Arena trips\r\nVersion 1.0\r\n\r\n0 a b.map 9 8 1 2 3 4 2.5",
        "Trips 2024\n\n0,a.map,9,8,1,2,3,4,2.5\n",
        "version 1;;;;;;;;\n0;a.map;9;8;1;2;3;4;2,5\n",
        "Bucket,Map,Width,Height,Start X,Start Y,Goal X,Goal Y,Length\n0,a.map,9,8,1.0,2,3,4,2.5\n",
    ] {
        assert_eq!(trips(text), ["(1, 2) (3, 4) 2.5"], "{text:?}");
    }
    let rows = trips("version 1\n0 a 9 8 1 2\n0 a 9 8 -1 2 3 4 5\n0 a 8 9 1 2 3 4 5\n0 a 9 8 1 2 3 4 5\n");
    let beginnings =
        ["f:2: this row has 6", "f:3: \"-1\" is not", "f:4: this row is for a map of 8 by 9", "(1, 2)"];
    assert!(rows.len() == 4 && rows.iter().zip(beginnings).all(|(row, it)| row.starts_with(it)), "{rows:?}");
    assert!(trips("version 1\n")[0].starts_with("f: there are no trips"));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_causes_a_panic(
        text in "(type octile\nheight 2\nwidth 2\nmap\n|P2 2 2 |image: a\norigin: )?([#.SG012, ;\t\n\n\"é\u{a0}]|inf|abc){0,24}"
    ) {
        for format in [MapFormat::Maze, MapFormat::Table] {
            read_with(&text, &MapOptions::new().format(format).zero(Zero::Cost));
        }
        _ = (read(&text), trips(&text), is_map(&mut Source::new("f", text.as_bytes())));
    }
}
