from typing import Any

from django.core.management import CommandError, CommandParser, call_command

from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection
from tweetsearch.search.matching import NotAMatch
from tweetsearch.search.output.summaries import summary
from tweetsearch.search.queries.suggestions import hints
from tweetsearch.search.story.serializing import story
from tweetsearch.terminal.base import SummaryCommand
from tweetsearch.wording import printable


class Command(SummaryCommand):
    help = "Summarize the stored tweets that match a query."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("q", metavar="QUERY", help='"" matches everything')
        parser.add_argument("--collection", metavar="NAME", help="default: all")
        parser.add_argument("--rest", metavar="N", help="summarize what N summaries left out")
        parser.add_argument("--theme", metavar="ID", help="only this theme; --json gives the ids")
        parser.add_argument("--codebook", metavar="NAME", help="give its shares in the brief")
        super().add_arguments(parser)

    def handle(self, **options: Any) -> None:
        if reanalysis.is_under_way():
            self.stderr.write("The tweets are being analysed again, so results mix two versions.")
        else:
            call_command("reindex", outdated=True)
        form = self.valid_form(options, Collection.objects.all())
        for hint in hints(form.cleaned_data["q"]):
            self.stderr.write(printable(hint))
        try:
            self.write(
                options, lambda: story(form) if options["story"] else summary(form), form.brief
            )
        except NotAMatch as error:
            raise CommandError(error) from error
