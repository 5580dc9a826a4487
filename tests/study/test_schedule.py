from collections import Counter

import pytest
from django.utils import timezone

from tests.study.studies import launched, new_rater
from tweetsearch.study import rating
from tweetsearch.study.models import Pair, Study
from tweetsearch.study.schedule import steps


@pytest.mark.parametrize(("raters", "queries"), [(2, 6), (3, 7), (6, 25)])
def test_sides_are_balanced_within_each_rater_and_each_query(db, raters, queries):
    study = Study.objects.create(launched_at=timezone.now(), seed=3)
    counts = {"matches": 1, "length": 1, "shared": 0}
    Pair.objects.bulk_create(Pair(study=study, number=n, **counts) for n in range(queries))
    schedules = []
    for _ in range(raters):
        rating.invite(study, 1)  # A link that nobody uses.
        schedules.append(steps(new_rater(study)))

    by_query = Counter()
    for schedule in schedules:
        assert abs(sum(2 * step.left - 1 for step in schedule)) == queries % 2
        by_query.update({step.pair: 2 * step.left - 1 for step in schedule})
    assert [abs(excess) for excess in by_query.values()] == [raters % 2] * queries
    assert len({tuple(step.pair for step in schedule) for schedule in schedules}) == raters


def test_checks_are_spread_among_the_queries(coast):
    schedule = steps(new_rater(launched(coast, checks=2)))
    assert [step.number for step in schedule if step.pair.is_check] == [2, 4]
