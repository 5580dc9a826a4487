"""What loading some files should do, given the imports that a collection has of them already."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from django.db.models import Q

from tweetsearch.corpus.models import Collection, name_key
from tweetsearch.corpus.records import column_key
from tweetsearch.imports.formats import ReadOptions
from tweetsearch.imports.models import Import, ImportQuerySet


class OnClash(StrEnum):
    """What to do if an earlier import read one of the files in another way."""

    ASK = "ask"
    REPLACE = "replace"
    KEEP_BOTH = "keep-both"


@dataclass
class Plan:
    """Files are given by their checksums."""

    options: ReadOptions
    to_read: set[str]
    already_in: dict[Import, set[str]] = field(default_factory=dict)
    to_continue: Import | None = None
    to_undo: list[Import] = field(default_factory=list)
    clashes: list[Import] = field(default_factory=list)  # If there are any, nothing may be done.


def plan(draft: Import, on_clash: OnClash = OnClash.ASK) -> Plan:
    """Plan an import that has stored nothing yet. This changes nothing."""
    given, options = draft.checksums, draft.read_options
    earlier = _sharing_a_file(draft)
    if on_clash == OnClash.REPLACE and any(each.read_options != options for each in earlier):
        if wider := [each for each in earlier if not each.holds <= given]:
            return Plan(options, given, clashes=wider)
        return Plan(options, given, to_undo=earlier)

    result = Plan(options, set(given))
    for each in earlier:
        # Given together again, the files that it had to leave out need no second try.
        known = result.to_read & (each.checksums if each.holds <= given else each.holds)
        if known and each.stage == Import.Stage.LOADED and _covers(each.read_options, options):
            result.already_in[each] = known
            result.to_read -= known
    _plan_the_rest(result, [each for each in earlier if each.holds & result.to_read])
    if on_clash == OnClash.KEEP_BOTH:
        result.clashes = []
    return result


def hidden_copies(draft: Import) -> list[Import]:
    """The imports into sign-in-only collections of files that this one would make public."""
    destination = Collection.objects.named(draft.destination).first()
    if draft.sign_in_only or draft.may_publish or (destination and not destination.public):
        return []
    shown = [each.holds for each in _sharing_a_file(draft) if each.stage == Import.Stage.LOADED]
    new = draft.checksums.difference(*shown)
    hidden = Q(collection__public=False) | Q(collection=None, sign_in_only=True)
    hidden &= Q(dry_run=False)
    return [
        each
        for each in _others_that_may_share(draft).filter(hidden).select_related("collection")
        if each.holds & new and name_key(each.destination) != name_key(draft.destination)
    ]


def completed(options: ReadOptions, earlier: Iterable[Import]) -> ReadOptions:
    """The options, with what they leave open answered as it was for the earlier imports."""
    for old in (each.read_options for each in earlier):
        options = ReadOptions(
            mapping={**old.mapping, **options.mapping},
            day_first=old.day_first if options.day_first is None else options.day_first,
            encoding=options.encoding or old.encoding,
            keep=tuple({column_key(name): name for name in (*old.keep, *options.keep)}.values()),
        )
    return options


def contradicts(options: ReadOptions, earlier: Import) -> bool:
    """Whether the options answer a question otherwise than was answered for that import."""
    old, new = _answers(earlier.read_options), _answers(options)
    return any(old[question] != new[question] for question in old.keys() & new.keys())


def _plan_the_rest(result: Plan, earlier: Sequence[Import]) -> None:
    asked = result.options
    result.clashes = [each for each in earlier if not _reads_alike(each.read_options, asked)]
    if result.clashes:
        return
    result.options = completed(asked, earlier)
    unfinished = [each for each in earlier if each.stage == Import.Stage.LOADING]
    for each in unfinished:
        if each.checksums == result.to_read and _covers(each.read_options, asked):
            result.to_continue = each
    # The first part of a file is no use beside the whole, and would outlast its undo.
    result.to_undo = [each for each in unfinished if each.checksums <= result.to_read]


def _sharing_a_file(draft: Import) -> list[Import]:
    """Newest first. One that stopped with nothing stored may have had the wrong options."""
    stages = [Import.Stage.LOADING, Import.Stage.LOADED]
    imports = _others_that_may_share(draft).filter(stage__in=stages).select_related("job")
    return [
        each
        for each in imports.into(draft.destination)
        if each.holds & draft.checksums
        and (each.load_id or each.running or each.read_options == draft.read_options)
    ]


def _others_that_may_share(draft: Import) -> ImportQuerySet:
    imports = Import.objects.exclude(pk=draft.pk)
    if len(draft.checksums) == 1:  # One of many paths need not fetch all the others.
        return imports.filter(files__icontains=draft.files[0]["sha256"])
    return imports


def _covers(old: ReadOptions, new: ReadOptions) -> bool:
    kept = set(map(column_key, old.keep))
    return _reads_alike(old, new) and kept.issuperset(map(column_key, new.keep))


def _reads_alike(old: ReadOptions, new: ReadOptions) -> bool:
    return _answers(new).items() <= _answers(old).items()


def _answers(options: ReadOptions) -> dict[str, object]:
    stated = {**options.mapping, "day_first": options.day_first, "encoding": options.encoding}
    return {question: answer for question, answer in stated.items() if answer is not None}
