"""A pytest plugin for networkx's own suite, which counts the calls that the backend answers."""

import json
import os
from collections import Counter
from functools import wraps
from pathlib import Path

from graphsearch.backend import functions, simple_paths, small_jobs
from graphsearch.backend.info import FUNCTIONS
from graphsearch.backend.interface import backend

answered = Counter()


def counted(function):
    @wraps(function)
    def run(*args, **kwargs):
        result = function(*args, **kwargs)
        answered[function.__name__] += 1
        return result

    return run


def pytest_configure():
    if os.environ["GRAPHSEARCH_HOWEVER_SMALL"]:  # or networkx's own code would be given most calls
        small_jobs.FEWEST_NODES = small_jobs.FEWEST_EDGES_BY_HOPS = simple_paths.FEWEST_HOPS = 0
        functions.is_quick_pair = lambda *_: False
    for name in FUNCTIONS:
        setattr(backend, name, counted(getattr(backend, name)))


def pytest_unconfigure():
    Path(os.environ["GRAPHSEARCH_COUNTS"]).write_text(json.dumps(answered))
