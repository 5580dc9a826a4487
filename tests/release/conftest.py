import shutil
from functools import cache
from pathlib import Path

import pytest

RELEASES = ["1d420d5", "1604a46"]


@pytest.fixture(scope="session")
def stored_by(tmp_path_factory):
    """Gives the folder of what a release stored. `make.py` says what is in it."""

    @cache
    def unpacked(release):
        folder = tmp_path_factory.mktemp("released") / release
        shutil.unpack_archive(Path(__file__).with_name(f"{release}.zip"), folder)
        return folder

    return unpacked


@pytest.fixture(scope="session", params=RELEASES)
def released(request, stored_by):
    return stored_by(request.param)
