"""What networkx learns of the backend as it starts. This must import nothing heavy."""

from typing import Any, Final

FUNCTIONS: Final = (
    "all_pairs_dijkstra",
    "all_pairs_dijkstra_path",
    "all_pairs_dijkstra_path_length",
    "all_pairs_shortest_path",
    "all_pairs_shortest_path_length",
    "all_shortest_paths",
    "ancestors",
    "astar_path",
    "astar_path_length",
    "bidirectional_dijkstra",
    "bidirectional_shortest_path",
    "descendants",
    "dijkstra_path",
    "dijkstra_path_length",
    "has_path",
    "multi_source_dijkstra",
    "multi_source_dijkstra_path",
    "multi_source_dijkstra_path_length",
    "shortest_path",
    "shortest_path_length",
    "shortest_simple_paths",
    "single_source_dijkstra",
    "single_source_dijkstra_path",
    "single_source_dijkstra_path_length",
    "single_source_shortest_path",
    "single_source_shortest_path_length",
    "single_target_shortest_path",
    "single_target_shortest_path_length",
)


def get_info() -> dict[str, Any]:
    """Answer the `networkx.backend_info` entry point."""
    return {
        "backend_name": "graphsearch",
        "project": "graphsearch",
        "package": "graphsearch",
        "short_summary": "Shortest paths in compiled kernels.",
        "default_config": {"snapshot": False},
        "functions": {name: {} for name in FUNCTIONS},
    }
