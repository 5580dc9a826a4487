"""The sentences and tables of a brief. Each says only what its counts do."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, zip_longest

from summarizer import Figure, Summary, Theme
from summarizer.story.figures import several
from summarizer.story.labels import NO_LABEL
from summarizer.story.spikes import Spike as FoundSpike
from summarizer.themes.voices import Dominant, Voices
from tweetsearch.briefs.content import (
    ACCOUNT,
    Item,
    Note,
    Quotation,
    Row,
    Section,
    Share,
    Shares,
    Spike,
)
from tweetsearch.briefs.evidence import MOST_CANDIDATES, Halves, named_in
from tweetsearch.briefs.phrasing import day, duration, moment, named, shortened
from tweetsearch.search.compare.differences import clear_differences
from tweetsearch.search.panel.timeline import Timeline
from tweetsearch.search.story.phrasing import against_usual
from tweetsearch.wording import counted, percent

MOST_ROWS = 7
MOST_CHANGES = 2
"""Of those that rose, and of those that fell."""
LEAST_CHANGE = 0.03
"""Among very many tweets, a smaller change of share can be clear and yet not worth a line."""
MOST_FIGURES = 3
FEW_TEXTS = 30

QUOTATIONS = 4

ThemeUrl = Callable[[int], str]


def theme_shares(themes: list[Theme[int]], matches: int, url: ThemeUrl) -> Shares | None:
    rows = [
        Row(
            label=shortened(theme.label),
            note=one_voice(theme.voices),
            shares=[Share(size=theme.size, share=theme.size / matches, url=url(index))],
        )
        for index, theme in enumerate(themes[:MOST_ROWS])
    ]
    if not rows:
        return None
    caption = "Each theme’s share of the tweets, and their number."
    rest = " ".join(_rest(themes, matches))
    return Shares(heading="What they were about", caption=caption, rows=rows, rest=rest)


def _rest(themes: list[Theme[int]], matches: int) -> Iterator[str]:
    if smaller := themes[MOST_ROWS:]:
        share = percent(sum(theme.size for theme in smaller) / matches)
        yield f"{counted(len(smaller), 'smaller theme')}: {share}."
    if unplaced := matches - sum(theme.size for theme in themes):
        yield f"In no theme: {percent(unplaced / matches)}."


def largest_themes(themes: list[Theme[int]], matches: int) -> Iterator[str]:
    def sized(theme: Theme[int], of: str = "") -> str:
        share, voice = percent(theme.size / matches), one_voice(theme.voices)
        return f"{named(theme.label)}, with {share}{of}{voice and f' ({voice})'}"

    match themes:
        case [only]:
            yield f"The only theme is {sized(only, ' of the tweets')}."
        case [first, second, *_] if first.size == second.size:
            yield f"No theme is larger than {sized(first, ' of the tweets')}."
        case [first, second, *_]:
            yield f"The largest theme is {sized(first, ' of the tweets')}. Next is {sized(second)}."


def one_voice(voices: Voices[int]) -> str:
    """How much of some tweets one text or one account makes up, if that is much."""
    if not (top := _top(voices)):
        return ""
    words = "one text" if top is voices.top_text else "from one account"
    return f"{percent(top.size / voices.size)} of it is {words}"


def _top(voices: Voices[int]) -> Dominant[int] | None:
    tops = filter(None, [voices.top_text, voices.top_account])
    return max(tops, key=lambda top: top.size, default=None)


def spike(found: FoundSpike[int], url: str) -> Spike:
    label, voice = (
        shortened(found.label) if found.label != NO_LABEL else "",
        one_voice(found.voices),
    )
    span = duration((found.until - found.since).total_seconds())
    size = f"{counted(found.matches, 'tweet')} in {span}, where {against_usual(found.usual)}"
    text = f"{moment(found.since)}: {size}{voice and f'; {voice}'}."
    return Spike.of(found, label=label, text=text, url=url)


def peak(spikes: list[FoundSpike[int]]) -> Iterator[str]:
    if spikes:
        largest = max(spikes, key=lambda each: each.matches - each.usual)
        which = "The largest spike" if spikes[1:] else "A spike"
        about = f", about {named(largest.label)}," if largest.label != NO_LABEL else ""
        voice = one_voice(largest.voices)
        yield f"{which}{about} began on {day(largest.since)}{voice and f' ({voice})'}."


def changes(halves: Halves | None, themes: list[Theme[int]], url: ThemeUrl) -> Section | None:
    if not halves:
        return None
    before, after = halves.before, halves.after
    is_clear = clear_differences(before, after)
    gains = {at: after.share(at) - before.share(at) for at in range(len(themes)) if is_clear[at]}
    in_order = sorted(gains, key=lambda theme: -abs(gains[theme]))
    rose = [theme for theme in in_order if gains[theme] >= LEAST_CHANGE][:MOST_CHANGES]
    fell = [theme for theme in in_order if gains[theme] <= -LEAST_CHANGE][:MOST_CHANGES]
    items = [
        Item(
            label=shortened(themes[theme].label),
            before=percent(before.share(theme)),
            after=percent(after.share(theme)),
            shares=(before.share(theme), after.share(theme)),
            text=one_voice(themes[theme].voices),
            url=url(theme),
        )
        for theme in rose + fell
    ]
    heading = "What rose and fell" if rose and fell else "What rose" if rose else "What fell"
    caption = (
        f"Share of the {counted(before.total, 'tweet')} before {moment(halves.middle)}, "
        f"and of the {after.total:,} from then on."
    )
    return Section(heading=heading, caption=caption, items=items) if items else None


def largest_change(section: Section | None) -> Iterator[str]:
    """Of those that owe little to one text or account."""
    if items := [item for item in section.items if not item.text] if section else []:
        item = max(items, key=lambda each: abs(each.gain))
        verb = "rose" if item.gain > 0 else "fell"
        yield f"The share of “{item.label}” {verb} from {item.before} to {item.after}."


def changed_figures(
    figures: list[Figure[int]], url: Callable[[Figure[int]], str]
) -> Section | None:
    items = [item for figure in figures if (item := _figure(figure, url(figure)))]
    caption = "An early value that several tweets gave, and the newest. Neither need be true."
    if not items:
        return None
    return Section(heading="Figures that changed", caption=caption, items=items[:MOST_FIGURES])


def _figure(figure: Figure[int], url: str) -> Item | None:
    newest = figure.newest
    # Only a value that the newest surely replaced: others may be of another event.
    outdated, least = set(figure.outdated), several(figure.tweets)
    replaced = (v for v in figure.values if v.tweets >= least and outdated.intersection(v.sources))
    first = next(replaced, newest)
    if first is newest or newest.tweets == 1:
        return None
    if not (first.first_at and newest.first_at):
        return None
    written = moment if day(first.first_at) == day(newest.first_at) else day
    then, now = written(first.first_at), written(newest.first_at)
    text = f"{counted(first.tweets, 'tweet')} from {then}, then {newest.tweets:,} from {now}."
    if figure.rivals:
        text += f" Late tweets also give {figure.written(figure.rivals[0])}."
    before, after = figure.written(first), figure.written(newest)
    return Item(label=shortened(figure.name), before=before, after=after, text=text, url=url)


def timeline_caption(when: Timeline) -> str:
    bar = duration(when.step).removeprefix("1 ")
    undrawn = when.stray + when.undated
    left_out = f" Not drawn: {undrawn:,} with no date, or one far from the rest." if undrawn else ""
    return f"Tweets per {bar}, in UTC.{left_out}"


def method(each_text_once: bool) -> Note:
    counting = "each text once" if each_text_once else "retweets"
    return Note(
        text="Software found the themes and named them with phrases from their tweets. "
        f"Shares count {counting}, and describe these tweets, not opinion at large. "
        "Nobody has checked that the quotations are true."
    )


def limits(voices: Voices[int], tweets: str = "the tweets") -> Iterator[Note]:
    """What a reader should know before trusting a share of these tweets."""
    if top := voices.top_account:
        share = percent(top.size / voices.size)
        text = f"One account{ACCOUNT} wrote {share} of {tweets}, counting retweets of it."
        yield Note(text=text, tweet=top.tweet)
    if (copied := voices.top_text) and not (top and top.size >= copied.size):
        yield Note(text=f"Copies of one text are {percent(copied.size / voices.size)} of {tweets}.")
    if 0 < voices.texts < FEW_TEXTS:
        texts = counted(voices.texts, "distinct text")
        yield Note(text=f"With only {texts}, shares of {tweets} mean little.")


def quotations(about: dict[int, str], copies: dict[int, int]) -> list[Quotation]:
    """The first are shown. `about` has each tweet's label."""
    return [
        Quotation(tweet=key, about=about[key], shown=place < QUOTATIONS, named_in=copies.get(key))
        for place, key in enumerate(list(about)[:MOST_CANDIDATES])
    ]


def picks_in_turn(summaries: dict[str, Summary[int]]) -> list[Quotation]:
    """Each summary's first pick, then each one's second, and so on. The keys are their labels."""
    lists = ([(int(p.tweet), label) for p in each.picks] for label, each in summaries.items())
    copies = {key: copy for each in summaries.values() for key, copy in named_in(each).items()}
    return quotations(dict(filter(None, chain.from_iterable(zip_longest(*lists)))), copies)


def label_sources(labelled: Iterable[Theme[int] | FoundSpike[int] | None]) -> dict[str, int]:
    tops = ((each.label, _top(each.voices)) for each in labelled if each)
    return {shortened(label): top.tweet for label, top in tops if top}
