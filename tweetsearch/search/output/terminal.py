"""What the `search` and `summarize` commands share: their options and their output."""

from collections.abc import Iterator, Mapping
from textwrap import shorten
from typing import Any

from django.core.management import CommandError, CommandParser

from summarizer.story.telling import Story
from tweetsearch import commands
from tweetsearch.corpus.models import CollectionQuerySet
from tweetsearch.corpus.records import Record
from tweetsearch.search.forms import PARAMETERS, SearchForm
from tweetsearch.search.output.reports import Report
from tweetsearch.search.output.serializing import report_json
from tweetsearch.search.story.serializing import story_json, terminal_lines
from tweetsearch.search.systems import methods
from tweetsearch.search.themes import NO_THEME
from tweetsearch.wording import counted, percent, printable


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
        form = SearchForm(options, collections)
        if not form.is_valid():
            raise CommandError(printable(form.message))
        return form

    def write_report(self, report: Report, as_json: bool) -> None:
        if as_json:
            self.write_json(report_json(report))
        elif report.matches:
            self.stdout.write("\n".join(map(printable, [*_themes(report), *_picks(report)])))
        else:
            self.stdout.write("No tweets match.")

    def write_story(self, story: Story[int], posts: Mapping[int, Record], as_json: bool) -> None:
        value = story_json(story, posts)
        if as_json:
            self.write_json(value)
        else:
            self.stdout.write("\n".join(map(printable, terminal_lines(value))))


def _themes(report: Report) -> Iterator[str]:
    yield f"{counted(report.matches, 'tweet')} in {counted(len(report.themes), 'theme')}."
    width = len(f"{report.matches:,}")
    rows = [(theme.label, theme.size, theme.tweet) for theme in report.themes]
    for label, size, tweet in [*rows, (NO_THEME, report.in_no_theme, None)]:
        if size:
            yield f"{percent(size / report.matches):>4}  {size:>{width},}  {label}"
        if tweet:
            yield " " * (width + 10) + shorten(tweet.text, 88 - width, placeholder="…")
    yield ""


def _picks(report: Report) -> Iterator[str]:
    yield f"{len(report.picks):,} picks stand for {report.covered:,} of {report.matches:,} tweets."
    for pick in report.picks:
        tweet, theme = pick.tweet, report.theme_of.get(pick.index)
        credit = [
            tweet.author and f"@{tweet.author}",
            f"{tweet.created_at:%Y-%m-%d %H:%M} UTC" if tweet.created_at else None,
            f"stands for {pick.stands_for:,}",
            theme.label if theme else None,
        ]
        yield ""
        yield f"{pick.index + 1:3}. {' · '.join(filter(None, credit))}"
        yield f"     {' '.join(tweet.text.split())}"
