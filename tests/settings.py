"""The real settings, over a data folder and a database that belong to this test run alone."""

import atexit
import os
import shutil
import tempfile

os.environ["TWEETSEARCH_DATA_DIR"] = tempfile.mkdtemp(prefix="tweetsearch-test-")
atexit.register(shutil.rmtree, os.environ["TWEETSEARCH_DATA_DIR"], ignore_errors=True)
os.environ.pop("CELERY_BROKER_URL", None)
os.environ.pop("TWEETSEARCH_URL", None)

from tweetsearch.settings import *  # noqa: F403
from tweetsearch.settings import DATA_DIR, DATABASES

# A file rather than memory, so that threads and locks behave as they do for users.
_sqlite = DATABASES["default"]["ENGINE"].endswith("sqlite3")
DATABASES["default"]["TEST"] = {
    "NAME": str(DATA_DIR / "test.sqlite3") if _sqlite else f"tweetsearch_test_{os.getpid()}"
}
DATABASES["default"]["CONN_MAX_AGE"] = 0
VISITOR_RATE = 10**6  # All tests come from one address.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
