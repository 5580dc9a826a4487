"""Counts, times and ids in the spellings that people use."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tweetsearch.corpus.records import MAX_COUNT, iso
from tweetsearch.imports.formats.cleaning import times, values


@pytest.mark.parametrize(
    ("expected", "spellings"),
    [
        (1204, ["1204", "1,204", "1.204", "1 204", "1\u202f204", "1'204", "1204.0", 1204.0]),
        (1204, ["1,204.00", "1.204,00", "1204,0", "1.204E+3", "１２０４"]),
        (1_200_000, ["1.2M", "1,2 m", "1200K", "1.200.000", "12,00,000"]),
        (None, ["", "NA", "-1", -1, "1.5", "1e99", True, float("nan"), [1], "9" * 5000, "1.2.3"]),
    ],
)
def test_counts(expected, spellings):
    assert [values.count(each) for each in spellings] == [expected] * len(spellings)


@given(st.integers(0, MAX_COUNT), st.sampled_from(",. '"))
def test_any_grouped_count(number, separator):
    assert values.count(f"{number:,}".replace(",", separator)) == number


@pytest.mark.parametrize(
    "spelling",
    [
        "Thu Mar 14 21:30:00 +0000 2024",
        "Thu Mar 14 14:30:00 PDT 2024",
        "2024-03-14T23:30:00.000+02:00",
        "2024-03-14 21:30",
        "2024-03-14 14:30:00 MST",
        "2024/03/14 21:30:00",
        "14.03.2024 21:30",
        "3/14/24 9:30 PM",
        "14-Mar-2024 21:30",
        "Mar 14, 2024 · 9:30 PM UTC",
        "9:30 PM - 14 Mar 2024",
        "Thu Mar 14 2024 22:30:00 GMT+0100 (Central European Time)",
        "20240314213000",
        "45365.8958333333",
        "1710451800",
        1710451800000,
    ],
)
def test_times(spelling):
    assert iso(times.moment(spelling)) == "2024-03-14T21:30:00Z"


@pytest.mark.parametrize(
    "spelling", ["soon", "21:30", "14 March", "1970-01-01", "2024-03-14 21:30 XYZ", "01/02/2024", 0]
)
def test_what_is_not_a_time(spelling):
    assert times.moment(spelling) is None


def test_day_first_leaves_a_leading_year_alone():
    assert times.moment("2024/01/02", day_first=True).month == 1


@pytest.mark.parametrize("guard", ["x{}", "ID_{}", '="{}"', "'{}", " {} ", "{}.0"])
def test_guarded_ids(guard):
    assert values.spelled_id(guard.format(1768388289059254543)) == "1768388289059254543"


@pytest.mark.parametrize(
    ("code", "expected"),
    [("en", "en"), ("PT-br", "pt"), ("iw", "he"), ("und", None), ("qme", None), ("NaN", None)],
)
def test_languages(code, expected):
    assert values.language(code) == expected
