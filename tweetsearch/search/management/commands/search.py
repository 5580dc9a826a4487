from typing import Any

from django.core.management import CommandParser, call_command

from tweetsearch.corpus.models import Collection
from tweetsearch.search import summaries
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
        summary = summaries.summary(search)
        self.write_summary(summary.total, summaries.with_records(summary.picks), options["json"])
