"""networkx's own calls on Moscow, with and without `backend="graphsearch"`."""

import warnings
from collections.abc import Iterator
from functools import partial

import networkx as nx

from benchmarks.harness import Row, race, require
from benchmarks.roads import as_networkx, moscow


def run() -> Iterator[Row]:
    """Yield the rows."""
    warnings.filterwarnings("ignore", r"(?s).*cached graph")
    city = moscow()
    graph = as_networkx(city.graph)
    pairs = city.pairs(6)
    for function, queries, target in [
        (partial(nx.shortest_path, weight="weight"), pairs, 20),
        (partial(nx.single_source_dijkstra_path_length), [pair[:1] for pair in pairs[:2]], 8),
    ]:
        calls = [partial(function, graph, backend=name) for name in ("graphsearch", "networkx")]
        answers = [[call(*query) for query in queries] for call in calls]
        if function.func is nx.shortest_path:
            answers = [[nx.path_weight(graph, path, "weight") for path in one] for one in answers]
        require(answers[0] == answers[1], function.func.__name__)
        ours, theirs = race(calls, queries, rounds=3)
        yield Row(f"`nx.{function.func.__name__}`, converted", ours, "networkx", theirs, target)

    def first_call(backend: str) -> None:
        graph.__networkx_cache__.clear()
        nx.shortest_path(graph, *pairs[0], weight="weight", backend=backend)

    ours, theirs = race(
        [partial(first_call, name) for name in ("graphsearch", "networkx")], rounds=3
    )
    yield Row("`nx.shortest_path`, first call", ours, "networkx", theirs)
