import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.evaluation.examples import STORM, freeze, lines, only_topic
from tests.samples import collect


@pytest.fixture
def topic(staff_client):
    """The eight storm tweets, frozen with M = 2."""
    collect([*STORM, "A walrus is asleep in the marina"])
    freeze(staff_client)
    return only_topic()


@pytest.fixture
def upload(staff_client):
    def post(*topics, **fields):
        file = SimpleUploadedFile("coast.jsonl", lines(*topics).encode())
        return staff_client.post(reverse("evaluation:upload"), {"file": file} | fields)

    return post


@pytest.fixture
def topic_file(tmp_path):
    def write(name, *topics):
        path = tmp_path / f"{name}.jsonl"
        path.write_text(lines(*topics))
        return path

    return write
