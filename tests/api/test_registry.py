"""A loop under `@gs.algorithm` is called, limited and watched as our own searches are."""

import inspect
import pickle
from fractions import Fraction
from functools import partial
from math import inf

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphsearch as gs
from graphsearch.adapters import Grid, ImplicitGraph, TurnGraph
from tests.graphs import every_kind
from tests.loops import TOWNS, cheapest_first, fewest_edges, rows_of
from tests.oracle import close_to, queries
from tests.searches import assert_keeps_its_promise

BY_FEWEST, BY_CHEAPEST = [0, 1, 4], [0, 2, 3, 4]


@pytest.fixture(params=TOWNS)
def town(request):
    return TOWNS[request.param]()


class TestTheCall:
    def test_it_returns_a_result(self, town):
        result = fewest_edges(town, 0, 4)
        assert isinstance(result, gs.Result)
        assert (result.status, result.path, result.cost) == ("found", BY_FEWEST, 11)
        assert (result.stats.expanded, result.engine) == (4, "python")
        assert cheapest_first(town, 0, 4).path == BY_CHEAPEST
        assert fewest_edges(town, 0, 5).status == "unreachable"

    def test_each_form_of_start_and_goal(self, town):
        assert fewest_edges(town, start=0, goal=0).path == [0]
        assert fewest_edges(town, starts=[0, 3], goal=4).path == [3, 4]
        assert fewest_edges(town, 0, goals=[3, 5]).path == [0, 2, 3]
        assert fewest_edges(town, 0, is_goal=lambda node: node > 2).path == BY_FEWEST

    def test_no_weight_counts_hops(self, town):
        result = cheapest_first(town, 0, 4, weight=None)
        assert (result.path, result.cost) == (BY_FEWEST, 2)

    def test_the_tree_holds_it_to_the_limits(self, town):
        assert fewest_edges(town, 0, 4, max_cost=3).path == BY_CHEAPEST
        assert fewest_edges(town, 0, 4, max_cost=2).status == "limit"
        assert fewest_edges(town, 0, 4, max_depth=2).path == BY_FEWEST
        assert fewest_edges(town, 0, 4, max_depth=1).status == "limit"
        assert fewest_edges(town, 0, 5, max_depth=9, max_cost=99).status == "unreachable"
        cut = fewest_edges(town, 0, 4, max_expansions=3)
        assert (cut.status, cut.stats.expanded) == ("limit", 3)
        assert fewest_edges(town, 0, 4, max_expansions=4)

    def test_the_heuristic_and_the_loops_own_option(self, town):
        misleading = partial(cheapest_first, town, 0, 4, heuristic=lambda node: 2 * (node == 2))
        assert misleading().path == BY_CHEAPEST
        assert misleading(trust=100).path == BY_FEWEST

    def test_a_search_that_was_cut_off_has_a_closest(self, town):
        to_go = [3, 10, 2, 1, 0, 4].__getitem__
        assert cheapest_first(town, 0, 4, heuristic=to_go, max_expansions=2).closest == [0, 2, 3]

    @given(queries(every_kind()))
    def test_on_drawn_graphs(self, query):
        example, start, goal = query
        for name, search in (("bfs", fewest_edges), ("dijkstra", cheapest_first)):
            result = search(example.graph, start, goal)
            assert_keeps_its_promise(name, result, example.edges, [start], goal)

    def test_a_grid_gives_its_walls_and_its_heuristic(self):
        grid = Grid.from_text("......\n.#....\n......")
        assert fewest_edges(grid, (1, 0), (1, 2)).cost == 4
        assert fewest_edges(grid, (1, 1), (0, 0)).status == "unreachable"
        guided, blind = (cheapest_first(grid, (0, 2), (0, 5), trust=trust) for trust in (1, 0))
        assert guided.stats.expanded == 4 < blind.stats.expanded

    def test_a_banned_turn_is_not_taken(self):
        roads = TurnGraph({"A": ["B"], "B": ["C", "D"], "D": ["B"]}, {("A", "B", "C"): inf})
        assert fewest_edges(roads, "A", "C").path == list("ABDBC")
        assert fewest_edges(roads, "A", is_goal="C".__eq__, max_depth=3).status == "limit"

    def test_labels_and_exact_costs(self):
        moves = ImplicitGraph(lambda n: [(n + 1, "add"), (n * 2, "double")], labelled=True)
        assert fewest_edges(moves, 2, 9).labels == ["double", "double", "add"]
        thirds = {0: {1: Fraction(1, 3)}, 1: {2: Fraction(1, 3)}}
        assert cheapest_first(thirds, 0, 2).cost == Fraction(2, 3)

    def test_the_name_of_the_cost(self):
        G = nx.DiGraph([(0, 1, {"km": 5}), (0, 2, {"km": 1}), (2, 1, {"km": 1})])
        assert cheapest_first(G, 0, 1, weight="km").cost == 2
        assert cheapest_first(G, 0, 1, weight=lambda u, v, data: 2 * data["km"]).cost == 4
        with pytest.raises(gs.GraphSearchError, match="km"):
            cheapest_first(G, 0, 1)

    def test_a_loop_that_adds_up_the_steps_itself_is_not_given_hops(self):
        @gs.algorithm
        def cheapest_step(graph, tree, problem):
            yield (start := problem.starts[0])
            node, step = min(graph.successors(start), key=lambda edge: 0 + edge[1])
            tree.attach(node, start, step)
            return node

        G = nx.DiGraph([(0, 1, {"km": 5}), (0, 2, {"km": 1})])
        assert cheapest_step(G, 0, goals=[1, 2], weight="km").path == [0, 2]
        with pytest.raises(gs.ArgumentError, match="km"):
            cheapest_step(G, 0, goals=[1, 2])

    def test_it_keeps_its_name_and_can_be_sent_to_a_worker(self):
        assert (fewest_edges.__name__, fewest_edges.__doc__) == (
            "fewest_edges",
            "Search breadth first.",
        )
        assert pickle.loads(pickle.dumps(fewest_edges)) is fewest_edges

    @pytest.mark.parametrize(
        ("ends", "options", "error", "message"),
        [
            ((0, 9), {}, gs.NodeNotFoundError, "9"),
            ((9, 0), {}, gs.NodeNotFoundError, "9"),
            ((0,), {}, gs.ArgumentError, "exactly one of goal"),
            ((0, 4), {"width": 2}, gs.ArgumentError, "fewest_edges takes no width="),
            ((0, 4), {"max_depth": -1}, gs.ArgumentError, "max_depth"),
            ((0, 4), {"engine": "native"}, gs.EngineError, "no kernel"),
        ],
    )
    def test_a_bad_argument_is_named(self, ends, options, error, message):
        with pytest.raises(error, match=message):
            fewest_edges(rows_of(), *ends, **options)


