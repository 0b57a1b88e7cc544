//! Node names.

use sunward::Graph;
use sunward::graph::{Direction, Edge, Names, NodeId};

#[test]
fn an_unknown_name_suggests_near_ones() {
    let graph = Graph::directed([("Harbour", "Castle", 1), ("Castle", "007", 1)]).unwrap();
    let message = |name: &str| graph.route("Castle", name).shortest().unwrap_err().to_string();
    assert_eq!(message("harbor"), r#"there is no node "harbor"; did you mean "Harbour"?"#);
    assert_eq!(message("7"), r#"there is no node "7"; names look like "Harbour", "Castle", "007""#);
    assert_eq!(graph.route("Castle", "x").paths().filter(Result::is_err).count(), 1);
    assert!(graph.node(NodeId::new(3)).is_err());
}

#[test]
fn numbered_names_behave_like_text() {
    let mut names = Names::numbered(1, 12).unwrap();
    assert_eq!(
        ["0", "1", "12", "13", "07"].map(|name| names.find(name).map(NodeId::index)),
        [None, Some(0), Some(11), None, None]
    );
    let graph = Graph::<u32>::new(names.clone(), Vec::new(), Direction::Directed).unwrap();
    assert_eq!(
        graph.node("07").unwrap_err().to_string(),
        r#"there is no node "07"; nodes are numbered 1 to 12; did you mean "7"?"#
    );

    assert_eq!(["5", "new", "12"].map(|name| names.insert(name).unwrap().index()), [4, 12, 11]);
    assert!(Names::numbered(1, 1 << 40).is_err());
}

#[test]
fn an_edge_to_nowhere_is_refused() {
    let edge = Edge { from: NodeId::new(0), to: NodeId::new(2), weight: 1 };
    assert!(Graph::new(Names::numbered(0, 2).unwrap(), vec![edge], Direction::Directed).is_err());
}
