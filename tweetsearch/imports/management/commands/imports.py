from typing import Any

from django.core.management import CommandParser

from tweetsearch import commands, downloads
from tweetsearch.imports import arguments, terminal
from tweetsearch.imports.models import Import
from tweetsearch.wording import printable


class Command(commands.Command):
    help = "List the imports, newest first, or show the receipt of one."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("number", nargs="?", type=int, metavar="NUMBER")
        parser.add_argument("--collection", metavar="NAME", help="default: all")
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--rejected", action="store_true", help="print rejected lines as CSV")
        output.add_argument("--json", action="store_true", help="print receipts as JSON")

    def handle(self, *, number: int | None, collection: str | None, **options: Any) -> None:
        imports = Import.objects.for_lists()
        if options["json"]:
            imports = imports.defer(None).prefetch_related("examples")
        if collection:
            imports = imports.filter(collection=arguments.existing_collection(collection))
        found = list(imports) if number is None else [arguments.existing_import(number)]
        if options["rejected"]:
            self.write_rejected(found)
        elif options["json"]:
            receipts = [source.as_json() for source in found]
            self.write_json(receipts if number is None else receipts[0])
        elif number is None:
            self.stdout.write("\n".join(map(_line, found)) or "There are no imports.")
        else:
            (source,) = found
            heading = f"{_line(source)}  {source.error}".rstrip()
            quoted = source.first_tweets(), source.rejections.all()[: terminal.SHOWN_REJECTIONS]
            self.stdout.write(terminal.describe(heading, source.receipt, source.checksum, *quoted))

    def write_rejected(self, imports: list[Import]) -> None:
        self.stdout.writelines(downloads.csv_lines([terminal.REJECTION_COLUMNS]))
        for source in imports:
            rows = terminal.rejection_rows(source.name, source.rejections.iterator(100))
            if self.stdout.isatty():  # A file gets the exact lines, to be repaired.
                rows = (list(map(printable, row)) for row in rows)
            self.stdout.writelines(downloads.csv_lines(rows))


def _line(source: Import) -> str:
    return printable(
        f"{source.pk:>4}  {source.created_at:%Y-%m-%d %H:%M}  {source.receipt.added:>10,} added  "
        f"{source} into {source.destination}: {source.status}"
    )
