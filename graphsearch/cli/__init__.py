"""The command line: a thin layer over the library."""

import typer

from graphsearch.cli.demo import demo
from graphsearch.cli.solve import solve

app = typer.Typer(add_completion=False, no_args_is_help=True)
app.command()(solve)
app.command()(demo)


def main() -> None:
    """Run the command line."""
    app()
