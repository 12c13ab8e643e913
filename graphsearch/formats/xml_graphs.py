"""What GraphML and GEXF share: XML that is mended, so that networkx reads all of it."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, NamedTuple
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from graphsearch.formats.attributed import Edge
from graphsearch.formats.files import FilePath, read_bytes


def parse_xml(path: FilePath, namespace: str) -> Element:
    """Return the root. Elements in its namespace, whichever that is, are moved to the one given."""
    root = ElementTree.fromstring(read_bytes(path).lstrip())
    own = root.tag.rpartition("}")[0]
    for element in root.iter() if own != "{" + namespace else ():
        space, _, name = element.tag.rpartition("}")
        if space == own:
            element.tag = f"{{{namespace}}}{name}"
    return root


class Withheld(NamedTuple):
    """What networkx would lose of an edge, or refuse."""

    id: str | None
    one_way: bool
    attributes: dict[str, Any]


def withhold(element: Element, number: int, one_way: bool, known: Iterable[str]) -> Withheld:
    """Leave an edge only its ends, and a number as its id, since networkx merges equal ids."""
    attributes = dict(element.attrib)
    tail, head, name = (
        attributes.pop("source"),
        attributes.pop("target"),
        attributes.pop("id", None),
    )
    element.attrib = {"source": tail, "target": head, "id": str(number)}
    others = {key: value for key, value in attributes.items() if key not in known}
    return Withheld(name, one_way, others)


def restored_edges(
    parsed: Iterable[Any], withheld: list[Withheld], defaults: dict[str, Any], always_keyed: bool
) -> list[Edge]:
    """Give what was withheld back to each `(tail, head, number, data)` that networkx has read."""
    edges, keys_of = [], defaultdict[Any, set[Any]](set)
    for tail, head, number, data in parsed:
        edge = withheld[int(number)]
        key, taken = (
            data.get("key") if edge.id is None else _int_or_text(edge.id),
            keys_of[tail, head],
        )
        if key is None or key in taken:
            key = next(n for n in count(len(taken)) if n not in taken)
        taken.add(key)
        data = defaults | edge.attributes | data
        edges.append(Edge(tail, head, data, key, edge.one_way))
    is_keyed = always_keyed or len(keys_of) < len(edges)
    return edges if is_keyed else [edge._replace(key=None) for edge in edges]


def _int_or_text(text: str) -> int | str:
    try:
        return int(text)
    except ValueError:
        return text
