import signal
from contextlib import nullcontext
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser, call_command
from django.db import connection
from django.urls import reverse
from waitress.server import create_server

from tweetsearch import commands
from tweetsearch.hosting import demo
from tweetsearch.hosting.embedded import embedded_worker
from tweetsearch.staff.access import setup_token
from tweetsearch.wsgi import application

THREADS = 16
EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(commands.Command):
    help = "Run the site and, unless CELERY_BROKER_URL is set, its worker."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", metavar="H", default="127.0.0.1")
        parser.add_argument("--port", metavar="N", type=int, default=8000, help="0: any free one")

    def handle(self, *, host: str, port: int, **options: Any) -> None:
        if port not in range(2**16):
            raise CommandError("A port is a number from 0 to 65535.")
        demo.install_if_empty()
        call_command("reindex", outdated=True)
        name = f"[{host}]" if ":" in host else host
        if not settings.SITE_URL:
            settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else name)
        server = _listen(host, port)
        # A name with several addresses gets a server for each, and no `effective_port`.
        self.announce(f"http://{name}:{getattr(server, 'effective_port', port)}")
        connection.close()
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with embedded_worker() if settings.EMBEDDED_WORKER else nullcontext():
            server.run()

    def announce(self, address: str) -> None:
        lines = [f"TweetSearch is running at {address}/", f"Its data is in {settings.DATA_DIR}"]
        if token := setup_token():
            link = (settings.SITE_URL or address) + reverse("staff:create-admin", args=[token])
            lines.append(f"To create the admin, open this one-time link: {link}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _listen(host: str, port: int) -> Any:
    behind_proxy: dict[str, Any] = {
        "trusted_proxy": "127.0.0.1",
        "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
    }
    try:
        return create_server(
            application,
            host=host,
            port=port,
            threads=THREADS,
            max_request_body_size=settings.MAX_UPLOAD_BYTES + 2**20,
            **(behind_proxy if settings.SITE_URL else {}),
        )
    except (OSError, ValueError) as error:
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
