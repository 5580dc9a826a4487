from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.corpus.copying import backups
from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection, Snapshot


class Command(commands.Command):
    help = "Restore a backup, on SQLite or PostgreSQL, whichever made it. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="discard what is there now")
        parser.add_argument("--json", action="store_true", help="print what is restored as JSON")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        if not file.is_file():
            raise CommandError(f"There is no file “{file}”.")
        if not replace and any(model.objects.exists() for model in (Collection, Snapshot, User)):
            raise CommandError("This install is not empty. To discard its data, add --replace.")
        try:
            with self.progress_bar("Restoring"):
                backups.restore(file)
        except backups.BadBackup as error:
            raise CommandError(f"{file}: {error}") from error
        for collection in reanalysis.outdated():
            with self.progress_bar(f"Indexing {collection}") as progress:
                reanalysis.resume(collection, progress)
        sizes = Collection.objects.values_list("size", flat=True)
        counts = {"collections": len(sizes), "tweets": sum(sizes), "users": User.objects.count()}
        if options["json"]:
            self.write_json(counts)
        else:
            self.stdout.write("Restored " + ", ".join(f"{k}: {n:,}" for k, n in counts.items()))
