//! Turn restrictions, U-turns, and roads that are not for through traffic.

use crate::roads::{Map, between};

/// A crossing at 22, whose arms are ways 1 (south), 2 (west), 3 (north) and 4 (east). Way 5 leads round from north to east,
/// and way 8 away from there.
fn crossing() -> Map {
    let arms = [21, 12, 23, 32]
        .into_iter()
        .zip(1..)
        .fold(Map::default(), |map, (end, way)| map.way(way, &[end, 22], ""));
    arms.way(5, &[23, 33, 32], "oneway=yes").way(8, &[32, 42], "oneway=yes")
}

#[test]
fn a_banned_turn_sends_a_car_round_the_block_through_the_junction_again() {
    let map = crossing().restriction("from w1 via n22 to w2", "restriction=no_left_turn");
    assert_eq!(map.route("car", 21, 12), "21 22 23 32 22 12");
    assert_eq!([map.route("car", 12, 21), map.route("foot", 21, 12)], ["12 22 21", "21 22 12"]);
    let graph = map.graph("car");
    let paths =
        Vec::from_iter(graph.route(21, 12).paths().map(|path| graph.names_along(&path.unwrap()).join(" ")));
    assert_eq!(paths, ["21 22 23 32 22 12"]);
    // Starting on the road before the turn, or ending on the one after, changes nothing.
    assert_eq!(graph.itinerary([&between(&graph, [2.0, 1.5], [1.5, 2.0])]).unwrap().ways, [1, 3, 5, 4, 2]);
}

#[test]
fn whom_a_restriction_is_for() {
    for (tags, expected) in [
        ("restriction=no_left_turn", [true, true, false]),
        ("restriction=no_left_turn|except=psv; bicycle", [true, false, false]),
        ("restriction=no_left_turn|except=motorcar", [false, true, false]),
        ("restriction:hgv=no_left_turn", [false; 3]),
        ("restriction:motorcar=no_left_turn", [true, false, false]),
        ("restriction:foot=no_left_turn", [false, false, true]),
        ("type=restriction:bicycle|restriction=no_left_turn", [false, true, false]),
        ("type=restriction:bus|restriction=no_left_turn", [false; 3]),
        ("restriction=no_left_turn|restriction:bicycle=give_way", [true, true, false]),
        ("restriction:motorcar=no_left_turn|except=motor_vehicle", [true, false, false]),
        ("restriction=no_right_turn_on_red", [false; 3]),
        ("restriction:conditional=no_left_turn @ (07:00-09:00)", [false; 3]),
        ("restriction=no_left_turn|restriction:bicycle=none", [true, false, false]),
    ] {
        let map = crossing().restriction("from w1 via n22 to w2", tags);
        assert_eq!(
            ["car", "bike", "foot"].map(|profile| map.route(profile, 21, 12) != "21 22 12"),
            expected,
            "{tags}"
        );
    }
}

#[test]
fn commanded_turns_and_those_with_several_ways() {
    let only = crossing().restriction("from w1 via n22 to w3", "restriction=only_straight_on");
    assert_eq!([only.route("car", 21, 32), only.route("car", 12, 32)], ["21 22 23 32", "12 22 32"]);
    let no_entry = crossing().restriction("from w1 from w3 via n22 to w2", "restriction=no_entry");
    assert_eq!([no_entry.route("car", 23, 12), no_entry.route("car", 32, 12)], ["23 32 22 12", "32 22 12"]);
    let no_exit = crossing().restriction("from w1 via n22 to w2 to w3 to w4", "restriction=no_exit");
    assert_eq!([no_exit.route("car", 21, 23), no_exit.route("car", 21, 22)], ["", "21 22"]);
    let back = crossing()
        .restriction("from w1 via n22 to w1", "restriction=only_u_turn")
        .way(6, &[20, 21], "")
        .way(7, &[21, 31], "");
    assert_eq!(
        back.restriction("from w6 via n21 to w7", "restriction=no_right_turn").route("car", 20, 31),
        "20 21 22 21 31"
    );
}

#[test]
fn on_a_way_that_is_not_split_the_name_says_which_half_is_meant() {
    let tee = || Map::default().way(1, &[21, 22], "").way(2, &[12, 22, 32], "");
    for (members, value, direct) in [
        ("from w1 via n22 to w2", "no_left_turn", [false, true, true, true]),
        ("from w1 via n22 to w2", "only_left_turn", [true, false, true, true]),
        ("from w2 via n22 to w1", "no_left_turn", [true, true, true, false]),
    ] {
        let map = tee().restriction(members, &format!("restriction={value}"));
        let trips = [(21, 12), (21, 32), (12, 21), (32, 21)];
        assert_eq!(
            trips.map(|(from, to)| map.route("car", from, to) == format!("{from} 22 {to}")),
            direct,
            "{value}"
        );
    }
}

