"""Find the public data, or generate a stand-in and remember that a row has used one."""

import atexit
import functools
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from benchmarks import stand_ins
from benchmarks.movingai import scenarios_by_map

DATA = Path(os.environ.get("GRAPHSEARCH_DATA") or Path(__file__).parents[2] / "shared" / "data")

usage = SimpleNamespace(generated=False)  # whether the row being measured has used a stand-in


def tracked(function: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[Any, bool]:
    """Return the call's result, and whether it has used a stand-in."""
    before, usage.generated = usage.generated, False
    try:
        return function(*arguments, **options), usage.generated
    finally:
        usage.generated = before


def noted(result: Any, generated: bool) -> Any:
    """Return the result of a tracked call, and count its use of a stand-in for the present row."""
    usage.generated |= generated
    return result


def cache(function: Callable[..., Any]) -> Callable[..., Any]:
    """Cache a function, such that each row which gets a stand-in from it says so."""
    remembered = functools.cache(functools.partial(tracked, function))
    return functools.wraps(function)(lambda *given, **named: noted(*remembered(*given, **named)))


@functools.cache
def _scratch() -> str:
    folder = tempfile.mkdtemp(prefix="graphsearch-")
    atexit.register(shutil.rmtree, folder)
    return folder


def _generated(name: str, write: Callable[[Path], None]) -> Path:
    path = Path(_scratch(), name)
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        write(path)
    return noted(path, True)


def data_file(name: str) -> Path:
    """Return a public file, or a generated one of its kind and about its size."""
    needed = stand_ins.MOSCOW if name in stand_ins.MOSCOW else [name]
    if all((DATA / one).is_file() for one in needed):
        return DATA / name
    return _generated(name, stand_ins.WRITERS[name])


def map_names() -> list[str]:
    """Name the maps that have scenarios; without any, the generated ones."""
    return list(scenarios_by_map(DATA) or stand_ins.MAPS)


def scenario_file(name: str) -> Path:
    """Return the scenarios of one of `map_names`. The map lies beside them."""
    public = scenarios_by_map(DATA)
    return public.get(name) or _generated(f"movingai/{name}.map.scen", stand_ins.write_scenarios)
