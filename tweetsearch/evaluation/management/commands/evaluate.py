from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch.evaluation import tables
from tweetsearch.evaluation.results import Results, evaluate
from tweetsearch.evaluation.scoring import BASELINE, all_systems
from tweetsearch.evaluation.terminal import TopicsCommand, set_names
from tweetsearch.search.systems import System
from tweetsearch.wording import counted


class Command(TopicsCommand):
    help = "Score the methods against people's summaries, as in the paper's Tables 1, 2, 4 and 5."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--methods", metavar="A,B", help=f"default: {', '.join(all_systems())}")
        parser.add_argument(
            "--baseline", metavar="M", default=BASELINE, help=f"for gains; default: {BASELINE}"
        )

    def handle(self, **options: Any) -> None:
        names = options["methods"].split(",") if options["methods"] else all_systems()
        methods = {name: _method(name) for name in map(str.strip, names)}
        baseline = _method(options["baseline"])
        sets = self.read_sets(options["paths"])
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


def _method(name: str) -> System:
    if name not in (known := all_systems()):
        raise CommandError(f"There is no method “{name}”. Choose from {', '.join(known)}.")
    return known[name]
