"""The table of engines. The first that can answer a query does."""

from collections.abc import Callable
from traceback import walk_tb
from typing import Final, Literal, TypeAlias, TypeVar, get_args

from graphsearch.core.errors import ArgumentError, EngineError, InexactError, is_ours, show
from graphsearch.core.nodes import N
from graphsearch.core.query import Query
from graphsearch.engines.arrays import ArrayEngine
from graphsearch.engines.compiled import CompiledEngine
from graphsearch.engines.engine import Engine
from graphsearch.engines.python import PythonEngine
from graphsearch.engines.turns import TurnEngine

EngineName: TypeAlias = Literal["auto", "python", "native"]
Answer = TypeVar("Answer")

ENGINES: Final = (ArrayEngine(), CompiledEngine(), PythonEngine())
_IN_FRONT: Final[dict[Engine, Engine]] = {one: TurnEngine(one) for one in ENGINES}
_NAMES: Final = get_args(EngineName)
_CHOICES: Final = {name: [one for one in ENGINES if name in ("auto", one.name)] for name in _NAMES}
_FOR_TURNS: Final = {name: [_IN_FRONT[one] for one in some] for name, some in _CHOICES.items()}


def engine_for(query: Query[N], why_inexact: str | None = None) -> Engine:
    """Return the first engine that can answer; with `why_inexact`, the first that is exact."""
    if query.engine not in _NAMES:
        raise ArgumentError(
            f'engine must be "auto", "python" or "native", not {show(query.engine)}'
        )
    reason = why_inexact
    for engine in (_FOR_TURNS if query.graph.has_turns else _CHOICES)[query.engine]:
        if why_inexact is None or engine.is_exact:
            reason = engine.why_not(query)
            if reason is None:
                return engine
    raise EngineError(f"no kernel fits: {reason}")


def ask(query: Query[N], job: Callable[[Engine], Answer]) -> Answer:
    """Return the `answer` alone, without the engine that gave it."""
    return answer(query, job)[1]


def answer(
    query: Query[N], job: Callable[[Engine], Answer], engine: Engine | None = None
) -> tuple[Engine, Answer]:
    """Have an engine do the job, and refuse its answer if the graph was edited meanwhile."""
    engine, revision = engine or engine_for(query), query.graph.revision()
    try:
        try:
            found = job(engine)
        except InexactError as gave_up:
            reason = str(gave_up)
        else:
            query.graph.require_unchanged(revision)
            return engine, found
    except Exception as error:
        query.graph.add_hint(error)
        raise _as_the_user_raised_it(error)  # noqa: B904
    return answer(query, job, engine_for(query, reason))


def _as_the_user_raised_it(error: Exception) -> BaseException:
    """Undo the `RuntimeError` into which our generators must turn a user's `StopIteration`."""
    if isinstance(error, RuntimeError) and isinstance(cause := error.__cause__, StopIteration):
        is_from_us = all(is_ours(frame) for frame, _ in walk_tb(error.__traceback__))
        return cause if is_from_us else error
    return error
