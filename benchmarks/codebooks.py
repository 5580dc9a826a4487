"""Time teaching a codebook and coding all its tweets, against a cached and an uncached summary.

    python -m benchmarks.codebooks CORPUS --folder DIR [--count 100000]

With --memory it only codes them once, and reports the peak. A run that loads the tweets first
has a higher peak, so run it twice.
"""

import os
import random
import re
from typing import Any

from benchmarks import installs
from benchmarks.timing import cpu_seconds, peak_megabytes, report

EXAMPLES = 100
REPEATS = 5


class Teacher:
    """Answers at random on the teaching page of a new codebook."""

    def __init__(self) -> None:
        from django.contrib.auth.models import User
        from django.test import Client

        from tweetsearch.codebooks import editing, starting
        from tweetsearch.codebooks.models import Codebook
        from tweetsearch.corpus.models import Collection

        Codebook.objects.all().delete()
        new = Codebook(collection=Collection.objects.get(), name="timed")
        self.codebook = editing.create(new, starting.from_lines("a\nb\nc\nd\ne"))
        self.client, self.chance = Client(SERVER_NAME="localhost"), random.Random(0)
        self.client.force_login(User.objects.get_or_create(username="timer", is_staff=True)[0])
        self.address = f"/codebooks/{self.codebook.pk}/teach"
        self.page = self.get(self.address)

    def get(self, address: str) -> Any:
        if (response := self.client.get(address)).status_code != 200:
            raise SystemExit(f"{address} answered with status {response.status_code}.")
        return response

    def answer(self) -> None:
        """Press a key, and wait for the next tweet."""
        (tweet,) = re.findall(r'name="tweet" value="(.*?)"', self.page.text)
        code = self.chance.choice(self.codebook.codes)
        self.client.post(self.address, {"tweet": tweet, "code": code.pk})
        self.page = self.get(self.address)

    def code_all(self) -> None:
        assert not self.get("/api/codebook?name=timed").json()["uncoded"]


def measure(teacher: Teacher) -> None:
    from tweetsearch.corpus.finding import recent

    def answered() -> None:
        teacher.answer()
        recent.forget()

    def summary() -> None:
        teacher.get("/search?q=")

    uncached = cpu_seconds(summary, REPEATS, before=installs.forget_results)
    cached = cpu_seconds(summary, 4 * REPEATS)
    teacher.answer()
    step = cpu_seconds(teacher.answer, 4 * REPEATS)
    recoding = cpu_seconds(teacher.code_all, REPEATS, before=answered)
    afresh = cpu_seconds(teacher.code_all, REPEATS, before=installs.forget_results)
    report("A cached summary's page", cached * 1000, "ms")
    report("An answer, and the next tweet's page", step * 1000, "ms")
    report("An uncached summary's page", uncached * 1000, "ms")
    report("Coding every tweet after an answer", recoding * 1000, "ms")
    report("The same with nothing cached, as after an import", afresh * 1000, "ms")
    report("Next tweet / cached summary", step / cached, "×", "at most 3")
    report("Coding every tweet / uncached summary", recoding / uncached, "×", "at most 1")


def main() -> None:
    parser = installs.arguments(__doc__, count=100_000)
    parser.add_argument("--memory", action="store_true")
    args = parser.parse_args()
    os.environ["TWEETSEARCH_INLINE_MATCHES"] = str(args.count)  # There is no worker.
    installs.use_grown(args.corpus, args.folder, args.count)
    teacher = Teacher()
    for _ in range(EXAMPLES):
        teacher.answer()
    print(f"{args.count:,} matches, {EXAMPLES} examples")
    if args.memory:
        teacher.code_all()
        report("Peak memory", peak_megabytes(), "MB", "at most 3,000 for a million")
    else:
        measure(teacher)
    teacher.codebook.delete()


if __name__ == "__main__":
    main()
