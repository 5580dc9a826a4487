from typing import Any

from django.core.management import CommandParser

from tweetsearch import commands
from tweetsearch.imports import arguments, changes


class Command(commands.Command):
    help = "Leave a collection as it would be without an import. `imports` lists their numbers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", type=int, metavar="NUMBER")
        parser.add_argument("--json", action="store_true", help="print the collection as JSON")

    def handle(self, *, number: int, **options: Any) -> None:
        source = arguments.existing_import(number)
        changes.begin_undo(source)
        with self.progress_bar(f"Undoing {source}") as report:
            changes.undo(source, report)
        collection = source.collection
        collection.refresh_from_db()
        if options["json"]:
            self.write_json({"collection": collection.name, "tweets": collection.size})
        else:
            self.stdout.write(f"Undid {source}. {collection} has {collection.size:,} tweets.")
