import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def released(tmp_path_factory):
    """The folder of what the release 1d420d5 stored. `make.py` says what is in it."""
    folder = tmp_path_factory.mktemp("released")
    shutil.unpack_archive(Path(__file__).with_name("1d420d5.zip"), folder)
    return folder
