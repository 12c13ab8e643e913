"""Open the files that people have: one reader a format."""

from graphsearch.formats.movingai import Scenario, read_scenarios
from graphsearch.formats.reading import read
from graphsearch.formats.ros import RosMap

__all__ = ["RosMap", "Scenario", "read", "read_scenarios"]
