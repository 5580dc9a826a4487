import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.core.management import CommandError, CommandParser

from tweetsearch import commands, downloads
from tweetsearch.corpus.models import Removal, name_key
from tweetsearch.corpus.records import Record
from tweetsearch.corpus.storing.dry_run import DryRun
from tweetsearch.imports import (
    arguments,
    dry_run,
    kept_values,
    lifecycle,
    loading,
    naming,
    planning,
    terminal,
    undoing,
)
from tweetsearch.imports.files import InputFile, checksum, paths_of, title
from tweetsearch.imports.formats import FormatError, ReadOptions, Rejected, read_files
from tweetsearch.imports.models import Import, Rejection
from tweetsearch.imports.planning import OnClash
from tweetsearch.imports.receipts import COUNTS, Quotations, Receipt
from tweetsearch.jobs.visitors import Busy
from tweetsearch.wording import counted, printable

Files = Sequence[InputFile]


class Command(commands.Command):
    help = "Import tweet files or folders. Run it again to continue an interrupted import."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", metavar="PATH", help="or - for standard input")
        parser.add_argument("--collection", metavar="NAME", help="default: named after each path")
        parser.add_argument("--sign-in-only", action="store_true", help="hide the collection")
        arguments.add_reading_arguments(parser)
        parser.add_argument(
            "--keep", action="append", default=[], metavar="COLUMN", help="store this column too"
        )
        parser.add_argument(
            "--take-values", action="store_true", help="overwrite kept values that differ"
        )
        parser.add_argument(
            "--replace", action="store_true", help="undo an import that read the file another way"
        )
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
        self.counters: dict[str, DryRun] = {}
        self.queued: list[tuple[Import, bool]] = []
        with ExitStack() as self.opened:
            targets = self.targets(paths)
            self.open_rejected_file()
            for name, files in targets:
                with self.noting_failure(title(files)):
                    (self.dry_run if options["dry_run"] else self.load)(name, files)
            for source, first in self.queued:
                with self.noting_failure(source.name):
                    self.wait_for_worker(source, first)
        if self.receipts and options["json"]:
            self.write_json(self.totals)
        elif self.receipts > 1:
            self.stdout.write(f"In all: {terminal.sum_line(self.totals)}")
        if self.failures:
            raise CommandError("\n".join(map(printable, self.failures)))

    @contextmanager
    def noting_failure(self, name: str) -> Iterator[None]:
        """One path's failure does not keep the others from loading."""
        try:
            yield
        except ObjectDoesNotExist:
            self.failures.append(f"{name}: {loading.DELETED}")
        except BrokenPipeError:
            raise
        except (OSError, FormatError, Busy, CommandError) as error:
            self.failures.append(f"{name}: {error}")

    def targets(self, paths: list[str]) -> list[tuple[str, Files]]:
        """Each path's collection and files. A wrong one stops the command before any change."""
        chosen = self.options["collection"]
        chosen = None if chosen is None else arguments.collection_name(chosen)
        return [
            (chosen or _name_after(path), self.opened.enter_context(arguments.input_files(path)))
            for path in paths
        ]

    def open_rejected_file(self) -> None:
        self.rejected_file = None
        if path := self.options["rejected"]:
            if path.exists() and not _holds_rejections(path):
                raise CommandError(f"{path} exists. Give --rejected the name of a new file.")
            self.rejected_file = self.opened.enter_context(
                path.open("w", encoding="utf-8-sig", newline="")
            )
            self.rejected_file.writelines(downloads.csv_lines([terminal.REJECTION_COLUMNS]))

    def load(self, name: str, files: Files) -> None:
        if self.options["queue"]:  # A job for each file lets the workers share a folder.
            for file in self.without_side_files(files, files):
                with self.noting_failure(title([file])):
                    self.load_together(name, [file])
            return
        plan = planning.plan(lifecycle.draft(name, files, self.read_options))
        if plan.already_in and (new := [file for file in files if file.checksum in plan.to_read]):
            files = self.without_side_files(files, new)
        self.load_together(name, files)

    def without_side_files(self, files: Files, suspects: Files) -> Files:
        """For files to be read apart from their folder: only the whole shows which are notes."""
        if len(files) == 1:
            return files
        with read_files(paths_of(files), self.read_options) as reading, suppress(FormatError):
            next(iter(reading))
        unread = {file.name for file in suspects} & reading.unread.keys()
        for each in sorted(unread):
            self.stderr.write(printable(f"Left out {each}: {reading.unread[each]}"))
        return [file for file in files if file.name not in unread]

    def load_together(self, name: str, files: Files) -> None:
        hide = self.options["sign_in_only"]
        draft = lifecycle.draft(name, files, self.read_options, sign_in_only=hide)
        self.warn_if_published(draft)
        plan, source = lifecycle.begin(draft, files, self.on_clash(draft, files))
        if plan.clashes:
            raise CommandError(
                f"Import {plan.clashes[0].pk} read it another way, together with other files. "
                "Undo that import, or give all its files."
            )
        for earlier, known in plan.already_in.items():
            self.repeat(earlier, [file for file in files if file.checksum in known])
        if source and self.options["queue"]:
            self.queued.append((source, lifecycle.upload(source, files)))
        elif source:
            with self.progress_bar(f"Reading {source}") as progress:
                first = lifecycle.run_here(source, files, progress)
            self.conclude(source, first)

    def warn_if_published(self, draft: Import) -> None:
        if hidden := sorted({each.destination for each in planning.hidden_copies(draft)}):
            warning = (
                f"Warning: {draft} was loaded into the sign-in-only {' and '.join(hidden)}, but in "
                f"{draft.destination} anyone can read it. To hide it there too, run: "
                f"tweetsearch collections {shlex.quote(draft.destination)} --sign-in-only"
            )
            self.stderr.write(printable(warning))

    def take_values(self, source: Import) -> None:
        if self.options["take_values"] and (count := sum(source.receipt.other_values.values())):
            with self.progress_bar(f"Taking the values of {source}") as progress:
                kept_values.take(source, progress)
            source.refresh_from_db()
            self.stderr.write(printable(f"Took {counted(count, 'other value')} from {source}."))

    def on_clash(self, draft: Import, files: Files) -> OnClash:
        """Unasked, files are read in a second way only if that can but add to what is known."""
        if self.options["replace"]:
            return OnClash.REPLACE
        for earlier in planning.plan(draft).clashes:
            again = [file for file in files if file.checksum in earlier.holds]
            clash = f"Import {earlier.pk} read it another way."
            if (
                planning.contradicts(self.read_options, earlier)
                or self.count(earlier, again, self.read_options)[0].added
            ):
                raise CommandError(f"{clash} Add --replace to undo that one and load this.")
            advice = "The two are merged. To keep only this way, load it again with --replace."
            self.stderr.write(printable(f"{draft}: {clash} {advice}"))
        return OnClash.KEEP_BOTH

    def repeat(self, earlier: Import, files: Files) -> None:
        """For files that are in already. Only a recount tells what a removal has taken."""
        self.take_values(earlier)
        heading = f"{title(files)} is already in {earlier.destination} (import {earlier.pk})"
        removed_since = Removal.objects.filter(created_at__gte=earlier.created_at)
        if checksum(files) == earlier.checksum and not removed_since.exists():
            self.print_import(heading, earlier, earlier.receipt.repeated())
        else:
            receipt, quoted = self.count(earlier, files, replace(earlier.read_options, keep=()))
            for fact in ("kept_columns", "left_out_columns", "other_values"):
                setattr(receipt, fact, getattr(earlier.receipt, fact))
            self.print_receipt(heading, title(files), receipt.repeated(), checksum(files), *quoted)

    def wait_for_worker(self, source: Import, first: bool) -> None:
        with self.progress_bar(f"Waiting for a worker to read {source}") as progress:
            lifecycle.follow(source, progress, step_in=False)
        self.conclude(source, first)

    def conclude(self, source: Import, first: bool) -> None:
        """Unless this command was the `first`, another has counted the tweets as added."""
        if source.stage != Import.Stage.LOADED:
            raise CommandError(_why_not_loaded(source))
        self.take_values(source)
        notes = [f"import {source.pk}", *(f"replacing import {pk}" for pk in source.replaces)]
        where = f"{source.destination} ({', '.join(notes)})"
        if first:
            files = f", {counted(len(source.files), 'file')}," if source.files[1:] else ""
            self.print_import(f"Loaded {source}{files} into {where}", source, source.receipt)
        else:
            self.print_import(f"{source} is already in {where}", source, source.receipt.repeated())

    def dry_run(self, name: str, files: Files) -> None:
        hide = self.options["sign_in_only"]
        draft = lifecycle.draft(name, files, self.read_options, sign_in_only=hide)
        self.warn_if_published(draft)
        plan = planning.plan(draft)
        options = self.read_options
        if not self.options["replace"]:
            options = planning.completed(plan.options, plan.already_in)
        receipt, quoted = self.count(draft, files, options)
        for earlier in plan.clashes:
            receipt.warnings.append(
                f"Import {earlier.pk} read it another way. These counts are for loading it "
                "beside that one, which --replace would undo first."
            )
        self.print_receipt(
            f"Dry run of {draft} into {name}", draft.name, receipt, draft.checksum, *quoted
        )

    def count(self, like: Import, files: Files, options: ReadOptions) -> tuple[Receipt, Quotations]:
        """What the files would do to that import's collection, after the dry runs before."""
        if (key := name_key(like.destination)) not in self.counters or not self.options["dry_run"]:
            self.counters[key] = self.opened.enter_context(closing(DryRun(like.collection)))
        size = sum(file.listed["size"] for file in files)
        with (
            read_files(paths_of(files), options) as reading,
            self.progress_bar(f"Checking {title(files)}") as progress,
        ):
            return dry_run.check(
                reading, self.counters[key], lambda _: progress(reading.bytes_read, size)
            )

    def print_import(self, heading: str, source: Import, receipt: Receipt) -> None:
        quoted = source.first_tweets(), source.rejections.all()
        self.print_receipt(heading, source.name, receipt, source.checksum, *quoted)

    def print_receipt(
        self,
        heading: str,
        name: str,
        receipt: Receipt,
        sha256: str,
        examples: Sequence[Record],
        rejections: Iterable[Rejected | Rejection],
    ) -> None:
        self.receipts += 1
        self.totals.update(receipt.counts())
        out = self.stderr if self.options["json"] else self.stdout
        out.write(terminal.describe(heading, receipt, sha256, examples, rejections), style_func=str)
        if self.rejected_file:
            rows = terminal.rejection_rows(name, rejections)
            self.rejected_file.writelines(downloads.csv_lines(rows))


def _why_not_loaded(source: Import) -> str:
    """An import that leaves nothing to continue is forgotten, once it has been explained."""
    reason: str = source.preview.get("message") or source.error or "The import was cancelled."
    if source.load:
        again = f"load it again to continue, with --collection {shlex.quote(source.destination)}"
        advice = f"The first {source.receipt.read:,} records are in; {again}"
        return f"{reason.rstrip('.')}. {advice}"
    undoing.discard(source)
    return reason


def _name_after(argument: str) -> str:
    if argument == arguments.STANDARD_INPUT:
        return "Standard input"
    path = Path(argument)
    return naming.fit(path.resolve().name) if path.is_dir() else naming.name_after(path.name)


def _holds_rejections(path: Path) -> bool:
    """Only a list of rejections is overwritten, so that a slip cannot cost a file of tweets."""
    if not path.is_file():
        return True
    with path.open(encoding="utf-8-sig", errors="replace") as earlier:
        return earlier.readline(100).strip() in ("", ",".join(terminal.REJECTION_COLUMNS))
