import pytest

from tweetsearch.wording import percent


@pytest.mark.parametrize(
    ("share", "said"),
    [(0, "0%"), (6 / 3822, "<1%"), (0.006, "1%"), (0.274, "27%"), (0.998, ">99%"), (1, "100%")],
)
def test_a_share_is_never_rounded_to_all_or_nothing(share, said):
    assert percent(share) == said
