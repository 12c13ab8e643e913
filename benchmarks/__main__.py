"""`python -m benchmarks [NAME ...]`: run the named benchmarks, or all of them.

A benchmark is a module `bench_NAME` whose `run()` yields rows of the table, or remarks.
"""

import importlib
import sys
from pathlib import Path

from benchmarks.harness import DATA, HEADER, Row

names = sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
if unknown := set(sys.argv[1:]).difference(names):
    sys.exit(f"no benchmark is called {', '.join(unknown)}; there are {', '.join(names)}")
if not DATA.is_dir():
    sys.exit("the benchmarks need the public data in ../shared/data, beside the checkout")
for name in sys.argv[1:] or names:
    print(f"\n## {name}\n")
    for place, row in enumerate(importlib.import_module(f"benchmarks.bench_{name}").run()):
        print(f"{HEADER}\n{row}" if not place and isinstance(row, Row) else row, flush=True)
