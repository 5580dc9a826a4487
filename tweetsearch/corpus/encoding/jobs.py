"""Turn the encoder on and off, and the job that encodes. Only that job loads the model."""

from contextlib import suppress
from datetime import timedelta
from time import monotonic, sleep

from django.db import transaction
from django.utils import timezone
from django.utils.timesince import timeuntil

from summarizer.encoders import DEFAULT_MODEL, EncoderError, Model, load_model
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.encoding import vectors, writing
from tweetsearch.corpus.models import Collection, Encoder, TweetVector
from tweetsearch.corpus.storing import store
from tweetsearch.jobs import queue
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import Failure, Run
from tweetsearch.jobs.visitors import Busy

KEY = "encoder"
TITLE = "Encoding the tweets"


def latest() -> Job | None:
    return Job.objects.filter(key=KEY).order_by("-created_at").first()


def start(model: str = "") -> Job:
    """Have a worker encode with a model: by default the one in use, or else the default one."""
    return queue.submit(encode_tweets, {"name": model}, title=TITLE, key=KEY)


def continue_if_due() -> None:
    """Each worker calls this now and then. After a stop or a failure it waits to be asked."""
    if Encoder.objects.exists() and writing.incomplete().exists() and not _is_importing():
        job = latest()
        if not job or job.state == Job.State.DONE:
            with suppress(Busy):
                start()


def stop() -> None:
    for job in Job.objects.unfinished().filter(key=KEY):
        queue.cancel(job)


@transaction.atomic
def turn_off() -> None:
    """Go back to the built-in vectors, and delete the encoder's."""
    _delete_vectors()
    stop()


def load(name: str) -> Model:
    """The model that `start` would use."""
    if name or not (encoder := Encoder.objects.first()):
        return load_model(name or DEFAULT_MODEL)
    model = load_model(encoder.name, encoder.revision)
    if model.revision != encoder.revision:
        raise EncoderError(
            f"The files in {model.name} have changed since its vectors were made. Put them back, "
            f"or encode all the tweets again with `tweetsearch encoder {model.name}`."
        )
    return model


def encode_tweets(run: Run, name: str) -> dict[str, object]:
    """The job's handler. The model in use is replaced only once the new one has loaded."""
    run.progress(0, 0, "Getting the model")
    try:
        model = load(name)
    except EncoderError as error:
        raise Failure(str(error)) from error
    finally:
        load_model.cache_clear()  # A worker keeps no model between jobs.
    encoding = _Encoding(run, model)
    while collection := writing.incomplete().first():
        with suppress(Collection.DoesNotExist):  # It was deleted meanwhile.
            encoding.encode(collection)
    return {"model": model.name, "revision": model.revision, "encoded": encoding.texts}


class _Encoding:
    """One run's work. Each transaction reports progress, which fails if the job was stopped."""

    def __init__(self, run: Run, model: Model) -> None:
        self._run, self._model = run, model
        self.texts = 0
        """How many the model was given."""
        self._tweets, self._seconds = 0, 0.0  # For its speed.
        self._done = self._left = 0
        with transaction.atomic():
            if not Encoder.objects.filter(name=model.name, revision=model.revision).exists():
                _delete_vectors()
            run.progress(0, 0, TITLE)
            self._encoder, _ = Encoder.objects.get_or_create(
                name=model.name, revision=model.revision
            )

    def encode(self, collection: Collection) -> None:
        self._done = TweetVector.objects.count()
        self._left = sum(writing.waiting(each).count() for each in writing.incomplete())
        self._wait_for_imports()
        self._progress()
        ids = writing.waiting(collection).primary_keys()
        for start in range(0, len(ids), writing.BATCH_SIZE):
            self._wait_for_imports()
            self._encode_batch(collection, ids[start : start + writing.BATCH_SIZE].tolist())
        if not len(ids) and not collection.loading:
            with store.locked(collection):
                self._progress()
                writing.mark_complete(collection, self._encoder)

    def _encode_batch(self, collection: Collection, ids: list[int]) -> None:
        started = monotonic()

        def count(texts: int) -> None:
            self.texts += texts
            self._tweets += len(ids)
            self._seconds += monotonic() - started
            self._done, self._left = self._done + len(ids), max(0, self._left - len(ids))
            self._progress()

        writing.encode_batch(collection, ids, self._encoder, self._model, count)

    def _wait_for_imports(self) -> None:
        """The model would take every core from them."""
        while _is_importing():
            self._progress("Waiting for an import to end")
            sleep(1)

    def _progress(self, note: str = "") -> None:
        total = self._done + self._left
        status = f"Encoded {self._done:,} of {total:,} tweets"
        if self._tweets:
            status += f", {_time_left(self._left * self._seconds / self._tweets)} left"
        self._run.progress(self._done, total, note or status)


def _time_left(seconds: float) -> str:
    now = timezone.now()
    if seconds < 60:
        return "under a minute"
    return f"about {timeuntil(now + timedelta(seconds=seconds + 30), now)}"


def _is_importing() -> bool:
    return Collection.objects.filter(loading_until__gt=timezone.now()).exists()


def _delete_vectors() -> None:
    list(Collection.objects.select_for_update(no_key=True).order_by("pk"))
    backend().lock(vectors.LOCK)
    TweetVector.objects.all().delete()
    Encoder.objects.all().delete()
