"""Stray dates."""

import numpy as np
import pytest

from summarizer.timing import DAY, is_stray

EVENT = 20_000 * DAY + np.linspace(0, DAY, 100)


@pytest.mark.parametrize(
    ("days", "stray"),
    [([3, 9, 15, 21], []), ([3, 30], [30]), ([-40, -39], [-40, -39]), ([-30_000], [-30_000])],
)
def test_a_date_is_stray_if_a_long_silence_parts_it_from_the_rest(days, stray):
    others = np.array(days)
    found = is_stray(np.append(EVENT, EVENT[0] + others * DAY))
    assert not found[:100].any()
    assert others[found[100:]].tolist() == stray


def test_no_date_is_no_stray_date():
    assert is_stray(np.array([np.nan, -1e10])).tolist() == [False, True]
