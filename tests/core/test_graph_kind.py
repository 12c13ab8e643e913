"""A member that only shares a hook's name changes nothing, and a true hook is still used."""

from math import inf

import pytest

import graphsearch as gs
from graphsearch.adapters import ArrayGraph, FilteredGraph, Grid, ReversedGraph
from graphsearch.core.protocols import Guided
from tests.searches import ONE_PATH, run

# With parallel edges and an infinite one, which a graph taken for simple would get wrong.
EDGES = {
    "a": [("b", 4), ("e", inf), ("c", 1), ("b", 3), ("b", 6)],
    "b": [("d", 1)],
    "c": [("b", 1), ("d", 7)],
    "d": [],
    "e": [("a", 1)],
}


class Bare:
    def successors(self, node):
        return EDGES[node]


class Whole(Bare):
    nodes = EDGES.keys()

    def predecessors(self, node):
        return [(tail, cost) for tail in EDGES for head, cost in EDGES[tail] if head == node]


NAMESAKES = {
    "heuristic(a, b)": lambda self, a, b: 100,
    "heuristic(node)": lambda self, node: 1 / 0,
    "heuristic()": lambda self: "manhattan",
    "heuristic = a string": "manhattan",
    "is_blocked(x, y)": lambda self, x, y: True,
    "is_blocked = a flag": True,
    "locate(name)": lambda self, name: (46.9, 7.4),
    "position(a, b)": lambda self, a, b: (0, 0),
    "position = a point": (3, 4),
    "nodes()": lambda self: ["a"],
    "nodes = a count": 5,
    "predecessors()": lambda self: {"d": ["a"]},
    "predecessors(node, depth)": lambda self, node, depth: [("a", 0)],
    "array_view()": lambda self: [[0, 1], [1, 0]],
    "array_view(dtype)": lambda self, dtype: [[0, 1], [1, 0]],
    "unit_costs = a flag": True,
    "revision()": lambda self: object(),
    "labelled()": lambda self: True,
    "labelled_successors(node, colour)": lambda self, node, colour: [],
    "require_ordered_costs()": lambda self: 1 / 0,
}

CALLS = {
    **{name: lambda graph, name=name: run(name, graph, "a", "d") for name in ONE_PATH},
    "no way": lambda graph: gs.bfs(graph, "a", "e"),
    "own heuristic": lambda graph: gs.best_first(graph, "a", "d"),
    "metric": lambda graph: gs.astar(graph, "a", "d", heuristic=gs.heuristics.manhattan),
    "labels": lambda graph: gs.dijkstra(graph, "a", "d").labels,
    "distances": lambda graph: dict(gs.distances(graph, "a")),
    "array": lambda graph: gs.distances(graph, "a").array.tolist(),
    "backwards": lambda graph: dict(gs.distances(graph, "d", reverse=True)),
    "matrix": lambda graph: gs.distance_matrix(graph, list(EDGES)).tolist(),
    "batch": lambda graph: [one.cost for one in gs.shortest_paths(graph, [("a", "d")] * 40)],
    "order": lambda graph: list(gs.dfs_order(graph, "a")),
    "whole order": lambda graph: list(gs.bfs_order(graph)),
    "components": gs.components,
    "topological order": gs.topological_order,
    "longest path": lambda graph: gs.longest_path(graph, "a"),
    "all paths": lambda graph: list(gs.all_paths(graph, "a", "d")),
    "k paths": lambda graph: gs.k_shortest_paths(graph, "a", "d", 3),
    "prepared": lambda graph: gs.shortest_path(gs.prepare(graph), "a", "d").cost,
    "filtered": lambda graph: gs.astar(FilteredGraph(graph, avoid_nodes=["c"]), "a", "d"),
    "reversed": lambda graph: gs.astar(ReversedGraph(graph), "d", "a"),
    "stepped": lambda graph: gs.Search(gs.astar, graph, "a", "d").run(),
    "traced": lambda graph: gs.trace(gs.astar, graph, "a", "d").result,
}


def answers(graph):
    found = {}
    for name, call in CALLS.items():
        try:
            found[name] = call(graph)
        except gs.GraphSearchError as error:
            found[name] = type(error)
    return found


@pytest.mark.parametrize("namesake", NAMESAKES)
def test_a_namesake_changes_no_answer(namesake):
    name = namesake.split("(")[0].split()[0]
    for base in (Bare, Whole):
        if not hasattr(base, name):
            graph = type("Namesake", (base,), {name: NAMESAKES[namesake]})()
            assert gs.astar(graph, "a", "d").path == ["a", "c", "b", "d"]
            assert answers(graph) == answers(base())


def test_locate_does_not_count_beside_a_namesake_of_is_blocked():
    class Town(Whole):
        locate, is_blocked = NAMESAKES["locate(name)"], NAMESAKES["is_blocked(x, y)"]

    assert answers(Town()) == answers(Whole())


def test_the_hooks_nodes_and_predecessors():
    assert dict(gs.distances(Whole(), "b", reverse=True)) == {"b": 0, "c": 1, "a": 2, "e": 3}
    assert gs.topological_order(Whole()) == ["e", "a", "c", "b", "d"]
    with pytest.raises(gs.NodeNotFoundError):
        gs.bfs(Whole(), "a", "z")


