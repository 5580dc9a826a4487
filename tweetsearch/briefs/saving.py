"""Save a brief, make it again from today's tweets, and delete it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django.db import IntegrityError, transaction

from tweetsearch.briefs.content import Brief
from tweetsearch.briefs.forms import FORMS, BriefForm
from tweetsearch.briefs.models import Post, SavedBrief
from tweetsearch.briefs.phrasing import shortened
from tweetsearch.briefs.withholding import relabelled
from tweetsearch.corpus.copying import snapshots
from tweetsearch.corpus.models import Collection, Snapshot
from tweetsearch.search.computing import Failed, waiting_for_workers
from tweetsearch.search.groupings.grouping import REMAINDER
from tweetsearch.search.matching import NotAMatch, chosen_group, themed
from tweetsearch.search.searches import Search, Step, part_id
from tweetsearch.search.views.exports import PATIENCE

T = TypeVar("T")

BY_THEME = "theme", "says"


class CannotSave(Exception):
    """The message says why."""


def save(
    key: str, kind: str, parameters: dict[str, str], previous: SavedBrief | None = None
) -> SavedBrief:
    """The same key gives the same brief, so that a form which is sent twice saves once."""
    form = _valid(kind, parameters)
    labels = _awaited(lambda: list(_labels(form.search())))
    brief = _awaited(form.whole)
    # A label that owes much to one tweet is stored with that tweet, where a removal erases it.
    placeholders = {label: f"{{label {at}}}" for at, label in enumerate(brief.label_sources)}
    stored = relabelled(brief, placeholders)
    saved = SavedBrief(
        key=key,
        content=stored.model_dump(),
        collection_ids=[collection.pk for collection in form.search().collections],
        kind=kind,
        parameters={name: parameters[name] for name in form.fields if parameters.get(name)},
        theme_labels=[placeholders.get(label, label) for label in labels],
        previous=previous,
        **_edits(brief, form, previous),
    )
    try:
        with transaction.atomic():
            saved.save()
            _freeze(saved, brief, placeholders)
    except IntegrityError:
        return SavedBrief.objects.get(key=key)
    return saved


def bring_up_to_date(key: str, saved: SavedBrief) -> SavedBrief:
    parameters = dict(saved.parameters)
    if "collection" in parameters:  # It may have been renamed.
        if not (collection := Collection.objects.filter(pk__in=saved.collection_ids).first()):
            raise CannotSave("Its collection has been deleted.")
        parameters["collection"] = collection.name
    search = _valid(saved.kind, parameters).search()
    labels = [saved.labels().get(label, label) for label in saved.theme_labels]
    steps = _awaited(lambda: _steps_now(search, labels))
    return save(key, saved.kind, parameters | {"theme": part_id(steps)}, saved)


@transaction.atomic
def delete(saved: SavedBrief) -> None:
    Snapshot.objects.filter(pk__in=list(saved.posts.values_list("snapshot", flat=True))).delete()
    saved.delete()


def _freeze(saved: SavedBrief, brief: Brief, placeholders: dict[str, str]) -> None:
    frozen = dict(zip(brief.posts, snapshots.freeze(list(brief.posts.values())), strict=True))
    for label, key in brief.label_sources.items():
        if (snapshot := frozen.get(key)) and not snapshot.redacted:
            snapshot.derived[placeholders[label]] = label
            snapshot.save(update_fields=["derived"])
    Post.objects.bulk_create(Post(brief=saved, key=key, snapshot=frozen[key]) for key in frozen)


def _awaited(work: Callable[[], T]) -> T:
    try:
        return waiting_for_workers(work, PATIENCE)
    except (NotAMatch, Failed) as error:
        raise CannotSave(error) from error


def _valid(kind: str, parameters: dict[str, str]) -> BriefForm:
    form = FORMS[kind](parameters, Collection.objects.all())
    if not form.is_valid():
        raise CannotSave(form.message)
    return form


def _edits(brief: Brief, form: BriefForm, previous: SavedBrief | None) -> dict[str, Any]:
    """A newer brief keeps staff's words, and does not bring back a quotation that they dropped."""
    if not previous:
        shown = [each.key for each in brief.quoted]
        return {"quotations": shown, "without_handles": form.cleaned_data["handles"] == "off"}
    offered = {each.tweet for each in Brief(**previous.content).quotations if each.shown}
    dropped, chosen = offered - {*previous.quotations}, {*previous.quotations} - offered
    keys = [each.key for each in brief.candidates if each.key not in dropped]
    count = len(previous.quotations) if dropped or chosen else len(brief.quoted)
    kept = {name: getattr(previous, name) for name in ("title", "paragraph", "without_handles")}
    return kept | {"quotations": sorted(keys, key=lambda key: key not in chosen)[:count]}


def _labels(search: Search) -> Iterator[str]:
    """For each step, the label of the theme that it chose. Other talk has none."""
    for depth, step in enumerate(search.within, 1):
        chosen = chosen_group(replace(search, within=search.within[:depth], rest=0))
        label = [*chosen[0].labels, ""][chosen[1]] if chosen and step.by in BY_THEME else ""
        yield shortened(label)


def _steps_now(search: Search, labels: list[str]) -> tuple[Step, ...]:
    """A theme's id lapses when its tweets change. Take the one whose label is most like its own."""
    steps: tuple[Step, ...] = ()
    for step, label in zip(search.within, labels, strict=True):
        name = step.theme
        if name and step.by in BY_THEME:
            found = themed(replace(search, within=(*steps, step), rest=0).earlier())
            name = found.name(
                _most_like(label, [*map(shortened, found.grouping.labels)]) if label else REMAINDER
            )
        steps += (step.model_copy(update={"theme": name}),)
    return steps


def _most_like(label: str, labels: Sequence[str]) -> int:
    phrases = set(label.casefold().split(", "))
    shared = [len(phrases & set(other.casefold().split(", "))) for other in labels]
    if not any(shared):
        raise CannotSave(f"The tweets have changed, and no theme is now like “{label}”.")
    return labels.index(label) if label in labels else shared.index(max(shared))
