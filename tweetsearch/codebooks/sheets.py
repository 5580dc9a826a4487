"""Each tweet's code as a table, and a person's codes from one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import IO

from django.core.exceptions import ValidationError

from summarizer.arrays import Ints
from summarizer.coding.voting import UNCODED
from tweetsearch.codebooks import answers, editing
from tweetsearch.codebooks.coding import Coded, Source
from tweetsearch.codebooks.locating import with_ids
from tweetsearch.codebooks.models import MAX_CODES, Answer, Code, Codebook
from tweetsearch.corpus.copying import exporting
from tweetsearch.corpus.models import Tweet
from tweetsearch.corpus.records import iso
from tweetsearch.imports.formats import FormatError
from tweetsearch.imports.sheets import WHOLE_DECIMAL, named_cells
from tweetsearch.search.queries.operators import label_key
from tweetsearch.spreadsheets import whole_id
from tweetsearch.wording import counted

HEADER = "id author created_at text code confidence given_by exported_code".split()
MAX_ROWS = 2_000_000
MAX_ANSWERS = 50_000
"""Each step of teaching reads them all. More belong in a kept column."""
NO_CODE = ("", "na", "n/a", "#n/a", "nan", "null")
MAX_NAMED = 10


def rows(found: Coded, places: Ints) -> Iterator[Sequence[object]]:
    """`exported_code` repeats `code`, so that loading the file again can tell what was mended."""
    ids = found.grouping.ids
    yield HEADER
    for batch in exporting.record_batches(Tweet.objects.with_ids(ids[places].tolist())):
        for place, tweet in zip(ids.searchsorted([*batch]), batch.values(), strict=True):
            number, confidence = found.grouping.group_of[place], found.confidence(place)
            code = None if number == UNCODED else found.grouping.labels[number]
            source = code and Source(found.sources[place]).name.lower()
            about = whole_id(tweet.id), tweet.author, iso(tweet.created_at), tweet.text
            yield *about, code, confidence and round(confidence, 2), source, code


def load(codebook: Codebook, coder: str, stream: IO[bytes]) -> int:
    """Take all of a file's codes or none, and return how many were new.

    A codebook that has no codes yet takes the file's.
    """
    try:
        given = _read(codebook, stream)
    except FormatError as error:
        raise ValidationError(str(error)) from error
    with codebook.changing():
        if not codebook.all_codes:
            _add_codes(codebook, given.values())
        codes = {label_key(code.name): code for code in codebook.all_codes}
        keys = with_ids(codebook.collection, given)
        _refuse_unknown(
            codebook,
            ids=[tweet_id for tweet_id in given if tweet_id not in keys],
            names=[name for name in dict.fromkeys(given.values()) if label_key(name) not in codes],
        )
        wanted = {keys[tweet_id]: codes[label_key(name)] for tweet_id, name in given.items()}
        votes = answers.Answers(codebook).all
        new = [pk for pk, c in wanted.items() if votes.get((pk, coder)) != codebook.numbers[c.pk]]
        if Answer.objects.filter(item__codebook=codebook).count() + len(new) > MAX_ANSWERS:
            raise ValidationError(_TOO_MANY)
        records = Tweet.objects.records(new)
        answers.give(codebook, coder, [(records[pk], wanted[pk]) for pk in new if pk in records])
    return len(new)


_TOO_MANY = (
    f"A codebook may hold {MAX_ANSWERS:,} codes by people. "
    "Load more as a kept column of the tweets, and start a codebook from that."
)


def _read(codebook: Codebook, stream: IO[bytes]) -> dict[str, str]:
    """The name of a code for each id."""
    is_fresh = not (codebook.column or Answer.objects.filter(item__codebook=codebook).exists())
    no_code = set(NO_CODE) - {code.key for code in codebook.all_codes}
    given: dict[str, str] = {}
    table = named_cells(stream, "codes", ["id", "code"], MAX_ROWS, ["given_by", "exported_code"])
    for where, cells in table:
        tweet_id, name, source, exported = (WHOLE_DECIMAL.sub(r"\1", cell) for cell in cells)
        is_guess = source.upper() in Source.__members__.keys() - {Source.PERSON.name}
        # What was exported and left alone is nobody's new word, though it may move to a new home.
        is_left_alone = label_key(name) == label_key(exported) and (is_guess or not is_fresh)
        if name.lower() in no_code or is_left_alone:
            continue
        if is_guess and not exported:
            raise FormatError(
                f"On {where}, given_by says that no person gave the code. Keep the column "
                "exported_code, which tells what you changed, or keep only your own rows."
            )
        if not tweet_id:
            raise FormatError(f"On {where}, the id is empty.")
        if label_key(first := given.setdefault(tweet_id.removeprefix("ID_"), name)) != label_key(
            name
        ):
            raise FormatError(f"On {where}, {tweet_id} is “{name}”, but earlier it is “{first}”.")
        if len(given) > MAX_ANSWERS:
            raise FormatError(_TOO_MANY)
    return given


def _add_codes(codebook: Codebook, names: Iterable[str]) -> None:
    distinct = {label_key(name): name for name in reversed(dict.fromkeys(names))}
    for _, name in islice(sorted(distinct.items()), MAX_CODES + 1):
        editing.save_code(codebook, Code(name=name))


def _refuse_unknown(codebook: Codebook, ids: list[str], names: list[str]) -> None:
    faults = []
    if ids:
        faults.append(f"{counted(len(ids), 'id')} not in {codebook.collection}: {_some(ids)}.")
        if any("e+" in tweet_id.lower() for tweet_id in ids):
            faults.append("A spreadsheet has rounded them. Our own exports prevent that.")
    if names:
        known = ", ".join(code.name for code in codebook.codes)
        faults.append(f"{counted(len(names), 'unknown code')}: {_some(names)}. There are: {known}.")
    if faults:
        raise ValidationError(" ".join([*faults, "Nothing was changed."]))


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MAX_NAMED:,} more" if len(names) > MAX_NAMED else ""
    return ", ".join(name[:100] for name in names[:MAX_NAMED]) + more
