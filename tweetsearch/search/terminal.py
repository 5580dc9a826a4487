"""What the `search` and `summarize` commands share: their options and their output."""

from typing import Any

from django.core.management import CommandError, CommandParser

from summarizer import Pick
from tweetsearch import commands
from tweetsearch.corpus.models import CollectionQuerySet
from tweetsearch.corpus.records import Record
from tweetsearch.search.forms import PARAMETERS, SearchForm
from tweetsearch.search.serializing import summary_json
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
        parser.add_argument("--json", action="store_true", help="print what /api/search would")

    def valid_form(self, options: dict[str, Any], collections: CollectionQuerySet) -> SearchForm:
        form = SearchForm(options, collections)
        if not form.is_valid():
            raise CommandError(form.message)
        return form

    def write_summary(self, matches: int, picks: list[Pick[Record]], as_json: bool) -> None:
        if as_json:
            self.write_json(summary_json(matches, picks))
            return
        covered = sum(pick.stands_for for pick in picks)
        heading = f"{len(picks):,} picks stand for {covered:,} of {matches:,} tweets."
        self.stdout.write(heading if matches else "No tweets match.")
        for pick in picks:
            tweet, text = pick.tweet, " ".join(pick.tweet.text.split())
            credit = [
                tweet.author and f"@{tweet.author}",
                f"{tweet.created_at:%Y-%m-%d %H:%M} UTC" if tweet.created_at else None,
                f"stands for {pick.stands_for:,}",
            ]
            lines = f"{pick.index + 1:3}. {' · '.join(filter(None, credit))}", f"     {text}"
            self.stdout.write("\n".join(["", *map(printable, lines)]))
