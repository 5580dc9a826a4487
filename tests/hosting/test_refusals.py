import errno
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.test import Client

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("method", "path", "status"), [("get", "/api/nowhere", 404), ("post", "/api/search", 405)]
)
def test_every_error_of_the_api_is_json(client, method, path, status):
    response = getattr(client, method)(path)
    assert response.status_code == status
    assert response.json()["error"]


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), 503, "disk is full"),
        (OperationalError("database is locked"), 503, "database is not answering"),
        (KeyError("a secret"), 500, "fault is ours"),
    ],
)
def test_a_failure_names_its_kind(error, status, words):
    client = Client(raise_request_exception=False)
    with patch("tweetsearch.corpus.models.Collection.objects.visible_to", side_effect=error):
        page, answer = client.get("/"), client.get("/api/collections")
    assert page.status_code == answer.status_code == status
    assert words in page.text
    assert words in answer.json()["error"]


def test_too_many_files_are_told_the_limit(staff_client):
    files = [SimpleUploadedFile(f"{number}.txt", b"Fog") for number in range(101)]
    refused = staff_client.post("/collections/upload", {"uploads": files})
    assert refused.status_code == 400
    assert "can hold 100 files" in refused.text
