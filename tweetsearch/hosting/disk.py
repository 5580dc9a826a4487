"""Tell when the disk is full."""

import errno
import io
import tempfile
from contextlib import suppress
from typing import Any

from django.conf import settings
from waitress.buffers import OverflowableBuffer
from waitress.parser import HTTPRequestParser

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


class LostBody(io.BytesIO):
    """The `wsgi.input` of a request whose body the disk had no room for."""


class RequestParser(HTTPRequestParser):
    """waitress keeps a large body in a temporary file, and hangs up if it cannot write that."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self.adj.inbuf_overflow)


class _Body(OverflowableBuffer):
    """Goes on receiving when the disk is full, since a browser reads no answer before the end."""

    is_lost = False

    def append(self, s: bytes) -> None:
        try:
            if not self.is_lost:
                super().append(s)
        except OSError:
            self.is_lost = True
            with suppress(OSError):
                self.close()

    def getfile(self) -> Any:
        return LostBody() if self.is_lost else super().getfile()
