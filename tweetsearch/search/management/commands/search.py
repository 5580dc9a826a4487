from typing import Any

from django.core.management import CommandError, CommandParser, call_command

from tweetsearch.corpus.models import Collection
from tweetsearch.jobs.queue import Busy
from tweetsearch.search import summaries
from tweetsearch.search.computing import Failed
from tweetsearch.search.terminal import SummaryCommand


class Command(SummaryCommand):
    help = "Summarize the stored tweets that match a query."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("q", metavar="QUERY", help='"" matches everything')
        parser.add_argument("--collection", metavar="NAME", help="default: all")
        parser.add_argument("--rest", metavar="N", help="summarize what N summaries left out")
        super().add_arguments(parser)

    def handle(self, **options: Any) -> None:
        call_command("reindex", outdated=True)
        search = self.valid_form(options, Collection.objects.all()).search(patient=True)
        try:
            summary = summaries.summary(search)
        except (Busy, Failed) as error:
            raise CommandError(error) from error
        self.write_summary(summary.matches, summary.picks(), options["json"])
