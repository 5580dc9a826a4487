"""Evaluate a stored set in a job, once for each state of its topics and picks."""

import hashlib
from collections import defaultdict
from statistics import fmean
from typing import Any

from django.db.models import Q

from summarizer import ANALYSIS_VERSION
from tweetsearch import __version__
from tweetsearch.corpus.models import Snapshot
from tweetsearch.evaluation import ownsystems
from tweetsearch.evaluation.freezing import Thawed, scorable
from tweetsearch.evaluation.models import Reference, TopicSet
from tweetsearch.evaluation.results import evaluate
from tweetsearch.evaluation.scoring import Method, all_systems
from tweetsearch.jobs import queue
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import Failure, Run
from tweetsearch.search.systems import SYSTEMS, methods

NOTHING_TO_SCORE = "No topic has a finished reference with two words in a row."


def current(topic_set: TopicSet, *, afresh: bool = False) -> Job | None:
    """The job for the set as it is now, started if need be. None while no reference is finished."""
    finished = Reference.objects.filter(topic__topic_set=topic_set).exclude(finished_at=None)
    if not (references := list(finished.values_list("pk", "finished_at"))):
        return None
    in_set = Q(topics__topic_set=topic_set) | Q(references__topic__topic_set=topic_set)
    in_set |= Q(evaluation_uploads__topic_set=topic_set)
    uploads = list(topic_set.uploads.values_list("pk", "name", "digest"))
    removed = Snapshot.objects.filter(in_set, redacted=True).distinct().count()
    state = repr(
        (references, uploads, removed, __version__, ANALYSIS_VERSION, methods(), [*SYSTEMS])
    )
    key = f"evaluation:{topic_set.pk}:{hashlib.sha256(state.encode()).hexdigest()}"
    job = topic_set.report
    if job is None or job.key != key or (afresh and job.finished):
        discard(topic_set)
        job = queue.submit(score, {"set_id": topic_set.pk}, title="Scoring the topics", key=key)
        TopicSet.objects.filter(pk=topic_set.pk).update(report=job)
    return job


def discard(topic_set: TopicSet) -> None:
    """Delete the set's report, or stop the job that is making it."""
    if job := topic_set.report:
        queue.cancel(job)
        Job.objects.filter(pk=job.pk, state=Job.State.DONE).delete()


def score(run: Run, set_id: int) -> dict[str, Any]:
    """The job's handler. Its result holds figures and names, and nothing of any tweet."""
    topic_set = TopicSet.objects.filter(pk=set_id).first()
    if not topic_set or not (topics := list(scorable(topic_set))):
        raise Failure(NOTHING_TO_SCORE)
    scored, remarks = [thawed.topic for thawed in topics], []
    systems = dict[str, Method](all_systems())
    for upload in topic_set.uploads.all():
        system = upload.load()
        if faults := ownsystems.missing(system, scored):
            remarks.append(f"“{upload}” is left out. {' '.join(faults)}")
        else:
            systems[upload.name] = system
            remarks += [f"“{upload}”: {each}" for each in ownsystems.short_lists(system, scored)]
    return {
        # With one set, its name is of no use: the page reads the mean over sets.
        "results": evaluate({"": scored}, systems, progress=run.progress),
        "remarks": remarks,
        "pairs": _pairs(topics),
        "topics": [
            {
                "pk": thawed.pk,
                "name": thawed.topic.name,
                "references": len(thawed.people),
                "overlap": thawed.topic.overlap,
            }
            for thawed in topics
        ],
    }


def _pairs(topics: list[Thawed]) -> list[dict[str, Any]]:
    """Formula 16 for each pair of people, over the topics that both finished."""
    overlaps = defaultdict(list)
    for thawed in topics:
        for first, second, value in thawed.topic.overlaps():
            overlaps[tuple(sorted([thawed.people[first], thawed.people[second]]))].append(value)
    return [
        {"people": people, "topics": len(values), "overlap": fmean(values)}
        for people, values in sorted(overlaps.items())
    ]
