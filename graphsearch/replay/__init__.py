"""Record a search, and show it: as a page, a picture or text."""

from graphsearch.replay.replays import Comparison, Replay, compare, trace

__all__ = ["Comparison", "Replay", "compare", "trace"]
