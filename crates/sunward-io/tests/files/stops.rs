//! Tables of points, and distance matrices.

use proptest::prelude::*;
use sunward::Cost;
use sunward::graph::{NodeId, Surface};
use sunward::tour::Stops;
use sunward_io::{AnyStops, Error, Source, StopsFile, StopsFormat, StopsOptions, is_stops, read_stops};

use crate::seeded;

pub fn open(text: &str, options: &StopsOptions) -> Result<StopsFile, Error> {
    read_stops(Source::new("f", text.as_bytes()), options)
}

/// Each stop as `name:costs`, or the error.
pub fn read_with(text: &str, options: &StopsOptions) -> String {
    fn rows<W: Cost>(stops: &Stops<W>) -> Vec<String> {
        let cell = |from, to| stops.cost(from, to).map_or("-".into(), |cost| cost.to_string());
        let row = |from| Vec::from_iter((0..stops.stop_count()).map(|to| cell(from, to))).join(",");
        (0..stops.stop_count()).map(row).collect()
    }
    let described = open(text, options).map(|file| {
        let rows = match &file.stops {
            AnyStops::Integer(stops) => rows(stops),
            AnyStops::Float(stops) => rows(stops),
        };
        assert_eq!(rows.len(), file.names.len());
        Vec::from_iter(file.names.iter().zip(rows).map(|(name, row)| format!("{name}:{row}"))).join(" ")
    });
    described.unwrap_or_else(|error| error.to_string())
}

pub fn read(text: &str) -> String {
    read_with(text, &StopsOptions::new())
}

