"""Every public function on every kind of graph that it takes, beside the fastest fitting peer.

Where the libraries that suit a kind of graph lack a function, the peer is networkx, and where
networkx lacks it too, a plain Python loop.
"""

from collections.abc import Iterator
from functools import partial
from time import perf_counter
from typing import Any

from benchmarks.harness import Call, Case, Timing, fastest, frozen_heap, require, sampled
from benchmarks.survey.calls import WORKS, Work
from benchmarks.survey.kinds import COMPILED, KINDS, Scene, scene_of

SECONDS_A_ROW = 0.08  # the rounds are as many as fit in this time, from 2 to 9


def checked(scene: Scene, work: Work, side: str, pairs: Any) -> tuple[Call, list[Any], float]:
    """Run one side. Return its call for a query's index, what its answers mean, and its time."""
    function, name = work.peers.get(side, work.ours), lambda node: node
    if side in COMPILED:
        pairs = [(scene.number[start], scene.number[goal]) for start, goal in pairs]
        name = scene.nodes.__getitem__
        getattr(scene.network, "matrix" if side == "scipy" else side)  # builds the peer's graph
    began = perf_counter()
    answers = [function(scene, *pair) for pair in pairs]
    seconds = perf_counter() - began
    meanings = [work.meaning(scene, answer, name) for answer in answers]
    return lambda index: function(scene, *pairs[index]), meanings, seconds


@frozen_heap()
def measure(work: Work, kind: str) -> Timing:
    """Check every fitting peer's answers against ours, and race those that could be the fastest."""
    scene = scene_of(kind, work.acyclic)
    pairs = sampled(scene.pairs(work.rank)[: work.queries])
    peers = [peer for peer in KINDS[kind].peers if peer in work.peers] or list(work.peers)[:1]
    ours, expected, our_time = checked(scene, work, "ours", pairs)
    calls, times = {}, {}
    for peer in peers:
        calls[peer], meanings, times[peer] = checked(scene, work, peer, pairs)
        require(meanings == expected, f"{peer} disagrees on {pairs}")
    close = {peer: calls[peer] for peer in peers if times[peer] <= 3 * min(times.values())}
    rounds = int(SECONDS_A_ROW / (our_time + sum(map(times.get, close))))
    return fastest(ours, close, [[index] for index in range(len(pairs))], min(max(rounds, 2), 9))


def cases() -> Iterator[Case]:
    """Yield a row for each function and each kind of graph that it takes."""
    for name, kind in KINDS.items():
        for title, work in WORKS.items():
            if work.takes(kind) and (kind.may_be_acyclic or not work.acyclic):
                yield f"{title} on {name}", partial(measure, work, name)
