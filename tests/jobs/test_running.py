from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone

from tests.samples import run_jobs
from tests.services import eventually
from tweetsearch.jobs import moved, queue, running, tasks
from tweetsearch.jobs.models import Job
from tweetsearch.jobs.running import Failure, Run, Stopped

pytestmark = pytest.mark.django_db


def double(run, number):
    run.progress(1, 2, "Half way")
    if number < 0:
        raise Failure("The number is negative.")
    return 2 * number


def outlast_the_lease(run):
    """How long after its long transaction the heartbeat's next lease runs out, in seconds."""
    with transaction.atomic():
        run.progress(1, 2)
        stale = run.owned().get().lease_until
        eventually(lambda: timezone.now() > stale)
        ended = timezone.now()
    renewed = eventually(run.owned().exclude(lease_until=stale).first)
    return (renewed.lease_until - ended).total_seconds()


def submit(number=2, **options):
    return queue.submit(double, {"number": number}, title="Doubling", **options)


def go_silent():
    Job.objects.update(lease_until=timezone.now() - timedelta(seconds=1))


def test_a_job_runs_once_however_often_it_is_delivered():
    job = submit()
    for _ in range(2):
        tasks.run_job(str(job.pk))
    job.refresh_from_db()
    assert (job.state, job.result, job.attempts, job.note) == ("done", 4, 1, "Half way")


@pytest.mark.parametrize(("number", "error"), [(-1, "negative"), (None, "Unexpected TypeError")])
def test_a_failure_is_recorded(number, error):
    job = queue.run_here(double, {"number": number}, title="Doubling")
    assert job.state == "failed"
    assert error in job.error


@pytest.mark.parametrize(("now", "result"), [(f"{__name__}.double", 4), (None, None)])
def test_a_stored_job_outlives_its_handlers_path(monkeypatch, now, result):
    monkeypatch.setitem(moved.MOVED, "long.gone.twice", now)
    job = submit()
    Job.objects.update(handler="long.gone.twice")
    run_jobs()
    job.refresh_from_db()
    assert (job.state, job.result) == ("done", result)


def test_one_key_is_one_job_until_it_ends():
    first = submit(key="same")
    assert submit(key="same") == first
    run_jobs()
    assert submit(key="same") != first


def test_only_one_of_two_workers_claims_a_job():
    job = submit()
    twin = Job.objects.get()
    assert (running.claim(job), running.claim(twin)) == (True, False)


def test_a_silent_worker_loses_its_job_and_can_change_nothing():
    job = submit()
    running.claim(job)
    assert not Job.objects.due()
    go_silent()
    assert running.claim(Job.objects.get())
    with pytest.raises(Stopped):
        Run(job).progress(1, 2)
    running.execute(job)
    assert (job.state, job.attempts) == ("running", 2)


@pytest.mark.django_db(transaction=True)
def test_a_renewal_that_had_to_wait_gives_a_whole_lease(settings):
    settings.JOB_LEASE = timedelta(seconds=1)
    assert queue.run_here(outlast_the_lease, {}, title="Dawdling").result >= 1


def test_a_job_that_keeps_killing_workers_fails_visibly():
    submit()
    while running.claim(Job.objects.get()):
        go_silent()
    job = Job.objects.get()
    assert (job.state, job.attempts) == ("failed", running.MAX_ATTEMPTS)
    assert "interrupted" in job.error


def test_a_cancelled_job_stops_at_its_next_report():
    job = submit()
    running.claim(job)
    queue.cancel(job)
    running.execute(job)
    assert (job.state, job.result) == ("cancelled", None)


def test_the_progress_bar(client):
    job = submit()
    assert "Waiting for a worker" in client.get(f"/jobs/{job.pk}").text
    running.claim(job)
    Run(job).progress(3, 10, "Counting")
    assert 'value="3" max="10"' in client.get(f"/jobs/{job.pk}").text


def test_old_searches_are_forgotten_but_imports_are_not():
    kept = submit()
    submit(lane=Job.Lane.INTERACTIVE)
    run_jobs()
    Job.objects.update(finished_at=timezone.now() - timedelta(days=1))
    tasks.forget_old_jobs()
    assert Job.objects.get() == kept
