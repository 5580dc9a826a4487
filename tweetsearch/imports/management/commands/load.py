from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.core.management import CommandError, CommandParser

from tweetsearch import commands, downloads
from tweetsearch.corpus import removal
from tweetsearch.corpus.models import Collection
from tweetsearch.imports import arguments, lifecycle, loading, naming, terminal
from tweetsearch.imports.arguments import InputFile
from tweetsearch.imports.batching import batched, records_in
from tweetsearch.imports.dry_run import DryRun
from tweetsearch.imports.formats import FormatError, Rejected, read
from tweetsearch.imports.models import Import, Rejection
from tweetsearch.imports.receipts import COUNTS, Receipt
from tweetsearch.jobs.queue import Busy
from tweetsearch.wording import printable


class Command(commands.Command):
    help = "Import tweet files or folders. Run it again to continue an interrupted import."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="or - for standard input")
        parser.add_argument("--collection", metavar="NAME", help="default: named after each path")
        parser.add_argument("--sign-in-only", action="store_true", help="hide the collection")
        arguments.add_reading_arguments(parser)
        mode = parser.add_mutually_exclusive_group()
        mode.add_argument("--dry-run", action="store_true", help="count, but store nothing")
        mode.add_argument("--queue", action="store_true", help="let the workers read the files")
        parser.add_argument("--rejected", type=Path, metavar="CSV", help="save the rejected lines")
        parser.add_argument("--json", action="store_true", help="print the counts as JSON")

    def handle(self, *, paths: list[str], **options: Any) -> None:
        self.options, self.read_options = options, arguments.read_options(options)
        self.totals = Counter(dict.fromkeys(COUNTS, 0))
        self.failures: list[str] = []
        self.receipts = 0
        with ExitStack() as opened:
            targets = self.targets(paths, opened)
            self.open_rejected_file(opened)
            for name, files in targets.items():
                try:
                    (self.dry_run if options["dry_run"] else self.load)(name, files)
                except ObjectDoesNotExist:
                    self.failures.append(f"{name}: {loading.DELETED}")
        if self.receipts and options["json"]:
            self.write_json(self.totals)
        elif self.receipts > 1:
            self.stdout.write(f"In all: {terminal.sum_line(self.totals)}")
        if self.failures:
            raise CommandError("\n".join(map(printable, self.failures)))

    def targets(self, paths: list[str], opened: ExitStack) -> dict[str, list[InputFile]]:
        """The files for each collection. A wrong path stops the command before it changes any."""
        chosen = self.options["collection"]
        chosen = None if chosen is None else arguments.collection_name(chosen)
        targets: dict[str, list[InputFile]] = {}
        for path in paths:
            files = opened.enter_context(arguments.input_files(path))
            targets.setdefault(chosen or _name_after(path), []).extend(files)
        return targets

    def open_rejected_file(self, opened: ExitStack) -> None:
        self.rejected_file = None
        if path := self.options["rejected"]:
            if path.exists() and not _holds_rejections(path):
                raise CommandError(f"{path} exists. Give --rejected the name of a new file.")
            self.rejected_file = opened.enter_context(
                path.open("w", encoding="utf-8-sig", newline="")
            )
            self.rejected_file.writelines(downloads.csv_lines([terminal.REJECTION_COLUMNS]))

    def load(self, name: str, files: list[InputFile]) -> None:
        collection, created = lifecycle.destination(name, self.options["sign_in_only"])
        queued = []
        for file in files:
            try:
                if source := self.start(collection, file):
                    queued.append((file, source))
            except (OSError, Busy) as error:
                self.failures.append(f"{file.name}: {error}")
        for file, source in queued:
            with self.progress_bar(f"Waiting for a worker to read {source}") as report:
                lifecycle.follow(source, report, step_in=False)
            self.conclude(file, source)
        if created and not collection.loads.exists():
            removal.delete_collection(collection)

    def start(self, collection: Collection, file: InputFile) -> Import | None:
        """Load a file, or return the import that was handed to the workers."""
        with file.path.open("rb") as stream:
            source = lifecycle.prepare(collection, file.name, stream, self.read_options)
            if source.stage == Import.Stage.LOADED:
                heading = f"{file.name} is already in {collection} (import {source.pk})"
                receipt, rejections = source.receipt.repeated(), source.rejections.all()
                self.report(heading, file, receipt, source.checksum, rejections)
                return None
            if self.options["queue"]:
                lifecycle.upload(source, stream)
                return source
        with self.progress_bar(f"Reading {source}") as report:
            lifecycle.run_here(source, file.path, report)
        self.conclude(file, source)
        return None

    def conclude(self, file: InputFile, source: Import) -> None:
        if source.stage == Import.Stage.LOADED:
            heading = f"Loaded {file.name} into {source.collection} (import {source.pk})"
            self.report(heading, file, source.receipt, source.checksum, source.rejections.all())
            return
        reason = source.error or "The import was cancelled."
        if source.stage == Import.Stage.ASKING:
            reason = source.preview["message"]
            lifecycle.discard(source)
        if read_so_far := source.receipt.read:
            advice = f"The first {read_so_far:,} records are in; load it again to continue."
            reason = f"{reason.rstrip('.')}. {advice}"
        self.failures.append(f"{file.name}: {reason}")

    def dry_run(self, name: str, files: list[InputFile]) -> None:
        with closing(DryRun(Collection.objects.named(name).first())) as dry_run:
            for file in files:
                try:
                    self.dry_run_file(dry_run, file, f"Dry run of {file.name} into {name}")
                except (OSError, FormatError) as error:
                    self.failures.append(f"{file.name}: {error}")

    def dry_run_file(self, dry_run: DryRun, file: InputFile, heading: str) -> None:
        receipt = Receipt()
        rejections: list[Rejected] = []
        with file.path.open("rb") as stream, self.progress_bar(heading) as report:
            reading = read(stream, Path(file.name).name, self.read_options)
            for items in batched(reading):
                rejections += loading.rejections_to_keep(receipt, items)
                receipt.count(items, dry_run.save(records_in(items)))
                report(stream.tell(), file.path.stat().st_size)
            receipt.format, receipt.warnings = reading.format, reading.warnings
            checksum = loading.checksum(stream)
        self.report(heading, file, receipt, checksum, rejections)

    def report(
        self,
        heading: str,
        file: InputFile,
        receipt: Receipt,
        checksum: str,
        rejections: Iterable[Rejected | Rejection],
    ) -> None:
        self.receipts += 1
        self.totals.update(receipt.counts())
        out = self.stderr if self.options["json"] else self.stdout
        out.write(terminal.describe(heading, receipt, checksum, rejections), style_func=str)
        if self.rejected_file:
            rows = terminal.rejection_rows(file.name, rejections)
            self.rejected_file.writelines(downloads.csv_lines(rows))


def _name_after(argument: str) -> str:
    if argument == arguments.STANDARD_INPUT:
        return "Standard input"
    path = Path(argument)
    return naming.fit(path.resolve().name) if path.is_dir() else naming.name_after(path.name)


def _holds_rejections(path: Path) -> bool:
    """Only an earlier report is overwritten, so that a slip cannot cost a file of tweets."""
    if not path.is_file():
        return True
    with path.open(encoding="utf-8-sig", errors="replace") as earlier:
        return earlier.readline(100).strip() in ("", ",".join(terminal.REJECTION_COLUMNS))
