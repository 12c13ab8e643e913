"""GraphML, from OSMnx, yEd, Gephi and igraph too. networkx parses it."""

import warnings
from collections.abc import Iterator
from typing import Any, Final
from xml.etree.ElementTree import Element

from graphsearch.core.column_names import is_one_way
from graphsearch.core.errors import InvalidGraphError, show
from graphsearch.core.nodes import UNSET
from graphsearch.formats.attributed import Choices, Contents, chosen_graph, graph_of
from graphsearch.formats.building import Reading
from graphsearch.formats.files import FilePath, parsed_as
from graphsearch.formats.xml_graphs import Withheld, parse_xml, restored_edges, withhold

_NAMESPACE: Final = "http://graphml.graphdrawing.org/xmlns"
_GRAPH, _NODE, _EDGE, _KEY = (f"{{{_NAMESPACE}}}{tag}" for tag in ("graph", "node", "edge", "key"))
_YED: Final = ".//{http://www.yworks.com/xml/graphml}"
_DIRECTIONS: Final = ("directed", "isDirect")


def read_graphml(
    path: FilePath,
    *,
    weight: Any = UNSET,
    default: float | None = None,
    directed: bool | None = None,
    label: str | None = None,
    graph: str | int | None = None,
) -> Reading:
    """Read a `.graphml` file, which names its own encoding. Nested graphs are merged into one."""
    from networkx.readwrite.graphml import GraphMLReader

    with parsed_as(path, "GraphML"):
        root = parse_xml(path, _NAMESPACE)
    graphs = root.findall(_GRAPH)
    top = graphs[chosen_graph(path, [one.get("id") for one in graphs], graph)]
    with parsed_as(path, "GraphML"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about ports and untyped keys, which change no edge
        withheld = _flatten(top)
        for key in root.findall(_KEY):
            key.attrib.setdefault("attr.name", key.get("id", ""))
        reader: Any = GraphMLReader(force_multigraph=True)
        keys, defaults = reader.find_graphml_keys(root)
        parsed = reader.make_graph(top, keys, {})

    def defaults_for(kind: str) -> dict[str, Any]:
        fitting = (key for key in defaults if keys[key]["for"] in (kind, "all", None))
        return {keys[key]["name"]: defaults[key] for key in fitting}

    crs, node_defaults = parsed.graph.get("crs"), defaults_for("node")
    is_osmnx = crs is not None or "osmnx" in str(parsed.graph).lower()
    written = {node.get("id"): _own_attributes(node) for node in top.findall(_NODE)}
    contents = Contents(
        {n: node_defaults | written.get(n, {}) | data for n, data in parsed.nodes(data=True)},
        restored_edges(
            parsed.edges(keys=True, data=True), withheld, defaults_for("edge"), is_osmnx
        ),
        parsed.is_directed(),
        "4326" in str(crs),
    )
    return graph_of(path, contents, Choices(weight, default, directed, label))


def _own_attributes(node: Element) -> dict[str, str]:
    """Return the names that some editors write in the node's own tag."""
    return {
        name: node.attrib[name] for name in ("name", "label", "mainText") if name in node.attrib
    }


def _flatten(top: Element) -> list[Withheld]:
    """Move every nested node and edge into the top graph, and take the edges' directions off."""
    items = list(_items(top, False))
    withheld: list[Withheld] = []
    for element, one_way in items:
        element.attrib.pop("yfiles.foldertype", None)
        if element.tag == _EDGE:
            drawn = _as_drawn(element)
            known = (*_DIRECTIONS, "sourceport", "targetport")
            edge = withhold(element, len(withheld), _runs_one_way(element, one_way), known)
            withheld.append(edge._replace(attributes=drawn | edge.attributes))
    top[:] = [element for element, _ in items]
    if withheld:
        top.set("edgedefault", "directed" if any(e.one_way for e in withheld) else "undirected")
    return withheld


def _items(graph: Element, one_way: bool, is_top: bool = True) -> Iterator[tuple[Element, bool]]:
    """Yield what a graph and those in it hold, each with its graph's usual direction."""
    if stated := graph.get("edgedefault"):
        one_way = stated.strip().lower() == "directed"
    for element in graph:
        if element.tag != _GRAPH and (is_top or not element.tag.endswith("}data")):
            yield element, one_way
        for inner in [element] if element.tag == _GRAPH else element.findall(_GRAPH):
            yield from _items(inner, one_way, False)


def _runs_one_way(edge: Element, usual: bool) -> bool:
    for name in _DIRECTIONS:
        if value := edge.get(name):
            if (one_way := is_one_way("directed", value)) is None:
                raise InvalidGraphError(f"an edge has {show(value)} for {name}, not true or false")
            return one_way
    return usual


def _as_drawn(edge: Element) -> dict[str, str]:
    """Turn an edge the way that yEd's arrowhead points, and return what else the drawing says."""
    label, arrows = edge.findtext(f"{_YED}EdgeLabel", "").strip(), edge.find(f"{_YED}Arrows")
    attributes = {"label": label} if label else {}
    if arrows is None:
        return attributes
    at_tail, at_head = (arrows.get(end, "none") != "none" for end in ("source", "target"))
    if at_tail and not at_head:
        edge.attrib.update(source=edge.attrib["target"], target=edge.attrib["source"])
    return attributes | {"arrows": "undirected"} if at_tail == at_head else attributes
