//! TNTP networks and trips.

use sunward_io::{AnyGraph, GraphOptions, read_coordinates, read_graph, read_trips};

use crate::{assert_refused, read, read_with, source};

const NET: &str = "<NUMBER OF ZONES> 3\t\t\n<NUMBER OF NODES> 4\n<FIRST THRU NODE> 4\n<NUMBER OF LINKS> 4\n<END OF METADATA>\n\n\
    ~\tinit_node\tterm_node\tcapacity\tlength\tfree_flow_time\t;\n\
    \t1\t2\t900\t7\t1\t0.15\t4\t;\n\t2\t3\t900\t7\t1\t0.15\t4\t;\n\t1\t4\t900\t8\t5\t0.15\t4\t;\n\t4\t3\t900\t9\t0\t0.15\t4;\n";

#[test]
fn a_network_has_its_free_flow_times_or_another_column() {
    for text in [
        NET.to_owned(),
        NET.replace('\t', "  ").to_lowercase(),
        format!("\u{feff}My town\r\n{}", NET.replace('\n', "\r\n")),
    ] {
        assert_eq!(read(text), "1>2:1 2>3:1 1>4:5 4>3:0");
    }
    assert_eq!(read_with("f", NET, &GraphOptions::new().weight("Length")), "1>2:7 2>3:7 1>4:8 4>3:9");
    assert_refused(&[
        (&NET[..NET.len() - 24], "f:10: this link is shorter than the first"),
        (&NET[..NET.len() - 22], "f:10: there are 3 links, but <NUMBER OF LINKS> is 4"),
        (&NET.replace("\t4\t3\t", "\t4\t5\t"), "f:11: node \"5\" is not a number from 1 to 4"),
        (&NET.replace("NODES> 4", "NODES> 4000000000"), "f: 4000000000 nodes are more than the limit"),
        ("<NUMBER OF ZONES> 2\n<TOTAL OD FLOW> 5\n<END OF METADATA>\n", "f: these are trips"),
    ]);
}

#[test]
fn trips_go_round_zones_and_nodes_have_positions() {
    let AnyGraph::Integer(graph) = read_graph(source(NET), &GraphOptions::new()).unwrap().graph else {
        panic!()
    };
    let tntp = "<NUMBER OF ZONES> 3\n<TOTAL OD FLOW> 17.5\n<END OF METADATA>\n\nOrigin \t1\n  1 : 0.0;  2 : 10;\n  3 : 7.5;\n";
    for text in [tntp, "1 2 10\n1 3 7.5", "Trips\n\nOrigin;Destination;Demand\n1;2;10\n1;3;7,5\n"] {
        let trips = read_trips(source(text), &graph, &graph.snapper()).unwrap();
        assert_eq!(graph.load(trips).solve().unwrap().flows, [10.0, 0.0, 7.5, 7.5], "{text}");
    }
    let cut_off = source(&tntp[..tntp.len() - 11]);
    let notes = cut_off.notes();
    assert!(read_trips(cut_off, &graph, &graph.snapper()).is_ok() && notes.to_vec()[0].code == "trips_total");
    for text in [
        "Node\tX\tY\t;\n1\t-96.5\t43.5\t;\n2\t3\t4\t;\n",
        "node X Y ;\n1 -96.5 43.5 ;\n",
        "node\tX\tY\n1\t-96.5\t43.5\n",
    ] {
        let positions = read_coordinates(source(text), graph.names(), false).unwrap();
        assert_eq!(positions.get(graph.node(1).unwrap()), Some([-96.5, 43.5]), "{text}");
    }
}
