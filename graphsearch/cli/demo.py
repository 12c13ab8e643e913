"""`demo` and `play`: the examples as replays, and the playground."""

import errno
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Final

import typer
from typer import Argument, Option

import graphsearch as gs
from graphsearch.cli import romania
from graphsearch.cli.opening import takes_graph
from graphsearch.core.errors import show
from graphsearch.core.nodes import Cell
from graphsearch.core.wording.text import label_text, outcome

G1: Final = {"A": "CDF", "B": "C", "C": "ABD", "D": "AC", "E": "G", "F": "AG", "G": "EF"}
G2: Final = {"A": "B", "B": "CEF", "C": "E", "D": "C", "E": "BD", "F": "G", "G": ""}


def _maze(seed: int | None) -> Any:
    maze: Any = gs.adapters.Grid.random_maze(seed=seed)
    replay = gs.trace(gs.dfs, maze, maze.start, maze.goal)
    typer.echo("A random maze, depth first: # wall, * path, @ dead end")
    typer.echo(replay.to_text() + outcome(replay.result))
    return replay


def _princess(_: int | None) -> Any:
    from graphsearch.replay.playground.sketches import princess_drawing

    class InReadingOrder(gs.adapters.Grid):
        heuristic = gs.adapters.Grid.heuristic  # still admissible, as the moves are the same

        def successors(self, cell: Cell) -> list[tuple[Cell, float]]:
            return sorted(super().successors(cell))  # the tutorial's cost depends on this

    castle = InReadingOrder.from_text(princess_drawing(), moves=8, corner_cutting="always")
    knight, princess = (4, 4), (4, 15)

    def score(cell: Cell) -> float:
        return gs.heuristics.euclidean(knight, cell) + gs.heuristics.euclidean(cell, princess)

    greedy = partial(gs.best_first, heuristic=score)
    searches: dict[str, Any] = {
        "Best-first: distance from start + distance to goal": greedy,
        "A*: cost so far + distance to goal": gs.astar,
    }
    replay = gs.compare(searches, castle, knight, princess)
    typer.echo("Rescue the princess: # wall, * path, @ visited")
    drawings = [block.split("\n") for block in replay.to_text().split("\n\n")]
    for left, right in zip(*drawings, strict=False):
        typer.echo(f"{left.partition(':')[0]:24}{right.partition(':')[0]}".rstrip())
    for name, result in zip(replay.names, replay.results, strict=True):
        typer.echo(f"{name}\n  {outcome(result)}")
    return replay


def _romania(_: int | None) -> Any:
    estimates = romania.TO_BUCHAREST
    replay = gs.trace(gs.astar, romania.road_map(), "Arad", "Bucharest", heuristic=estimates)
    typer.echo("Romania: A* from Arad to Bucharest, guided by the straight line")
    typer.echo(f"{outcome(replay.result)}\n{' -> '.join(replay.result.path)}")
    return replay


def _orders(name: str, graph: dict[str, str], _: int | None) -> Any:
    typer.echo(f"{name}: " + "; ".join(f"{node}: {' '.join(graph[node]) or '-'}" for node in graph))
    typer.echo(f"depth-first:   {' '.join(gs.dfs_order(graph, 'A'))}")
    typer.echo(f"breadth-first: {' '.join(gs.bfs_order(graph, 'A'))}")
    last = list(gs.dfs_order(graph, "A"))[-1]  # breadth-first search ends there too
    return gs.compare([gs.dfs, gs.bfs], graph, "A", last)


DEMOS: Final[dict[str, Callable[[int | None], Any]]] = {
    "g1": partial(_orders, "G1", G1),
    "g2": partial(_orders, "G2", G2),
    "maze": _maze,
    "romania": _romania,
    "princess": _princess,
}


def demo(
    name: Annotated[str | None, Argument(help=f"{', '.join(DEMOS)}; by default all.")] = None,
    seed: Annotated[int | None, Option(help="Makes the same maze again.")] = None,
    out: Annotated[Path | None, Option(help="The replay; by default NAME.html.")] = None,
) -> None:
    """Solve an example, and write its replay.

    \b
    Example:
      graphsearch demo maze --seed 7 --out maze.gif
    """
    if name is not None and name not in DEMOS:
        raise gs.ArgumentError(f"the demos are {', '.join(DEMOS)}, not {show(name)}")
    for shown in [name] if name else DEMOS:
        replay = DEMOS[shown](seed)
        typer.echo()
    target = out or Path(f"{shown}.html")
    replay.save(target)
    typer.echo(f"Open {label_text(target.resolve())} to watch it.")


@takes_graph
def play(
    graph: Any = None,
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free one.")] = 0,
    opens: Annotated[bool, Option("--open/--no-open", help="Open a browser.")] = True,
) -> None:
    """Draw walls and terrain in a browser, and watch the searches follow.

    \b
    Examples:
      graphsearch play
      graphsearch play maze.txt --port 8000 --no-open
    """
    import webbrowser

    from graphsearch.replay.playground.server import Playground

    try:
        server = Playground(port, graph)
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            raise
        raise gs.ArgumentError(f"port {port} is in use; give another --port, or none") from None
    with server, suppress(KeyboardInterrupt):
        typer.echo(f"The playground is at {server.address}")
        typer.echo("Press Ctrl-C to stop it.")
        if opens:  # in a thread, since a browser in the terminal would block the server
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.serve_forever()
