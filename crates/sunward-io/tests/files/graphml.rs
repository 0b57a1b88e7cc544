//! GraphML as other tools write it, and past its limits.

use std::io::{self, Read};

use sunward_io::{GraphOptions, Source, read_graph};

use crate::{read, read_with};

fn codes(text: &str, options: &GraphOptions) -> Vec<&'static str> {
    let file = read_graph(Source::new("f", text.as_bytes()), options).unwrap();
    file.notes.iter().map(|note| note.code).collect()
}

fn named(attribute: &str) -> GraphOptions {
    GraphOptions::new().names(attribute)
}

const IGRAPH: &str = r#"<graphml>
<key id="v_name" for="node" attr.name="name" attr.type="string"/>
<key id="e_weight" for="edge" attr.name="weight" attr.type="double"/>
<graph id="G" edgedefault="undirected">
<node id="n0"><data key="v_name">Bern</data></node>
<node id="n1"><data key="v_name">n0</data></node>
<node id="n2"><data key="v_name"></data></node>
<edge source="n0" target="n1"><data key="e_weight">3</data></edge>
<edge source="n1" target="n2"><data key="e_weight">4</data></edge>
</graph></graphml>"#;

#[test]
fn nodes_keep_their_ids_until_names_are_chosen() {
    assert_eq!(read(IGRAPH), "n0>n1:3 n1>n2:4");
    assert_eq!(codes(IGRAPH, &GraphOptions::new()), ["unused_names"]);
    assert_eq!(read_with("f", IGRAPH, &named("Name")), "Bern>n0:3 n0>n2:4");
    assert_eq!(read_with("f", IGRAPH, &named("id")), read(IGRAPH));
    assert!(codes(IGRAPH, &named("name")).is_empty() && codes(IGRAPH, &named("id")).is_empty());
    assert!(codes(&IGRAPH.replace("\"n", "\"stop"), &GraphOptions::new()).is_empty());
    for (text, choice, message) in [
        (
            &*IGRAPH.replace(">n0<", ">Bern<"),
            "name",
            "f:6: the nodes \"n0\" and \"n1\" are both called \"Bern\"",
        ),
        (IGRAPH, "town", "f: there is no node attribute \"town\"; give `names` one of \"name\", \"id\""),
        ("a b 1", "name", "f: this edge list file has no use for `names`"),
    ] {
        assert!(read_with("f", text, &named(choice)).starts_with(message), "{message}");
    }
}

const CYTOSCAPE: &str = r#"<graphml>
<key attr.name="SUID" attr.type="long" for="node" id="SUID"/>
<key attr.name="name" attr.type="string" for="node" id="name"/>
<key attr.name="weight" attr.type="double" for="node" id="weight"/>
<graph edgedefault="directed" id="Network">
<node id="72"><data key="SUID">72</data><data key="name">a</data></node>
<node id="73"><data key="SUID">73</data><data key="name">b</data></node>
<edge source="72" target="73"><data key="SUID">74</data><data key="name">a (pp) b</data><data key="weight">2.5</data></edge>
</graph></graphml>"#;

