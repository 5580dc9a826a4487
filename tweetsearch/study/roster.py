"""How far each rater has got."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

from tweetsearch.study.models import Rater, Study, Vote


@dataclass(frozen=True)
class Progress:
    rater: Rater
    steps: int
    answered: int
    skipped: int
    checks_seen: int
    checks_passed: int
    median_seconds: float | None

    @property
    def status(self) -> str:
        if self.rater.withdrawn_at:
            return "withdrew"
        if self.rater.declined_at:
            return "declined"
        if not self.rater.consented_at:
            return "not started"
        return "finished" if self.answered == self.steps else "started"


def roster(study: Study) -> list[Progress]:
    steps = study.pairs.count()
    choices, checks, times = defaultdict(list), defaultdict(list), defaultdict(list)
    votes = Vote.objects.filter(pair__study=study)
    for rater, choice, is_check, seconds in votes.values_list(
        "rater", "choice", "pair__is_check", "seconds"
    ):
        if is_check:
            checks[rater].append(choice)
        else:
            choices[rater].append(choice)
            times[rater].append(seconds)
    return [
        Progress(
            rater=rater,
            steps=steps,
            answered=len(choices[rater.pk]) + len(checks[rater.pk]),
            skipped=choices[rater.pk].count(Vote.Choice.SKIP),
            checks_seen=len(checks[rater.pk]),
            checks_passed=checks[rater.pk].count(Vote.Choice.SYSTEM),
            median_seconds=round(median(times[rater.pk]), 1) if times[rater.pk] else None,
        )
        for rater in study.raters.all()
    ]
