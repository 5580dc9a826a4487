"""What the `search` and `summarize` commands share: their options and their output."""

from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from tweetsearch import commands
from tweetsearch.briefs.content import Brief
from tweetsearch.briefs.files import FORMATS
from tweetsearch.briefs.forms import BriefForm
from tweetsearch.corpus.models import CollectionQuerySet
from tweetsearch.search.forms import PARAMETERS, SearchForm
from tweetsearch.search.output import documents
from tweetsearch.search.output.reports import Report
from tweetsearch.search.systems import methods
from tweetsearch.wording import printable

ENDINGS = "a name that ends in html, md or svg"
BRIEF_ONLY = "handles", "codebook"


class SummaryCommand(commands.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--method", metavar="M", help=f"one of {', '.join(methods())}")
        parser.add_argument("--size", metavar="N", type=int, help="how many tweets to pick")
        parser.add_argument("--signals", metavar="on|off", help="retweets and followers")
        for name in PARAMETERS:
            explanation = SearchForm.base_fields[name].help_text
            parser.add_argument(f"--{name}", metavar="X", type=float, help=str(explanation))
        parser.add_argument("--story", action="store_true", help="phases and figures instead")
        parser.add_argument("--json", action="store_true", help="as /api/search, with the themes")
        brief = parser.add_argument_group("a one-page brief")
        brief.add_argument("--brief", metavar="FILE", type=_brief_file, help=f"write it: {ENDINGS}")
        brief.add_argument("--handles", metavar="on|off", help="off leaves out handles and links")

    def valid_form(self, options: dict[str, Any], collections: CollectionQuerySet) -> BriefForm:
        if not options["brief"] and (given := [name for name in BRIEF_ONLY if options.get(name)]):
            raise CommandError(f"--{given[0]} is for a brief: add --brief FILE.")
        form = BriefForm(options, collections, patient=True)
        if not form.is_valid():
            raise CommandError(printable(form.message))
        return form

    def write(
        self, options: dict[str, Any], report: Callable[[], Report], brief: Callable[[], Brief]
    ) -> None:
        """A brief takes the place of the printed summary."""
        if path := options["brief"]:
            path.write_text(FORMATS[_ending(path)].write(brief()), encoding="utf-8")
            self.stderr.write(printable(f"Wrote {path}"), style_func=str)
        if options["json"]:
            self.write_json(report().model_dump())
        elif options["story"] or not path:
            self.stdout.write(documents.written(report().blocks(), documents.plain))


def _brief_file(name: str) -> Path:
    if _ending(path := Path(name)) not in FORMATS:
        raise ArgumentTypeError(f"give {ENDINGS}. For a PDF, print the HTML from a browser")
    return path


def _ending(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")
