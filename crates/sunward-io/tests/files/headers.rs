//! What the names of columns and attributes mean, and what may stand above them.

use sunward::Graph;
use sunward::graph::{Direction, NodeId};
use sunward_io::{GraphOptions, read_closures, read_coordinates, read_graph, read_nodes, read_queries};

use crate::{assert_refused, read, read_with, source};

fn town() -> Graph<u64> {
    Graph::directed([
        ("Harbour", "Mill", 1),
        ("Mill", "Castle", 1),
        ("Harbour", "Library", 2),
        ("Library", "Castle", 2),
        ("Harbour", "Bus Stop", 3),
        ("Bus Stop", "Castle", 3),
    ])
    .unwrap()
}

#[test]
fn a_row_that_names_a_node_is_never_a_title() {
    let town = town();
    let cost = |text: &str| {
        let changes = read_closures(source(text), &town).map_err(|error| error.to_string())?;
        Ok::<_, String>(
            town.route("Harbour", "Castle").changes(&changes).shortest().unwrap().found().unwrap().cost,
        )
    };
    for text in [
        "Mill\nfrom,to\nLibrary,Castle",
        "Works near the Mill\n\nMill\nfrom,to\nLibrary,Castle",
        "Mill Castle\nto_stop;from_stop;why\nCastle;Library;flood",
    ] {
        assert_eq!(cost(text), Ok(6), "{text}");
    }
    assert_eq!(cost("Works near the Mill\nfrom,to\nLibrary,Castle"), Ok(2));
    for (text, beginning) in [
        ("Mill\nLibary\nfrom,to\nLibrary,Castle", "f:2: there is no node \"Libary\""),
        ("Mil Castle\nfrom,to\nLibrary,Castle", "f:1: there is no node \"Mil\""),
        ("Mill,Stop\nLibrary,Castle", "f:1: there is no node \"Stop\""),
    ] {
        assert!(cost(text).unwrap_err().starts_with(beginning), "{:?}", cost(text));
    }

    let names = town.names();
    assert_eq!(read_nodes(source("Harbour\nBus Stop"), names), Ok(vec![NodeId::new(0), NodeId::new(4)]));
    for message in [
        read_nodes(source("Harbour\nMill\nStop\nCastle"), names).unwrap_err().to_string(),
        read_queries(source("Harbour Mill\n\nfrom,to\nMill,Castle"), names).unwrap_err().to_string(),
        read_coordinates(source("Mill 1 2\n\nid,x,y\nCastle,3,4"), names, false).unwrap_err().to_string(),
        read("a b 1\n\nfrom,to,cost\nb,c,2\n"),
        read("a,b\n\nfrom,to,cost\nb,a,2\n"),
    ] {
        assert!(
            message.starts_with("f:1: ") && message.contains("but line 3 below it reads as a header"),
            "{message}"
        );
    }
    assert_eq!(read("London roads\nfrom,to\nLondon,Bath\n"), "London>Bath:1");
}

#[test]
fn ends_and_weights_are_known_by_words_within_names() {
    for text in [
        "src_id,dst_id,distance_km\na,b,5",
        "to_station,from_station,toll\nb,a,5",
        "ToStop,FromStop,LengthM,lanes\nb,a,5,2",
        "stop_to,stop_from,route_id,toll\nb,a,77,5",
        "target_item,source_user,cost\nb,a,5",
        "to_stop_name,from_stop_name,to_stop_id,from_stop_id,time,time_zone\nB,A,b,a,5,CET",
        "source,from_id,to_id,km\nsurvey,a,b,5",
        "source,from,to,km\nsurvey,a,b,5",
        "source_name,target_name,source,target,km\nA,B,a,b,5",
        "start_date,end_date,End Station,Start Station,km\n2020,2021,b,a,5",
    ] {
        assert_eq!(read(text), "a>b:5", "{text}");
    }
    assert_eq!(read("src_id,dst_id\n1,2\n"), "1>2:1");
    assert_eq!(read("src_1 dst_1\nsrc_2 dst_2\n"), "src_1>dst_1:1 src_2>dst_2:1");
    assert_eq!(read("Start Point,West End\n"), "Start Point>West End:1");
    let two_pairs = "from_zone,to_zone,to_stop,from_stop\ny,z,b,a";
    assert_eq!(read_with("f", two_pairs, &GraphOptions::new().source("from_stop")), "a>b:1");
    assert_refused(&[
        (
            two_pairs,
            "f:1: any of the columns \"from_zone\", \"to_zone\", \"to_stop\", \"from_stop\" could be",
        ),
        ("src_a dst_a\nsrc_b dst_b\n", "f:1: this line may be a header or an edge"),
        ("from,to,distance_km,time\na,b,1,2", "f: any of the columns \"distance_km\", \"time\""),
        ("from,to,DISTKM,time\na,b,1,2", "f: any of the columns"),
        ("from,to,walking_time,cost\na,b,1,2", "f: any of the columns"),
        ("from,to,speed_km_h,toll\na,b,1,2", "f: any of the columns"),
    ]);
    let trips = read_queries(source("to_station,from_station\nMill,Harbour"), town().names());
    assert_eq!(trips, Ok(vec![(NodeId::new(0), NodeId::new(1))]));
}

#[test]
fn a_type_column_gives_the_direction() {
    let file = |first: &str, second: &str| {
        format!("Source,Target,Type,Id,Weight\na,b,{first},0,1\nb,c,{second},1,2\n")
    };
    let direction = |text: &str, undirected| {
        read_graph(source(text), &GraphOptions::new().undirected(undirected)).unwrap().graph.direction()
    };
    assert_eq!(direction(&file("Undirected", "undirected"), false), Direction::Undirected);
    assert_eq!(direction(&file("Directed", "ferry"), false), Direction::Directed);
    let mixed = file("Directed", "Undirected");
    assert_eq!(direction(&mixed, true), Direction::Undirected);
    assert_refused(&[(&mixed, "f:3: this edge is undirected, but the one on line 2 is directed")]);
}

#[test]
fn numbers_typed_as_text_in_graphml_are_not_passed_over() {
    let file = |attributes: &[(&str, &str, &str)]| {
        let (mut keys, mut data) = (String::new(), String::new());
        for (name, kind, value) in attributes {
            keys += &format!("<key id='{name}' for='edge' attr.name='{name}' attr.type='{kind}'/>");
            data += &format!("<data key='{name}'>{value}</data>");
        }
        format!("<graphml>{keys}<graph><edge source='a' target='b'>{data}</edge></graph></graphml>")
    };
    assert_eq!(read(file(&[("length_m", "string", "2.5"), ("lanes", "int", "2")])), "a>b:2.5");
    assert_eq!(read(file(&[("highway", "string", "path"), ("osmid", "string", "7")])), "a>b:1");
    let (alone, rivals) =
        (file(&[("dauer", "string", "4")]), file(&[("dauer", "string", "4"), ("toll", "double", "0.5")]));
    assert_refused(&[
        (&alone, "f: \"dauer\" is declared as text, but holds numbers; make it the weight with `weight`"),
        (&rivals, "f: any of the edge attributes \"dauer\", \"toll\""),
        (&file(&[("walking_time", "string", "4"), ("cost", "int", "2")]), "f: any of the edge attributes"),
    ]);
    assert_eq!(read_with("f", &alone, &GraphOptions::new().weight("dauer")), "a>b:4");
    assert_eq!(read_with("f", &alone, &GraphOptions::new().unweighted(true)), "a>b:1");
    assert_eq!(read_with("f", &rivals, &GraphOptions::new().unweighted_if_unclear(true)), "a>b:1");
}
