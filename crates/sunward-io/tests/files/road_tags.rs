//! What each tag means, for each profile.

use sunward_io::{GraphOptions, Profile, Source, read_graph};

use crate::roads::{Map, between, floats};
use crate::source;

/// For a car, a bike and a walker, how one way can be travelled: both ways (`=`), `>`, `<` or not at all (`-`).
fn directions(tags: &str) -> String {
    let map = Map::default().way(1, &[11, 21], tags);
    let of = |profile| match [(11, 21), (21, 11)].map(|(from, to)| !map.route(profile, from, to).is_empty()) {
        [true, true] => '=',
        [true, false] => '>',
        [false, true] => '<',
        [false, false] => '-',
    };
    ["car", "bike", "foot"].map(of).into_iter().collect()
}

#[test]
fn kinds_of_road_and_the_hierarchy_of_access() {
    for (tags, expected) in [
        ("", "==="),
        ("highway=motorway|oneway=no", "=--"),
        ("highway=motorway|access=yes", ">--"),
        ("highway=trunk|motorroad=yes", "=--"),
        ("highway=trunk|motorroad=yes|bicycle=yes", "==-"),
        ("highway=footway", "--="),
        ("highway=footway|access=yes", "--="),
        ("highway=footway|bicycle=designated", "-=="),
        ("highway=cycleway", "-=-"),
        ("highway=steps", "--="),
        ("highway=track", "-=="),
        ("highway=track|motor_vehicle=yes", "==="),
        ("highway=construction", "---"),
        ("highway=service|service=emergency_access", "-=="),
        ("highway=service|area=yes", "-=="),
        ("access=no", "---"),
        ("access=private", "---"),
        ("access=private|foot=yes", "--="),
        ("access=no|vehicle=yes", "==-"),
        ("access=no|vehicle=yes|motor_vehicle=no", "-=-"),
        ("motor_vehicle=no|motorcar=permissive", "==="),
        ("motor_vehicle=agricultural;forestry", "-=="),
        ("motor_vehicle=agricultural; destination", "==="),
        ("access=no|motorcar=unknown", "---"),
        ("vehicle=delivery", "--="),
        ("bicycle=use_sidepath|foot=no", "=--"),
        ("motor_vehicle:backward=no", ">=="),
        ("highway=motorway|vehicle=yes", ">--"),
        ("highway=cycleway|vehicle=yes", "-=-"),
        ("route=ferry", "-=="),
        ("route=ferry|motor_vehicle=yes|foot=no", "==-"),
        ("route=ferry|ferry=primary", "==="),
    ] {
        assert_eq!(directions(tags), expected, "{tags}");
    }
}

#[test]
fn one_ways() {
    for (tags, expected) in [
        ("oneway=yes", ">>="),
        ("oneway=1", ">>="),
        ("oneway=-1", "<<="),
        ("oneway=alternating", "==="),
        ("oneway=reversible", "--="),
        ("junction=roundabout", ">>="),
        ("junction=roundabout|oneway=no", "==="),
        ("highway=motorway", ">--"),
        ("highway=motorway|oneway=-1", "<--"),
        ("highway=motorway_link", "=--"),
        ("oneway=yes|oneway:bicycle=no", ">=="),
        ("oneway=yes|cycleway=opposite_lane", ">=="),
        ("oneway=yes|bicycle:backward=yes", ">=="),
        ("oneway=yes|motor_vehicle:backward=no|motorcar=yes", ">>="),
        ("oneway=yes|vehicle:backward=unknown", ">>="),
        ("oneway=yes|cycleway:both:oneway=no", ">=="),
        ("oneway=yes|cycleway:left=separate|cycleway:left:oneway=-1", ">>="),
        ("oneway=-1|cycleway:left:oneway=-1", "<<="),
        ("junction=roundabout|cycleway:right:oneway=no", ">>="),
        ("oneway:bicycle=yes", "=>="),
        ("oneway:motor_vehicle=-1", "<=="),
        ("oneway:foot=yes", "==>"),
    ] {
        assert_eq!(directions(tags), expected, "{tags}");
    }
}

fn speed(profile: &str, tags: &str, [from, to]: [u32; 2]) -> f64 {
    let graph = Map::default().way(1, &[11, 21], tags).graph(profile);
    let itinerary = graph.itinerary([&graph.route(from, to).shortest().unwrap().found().unwrap()]).unwrap();
    (36.0 * itinerary.metres / itinerary.seconds).round() / 10.0
}

#[test]
fn speeds_follow_limits_in_any_unit_and_surfaces() {
    for (tags, expected) in [
        ("", 25.0),
        ("maxspeed=50", 40.0),
        ("maxspeed=50 km/h", 40.0),
        ("maxspeed=30 mph", 38.6),
        ("maxspeed=30mph", 38.6),
        ("maxspeed=10 knots", 14.8),
        ("maxspeed=70;30", 24.0),
        ("maxspeed=none", 120.0),
        ("maxspeed=walk", 4.8),
        ("maxspeed=signals", 25.0),
        ("maxspeed=0", 25.0),
        ("maxspeed=DE:rural", 80.0),
        ("maxspeed=IT:rural", 72.0),
        ("maxspeed=RU:urban", 48.0),
        ("maxspeed=DE:zone30", 24.0),
        ("zone:maxspeed=DE:20", 16.0),
        ("maxspeed:type=GB:zone20", 25.7),
        ("highway=service|zone:traffic=DE:rural", 15.0),
        ("maxspeed=50|maxspeed:forward=70", 56.0),
        ("maxspeed=50|maxspeed:hgv=30", 40.0),
        ("maxspeed=80|surface=gravel", 40.0),
        ("maxspeed=80|surface=gravel|smoothness=very_bad", 20.0),
    ] {
        assert_eq!(speed("car", tags, [11, 21]), expected, "{tags}");
    }
    assert_eq!(speed("car", "maxspeed=50|maxspeed:forward=70", [21, 11]), 40.0);
    let bike = ["maxspeed=50", "maxspeed=10", "bicycle=dismount"].map(|tags| speed("bike", tags, [11, 21]));
    assert_eq!(bike, [17.0, 10.0, 4.0]);
}

