"""The compiled parts of a search in batches do as their twins in Python."""

from math import inf

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphsearch import kernels
from graphsearch.algorithms import batch_parts


@pytest.mark.parametrize("length", [1, 2, 3, 4, 7, 8, 9, 16, 17, 40])
def test_a_row_table_tells_apart_rows_that_differ_in_any_byte(length):
    random, dtype = np.random.default_rng(length), np.dtype(np.uint8)
    ours, twin = kernels.RowTable(dtype, length), batch_parts.RowTable(dtype, length)
    for count in (0, 1, 40, 3000, 5, 1500):
        rows = np.zeros((count, length), dtype)
        for _ in range(2):
            rows[np.arange(count), random.integers(length, size=count)] = random.integers(
                60, size=count
            )
        assert ours.find(rows).tolist() == twin.find(rows).tolist()
        numbers = ours.add(rows)
        assert numbers.tolist() == twin.add(rows).tolist()
        assert np.array_equal(ours.take(numbers), rows)
        kept = len(twin) * 2 // 3
        ours.truncate(kept)
        twin.truncate(kept)
        assert len(ours) == kept
        assert ours.find(rows).tolist() == twin.find(rows).tolist()


entries = st.tuples(
    st.integers(0, 200), st.sampled_from([-2.5, -0.0, 0.0, 1, 7]), st.integers(0, 2)
)
rounds = st.tuples(st.lists(entries), st.integers(1, 5), st.sampled_from([0, 1, inf]))


@given(st.lists(rounds, max_size=6))
def test_frontiers_give_the_same_batches(rounds):
    frontiers = kernels.Frontier(), batch_parts.Frontier()
    for pushed, count, below in rounds:
        columns = [
            np.array([entry[place] for entry in pushed], dtype)
            for place, dtype in enumerate((np.int32, np.float64, np.float32))
        ]
        for frontier in frontiers:
            frontier.push(*columns)
        ours, twin = ([part.tolist() for part in one.pop(count, below)] for one in frontiers)
        assert ours == twin
