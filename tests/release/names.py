"""The names that outside programs can rely on, each as a line of text."""

import csv
import inspect
import io
import json
import re
from dataclasses import fields, is_dataclass
from importlib import import_module

from django.core.management import call_command, get_commands, load_command_class
from django.test import Client
from django.urls import URLResolver, get_resolver

import summarizer

DOCUMENTED_MODULES = (
    "batch chunks coverage folding lexicon packing phrases pool quality ranking readability rouge "
    "selection spelling summary text tokens turns vectors walk"
).split()
PACKAGES = [
    "summarizer",
    "summarizer.text",
    "tweetsearch.imports.formats",
    "tweetsearch.search.api",
]
NEWS = {"q": "", "a": "fire", "b": "ferry", "collection": "News"}


def offered(files):
    """`files` is the folder of the fixture's exports. This loads and removes tweets."""
    printed("load", files / "news.jsonl", "--collection", "News")
    printed("remove", "--account", "dee")
    for name in ["more.csv", "named.csv", "toots.json"]:
        printed("load", files / name, "--collection", "Shapes", "--day-first")
    client = Client(SERVER_NAME="localhost")
    return {
        *library(),
        *attributes(),
        *commands(),
        *routes(get_resolver()),
        *json_keys(files, client),
        *schema(client),
        *downloads(client),
    }


def library():
    for name in DOCUMENTED_MODULES:
        import_module(f"summarizer.{name}")
        yield f"module summarizer.{name}"
    yield from (f"method {name}" for name in summarizer.METHODS)
    fingerprint = import_module("summarizer.text.versions").fingerprint
    yield from signature("summarizer.text.versions.fingerprint", fingerprint)
    for package in map(import_module, PACKAGES):
        for name in package.__all__:
            yield f"{package.__name__}.{name}"
            value = getattr(package, name)
            if inspect.isfunction(value) or is_dataclass(value) or is_library_class(value):
                yield from signature(f"{package.__name__}.{name}", value)


def is_library_class(value):
    is_ours = inspect.isclass(value) and value.__name__ in summarizer.__all__
    return is_ours and not issubclass(value, Exception)


def attributes():
    tweets = ["The pier is shut", "The pier is open"]
    summary = summarizer.summarize(tweets, size=1)
    (pick,) = summary.picks
    results = [summary, summary.ranking, pick, pick.reasons, pick.tweet, *summary.similar(pick)]
    results += [summarizer.Options(), summarizer.Pool(summarizer.pack_all(summary.tweets))]
    classes = ["Theme", "Themes", "Story", "Phase", "Figure", "Value"]
    for result in [*results, *(getattr(summarizer, name) for name in classes)]:
        kind = result if inspect.isclass(result) else type(result)
        names = [field.name for field in fields(result)] if is_dataclass(result) else []
        for name in {*names, *dir(result)} - {*dir(tuple)} | {*names}:
            if not name.startswith("_"):
                yield f"summarizer.{kind.__name__}.{name}"
    yield from (f"summarizer.Summary.to_frame() {name}" for name in summary.to_frame().columns)


def signature(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        yield f"{name}({parameter.name})"
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
            yield f"{name}({parameter.name}) is argument {place}"


def commands():
    for name, app in get_commands().items():
        if app.startswith("tweetsearch"):
            parser = load_command_class(app, name).create_parser("tweetsearch", name)
            yield f"tweetsearch {name}"
            for action in parser._actions:
                if "SUPPRESS" not in (action.help or ""):
                    yield from (f"tweetsearch {name} {flag}" for flag in action.option_strings)


def routes(resolver, prefix=""):
    for route in resolver.url_patterns:
        path = prefix + re.sub(r"<[\w:]+>", "<>", str(route.pattern))
        if isinstance(route, URLResolver) and path != "admin/":
            yield from routes(route, path)
        elif choice := re.fullmatch(r"\^(.*)\(\?P<>([\w|]+)\)\$", path):
            yield from (f"/{choice[1]}{end}".replace("\\", "") for end in choice[2].split("|"))
        else:
            yield f"/{path}"


def json_keys(files, client):
    tweets = files / "export.jsonl"
    for arguments in [
        ("load", tweets, "--collection", "Names"),
        ("search", "storm"),
        ("summarize", tweets),
        ("search", "", "--collection", "News"),
        ("search", "", "--collection", "News", "--story"),
        ("summarize", files / "news.jsonl", "--story"),
        ("collections",),
        ("imports",),
        ("evaluate", files / "topics.jsonl", "--methods", "lexrank,paper"),
        ("agreement", files / "votes.csv"),
        ("remove", "--account", "nobody"),
    ]:
        yield from keys(f"tweetsearch {arguments[0]} --json ", printed(*arguments))
    for system in printed("evaluate", files / "topics.jsonl"):
        yield f"tweetsearch evaluate --json .{system}"
    search = {"q": "storm", "collection": "Names", "id": "t1"}
    for route in ["search", "similar", "matches", "facets", "collections"]:
        yield from keys(f"/api/{route} ", client.get(f"/api/{route}", search).json())
    posted = client.post("/api/summarize", {"tweets": ["The pier is shut"]}, "application/json")
    yield from keys("/api/summarize ", posted.json())
    yield from keys("/api/search, refused ", client.get("/api/search?q=(").json())
    yield from keys("/health ", client.get("/health").json())
    for route in ["themes", "story", "compare", "facets"]:
        yield from keys(f"/api/{route} ", client.get(f"/api/{route}", NEWS).json())


def schema(client):
    document = client.get("/api/openapi.json").json()
    definitions = document["components"]["schemas"]
    for route, methods in document["paths"].items():
        for operation in methods.values():
            yield from (f"{route}?{each['name']}" for each in operation.get("parameters", []))
            bodies = {"takes": operation.get("requestBody", {}), **operation["responses"]}
            for status, body in bodies.items():
                described = body.get("content", {}).get("application/json", {}).get("schema", {})
                yield from properties(f"{route} schema {status} ", described, definitions)


def properties(path, described, definitions):
    if name := described.get("$ref", "").rpartition("/")[2]:
        # A definition that contains itself is followed once.
        yield from properties(path, definitions[name], definitions | {name: {}})
    for choice in described.get("anyOf", []) + described.get("allOf", []):
        yield from properties(path, choice, definitions)
    if "items" in described:
        yield from properties(f"{path}[]", described["items"], definitions)
    for key, value in described.get("properties", {}).items():
        yield f"{path}.{key}"
        yield from properties(f"{path}.{key}", value, definitions)


def downloads(client):
    def text(route):
        return b"".join(client.get(route, NEWS).streaming_content).decode("utf-8-sig")

    for name in ["search/summary", "search/story", "compare"]:
        yield from keys(f"/{name}.json ", json.loads(text(f"/{name}.json")))
    for line in text("/search/matches.jsonl").splitlines():
        yield from keys("/search/matches.jsonl ", json.loads(line))
    for name in ["search/summary", "search/story", "search/themes", "search/matches", "compare"]:
        header = next(csv.reader(text(f"/{name}.csv").splitlines()))
        yield from (f"/{name}.csv column {column}" for column in header)


def printed(*arguments):
    call_command(*map(str, arguments), "--json", stdout=(output := io.StringIO()))
    return json.loads(output.getvalue())


def keys(path, value):
    if isinstance(value, list):
        for item in value:
            yield from keys(f"{path}[]", item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from keys(f"{path}.{key}", item)
