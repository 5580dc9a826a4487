from typing import Any

from django.core.management import CommandParser

from tweetsearch import commands
from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection


class Command(commands.Command):
    help = "Rebuild the search index and the summarizer's features from the stored text."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--outdated", action="store_true", help="only what an earlier version analysed"
        )

    def handle(self, *, outdated: bool, **options: Any) -> None:
        for collection in reanalysis.outdated() if outdated else Collection.objects.all():
            with self.progress_bar(f"Reindexing {collection}") as progress:
                (reanalysis.resume if outdated else reanalysis.reanalyse)(collection, progress)
