from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.corpus.copying.exporting import json_lines, records
from tweetsearch.corpus.models import Collection, Tweet, UnknownCollection


class Command(commands.Command):
    help = "Print every stored tweet as JSON Lines that `load` reads back."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--collection", metavar="NAME", default="", help="default: all")
        parser.add_argument("--json", action="store_true", help="the output is always JSON")

    def handle(self, *, collection: str, **options: Any) -> None:
        try:
            collections = Collection.objects.chosen(collection)
        except UnknownCollection as error:
            raise CommandError(error) from error
        for line in json_lines(records(Tweet.objects.listed_in(collections))):
            self.stdout.write(line)
