"""Where a kernel can read a graph's edges directly, in place of calling `successors`.

A source must give exactly what `successors` gives. At any node that holds something unusual,
such as a missing or negative cost, the kernel asks Python, which has every rule and message.
"""

from abc import abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

from attrs import fields

from graphsearch.core.storing.pickling import restore

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Arrays:  # not an ABC, for which `isinstance` takes as long as a short search
    """A graph in arrays, with its nodes numbered from 0: a lattice or compressed rows.

    Attributes:
        integral: Whether a path's cost is an int.
        hidden: True for each node that a filter avoids; None if there is no such node.
        lists_walls: Whether the graph's `nodes` are all the cells, as those of a prepared map are.
        workspaces: The kernels' idle workspaces, which all variants of the graph share.
        kernel_graph: The kernels' handle on the arrays, once they have made one.
        router: The kernel that finds a cheapest path, once one was chosen. An edit must drop it.
    """

    is_grid: bool
    integral: bool
    hierarchy: Any = None
    lists_walls: bool = False
    hidden: "NDArray[Any] | None" = None
    workspaces: list[Any]
    kernel_graph: Any = None
    router: Any = None

    @property
    @abstractmethod
    def shape(self) -> tuple[int, ...]:
        """The shape of an array that has an entry for each node."""

    @property
    def result_shape(self) -> tuple[int, ...]:
        """The shape of `Distances.array`, which on a prepared map follows its `nodes`."""
        return (prod(self.shape),) if self.lists_walls else self.shape

    @property
    @abstractmethod
    def counts_hops(self) -> bool:
        """Whether every arc is known to cost the int 1."""

    @abstractmethod
    def index(self, node: Any) -> int:
        """Return the number of a located node."""

    @abstractmethod
    def labels(self, indices: "NDArray[Any]") -> list[Any]:
        """Return the nodes with these numbers."""

    @abstractmethod
    def reverse(self) -> Self:
        """Return the graph with every arc turned round."""

    @abstractmethod
    def at_unit_cost(self) -> Self:
        """Return the graph with every arc at a cost of 1."""

    @abstractmethod
    def without(self, nodes: Collection[Any], edges: Iterable[Sequence[Any]]) -> Self:
        """Return the graph with no way into the nodes, nor along `(u, v)` or `(u, v, key)`."""

    def without_parallel_arcs(self) -> Self:
        """Return the graph with only the cheapest arc from each node to each other."""
        return self

    def with_free_uncosted_arcs(self) -> Self:
        """Return the graph with a cost of 0 on each arc that was given no cost."""
        return self

    def why_not_native(self) -> str | None:
        """Say why kernels cannot read these arrays, if they cannot."""
        return None

    def _derived(self, **changes: Any) -> Self:
        """Return a variant that shares every array that it does not replace."""
        variant = object.__new__(type(self))
        shared = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        vars(variant).update(shared, kernel_graph=None, router=None, **changes)
        return variant

    def __reduce__(self) -> tuple[Any, ...]:
        kind: Any = type(self)
        return restore, (kind.__name__, *(getattr(self, one.name) for one in fields(kind)))


class NeighbourDicts(NamedTuple):
    """Each node maps to `{neighbour: cost}` or lists its neighbours. With `hops`, all cost 1."""

    rows: dict[Any, Any]
    hops: bool = False
    omits_parallel_edges: bool = False  # all but the cheapest, which `longest_path` would need


class KeyDicts(NamedTuple):
    """Each node maps to a dict whose keys are its neighbours, at a cost of 1.

    With `parallel`, each of that dict's values has the keys of parallel edges.
    """

    rows: dict[Any, Any]
    parallel: bool


class AttributeDicts(NamedTuple):
    """An edge costs `rows[u][v].get(name, default)`. With `parallel`, `rows[u][v]` has several.

    With `hops`, each edge that has a finite cost counts 1. With `reads_float32` off, a cost of
    that numpy type is left to Python.
    """

    rows: dict[Any, Any]
    name: Any
    default: Any
    parallel: bool
    hops: bool = False
    reads_float32: bool = True


class NeighbourFunction(NamedTuple):
    """A function gives each node's neighbours, with a cost if `weighted` and a label if `labelled`.

    `as_edges(node, answer)` turns any answer of the function into `(neighbour, cost)`, with the
    label last if there is one, or says what is wrong. Once that has seen an edge, the function
    `is_trusted` to have no slip in its usual answers.
    """

    function: Callable[[Any], Any]
    weighted: bool
    labelled: bool
    is_trusted: bool
    as_edges: Callable[[Any, Any], Iterable[Any]]


class FilteredArrays(NamedTuple):
    """The arcs of `arrays`, less those for which `avoids(node, neighbour)` is true.

    With `nodes_only`, it is `avoids(neighbour)`.
    """

    arrays: Arrays
    avoids: Callable[..., Any]
    nodes_only: bool


ArcSource: TypeAlias = (
    Arrays | NeighbourDicts | KeyDicts | AttributeDicts | NeighbourFunction | FilteredArrays
)

quickly: Any = tuple.__new__
"""`quickly(Record, fields)` makes a named tuple in a third of the time of `Record(*fields)`."""
