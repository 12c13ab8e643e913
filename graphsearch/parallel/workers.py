"""Run many tasks on one graph: on threads, on an executor, or on a Dask cluster."""

import functools
import os
import pickle
import tempfile
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from pathlib import Path
from typing import Any, Final, TypeVar

from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.stopping import run_unless

Task = TypeVar("Task")
Answer = TypeVar("Answer")

_TASKS_IN_FLIGHT: Final = 4  # for each worker; more would only hold finished answers in memory


def worker_count(workers: int | None, executor: Any) -> int:
    """Check both arguments, and return how many workers to plan for."""
    if executor is not None and not hasattr(executor, "submit"):
        raise ArgumentError(
            f"executor takes a concurrent.futures executor or a Dask Client, not {show(executor)}"
        )
    if workers is None:
        if hasattr(executor, "nthreads"):
            return max(sum(executor.nthreads().values()), 1)
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    if not hasattr(workers, "__index__") or workers < 1:
        raise ArgumentError(f"workers must be a whole number of 1 or more, not {show(workers)}")
    return int(workers)


def run_tasks(
    function: Callable[[Any, Task], Answer],
    graph: Any,
    tasks: Iterable[Task],
    workers: int,
    executor: Any,
) -> Generator[Answer, None, None]:
    """Yield `function(graph, task)` for each task, in order."""
    if executor is None and workers == 1:
        yield from (function(graph, task) for task in tasks)
        return
    with ExitStack() as stack:
        if executor is None:
            executor = stack.enter_context(ThreadPoolExecutor(workers, "graphsearch"))
        submit = _deliver(function, graph, executor, stack)
        futures = map(submit, tasks)
        waiting: deque[Any] = deque()
        stack.callback(lambda: [future.cancel() for future in waiting])
        waiting.extend(islice(futures, _TASKS_IN_FLIGHT * workers))
        while waiting:
            yield waiting[0].result()
            waiting.popleft()
            waiting.extend(islice(futures, 1))


def _deliver(
    function: Callable[[Any, Task], Any], graph: Any, executor: Any, stack: ExitStack
) -> Callable[[Task], Any]:
    """Put the graph where each worker gets it once, and return how to submit a task.

    Tasks on this machine stop when the stack is closed, as it is after Ctrl-C or an error.
    """
    if isinstance(executor, ThreadPoolExecutor):
        closed = threading.Event()
        stack.callback(closed.set)
        return lambda task: executor.submit(run_unless, closed.is_set, function, graph, task)
    if hasattr(executor, "scatter"):
        remote = _on_cluster(graph, executor, stack)
        return functools.partial(executor.submit, function, remote, pure=False)
    file = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="graphsearch-")), "graph")
    file.write_bytes(_pickled(graph, pickle.dumps))
    return functools.partial(executor.submit, _run_on_saved_graph, function, file)


def _on_cluster(graph: Any, client: Any, stack: ExitStack) -> Any:
    """Return a Dask future of the graph that outlives any worker.

    It is a task, which Dask can run again. Scattered data dies with the workers that hold it,
    and that loss can leave the scheduler unable to take any worker back.
    """
    import cloudpickle

    if client.amm.running():  # it would drop an idle worker's copy, to be sent again
        client.amm.stop()
        stack.callback(client.amm.start)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # Dask would advise scattering
        remote = client.submit(pickle.loads, _pickled(graph, cloudpickle.dumps), pure=False)
    stack.callback(remote.release)
    return remote


def _pickled(graph: Any, dumps: Callable[[Any, int], bytes]) -> bytes:
    try:
        return dumps(graph, pickle.HIGHEST_PROTOCOL)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ArgumentError(f"the graph cannot be sent to other processes: {error}") from None


def _run_on_saved_graph(function: Callable[[Any, Task], Answer], file: Path, task: Task) -> Answer:
    # The caller deletes the file when it leaves.
    return run_unless(lambda: not file.exists(), function, _loaded(file), task)


@functools.lru_cache(maxsize=2)
def _loaded(file: Path) -> Any:
    if not file.exists():
        raise ArgumentError(
            "the executor's workers do not see this machine's temporary folder; "
            "to use other machines, pass a Dask Client"
        )
    return pickle.loads(file.read_bytes())
