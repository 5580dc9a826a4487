"""Make a codebook, and add, rename, merge and delete its codes. No change loses an answer."""

from collections.abc import Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction

from tweetsearch.codebooks.models import (
    MAX_CODES,
    MAX_NAME_LENGTH,
    Code,
    Codebook,
    Item,
    codes_in,
)
from tweetsearch.corpus.backends import backend
from tweetsearch.corpus.records import Record, column_key
from tweetsearch.search.queries.operators import column_term, label_key
from tweetsearch.search.searches import Search
from tweetsearch.wording import printable

MAX_CODEBOOKS = 50


class Draft(NamedTuple):
    """A code that is not saved yet, and its seeds."""

    code: Code
    seeds: Sequence[Record] = ()


@transaction.atomic
def create(codebook: Codebook, drafts: Sequence[Draft]) -> Codebook:
    """Save a new codebook, unless the same submission has made one already."""
    backend().lock("codebooks")
    if twin := Codebook.objects.filter(submission=codebook.submission).first():
        return twin
    others = list(codebook.collection.codebooks.all())
    codebook.name = _free_name(codebook.name, others, "This collection has a codebook")
    if len(others) >= MAX_CODEBOOKS:
        raise ValidationError(f"A collection may have {MAX_CODEBOOKS} codebooks. Delete one first.")
    for term, key, _ in codes_in(codebook.query):
        if key not in [each.key for each in others]:
            raise ValidationError(f"{term} is not a code of {codebook.collection}.")
    codebook.key = column_key(codebook.name)
    codebook.save()
    for code, seeds in drafts:
        save_code(codebook, code)
        Item.freeze(codebook, seeds, seed_of=code)
    return codebook


def delete(codebook: Codebook) -> None:
    if children := _children(codebook):
        raise ValidationError(f"“{children[0]}” is over one of its codes. Delete that one first.")
    codebook.delete()


def save_code(codebook: Codebook, code: Code) -> None:
    """Add a code, or change one."""
    with codebook.changing():
        others = [each for each in codebook.all_codes if each != code]
        code.name = _free_name(code.name, others, "There is a code")
        if len(others) >= MAX_CODES:
            raise ValidationError(f"A codebook may have at most {MAX_CODES} codes.")
        code.codebook = codebook
        if codebook.column and not code.column_term:
            code.column_term = column_term(codebook.column, code.name)
        if earlier := next((each for each in codebook.all_codes if each == code), None):
            _follow(codebook, earlier, code)
        code.save(update_fields=["name", "definition", "query"] if earlier else None)


def merge(codebook: Codebook, code: Code, into: Code) -> None:
    """Answers keep the code that was given, so `split` can take this back."""
    with codebook.changing():
        if code == into or not {code, into} <= set(codebook.codes):
            raise ValidationError("One of these codes has been merged already.")
        codebook.code_set.filter(merged_into=code).update(merged_into=into)
        codebook.code_set.filter(pk=code.pk).update(merged_into=into)
        _follow(codebook, code, into)


def split(codebook: Codebook, code: Code) -> None:
    with codebook.changing():
        codebook.code_set.filter(pk=code.pk).update(merged_into=None)


def delete_code(codebook: Codebook, code: Code) -> None:
    with codebook.changing():
        in_column = (
            code.column_term and Search(code.column_term, [codebook.collection]).tweets().exists()
        )
        is_given = in_column or code.answer_set.exists() or code.code_set.exists()
        terms = [term for child in _children(codebook) for term in codes_in(child.query)]
        if is_given or any(keys == [codebook.key, code.key] for _, *keys in terms):
            raise ValidationError(f"“{code}” is in use. Merge it into another code instead.")
        code.delete()


def _free_name(name: str, taken: Sequence[Codebook | Code], clash: str) -> str:
    name = " ".join(name.split())
    if not column_key(name).strip("*") or printable(name) != name:
        raise ValidationError(f"“{printable(name)}” will not do as a name. Use letters or digits.")
    if len(name) > MAX_NAME_LENGTH:
        raise ValidationError(f"“{name[:20]}…” is longer than {MAX_NAME_LENGTH} characters.")
    for each in taken:
        if any(key(each.name) == key(name) for key in (label_key, column_key)):
            raise ValidationError(f"{clash} named “{each}” already.")
    return name


def _children(codebook: Codebook) -> list[Codebook]:
    return [each for each in codebook.collection.codebooks.all() if codebook in each.parents()]


def _follow(codebook: Codebook, old: Code, new: Code) -> None:
    """A codebook that is over a code's tweets stays so when that code is renamed or merged."""
    for child in _children(codebook):
        query = child.query
        for term, *keys in reversed(codes_in(query)):
            if keys == [codebook.key, old.key]:
                query = query[: term.start_pos] + new.term + query[term.end_pos :]
        Codebook.objects.filter(pk=child.pk).update(query=query)
