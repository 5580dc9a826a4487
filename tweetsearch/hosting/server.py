"""One web process. Its event loop reads and writes, so an idle or slow client holds no thread."""

import ctypes
import platform
import select
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv6Address
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import waitress
from django.conf import settings
from waitress.channel import HTTPChannel

from tweetsearch.hosting import connections, disk
from tweetsearch.jobs import limits
from tweetsearch.wsgi import application

SPARE_THREADS = 16
"""Beyond those that searches and downloads can take: for votes, cached pages and the rest."""
AHEAD = 256 * 2**10
"""Bytes that a download may run ahead of its reader."""
M_ARENA_MAX = -8  # From malloc.h.
# From linux/tcp.h. A Python built with old headers, such as conda-forge's, lacks the names.
TCP_USER_TIMEOUT, TCP_NOTSENT_LOWAT = 18, 25
BEHIND_A_PROXY: dict[str, Any] = {
    "trusted_proxy": "127.0.0.1",
    "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
}


def listen(host: str, port: int) -> list[socket.socket]:
    """A socket for each address of the host, for all the processes to share."""
    name = None if host == "*" else host.strip("[]")
    found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
    sockets = []
    for family, address in dict.fromkeys((each[0], each[4][0]) for each in found):
        sockets.append(sock := socket.create_server((address, port), family=family, backlog=1024))
        port = sock.getsockname()[1]
        if sys.platform == "linux":
            # Write little ahead for a client that stops reading, then drop it. Both are inherited.
            sock.setsockopt(socket.IPPROTO_TCP, TCP_NOTSENT_LOWAT, AHEAD)
            sock.setsockopt(socket.IPPROTO_TCP, TCP_USER_TIMEOUT, settings.STALL * 1000)
    return sockets


def serve(sockets: list[socket.socket], allowed_hosts: list[str]) -> None:
    settings.ALLOWED_HOSTS = allowed_hosts
    threads = limits.request_slots() + SPARE_THREADS
    connections.connect_for_each_request(threads)
    HTTPChannel.parser_class = disk.RequestParser
    if platform.libc_ver()[0] == "glibc":  # Or each of many heaps keeps what a search freed.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    # A vote gives up the interpreter lock at each query, and would wait 5 ms to get it back.
    sys.setswitchinterval(0.0005)
    waitress.serve(
        _with_forwarded_address,
        sockets=sockets,
        threads=threads,
        connection_limit=_allow_connections(settings.CONNECTIONS),
        asyncore_use_poll=hasattr(select, "poll"),
        channel_timeout=settings.STALL,
        cleanup_interval=1,
        log_socket_errors=False,  # Or each client that is dropped leaves a traceback.
        outbuf_high_watermark=AHEAD,
        outbuf_overflow=sys.maxsize,  # No response passes through the disk, which may be full.
        max_request_body_size=settings.MAX_UPLOAD_BYTES + 2**20,
        **(BEHIND_A_PROXY if settings.SITE_URL else {}),
    )


def _with_forwarded_address(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    """waitress takes the end of `::ffff:192.0.2.1` for a port. It drops an untrusted header."""
    with suppress(KeyError, ValueError):
        if address := IPv6Address(environ["HTTP_X_FORWARDED_FOR"].strip("[]")).ipv4_mapped:
            environ["REMOTE_ADDR"] = str(address)
    return application(environ, start)


def _allow_connections(wanted: int) -> int:
    """As many of them as the limit on open files can be raised for, with as many again spare."""
    if sys.platform == "win32":
        return min(wanted, 500)
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    needed = 2 * wanted + 1024
    with suppress(ValueError):
        reachable = needed if hard == resource.RLIM_INFINITY else min(needed, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, reachable), hard))
    return min(wanted, resource.getrlimit(resource.RLIMIT_NOFILE)[0] * 3 // 4)
