from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch.evaluation import ownsystems, tables
from tweetsearch.evaluation.results import Results, Sets, evaluate
from tweetsearch.evaluation.scoring import BASELINE, Method, all_systems
from tweetsearch.evaluation.terminal import TopicsCommand, read_file, set_names
from tweetsearch.search.ownsystems.files import OwnSystem, check_name, read_system
from tweetsearch.wording import counted, printable


class Command(TopicsCommand):
    help = "Score the methods against people's summaries, as in the paper's Tables 1, 2, 4 and 5."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--methods", metavar="A,B", help=f"default: {', '.join(all_systems())}")
        parser.add_argument(
            "--baseline", metavar="M", default=BASELINE, help=f"for gains; default: {BASELINE}"
        )
        parser.add_argument(
            "--system",
            metavar="NAME=FILE",
            type=_named_file,
            action="append",
            default=[],
            help="score your own system’s ranked lists too; may be repeated",
        )

    def handle(self, **options: Any) -> None:
        sets = self.read_sets(options["paths"])
        own = self._read_systems(options["system"], sets)
        known: dict[str, Method] = {**all_systems(), **own}
        names = options["methods"].split(",") if options["methods"] else known
        methods = {name: _method(name, known) for name in [*map(str.strip, names), *own]}
        baseline = _method(options["baseline"], known)
        with self.progress_bar("Scoring") as progress:
            results = evaluate(
                sets, methods, baseline=baseline, seed=options["seed"], progress=progress
            )
        if options["json"]:
            self.write_json(results)
        elif options["csv"]:
            self.write_csv(results)
        else:
            self._write_tables(results, set_names(sets), options["baseline"])

    def _read_systems(self, files: list[tuple[str, Path]], sets: Sets) -> dict[str, OwnSystem]:
        topics = [topic for each in sets.values() for topic in each]
        systems = {}
        for name, path in files:
            if name in systems:
                raise CommandError(f"Two systems are named “{name}”.")
            system = systems[name] = read_file(path, read_system)
            if faults := ownsystems.faults(system, topics):
                raise CommandError(f"{path}: {' '.join(faults)}")
            for remark in ownsystems.short_lists(system, topics):
                self.stderr.write(printable(f"{path}: {remark}"))
        return systems

    def _write_tables(self, results: Results, names: list[str], baseline: str) -> None:
        self.write_paragraph(tables.key(baseline))
        for name in names:
            row = next(iter(results.values()))[name]
            agreed = "" if row["overlap"] is None else f", annotator overlap {row['overlap']:.3f}"
            self.write_block(f"## {name}: {counted(int(row['topics'] or 0), 'topic')}{agreed}")
            for table in tables.paper_tables(results, name):
                self.write_block(table.as_text())
        if len(names) > 1:
            self.stdout.write(f"## {tables.overview(results).as_text()}")


def _named_file(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not (name.strip() and path):
        raise ArgumentTypeError(f"must be NAME=FILE, not {text!r}")
    try:
        check_name(name)
    except ValueError as error:
        raise ArgumentTypeError(error) from error
    return name.strip(), Path(path).expanduser()


def _method(name: str, known: dict[str, Method]) -> Method:
    if name not in known:
        raise CommandError(f"There is no method “{name}”. Choose from {', '.join(known)}.")
    return known[name]