pub fn assert_all(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

pub fn assert_refused(cases: &[(&str, &str)]) {
    for (text, beginning) in cases {
        assert!(read(text).starts_with(beginning), "{text:?} gave: {}", read(text));
    }
}

#[test]
fn points_as_people_save_them() {
    assert_all(
        "a:0,1.5,2 007:1.5,0,2.5 c:2,2.5,0",
        &[
            "name,x,y\na,0,0\n007,1.5,0\nc,0,2\n",
            "\u{feff}Round 2\r\n\r\nY;X;Stop\r\n0;0;a\r\n;;\r\n0;1,5;007\r\n2;0;c",
            ",id,Name,x,y,note\n0,7,a,0,0,\n1,8,007,1.5,0,gate\n2,9,c,0,2\n",
            "town\tEasting\tNorthing\na\t0\t0\n007\t1.5\t0\nc\t0\t2\n",
            "# no header\na 0 0\n007 1.5 0\nc 0 2\n",
        ],
    );
    assert_all("1:0,3,4 2:3,0,5 3:4,5,0", &["x,y\n0,0\n3,0\n0,4\n", "0 0\n3 0\n0 4\n"]);
    assert_all("0:0,3,4 1:3,0,5 2:4,5,0", &[",x,y\n0,0,0\n1,3,0\n2,0,4\n"]);
    assert_all("only:0", &["name,lat,lon\nonly,1,2\n"]);
    assert_eq!(
        read_with("name,code,x,y\na,p,0,0\na,q,1,0", &StopsOptions::new().names("code")),
        "p:0,1 q:1,0"
    );
}

#[test]
fn degrees_give_metres() {
    for (text, degrees) in [("Latitude,Longitude\n0,10\n1,10\n", false), ("x,y\n10,0\n10,1\n", true)] {
        let file = open(text, &StopsOptions::new().degrees(degrees)).unwrap();
        let (AnyStops::Float(stops), Some(places)) = (file.stops, file.coordinates) else { panic!() };
        assert_eq!(stops.cost(0, 1).unwrap().round(), 111_195.0);
        assert_eq!((places.surface(), places.get(NodeId::new(1))), (Surface::Earth, Some([10.0, 1.0])));
    }
}

#[test]
fn bad_points_are_named() {
    assert_refused(&[
        ("name,x,y\na,0,0\nb,1,1\na,2,2\n", "f:4: \"a\" is on line 2 too"),
        ("name,x,y\na,0,0\nb,,1\n", "f:3: \"b,,1\" lacks a coordinate"),
        ("name,x,y\na,0,0\n,1,1\n", "f:3: this stop has no name"),
        ("name,x,y\na,0,5,1,5\n", "f:2: \"a,0,5,1,5\" has 5 fields"),
        ("name,x,y\na,nan,0\n", "f:2: the x is NaN"),
        ("name,lat,lon\na,139,35\n", "f:2: the latitude is 139.0"),
        ("Stops\na,1,1\nname,x,y\nb,0,0\n", "f:2: \"a,1,1\" names a node"),
        ("name,x,y\na,1,2\nb,3,4\nTotal,4,6\n", "f:4: this row is the total"),
        ("name,x,y\n", "f: there are no stops"),
        ("", "f: there are no stops"),
        ("a b 1\nb c 2\nc d 3\n", "f: this is a graph"),
        ("p sp 2 1\na 1 2 5\n", "f: this is a graph"),
        ("1 2 5\n2 3 4\n3 4 1\n4 1 7\n", "f: these rows could be points, edges"),
    ]);
}

#[test]
fn matrices_as_people_save_them() {
    assert_all(
        "a:0,1.5,2 b:3,0,- c:5,6,0",
        &[
            ",a,b,c\na,0,1.5,2\nb,3,0,inf\nc,5,6,0\n",
            "Minutes 2024\n\nfrom/to;c;a;b\r\na;2;;1,5\r\n;;;\r\nb;INF;3;\r\nc;;5;6\r\n",
            "Table 1\n  a b c\n# a remark\na - 1,5 2\nb 3 - ∞\nc 5 6 -\n",
            ",B,A,C\na,1.5,0,2\nb,0,3,inf\nc,6,5,0\n",
            "a,b,c\n0,1.5,2\n3,0,inf\n5,6,0\n",
            "a\t0\t1.5\t2\nb\t3\t0\tinf\nc\t5\t6\t0\n",
            "Title,,,,\n,,a,b,c\n,a,0,1.5,2\n,b,3,0,inf\n,c,5,6,0\n",
        ],
    );
    assert_all(
        "1:0,7,2 2:3,0,4 3:5,6,0",
        &[
            "0,7,2\n3,0,4\n5,6,0\n",
            "Costs\n0, 7, 2\n3, 0, 4\n5.0, 6, 0\n",
            "-,7,2\n3,-,4\n5,6,-\n",
            ",7,2\n3,,4\n5,6,\n",
            ",3,2,1\n1,2,7,0\n2,4,0,3\n3,0,6,5\n",
            "id,1,2,3\n1,0,7,2\n2,3,0,4\n3,5,6,0\n",
            "1 2 3\n1 0 7 2\n2 3 0 4\n3 5 6 0\n",
            "1,2,3\n0,7,2\n3,0,4\n5,6,0\n",
            "1,0,7,2\n2,3,0,4\n3,5,6,0\n",
        ],
    );
    assert_all("1:0", &["0\n", ",1\n1,0\n"]);
    assert_all("x:0,1 y:2,0", &[",x,y\nx,0,1\ny,2,0\n"]);
    assert_all("'s-Gravenzande:0,1 007:2,0", &[",'s-Gravenzande,'007\n's-Gravenzande,0,1\n007,2,0\n"]);
    assert_all("1:0,9007199254740993 2:1,0", &["0 9007199254740993\n1 0\n"]);
}

#[test]
fn bad_matrices_are_named() {
    assert_refused(&[
        (",a,b\na,0,1\nc,1,0\n", "f:3: the row \"c\" has no column"),
        (",a,b\na,0,1\nA,1,0\n", "f:3: the row \"A\" has no column"),
        (",a,b\na,0,1\na,1,0\n", "f:3: \"a\" is on line 2 too"),
        (",a,a\na,0,1\na,1,0\n", "f:1: two columns are named \"a\""),
        (",a,b,c\na,0,1,2\nb,1,0,3\n", "f: there are 3 columns but 2 rows"),
        (",a,b,c\na,0\nb,1,0,4\nc,2,3,0\n", "f:2: field 3 has no cost"),
        (",a,b\na,0,-1\nb,1,0\n", "f:2: in field 3, the weight \"-1\" is negative"),
        (",a,b\na,0,1\nb,1,0,5\n", "f:3: this row has more than the 2 costs"),
        (",a,b\na,0,\"1,200\"\nb,1,0\n", "f:2: \"1,200\" may have a decimal comma"),
        (",a,b\na,0,9007199254740993\nb,0.5,0\n", "f:2: this weight is too large"),
        ("0 1 1 1\n1 0 1 1\n1 1 0 1\n1 1 1 0\n1 1 1 1\n", "f:5: this is row 5"),
        (",5,9\n5,,3\n9,3,\n", "f:1: this row may be costs or"),
        (&"0,".repeat(10_001), "f:1: 10001 stops are more than a matrix's limit"),
    ]);
}

#[test]
fn a_small_square_may_be_either() {
    let text = "1 1\n4 5\n";
    assert!(read(text).ends_with(r#"`format` = "points" or `format` = "matrix""#));
    assert_eq!(read_with(text, &StopsOptions::new().format(StopsFormat::Points)), "1:0,5 2:5,0");
    assert_eq!(read_with(text, &StopsOptions::new().format(StopsFormat::Matrix)), "1:0,1 2:4,0");
}

#[test]
fn only_what_says_so_is_plainly_stops() {
    let is_plain = |text: &str| is_stops(&mut Source::new("f", text.as_bytes())).unwrap();
    assert!(["name,x,y\na,1,2\n", ",a,b\na,0,1\nb,1,0\n", "NODE_COORD_SECTION\n"].into_iter().all(is_plain));
    assert!(
        !["x y\ny z\n", "0 1 2\n1 0 2\n2 1 0\n", "from,to,lat,lon\na,b,1,2\n", ""].into_iter().any(is_plain)
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_table_causes_a_panic(text in r#"((0|1|2|1\.5|a|b|x|y|inf|-|#|"|'|)(,|,|,|;| |\n|\n)){0,24}"#) {
        read(&text);
        read_with(&text, &StopsOptions::new().format(StopsFormat::Matrix));
        read_with(&text, &StopsOptions::new().format(StopsFormat::Points));
    }
}