def test_the_hook_labelled_successors():
    class Keyed(Bare):
        @property
        def labelled(self):
            return True

        def labelled_successors(self, node, /):
            return [(head, cost, f"{node}{at}") for at, (head, cost) in enumerate(EDGES[node])]

    assert gs.bfs(Keyed(), "a", "d").labels == ["a3", "b0"]


def test_the_hook_heuristic():
    class Estimating(Bare, Guided):
        def heuristic(self, goals, /):
            return {"a": 3, "b": 1, "c": 2, "d": 0}.get if list(goals) == ["d"] else None

    assert gs.best_first(Estimating(), "a", "d").path == ["a", "b", "d"]
    assert gs.astar(Estimating(), "a", "d", max_expansions=1).closest == ["a", "b"]
    assert gs.astar(Estimating(), "a", "b").cost == 2


def test_the_hook_position():
    class Placed(Bare):
        def position(self, node, /):
            return {"a": (0, 0), "b": (2, 0), "c": (1, 0), "d": (3, 0)}.get(node)

    result = gs.best_first(Placed(), "a", "d", heuristic=gs.heuristics.manhattan)
    assert result.path == ["a", "b", "d"]


def test_the_hooks_locate_and_is_blocked():
    class Gated(Bare):
        def locate(self, node, /):
            if node.lower() not in EDGES:
                raise gs.NodeNotFoundError(node)
            return node.lower()

        def is_blocked(self, node, /):
            return node == "e"

    assert gs.dijkstra(Gated(), "A", "D").path == ["a", "c", "b", "d"]
    assert gs.dijkstra(Gated(), "E", "D").status == "unreachable"
    with pytest.raises(gs.NodeNotFoundError):
        gs.dijkstra(Gated(), "A", "Z")


def test_the_hook_require_ordered_costs():
    class Audited(Bare):
        def require_ordered_costs(self, search, /):
            raise gs.InvalidCostError(f"not for {search}")

    assert gs.bfs(Audited(), "a", "d")
    with pytest.raises(gs.InvalidCostError, match="not for dijkstra"):
        gs.dijkstra(Audited(), "a", "d")


def test_the_hook_revision():
    class Editable(Bare):
        revision = 0

    search = gs.Search(gs.bfs, graph := Editable(), "a", "d")
    search.step()
    graph.revision += 1
    with pytest.raises(gs.GraphChangedError):
        search.step()


def test_the_hook_array_view():
    inner = ArrayGraph.from_graph(Whole())

    class Backed:
        def successors(self, node):
            return inner.successors(node)

        def array_view(self):
            return inner.array_view()

    assert gs.distances(Backed(), "a").array.tolist() == [0, 2, 1, 3, inf]


def test_a_subclass_may_locate_nodes_by_other_names():
    class Named(ArrayGraph):
        def locate(self, node):
            return super().locate({"home": 0}.get(node, node))

        def is_blocked(self, node):
            return False

    graph = Named(ArrayGraph.from_edges([0], [1]).array_view(), True)
    assert gs.bfs(graph, "home", 1).path == [0, 1]
    with pytest.raises(gs.NodeNotFoundError, match="work"):
        gs.bfs(graph, "work", 1)


def test_smoothing_keeps_off_a_cell_that_a_subclass_hides():
    class Holed(Grid):
        def successors(self, cell):
            return [move for move in super().successors(cell) if move[0] != (0, 2)]

    grid = Holed.from_text("S...G\n.....")
    points = gs.smooth(grid, gs.astar(grid, grid.start, grid.goal))
    assert points == [(0, 0), (0, 1), (1, 1), (1, 4), (0, 4)]


@pytest.mark.parametrize("size", [5, 200])
def test_a_view_sees_edits_of_its_dict_from_both_ends(size):
    chain = {node: {node + 1: 1} for node in range(size)}
    view = FilteredGraph(chain)
    assert gs.bidirectional(view, 0, size).cost == size
    chain[size - 1][size] = 1001
    assert gs.bidirectional(view, 0, size).cost == gs.dijkstra(view, 0, size).cost == size + 1000


def test_a_lone_locate_does_not_count_in_a_subclass_either():
    class Placed(ArrayGraph):
        def locate(self, name):
            return 46.9, 7.4

    assert gs.bfs(Placed(ArrayGraph.from_edges([0], [1]).array_view(), True), 0, 1).path == [0, 1]


def test_a_patch_after_the_first_search_is_noticed(engine):
    class Later(Bare):
        pass

    def cost(graph):
        return gs.shortest_path(graph, "a", "d", engine=engine).cost

    patched = Later()
    assert cost(patched) == 3
    patched.successors = lambda node: [("d", 8)]
    assert (cost(patched), cost(Later())) == (8, 3)
    Later.successors = lambda self, node: [("d", 9)]
    assert cost(Later()) == 9
    Later.predecessors = lambda self, node: [("a", 9)]
    assert gs.distances(Later(), "d", reverse=True, max_cost=9)["a"] == 9
