"""Sunward as a NetworkX backend.

NetworkX imports this module whenever it is imported itself, so it stands apart from `sunward` and imports nothing.
"""

FUNCTIONS = (
    "all_pairs_all_shortest_paths", "all_pairs_dijkstra", "all_pairs_dijkstra_path", "all_pairs_dijkstra_path_length",
    "all_pairs_shortest_path", "all_pairs_shortest_path_length", "all_shortest_paths", "astar_path",
    "astar_path_length", "average_shortest_path_length", "betweenness_centrality", "betweenness_centrality_subset",
    "bidirectional_dijkstra", "bidirectional_shortest_path", "closeness_centrality", "diameter", "dijkstra_path",
    "dijkstra_path_length", "dijkstra_predecessor_and_distance", "eccentricity", "edge_betweenness_centrality",
    "edge_betweenness_centrality_subset", "harmonic_centrality", "has_path", "multi_source_dijkstra",
    "multi_source_dijkstra_path", "multi_source_dijkstra_path_length", "shortest_path", "shortest_path_length",
    "shortest_simple_paths", "single_source_all_shortest_paths", "single_source_dijkstra",
    "single_source_dijkstra_path", "single_source_dijkstra_path_length", "single_source_shortest_path",
    "single_source_shortest_path_length", "single_target_shortest_path", "single_target_shortest_path_length",
    "voronoi_cells",
)  # fmt: skip


def get_info() -> dict[str, object]:
    """What NetworkX shows of the backend in its own documentation."""
    return {
        "backend_name": "sunward",
        "project": "sunward",
        "package": "sunward_networkx",
        "short_summary": "Shortest paths and centralities in Rust, on all cores.",
        "functions": {name: {} for name in FUNCTIONS},
    }
