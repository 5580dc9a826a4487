"""Put the brief of a search, or of a file, together."""

from collections.abc import Iterator

from django.utils import timezone

from summarizer.themes.voices import Voices
from tweetsearch.briefs import parts
from tweetsearch.briefs.content import LONGEST_TITLE, Brief, Count, Note, Timeline
from tweetsearch.briefs.evidence import Evidence, evidence, evidence_of
from tweetsearch.briefs.phrasing import period, shortened
from tweetsearch.briefs.scope import Scope, credit
from tweetsearch.briefs.withholding import with_posts
from tweetsearch.search.forms import SearchForm
from tweetsearch.search.picks.summaries import credited
from tweetsearch.search.picks.unstored import UnstoredPile
from tweetsearch.search.story.links import span_term
from tweetsearch.search.themes.themed import Themed
from tweetsearch.wording import counted

FEWEST_BARS = 3


def of_search(form: SearchForm) -> Brief:
    return compose(evidence_of(form.search()), Scope.of_search(form), credit(form))


def of_file(path: str, pile: UnstoredPile, form: SearchForm) -> Brief:
    """`form` has the method and its options."""
    search = form.search()
    summary = pile.summary(search.options, search.summary_size(len(pile.source_ids)))
    brief = compose(evidence(pile, Themed.of(pile), summary), Scope.of_file(path), credit(form))
    return with_posts(brief, credited(pile.posts, brief.named_in))


def compose(found: Evidence, scope: Scope, made_by: Note) -> Brief:
    voices, themes = found.extent.voices, found.themes
    changes = parts.changes(found.halves, themes, scope.theme_url)
    sections = [
        changes,
        parts.changed_figures(
            found.figures,
            lambda figure: scope.url(route="values", figure=figure.label),
        ),
    ]
    title = f"{scope.subject} in {counted(voices.size, 'tweet')}"
    return Brief(
        title=shortened(title, LONGEST_TITLE),
        period=period(*found.extent.span) if found.extent.span else "",
        scope=scope.sentence,
        counts=list(_counts(voices)),
        findings=[
            *parts.largest_themes(themes, voices.size),
            *parts.peak(found.spikes),
            *parts.largest_change(changes),
        ],
        timeline=_timeline(found, scope),
        shares=parts.theme_shares(themes, voices.size, scope.theme_url),
        sections=[section for section in sections if section],
        quotations=parts.quotations(found.quotable, found.named_in),
        notes=[
            *scope.notes,
            *parts.limits(voices),
            parts.method(scope.has_each_text_once),
            made_by,
        ],
        label_sources=parts.label_sources(
            [*(s.theme for s in scope.stops), *themes, *found.spikes]
        ),
        made_at=timezone.now(),
    )


def _counts(voices: Voices[int]) -> Iterator[Count]:
    counts = {"tweet": voices.size, "distinct text": voices.texts, "account": voices.accounts}
    for noun, number in counts.items():
        if number is not None:
            yield Count(number=number, noun=noun + "s" * (number != 1))


def _timeline(found: Evidence, scope: Scope) -> Timeline | None:
    when = found.timeline
    if when.counts.any(axis=1).sum() < FEWEST_BARS:
        return None
    spikes = [parts.spike(each, scope.url(span_term(each))) for each in found.spikes]
    caption = parts.timeline_caption(when)
    return Timeline.of(when, counts=when.counts.tolist(), caption=caption, spikes=spikes)
