"""`graphsearch demo`: the founding examples."""

import typer

import graphsearch as gs


def demo(seed: int | None = None) -> None:
    """Solve a random maze depth first."""
    maze = gs.adapters.Grid.random_maze(seed=seed)
    typer.echo(gs.dfs(maze, (1, 1), (18, 18)))
