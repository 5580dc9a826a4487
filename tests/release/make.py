"""Make `1604a46.zip` and `1604a46.txt`: what that release stored, and the names that it offered.

This is written against the release, so run it in a checkout of that commit:

    cd RELEASE && PYTHONPATH=. .venv/bin/python THIS_FILE

The files of `1d420d5` were made in the same way, by this script as it stood in `1604a46`.
The tweets, votes and picks are all fictional.
"""

import io
import json
import os
import shutil
import tempfile
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from unittest.mock import patch

import django

HERE, OUT = Path(__file__).parent, Path(tempfile.mkdtemp())
os.environ["TWEETSEARCH_DATA_DIR"] = str(OUT / "data")
os.environ["DJANGO_SETTINGS_MODULE"] = "tweetsearch.settings"
django.setup()

import names
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.utils import timezone

import summarizer
from tests.evaluation import examples
from tests.installs import PASSWORD
from tests.samples import retweet, run_jobs, tweet
from tests.study import studies
from tweetsearch.corpus.models import Collection
from tweetsearch.imports import changes
from tweetsearch.imports.models import Import
from tweetsearch.jobs import running
from tweetsearch.jobs.models import Job
from tweetsearch.study import freezing
from tweetsearch.study.models import Study

staff = Client(SERVER_NAME="localhost")


def command(*arguments):
    call_command(*map(str, arguments), stdout=(printed := io.StringIO()))
    return printed.getvalue()


def load(collection, name, text, *flags):
    (OUT / name).write_text(text)
    command("load", OUT / name, "--collection", collection, *flags)


def table(*rows):
    return "".join(f"{row}\n" for row in ["id,author,text", *rows])


def save(name, address):
    (OUT / name).write_bytes(b"".join(staff.get(address).streaming_content))


def tweets():
    coast = studies.coast_tweets()
    coast += [retweet(40, coast[0]), tweet(41, "嵐で港が閉鎖 🌊 #storm", lang="ja", retweets=3)]
    coast += [retweet(42, tweet(99, "The storm took the chapel roof", followers=70))]
    load("Coast", "coast.jsonl", "".join(json.dumps(each.as_json()) + "\n" for each in coast))
    more = ["t1,user1,The storm closes the harbour road until Friday morning", "t50,late,Calm now"]
    load("Coast", "more.csv", table(*more, "t51,late,"))
    load("Notes", "notes.txt", "The storm woke the whole street\nOur fence is in the sea\n")
    command("collections", "Notes", "--sign-in-only")


def study_and_topics():
    study = studies.launched(Collection.objects.get(name="Coast"))
    for choices in ("ssbt", "sbbs"):
        studies.vote(study, choices)
    examples.freeze(staff, name="Storms", collection=study.collection_id)
    topic = examples.only_topic()
    for name, remarks in {"Ada": studies.REMARKS[:2], "Bo": studies.REMARKS[1:3]}.items():
        examples.annotate(staff, topic, name, [f"The storm {remark}" for remark in remarks])
    command("remove", "--account", "user8")


def own_systems():
    coast = Collection.objects.get(name="Coast")
    own = {"name": "Own", "queries": "storm\nferry", "list_length": 2, "baseline": "newest"}
    study = Study.objects.create(pk=9, collection=coast, **own)
    studies.upload(staff, study, "Mine", {"storm": ["t2", "t1"], "ferry": ["t9", "t10"]})
    studies.launch(staff, study)
    studies.vote(study, "sb")
    save("own-stimuli.json", "/studies/9/stimuli.json")
    line = json.dumps({"topic": "storm", "texts": ["The storm closes the harbour road"]})
    lists = SimpleUploadedFile("lists.jsonl", line.encode())
    assert staff.post("/evaluation/1/system", {"name": "Writer", "file": lists}).status_code == 302


def news():
    """Enough for two themes and a figure. The guard of the names loads it."""
    places = ["harbour", "quay", "dock", "waterfront", "port"]
    texts = [
        f"{dead} dead in warehouse fire at the {place}, {source} say"
        for dead in (13, 27)
        for source in ("police", "officials", "firefighters", "reports")
        for place in places
    ]
    texts += [
        f"Island ferry cancelled until {day}, tickets stay valid says the {place} office #ferry"
        for day in ("Monday", "Tuesday", "Thursday", "Friday", "Sunday", "tomorrow")
        for place in places
    ]
    records = [tweet(100 + 20 * number, text) for number, text in enumerate(texts)]
    (OUT / "news.jsonl").write_text("".join(json.dumps(each.as_json()) + "\n" for each in records))


def status(number, acct, text, **fields):
    name, _, server = acct.partition("@")
    return {
        "id": str(number),
        "uri": f"https://{server or 'm.example'}/users/{name}/statuses/{number}",
        "url": f"https://{server or 'm.example'}/@{name}/{number}",
        "created_at": "2024-03-12T06:00:00Z",
        "content": f"<p>{text}</p>",
        "reblogs_count": 0,
        "account": {"acct": acct, "url": f"https://{server or 'm.example'}/@{name}"},
    } | fields


