"""Which search each public function runs, so that `Search`, `trace` and the command line can."""

import inspect
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, Final, TypeAlias, TypeVar

from graphsearch.api.queries import build_query, check_deferred_goals
from graphsearch.core.algorithm import Algorithm
from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.protocols import GraphLike, N, Unset
from graphsearch.core.query import Query
from graphsearch.core.result import Result
from graphsearch.engines.solving import solve

AnySearch: TypeAlias = Callable[..., Any]
Function = TypeVar("Function", bound=AnySearch)

SEARCHES: Final[dict[AnySearch, Algorithm]] = {}


def runs(algorithm: Algorithm) -> Callable[[Function], Function]:
    """Register the public function of a search."""

    def register(function: Function) -> Function:
        SEARCHES[function] = algorithm
        return function

    return register


def find_path(algorithm: Algorithm, arguments: dict[str, Any]) -> Result[Any]:
    """Run a search with the arguments of its public function.

    That function passes `locals()`, so it may hold no other names than those of the parameters
    of `build_query`.
    """
    arguments["defer_goals"] = True
    query = build_query(algorithm, **arguments)
    result = solve(query)
    if query.has_deferred_goals and not (result.found and len(query.goals) == 1):
        check_deferred_goals(query)
    return result


@cache
def parameters_of(function: AnySearch) -> Mapping[str, inspect.Parameter]:
    """Return the arguments that a public function takes."""
    return inspect.signature(function).parameters


def unwrapped(search: AnySearch) -> tuple[AnySearch, dict[str, Any]]:
    """Return a registered function, and the options that a `partial` had bound to it."""
    function, options = search, {}
    if isinstance(search, partial) and not search.args:
        function, options = search.func, search.keywords
    if not any(function is known for known in SEARCHES):
        raise ArgumentError(
            f"{getattr(function, '__name__', show(function))} cannot be watched step by step; "
            f"pass one of {', '.join(f'gs.{known.__name__}' for known in SEARCHES)}"
        )
    return function, options


def parse_call(
    search: AnySearch, graph: GraphLike[N], start: N | Unset, goal: N | Unset, options: Any
) -> Query[N]:
    """Check the arguments as the plain call would, and return its query."""
    function, bound = unwrapped(search)
    options, parameters = bound | options, parameters_of(function)
    if unknown := options.keys() - parameters.keys():
        raise ArgumentError(f"{function.__name__} takes no {min(unknown)}=")
    for name, parameter in parameters.items():
        is_required = parameter.default is parameter.empty
        if is_required and parameter.kind is parameter.KEYWORD_ONLY and name not in options:
            raise ArgumentError(f"{function.__name__} needs {name}=")
    return build_query(SEARCHES[function], graph, start, goal, **options)