#[test]
fn a_ferry_takes_its_duration_and_the_time_to_board() {
    for (duration, seconds) in
        [("20", 1200.0), ("1:05", 3900.0), ("00:01:30", 90.0), ("PT1H2M3S", 3723.0), ("soon", 53.0)]
    {
        let map = Map::default().way(1, &[11, 21, 31], &format!("route=ferry|duration={duration}")).way(
            2,
            &[21, 22],
            "",
        );
        assert_eq!(
            map.graph("foot").route(11, 31).cost().unwrap().found().unwrap().round(),
            seconds + 600.0,
            "{duration}"
        );
    }
}

#[test]
fn a_crossing_of_several_ways_is_boarded_once() {
    let tags = "route=ferry|duration=10|motorcar=customers";
    let map = Map::default().way(1, &[1, 11], "").way(2, &[11, 21], tags).way(3, &[21, 31], tags).way(
        4,
        &[31, 41],
        "",
    );
    assert_eq!(map.route("car", 1, 41), "1 11 21 31 41");
    assert_eq!(map.graph("car").route(11, 31).cost().unwrap().found().unwrap().round(), 1800.0);
}

#[test]
fn barriers() {
    for (tags, expected) in [
        ("barrier=gate", [true; 3]),
        ("barrier=bollard", [false, true, true]),
        ("barrier=bollard|access=yes", [false, true, true]),
        ("barrier=bollard|motorcar=yes", [true; 3]),
        ("barrier=stile", [false, false, true]),
        ("barrier=wall", [false; 3]),
        ("barrier=gate|access=private|foot=yes", [false, false, true]),
        ("barrier=gate|locked=yes", [false; 3]),
        ("highway=crossing|bicycle=no", [true; 3]),
    ] {
        let map = Map::default().way(1, &[11, 21, 31], "").node(21, tags);
        assert_eq!(
            ["car", "bike", "foot"].map(|profile| !map.route(profile, 11, 31).is_empty()),
            expected,
            "{tags}"
        );
    }
    // Either side can be driven up to.
    let graph = Map::default()
        .way(1, &[11, 21, 31], "")
        .way(2, &[11, 12, 32, 31], "")
        .node(21, "barrier=block")
        .graph("car");
    assert_eq!(graph.itinerary([&between(&graph, [1.9, 1.0], [2.1, 1.0])]).unwrap().ways, [1, 2, 1]);
}

#[test]
fn the_shortest_way_may_differ_from_the_fastest_and_still_has_its_time() {
    let map = Map::default()
        .way(1, &[11, 31], "highway=service")
        .way(2, &[11, 12, 32, 31], "highway=primary")
        .node(12, "highway=traffic_signals");
    let answer = |weight: &str| {
        let graph = floats(read_graph(source(&map.text()), &GraphOptions::new().weight(weight)).unwrap());
        let path = graph.route(11, 31).shortest().unwrap().found().unwrap();
        (path.cost.round(), graph.itinerary([&path]).unwrap().to_string())
    };
    assert_eq!(
        [answer("time"), answer("Length")],
        [(28.0, "445 m, 28 s".into()), (222.0, "222 m, 53 s".into())]
    );
}

#[test]
fn what_is_skipped_is_counted_and_conditions_get_a_note() {
    let map = Map::default().way(1, &[11, 21, 31, 41, 51], "").without(31).way(2, &[61, 71], "").without(71);
    let map = map.way(3, &[11, 12], "highway=steps").way(
        4,
        &[11, 13],
        "access=no|access:conditional=yes @ (22:00-06:00)",
    );
    let map = map.way(5, &[11, 14], "hgv:conditional=no @ Su");
    let codes = ["ways", "cut_short", "missing_nodes", "other_kind", "no_access", "conditional"];
    assert_eq!(codes.map(|code| map.count("car", code)), [2, 1, 1, 1, 1, 1]);
    assert_eq!(
        Vec::from_iter(map.file("car").unwrap().notes.iter().map(|note| note.code)),
        ["conditional_tags"]
    );
    assert_eq!([map.route("car", 11, 21), map.route("car", 21, 41)], ["11 21", ""]);
}

#[test]
fn an_edited_profile_is_obeyed_and_a_faulty_one_refused_by_its_line() {
    let read = |from: &str, to: &str| {
        Profile::read(Source::new("van.toml", Profile::text("car").unwrap().replace(from, to).as_bytes()))
    };
    let map = Map::default().way(1, &[11, 21], "access=private").text();
    let van = read(r#"["destination", "#, r#"["private", "#).unwrap();
    assert_eq!(
        floats(read_graph(source(&map), &GraphOptions::new().profile(van)).unwrap())
            .roads()
            .unwrap()
            .profile(),
        "van.toml"
    );
    assert!(read("\n", "\r\n").is_ok());
    for (from, to, cause) in [
        ("motorway = 95", "motorway = -5", "van.toml:13: a speed in km/h is from"),
        ("raises", "rises", "unknown field `rises`"),
    ] {
        let message = read(from, to).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
