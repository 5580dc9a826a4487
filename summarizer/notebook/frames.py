"""Tweets from a pandas or Polars frame, and results as one. Neither library is required."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import datetime
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from summarizer.records import Tweet

Frame = Any

USUAL_NAMES = {
    "text": "fulltext text tweettext rawcontent content tweet body message",
    "id": "idstr tweetid statusid id",
    "author": "screenname userscreenname username authorusername handle author user",
    "followers": "followers followerscount userfollowerscount userfollowers",
    "retweets": "retweets retweetcount retweetscount publicmetricsretweetcount repostcount",
    "retweet_of": "retweetof retweetedstatusidstr retweetedstatusid retweetid",
    "created_at": "createdat tweetcreated timestamp datetime date time",
    "lang": "lang language",
}
"""For each field of a `Tweet`, its likeliest column first. Case and punctuation do not matter."""

_EXACT_FLOATS = 2**53


def is_frame(value: object) -> bool:
    return hasattr(value, "columns") and hasattr(value, "shape")


def tweets_in(frame: Frame, columns: Mapping[str, Any]) -> list[Tweet]:
    """A tweet for each row. `columns` names the column of any field, or None for none."""
    fields = {
        field: _read(frame, name, _READERS[field])
        for field, name in _chosen(frame, columns).items()
    }
    ids, texts = fields.pop("id", None), fields.pop("text")
    return [
        Tweet(
            (ids[row] or f"position-{row}") if ids else str(row),
            text or "",
            **{field: values[row] for field, values in fields.items()},
        )
        for row, text in enumerate(texts)
    ]


def as_frame(columns: dict[str, list[Any]], like: Frame | None) -> Frame:
    """A frame of the same library as `like`, and with its index; or of whichever is installed."""
    if like is not None:
        library = "pandas" if hasattr(like, "index") else "polars"
    elif not (library := next(filter(find_spec, ("pandas", "polars")), "")):
        raise ImportError("to_frame() needs pandas or Polars: pip install pandas")
    if library == "polars":
        return import_module(library).DataFrame(columns)
    frame = import_module(library).DataFrame(columns, index=getattr(like, "index", None))
    return frame.astype(dict.fromkeys(["rank", "group", "stands_for", "theme_index"], "Int64"))


def _chosen(frame: Frame, columns: Mapping[str, Any]) -> dict[str, Any]:
    names = list(frame.columns)
    listed = ", ".join(map(repr, names))
    for field, name in columns.items():
        if field not in USUAL_NAMES:
            raise ValueError(f"unknown field {field!r}; choose from {', '.join(USUAL_NAMES)}")
        if name is not None and name not in names:
            raise ValueError(f"the frame has no column {name!r}; it has {listed}")
    plain = {re.sub(r"[\W_]", "", str(name).lower()): name for name in reversed(names)}
    found = {
        field: next((plain[name] for name in usual.split() if name in plain), None)
        for field, usual in USUAL_NAMES.items()
    }
    chosen = {field: name for field, name in {**found, **columns}.items() if name is not None}
    if "text" not in chosen:
        raise ValueError(f"which column holds the text? Pass columns={{'text': …}}, from {listed}")
    if twice := [name for name in chosen.values() if names.count(name) > 1]:
        raise ValueError(f"the frame has two columns named {twice[0]!r}")
    return chosen


def _read(frame: Frame, name: Any, reader: Callable[[Any], Any]) -> list[Any]:
    column = frame[name]
    if hasattr(column, "notna"):  # pandas has several missing values, and Polars has None and NaN.
        column = column.astype(object).where(column.notna(), None)
    try:
        return [None if v is None or v != v or v == "" else reader(v) for v in column.to_list()]
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"column {name!r} cannot be read: {error}") from error


def _id(value: Any) -> str | None:
    """An id that was rounded is no id: different tweets would share it, and count as one."""
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < _EXACT_FLOATS else None
    return None if re.fullmatch(r"\d([.,]\d+)?[Ee]\+\d+", str(value)) else str(value)


def _count(value: Any) -> int:
    return int(float(value.replace(",", "") if isinstance(value, str) else value))


def _time(value: Any) -> datetime | None:
    """Only spellings that cannot be mistaken. Only the story needs a time."""
    if isinstance(value, datetime):
        return value
    with suppress(ValueError):
        return datetime.fromisoformat(str(value))
    with suppress(ValueError):
        return datetime.strptime(str(value), "%a %b %d %H:%M:%S %z %Y")  # X's own spelling
    return None


_READERS: dict[str, Callable[[Any], Any]] = {
    "text": str,
    "id": _id,
    "author": str,
    "followers": _count,
    "retweets": _count,
    "retweet_of": _id,
    "created_at": _time,
    "lang": str,
}
