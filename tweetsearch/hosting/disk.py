"""Tell when the disk is full."""

import errno
import tempfile

from django.conf import settings

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
PROBE = bytes(256 * 2**10)


def is_full() -> bool:
    """By trying to write in the data folder, since a quota does not show in the free space."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(PROBE)
    except OSError as error:
        return error.errno in NO_ROOM
    return False


def is_to_blame(error: Exception) -> bool:
    """The error may come from another disk: that of temporary files, or of PostgreSQL."""
    return (
        getattr(error, "errno", None) in NO_ROOM
        or getattr(error.__cause__, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(error.__cause__, "sqlstate", None) == "53100"
        or is_full()
    )
