from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch.briefs.composing import of_file
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.records import Record
from tweetsearch.imports import arguments
from tweetsearch.imports.formats import FormatError, ReadOptions, Rejected
from tweetsearch.search.output.reports import Report
from tweetsearch.search.output.summaries import unstored_summary
from tweetsearch.search.picks.summaries import credited
from tweetsearch.search.picks.unstored import UnstoredPile
from tweetsearch.search.story.serializing import Story
from tweetsearch.terminal.base import SummaryCommand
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
        if options["brief"] and options["brief"].resolve() == Path(path).resolve():
            raise CommandError("The brief and the tweets are the same file. Name another.")
        form = self.valid_form(options, Collection.objects.none())
        chosen = form.search().options
        pile = UnstoredPile.of(self.records(path, arguments.read_options(options)))

        def report() -> Report:
            if options["story"]:
                story = pile.story(chosen)
                return Story.of_story(story, credited(pile.posts, story.named_in), None)
            return unstored_summary(pile, pile.summary(chosen, size))

        self.write(options, report, lambda: form.as_asked(of_file(path, pile, form)))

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
