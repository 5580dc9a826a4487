"""What the `search` and `summarize` commands share: their options and their output."""

from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.corpus.models import CollectionQuerySet
from tweetsearch.search.forms import PARAMETERS, SearchForm
from tweetsearch.search.output import documents
from tweetsearch.search.output.reports import Report
from tweetsearch.search.systems import methods
from tweetsearch.wording import printable


class SummaryCommand(commands.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--method", metavar="M", help=f"one of {', '.join(methods())}")
        parser.add_argument("--size", metavar="N", type=int, help="how many tweets to pick")
        parser.add_argument("--signals", metavar="on|off", help="retweets and followers")
        for name in PARAMETERS:
            explanation = SearchForm.base_fields[name].help_text
            parser.add_argument(f"--{name}", metavar="X", type=float, help=str(explanation))
        parser.add_argument("--story", action="store_true", help="phases and figures instead")
        parser.add_argument("--json", action="store_true", help="as /api/search, with the themes")

    def valid_form(self, options: dict[str, Any], collections: CollectionQuerySet) -> SearchForm:
        form = SearchForm(options, collections, patient=True)
        if not form.is_valid():
            raise CommandError(printable(form.message))
        return form

    def write(self, report: Report, as_json: bool) -> None:
        if as_json:
            self.write_json(report.model_dump())
        else:
            self.stdout.write(documents.written(report.blocks(), documents.plain))
