"""Labels and numbers as people type them."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from graphsearch.core.errors import ArgumentError, FormatError, show

_PLAIN_INTEGER: Final = re.compile(r"0|-?[1-9][0-9]{0,999}")
_SPACERS: Final = " '\u2019\xa0\u202f"  # between groups of three digits, in any style


def _style(point: str, comma: str) -> re.Pattern[str]:
    whole = rf"(?:[0-9]{{1,999}}|[1-9][0-9]{{0,2}}(?:[{comma}{_SPACERS}][0-9]{{3}}){{1,99}})"
    number = rf"(?:{whole}(?:[{point}][0-9]*)?|[{point}][0-9]+)(?:e[-+]?[0-9]+)?"
    return re.compile(rf"[-+\u2212]?(?:{number}|inf|infinity)", re.IGNORECASE)


_STYLES: Final = {".": _style(".", ","), ",": _style(",", ".")}
_TO_PLAIN: Final = {
    point: str.maketrans(f"{point}\u2212", ".-", comma + _SPACERS) for point, comma in (".,", ",.")
}


def labels_for(names: Iterable[Any]) -> dict[Any, Any]:
    """Map each distinct name to its label: all ints if each is a plain integer, else text."""
    texts = {name: name if isinstance(name, tuple) else str(name) for name in dict.fromkeys(names)}
    if all(isinstance(text, str) and _PLAIN_INTEGER.fullmatch(text) for text in texts.values()):
        return {name: int(name) for name in texts}
    return texts


def is_number(text: str) -> bool:
    """Tell whether the text is a number, with a decimal point or a decimal comma."""
    return any(style.fullmatch(text) for style in _STYLES.values())


def number_in(text: str, decimal: str = ".") -> float | None:
    """Return the number, an int if it is written as one; or None."""
    if not _STYLES[decimal].fullmatch(text):
        return None
    plain = text.translate(_TO_PLAIN[decimal])
    return int(plain) if plain.lstrip("+-").isdecimal() else float(plain)


def numbers_in(
    texts: Sequence[str],
    decimal: str | None,
    point_is_usual: bool,
    blame: Callable[[int, str], FormatError],
) -> list[float]:
    """Read numbers that share one style. `blame` builds the error for a place in `texts`.

    Where every number could have either mark, as 1,234 could, `decimal` must say which.
    """
    if decimal not in (None, *_STYLES):
        raise ArgumentError(f'decimal must be "." or ",", not {show(decimal)}')
    distinct = list(dict.fromkeys(texts))
    if decimal is None and point_is_usual and not any("," in text for text in distinct):
        decimal = "."
    readings = [[number_in(text, mark) for text in distinct] for mark in decimal or _STYLES]
    whole: list[Any] = [reading for reading in readings if None not in reading]
    if not whole:
        text = distinct[min(readings, key=lambda reading: reading.count(None)).index(None)]
        why = "has another decimal mark than the rest" if is_number(text) else "is not a number"
        raise blame(texts.index(text), f"holds {show(text)}, which {why}" if text else "is empty")
    for text, one, other in zip(distinct, whole[0], whole[-1], strict=True):
        if one != other:
            raise blame(
                texts.index(text),
                f'holds {show(text)}, which may be {one} or {other}; give decimal="." or ","',
            )
    return list(map(dict(zip(distinct, whole[0], strict=True)).__getitem__, texts))


def simplified(name: object) -> str:
    """Reduce a column's or an attribute's name to its letters and digits, in lower case."""
    return re.sub(r"[\W_]+", "", str(name).casefold())


def integer_columns(body: bytes, skeleton: bytes, width: int) -> NDArray[np.int64] | None:
    """Read lines of `width` integers at C speed, if without those each is just the `skeleton`."""
    marks = body.translate(None, b"-0123456789")
    if marks != skeleton * (count := len(marks) // len(skeleton)) or not count:
        return None
    spaced = body.translate(bytes.maketrans(skeleton, b" " * len(skeleton)))
    try:
        numbers = np.fromstring(spaced, np.int64, sep=" ")
    except ValueError:
        return None
    if len(numbers) != count * width or (b"-" in body and b"- " in spaced + b" "):
        return None
    fits = numbers.min() > -(2**62) and numbers.max() < 2**62  # a longer one would be clipped
    return np.ascontiguousarray(numbers.reshape(count, width).T) if fits else None
