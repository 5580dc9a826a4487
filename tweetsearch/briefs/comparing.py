"""The brief of two searches compared."""

from collections.abc import Iterator
from operator import attrgetter

from django.utils import timezone

from tweetsearch.briefs import parts
from tweetsearch.briefs.composing import FEWEST_BARS
from tweetsearch.briefs.content import (
    Brief,
    Count,
    Item,
    Note,
    Row,
    Section,
    Share,
    Shares,
    Timeline,
)
from tweetsearch.briefs.evidence import extent_of
from tweetsearch.briefs.phrasing import named, period, short_name, shortened
from tweetsearch.briefs.scope import Scope, address, credit, spelt
from tweetsearch.search.compare.comparisons import Compared, SharedTheme, compare
from tweetsearch.search.compare.counting import counts
from tweetsearch.search.compare.forms import CompareForm
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.matching import themed
from tweetsearch.search.picks import summaries
from tweetsearch.search.searches import Search
from tweetsearch.wording import counted, percent

MOST_ROWS = 6
MOST_WORDS = 8
TEST = Note(
    text="A difference is clear if an exact test, allowing for the number of themes, rules out "
    "chance."
)


def of_comparison(form: CompareForm) -> Brief:
    found, (both, *sides) = compare(form), form.searches()
    names, span = _names(sides), extent_of(both).span
    which = "Tweets that match {}, and those that match {},".format(
        *(spelt(s.query) for s in sides)
    )
    scope = Scope.of_search(form, which)
    method = parts.method(scope.has_each_text_once)
    picked = (summaries.summary(side.search()) for side in form.sides.values())
    return Brief(
        title=" against ".join(names),
        period=period(*span) if span else "",
        scope=scope.sentence,
        sides=names,
        counts=[
            Count(number=side.matches, noun=f"for {name}")
            for side, name in zip([found.a, found.b], names, strict=True)
        ],
        findings=list(_findings(found, names)),
        timeline=_timeline(form),
        shares=_shares(found, form),
        sections=list(_words(found, names)),
        quotations=parts.picks_in_turn(dict(zip(names, picked, strict=True))),
        notes=[*scope.notes, *_limits(found, sides, names), method, TEST, credit(form)],
        label_sources=parts.label_sources([*(s.theme for s in scope.stops), *themed(both).themes]),
        made_at=timezone.now(),
    )


def _names(sides: list[Search]) -> list[str]:
    """What tells each side's query from the other's, or else its letter."""
    first, second = _without_shared_start(*(side.query.split() for side in sides))
    names = [short_name(first) or "everything", short_name(second) or "everything"]
    if second == f"-{first}":
        names[1] = "the others"
    return names if names[0] != names[1] else ["A", "B"]


def _without_shared_start(a: list[str], b: list[str]) -> tuple[str, str]:
    """Two queries that narrow the same one, without that."""
    for cut in reversed(range(1, min(len(a), len(b)))):
        start = " ".join(a[:cut])
        is_whole = start.count('"') % 2 == 0 and start.count("(") == start.count(")")
        if a[:cut] == b[:cut] and is_whole and "OR" not in (*a[cut - 1 :], *b[cut:]):
            return " ".join(a[cut:]), " ".join(b[cut:])
    return " ".join(a), " ".join(b)


def _findings(found: Compared, names: list[str]) -> Iterator[str]:
    """The largest clear difference each way."""
    largest: dict[int, SharedTheme] = {}
    for theme in filter(attrgetter("clear"), found.themes):
        largest.setdefault(int(theme.b_share > theme.a_share), theme)
    for side, theme in largest.items():
        low, high = map(percent, sorted([theme.a_share, theme.b_share]))
        shares = f"{high} of the tweets for {names[side]}, against {low} for {names[1 - side]}"
        yield f"The theme {named(theme.label)} has {shares}."
    if found.themes and not largest:
        yield "No theme’s share differs clearly between the two."


def _shares(found: Compared, form: CompareForm) -> Shares | None:
    a, b = form.sides.values()
    rows = [
        Row(
            label=shortened(theme.label),
            note="" if theme.clear else "no clear difference",
            shares=[
                Share(size=theme.a, share=theme.a_share, url=_url(a, theme)),
                Share(size=theme.b, share=theme.b_share, url=_url(b, theme)),
            ],
        )
        for theme in sorted(found.themes, key=lambda theme: not theme.clear)[:MOST_ROWS]
    ]
    if not rows:
        return None
    clear = sum(theme.clear for theme in found.themes)
    return Shares(
        heading="Where they differ most",
        caption="Each theme’s share of each side, and its number of tweets.",
        rows=rows,
        rest=f"Clear differences: {clear} of {counted(len(found.themes), 'theme')}.",
    )


def _url(side: SearchForm, theme: SharedTheme) -> str:
    return address(side, theme=theme.id) if theme.id else ""


def _timeline(form: CompareForm) -> Timeline | None:
    when = counts(*form.searches()).timeline
    if when.counts.any(axis=1).sum() < FEWEST_BARS:
        return None
    caption = parts.timeline_caption(when)
    return Timeline.of(when, counts=when.counts[:, :2].tolist(), caption=caption, spikes=[])


def _words(found: Compared, names: list[str]) -> Iterator[Section]:
    items = [
        Item(
            label=name,
            text=", ".join(
                f"{shortened(w.written, 20)} ({w.count:,})" for w in side.words[:MOST_WORDS]
            ),
        )
        for name, side in zip(names, [found.a, found.b], strict=True)
        if side.words
    ]
    if items:
        caption = "Used far more on one side, by this many of its tweets."
        yield Section(heading="Words that set them apart", caption=caption, items=items)


def _limits(found: Compared, sides: list[Search], names: list[str]) -> Iterator[Note]:
    if found.overlap:
        yield Note(
            text=f"The sides share {counted(found.overlap, 'tweet')}, and so look more alike."
        )
    extents = list(map(extent_of, sides))
    periods = [period(*extent.span) if extent.span else "" for extent in extents]
    for extent, name, dates in zip(extents, names, periods, strict=True):
        if (voices := extent.voices).size:
            facts = [counted(voices.texts, "distinct text")]
            facts += [counted(voices.accounts, "account")] if voices.accounts else []
            facts += [dates] if dates and periods[0] != periods[1] else []
            yield Note(text=f"For {name}: {', '.join(facts)}.")
            yield from parts.limits(voices, "them")
