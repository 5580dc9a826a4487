"""What every command that reads tweet files takes: paths, and options for reading them."""

import shutil
import sys
import tempfile
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from tweetsearch.corpus.models import Collection
from tweetsearch.imports import naming
from tweetsearch.imports.files import InputFile, named_apart, paths_of
from tweetsearch.imports.formats import FIELDS, Reading, ReadOptions, find_files, read_files
from tweetsearch.imports.models import Import
from tweetsearch.wording import printable

STANDARD_INPUT = "-"


def add_reading_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--map",
        action="append",
        default=[],
        type=_field_and_column,
        metavar="FIELD=COLUMN",
        help=f"a table's column, by name or number, for one of: {', '.join(FIELDS)}",
    )
    order = parser.add_mutually_exclusive_group()
    order.add_argument("--day-first", action="store_true", help="03/04/2024 is 3 April")
    order.add_argument("--month-first", action="store_true", help="03/04/2024 is March 4")
    parser.add_argument("--encoding", help="such as cp1252; default: recognised from the bytes")


def read_options(options: Mapping[str, Any]) -> ReadOptions:
    """The parsed arguments of `add_reading_arguments`."""
    day_first = options["day_first"] if options["day_first"] or options["month_first"] else None
    keep = tuple(options.get("keep", ()))
    return ReadOptions(dict(options["map"]), day_first, options["encoding"], keep)


@contextmanager
def reading(argument: str, options: ReadOptions) -> Iterator[Reading]:
    """All the files that a path stands for, read as one."""
    with input_files(argument) as files, read_files(paths_of(files), options) as items:
        yield items


@contextmanager
def input_files(argument: str) -> Iterator[list[InputFile]]:
    """The files that a path stands for: itself, a folder's tweet files, or standard input."""
    if not argument:
        raise CommandError("A path is empty.")
    path = Path(argument)
    if argument != STANDARD_INPUT and (path.is_file() or path.is_dir()):
        if not (files := find_files([path])):
            raise CommandError(f"There are no files to read in {path}.")
        root = path if path.is_dir() else path.parent
        yield named_apart(((str(file.relative_to(root)), file) for file in files), str(root))
        return
    if argument != STANDARD_INPUT and not path.exists():
        raise CommandError(f"There is no file or folder “{path}”.")
    # Readers go through a file more than once, which a pipe does not allow.
    with tempfile.TemporaryDirectory(prefix="tweetsearch-") as folder:
        copy = Path(folder, "piped")
        with copy.open("wb") as target, ExitStack() as opened:
            piped = argument == STANDARD_INPUT
            source = sys.stdin.buffer if piped else opened.enter_context(path.open("rb"))
            shutil.copyfileobj(source, target)
        yield named_apart([("standard input" if piped else argument, copy)])


def collection_name(text: str) -> str:
    if naming.fit(text) != text.strip():
        raise CommandError(f"A collection's name is 1 to {naming.MAX_LENGTH} printable characters.")
    return text.strip()


def existing_collection(name: str) -> Collection:
    if collection := Collection.objects.named(printable(name)).first():
        return collection
    raise CommandError(f"There is no collection named “{printable(name)}”.")


def existing_import(number: int) -> Import:
    if source := Import.objects.filter(pk=number).first():
        return source
    raise CommandError(f"There is no import {number}. The imports command lists them.")


def _field_and_column(text: str) -> tuple[str, str]:
    name, equals, column = text.partition("=")
    if not equals or name.strip().lower() not in FIELDS:
        raise ArgumentTypeError(f"“{text}” is not FIELD=COLUMN with one of: {', '.join(FIELDS)}")
    return name.strip().lower(), column