def hidden_collections():
    """Kept columns, a folder, Mastodon's API, and tables without ids, with removals."""
    rows = "id,text,Route name\nr1,Late again,North Isle\nr2,On time,South Isle\n"
    load("Routes", "routes.csv", rows, "--keep", "Route name")
    (OUT / "folder").mkdir()
    for day in ("monday", "tuesday"):
        (OUT / "folder" / f"{day}.csv").write_text(table(f"{day}1,keeper,Fog on {day}"))
    command("load", OUT / "folder", "--collection", "Folder")
    first = 112000000000000001
    statuses = [
        status(first, "ann", "The lifeboat is out"),
        status(first + 1, "bo@far.example", "Is the crew safe?", in_reply_to_id=str(first)),
        status(first + 2, "cy", "", reblog=status(first, "ann", "The lifeboat is out")),
        status(first + 3, "dee", "I watch from the cliff"),
    ]
    load("Toots", "toots.json", json.dumps(statuses))
    command("remove", "--account", "dee")
    rows = [
        "who,text,date",
        "eve,My neighbour at number nine has left the door open,03/04/2024 10:00",
        "fay,The cafÃ© by the slip is shut and I am alone in it,03/04/2024 11:00",
        "gus,I took the boat out without asking the owner,05/04/2024 12:00",
        "hal,The crÃ¨che on Pier Road reopens on Monday,05/04/2024 13:00",
        "ida,Sandbags are free at the depot,06/04/2024 14:00",
    ]
    load("Plain", "plain.csv", "\n".join(rows), "--day-first")
    for line in command("export", "--collection", "Plain").splitlines()[:2]:
        command("remove", f"--tweet={json.loads(line)['id']}")
    load("Named", "named.csv", "\n".join(["author,text,date", rows[3], rows[5]]), "--day-first")
    command("remove", "--account", "gus")
    for name in ("Routes", "Folder", "Toots", "Plain", "Named"):
        command("collections", name, "--sign-in-only")
        (OUT / f"{name.lower()}.jsonl").write_text(command("export", "--collection", name))


def exports():
    (OUT / "export.jsonl").write_text(command("export", "--collection", "Coast"))
    (OUT / "notes.jsonl").write_text(command("export", "--collection", "Notes"))
    save("matches.csv", "/search/matches.csv?collection=Coast")
    save("votes.csv", "/studies/1/votes.csv")
    save("stimuli.json", "/studies/1/stimuli.json")
    save("topics.jsonl", "/evaluation/1/topics.jsonl")
    scores = command("evaluate", OUT / "topics.jsonl", "--methods", "paper", "--json")
    (OUT / "scores.json").write_text(scores)
    inputs = [summarizer.Tweet(r.id, r.text, r.author, r.followers) for r in studies.coast_tweets()]
    packed = summarizer.pack_all(inputs)
    ranking = summarizer.rank(packed, summarizer.METHODS["paper"], size=4)
    found = {"picks": ranking.picks.tolist(), "scores": ranking.scores.tolist()}
    stored = {"tweets": list(map(asdict, inputs)), "packed": [each.hex() for each in packed]}
    (OUT / "packed.json").write_text(json.dumps(stored | found))


def killed_after_one_batch(done, total, note):
    if note.startswith("20 "):
        raise SystemExit


def unfinished_jobs():
    """One for each handler. The import is half done, and its worker has gone silent."""
    for name in ("Undone", "Deleted", "Pruned"):
        load(name, f"{name}.csv", table(f"{name}1,{name},A gull", f"{name}2,other,A tern"))
    run_jobs()
    rows = table(*(f"h{number},tide,High water number {number}" for number in range(30)))
    upload = {"uploads": SimpleUploadedFile("tides.csv", rows.encode()), "collection": "Tides"}
    staff.post("/collections/upload", upload)
    running.claim(job := Job.objects.oldest_due())
    with patch("tweetsearch.imports.batching.BATCH_SIZE", 10), suppress(SystemExit):
        running.execute(job, killed_after_one_batch)
    Job.objects.filter(pk=job.pk).update(lease_until=timezone.now())
    assert Collection.objects.get(name="Tides").tweet_set.count() == 10

    changes.submit_undo(Import.objects.get(collection__name="Undone"))
    changes.submit_deletion(Collection.objects.get(name="Deleted"))
    changes.submit_removal("account", "Pruned", None)
    coast = Collection.objects.get(name="Coast")
    second = Study.objects.create(
        pk=2, name="Second", collection=coast, queries="ferry", list_length=3
    )
    freezing.start(second, launch=True)
    staff.get("/evaluation/1/report")
    with patch("django.conf.settings.INLINE_MATCHES", 2):
        staff.get("/search?q=walrus&collection=Coast")
        for route in ("/search/themes", "/search/facets", "/search", "/compare"):
            asked = {"q": "comet", "a": "storm", "b": "ferry", "view": "story"}
            Client(SERVER_NAME="localhost").get(route, asked | {"collection": "Coast"})
    assert len({job.handler for job in Job.objects.unfinished()}) == 7


command("migrate")
staff.force_login(User.objects.create_superuser("admin", password=PASSWORD))
tweets()
study_and_topics()
own_systems()
news()
exports()
unfinished_jobs()
hidden_collections()
command("backup", OUT / "backup")
connection.close()
(OUT / "data" / "secret_key").unlink()
shutil.make_archive(str(HERE / "1604a46"), "zip", OUT)
(HERE / "1604a46.txt").write_text("".join(f"{name}\n" for name in sorted(names.offered(OUT))))
shutil.rmtree(OUT)
