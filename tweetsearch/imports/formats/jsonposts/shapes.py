"""Posts in JSON, described by where each field is."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from tweetsearch.corpus.records import Record
from tweetsearch.imports.formats.cleaning.posts import build
from tweetsearch.imports.formats.cleaning.values import as_text
from tweetsearch.imports.formats.outcomes import Findings, Skipped

Json = dict[str, Any]

TEXT_KEYS = frozenset({"text", "full_text", "content", "tweet"})
LIKE_A_TEXT_KEY = re.compile(r"(?<!con)text|content|body|message|tweet$", re.IGNORECASE)


@dataclass(frozen=True)
class Shape:
    """A kind of post: how to tell it, and how to read it. `read` gives None for a non-post."""

    name: str
    matches: Callable[[Json], object]
    read: Callable[[Json, Findings], Record | Skipped | None]


def dig(value: Any, path: str) -> Any:
    """What is at a dotted path, or None. A number picks from a list."""
    if "." not in path and type(value) is dict:
        return value.get(path)
    for key in path.split("."):
        if type(value) is dict:
            value = value.get(key)
        elif type(value) is list and key.isdigit() and int(key) < len(value):
            value = value[int(key)]
        else:
            return None
    return value


def first(post: Any, paths: str) -> Any:
    """What is at the first of these space-separated paths that the post has."""
    for path in paths.split():
        if (value := dig(post, path)) is not None:
            return value
    return None


def has_text(item: Json) -> bool:
    """Whether it holds a text itself, as opposed to wrapping something that does."""
    return any(type(each) is str and LIKE_A_TEXT_KEY.search(key) for key, each in item.items())


def alike(value: Any, post: Json) -> list[Json]:
    """An object, or those in a list, if one has a text and most of its keys are the post's."""
    found = [value] if type(value) is dict else list(objects(value))
    fits = (has_text(each) and len(each.keys() & post.keys()) > len(each) / 2 for each in found)
    return found if any(fits) else []


def objects(value: Any) -> Iterable[Json]:
    return (item for item in value if type(item) is dict) if type(value) is list else ()


def flatten(item: Json, prefix: str = "", depth: int = 3) -> dict[str, str]:
    """Each value as text, by its dotted path."""
    flat: dict[str, str] = {}
    for name, value in item.items():
        if type(value) is dict and depth:
            flat |= flatten(value, f"{prefix}{name}.", depth - 1)
        else:
            flat[f"{prefix}{name}"] = value if type(value) is str else as_text(value)
    return flat


def camel_cased(value: Any, depth: int = 8) -> Any:
    """The value with keys such as `like_count` spelled `likeCount`."""
    if type(value) is list and depth:
        return [camel_cased(each, depth - 1) for each in value]
    if type(value) is dict and depth:
        return {_camel_case(name): camel_cased(each, depth - 1) for name, each in value.items()}
    return value


def _camel_case(name: str) -> str:
    return "$type" if name == "py_type" else re.sub("_([a-z])", lambda m: m[1].upper(), name)


def from_paths(post: Json, paths: dict[str, str], findings: Findings, **known: Any) -> Record:
    """A record from the fields at `paths`, and from those that the caller worked out."""
    found = {field: first(post, where) for field, where in paths.items()}
    return build(findings, **(found | known))
