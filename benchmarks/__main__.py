"""`python -m benchmarks [GROUP ...]`: run the named groups, or all of them.

A group is a module `bench_GROUP` whose `cases()` yields a title and a function for each row. Only
the function builds graphs and measures, so a row that is left out costs nothing.
"""

import argparse
import importlib
import sys
import traceback

from benchmarks.data import tracked
from benchmarks.harness import HEADER, Timing, settings

GROUPS = [
    *("calls", "dict", "networkx", "function", "rules", "batches"),
    *("grid", "lattices", "edits", "maps", "lengths"),
    *("roads", "budgets", "arrays", "prepared", "changes", "goals", "many", "paths"),
    *("backend", "reading", "limits", "survey"),
]


def parse_arguments() -> argparse.Namespace:
    """Read the command line, or exit with its usage."""
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument(
        "-k",
        "--only",
        action="append",
        default=[],
        metavar="TEXT",
        help="run the rows whose title holds this text; if repeated, all of the texts",
    )
    parser.add_argument("--list", action="store_true", help="print the titles, and run nothing")
    parser.add_argument("--quick", action="store_true", help="time one query, once: a smoke test")
    arguments = parser.parse_args()
    if unknown := set(arguments.groups).difference(GROUPS):
        parser.error(f"no group is called {', '.join(unknown)}; there are {', '.join(GROUPS)}")
    return arguments


def holds(title: str, text: str) -> bool:
    """Tell whether the title holds the text, whatever its case, with or without its backticks."""
    return any(text.lower() in form.lower() for form in (title, title.replace("`", "")))


def run_group(group: str, texts: list[str], listing: bool) -> dict[str, bool]:
    """Print a group's rows. Return, for each title, whether the row ran with the right answer."""
    module = importlib.import_module(f"benchmarks.bench_{group}")
    cases = [case for case in module.cases() if all(holds(case[0], text) for text in texts)]
    if cases:
        print(f"\n## {group}\n")
    passed, timings, in_table = {}, {}, False
    for title, measure in cases:
        try:
            outcome, generated = (None, False) if listing else tracked(measure)
        except Exception:  # one broken row should not cost the rest of a long run
            print(f"FAILED: {title}\n{traceback.format_exc(-3)}", file=sys.stderr)
            passed[title] = False
            continue
        passed[title] = True
        title += " (on generated data)" * generated
        if isinstance(outcome, Timing):
            timings[title] = outcome
            print(("" if in_table else f"{HEADER}\n") + outcome.row(title), flush=True)
        else:
            print(("\n" if in_table else "") + f"- {title}" + (f": {outcome}" if outcome else ""))
        in_table = isinstance(outcome, Timing)
    if group == "survey" and timings:
        print_losses(timings)
    return passed


def print_losses(timings: dict[str, Timing]) -> None:
    """Print the rows in which the peer is faster, worst first."""
    losses = [title for title, timing in timings.items() if timing.ratio < 1]
    print(f"\n### Under 1×: {len(losses)} of {len(timings)} rows\n\n{HEADER}")
    for title in sorted(losses, key=lambda title: timings[title].ratio):
        print(timings[title].row(title))


def main() -> None:
    """Run the groups, and exit with an error if a row failed or none was chosen."""
    arguments = parse_arguments()
    settings.quick = arguments.quick
    passed = {
        f"{group}: {title}": right
        for group in arguments.groups or GROUPS
        for title, right in run_group(group, arguments.only, arguments.list).items()
    }
    if not passed:
        sys.exit("no row has such a title; --list prints the titles")
    if failed := [title for title, right in passed.items() if not right]:
        sys.exit("\n".join(["\nThese rows failed:", *failed]))


if __name__ == "__main__":
    main()
