"""A study with simulated votes and no tweets, for testing and timing its report."""

import random

from django.utils import timezone

from tweetsearch.study import rating, schedule
from tweetsearch.study.models import Pair, Study, Vote


def simulated_study(raters, queries):
    made = {"collection": "Simulated", "tweets": 0, "fictional": True, "version": "", "options": {}}
    study = Study.objects.create(name="Simulated", launched_at=timezone.now(), provenance=made)
    pairs = Pair.objects.bulk_create(
        Pair(study=study, number=number, query=f"query {number}", matches=99, length=10, shared=0)
        for number in range(1, queries + 1)
    )
    chance = random.Random(0)
    odds = {pair: chance.betavariate(0.8, 0.5) for pair in pairs}
    for rater in rating.invite(study, raters):
        rating.consent(rater)
        votes = []
        for step in schedule.steps(rater):
            weights = odds[step.pair], 1 - odds[step.pair], 0.1
            (choice,) = chance.choices(["system", "baseline", "tie"], weights)
            place = {"pair": step.pair, "left": step.left, "step": step.number}
            votes.append(Vote(rater=rater, choice=choice, seconds=8, **place))
        Vote.objects.bulk_create(votes)
    return study
