"""The public names, signatures and flags. A line may be added to, but never broken.

After adding to them: `python -m tests.project.test_public_api`.
"""

import inspect
import subprocess
import sys
from pathlib import Path

import typer

import graphsearch
import graphsearch.testing
from graphsearch.cli import app

RECORD = Path(__file__).with_name("public_api.txt")


def signature(function):
    parameters = [
        one.replace(annotation=one.empty, default=one.default if is_plain(one.default) else ...)
        for one in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def is_plain(default):
    return default is inspect.Parameter.empty or isinstance(default, str | int | float | None)


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("graphsearch")]
    if issubclass(kind, BaseException):
        yield f"{name}: {', '.join(base.__name__ for base in kind.__bases__)}"
    for member in sorted({key for base in ours for key in vars(base)}):
        value = getattr(kind, member, None)
        is_built_by_users = name.startswith("graphsearch.adapters") or name.endswith(".Search")
        if not member.startswith("_") or (member == "__init__" and is_built_by_users):
            yield f"{name}.{member}{signature(value) if inspect.isroutine(value) else ''}"


def surface():
    for module in (graphsearch, graphsearch.adapters, graphsearch.heuristics, graphsearch.testing):
        for key in sorted(module.__all__):
            name, value = f"{module.__name__}.{key}", getattr(module, key)
            yield name + (signature(value) if inspect.isfunction(value) else "")
            if inspect.isclass(value):
                yield from members(name, value)
    for name, command in typer.main.get_command(app).commands.items():
        flags = (flag for one in command.params for flag in one.opts + one.secondary_opts)
        yield f"graphsearch {name} {' '.join(sorted(flags))}"


def test_the_public_surface_is_as_recorded():
    assert list(surface()) == RECORD.read_text().splitlines()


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


if __name__ == "__main__":
    RECORD.write_text("".join(f"{line}\n" for line in surface()))
