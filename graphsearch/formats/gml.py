"""The Graph Modelling Language. networkx parses it."""

import re
from typing import Any, Final, Unpack

from graphsearch.formats.attributed import Choices, Contents, Edge, graph_of
from graphsearch.formats.building import Reading
from graphsearch.formats.files import FilePath, fault, parsed_as, read_text

_SKIPPED: Final = r'("[^"]*"|#.*)'  # strings and comments
_BARE_EXPONENT: Final = re.compile(rf"{_SKIPPED}|(?<![\w.])([0-9]+)(?=[eE][-+]?[0-9])")
_OPENING: Final = re.compile(rf"{_SKIPPED}|(\bgraph\s*\[)|\bmultigraph\s+[01]\b")


def read_gml(path: FilePath, *, encoding: str = "utf-8", **choices: Unpack[Choices]) -> Reading:
    """Read a `.gml` file. Nodes go by their labels if all differ, and else by their ids."""
    import networkx as nx

    # networkx reads 1e-05 as 1 and another attribute, and 1.0e-05 rightly.
    text = _BARE_EXPONENT.sub(lambda found: found[1] or f"{found[2]}.0", read_text(path, encoding))
    # It refuses a repeated edge unless the file says this, and most files do not.
    text = _OPENING.sub(
        lambda found: found[1] or ("graph [ multigraph 1 " if found[2] else ""), text
    )
    with parsed_as(path, "GML"):
        graph: Any = nx.parse_gml(text, label="id")
    if any(isinstance(data.get("graph"), dict) for data in (graph.graph, *graph.nodes.values())):
        raise fault(path, "it holds a graph within a graph; save it flat, or as GraphML")
    has_parallels = any(len(keys) > 1 for row in graph.adj.values() for keys in row.values())
    crs = graph.graph.get("crs")
    is_keyed = has_parallels or crs is not None or "osmnx" in str(graph.graph).lower()
    defaults = graph.graph.get("edge_default")
    defaults = defaults if isinstance(defaults, dict) else {}
    edges = [
        Edge(tail, head, defaults | data, key if is_keyed else None)
        for tail, head, key, data in graph.edges(keys=True, data=True)
    ]
    nodes = dict(graph.nodes(data=True))
    contents = Contents(nodes, edges, graph.is_directed(), "4326" in str(crs), usual_label="label")
    return graph_of(path, contents, **choices)
