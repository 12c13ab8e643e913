"""Open the files that people have: one reader a format."""

from graphsearch.formats.movingai import Scenario, read_scenarios
from graphsearch.formats.reading import read

__all__ = ["Scenario", "read", "read_scenarios"]
