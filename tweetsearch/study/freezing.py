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
from tweetsearch.corpus.encoding import vectors
from tweetsearch.corpus.models import Collection
from tweetsearch.corpus.records import Record
from tweetsearch.jobs import queue
from tweetsearch.jobs.running import Failure, Run, Stopped
from tweetsearch.jobs.visitors import Busy
from tweetsearch.search.computing import Failed
from tweetsearch.search.ownsystems.files import OwnSystem
from tweetsearch.search.searches import Search
from tweetsearch.search.systems import methods, results, without_repeats
from tweetsearch.search.themes.topics import topics
from tweetsearch.study import ownlists, stimuli, systems
from tweetsearch.study.descriptions import COVERAGE, WITH_ENCODER, describe
from tweetsearch.study.models import Pair, Role, Study
from tweetsearch.study.ownlists import Listing
from tweetsearch.study.schedule import shuffled
from tweetsearch.study.stimuli import Lists, Result

POOL = 2
"""A sample is drawn from this many times its size of the collection's topics."""
POOL_SOURCE = "leading phrases from automatic theme labels"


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
    except (Failed, Busy) as error:
        raise Failure(str(error)) from error
    if launch:
        with _writing(run, study, 1, 1):
            _launch(study)


def _make_pairs(run: Run, study: Study, collection: Collection) -> None:
    if not study.queries:
        _sample_queries(study, collection)
    queries = study.queries.splitlines()
    own = {upload.name: upload.load() for upload in study.uploads.filter(name__in=study.systems)}
    study.provenance = _provenance(study, collection)
    for name, system in own.items():
        study.provenance["uploads"][name]["unused"] = system.unused(queries)
    with _writing(run, study, 0, len(queries)):
        study.discard_pairs()
        study.save(update_fields=["queries", "sample", "provenance"])
    for number, query in enumerate(queries, 1):
        pair = Pair(study=study, number=number, query=query)
        lists = _fill(pair, Search(query, [collection]), own)
        with _writing(run, study, number, len(queries)):
            pair.save()
            stimuli.store(pair, lists)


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
    pool = topics(collection, POOL * study.sample_size)
    if not pool:
        raise Failure("The collection is too small to have topics to draw. Paste some queries.")
    drawn = shuffled(pool, study.seed, "queries")[: study.sample_size]
    study.queries = "\n".join(drawn)
    facts = {"source": POOL_SOURCE, "pool": len(pool), "size": len(drawn), "seed": study.seed}
    study.sample = facts | {"queries": drawn}


def _provenance(study: Study, collection: Collection) -> dict[str, Any]:
    options = {name: asdict(each) for name, each in methods().items() if name in study.systems}
    uploads = study.uploads.filter(name__in=study.systems).defer("lists")
    encoder = vectors.used([collection]).encoder
    coverage = f"{COVERAGE}{WITH_ENCODER.format(encoder)}" if encoder else COVERAGE
    return {
        "collection": collection.name,
        "tweets": collection.size,
        "fictional": collection.fictional,
        "version": __version__,
        "analysis": ANALYSIS_VERSION,
        "options": options,
        "texts_once": True,
        "descriptions": {name: describe(each, coverage) for name, each in options.items()},
        "uploads": {each.name: {"file": each.filename, "sha256": each.digest} for each in uploads},
    }


def _fill(pair: Pair, search: Search, own: dict[str, OwnSystem]) -> Lists:
    """Make a pair's lists, and note on the pair what they are like."""
    study, pair.matches = pair.study, search.tweets().count()

    def listing(name: str) -> Listing:
        if name not in own:
            return Listing([*without_repeats(results(name, search, study.list_length, True))])
        return ownlists.listing(study, name, own[name], search) if pair.matches else Listing([])

    found = list(map(listing, study.systems))
    pair.length = min(len(each.tweets) for each in found)  # A longer list would tell them apart.
    pair.remark = ". ".join(each.remark for each in found if each.remark)
    pair.is_faulty = any(each.is_faulty for each in found)
    first, second = ([_post(tweet) for tweet in each.tweets[: pair.length]] for each in found)
    pair.shared = 2 * pair.length - len([*without_repeats(first + second)])

    def result(name: str, tweet: Record) -> Result:
        if not (study.expands(name) and tweet.id):
            return Result(tweet)
        similar = systems.similar(name, search, study.list_length, tweet)
        return Result(tweet, list(map(_post, similar)))

    return [result(study.system, t) for t in first], [result(study.baseline, t) for t in second]


def _post(tweet: Record) -> Record:
    """A retweet is shown as what it copies, whichever system gave it. A text stays as it is."""
    while tweet.id and (inner := tweet.unwrapped()) is not tweet:
        tweet = inner
    return tweet


def _launch(study: Study) -> None:
    if faulty := study.pairs.filter(is_faulty=True):
        raise Failure(" ".join(f"For “{pair.query}”: {pair.remark}." for pair in faulty))
    if not (pairs := list(study.pairs.exclude(length=0))):
        raise Failure("No query has a list from both systems, so there is nothing to compare.")
    study.pairs.filter(length=0).delete()
    study.discard_uploads()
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
