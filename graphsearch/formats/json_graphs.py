"""Graphs in JSON: node-link data, adjacency data, a dict of neighbours or a list of edges."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from graphsearch.core.errors import InvalidGraphError, show
from graphsearch.core.nodes import UNSET
from graphsearch.formats.attributed import Contents, Edge, graph_of
from graphsearch.formats.files import FilePath, fault, parsed_as, read_text


def read_json(
    path: FilePath,
    *,
    weight: Any = UNSET,
    default: float | None = None,
    directed: bool | None = None,
    encoding: str = "utf-8",
) -> Any:
    """Read a `.json` file. Node-link data that does not say is undirected, as in networkx."""
    text = read_text(path, encoding)
    with parsed_as(path, "a graph in JSON"):
        try:
            data = json.loads(text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            raise fault(path, f"it is not valid JSON: {error.msg}", error.lineno) from None
        if _is_node_link(data):
            nodes, edges = _node_link(data)
            stated = data.get("directed")
            directed = bool(directed) if stated is None else bool(stated) and directed is not False
        else:
            nodes = {name: {} for name in data} if isinstance(data, dict) else {}
            edges = list(_adjacent(data) if isinstance(data, dict) else map(_link, _list(data)))
            directed = directed is not False
        for edge in edges:
            nodes.setdefault(edge.tail, {})
            nodes.setdefault(edge.head, {})
    return graph_of(path, Contents(nodes, edges, directed), weight, default)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        name, _ = Counter(name for name, _ in pairs).most_common(1)[0]
        raise InvalidGraphError(f"the key {show(name)} stands twice in one object; merge them")
    return mapping


def _list(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise InvalidGraphError(f"expected a list, and found {show(value)}")
    return value


def _name(value: Any) -> Any:
    """Return a node's name. Numbers become text, since `1` and the key `"1"` are one node."""
    if isinstance(value, list):
        return tuple(part if type(part) in (int, float) else _name(part) for part in value)
    if type(value) not in (str, int, float):
        raise InvalidGraphError(f"{show(value)} cannot be the name of a node")
    return str(value)


def _is_node_link(data: Any) -> bool:
    lists = (
        {key for key in data if isinstance(data[key], list)} if isinstance(data, dict) else set()
    )
    return any(
        "nodes" in lists or (data[key] and isinstance(data[key][0], dict))
        for key in lists & {"links", "edges", "adjacency"}
    )


def _link(link: Any) -> Edge:
    if isinstance(link, list) and len(link) in (2, 3):
        return Edge(_name(link[0]), _name(link[1]), _attributes(link[2]) if link[2:] else {})
    for ends in (("source", "target"), ("from", "to")):
        if isinstance(link, dict) and link.keys() >= set(ends):
            data = {name: value for name, value in link.items() if name not in ends}
            return Edge(_name(link[ends[0]]), _name(link[ends[1]]), data)
    raise InvalidGraphError(f"the edge {show(link)} has no source and target")


def _attributes(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {"weight": value}


def _adjacent(data: dict[str, Any]) -> Iterator[Edge]:
    for tail, entry in data.items():
        for item in map(list, entry.items()) if isinstance(entry, dict) else _list(entry):
            yield _link([tail, *item] if isinstance(item, list) else [tail, item])


def _node_link(data: dict[str, Any]) -> tuple[dict[Any, Any], list[Edge]]:
    listed = [one if isinstance(one, dict) else {"id": one} for one in _list(data.get("nodes", []))]
    field = next((f for f in ("id", "name", "label") if all(f in node for node in listed)), None)
    names = [_name(node[field] if field else place) for place, node in enumerate(listed)]
    if len(set(names)) < len(names):
        if field == "id":
            raise InvalidGraphError(
                f"two nodes have the id {show(Counter(names).most_common()[0][0])}"
            )
        names = list(map(str, range(len(listed))))
    if "adjacency" in data:
        rows = zip(names, data["adjacency"], strict=True)
        links = [
            link | {"source": tail, "target": link["id"]} for tail, row in rows for link in row
        ]
    else:
        links = [*_list(data.get("links", [])), *_list(data.get("edges", []))]
    edges = list(map(_link, links))
    if data.get("multigraph"):
        keys = (edge.data.get("key", 0) for edge in edges)
        edges = [edge._replace(key=key) for edge, key in zip(edges, keys, strict=True)]
    unknown = {end for edge in edges for end in edge[:2]}.difference(names)
    if listed and unknown:
        at = {str(place): name for place, name in enumerate(names)}
        # As in D3, links may point at places in the list, but then never at ids that are numbers.
        if (field == "id" and not at.keys().isdisjoint(names)) or not unknown <= at.keys():
            raise InvalidGraphError(f"an edge ends at {min(map(show, unknown))}, which is no node")
        edges = [edge._replace(tail=at[edge.tail], head=at[edge.head]) for edge in edges]
    return dict(zip(names, listed, strict=True)), edges
