"""`matrix`, `prepare` and `scenarios`: many questions of one graph."""

import csv
import json
import sys
from contextlib import nullcontext
from math import inf
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any, Final

import typer
from typer import Argument, Option

import graphsearch as gs
from graphsearch.cli.nodes import node_named
from graphsearch.cli.opening import takes_graph
from graphsearch.cli.output import NO_PATH, spreadsheet_text
from graphsearch.cli.solving import AsJson
from graphsearch.core.storing.saving import replacing
from graphsearch.core.wording.text import counted, label_text

MAX_MATRIX_CELLS: Final = 10**8


@takes_graph
def matrix(
    graph: Any,
    starts: Annotated[list[str] | None, Option("--from", help="A row. Repeat it.")] = None,
    goals: Annotated[list[str] | None, Option("--to", help="A column. Repeat it.")] = None,
    out: Annotated[Path | None, Option(help="Write .csv or .npy, and print nothing.")] = None,
    as_json: AsJson = False,
    workers: Annotated[int | None, Option(help="Threads; by default one a core.")] = None,
) -> None:
    """Print the lowest costs as CSV. The rows default to every node, the columns to the rows.

    \b
    Example:
      graphsearch matrix roads.csv --from Bern --from Thun --out costs.csv
    """
    rows = [node_named(graph, text) for text in starts] if starts else graph.nodes
    columns = [node_named(graph, text) for text in goals] if goals else rows
    if len(rows) * len(columns) > MAX_MATRIX_CELLS:
        raise gs.SizeLimitError(
            f"{len(rows):,} by {len(columns):,} costs are past the limit of {MAX_MATRIX_CELLS:,}; "
            "name nodes with --from and --to"
        )
    if out and (as_json or out.suffix.lower() not in (".csv", ".npy")):
        raise gs.ArgumentError("--out takes a .csv or .npy file, and does not go with --json")
    costs = gs.distance_matrix(graph, rows, columns, workers=workers)
    lines = ([int(c) if c.is_integer() else c for c in line.tolist()] for line in costs)
    if as_json:
        listed = [[None if cost == inf else cost for cost in line] for line in lines]
        typer.echo(json.dumps({"from": list(rows), "to": list(columns), "costs": listed}))
    elif out and out.suffix.lower() == ".npy":
        import numpy as np

        with replacing(out) as binary:
            np.save(binary, costs)
    else:  # the byte-order mark tells Excel the encoding
        with replacing(out, "utf-8-sig") if out else nullcontext(sys.stdout) as file:
            writer = csv.writer(file, lineterminator="\n")
            writer.writerow(["", *map(spreadsheet_text, columns)])
            writer.writerows(
                [spreadsheet_text(n), *line] for n, line in zip(rows, lines, strict=True)
            )


@takes_graph
def prepare(graph: Any, out: Annotated[Path, Option(help="The .gsx file to write.")]) -> None:
    """Build a contraction hierarchy, on which solve and matrix are much faster.

    \b
    Example:
      graphsearch prepare city.gr.gz --out city.gsx
    """
    if out.suffix.lower() != ".gsx":
        raise gs.ArgumentError(f"--out must end in .gsx, and {out.name} does not")
    gs.prepare(graph).save(out)
    typer.echo(f"wrote {label_text(out)}")


def scenarios(
    file: Annotated[Path, Argument(help="A Moving AI .scen file.")],
    map_file: Annotated[Path | None, Option("--map", help="By default, the one beside it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Solve every scenario, and check its published length. The exit status is 1 if any differs.

    \b
    Example:
      graphsearch scenarios arena.map.scen
    """
    listed, wrong = gs.read_scenarios(file), []
    for name in dict.fromkeys(one.map for one in listed):
        grid = gs.read(map_file or file.parent / PureWindowsPath(name).name, format="movingai")
        on_map = [one for one in listed if one.map == name]
        results = gs.shortest_paths(grid, [(one.start, one.goal) for one in on_map])
        wrong += [(o, r) for o, r in zip(on_map, results, strict=True) if not o.matches(r.cost)]
    if as_json:
        typer.echo(json.dumps({"scenarios": len(listed), "wrong": len(wrong)}))
    else:
        for one, result in wrong:
            typer.echo(f"{one.start} to {one.goal} costs {result.cost}, not {one.cost}")
        right = len(listed) - len(wrong)
        typer.echo(f"{right:,} of {counted(len(listed), 'scenario')} have the published length")
    raise typer.Exit(NO_PATH if wrong else 0)
