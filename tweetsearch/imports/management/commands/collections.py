from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.corpus.models import Collection
from tweetsearch.imports import arguments, changes
from tweetsearch.wording import printable


class Command(commands.Command):
    help = "List the collections, or rename, hide, show or delete one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", nargs="?", metavar="NAME")
        parser.add_argument("--rename", metavar="NEW")
        change = parser.add_mutually_exclusive_group()
        change.add_argument("--public", action="store_true", help="anyone may read it")
        change.add_argument("--sign-in-only", action="store_true", help="readers must sign in")
        change.add_argument("--delete", action="store_true", help="with its tweets, for good")
        parser.add_argument("--json", action="store_true", help="print the collections as JSON")

    def handle(self, *, name: str | None, **options: Any) -> None:
        if name is not None:
            self.change(arguments.existing_collection(name), **options)
        elif any(options[flag] for flag in ("rename", "public", "sign_in_only", "delete")):
            raise CommandError("Name the collection to change.")
        rows = [
            {"name": each.name, "tweets": each.size, "public": each.public}
            for each in Collection.objects.all()
        ]
        if options["json"]:
            self.write_json(rows)
        else:
            self.stdout.write("\n".join(map(_line, rows)) or "There are no collections.")

    def change(self, collection: Collection, *, rename: str | None, **options: Any) -> None:
        if options["delete"]:
            with self.progress_bar(f"Deleting {collection}") as progress:
                changes.delete_collection(collection, progress)
            return
        if rename is not None:
            try:
                changes.rename(collection, arguments.collection_name(rename))
            except changes.NameTaken as error:
                raise CommandError(error) from error
        if options["public"] or options["sign_in_only"]:
            collection.public = options["public"]
            collection.save(update_fields=["public"])


def _line(row: dict[str, Any]) -> str:
    access = "" if row["public"] else " (sign-in only)"
    return f"{row['tweets']:>12,}  {printable(row['name'])}{access}"
