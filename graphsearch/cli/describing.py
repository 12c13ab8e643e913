"""`info` and `order`: what a file's graph is like."""

import json
from typing import Annotated, Any

import typer
from typer import Option

import graphsearch as gs
from graphsearch.cli.nodes import node_named
from graphsearch.cli.opening import takes_graph
from graphsearch.cli.output import print_table, working
from graphsearch.cli.solving import AsJson, Start
from graphsearch.core.errors import show
from graphsearch.core.wording.text import label_text


def _facts(graph: Any) -> dict[str, Any]:
    kind = gs.PreparedGraph if isinstance(graph, gs.PreparedGraph) else type(graph)
    facts: dict[str, Any] = {"kind": kind.__name__, "nodes": len(graph.nodes)}
    if isinstance(graph, gs.adapters.Grid):
        cells, shape = graph.array_view(), graph.shape
        facts |= {"rows": shape[0], "columns": shape[1]} if len(shape) == 2 else {"shape": shape}
        facts |= {n: getattr(graph, n) for n in ("moves", "corner_cutting", "start", "goal")}
        facts |= {"goals": graph.goals} if len(graph.goals) > 1 else {}
        return facts | {"least_cost": cells.least, "greatest_cost": cells.greatest}
    if not isinstance(graph, gs.adapters.ArrayGraph):
        return facts | {"directed": graph.directed}
    rows = graph._arrays
    loops = int((rows.tails() == rows.heads).sum())
    facts["edges"] = (graph.arc_count + loops) // 2 if rows.symmetric else graph.arc_count
    facts["directed"] = graph.directed
    if graph.arc_count:
        number, costs = int if rows.integral else float, rows.costs
        facts |= {"least_cost": number(costs.min()), "greatest_cost": number(costs.max())}
    return facts | {"coordinates": rows.coordinates is not None, "first_nodes": [*graph.nodes[:5]]}


@takes_graph
def info(graph: Any, as_json: AsJson = False) -> None:
    """Say what a file holds, as it was understood.

    \b
    Example:
      graphsearch info roads.csv --weight km
    """
    facts = _facts(graph)
    if as_json:
        typer.echo(json.dumps(facts))
    else:
        known = {name: value for name, value in facts.items() if value is not None}
        print_table([[name.replace("_", " "), label_text(value)] for name, value in known.items()])


@takes_graph
def order(
    graph: Any,
    start: Start = None,
    algorithm: Annotated[str, Option(help="dfs, bfs or topological.")] = "dfs",
    as_json: AsJson = False,
) -> None:
    """List the nodes in visiting order; with --from, only those that it reaches.

    \b
    Example:
      graphsearch order steps.csv --algorithm topological
    """
    orders: dict[str, Any] = {
        "dfs": gs.dfs_order,
        "bfs": gs.bfs_order,
        "topological": gs.topological_order,
    }
    if algorithm not in orders:
        raise gs.ArgumentError(f"--algorithm is dfs, bfs or topological, not {show(algorithm)}")
    starts = None if start is None else [node_named(graph, start)]
    with working("Ordering"):
        nodes = list(orders[algorithm](graph, starts=starts))
    typer.echo(json.dumps(nodes) if as_json else "\n".join(map(label_text, nodes)))
