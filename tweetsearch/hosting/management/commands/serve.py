from contextlib import suppress
from importlib import import_module
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import Error as DatabaseError
from django.db import connection
from django.urls import reverse

from tweetsearch import commands
from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.hosting import children, demo, server
from tweetsearch.staff.access import setup_token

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
        reanalysis.start()
        name = f"[{host}]" if ":" in host else host
        if not settings.SITE_URL:
            settings.ALLOWED_HOSTS.append("*" if host in EVERY_ADDRESS else name)
        try:
            sockets = server.listen(host, port)
        except (OSError, ValueError) as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from error
        import_module(settings.ROOT_URLCONF)  # Once here, rather than in each process.
        self.announce(f"http://{name}:{sockets[0].getsockname()[1]}")
        web: children.Task = ("tweetsearch.hosting.server.serve", (sockets, settings.ALLOWED_HOSTS))
        worker: children.Task = ("tweetsearch.jobs.worker.work", ())
        children.keep_running([worker] * settings.EMBEDDED_WORKER + [web] * settings.PROCESSES)
        with suppress(DatabaseError):
            connection.ensure_connection()  # Closing the last one folds SQLite's log into its file.

    def announce(self, address: str) -> None:
        lines = [f"TweetSearch is running at {address}/", f"Its data is in {settings.DATA_DIR}"]
        if token := setup_token():
            link = (settings.SITE_URL or address) + reverse("staff:create-admin", args=[token])
            lines.append(f"To create the admin, open this one-time link: {link}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
