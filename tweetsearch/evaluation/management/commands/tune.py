from typing import Any

from django.core.management import CommandError, CommandParser

import summarizer
from tweetsearch.evaluation import tables, tuning
from tweetsearch.evaluation.results import Results, Sets, evaluate
from tweetsearch.evaluation.scoring import BASELINE, MEASURES
from tweetsearch.evaluation.terminal import TopicsCommand, set_names
from tweetsearch.wording import counted

SYMBOLS = {"damping": "λ", "epsilon": "ε", "beta": "β"}
TRIALS_SHOWN = 5


class Command(TopicsCommand):
    help = "Search λ, ε and β on a seeded development split, and report on the other topics."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--method", choices=summarizer.METHODS, default="paper", help="default: paper"
        )
        parser.add_argument(
            "--measure", choices=MEASURES, default=MEASURES[2], help=f"default: {MEASURES[2]}"
        )
        parser.add_argument(
            "--development", type=int, metavar="N", help="how many topics; default: a tenth"
        )
        for name, values in tuning.GRID.items():
            usual = f"values of {SYMBOLS[name]}; default: {','.join(map(str, values))}"
            parser.add_argument(
                f"--{name}", type=numbers, default=values, metavar="X,Y", help=usual
            )

    def handle(self, **options: Any) -> None:
        method, measure, seed = options["method"], options["measure"], options["seed"]
        start = summarizer.METHODS[method]
        sets = self.read_sets(options["paths"])
        try:
            candidates = tuning.settings(start, {name: options[name] for name in tuning.GRID})
            development, rest = tuning.split(sets, options["development"], seed)
        except ValueError as error:
            raise CommandError(error) from error
        with self.progress_bar("Tuning") as progress:
            trials = tuning.search(development, candidates, measure, progress)
            methods = {BASELINE: summarizer.METHODS[BASELINE], method: start, "tuned": trials[0][0]}
            results = evaluate(
                rest, methods, baseline=start, sizes=(), seed=seed, progress=progress
            )
        outcome = {
            "method": method,
            "measure": measure,
            "seed": seed,
            "development": {name: [t.name for t in topics] for name, topics in development.items()},
            "best": _parameters(trials[0][0]),
            "trials": [_parameters(setting) | {"score": score} for setting, score in trials],
            "test": results,
        }
        if options["json"]:
            self.write_json(outcome)
        elif options["csv"]:
            self.write_csv(results)
        else:
            self._write_search(outcome)
            self._write_test(results, rest, method)

    def _write_search(self, outcome: dict[str, Any]) -> None:
        topics = counted(sum(map(len, outcome["development"].values())), "development topic")
        rows = [
            [str(place), *(f"{trial[name]:g}" for name in SYMBOLS), f"{trial['score']:.3f}"]
            for place, trial in enumerate(outcome["trials"][:TRIALS_SHOWN], 1)
        ]
        title = f"## The best settings of {outcome['method']} on {topics} (seed {outcome['seed']})"
        header = ["Place", *SYMBOLS.values(), outcome["measure"]]
        self.write_block(tables.Table(title, header, rows).as_text())

    def _write_test(self, results: Results, rest: Sets, method: str) -> None:
        for name in set_names(rest):
            rows = {label: by_set[name] for label, by_set in results.items()}
            title = f"## {name}: {counted(int(rows['tuned']['topics'] or 0), 'other topic')}"
            self.write_block(tables.comparison(title, rows).as_text())
        self.write_paragraph(tables.key(f"{method} before tuning"))


def numbers(text: str) -> list[float]:
    return [float(part) for part in text.split(",")]


def _parameters(options: summarizer.Options) -> dict[str, float]:
    return {name: getattr(options, name) for name in tuning.GRID}