class TestWatching:
    def test_search(self, town):
        search = gs.Search(fewest_edges, town, 0, 4)
        assert (search.step(2), search.frontier, search.done) == ([0, 1], [2, 4], False)
        assert search.run().path == BY_FEWEST

    def test_walk(self, town):
        visits = gs.walk(cheapest_first, town, 0)
        seen = [(visit.node, visit.parent, visit.cost) for visit in visits]
        assert seen == [(0, None, 0), (1, 0, 1), (2, 0, 1), (3, 2, 2), (4, 3, 3)]

    def test_trace_and_compare(self, town):
        replay = gs.trace(fewest_edges, town, 0, 4)
        assert replay.result.path == BY_FEWEST
        assert "fewest_edges" in replay.to_html()
        race = gs.compare([fewest_edges, cheapest_first, gs.astar], town, 0, 4)
        assert race.names == ["fewest_edges", "cheapest_first", "astar"]
        assert [result.cost for result in race.results] == [11, 3, 3]

    def test_a_partial_carries_the_loops_own_option(self):
        rash = partial(cheapest_first, trust=100, heuristic=lambda node: 2 * (node == 2))
        assert gs.Search(rash, rows_of(), 0, 4).run().path == BY_FEWEST
        assert gs.trace(rash, rows_of(), 0, 4).result.path == BY_FEWEST
        assert list(gs.walk(rash, rows_of(), 0, 4))[-1].path == BY_FEWEST

    @given(queries(every_kind()), st.integers(1, 3))
    def test_stepping_ends_as_the_plain_call_does(self, query, stride):
        example, *ends = query
        search = gs.Search(cheapest_first, example.graph, *ends)
        while not search.done:
            search.step(stride)
        assert search.result.cost == close_to(cheapest_first(example.graph, *ends).cost)


