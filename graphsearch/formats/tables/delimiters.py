"""Guess the character that splits a table's cells."""

import re
from typing import Final

from graphsearch.formats.tables.table import usual_width
from graphsearch.formats.values import is_number

DELIMITERS: Final = "\t;|,"  # the likelier a mark is to stand inside a cell, the later


def likely_delimiter(lines: list[str]) -> tuple[str, str | None]:
    """Return the delimiter of these lines, and another that fits them as well, if there is one."""
    bare = [re.sub(r'"[^"]*"', "x", line).strip(" \n") for line in lines]
    bare = [line for line in bare if line.strip(DELIMITERS + " ")]
    later = bare[len(bare) // 2 :]  # past any title and header
    if len({len(line.split()) for line in later}) == 1 and all(map(_is_spaced_row, later)):
        return " ", None
    agreeing = {
        mark: usual_width(line.count(mark) + 1 for line in bare if mark in line.strip())[1]
        for mark in DELIMITERS
    }
    best = max(DELIMITERS, key=agreeing.__getitem__)
    if not bare or (2 * sum(best in line for line in bare) < len(bare) and best not in bare[-1]):
        return " ", None
    rivals = [mark for mark in DELIMITERS if mark != best and agreeing[mark] == agreeing[best]]
    if _may_be_spaced(bare, best):
        return best, " "
    if not rivals or _has_numbers(later, best):
        return best, None
    rival = rivals[-1]
    if best == "\t" or (rival + " " in bare[-1] and best + " " not in bare[-1]):
        return best, None  # names such as "Smith, Ann"
    if bare[-1].partition(best)[0].count(rival) > 2 and _has_numbers(later, rival):
        return rival, None  # two ends, a cost, and a note that holds the other mark
    return best, rival


def _may_be_spaced(lines: list[str], mark: str) -> bool:
    """Tell whether the lines are as likely to be names such as `0,1`, with spaces between."""
    rows = [line.split(" ") for line in lines]
    if mark == "\t" or len(set(map(len, rows))) > 1 or len(rows[0]) < 2:
        return False
    if any(word.startswith(mark) or word.endswith(mark) for row in rows for word in row):
        return False
    ends_in_cost = all(len(row) == 3 and is_number(row[2]) and mark not in row[2] for row in rows)
    return ends_in_cost or all(is_number(word) for row in rows for word in row)


def _has_numbers(lines: list[str], mark: str) -> bool:
    """Tell whether splitting at the mark gives a column of numbers."""
    columns = zip(*(line.split(mark) for line in lines), strict=False)
    return any(all(is_number(cell.strip()) for cell in column) for column in columns)


def _is_spaced_row(line: str) -> bool:
    """Tell `a b 0,5`, with its decimal comma, from a row that commas split."""
    words = line.split()
    if "\t" in line:
        return False
    plain_ends = len(words) > 2 and not set(DELIMITERS).intersection("".join(words[:-1]))
    return plain_ends and is_number(words[-1]) and (is_number(words[0]) or len(words) == 3)
