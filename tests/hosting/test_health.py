from datetime import timedelta

import pytest
from django.utils import timezone

from tweetsearch.jobs.models import Job

pytestmark = pytest.mark.django_db


def test_an_idle_site_has_no_wait(client):
    assert client.get("/health").json() == {"database": "up", "waiting_jobs": 0, "longest_wait": 0}


def test_only_jobs_that_nobody_runs_are_waiting(client):
    now, hour = timezone.now(), timedelta(hours=1)
    for key, age, fields in [
        ("queued", 1, {}),
        ("abandoned", 2, {"state": "running", "lease_until": now - hour}),
        ("running", 3, {"state": "running", "lease_until": now + hour}),
        ("done", 4, {"state": "done", "finished_at": now}),
    ]:
        Job.objects.create(key=key, **fields)
        Job.objects.filter(key=key).update(created_at=now - age * hour)
    health = client.get("/health").json()
    assert health["waiting_jobs"] == 2
    assert timedelta(seconds=health["longest_wait"]) // hour == 2
