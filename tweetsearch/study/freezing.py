"""The job that makes a study's lists: for the preview, and for the last time at launch."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from itertools import cycle, islice
from typing import Any

from django.db import transaction
from django.utils import timezone

from summarizer import ANALYSIS_VERSION
from tweetsearch import __version__
from tweetsearch.corpus.models import Collection
from tweetsearch.jobs import queue
from tweetsearch.jobs.running import Failure, Run, Stopped
from tweetsearch.search.computing import Failed
from tweetsearch.search.searches import Search
from tweetsearch.search.systems import methods, results
from tweetsearch.search.trending import trending
from tweetsearch.study import stimuli, systems
from tweetsearch.study.models import Pair, Role, Study
from tweetsearch.study.schedule import shuffled
from tweetsearch.study.stimuli import Lists, Result

POOL = 2
"""A sample is drawn from this many times its size of the strongest trending terms."""


def start(study: Study, *, launch: bool) -> None:
    """Queue the job for a locked draft, in place of any that it has."""
    stop(study)
    title = "Freezing the lists" if launch else "Making the preview"
    study.job = queue.submit(freeze, {"study_id": study.pk, "launch": launch}, title=title)
    study.save(update_fields=["job"])


def stop(study: Study) -> None:
    if study.job:
        queue.cancel(study.job)


def freeze(run: Run, study_id: int, launch: bool) -> None:
    """The job's handler. After an interruption it starts over, and finds its summaries cached."""
    study = Study.objects.filter(pk=study_id, launched_at=None).first()
    if not study:
        return
    if not study.collection:
        raise Failure("The study’s collection has been deleted. Choose another.")
    try:
        _make_pairs(run, study, study.collection)
    except (Failed, queue.Busy) as error:
        raise Failure(str(error)) from error
    if launch:
        with _writing(run, study, 1, 1):
            _launch(study)


def _make_pairs(run: Run, study: Study, collection: Collection) -> None:
    if not study.queries:
        _sample_queries(study, collection)
    queries = study.queries.splitlines()
    study.provenance = _provenance(study, collection)
    with _writing(run, study, 0, len(queries)):
        study.discard_pairs()
        study.save(update_fields=["queries", "sampled_from", "provenance"])
    for number, query in enumerate(queries, 1):
        search = Search(query, [collection])
        lists, matches = _lists(study, search), search.tweets().count()
        ours, theirs = ({result.tweet.unwrapped().id for result in each} for each in lists)
        counts = {"matches": matches, "length": len(lists[0]), "shared": len(ours & theirs)}
        with _writing(run, study, number, len(queries)):
            stimuli.store(study.pairs.create(number=number, query=query, **counts), lists)


@contextmanager
def _writing(run: Run, study: Study, done: int, total: int) -> Iterator[None]:
    """A transaction that does not happen if the study has since been edited or deleted."""
    with transaction.atomic():
        try:
            study.locked()  # Before the job's row, as in the views, or the two could deadlock.
        except Study.DoesNotExist:
            raise Stopped from None
        run.progress(done, total, f"{run.job.title}: {done} of {total}")
        yield


def _sample_queries(study: Study, collection: Collection) -> None:
    pool = trending(collection)[: POOL * study.sample_size]
    if not pool:
        raise Failure("The collection is too small to have trending terms. Paste some queries.")
    study.queries = "\n".join(shuffled(pool, study.seed, "queries")[: study.sample_size])
    study.sampled_from = len(pool)


def _provenance(study: Study, collection: Collection) -> dict[str, Any]:
    return {
        "collection": collection.name,
        "tweets": collection.size,
        "fictional": collection.fictional,
        "version": __version__,
        "analysis": ANALYSIS_VERSION,
        "options": {
            name: asdict(each) for name, each in methods().items() if name in study.systems
        },
    }


def _lists(study: Study, search: Search) -> Lists:
    size = study.list_length
    found = {system: results(system, search, size) for system in study.systems}
    length = min(map(len, found.values()))  # A longer list would tell the systems apart.

    def shown(system: str) -> list[Result]:
        if not study.expands(system):
            return [Result(tweet) for tweet in found[system][:length]]
        return [
            Result(tweet, systems.similar(system, search, size, tweet))
            for tweet in found[system][:length]
        ]

    return shown(study.system), shown(study.baseline)


def _launch(study: Study) -> None:
    if not (pairs := list(study.pairs.exclude(length=0))):
        raise Failure("None of the queries matches a tweet, so there is nothing to compare.")
    study.pairs.filter(length=0).delete()
    models = islice(cycle(shuffled(pairs, study.seed, "checks")), study.checks)
    for number, model in enumerate(models, pairs[-1].number + 1):
        _add_check(number, model)
    study.digest = stimuli.digest(stimuli.as_json(study))
    study.launched_at = timezone.now()
    study.save(update_fields=["digest", "launched_at"])


def _add_check(number: int, model: Pair) -> None:
    """A check has one list on both sides, so that the answer it asks for favours no system."""
    results = stimuli.load([model])[0][Role.BASELINE]
    counts = {"matches": model.matches, "length": model.length, "shared": model.length}
    check = model.study.pairs.create(number=number, query=model.query, is_check=True, **counts)
    stimuli.store(check, (results, results))