class TestTheDecorator:
    def test_negative_costs_are_refused_only_if_it_says_so(self):
        graph = {"s": {"t": 2, "a": 3}, "a": {"t": -2}}
        assert fewest_edges(graph, "a", "t").cost == -2
        with pytest.raises(gs.InvalidCostError, match="cheapest_first needs costs of 0 or more"):
            cheapest_first(graph, "s", "t")
        with pytest.raises(gs.InvalidCostError, match="-2"):
            cheapest_first(ImplicitGraph(graph.get, weighted=True), "a", "t")

    def test_a_refused_limit_is_no_argument(self):
        parameters = inspect.signature(cheapest_first).parameters
        assert {"max_cost", "trust"} <= parameters.keys()
        assert "max_depth" not in parameters
        for call in (cheapest_first, partial(gs.Search, cheapest_first)):
            with pytest.raises(gs.ArgumentError, match="cheapest_first takes no max_depth="):
                call(rows_of(), 0, 4, max_depth=2)

    def test_a_heap_is_shown_by_rank(self):
        search = gs.Search(cheapest_first, {0: {1: 5, 2: 1, 3: 3}, 4: {}}, 0, 4)
        search.step()
        assert search.frontier == [2, 3, 1]

    def test_a_stack_is_shown_as_that_of_dfs(self):
        @gs.algorithm(frontier="stack")
        def deepest_first(graph, tree, problem):
            def descend(node):
                yield node
                for neighbour, step in graph.successors(node):
                    if neighbour not in tree and tree.attach(neighbour, node, step):
                        yield from descend(neighbour)

            yield from descend(*problem.starts)

        ours, theirs = (gs.Search(one, rows_of(), 0, 5) for one in (gs.dfs, deepest_first))
        for _ in range(4):
            assert (theirs.step(), theirs.frontier) == (ours.step(), ours.frontier)

    def test_an_option_with_no_default_is_required(self):
        @gs.algorithm
        def narrow(graph, tree, problem, width):
            yield from problem.starts[:width]

        assert narrow(rows_of(), starts=[0, 1, 2], goal=4, width=2).stats.expanded == 2
        with pytest.raises(gs.ArgumentError, match="narrow needs width="):
            narrow(rows_of(), 0, 4)

    @pytest.mark.parametrize(
        "options",
        [{"frontier": "pile"}, {"refuses_limits": ["timeout"]}, {"refuses_negative_costs": "no"}],
    )
    def test_a_bad_option_is_named(self, options):
        with pytest.raises(gs.ArgumentError, match=next(iter(options))):
            gs.algorithm(**options)

    @pytest.mark.parametrize(
        ("loop", "message"),
        [
            (lambda graph, tree, problem: None, "generator function"),
            (lambda graph, start: (yield start), "generator function"),
            (lambda graph, tree, problem, max_cost=1: (yield), "max_cost"),
        ],
    )
    def test_what_is_no_loop_is_refused(self, loop, message):
        with pytest.raises(gs.ArgumentError, match=message):
            gs.algorithm(loop)

    @pytest.mark.parametrize("returned", [4, [0, 1, 4]])
    def test_a_loop_that_returns_no_node_of_its_tree_is_told_so(self, returned):
        @gs.algorithm
        def hasty(graph, tree, problem):
            yield from problem.starts
            return returned

        with pytest.raises(gs.GraphSearchError, match="hasty"):
            hasty(rows_of(), 0, 4)

    def test_none_may_be_the_goal(self):
        assert fewest_edges({0: [None], None: []}, 0, None).path == [0, None]
        assert not fewest_edges({0: [None], None: [], 1: []}, 0, 1)

    def test_a_loop_that_steers_by_cost_does_not_count_hops_in_silence(self):
        @gs.algorithm
        def nearest(graph, tree, problem):
            yield (start := problem.starts[0])
            node, step = min(graph.successors(start), key=lambda edge: edge[1])
            tree.attach(node, start, step)
            return node if tree.cost(node) else None

        G = nx.DiGraph([(0, 1, {"km": 5}), (0, 2, {"km": 1})])
        assert nearest(G, 0, goals=[1, 2], weight="km").path == [0, 2]
        with pytest.raises(gs.GraphSearchError, match="km"):
            nearest(G, 0, goals=[1, 2])
        assert fewest_edges(G, 0, 1).path == [0, 1]
