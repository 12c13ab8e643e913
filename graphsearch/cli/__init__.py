"""The command line: a thin layer over the library, which loads only once a command runs."""

import typer

from graphsearch.cli.batches import matrix, prepare, scenarios
from graphsearch.cli.demo import demo, play
from graphsearch.cli.describing import info, order
from graphsearch.cli.output import reported
from graphsearch.cli.solving import compare, solve

app = typer.Typer(
    help="""Find paths in maps, mazes, edge lists and road networks.

    The exit status is 0 if a path was found, 1 if there is none, and 2 for bad input.

    \b
    Examples:
      graphsearch play
      graphsearch demo maze --out maze.html
      graphsearch solve roads.csv --from Bern --to Thun --weight km --undirected
      graphsearch solve maze.png --algorithm bfs --out maze.gif
      graphsearch prepare city.gr.gz --out city.gsx
    """,
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,  # importing rich would double the time that --help takes
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (solve, compare, info, order, matrix, prepare, scenarios, demo, play):
    app.command()(reported(command))


def main() -> None:
    """Run the command line."""
    app(prog_name="graphsearch")
