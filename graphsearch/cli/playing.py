"""`play`: the playground, on this machine alone."""

import errno
import threading
from contextlib import suppress
from typing import Annotated, Any

import typer
from typer import Option

import graphsearch as gs
from graphsearch.cli.opening import takes_graph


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
