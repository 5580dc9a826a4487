"""A stand-in for Prolific on loopback. Nothing here contacts the real one.

It follows docs.prolific.com/api-reference, "The study object" and "Submission object": a study's
address has three placeholders, which are filled in for each participant; their submission is ACTIVE
from then on, and AWAITING REVIEW once they reach the completion address, which carries a code.
"""

import html
import secrets
import threading
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

PARAMETERS = "PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}"


def new_id():
    return secrets.token_hex(12)


@dataclass
class Submission:
    id: str = field(default_factory=new_id)
    status: str = "ACTIVE"
    entered_code: str | None = None
    referrer: str | None = None


class Prolific(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Pages)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.study_id, self.code = new_id(), "C1GANNET"
        self.completion_url = f"{self.url}/submissions/complete?cc={self.code}"
        self.external_study_url, self.submissions = None, {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def page_of(self, participant):
        """Signs them in, and has the study's link."""
        return f"{self.url}/studies?participant={participant}"

    def link_for(self, participant):
        submission = self.submissions.setdefault(participant, Submission())
        ids = {"PROLIFIC_PID": participant, "STUDY_ID": self.study_id, "SESSION_ID": submission.id}
        link = self.external_study_url
        for name, value in ids.items():
            link = link.replace("{{%" + name + "%}}", value)
        return link


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        address = urlsplit(self.path)
        query = {name: values[0] for name, values in parse_qs(address.query).items()}
        if address.path == "/studies":
            link = html.escape(self.server.link_for(query["participant"]))
            self.show(f'<a href="{link}">Open the study</a>', query["participant"])
        elif address.path == "/submissions/complete":
            participant = SimpleCookie(self.headers["Cookie"])["signed_in"].value
            submission = self.server.submissions[participant]
            submission.status, submission.entered_code = "AWAITING REVIEW", query.get("cc")
            submission.referrer = self.headers["Referer"]
            self.show("Your submission is complete", participant)
        else:
            self.send_error(404)

    def show(self, body, participant):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.send_header("Set-Cookie", f"signed_in={participant}; Path=/; SameSite=Lax")
        self.end_headers()
        self.wfile.write(body.encode())
