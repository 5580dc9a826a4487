from pathlib import Path

from tests.release import names


def test_every_released_name_is_still_offered(db, released):
    promised = Path(__file__).with_name("1d420d5.txt").read_text().splitlines()
    assert sorted(set(promised) - names.offered(released)) == []
