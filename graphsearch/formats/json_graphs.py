"""Graphs in JSON: node-link data, adjacency data, a dict of neighbours or a list of edges."""

import json
from collections.abc import Iterator, Mapping
from statistics import mode
from typing import Any, Final, Unpack

from graphsearch.core.column_names import is_one_way, named_ends, speaks_of_direction
from graphsearch.core.costs.names import looks_like_cost
from graphsearch.core.errors import ArgumentError, InvalidGraphError, show
from graphsearch.core.nodes import UNSET
from graphsearch.core.wording.options import either, option
from graphsearch.formats.attributed import Choices, Contents, Edge, graph_of
from graphsearch.formats.building import Reading
from graphsearch.formats.files import FilePath, caution, fault, parsed_as, read_text

_ENDS: Final = ("names", "places")


def read_json(
    path: FilePath, *, ends: str | None = None, encoding: str = "utf-8", **choices: Unpack[Choices]
) -> Reading:
    """Read a `.json` file. Node-link data that does not say is undirected, as in networkx."""
    if ends not in (None, *_ENDS):
        raise ArgumentError(f"give {either('ends', *_ENDS)}, not {show(ends)}")
    text, directed = read_text(path, encoding), choices.get("directed")
    with parsed_as(path, "a graph in JSON"):
        try:
            data = json.loads(text, object_pairs_hook=_without_repeats)
        except json.JSONDecodeError as error:
            raise fault(path, f"it is not valid JSON: {error.msg}", error.lineno) from None
        if is_node_link := _is_node_link(data):
            nodes, edges = _node_link(path, data, ends)
            stated = _stated_direction(data, look_deeper=directed is None)
        else:
            data, stated = _as_records(data), None
            nodes = {name: {} for name in data} if isinstance(data, dict) else {}
            edges = list(_adjacent(data) if isinstance(data, dict) else map(_link, _list(data)))
        if choices.get("weight", UNSET) is UNSET:
            (_warn_of_costs_beside if is_node_link else _warn_of_other_readings)(path, data)
    if stated is None and directed is None:
        edges = [edge._replace(one_way=_direction_in(edge.data)) for edge in edges]
    usual = next(one for one in (stated, directed, not is_node_link) if one is not None)
    contents = Contents(nodes, edges, usual, declared=is_node_link and bool(nodes))
    return graph_of(path, contents, **choices)


def _warn_of_costs_beside(path: FilePath, data: dict[str, Any]) -> None:
    """Warn of a list of costs that stands apart from the edges."""
    for key, values in data.items():
        if isinstance(values, list) and looks_like_cost(key, values):
            advice = f"put each cost in its edge, or give {option('weight', None)}"
            caution(path, f"{show(key)} is not used; {advice}")


def _stated_direction(data: dict[str, Any], look_deeper: bool) -> bool | None:
    if (value := data.get("directed")) is None:
        places = [data, data.get("graph"), data.get("options")] if look_deeper else []
        said = (_direction_in(place) for place in places if isinstance(place, dict))
        return next((one for one in said if one is not None), None)
    if (one_way := is_one_way("directed", value)) is None:
        raise InvalidGraphError(f"'directed' is {show(value)}, not true or false")
    return one_way


def _direction_in(attributes: Mapping[str, Any]) -> bool | None:
    said = (
        is_one_way(name, value)
        for name, value in attributes.items()
        if speaks_of_direction(name, [value])
    )
    return next(said, None)


def _as_records(data: Any) -> Any:
    """Turn a table that is saved by its columns, as pandas saves one, into a list of rows."""
    if not isinstance(data, dict):
        return data
    if {"columns", "data"} <= data.keys() <= {"columns", "index", "data"}:
        return [dict(zip(data["columns"], row, strict=True)) for row in data["data"]]
    columns = list(data.values())
    if data.keys() in ({"edges"}, {"links"}) and all(isinstance(one, list) for one in columns[0]):
        return columns[0] or data
    if named_ends(data) and all(isinstance(one, list) for one in columns) and _is_columns(data):
        return [dict(zip(data, row, strict=True)) for row in zip(*columns, strict=True)]
    if named_ends(data) and all(isinstance(one, dict) for one in columns) and _is_table(data):
        return [{name: data[name][row] for name in data} for row in columns[0]]
    return data


def _is_columns(data: dict[str, list[Any]]) -> bool:
    """Tell whether the lists are equally long, and name none of the keys as a neighbour."""
    names = {item for column in data.values() for item in column if isinstance(item, str)}
    return len(set(map(len, data.values()))) == 1 and names.isdisjoint(data)


def _is_table(data: dict[str, Any]) -> bool:
    """Tell whether all the inner dicts have the same keys, none of which is an outer key."""
    rows = {tuple(one) if isinstance(one, dict) else () for one in data.values()}
    return len(rows) == 1 and all(rows) and data.keys().isdisjoint(*rows)


