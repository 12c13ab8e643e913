"""Split a text table or a spreadsheet into rows of cells, each with its line number."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from typing import Any, Final, NamedTuple

from graphsearch.core.errors import ArgumentError, show, warn
from graphsearch.formats.files import (
    MAX_CELLS,
    FilePath,
    fault,
    parsed_as,
    read_bytes,
    require_size,
)
from graphsearch.formats.values import is_number

SAMPLE: Final = 200  # rows, from which a table's layout is judged
DELIMITERS: Final = "\t;|,"  # the likelier a mark is to stand inside a cell, the later
_COMMENT_MARKS: Final = ("#", "%", "//")
_REMARK: Final = re.compile(r"\s*(#+|%+|//)(\s|$)")


class Row(NamedTuple):
    """Cells without the spaces round them, and without the empty ones at the end.

    `doubtful` marks a row like `#a,b`, which may be a comment or begin with a name.
    """

    line: int
    cells: list[str]
    doubtful: bool = False


class Table:
    """Rows that are not empty and not plainly comments. `delimiter` is " " for any white space."""

    text: str | None = None
    delimiter = "\t"

    def __init__(self, path: FilePath) -> None:
        self.path = path

    def __iter__(self) -> Iterator[Row]:
        raise NotImplementedError

    def count_rows(self, first_line: int) -> int:
        """Count the rows from this line on. Quotes can make it count too many."""
        return sum(row.line >= first_line for row in self)

    def release(self) -> None:
        """Free the text, once its rows have been read for the last time."""
        self.text = ""
        vars(self).pop("sample", None)

    @cached_property
    def sample(self) -> list[Row]:
        """The first rows."""
        if not (rows := list(islice(self, SAMPLE))):
            raise fault(self.path, "it holds no rows")
        return rows

    @cached_property
    def width(self) -> int:
        """The usual number of cells in a row."""
        rows = [row for row in self.sample if not row.doubtful] or self.sample
        return _usual(len(row.cells) for row in rows)[0]


def _usual(widths: Iterable[int]) -> tuple[int, int]:
    """Return the commonest width and its count; of equally common ones the widest."""
    return max(Counter(widths).items(), key=lambda item: (item[1], item[0]), default=(0, 0))


def _trimmed(cells: Iterable[str]) -> list[str]:
    trimmed = list(map(str.strip, cells))
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed


class TextTable(Table):
    """Cells between commas, semicolons, tabs, bars or spaces."""

    text: str

    def __init__(
        self, path: FilePath, text: str, delimiter: str | None = None, comment: str | None = None
    ) -> None:
        super().__init__(path)
        if hint := re.match(r'"?sep=(.)"?[,;\t]*(?=\n)', text, re.IGNORECASE):  # as Excel reads it
            text, delimiter = text[hint.end() :], delimiter or hint[1]
        self.text, self._comment = text, comment
        if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
            raise ArgumentError(f"delimiter must be one character, not {show(delimiter)}")
        head = (line for line in self._lines() if line.strip() and not self._is_comment(line))
        self.delimiter = delimiter or _likely_delimiter(list(islice(head, SAMPLE)))

    def _lines(self) -> Iterator[str]:
        return (match[0] for match in re.finditer(r".*\n|.+", self.text))

    def count_rows(self, first_line: int) -> int:
        """Count without splitting the lines, which takes a hundred times as long."""
        blank = re.compile(rf"[\s{re.escape(self.delimiter)}]*+")
        lines = islice(self._lines(), first_line - 1, None)
        return sum(not (blank.fullmatch(line) or self._is_comment(line)) for line in lines)

    def _is_comment(self, line: str) -> bool:
        if self._comment is None:
            return bool(_REMARK.match(line))
        return bool(self._comment) and line.lstrip().startswith(self._comment)

    def __iter__(self) -> Iterator[Row]:
        taken: list[str] = []  # the lines of the row being read; a quoted cell may span several
        number = 0

        def lines() -> Iterator[str]:
            nonlocal number
            for line in self._lines():
                number += 1
                if taken or not self._is_comment(line):
                    taken.append(line)
                    yield line.replace("\t", " ").strip(" ") if self.delimiter == " " else line

        dialect: dict[str, Any] = {"delimiter": self.delimiter, "skipinitialspace": True}
        try:
            for cells in csv.reader(lines(), **dialect):
                if len(taken) > 1:
                    next(csv.reader(taken, strict=True, **dialect))
                if trimmed := _trimmed(cells):
                    marked = self._comment is None and taken[0].lstrip().startswith(_COMMENT_MARKS)
                    yield Row(number - len(taken) + 1, trimmed, marked)
                taken.clear()
        except csv.Error as error:
            line = number - len(taken) + 1
            raise fault(self.path, f"is a quote left open? ({error})", line) from None


def _likely_delimiter(lines: list[str]) -> str:
    bare = [re.sub(r'"[^"]*"', "x", line).strip(" \n") for line in lines]
    bare = [line for line in bare if line.strip(DELIMITERS + " ")]
    later = bare[len(bare) // 2 :]  # past any title and header
    if len({len(line.split()) for line in later}) == 1 and all(map(_is_spaced_row, later)):
        return " "
    counts = {}
    for mark in DELIMITERS:
        widths = (line.count(mark) + 1 for line in bare if mark in line.strip())
        counts[mark] = _usual(widths)[1], sum(mark in line for line in bare)
    best = max(DELIMITERS, key=lambda mark: counts[mark][0])
    return best if 2 * counts[best][1] >= len(bare) or (bare and best in bare[-1]) else " "


def _is_spaced_row(line: str) -> bool:
    """Tell `a b 0,5`, with its decimal comma, from a row that commas split."""
    words = line.split()
    if "\t" in line:
        return False
    plain_ends = len(words) > 2 and not set(DELIMITERS).intersection("".join(words[:-1]))
    return plain_ends and is_number(words[-1]) and (is_number(words[0]) or len(words) == 3)


class Sheet(Table):
    """One sheet of an Excel workbook. A formula counts as the value that was saved with it."""

    def __init__(self, path: FilePath, name: str | None) -> None:
        import openpyxl

        super().__init__(path)
        data = read_bytes(path)
        with parsed_as(path, "an Excel workbook"), warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which we do not read
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            require_size(path, sum(part.file_size for part in parts), len(data))
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            filled = [  # not a cover sheet, with its single column of notes
                sheet.title
                for sheet in book.worksheets
                if any(len(row.cells) > 1 for row in self._rows_of(sheet))
            ]
            if name is not None and name not in filled:
                raise fault(path, f"no sheet {show(name)} holds a table; there are {show(filled)}")
            self._rows = list(self._rows_of(book[name or filled[0]])) if filled else []
        if name is None and len(filled) > 1:
            warn(f"only the first of the sheets {show(filled)} is read; name one as sheet=")

    def _rows_of(self, sheet: Any) -> Iterator[Row]:
        sheet.reset_dimensions()  # some programs store a wrong size, which would cut rows off
        size = 0
        for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
            if (size := size + len(values) + 1) > MAX_CELLS:
                raise fault(self.path, f"the sheet has more than the limit of {MAX_CELLS:,} cells")
            cells = _trimmed(map(_cell_text, values))
            if cells and not (len(cells) == 1 and _REMARK.match(cells[0])):
                yield Row(number, cells)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)


def _cell_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)
