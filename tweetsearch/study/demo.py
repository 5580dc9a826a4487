"""The short open study that a new install has, for anyone to try."""

from tweetsearch.corpus.models import Collection
from tweetsearch.jobs import queue
from tweetsearch.study.freezing import freeze
from tweetsearch.study.models import Study

# The newest tweets under these hashtags tell how the story ended, so there are close calls.
# If the summary won every vote, there would be no kappa to show.
QUERIES = ("storm", "walrus", "#TramStrike", "#CometWatch", "#OrrinsayFerry", "#SaltingsWreck")
CONSENT = """\
This is a demo, and its tweets are fictional. You will see a few pairs of search results, and \
choose the list that tells you more.

Your choices, and how long each took, appear under a number in a report that anyone can read. \
Your name and IP address are not stored. You can withdraw and have your choices deleted."""


def create(collection: Collection) -> Study:
    """Make the demo study on the demo corpus, and launch it in this thread."""
    study = Study.objects.create(
        name="Demo study",
        collection=collection,
        queries="\n".join(QUERIES),
        list_length=4,
        seed=1,
        consent=CONSENT,
        is_demo=True,
    )
    arguments = {"study_id": study.pk, "launch": True}
    job = queue.run_here(freeze, arguments, title="Freezing the lists")
    Study.objects.filter(pk=study.pk).update(job=job)
    study.refresh_from_db()
    return study


def find() -> Study | None:
    """The demo, while anyone may enter it at `join_url` and read it at `report_url`."""
    launched = Study.objects.filter(is_demo=True, launched_at__isnull=False, closed_at=None)
    return launched.filter(collection__public=True).order_by("pk").last()
