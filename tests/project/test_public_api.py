"""Today's names, signatures and flags include those of the release.

`public_api.txt` describes commit c5adcc4. It is never edited: to add a name needs no record.
"""

import ast
import inspect
import re
import subprocess
import sys
from functools import cache
from inspect import Parameter
from pathlib import Path

import pytest
import typer

import graphsearch
import graphsearch.testing
from graphsearch.cli import app

RECORD = Path(__file__).with_name("public_api.txt")
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
BY_KEYWORD = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def parameters_in(text):
    """Read a signature as the record writes it, such as `(graph, goal=..., *, width)`."""
    definition = ast.parse(f"def function{text}: pass")
    namespace = {}
    exec(compile(definition, RECORD.name, "exec"), namespace)
    return inspect.signature(namespace["function"]).parameters


def as_recorded(default):
    """The record writes `...` for any default that is not a string, a number or None."""
    is_plain = default is Parameter.empty or isinstance(default, str | int | float | None)
    return repr(default if is_plain else ...)


def signature_breaks(released, today):
    """Yield each way in which a released call would no longer bind, or would mean another thing."""
    by_position = [one for one in today.values() if one.kind in POSITIONAL]
    matched = set()
    for place, old in enumerate(released.values()):
        if old.kind in VARIADIC:
            if all(one.kind != old.kind for one in today.values()):
                yield f"{old} is gone"
            continue
        in_its_place = by_position[place] if place < len(by_position) else None
        new = in_its_place if old.kind == Parameter.POSITIONAL_ONLY else today.get(old.name)
        if new is None:
            yield f"{old.name} is gone"
            continue
        matched.add(new.name)
        if old.kind in POSITIONAL and new is not in_its_place:
            yield f"{old.name} has moved"
        if old.kind in BY_KEYWORD and new.kind not in BY_KEYWORD:
            yield f"{old.name} is no longer a keyword"
        if old.default is not old.empty and as_recorded(new.default) != repr(old.default):
            yield f"{old.name} has another default"
    for new in today.values():
        if new.name not in matched and new.kind not in VARIADIC and new.default is new.empty:
            yield f"{new.name} is new and required"


def look_up(name):
    """Return what a dotted name stands for, or raise `AttributeError`."""
    value = graphsearch
    for part in name.split(".")[1:]:
        if inspect.ismodule(value) and part != "testing" and part not in value.__all__:
            raise AttributeError(part)
        value = getattr(value, part)
    return value


@cache
def flags_of_commands():
    return {
        name: {flag for one in command.params for flag in one.opts + one.secondary_opts}
        for name, command in typer.main.get_command(app).commands.items()
    }


def breaks(line):
    """List what today's surface lacks of one line of the record."""
    if line.startswith("graphsearch "):
        _, command, *flags = line.split()
        if command not in flags_of_commands():
            return ["the command is gone"]
        return [f"{flag} is gone" for flag in flags if flag not in flags_of_commands()[command]]
    name, signature, bases = re.fullmatch(r"([\w.]+)(\(.*\))?(?:: (.*))?", line).groups()
    try:
        value = look_up(name)
    except AttributeError:
        return ["the name is gone"]
    if bases:
        kept = {base.__name__ for base in value.__mro__}
        return [f"{base} is no longer a base" for base in bases.split(", ") if base not in kept]
    if signature and not callable(value):
        return ["it can no longer be called"]
    if signature:
        return list(signature_breaks(parameters_in(signature), inspect.signature(value).parameters))
    return []


def test_todays_surface_includes_the_release():
    lines = RECORD.read_text().splitlines()
    assert len(lines) == 294
    assert {line: broken for line in lines if (broken := breaks(line))} == {}


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("graphsearch.teleport", "the name is gone"),
        ("graphsearch.Result.length", "the name is gone"),
        ("graphsearch.adapters.Maze.successors(self, node)", "the name is gone"),
        ("graphsearch.Result.found(self)", "it can no longer be called"),
        ("graphsearch.smooth(grid, path, *, passes=1)", "passes is gone"),
        ("graphsearch.NoPathError: GraphSearchError, OSError", "OSError is no longer a base"),
        ("graphsearch solve --json --yaml file", "--yaml is gone"),
        ("graphsearch teleport file", "the command is gone"),
    ],
)
def test_a_line_that_today_lacks_is_caught(line, expected):
    assert breaks(line) == [expected]


@pytest.mark.parametrize(
    ("released", "today", "expected"),
    [
        ("(a, b)", "(b, a)", ["a has moved", "b has moved"]),
        ("(a, b=1)", "(a, c=1, b=1)", ["b has moved"]),
        ("(a, b=1)", "(a, *, b=1)", ["b has moved"]),
        ("(a, b=1)", "(a, c=1)", ["b is gone"]),
        ("(a)", "(a, /)", ["a is no longer a keyword"]),
        ("(a, *, b=1)", "(a, *, b=2)", ["b has another default"]),
        ("(a, *, b=1)", "(a, *, b=True)", ["b has another default"]),
        ("(a, *, b=...)", "(a, *, b=None)", ["b has another default"]),
        ("(a, *, b=1)", "(a, *, b)", ["b has another default"]),
        ("(a)", "(a, *, b)", ["b is new and required"]),
        ("(a, **options)", "(a)", ["**options is gone"]),
        ("(a, b)", "(a, b=..., c=1, *, d=None, **options)", []),
        ("(a, /, *, b=1, c=...)", "(z, c=(), b=1)", []),
    ],
)
def test_a_signature_may_grow_but_not_change(released, today, expected):
    assert list(signature_breaks(parameters_in(released), parameters_in(today))) == expected


def test_searching_a_dict_imports_nothing_heavy():
    program = "import sys, graphsearch; graphsearch.astar({1: [2]}, 1, 2); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    assert not {b"numpy", b"networkx", b"rich", b"PIL"} & set(loaded.stdout.split())


def test_the_reference_lists_every_public_name():
    reference = (Path(__file__).parents[2] / "docs" / "reference.md").read_text().split()
    for module in (graphsearch, graphsearch.adapters):
        for key in module.__all__:
            value = getattr(module, key)
            is_error = inspect.isclass(value) and issubclass(value, BaseException)
            assert is_error or key == "adapters" or f"{module.__name__}.{key}" in reference
