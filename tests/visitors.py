"""A visitor with cookies and no JavaScript, light enough to run twenty at once."""

import re
import time
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, build_opener


def hidden_fields(html):
    return dict(re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', html))


class Visitor:
    def __init__(self):
        self.opener = build_opener(HTTPCookieProcessor)

    def open(self, address, form=None):
        body = form and urlencode(form).encode()
        with self.opener.open(address, body, timeout=120) as response:
            self.address, self.page = response.url, response.read().decode("utf-8-sig")
        return self.page

    def submit(self, address=None, **fields):
        return self.open(address or self.address, hidden_fields(self.page) | fields)

    def wait_for(self, pattern, address):
        deadline = time.monotonic() + 120
        while not (found := re.search(pattern, self.open(address))):
            assert time.monotonic() < deadline, f"{address} never showed {pattern}"
            time.sleep(0.2)
        return found
