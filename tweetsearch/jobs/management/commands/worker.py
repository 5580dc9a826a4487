from typing import Any

from tweetsearch import commands
from tweetsearch.jobs.worker import work


class Command(commands.Command):
    help = "Run imports, large summaries and other jobs in a Celery worker."

    def handle(self, **options: Any) -> None:
        work()
