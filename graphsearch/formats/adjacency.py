"""Adjacency lists as text: a line for each node, with its neighbours after it."""

import re
from itertools import takewhile
from typing import Any, Final, NamedTuple

from graphsearch.adapters.array.edges import number_ends
from graphsearch.core.costs.names import COST_NAMES
from graphsearch.core.errors import FormatError, show
from graphsearch.core.nodes import UNSET
from graphsearch.core.wording.options import option
from graphsearch.formats.building import Reading, build, cost_detail
from graphsearch.formats.files import FilePath, TextFile, caution, fault
from graphsearch.formats.meanings import banner_says_two_way
from graphsearch.formats.values import is_number, labels_for, numbers_in

_NAME: Final = r'"[^"]*"|[^\s,;"]+'
_NUMBER: Final = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_MARKED: Final = re.compile(r'("[^"]*"|[^,;|\t"{]+?)\s*(?::|-+>|→)\s*(.*)')
_UNMARKED: Final = re.compile(rf"({_NAME})[\s,;]*(.*)")
_PAIRS: Final = re.compile(rf"(?:(?:{_NAME}),{_NUMBER}(?:;?\s+|;?$))*")
_NETWORKX_HEADER: Final = re.compile(r"#.*\n# GMT .*\n#.*\n")
_ENDS_IN_COST: Final = re.compile(rf"(.*,.*\D,|.*\w\W+\w.*:)\s*{_NUMBER}")  # as an edge list's row
_COMMENT: Final = re.compile(r"#|%|//")
_NOTHING: Final = re.compile(r"(?i)\(?(none|null|nil|nothing|empty|n/a)\)?")
# A neighbour and its cost: (B, 3), B(3), B:3 or B=3.
_COSTED: Final = re.compile(
    rf"[\s,;]*(?:\(([^(),]+),\s*({_NUMBER})\s*\)"
    rf"|([^(),;:=]+)(?:\(\s*({_NUMBER})\s*\)|[:=]\s*({_NUMBER})(?![^\s,;])))[\s,;]*"
)


class _Line(NamedTuple):
    number: int
    node: str
    rest: str
    is_marked: bool


_Neighbours = list[tuple[str, str | None]]


def looks_like_lists(head: str) -> bool:
    """Recognise lines such as `A: C D` or `1  2,4  3,9`, and the header that networkx writes."""
    if _NETWORKX_HEADER.match(head):
        return True
    stripped = map(str.strip, head.split("\n")[:200])
    texts = [text for text in stripped if text and not _COMMENT.match(text)]
    lines = [line for text in texts if (line := _split(0, text))]
    if len(lines) < len(texts) or not any(line.rest for line in lines):
        return False
    is_ragged = any(len(line.rest.split()) != 1 for line in lines)
    if not all(line.is_marked for line in lines if line.rest):
        heads = {line.rest.split(",")[0] for line in lines}
        is_chain = all("\t" in text for text in texts) and any(one.node in heads for one in lines)
        return (is_ragged or is_chain) and all(
            re.fullmatch(rf"(?:{_NAME})(\s+{_PAIRS.pattern})?", t) for t in texts
        )
    # The names in an edge list may hold colons too, as in `chr1:100` and `Alien: Covenant`.
    firsts = (re.split(r"[,;\t:=(]", line.rest)[0].strip() for line in lines)
    names = (name for first in firsts for name in (first, *first.split()))
    recurs = not {line.node for line in lines}.isdisjoint(map(_unquoted, names))
    if any(re.search(r":\s+[^\d\s.+-]", line.rest) for line in lines):
        return False
    if not recurs and all(_ENDS_IN_COST.fullmatch(f"{one.node}: {one.rest}") for one in lines):
        return False
    if all(re.match(r"[^:]*(:(\s|$)|->|→)", text) for text in texts):
        return recurs or not all(re.search(r"[,;|\t]\S", line.rest) for line in lines)
    return recurs and is_ragged and not any(":" in one.rest or " " in one.node for one in lines)


