"""The encoder in real processes: with a stand-in for its package, and with the real model."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from summarizer.encoders import DEFAULT_MODEL
from tests.hosting.conftest import QUICK_LEASE, write_tweets
from tests.installs import get
from tests.services import eventually
from tests.summarizer.encoders import bilingual
from tweetsearch.corpus.encoding.writing import BATCH_SIZE

STAND_IN = """
import os, pathlib, time
from tests.summarizer.encoders import FakeEncoder

class SentenceTransformer:
    def __init__(self, name, **options):
        self.folder = pathlib.Path(name)

    def encode(self, texts, **options):
        path = self.folder / ".log"
        while (self.folder / ".hold").exists() and path.read_text().count("\\n") > 1:
            time.sleep(0.05)
        with path.open("a") as log:
            print(os.getpid(), len(texts), file=log)
        return FakeEncoder(8).encode(texts)
"""


def count(install, table):
    (path,) = install.folder.glob("*.sqlite3")
    with closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def with_package(install, folder, source):
    (folder / "sentence_transformers.py").write_text(source)
    root = Path(__file__).parents[3]
    install.environment |= QUICK_LEASE | {"PYTHONPATH": f"{folder}:{root}"}


def vectors_used(site):
    return json.load(get(f"{site.url}/search/summary.json?q=&collection=Storm"))["vectors"]


def test_a_worker_goes_on_after_a_kill_and_a_backup_has_the_vectors(install, migrated, tmp_path):
    with_package(install, tmp_path, STAND_IN)
    (model := tmp_path / "model").mkdir()
    for name in ".hold", ".log":
        (model / name).touch()
    install.json("load", write_tweets(tmp_path / "a.jsonl", 700), "--collection", "Storm")
    doomed = install.start("encoder", model)
    eventually(lambda: count(install, "corpus_tweetvector") == BATCH_SIZE)
    doomed.kill()
    site = install.serve()
    assert "built-in" in vectors_used(site)
    (model / ".hold").unlink()
    eventually(lambda: vectors_used(site).startswith("model (revision"))

    install.json("load", write_tweets(tmp_path / "b.jsonl", 50, 700), "--collection", "Storm")
    eventually(lambda: vectors_used(site).startswith("model (revision"))
    calls = [tuple(map(int, line.split())) for line in (model / ".log").read_text().splitlines()]
    assert sum(texts for _, texts in calls if texts > 1) == count(install, "corpus_vector")
    worker = min(child.pid for child in site.children())
    assert {pid for pid, _ in calls} == {doomed.pid, worker}

    install.run("backup", tmp_path / "backup", check=True)
    with migrated.copy(tmp_path / "restored") as restored:  # It has no model, and needs none.
        restored.run("restore", tmp_path / "backup", check=True)
        assert vectors_used(restored.serve()) == vectors_used(site)


def test_a_missing_extra_gets_a_message(install, tmp_path):
    with_package(install, tmp_path, "raise ImportError")
    done = install.run("encoder")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(r".*needs the optional extra.*make encoder.*\n", done.stderr)


@pytest.mark.encoder
def test_the_real_model_makes_one_theme_of_a_subject_in_two_languages(install, tmp_path):
    rows = bilingual(each=30)
    path = tmp_path / "storm.csv"
    path.write_text("lang,text\n" + "".join(f'{lang},"{text}"\n' for _, lang, text in rows))
    install.json("load", path, "--collection", "Storm")
    printed = install.json("encoder")
    assert (printed["model"], printed["encoded"]) == (DEFAULT_MODEL, len(rows))
    site = install.serve()
    assert vectors_used(site).startswith(DEFAULT_MODEL)
    themes = json.load(get(f"{site.url}/api/themes?q=&collection=Storm"))["themes"]
    assert [theme["size"] for theme in themes] == pytest.approx([60, 60], abs=5)
