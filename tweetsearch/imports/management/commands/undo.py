from typing import Any

from django.core.management import CommandParser

from tweetsearch import commands
from tweetsearch.imports import arguments, undoing
from tweetsearch.wording import counted, printable


class Command(commands.Command):
    help = "Leave a collection as it would be without an import. `imports` lists their numbers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", type=int, metavar="NUMBER")
        parser.add_argument("--json", action="store_true", help="print the collection as JSON")

    def handle(self, *, number: int, **options: Any) -> None:
        source = arguments.existing_import(number)
        undoing.begin_undo(source)
        with self.progress_bar(f"Undoing {source}") as progress:
            undoing.undo(source, progress)
        source = arguments.existing_import(number)
        name, size = source.destination, source.collection.size if source.collection else 0
        if options["json"]:
            self.write_json({"collection": name, "tweets": size})
        else:
            self.stdout.write(printable(f"Undid {source}. {name} has {counted(size, 'tweet')}."))