def _split(number: int, text: str) -> _Line | None:
    marked = _MARKED.fullmatch(text)
    if not (found := marked or _UNMARKED.fullmatch(text)):
        return None
    rest = re.sub(r"(^|\s)(#|//)\s.*", "", found[2]).strip()
    if linked := re.fullmatch(r"(.*?)(?:^|->)\s*(?:NULL|null|None|nil)", rest):
        rest = linked[1].replace("->", ",") if "->" in text else rest
    rest = re.sub(r"^[\[{](.*)[\]}],?$", r"\1", rest).strip(" \t,;")
    return _Line(number, _unquoted(found[1]), "" if rest == "-" else rest, bool(marked))


def _unquoted(name: str) -> str:
    name = name.strip()
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] in "'\"" else name


def read_lists(file: TextFile, *, weight: Any = UNSET, directed: bool | None = None) -> Reading:
    """Read the lists. Each neighbour is an edge from the line's node, in the order written."""
    path = file.path
    if weight not in (UNSET, None, *COST_NAMES):
        raise fault(path, f"{option('weight', weight)} names nothing in an adjacency list")
    if header := _NETWORKX_HEADER.match(file.read(10_000)):
        lines, lists = _saved_by_networkx(path, file.read()[header.end() :])
    else:
        lines = _lines(file)
        lists = _with_costs(path, lines) or _without_costs(path, lines, weight)
    edges = [(line, *item) for line, items in zip(lines, lists, strict=True) for item in items]
    _warn_of_odd_names(path, lines, lists)
    if directed is None:
        above = takewhile(lambda item: item[0] < lines[0].number, enumerate(file.lines(), 1))
        directed = not banner_says_two_way(path, {at: text.strip() for at, text in above})
    label = labels_for([*(line.node for line in lines), *(head for _, head, _ in edges)])
    ends = [label[line.node] for line, _, _ in edges], [label[head] for _, head, _ in edges]
    texts, costs = [cost or "" for _, _, cost in edges], None

    def blame(text: str, problem: str) -> FormatError:
        return fault(path, f"a cost {problem}", edges[texts.index(text)][0].number)

    if weight is not None and any(texts):
        costs = list(map(numbers_in(list(dict.fromkeys(texts)), ".", True, blame).get, texts))
    detail = " from each line's node" + cost_detail(costs and "as listed")
    return build(number_ends(*ends, dict.fromkeys(label.values())), costs, directed, detail)


def _warn_of_odd_names(path: FilePath, lines: list[_Line], lists: list[_Neighbours]) -> None:
    """Warn of a neighbour with no line of its own that may be a mark, or a name with its cost."""
    nodes = {line.node for line in lines}
    for line, items in zip(lines, lists, strict=True):
        for name in (name for name, _ in items if name not in nodes):
            if len(items) == 1 and _NOTHING.fullmatch(name):
                problem = f"{show(name)} is read as a node; for no neighbours, leave the list empty"
                return caution(path, problem, line.number)
            stem = re.match(r"(.+?)[-\[(/@]\s*\d", name)
            if (stem and stem[1].strip() in nodes) or re.fullmatch(r"\W+|\([^)]*|\[.*", name):
                problem = f"{show(name)} is read as a node; if it holds a cost, write that as B(4)"
                return caution(path, problem, line.number)
    return None


def _saved_by_networkx(path: FilePath, text: str) -> tuple[list[_Line], list[_Neighbours]]:
    """Read names between spaces, in which no mark has a meaning."""
    if re.search(r"(?m) \{.*\}$", text):
        raise fault(path, "it is a multiline adjacency list, which is not read; save an edge list")
    rows = [row for line in text.split("\n") if (row := line.split())]
    lists: list[_Neighbours] = [[(head, None) for head in row[1:]] for row in rows]
    return [_Line(0, row[0], "", False) for row in rows], lists


