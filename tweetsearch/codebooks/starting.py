"""The first codes of a codebook: from themes, from a kept column, or from words."""

import re
from collections.abc import Sequence

import numpy as np
from django.core.exceptions import ValidationError

from tweetsearch.codebooks.editing import Draft
from tweetsearch.codebooks.leads import checksums
from tweetsearch.codebooks.models import Code, codes_in
from tweetsearch.corpus.records import column_key
from tweetsearch.search.computing import computed_for_any_method
from tweetsearch.search.groupings.grouping import REMAINDER
from tweetsearch.search.matching import pile_of, themed
from tweetsearch.search.panel.facets import Facet
from tweetsearch.search.queries.operators import label_key
from tweetsearch.search.queries.query import QueryError, parse
from tweetsearch.search.searches import Search

QUERY_SYNTAX = re.compile(r'["“”():]|\b(?:OR|AND)\b|(?<!\S)-')


def from_themes(search: Search, names: Sequence[str]) -> list[Draft]:
    """`names` has one for each theme, and the remainder's last.

    Themes with one name become one code. A theme with none joins the remainder.
    """
    names = [name or names[REMAINDER] for name in names]
    codes: dict[str, Code] = {}
    for name, members in zip(names, _members(search), strict=True):
        if name:
            code = codes.setdefault(label_key(name), Code(name=name))
            code.members = bytes(code.members) + members
    return list(map(Draft, codes.values()))


@computed_for_any_method
def _members(search: Search) -> list[bytes]:
    """The checksums of each theme's texts, and last the remainder's."""
    pile, themes = pile_of(search), themed(search).grouping
    texts, theme_of = checksums(pile), themes.among(pile.match_ids).group_of
    indexes = *range(len(themes.labels)), REMAINDER
    return [np.unique(texts[theme_of == index]).tobytes() for index in indexes]


def from_column(column: str, values: Sequence[Facet], if_empty: str) -> list[Draft]:
    """`if_empty` names the code of the tweets with no value. Without it, the model codes them."""
    terms = [(value.label, value.term) for value in values]
    if if_empty:
        terms.append((if_empty, f"-col.{column_key(column)}:*"))
    return [Draft(Code(name=name, column_term=term)) for name, term in terms]


def from_lines(text: str) -> list[Draft]:
    """From lines such as `bags: bag, luggage`, or a code's name alone."""
    lines = (line.partition(":") for line in text.splitlines() if line.strip())
    return [Draft(Code(name=name, query=as_query(words))) for name, _, words in lines]


def as_query(words: str) -> str:
    """A query as it is, or one for any of some words, or of some phrases between commas."""
    query = words.strip()
    if not QUERY_SYNTAX.search(query):
        phrases = filter(None, map(str.strip, query.split("," if "," in query else None)))
        query = " OR ".join(f'"{phrase}"' if " " in phrase else phrase for phrase in phrases)
    try:
        if codes_in(query):
            raise QueryError("A code’s words cannot ask for codes.")
        parse(query)
    except QueryError as error:
        raise ValidationError(f"{words.strip()[:40]}: {error}") from error
    return query
