"""From nodes and edges with attributes, as GraphML, GML and JSON hold them, to a graph."""

from collections.abc import Mapping, Sequence
from typing import Any, Final, NamedTuple

from graphsearch import heuristics
from graphsearch.adapters.array.graph import ArrayGraph
from graphsearch.core.costs import as_number
from graphsearch.core.errors import show, show_edge
from graphsearch.core.nodes import UNSET
from graphsearch.formats.building import COST_NAMES, build, warn_of_hops
from graphsearch.formats.files import FilePath, fault
from graphsearch.formats.values import labels_for, number_in, simplified

_AXES: Final = (("x", "y"), ("lon", "lat"), ("lng", "lat"), ("longitude", "latitude"))


class Edge(NamedTuple):
    """An edge as the file gives it. `key` is None unless the file is of a multigraph."""

    tail: Any
    head: Any
    data: Mapping[str, Any]
    key: Any = None


class Contents(NamedTuple):
    """What a file holds. `nodes` has every end of an edge too."""

    nodes: Mapping[Any, Mapping[str, Any]]
    edges: Sequence[Edge]
    directed: bool
    on_earth: bool = False


def graph_of(path: FilePath, contents: Contents, weight: Any, default: float | None) -> Any:
    """Build the graph, with coordinates if every node has them."""
    nodes, edges = contents.nodes, contents.edges
    if not nodes:
        raise fault(path, "it holds no nodes")
    label = labels_for(nodes)
    name = _cost_name(path, edges) if weight is UNSET else weight
    graph = build(
        [label[edge.tail] for edge in edges],
        [label[edge.head] for edge in edges],
        None if name is None else _costs(path, edges, name, default),
        contents.directed,
        list(dict.fromkeys(label.values())),
        [edge.key for edge in edges] if any(edge.key is not None for edge in edges) else None,
    )
    places = [_place(data) for data in nodes.values()]
    if None in places or not isinstance(graph, ArrayGraph) or len(places) != len(graph.nodes):
        return graph
    points = [place[:2] for place in places if place]
    on_earth = contents.on_earth or all(place and place[2] for place in places)
    on_earth = on_earth and all(abs(x) <= 360 and abs(y) <= 90 for x, y in points)
    return graph.with_coordinates(
        points, heuristics.great_circle if on_earth else heuristics.euclidean
    )


def _number(value: Any) -> Any:
    if isinstance(value, str):  # a comma could mean either thing, and these formats have none
        return None if "," in value else number_in(value.strip())
    return None if isinstance(value, bool) else as_number(value)


def _numeric_names(edges: Sequence[Edge]) -> list[str]:
    names = (
        n for edge in edges[:1000] for n, value in edge.data.items() if _number(value) is not None
    )
    return sorted(map(show, set(names) - {"id", "key", "osmid"}))


def _cost_name(path: FilePath, edges: Sequence[Edge]) -> str | None:
    names = sorted({name for edge in edges for name in edge.data if simplified(name) in COST_NAMES})
    if len(names) > 1:
        raise fault(path, f"both {show(names)} could be the cost; name one as weight=")
    if not names and (numeric := _numeric_names(edges)):
        warn_of_hops(path, "edge attributes", numeric)
    return names[0] if names else None


def _costs(path: FilePath, edges: Sequence[Edge], name: Any, default: float | None) -> list[float]:
    costs = []
    for tail, head, data, _ in edges:
        if (value := data.get(name, default)) is None:
            known = ", ".join(_numeric_names(edges)) or "none"
            raise fault(
                path,
                f"{show_edge(tail, head)} has no {show(name)}; the numeric attributes are {known}. "
                "Name one as weight=, or give a default=",
            )
        if (cost := _number(value)) is None:
            problem = f"has {show(value)} for {show(name)}, which is not a number"
            raise fault(path, f"{show_edge(tail, head)} {problem}")
        costs.append(cost)
    return costs


def _place(data: Mapping[str, Any]) -> tuple[float, float, bool] | None:
    """Return x, y, and whether their names say that they are degrees."""
    source = data["graphics"] if isinstance(data.get("graphics"), Mapping) else data
    values = {str(name).lower(): value for name, value in source.items()}
    if isinstance(pos := values.get("pos"), list) and len(pos) == 2:
        values["x"], values["y"] = pos
    for axes in _AXES:
        x, y = (_number(values.get(axis)) for axis in axes)
        if x is not None and y is not None and abs(x) < 1e150 and abs(y) < 1e150:
            return x, y, axes != _AXES[0]
    return None
