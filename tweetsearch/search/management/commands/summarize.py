from collections.abc import Iterator
from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.records import Record
from tweetsearch.imports import arguments
from tweetsearch.imports.formats import FormatError, ReadOptions, Rejected
from tweetsearch.search.output.summaries import unstored_summary
from tweetsearch.search.output.terminal import SummaryCommand
from tweetsearch.search.picks.summaries import credited
from tweetsearch.search.picks.unstored import UnstoredPile
from tweetsearch.search.story.serializing import Story
from tweetsearch.wording import printable


class Command(SummaryCommand):
    help = "Summarize a file of tweets, by default in 5% of them. Nothing is stored."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="FILE", help="a file, a folder, or - for stdin")
        super().add_arguments(parser)
        arguments.add_reading_arguments(parser)

    def handle(self, *, path: str, size: int | None, **options: Any) -> None:
        # The site's limit on the size does not apply to a batch.
        if size is not None and size < 1:
            raise CommandError("size: pick at least 1 tweet.")
        chosen = self.valid_form(options, Collection.objects.none()).search().options
        pile = UnstoredPile.of(self.records(path, arguments.read_options(options)))
        if options["story"]:
            story = pile.story(chosen)
            posts = credited(pile.posts, story.named_in)
            self.write(Story.of_story(story, posts, None), options["json"])
        else:
            self.write(unstored_summary(pile, pile.summary(chosen, size)), options["json"])

    def records(self, path: str, options: ReadOptions) -> Iterator[Record]:
        try:
            with arguments.reading(path, options) as reading:
                for item in reading:
                    if isinstance(item, Record):
                        yield item
                    elif isinstance(item, Rejected):
                        self.warn(f"{path}, {item.where}: {item.reason}")
        except FormatError as error:
            raise CommandError(printable(f"{path}: {error}")) from error
        for warning in reading.warnings:
            self.warn(f"{path}: {warning}")

    def warn(self, message: str) -> None:
        self.stderr.write(printable(message))
