"""What the `evaluate` and `tune` commands share: their files and their forms of output."""

import textwrap
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import IO, TypeVar

from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.downloads import csv_lines
from tweetsearch.evaluation.results import MACRO, Results, Sets, as_table
from tweetsearch.evaluation.topicfiles import read_topics
from tweetsearch.evaluation.topics import Topic
from tweetsearch.search.ownsystems.files import quoted
from tweetsearch.search.ownsystems.topiclines import TopicFileError
from tweetsearch.wording import printable

T = TypeVar("T")


class TopicsCommand(commands.Command):
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "paths", nargs="+", type=Path, metavar="TOPICS.jsonl", help="each file is one set"
        )
        parser.add_argument("--seed", type=_seed, default=0, metavar="N", help="default: 0")
        form = parser.add_mutually_exclusive_group()
        form.add_argument("--json", action="store_true", help="print one JSON object")
        form.add_argument("--csv", action="store_true", help="print a row for each method and set")

    def read_sets(self, paths: list[Path]) -> Sets:
        sets: dict[str, list[Topic]] = {}
        for path in paths:
            if (name := printable(path.stem)) in (MACRO, *sets):
                taken = f"a set is named after its file, and “{name}” is taken"
                raise CommandError(f"{path}: {taken}. Rename the file.")
            sets[name] = self._scorable(path, read_file(path, read_topics))
        return sets

    def _scorable(self, path: Path, topics: list[Topic]) -> list[Topic]:
        cause = "no “references” with two words in a row to score against"
        if not (kept := [topic for topic in topics if topic.can_be_scored]):
            raise CommandError(f"{path}: it has {cause}.")
        if others := [topic.name for topic in topics if not topic.can_be_scored]:
            self.stderr.write(printable(f"{path}: Left out, with {cause}: {quoted(others)}."))
        return kept

    def write_csv(self, results: Results) -> None:
        self.stdout.writelines(csv_lines(as_table(results)))

    def write_block(self, text: str) -> None:
        self.stdout.write(f"{text}\n\n")

    def write_paragraph(self, text: str) -> None:
        self.write_block(textwrap.fill(text, 100))


def read_file(path: Path, read: Callable[[IO[bytes]], T]) -> T:
    try:
        with path.open("rb") as stream:
            return read(stream)
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror}.") from error
    except TopicFileError as error:
        raise CommandError(f"{path}: {error}") from error


def set_names(sets: Sets) -> list[str]:
    """The sets to print, with their mean if there are several."""
    return [*sets, MACRO] if len(sets) > 1 else [*sets]


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"must be a whole number of 0 or more, not {text!r}")
    return int(text)
