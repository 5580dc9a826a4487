from pathlib import Path

from tests.release import names
from tests.release.conftest import RELEASES


def test_every_released_name_is_still_offered(db, stored_by):
    lists = [Path(__file__).with_name(f"{release}.txt") for release in RELEASES]
    promised = {name for each in lists for name in each.read_text().splitlines()}
    assert sorted(promised - names.offered(stored_by(RELEASES[-1]))) == []
