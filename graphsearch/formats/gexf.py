"""GEXF, as Gephi saves it. networkx parses it."""

import io
from typing import Any, Final
from xml.etree.ElementTree import Element, tostring

from graphsearch.core.column_names import is_one_way
from graphsearch.core.errors import InvalidGraphError, show
from graphsearch.core.nodes import UNSET
from graphsearch.formats.attributed import Choices, Contents, chosen_graph, graph_of
from graphsearch.formats.building import Reading
from graphsearch.formats.files import FilePath, caution, parsed_as
from graphsearch.formats.xml_graphs import Withheld, parse_xml, restored_edges, withhold

_NAMESPACE: Final = "http://www.gexf.net/1.2draft"
_SPACE: Final = {"": _NAMESPACE}
_TIMES: Final = ("start", "end", "startopen", "endopen", "timestamp", "timestamps", "intervals")


def read_gexf(
    path: FilePath,
    *,
    weight: Any = UNSET,
    default: float | None = None,
    directed: bool | None = None,
    label: str | None = None,
    graph: str | int | None = None,
) -> Reading:
    """Read a `.gexf` file, which names its own encoding. Nested nodes are merged into one graph."""
    import networkx as nx

    with parsed_as(path, "GEXF"):
        root = parse_xml(path, _NAMESPACE)
    graphs = root.findall("graph", _SPACE)
    top = graphs[chosen_graph(path, [one.get("name") for one in graphs], graph)]
    if top.get("mode") == "dynamic":
        caution(path, "its times are ignored, so every edge that ever exists is read")
    with parsed_as(path, "GEXF"):
        places = {node.get("id"): _position(node) for node in top.iterfind(".//node", _SPACE)}
        withheld = _flatten(top)
        root[:] = [top]
        parsed: Any = nx.read_gexf(io.BytesIO(tostring(root)))
    node_defaults, edge_defaults = (
        parsed.graph.get(f"{of}_default", {}) for of in ("node", "edge")
    )
    numbered = ((tail, head, data.pop("id"), data) for tail, head, data in parsed.edges(data=True))
    edges = restored_edges(numbered, withheld, edge_defaults, False)
    if default is None and any("weight" in edge.data for edge in edges):
        edges = [
            edge._replace(data={"weight": 1.0, **edge.data}) for edge in edges
        ]  # Gephi omits 1
    nodes = {n: node_defaults | places.get(n, {}) | data for n, data in parsed.nodes(data=True)}
    contents = Contents(nodes, edges, parsed.is_directed())
    return graph_of(path, contents, Choices(weight, default, directed, label))


def _position(node: Element) -> dict[str, str]:
    position = node.find("{*}position")
    return {} if position is None else {axis: position.get(axis, "0") for axis in "xy"}


def _flatten(top: Element) -> list[Withheld]:
    """List every node and edge at the top, and take the edges' directions off."""
    usual = top.get("defaultedgetype", "undirected")
    nodes, edges = (Element(f"{{{_NAMESPACE}}}{tag}") for tag in ("nodes", "edges"))
    nodes[:], edges[:] = top.findall(".//node", _SPACE), top.findall(".//edge", _SPACE)
    for element in (*nodes, *edges):
        element[:] = element.findall("attvalues", _SPACE)
        element.attrib = {key: text for key, text in element.items() if key not in _TIMES}
    withheld = []
    for number, edge in enumerate(edges):
        if (one_way := is_one_way("type", kind := edge.get("type", usual))) is None:
            raise InvalidGraphError(f"{show(kind)} is not directed, undirected or mutual")
        withheld.append(withhold(edge, number, one_way, ["type"]))
    declarations = top.findall("attributes", _SPACE)
    for attribute in (one for declared in declarations for one in declared):
        if attribute.get("title") in ("id", "key"):  # networkx's own names
            attribute.set("title", f"{attribute.get('title')} attribute")
    top[:] = [*declarations, nodes, edges]
    if withheld:
        top.set("defaultedgetype", "directed" if any(e.one_way for e in withheld) else "undirected")
    return withheld
