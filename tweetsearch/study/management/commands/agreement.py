from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.imports.formats import FormatError
from tweetsearch.statistics.agreement import Agreement, agreement
from tweetsearch.statistics.estimates import coefficient, with_interval
from tweetsearch.statistics.ratings import Ratings
from tweetsearch.study import votefiles, wording
from tweetsearch.wording import printable

FIGURES = {
    "mean_kappa": "Mean of Cohen’s kappa",
    "fleiss_kappa": "Fleiss’ kappa",
    "krippendorff_alpha": "Krippendorff’s alpha",
}


class Command(commands.Command):
    help = "Measure how far raters agree, from a table with the columns rater, item and choice."
    uses_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", metavar="VOTES.csv", type=Path)
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(self, *, path: Path, **options: Any) -> None:
        try:
            ratings = votefiles.read(path)
        except FormatError as error:
            raise CommandError(f"{path}: {error}") from error
        found = agreement(ratings)
        if options["json"]:
            self.write_json(_as_json(found))
            return
        for line in _lines(ratings, found):
            self.stdout.write(printable(line))


def _as_json(found: Agreement) -> dict[str, Any]:
    figures = {name: getattr(found, name) for name in FIGURES}
    return {
        "pairs": [{"raters": p.raters, "items": p.items, "kappa": p.kappa} for p in found.pairs],
        **{name: figure.value for name, figure in figures.items()},
        "observed_agreement": found.observed,
        "intervals": {name: figure.interval for name, figure in figures.items()},
        "reasons": {name: figure.reason for name, figure in figures.items() if figure.reason},
    }


def _lines(ratings: Ratings, found: Agreement) -> list[str]:
    lines = [
        f"Votes: {ratings.given.sum():,}. Raters: {len(ratings.raters):,}. "
        f"Items: {len(ratings.items):,}. Choices: {', '.join(ratings.choices) or 'none'}."
    ]
    for pair in found.pairs:
        kappa = "undefined" if pair.kappa is None else coefficient(pair.kappa)
        lines.append(f"  {' and '.join(pair.raters)}: Cohen’s kappa {kappa}, n = {pair.items:,}")
    if found.observed is not None:
        lines.append(f"Raw agreement: {wording.percent(found.observed)}")
    for name, label in FIGURES.items():
        figure = getattr(found, name)
        stated = with_interval(figure, coefficient)
        lines.append(f"{label}: {stated}. {figure.reason}".strip())
    return lines
