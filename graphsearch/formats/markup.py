"""GraphML, OSMnx's too, and GML. networkx parses them."""

import io
import re
import warnings
from typing import Any

from graphsearch.core.nodes import UNSET
from graphsearch.formats.attributed import Contents, Edge, graph_of
from graphsearch.formats.files import FilePath, parsed_as, read_bytes, read_text


def read_graphml(
    path: FilePath, *, weight: Any = UNSET, default: float | None = None, directed: bool = True
) -> Any:
    """Read a `.graphml` file, which names its own encoding."""
    import networkx as nx

    data = read_bytes(path)
    with parsed_as(path, "GraphML"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about ports and untyped keys, which change no edge
        graph = nx.read_graphml(io.BytesIO(data.lstrip()), force_multigraph=True)
    names = {node: node for node in graph}
    return graph_of(path, _contents(graph, names, directed), weight, default)


def read_gml(
    path: FilePath,
    *,
    weight: Any = UNSET,
    default: float | None = None,
    directed: bool = True,
    encoding: str = "utf-8",
) -> Any:
    """Read a `.gml` file. Nodes go by their labels if all differ, and else by their ids."""
    import networkx as nx

    text = read_text(path, encoding)
    # networkx refuses a repeated edge unless the file says this, and most files do not.
    text = re.sub(r"(?m)^\s*multigraph\s+[01]\b", "", text)
    text = re.sub(r"\bgraph\s*\[", r"\g<0> multigraph 1 ", text, count=1)
    with parsed_as(path, "GML"):
        graph = nx.parse_gml(text, label="id")
    names = {node: str(data["label"]) for node, data in graph.nodes(data=True) if "label" in data}
    if len(set(names.values())) < len(graph):
        names = {node: node for node in graph}
    return graph_of(path, _contents(graph, names, directed), weight, default)


def _contents(graph: Any, names: dict[Any, Any], directed: bool) -> Contents:
    crs, defaults = graph.graph.get("crs"), graph.graph.get("edge_default")
    defaults = defaults if isinstance(defaults, dict) else {}
    has_parallels = any(len(keys) > 1 for row in graph.adj.values() for keys in row.values())
    keyed = has_parallels or crs is not None or "osmnx" in str(graph.graph).lower()
    return Contents(
        {names[node]: data for node, data in graph.nodes(data=True)},
        [
            Edge(names[tail], names[head], defaults | data, key if keyed else None)
            for tail, head, key, data in graph.edges(keys=True, data=True)
        ],
        directed and graph.is_directed(),
        "4326" in str(crs),
    )