def _lines(file: TextFile) -> list[_Line]:
    texts = [
        (number, text) for number, line in enumerate(file.lines(), 1) if (text := line.strip())
    ]
    words = {
        word for _, text in texts if not _COMMENT.match(text) for word in re.findall(_NAME, text)
    }
    lines = []
    for number, text in texts:
        line = _split(number, text)
        if _COMMENT.match(text) and not (line and line.node.strip("#%/") and line.node in words):
            continue
        if (
            line is None
            or re.match(r"[^:]*\{", text)
            or line.node.endswith("<")
            or "->" in line.rest
        ):
            raise fault(file.path, f"{show(text)} is not a node and its neighbours", number)
        lines.append(line)
    if not lines:
        raise fault(file.path, "it holds no rows")
    unmarked = [line for line in lines if not line.is_marked and line.rest]
    if unmarked and any(line.is_marked for line in lines):
        raise fault(file.path, "the line has no colon, and others have one", unmarked[0].number)
    return lines


def _with_costs(path: FilePath, lines: list[_Line]) -> list[_Neighbours] | None:
    """Return the lists if their neighbours have costs in brackets or after a mark."""
    filled = [line for line in lines if line.rest]
    if any(_COSTED.match(line.rest) for line in filled):
        if stray := next((line for line in filled if _COSTED.sub("", line.rest)), None):
            raise fault(path, f"not every neighbour in {show(stray.rest)} has a cost", stray.number)
        found = ([list(filter(None, item)) for item in _COSTED.findall(one.rest)] for one in lines)
        return [[(_unquoted(name), cost) for name, cost in items] for items in found]
    is_paired = [line for line in filled if _PAIRS.fullmatch(line.rest)]
    is_plain = any(len(line.rest.split()) > 1 or not is_number(line.rest) for line in is_paired)
    if not is_plain and (len(is_paired) < len(filled) or not filled):
        return None
    if stray := next((line for line in filled if not _PAIRS.fullmatch(line.rest)), None):
        raise fault(path, f"not every neighbour in {show(stray.rest)} has a cost", stray.number)
    if not is_plain and filled[0].is_marked:
        problem = f"{show(filled[0].rest)} could be two neighbours, or one and its cost"
        raise fault(path, f"{problem}; write them as 2, 4 or as 2(4)", filled[0].number)
    pairs = (re.findall(rf"({_NAME}),({_NUMBER})", line.rest) for line in lines)
    return [[(_unquoted(name), cost) for name, cost in items] for items in pairs]


def _without_costs(path: FilePath, lines: list[_Line], weight: Any) -> list[_Neighbours]:
    """Split lists of bare words. If every second word is a number and no node, it is a cost."""
    nodes = {line.node for line in lines}
    has_commas = any(re.search(r"[,;\t]", line.rest) for line in lines)
    has_numbered_names = any(re.search(r"\s\d+$", node) for node in nodes)  # such as "Room 3"

    def names_in(piece: str) -> list[str]:
        words = list(map(_unquoted, re.findall(_NAME, piece)))
        is_one = piece in nodes or (has_commas and not nodes.issuperset(words))
        if has_commas and words[1:] and is_number(words[-1]) and not has_numbered_names:
            return [_unquoted(piece.rsplit(maxsplit=1)[0]), words[-1]] if is_one else words
        return [_unquoted(piece)] if is_one else words

    pieces = (re.findall(r'(?:"[^"]*"|[^,;\t])+', line.rest) for line in lines)
    lists = [[name for p in row if p.strip() for name in names_in(p.strip())] for row in pieces]
    seconds = [name for names in lists for name in names[1::2]]
    firsts = [name for names in lists for name in names[::2]]
    if (
        len(firsts) == len(seconds)
        and all(map(is_number, seconds))
        and not nodes.issuperset(seconds)
    ):
        if weight in COST_NAMES or not any(map(is_number, [*nodes, *firsts])):
            return [list(zip(names[::2], names[1::2], strict=True)) for names in lists]
        if weight is UNSET and not _count_up({*nodes, *firsts, *seconds}):
            advice = f"give {option('weight', 'cost')} if it is a cost, or {option('weight', None)}"
            caution(path, f"every second number is read as a neighbour too; {advice}")
    return [[(name, None) for name in names] for names in lists]


def _count_up(names: set[str]) -> bool:
    """Tell whether the names are 0, 1, 2 and so on, or those from 1, as nodes' numbers are."""
    return any(names == set(map(str, range(first, first + len(names)))) for first in (0, 1))