#[test]
fn a_u_turn_needs_a_dead_end() {
    let tee = Map::default().way(1, &[21, 22], "").way(2, &[12, 22], "").way(3, &[22, 23, 24], "").way(
        4,
        &[23, 33],
        "oneway=yes",
    );
    let map = tee.restriction("from w1 via n22 to w2", "restriction=no_left_turn");
    assert_eq!(map.route("car", 21, 12), "21 22 23 24 23 22 12");
    assert_eq!(map.restriction("from w3 via n24 to w3", "restriction=no_u_turn").route("car", 21, 12), "");
}

/// Two one-way carriageways, joined by way 5 and 6 from 21 to 23 and at their far end. Way 7 meets the first at 21.
fn dual() -> Map {
    let map = Map::default().way(1, &[11, 21], "oneway=yes").way(2, &[21, 61, 63, 23], "oneway=yes").way(
        4,
        &[23, 13],
        "oneway=yes",
    );
    map.way(5, &[21, 22], "").way(6, &[23, 22], "").way(7, &[20, 21], "").way(8, &[23, 24], "")
}

#[test]
fn a_restriction_by_ways_holds_only_for_those_who_take_them_all() {
    for members in ["from w1 via w5 via w6 to w4", "to w4 via w6 via w5 from w1"] {
        let map = dual().restriction(members, "restriction=no_u_turn");
        assert_eq!(map.count("car", "restrictions"), 1);
        assert_ne!(map.route("car", 11, 13), "11 21 22 23 13");
        assert_eq!(
            [map.route("car", 20, 13), map.route("car", 11, 24)],
            ["20 21 22 23 13", "11 21 22 23 24"]
        );
    }
    let only = dual().restriction("from w1 via w5 via w6 to w8", "restriction=only_left_turn");
    assert_eq!(
        [only.route("car", 11, 13), only.route("car", 20, 13)],
        ["11 21 22 23 24 23 13", "20 21 22 23 13"]
    );
}

#[test]
fn overlapping_restrictions_all_hold() {
    let map = dual()
        .restriction("from w1 via w5 via w6 to w4", "restriction=no_u_turn")
        .restriction("from w5 via w6 to w8", "restriction=no_straight_on");
    assert_eq!([map.route("car", 11, 24), map.route("car", 22, 24)], ["11 21 23 24", "22 23 24"]);
}

#[test]
fn a_restriction_that_cannot_apply_is_counted() {
    for (members, code) in [
        ("from w1 via n22 to w99", "restrictions_off_roads"),
        ("from w5 via n23 to w3", "restrictions_off_roads"),
        ("from w1 via n23 to w2", "restrictions_malformed"),
        ("from w1 to w2", "restrictions_malformed"),
    ] {
        let map = crossing().restriction(members, "restriction=only_left_turn");
        assert_eq!((map.count("car", code), map.route("car", 21, 32)), (1, "21 22 32".into()), "{members}");
    }
}

#[test]
fn destination_roads_are_for_the_ends_of_a_trip() {
    let ring = Map::default().way(1, &[1, 11, 15, 45, 41, 51], "").way(3, &[21, 22, 23], "");
    for (map, profile) in [
        (ring.clone().way(2, &[11, 21, 41], "motor_vehicle=destination"), "car"),
        (ring.clone().way(2, &[11, 21, 41], "access=destination"), "foot"),
        (ring.way(2, &[11, 21, 31, 41], "").node(31, "barrier=gate|access=destination"), "bike"),
    ] {
        assert_eq!(map.route(profile, 1, 51), "1 11 41 51");
        assert!(
            map.route(profile, 1, 23).ends_with("11 21 23")
                && map.route(profile, 23, 51).starts_with("23 21")
        );
        let graph = map.graph(profile);
        for [from, to] in [[[0.5, 1.0], [3.5, 1.0]], [[3.5, 1.0], [0.5, 1.0]]] {
            assert!(!graph.itinerary([&between(&graph, from, to)]).unwrap().ways.is_empty());
        }
    }
}

#[test]
fn turning_takes_time_by_its_side_and_angle() {
    let graph = crossing().graph("car");
    let [left, straight, right] = [12, 23, 32].map(|to| graph.route(21, to).cost().unwrap().found().unwrap());
    assert_eq!([left - straight, right - straight].map(|seconds| (seconds * 100.0).round()), [500.0, 200.0]);
}
