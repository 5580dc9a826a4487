from typing import Any

from django.core.management import CommandError, CommandParser
from django.db import transaction

from summarizer.encoders import DEFAULT_MODEL, EncoderError
from tweetsearch import commands
from tweetsearch.corpus.encoding import jobs, vectors
from tweetsearch.jobs import running
from tweetsearch.jobs.models import Job
from tweetsearch.wording import counted, printable


class Command(commands.Command):
    help = "Get a sentence encoder, and encode the stored tweets with it."

    def add_arguments(self, parser: CommandParser) -> None:
        choice = parser.add_mutually_exclusive_group()
        choice.add_argument(
            "model",
            metavar="MODEL",
            nargs="?",
            help=f"a hub name or a folder; by default the one in use, or else {DEFAULT_MODEL}",
        )
        choice.add_argument(
            "--off", action="store_true", help="delete its vectors, and use the built-in ones"
        )
        parser.add_argument("--json", action="store_true", help="print the result as JSON")

    def handle(self, *, model: str | None, off: bool, json: bool, **options: Any) -> None:
        if off:
            jobs.turn_off()
            result = {"model": None, "revision": None, "encoded": 0}
            said = f"Searches use the {vectors.BUILT_IN}."
        else:
            result = self.encode(model or "")
            said = f"Encoded {counted(result['encoded'], 'new text')} with {result['model']}."
        if json:
            self.write_json(result)
        else:
            self.stdout.write(printable(said))

    def encode(self, model: str) -> Any:
        """Take over from any worker, once the model has loaded."""
        try:
            jobs.load(model)
        except EncoderError as error:
            raise CommandError(str(error)) from error
        with transaction.atomic():  # No worker sees the job before it is claimed.
            jobs.stop()
            running.claim(job := jobs.start(model))
        try:
            with self.progress_bar(jobs.TITLE) as progress:
                running.execute(job, progress)
        except KeyboardInterrupt:
            jobs.stop()
            raise
        if job.state != Job.State.DONE:
            raise CommandError(job.error or "It was stopped. Run it again to go on.")
        return job.result
