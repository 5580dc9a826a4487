from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser, call_command
from django.db import transaction

from tweetsearch import commands
from tweetsearch.codebooks import editing, sheets
from tweetsearch.codebooks.models import Codebook
from tweetsearch.codebooks.portable import Portable
from tweetsearch.codebooks.reports import CodebookShares
from tweetsearch.corpus.indexing import reanalysis
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.records import column_key
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.output import documents
from tweetsearch.wording import counted

CODER = "(command line)"


class Command(commands.Command):
    help = "Make a codebook, or give one a person's codes, and print its shares."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--collection", metavar="NAME", help="needed if there are several")
        parser.add_argument("--examples", metavar="FILE.csv", type=Path, help="columns id and code")
        parser.add_argument("--query", metavar="Q", help="the tweets that a new one is over")
        parser.add_argument(
            "--apply", metavar="FILE.json", type=Path, help="start a new one from an exported one"
        )
        parser.add_argument("--json", action="store_true", help="as /api/codebook")

    def handle(self, *, examples: Path | None, **options: Any) -> None:
        if not reanalysis.is_under_way():
            call_command("reindex", outdated=True)
        try:
            with transaction.atomic():  # A bad file leaves no new codebook behind.
                codebook = _found_or_made(**options)
                if examples:
                    self.stderr.write(
                        f"Took {counted(_load(codebook, examples), 'new code')}.", str
                    )
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        form = _form(collection=codebook.collection.name)
        report = CodebookShares.of_search(codebook, form)
        if options["json"]:
            self.write_json(report.model_dump())
        else:
            self.stdout.write(documents.written(report.blocks(), documents.plain))


def _found_or_made(
    name: str, collection: str | None, query: str | None, apply: Path | None, **_: Any
) -> Codebook:
    collections = _form(collection=collection).search().collections
    if existing := list(Codebook.objects.over(collections).filter(key=column_key(name))):
        home = _sole([each.collection for each in existing])
        codebook = next(each for each in existing if each.collection == home)
        if apply or query not in (None, codebook.query):
            raise CommandError(f"“{codebook}” exists. --query and --apply are for a new codebook.")
        return codebook
    home = _sole(collections)
    codebook = Codebook(collection=home, name=name)
    codebook.query = _form(q=query, collection=home.name).search().query
    if not apply:
        return editing.create(codebook, [])
    with apply.open("rb") as stream:
        portable = Portable.read(stream)
    codebook.origin, codebook.question = Codebook.Origin.FILE, portable.question
    return editing.create(codebook, portable.drafts())


def _sole(collections: list[Collection]) -> Collection:
    """The demo does not count beside a collection of the user's own."""
    match [each for each in collections if not each.fictional] or collections:
        case [collection]:
            return collection
        case []:
            raise CommandError("There are no tweets yet. Load some first.")
    raise CommandError(f"Choose with --collection: {', '.join(map(str, collections))}.")


def _form(**data: str | None) -> SearchForm:
    form = SearchForm(data, Collection.objects.all(), patient=True)
    if not form.is_valid():
        raise CommandError(form.message)
    return form


def _load(codebook: Codebook, path: Path) -> int:
    with path.open("rb") as stream:
        try:
            return sheets.load(codebook, CODER, stream)
        except ValidationError as error:
            raise CommandError(f"{path}: {' '.join(error.messages)}") from error