def _warn_of_other_readings(path: FilePath, data: Any) -> None:
    """Warn if the data may be a matrix or a table, and not the edges that it is read as."""
    rows, is_doubtful = list(data.values() if isinstance(data, dict) else data), False
    if rows and all(isinstance(row, list) and len(row) == len(rows) for row in rows):
        is_doubtful = all(row[at] == 0 for at, row in enumerate(rows))
    elif isinstance(data, dict) and rows and all(isinstance(row, dict) for row in rows):
        is_full = all(row.keys() == data.keys() for row in rows)
        is_numbered = len(rows) > 1 and _is_table(data) and "0" in rows[0]
        is_doubtful = is_numbered or (is_full and any(0 in row.values() for row in rows))
    if is_doubtful:
        advice = f"if so, save it as CSV, and if not, give {either('weight', 'weight', None)}"
        caution(path, f"it is read as edges, and may be a matrix or a table; {advice}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        name = mode(name for name, _ in pairs)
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
    return isinstance(data, dict) and any(
        isinstance(data.get("nodes"), list) or (links and isinstance(links[0], dict))
        for links in map(data.get, ("links", "edges", "adjacency"))
        if isinstance(links, list)
    )


def _link(link: Any) -> Edge:
    if isinstance(link, list) and len(link) in (2, 3):
        return Edge(_name(link[0]), _name(link[1]), _attributes(link[2]) if link[2:] else {})
    for ends in (("source", "target"), ("from", "to")):
        if isinstance(link, dict) and link.keys() >= set(ends):
            data = {name: value for name, value in link.items() if name not in ends}
            return Edge(_name(link[ends[0]]), _name(link[ends[1]]), _attributes(data))
    raise InvalidGraphError(f"the edge {show(link)} has no source and target")


def _attributes(value: Any) -> dict[str, Any]:
    """Return an edge's attributes, with those that stand in a dict such as `"data"`."""
    if not isinstance(value, dict):
        return {"weight": value}
    inner = (one for one in value.values() if isinstance(one, dict))
    return {name: item for one in inner for name, item in one.items()} | value


def _adjacent(data: dict[str, Any]) -> Iterator[Edge]:
    for tail, entry in data.items():
        for item in map(list, entry.items()) if isinstance(entry, dict) else _list(entry):
            if not isinstance(item, list):
                yield _link([tail, item])
            elif len(item) == 2 and _holds_parallel_edges(item[1]):
                yield from (_link([tail, item[0], data]) for data in item[1].values())
            else:
                yield _link([tail, *item])


def _holds_parallel_edges(value: Any) -> bool:
    return isinstance(value, dict) and set(map(type, value.values())) == {dict}


def _node_link(path: FilePath, data: dict[str, Any], ends: str | None) -> tuple[Any, list[Edge]]:
    listed = [one if isinstance(one, dict) else {"id": one} for one in _list(data.get("nodes", []))]
    field = next((f for f in ("id", "name", "label") if all(f in node for node in listed)), None)
    names = [_name(node[field] if field else place) for place, node in enumerate(listed)]
    if len(set(names)) < len(names):
        if field == "id":
            raise InvalidGraphError(f"two nodes have the id {show(mode(names))}")
        names = list(map(str, range(len(listed))))
    if "adjacency" in data:
        rows = zip(names, data["adjacency"], strict=True)
        links = [one | {"source": tail, "target": one["id"]} for tail, row in rows for one in row]
    else:
        links = [*_list(data.get("links", [])), *_list(data.get("edges", []))]
    edges = list(map(_link, links))
    if data.get("multigraph"):
        edges = [edge._replace(key=edge.data.get("key", 0)) for edge in edges]
    # As in D3, links may point at places in the list, but then never at ids that are numbers.
    at = {str(place): name for place, name in enumerate(names)}
    has_numbers = field == "id" and any(type(node["id"]) is int for node in listed)
    used = {end for edge in edges for end in edge[:2]}
    unknown = used.difference(at if ends == "places" else names)
    if ends is None and used <= at.keys():
        if unknown and not (field == "id" and at.keys() & set(names)):
            ends, unknown = "places", set()
        elif not (unknown or has_numbers) and any(at[e] != e for e in used) and _has_ints(links[0]):
            problem = f"the links are read as naming nodes by {show(field)}"
            caution(path, f"{problem}, and could count them from 0; give {either('ends', *_ENDS)}")
    if listed and unknown:
        advice = f"; if links count the nodes from 0, give {either('ends', 'places')}"
        problem = f"an edge ends at {min(map(show, unknown))}, which is no node"
        raise InvalidGraphError(problem + advice * (used <= at.keys()))
    if listed and ends == "places":
        edges = [edge._replace(tail=at[edge.tail], head=at[edge.head]) for edge in edges]
    return dict(zip(names, listed, strict=True)), edges


def _has_ints(link: Any) -> bool:
    return type(link[0] if isinstance(link, list) else link.get("source", link.get("from"))) is int
