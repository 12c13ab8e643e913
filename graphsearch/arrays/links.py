"""Stairs and portals: the arcs of a lattice that its table of moves does not give."""

from collections.abc import Iterable, Iterator, KeysView
from typing import Any

from graphsearch.arrays.geometry import LINK, Move
from graphsearch.core.storing.pickling import restore

Link = tuple[int, int, Any]
"""The numbers of two cells, and the cost from the first to the second."""


class Links:
    """A cost for some ordered pairs of cells.

    Attributes:
        unmatched: How many pairs of cells are linked one way, or at two costs.
    """

    def __init__(self, links: Iterable[Link] = ()) -> None:
        self._out_of: dict[int, dict[int, Any]] = {}
        self._into: dict[int, dict[int, Any]] = {}
        self.unmatched = 0
        for link in links:
            self.put(*link)

    def __reduce__(self) -> tuple[Any, ...]:
        return restore, ("Links", list(self))

    def __bool__(self) -> bool:
        return bool(self._out_of)

    def __iter__(self) -> Iterator[Link]:
        return ((tail, *arc) for tail, arcs in self._out_of.items() for arc in arcs.items())

    @property
    def ends(self) -> KeysView[int]:
        """The cells at which a link begins or ends."""
        return self._out_of.keys()

    def cost(self, tail: int, head: int) -> Any:
        """Return the cost of a link, or None if there is none."""
        return self._out_of.get(tail, {}).get(head)

    def put(self, tail: int, head: int, cost: Any) -> None:
        """Set the cost of a link. None removes it."""
        self.unmatched -= self.cost(tail, head) != self.cost(head, tail)
        for table, one, other in ((self._out_of, tail, head), (self._into, head, tail)):
            table.setdefault(other, {})
            table.setdefault(one, {})[other] = cost
            if cost is None:
                del table[one][other]
        for end in (tail, head):
            if not (self._out_of[end] or self._into[end]):
                del self._out_of[end], self._into[end]
        self.unmatched += self.cost(tail, head) != self.cost(head, tail)

    def moves_at(self, number: int, backward: bool) -> list[Move]:
        """List the links out of one of the `ends`, or into it, by their other cell."""
        arcs = (self._into if backward else self._out_of)[number]
        return [Move(other - number, arcs[other], LINK) for other in sorted(arcs)]
