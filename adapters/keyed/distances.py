"""The distances of a graph with `key=`, which are looked up by the user's states."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from graphsearch.adapters.keyed.graph import Keyed
from graphsearch.core.distances import Distances
from graphsearch.core.errors import NoPathError, show
from graphsearch.core.nodes import UNSET


class KeyedDistances(Distances[Any]):
    """A state costs what its key does. Iterating gives one state for each key."""

    _caches = ("_own",)

    def __init__(self, found: Distances[Any], states: Any) -> None:
        """`states` is the `KeyedStates` of the graph that was searched."""
        super().__init__(states.graph.locate, found.engine, found.reverse)
        self._found, self._states = found, states

    def __getitem__(self, node: Any) -> float:
        return self._found[self._locate(node)]

    def __iter__(self) -> Iterator[Any]:
        return (node.state for node in self._found)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KeyedDistances) and self._found == other._found

    def __len__(self) -> int:
        return len(self._found)

    def _reached(self, node: Any) -> Keyed:
        if (located := self._locate(node)) not in self._found:
            raise NoPathError(f"node {show(node)} was not reached")
        return located  # type: ignore[no-any-return]

    def parent(self, node: Any) -> Any:
        if (parent := self._found.parent(located := self._locate(node))) is UNSET:
            return UNSET
        return self._states.path_of([located, parent])[1] if self.reverse else parent.state

    def origin(self, node: Any) -> Any:
        return self._found.origin(self._reached(node)).state

    def path_to(self, node: Any) -> list[Any]:
        end = self._reached(node)
        path = self._found.path_to(end if self.reverse else self._own[end])
        return self._states.path_of(path)  # type: ignore[no-any-return]

    @cached_property
    def _own(self) -> dict[Any, Any]:
        """Maps a node to the one of the same key that the search reached."""
        return {node: node for node in self._found}

    @property
    def array(self) -> Any:
        return self._found.array
