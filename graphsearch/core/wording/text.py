"""Nodes and numbers as people read them, on a page, in a picture or in a terminal."""

from typing import Any

from graphsearch.core.costs.numbers import as_number
from graphsearch.core.result import Result, Status


def printable(text: str) -> str:
    """Spell out control characters, which would steer a terminal or spoil an XML file."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def label_text(node: object) -> str:
    """Return the node's name."""
    return printable(str(node))


def number_text(number: Any) -> str:
    """Write a number to four decimals or four digits. An int or any other value stands in full."""
    if isinstance(number, int) or as_number(number) is None or abs(number) > 1e300:
        return str(number)
    if 1 <= abs(number) < 1e15:
        return f"{float(number):.4f}".rstrip("0").rstrip(".")
    return f"{float(number):.4g}"


def counted(count: int, noun: str) -> str:
    """Write a count with its noun."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def verdict(result: Result[Any]) -> str:
    """Say in two or three words how a search ended."""
    if result.status is Status.LIMIT:
        return "stopped at the limit"
    return "way found" if result else "no exit"


def outcome(result: Result[Any]) -> str:
    """Say how a search ended, with its cost and counts."""
    work = f"{counted(result.stats.expanded, 'node')} expanded"
    if result:
        work = f"cost {number_text(result.cost)}, {counted(len(result.path) - 1, 'step')}, {work}"
    return f"{verdict(result)}: {work}"
