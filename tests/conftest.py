import os

import pytest
from hypothesis import HealthCheck, settings

from benchmarks.data import DATA

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "soak",  # see `make soak`
    settings.get_profile("quick"),
    derandomize=False,
    max_examples=int(os.environ.get("EXAMPLES", 1000)),
    print_blob=True,
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session")
def data_dir():
    if not DATA.is_dir():
        pytest.skip("the public data is not in GRAPHSEARCH_DATA; see docs/performance.md")
    return DATA


@pytest.fixture(scope="session", params=["python", "native"])
def engine(request):
    return request.param
