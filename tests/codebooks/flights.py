"""Fictional tweets to two airlines, and what people do with a codebook of them."""

import random

from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.samples import tweet
from tweetsearch.codebooks.models import Check, Codebook, Invitation

HTMX = {"HX-Request": "true"}
WORDS = {
    "bags": "bag luggage suitcase lost carousel missing baggage claim",
    "delays": "late delayed waiting hours gate runway stuck connection",
    "praise": "thanks wonderful lovely crew smooth friendly great kind",
}
CODE_OF = {word: code for code, words in WORDS.items() for word in words.split()}


def flights(start=0, sizes=(60, 40, 20)):
    """No two have one text. `label` is the right code, and every third is to Tern."""
    chance, texts = random.Random(start), {}
    for code, size in zip(WORDS, sizes, strict=True):
        wanted = len(texts) + size
        while len(texts) < wanted:
            texts[" ".join(chance.sample(WORDS[code].split(), 4))] = code
    return [
        tweet(n, text, extra={"label": code, "airline": "Skua" if n % 3 else "Tern"})
        for n, (text, code) in enumerate(texts.items(), start)
    ]


def truth(text):
    return CODE_OF[text.split()[-1]]


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def said(response):
    return " ".join(soup(response).get_text(" ").split())


def start(client, way="words", q="", collection="Coast", **fields):
    """Send the form that starts a codebook, and return the newest codebook."""
    fields = {"name": "Topic", "codes": "bags\ndelays\npraise"} | fields
    place = {"from": way, "q": q, "collection": collection}
    response = client.post("/codebooks/new", fields, query_params=place)
    assert response.status_code == 302, said(response)
    return Codebook.objects.last()


def load_codes(client, codebook, rows):
    """Upload (id, code) pairs or a file's text, and return what the page then says."""
    if not isinstance(rows, str):
        rows = "id,code\n" + "".join(f"{tweet_id},{code}\n" for tweet_id, code in rows)
    file = SimpleUploadedFile("codes.csv", rows.encode())
    return said(client.post(f"/codebooks/{codebook.pk}/corrections", {"file": file}, follow=True))


def shares(client, name="Topic", **parameters):
    response = client.get("/api/codebook", {"name": name, **parameters})
    assert response.status_code == 200, response.content
    return response.json()


def sizes(client, name="Topic", **parameters):
    return {code["name"]: code["size"] for code in shares(client, name, **parameters)["codes"]}


def matching(client, query, **parameters):
    """The ids of a query's matches."""
    response = client.get("/search/matches.txt", {"q": query, **parameters})
    assert response.status_code == 200, said(response)
    return set(b"".join(response.streaming_content).decode().split())


def press(client, address, label):
    """Press the button of a coding page that starts with this label. Return the tweet's text."""
    form = soup(client.get(address)).select_one("form.coding")
    text = form.select_one(".text")
    label = label(text.get_text()) if callable(label) else label
    for button in form.select("button"):
        button.kbd.extract()
    button = next(each for each in form.select("button") if each.get_text().startswith(label))
    fields = {field["name"]: field["value"] for field in form.select("input")}
    assert client.post(address, fields | {button["name"]: button["value"]}).status_code == 302
    return text and text.get_text()


def draw(client, codebook, size=40, **search):
    response = client.post(f"/codebooks/{codebook.pk}/checks", {"size": size}, query_params=search)
    assert response.status_code == 302
    return Check.objects.last()


def invite(client, check, name="Ann"):
    client.post(f"/codebooks/checks/{check.pk}/coders", {"name": name})
    return Invitation.objects.get(to=check, name=name).get_absolute_url()


def answer_all(client, check, link, judge=truth):
    codes = {code.name: code.pk for code in check.codebook.code_set.all()}
    for item in check.sample():
        client.post(link, {"tweet": item.pk, "code": codes[judge(item.text)]})
