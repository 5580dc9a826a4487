"""X's query language: from what a person typed to a tree of conditions."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import accumulate

from lark import Lark, Token, Transformer, Tree, v_args
from lark.exceptions import VisitError

from tweetsearch.corpus.finding.conditions import (
    EVERYTHING,
    And,
    Condition,
    Not,
    Or,
    Phrase,
    lookups,
    simplified,
)
from tweetsearch.corpus.indexing import tokens
from tweetsearch.search.queries.operators import (
    NAMES,
    ON_CARDS,
    linking_to,
    moment,
    name_and_value,
    operator,
)

MAX_LENGTH = 1024
MAX_DEPTH = 10
MAX_LOOKUPS = 12
DASHES = "‐‑‒–—―−－-"  # Editors and phones replace a minus with any of these.

GRAMMAR = rf"""
    any_of: all_of (_OR all_of)*
    all_of: term*
    ?term: _MINUS term -> negation
         | _OPEN any_of _CLOSE
         | OPERATOR -> operator
         | PHRASE -> text
         | WORD -> text

    _OPEN: "("
    _CLOSE: ")"
    _OR.3: /(?<![{DASHES}])OR(?![^\s()"])/
    AND.3: /(?<![{DASHES}])AND(?![^\s()"])/
    _MINUS.3: /[{DASHES}](?=[^\s){DASHES}])/
    OPERATOR.2: /(?i:{"|".join(NAMES)}|(?:col|code)\.[^\s()":]+):("[^"]*"?|[^\s()"]*)/
    PHRASE: /"[^"]*("\*?)?/
    WORD: /[^\s()"]+/
    %ignore AND
    %ignore /\s+/
"""
BRACKETS = {"_OPEN": 1, "_CLOSE": -1}
_PLAIN_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"') | {"\0": " "})
_parser = Lark(GRAMMAR, start="any_of", parser="lalr", lexer="basic")
_lexer = Lark(GRAMMAR, start="any_of", parser=None, lexer="basic")  # `_parser.lex` builds one anew.


class QueryError(ValueError):
    """A query that cannot be honoured, and the part of it that is at fault."""

    def __init__(self, message: str, part: Token | None = None) -> None:
        super().__init__(message)
        self.span = (part.start_pos or 0, part.end_pos or 0) if part else None


def parse(query: str, columns: Collection[str] | None = None) -> Condition:
    """With `columns`, the names of those that were kept, any other `col.name:` is an error."""
    if len(query) > MAX_LENGTH:
        raise QueryError(f"A query may have at most {MAX_LENGTH:,} characters.")
    if not query.strip():
        return EVERYTHING
    parser, builder = _parser.parse_interactive(), _Builder(columns)
    for token in _balanced(query):
        parser.feed_token(token)
    condition = builder.build(parser.feed_token(Token("$END", "")))
    if condition is None:
        raise QueryError("There is nothing to search for: punctuation alone is not indexed.")
    if lookups(simplified(condition)) > MAX_LOOKUPS:
        raise QueryError(
            f"A query may mix words with filters in at most {MAX_LOOKUPS} different ways. "
            "Put the words together, as in (ferry OR tram) (lang:en OR lang:es)."
        )
    return condition


def narrowed(query: str, term: str) -> str:
    """A query for the matches of `query` that also match `term`."""
    kept, added = list(_balanced(query)), list(_balanced(term))
    if all(map(_is_time, added)):  # The last span of time goes where the new one lies within it.
        for place in reversed(range(len(kept))):
            if not _is_time(kept[place]) or (place and kept[place - 1].type in ("_MINUS", "_OR")):
                break
            if any(_implies(new, kept[place]) for new in added):
                del kept[place]
    text = "".join(map(_written, kept)).replace(" )", ")").strip()
    depths = accumulate(BRACKETS.get(token.type, 0) for token in kept)
    if any(token.type == "_OR" and not depth for token, depth in zip(kept, depths, strict=True)):
        text = f"({text})"
    return f"{text} {term}".strip()


def as_on_cards(query: str) -> str:
    """The query with operators that go by what a card shows, in place of those that do not."""

    def rename(token: Token) -> str | None:
        return ON_CARDS.get(name_and_value(token)[0]) if token.type == "OPERATOR" else None

    return renamed(query, rename)


def renamed(query: str, rename: Callable[[Token], str | None]) -> str:
    """The query with other names before the colons of some terms, and otherwise as it was."""
    for token in reversed(terms(query)):
        if name := rename(token):
            start = token.start_pos or 0
            query = query[:start] + name + query[start + token.index(":") :]
    return query


def terms(query: str) -> list[Token]:
    """The words and operators, which have the types WORD and OPERATOR."""
    return [token for token in _balanced(query) if token.type in ("WORD", "OPERATOR")]


def wanted_phrases(condition: Condition) -> Iterator[Phrase]:
    """The phrases to highlight: all but the negated ones."""
    match condition:
        case Phrase():
            yield condition
        case And(parts) | Or(parts):
            for part in parts:
                yield from wanted_phrases(part)


@lru_cache(maxsize=256)  # A page narrows its query in a hundred links.
def _balanced(query: str) -> tuple[Token, ...]:
    """The query's tokens, forgiving a bracket too many or too few."""
    depth, kept = 0, []
    for token in _lexer.lex(query.translate(_PLAIN_QUOTES)):
        depth += BRACKETS.get(token.type, 0)
        if depth > MAX_DEPTH:
            raise QueryError(f"Brackets may nest at most {MAX_DEPTH} deep.", token)
        if depth >= 0:
            kept.append(token)
        depth = max(depth, 0)
    return *kept, *[Token("_CLOSE", ")")] * depth


def _is_time(token: Token) -> bool:
    return token.type == "OPERATOR" and token.lower().startswith(("since:", "until:"))


def _implies(new: Token, old: Token) -> bool:
    """Whether one limit on the time makes another needless."""
    (name, value), (old_name, old_value) = name_and_value(new), name_and_value(old)
    try:
        tightest = (max if name == "since" else min)(moment(value), moment(old_value))
    except ValueError:
        return False
    return name == old_name and tightest == moment(value)


def _written(token: Token) -> str:
    if token.type in ("_OPEN", "_MINUS"):
        return str(token)
    return f'{token}" ' if token.count('"') == 1 else f"{token} "


@v_args(inline=True)
class _Builder(Transformer[Token, Condition | None]):
    """Each method gives None for a part with nothing searchable in it."""

    def __init__(self, columns: Collection[str] | None) -> None:
        super().__init__()
        self.columns = columns

    def build(self, tree: Tree[Token]) -> Condition | None:
        try:
            return self.transform(tree)
        except VisitError as error:
            raise error.orig_exc from None

    def any_of(self, *parts: Condition | None) -> Condition | None:
        return _joined(Or, parts)

    def all_of(self, *parts: Condition | None) -> Condition | None:
        return _joined(And, parts)

    def negation(self, part: Condition | None) -> Condition | None:
        return part and Not(part)

    def operator(self, token: Token) -> Condition:
        try:
            return operator(token, self.columns)
        except ValueError as error:
            raise QueryError(f"“{token}”: {error}", token) from error

    def text(self, token: Token) -> Condition | None:
        text = token.removesuffix("*").strip('"').strip()
        prefix = bool(re.search(r'\w"?\*"?$', token))
        text = text.rstrip("*")
        links = [linking_to(link) for link in tokens.LINK.findall(text) if tokens.link_parts(link)]
        text = tokens.LINK.sub(" ", text)
        _refuse_wildcards(text, token)
        words, tags = tuple(tokens.words(text)), tokens.TAG.findall(text)
        if len(tags) == 1 and words == tuple(tokens.words(tags[0])):
            return _joined(And, (Phrase((tokens.index_form(tags[0]),), prefix), *links))
        # In a phrase, a tag is one of the words, and must also be there as a tag.
        marked = (Phrase((tokens.index_form(tag),), prefix and text.endswith(tag)) for tag in tags)
        symbols = (Phrase((word,)) for word in tokens.symbol_words(text))
        return _joined(And, (Phrase(words, prefix) if words else None, *marked, *symbols, *links))


def _refuse_wildcards(text: str, token: Token) -> None:
    """Dropping an asterisk would search for something else. Quoted, "f*ck" means itself."""
    if token.type == "PHRASE":  # A last word of `*` has been stripped from `text`.
        misplaced = re.search(r'\w\*\s|[\s"]\*', token.removesuffix("*"))
    else:
        misplaced = re.search(r"\*\w", text)
    if misplaced:
        raise QueryError(
            f"“{token}”: the wildcard * can only end a word or a phrase, as in flood* or "
            '"power cut"*. To skip a word, search for the words around it.',
            token,
        )


def _joined(kind: type[And] | type[Or], parts: tuple[Condition | None, ...]) -> Condition | None:
    present = tuple(dict.fromkeys(part for part in parts if part))
    return kind(present) if len(present) > 1 else next(iter(present), None)