#[test]
fn cytoscape_declares_edges_attributes_for_nodes() {
    assert_eq!(read(CYTOSCAPE), "72>73:2.5");
    assert_eq!(read_with("f", CYTOSCAPE, &named("name")), "a>b:2.5");
    assert_eq!(codes(CYTOSCAPE, &GraphOptions::new()), ["unused_names"]);
    let scores = CYTOSCAPE.replace("weight", "score");
    for text in [&scores, &scores.replace(r#""long" for="node""#, r#""long" for="edge""#)] {
        assert_eq!(read(text), "72>73:1");
        assert_eq!(codes(text, &named("name")), ["node_key_on_edges"]);
        assert_eq!(read_with("f", text, &GraphOptions::new().weight("score")), "72>73:2.5");
    }
    let rival = CYTOSCAPE
        .replace("<graph ", "<key id='km' for='edge' attr.type='int'/><graph ")
        .replace("</edge>", "<data key='km'>9</data></edge>");
    assert_eq!((&*read(&rival), codes(&rival, &named("id"))), ("72>73:9", vec!["node_key_on_edges"]));
}

fn yed(labels: [&str; 2], head: &str) -> String {
    let node = |id, label| {
        format!(
            "<node id='{id}'><data key='d6'><y:ShapeNode><y:NodeLabel hasText='false'/><y:NodeLabel>{label}\
             <y:LabelModel><y:SmartNodeLabelModel/></y:LabelModel>\n</y:NodeLabel></y:ShapeNode></data></node>"
        )
    };
    let edges = labels.map(|label| {
        format!(
            "<edge source='n0' target='n1'><data key='d9'/><data key='d10'><y:PolyLineEdge>\
             <y:Arrows source='none' target='{head}'/><y:EdgeLabel>{label}</y:EdgeLabel></y:PolyLineEdge></data></edge>"
        )
    });
    format!(
        "<graphml><key for='node' id='d6' yfiles.type='nodegraphics'/><key for='edge' id='d10' \
         yfiles.type='edgegraphics'/><key attr.name='description' attr.type='string' for='edge' id='d9'/>\
         <graph edgedefault='directed'>{}{}{}</graph></graphml>",
        node("n0", "Old Town"),
        node("n1", "Quay"),
        edges.concat()
    )
}

#[test]
fn yed_keeps_names_and_weights_in_labels() {
    let read =
        |text: &str, options: GraphOptions| (read_with("f", text, &options), codes(text, &options).join(" "));
    let (numbers, mixed) = (yed(["5", "2.5"], "standard"), yed(["5", "ferry"], "standard"));
    for (text, options, edges, notes) in [
        (&numbers, named("label"), "Old Town>Quay:5 Old Town>Quay:2.5", "label_weights"),
        (&numbers, GraphOptions::new().weight("label"), "n0>n1:5 n0>n1:2.5", "unused_names"),
        (&numbers, named("id").unweighted(true), "n0>n1:1 n0>n1:1", ""),
        (&mixed, named("id"), "n0>n1:1 n0>n1:1", "unused_labels"),
        (&yed(["", "ferry"], "none"), named("id"), "n0>n1:1 n0>n1:1", "drawn_undirected"),
        (&yed(["", ""], "none"), named("id").undirected(true), "n0>n1:1 n0>n1:1", ""),
    ] {
        assert_eq!(read(text, options), (edges.into(), notes.into()));
    }
    assert!(
        read_with("f", &mixed, &GraphOptions::new().weight("label")).contains("\"ferry\" is not a number")
    );
}

#[test]
fn graph_tool_writes_floats_in_hexadecimal() {
    let text = IGRAPH.replace(">3<", ">0x1.999999999999ap-4<").replace(">4<", ">0x1.8000000000000p+1<");
    assert_eq!(read(text), "n0>n1:0.1 n1>n2:3");
    assert_eq!(read(IGRAPH.replace(">3<", ">0x0p+0<")), "n0>n1:0 n1>n2:4");
    assert!(read(IGRAPH.replace(">3<", ">-0x1p+0<")).contains("is negative"));
}

#[test]
fn the_declared_encoding_holds_unless_another_is_named() {
    let file = |encoding: &str, name: &[u8]| {
        let start =
            format!("<?xml version='1.0' encoding='{encoding}'?><graphml><graph><edge source='a' target='");
        [start.as_bytes(), name, b"'/></graph></graphml>"].concat()
    };
    assert_eq!(read(file("ISO-8859-1", b"Z\xfcrich")), "a>Zürich:1");
    assert_eq!(read(file("Shift_JIS", b"\x93\x8c")), "a>東:1");
    assert_eq!(read(file("UTF-16", "Zürich".as_bytes())), "a>Zürich:1");
    let mislabelled = file("ISO-8859-1", "Zürich".as_bytes());
    let source = Source::new("f", &mislabelled[..]).encoding("utf-8").unwrap();
    assert!(read_graph(source, &GraphOptions::new()).unwrap().graph.names().find("Zürich").is_some());
}

#[test]
fn an_endless_piece_is_refused() {
    for start in
        ["<graphml><graph><node id='", "<graphml><!--", "<graphml>", "<graphml><![CDATA[", "<graphml><"]
    {
        let source = Source::new("f", start.as_bytes().chain(io::repeat(b'a')));
        let error = read_graph(source, &GraphOptions::new()).unwrap_err().to_string();
        assert!(
            error.starts_with("f:1: a tag, text or comment is longer than the limit of 64 MiB"),
            "{error}"
        );
    }
}

#[test]
fn what_is_kept_has_a_limit() {
    let long = "0".repeat(70_000);
    assert!(
        read(IGRAPH.replace("id=\"n2\"", &format!("id='{long}'"))).contains("id is longer than the limit")
    );
    assert!(read(IGRAPH.replace(">3<", &format!(">{long}3<"))).contains("is not a number"));
    assert!(
        read_with("f", IGRAPH.replace("Bern", &long), &named("name"))
            .contains("name is longer than the limit")
    );
    assert_eq!(read(IGRAPH.replace("Bern", &long)), read(IGRAPH));
    assert_eq!(read(IGRAPH.replace(">3<", &format!(">{0}3{0}<", " ".repeat(70_000)))), read(IGRAPH));
    let nested = format!("<graphml>{}", format!("<a b='{}'>", "c".repeat(1 << 20)).repeat(70));
    assert!(read(nested).contains("longer than the limit of 64 MiB"));
    assert!(
        read(format!("<graphml>{}", "<key id='k'/>".repeat(100_001))).contains("more keys than the limit")
    );
}
