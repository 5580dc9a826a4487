import re

import pytest
from django.core.management import CommandError

from summarizer.version import __version__
from tests.installs import PASSWORD, Install


def test_the_help_lists_our_commands_and_not_djangos(install):
    listed = re.findall(r"^  (\w+) +\w", install.run("--help").stdout, re.MULTILINE)
    assert {"serve", "load", "search", "backup"} <= set(listed)
    assert not {"runserver", "loaddata", "axes_reset"} & set(listed)


def test_the_version_is_ours(install):
    assert install.run("--version").stdout == f"{__version__}\n"


def test_createsuperuser_works_in_a_new_data_folder(tmp_path):
    install = Install(tmp_path, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    done = install.run("createsuperuser", "--no-input", "--username=ada", "--email=a@b.example")
    assert (done.returncode, done.stderr) == (0, "")
    assert "created successfully" in done.stdout


def test_a_failure_cannot_steer_the_terminal(run):
    with pytest.raises(CommandError, match="no\ufffd\\[2J\ufffdwhere"):
        run("agreement", "no\x1b[2J\u202ewhere.csv")
