"""`help` on a public function tells all that its caller needs."""

import inspect
import re

import pytest

import graphsearch as gs

FUNCTIONS = [name for name in gs.__all__ if inspect.isroutine(getattr(gs, name))]


def sections(function):
    """Map each heading of a docstring in Google's style to the text under it."""
    _, *parts = re.split(r"^(\w+):\n", inspect.getdoc(function) or "", flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def test_the_functions_are_found():
    assert {"astar", "components", "read", "trace"} <= set(FUNCTIONS)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_docstring_stands_alone(name):
    function = getattr(gs, name)
    text = sections(function)
    explained = re.findall(r"^    \*{0,2}(\w+):\s+\S", text.get("Args", ""), re.MULTILINE)
    assert [one for one in inspect.signature(function).parameters if one not in explained] == []
    assert text.get("Returns", text.get("Yields", "")).strip()
    assert re.search(r"^    \w+Error:\s+\S", text.get("Raises", ""), re.MULTILINE)
    assert re.search(rf">>> .*\b{name}\(", text.get("Examples", ""))
    assert not re.search(r"arguments\s+are\s+those\s+of|: As for `", inspect.getdoc(function))
