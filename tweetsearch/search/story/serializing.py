"""A story as JSON, CSV, Markdown or lines for a terminal. All but the first are made from that."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import Any

from summarizer.story.figures import Figure, Value
from summarizer.story.numbers import written
from summarizer.story.telling import Story
from tweetsearch.corpus.records import Record, iso
from tweetsearch.search.output.serializing import escaped, tweet_json
from tweetsearch.spreadsheets import whole_id
from tweetsearch.wording import counted

Json = dict[str, Any]
Link = Callable[[Figure[int], Value[int]], str | None]

NO_DATES = "No tweet here has a date, so they cannot be put in order."
CAVEAT = "This is what was reported, by how many and when. It may not be what is true."
CSV_COLUMNS = (
    "kind label since until tweets value unit latest id created_at author text url all_tweets_url"
).split()


def shown(story: Story[int]) -> list[int]:
    """The tweets whose records `story_json` needs."""
    firsts = (value.sources[0] for figure in story.figures for value in figure.values)
    return [*(tweet for phase in story.phases for tweet in phase.tweets), *firsts]


def story_json(
    story: Story[int], posts: Mapping[int, Record], link: Link = lambda *_: None
) -> Json:
    """`link` gives the address of the page with all of a value's tweets."""

    def heading(figure: Figure[int]) -> Json:
        return {"label": figure.label, "unit": figure.unit, "latest": figure.latest}

    def result(tweet: int) -> Json:
        later = [heading(f) | {"url": link(f, f.settled)} for f in story.updates(tweet)]
        return tweet_json(posts[tweet]) | {"replaced": later}

    def value_json(figure: Figure[int], value: Value[int]) -> Json:
        example = posts.get(value.sources[0])
        return {
            "value": value.value,
            "tweets": value.tweets,
            "first_at": value.first_at and iso(value.first_at),
            "last_at": value.last_at and iso(value.last_at),
            "example": example and tweet_json(example),
            "url": link(figure, value),
        }

    phases = [
        {"since": iso(phase.since), "until": iso(phase.until), "label": phase.label}
        | {"matches": phase.matches, "results": [result(t) for t in phase.tweets if t in posts]}
        for phase in story.phases
    ]
    figures = [
        heading(figure) | {"values": [value_json(figure, value) for value in figure.values]}
        for figure in story.figures
    ]
    return {"matches": story.total, "phases": phases, "undated": story.undated, "figures": figures}


def csv_rows(story: Json) -> Iterator[list[object]]:
    """A row for each pick of each phase, and for each value of each figure."""
    yield list(CSV_COLUMNS)
    for phase in story["phases"]:
        for tweet in phase["results"] or [None]:
            yield _row(tweet, phase | {"kind": "phase", "tweets": phase["matches"]})
    if story["undated"]:
        yield _row(None, {"kind": "undated", "tweets": story["undated"]})
    for figure in story["figures"]:
        for value in figure["values"]:
            cells = {"kind": "figure", "since": value["first_at"], "until": value["last_at"]}
            cells |= {"all_tweets_url": value["url"], "url": None}
            yield _row(value["example"], figure | value | cells)


def markdown(query: str, story: Json) -> Iterator[str]:
    yield f"# The story of {f'“{escaped(query)}”' if query else 'everything'}\n\n"
    yield f"{_headline(story)}\n"
    for phase in story["phases"]:
        yield f"\n## {escaped(phase['label'])}\n\n{_span(phase)}\n"
        for tweet in phase["results"]:
            later = (
                _linked(escaped(_later(figure)), figure["url"]) for figure in tweet["replaced"]
            )
            credit = [escaped(_credit(tweet)), tweet["url"] and f"<{tweet['url']}>", *later]
            yield f"\n> {escaped(tweet['text'])}\n\n{' · '.join(filter(None, credit))}\n"
    if story["figures"]:
        yield f"\n## Figures\n\n{CAVEAT}\n"
    for figure in story["figures"]:
        yield f"\n### {escaped(figure['label'])}\n\n{escaped(_settled(figure))}\n\n"
        yield "| Value | Tweets | First seen | Last seen | A source |\n|--:|--:|---|---|---|\n"
        for value in figure["values"]:
            source = value["example"] or {"author": None, "url": None}
            cells = (
                escaped(written(value["value"], figure["unit"])),
                _linked(f"{value['tweets']:,}", value["url"]),
                _time(value["first_at"]),
                _time(value["last_at"]),
                _linked(escaped(source["author"] or "tweet"), source["url"]),
            )
            yield f"| {' | '.join(cells)} |\n"


def terminal_lines(story: Json) -> Iterator[str]:
    yield _headline(story)
    for number, phase in enumerate(story["phases"], 1):
        yield from ("", f"{number}. {phase['label']}", f"   {_span(phase)}")
        for tweet in phase["results"]:
            yield f"   - {' '.join(tweet['text'].split())}"
            credit = [_credit(tweet), tweet["url"], *map(_later, tweet["replaced"])]
            yield f"     {' · '.join(filter(None, credit))}"
    for figure in story["figures"]:
        yield from ("", f"{figure['label']}: {_settled(figure)}")
        for value in figure["values"]:
            seen = f"{_time(value['first_at'])} to {_time(value['last_at'])}"
            amount, tweets = (
                written(value["value"], figure["unit"]),
                counted(value["tweets"], "tweet"),
            )
            yield f"{amount:>16}{tweets:>16}   {seen if value['first_at'] else 'undated'}"
    if story["figures"]:
        yield from ("", CAVEAT)


def _row(tweet: Json | None, cells: Json) -> list[object]:
    if tweet:
        cells = cells | tweet | {"id": whole_id(tweet["id"])}
    return [cells.get(name) for name in CSV_COLUMNS]


def _headline(story: Json) -> str:
    if not story["phases"]:
        return f"{NO_DATES} The summary needs none." if story["matches"] else "No tweets match."
    dated = counted(story["matches"] - story["undated"], "tweet")
    undated = f", and {story['undated']:,} with no date" if story["undated"] else ""
    return f"{dated} in {counted(len(story['phases']), 'phase')}{undated}. Times are in UTC."


def _span(phase: Json) -> str:
    return (
        f"{_time(phase['since'])} to {_time(phase['until'])} · {counted(phase['matches'], 'tweet')}"
    )


def _credit(tweet: Json) -> str:
    parts = tweet["author"] and f"@{tweet['author']}", _time(tweet["created_at"])
    return " · ".join(filter(None, parts))


def _later(figure: Json) -> str:
    return f"{figure['label']}: later tweets say {written(figure['latest'], figure['unit'])}"


def _settled(figure: Json) -> str:
    return f"The latest tweets say {written(figure['latest'], figure['unit'])}."


def _time(text: str | None) -> str:
    return f"{datetime.fromisoformat(text):%Y-%m-%d %H:%M}" if text else ""


def _linked(text: str, url: str | None) -> str:
    return f"[{text}](<{url}>)" if url else text
