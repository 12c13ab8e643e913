"""`graphsearch solve`: one path through a file's graph."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

import graphsearch as gs


def solve(
    file: Path,
    start: Annotated[str, typer.Option("--from")],
    goal: Annotated[str, typer.Option("--to")],
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Find a cheapest path."""
    try:
        result = gs.shortest_path(gs.read(file), _node(start), _node(goal))
    except (gs.GraphSearchError, OSError, ValueError) as error:
        typer.echo(f"error: {error}", err=True)
        raise typer.Exit(2) from None
    report = {
        "status": result.status,
        "cost": result.cost if result else None,
        "path": result.path if result else None,
        "expanded": result.stats.expanded,
    }
    typer.echo(json.dumps(report) if as_json else repr(result))
    raise typer.Exit(0 if result else 1)


def _node(text: str) -> Any:
    return tuple(map(int, text.split(","))) if "," in text else int(text)
