"""The names that outside programs can rely on, each as a line of text."""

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


def offered(files):
    """`files` is the folder of the fixture's exports. This loads and removes tweets."""
    return {*library(), *commands(), *routes(get_resolver()), *json_keys(files)}


def library():
    for name in DOCUMENTED_MODULES:
        import_module(f"summarizer.{name}")
        yield f"module summarizer.{name}"
    yield from (f"method {name}" for name in summarizer.METHODS)
    yield from signature("summarizer.text.keywords", summarizer.text.keywords)
    for name in summarizer.__all__:
        yield f"summarizer.{name}"
        if callable(value := getattr(summarizer, name)):
            yield from signature(f"summarizer.{name}", value)
    summary = summarizer.summarize(["The pier is shut", "The pier is open"], size=1)
    (pick,) = summary.picks
    results = [summary, summary.ranking, pick, pick.reasons, pick.tweet, *summary.similar(pick)]
    for result in [*results, summarizer.Options()]:
        names = [field.name for field in fields(result)] if is_dataclass(result) else []
        for name in {*names, *dir(result)} - {*dir(tuple)}:
            if not name.startswith("_"):
                yield f"summarizer.{type(result).__name__}.{name}"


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
        elif choice := re.fullmatch(r"\^(.*)\(\?P<\w+>([\w|]+)\)\$", path):
            yield from (f"/{choice[1]}{end}".replace("\\", "") for end in choice[2].split("|"))
        else:
            yield f"/{path}"


def json_keys(files):
    tweets, client = files / "export.jsonl", Client(SERVER_NAME="localhost")
    for arguments in [
        ("load", tweets, "--collection", "Names"),
        ("search", "storm"),
        ("summarize", tweets),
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
    for route, methods in client.get("/api/openapi.json").json()["paths"].items():
        for operation in methods.values():
            yield from (f"{route}?{each['name']}" for each in operation.get("parameters", []))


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
