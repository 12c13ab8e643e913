"""Split text into rows of cells."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, Final

from graphsearch.core.errors import ArgumentError, show
from graphsearch.core.wording.options import either, option
from graphsearch.formats.files import TextFile, caution, fault
from graphsearch.formats.tables.delimiters import likely_delimiter
from graphsearch.formats.tables.table import REMARK, SAMPLE, Row, Table, trimmed

COMMENT_MARKS: Final = ("#", "%", "//")
_EXCEL_HINT: Final = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_ATTRIBUTES: Final = re.compile(r"(?<=[\s,;|])\{\s*(['\"].*)?\}(?=\s*$)")


class TextTable(Table):
    """Cells between commas, semicolons, tabs, bars or spaces. A dict that ends a row is one cell.

    Attributes:
        comment: What begins a comment; None leaves that to be judged.
    """

    def __init__(
        self, file: TextFile, delimiter: str | None = None, comment: str | None = None
    ) -> None:
        super().__init__(file.path)
        self.file, self.comment = file, comment
        hint = _EXCEL_HINT.match(file.read(1000))
        self._has_hint = bool(hint)
        if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
            raise ArgumentError(f"{option('delimiter')} takes one character, not {show(delimiter)}")
        self.delimiter = delimiter or (hint[1] if hint else self._guess_delimiter())

    def _guess_delimiter(self) -> str:
        head = (line for line in self._lines() if line.strip() and not self._is_comment(line))
        best, rival = likely_delimiter([_ATTRIBUTES.sub("x", one) for one in islice(head, SAMPLE)])
        if rival:
            problem = f"it is split at {show(best)}, and {show(rival)} fits too"
            caution(self.path, f"{problem}; give {either('delimiter', best, rival)}")
        return best

    def _lines(self) -> Iterator[str]:
        lines = self.file.lines()
        if self._has_hint:
            next(lines)
            yield "\n"
        yield from lines

    def release(self) -> None:
        """Free the text too, if it is held."""
        super().release()
        self.file.held = b""

    def count_rows(self, first_line: int) -> int:
        """Count without splitting the lines, which takes many times as long."""
        blank = re.compile(rf"[\s{re.escape(self.delimiter)}]*+")
        lines = islice(self._lines(), first_line - 1, None)
        return sum(not (blank.fullmatch(line) or self._is_comment(line)) for line in lines)

    def _is_comment(self, line: str) -> bool:
        if self.comment is None:
            return bool(REMARK.match(line))
        return bool(self.comment) and line.lstrip().startswith(self.comment)

    def _for_csv(self, line: str) -> str:
        if "{" in line:
            line = _ATTRIBUTES.sub(lambda found: '"' + found[0].replace('"', '""') + '"', line)
        return line.replace("\t", " ").strip(" ") if self.delimiter == " " else line

    def with_remarks(self) -> Iterator[Row]:
        """Yield every row. Those that begin with a given `comment` are left out."""
        taken: list[str] = []  # the lines of the row being read; a quoted cell may span several
        number = 0

        def lines() -> Iterator[str]:
            nonlocal number
            for line in self._lines():
                number += 1
                if taken or not self._is_comment(line):
                    taken.append(line)
                    yield self._for_csv(line)
                elif self.comment is None:
                    taken.append(line)
                    yield _without_stray_quotes(self._for_csv(line), self.delimiter)

        dialect: dict[str, Any] = {"delimiter": self.delimiter, "skipinitialspace": True}
        try:
            for cells in csv.reader(lines(), **dialect):
                if len(taken) > 1:
                    next(csv.reader(taken, strict=True, **dialect))
                if cells := trimmed(list(map(str.strip, cells))):
                    marked = self.comment is None and taken[0].lstrip().startswith(COMMENT_MARKS)
                    is_remark = marked and self._is_comment(taken[0])
                    yield Row(number - len(taken) + 1, cells, marked, is_remark)
                taken.clear()
        except csv.Error as error:
            line = number - len(taken) + 1
            raise fault(self.path, f"is a quote left open? ({error})", line) from None


def _without_stray_quotes(remark: str, delimiter: str) -> str:
    """Keep a quote that a remark leaves open from swallowing the rows below it."""
    try:
        next(csv.reader([remark], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return remark.replace('"', "")[: csv.field_size_limit()]
    return remark
