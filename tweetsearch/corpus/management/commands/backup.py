from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.corpus.copying import backups


class Command(commands.Command):
    help = "Save the tweets, studies, votes and users in one file. The site may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a new file")
        parser.add_argument("--json", action="store_true", help="print its name and size as JSON")

    def handle(self, *, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists. Give the name of a new file.")
        if not file.parent.is_dir():
            raise CommandError(f"There is no folder {file.parent}.")
        with self.progress_bar("Backing up"):
            backups.back_up(file)
        if options["json"]:
            self.write_json({"file": str(file), "bytes": file.stat().st_size})
        else:
            self.stdout.write(f"Saved {file.stat().st_size:,} bytes in {file}.")
