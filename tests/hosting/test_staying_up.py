"""A real server, beside careless clients and on a full disk."""

import json
import re
import socket
import sys
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.parse import urlsplit

import psutil
import pytest

from tests.installs import get
from tests.services import eventually
from tests.visitors import Visitor

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs Linux's sockets and limits")


def connect(site, sending):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(60)
    client.connect(("127.0.0.1", urlsplit(site.url).port))
    client.sendall(sending)
    return client


def test_idle_connections_hold_up_nobody(demo_install):
    site = demo_install.serve()
    with ExitStack() as clients:
        for sending in [b"", b"GET / HT", b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n"] * 250:
            last = clients.enter_context(connect(site, sending))
        assert json.load(get(f"{site.url}/api/search?q=storm"))["matches"]
        last.sendall(b"123456789")
        assert last.recv(4) == b"HTTP"  # It was still open when the search was answered.


def test_a_stalled_download_is_dropped_and_frees_its_place(migrated, tmp_path):
    limits = {f"TWEETSEARCH_{name}": "1" for name in ("PROCESSES", "VISITOR_DOWNLOADS")}
    with (path := tmp_path / "long.jsonl").open("w") as file:
        for number in range(300):  # More than the system's buffers hold.
            tweet = {"id": f"t{number}", "text": "storm" + "." * 8000, "retweet_of": None}
            print(json.dumps(tweet), file=file)
    with migrated.copy(tmp_path / "data", TWEETSEARCH_STALL="3", **limits) as install:
        install.json("load", path)
        site = install.serve()
        request = b"GET /search/matches.jsonl HTTP/1.1\r\nHost: localhost\r\n\r\n"
        with connect(site, request) as stalled, connect(site, b"") as idle:
            assert stalled.recv(12) == b"HTTP/1.1 200"
            assert get(f"{site.url}/search/matches.txt").status == 429
            assert get(f"{site.url}/api/collections").status == 200
            eventually(lambda: get(f"{site.url}/search/matches.txt").status == 200)
            assert idle.recv(1) == b""
        assert len(get(f"{site.url}/search/matches.jsonl").readlines()) == 300


def test_on_a_full_disk_reading_works_and_writing_says_why_not(first_served, tmp_path):
    with first_served.copy(tmp_path / "data", TWEETSEARCH_PROCESSES="1") as install:
        site, rater = install.serve(), Visitor()
        rater.open(site.url + re.search(r'href="(/join/.*?)"', rater.open(site.url))[1])

        def allow_files_of(size):
            for child in site.children():
                child.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))

        allow_files_of(0)
        for route in ("/", "/search?q=ferry", "/api/search?q=pier", "/search/matches.csv"):
            assert (response := get(site.url + route)).status == 200
            assert response.read()
        health = get(f"{site.url}/health")
        assert (health.status, json.load(health)["disk"]) == (503, "full")
        with pytest.raises(HTTPError, match="503") as refusal:
            rater.submit(agree="")
        assert b"disk is full" in refusal.value.read()

        for room in 0, 2**20:  # The server keeps a large body in a file while it arrives.
            allow_files_of(room)
            with pytest.raises(HTTPError, match="503") as refusal:
                rater.submit(agree="", upload="x" * 5 * 2**20)
            assert b"disk is full" in refusal.value.read()

        allow_files_of(psutil.RLIM_INFINITY)
        assert 'name="answer"' in rater.submit(agree="")
        assert get(f"{site.url}/health").status == 200
