"""X's query language: from what a person typed to a tree of conditions."""

import re
from collections.abc import Iterator
from itertools import accumulate

from lark import Lark, Token, Transformer, Tree, v_args
from lark.exceptions import VisitError

from tweetsearch.corpus import tokens
from tweetsearch.corpus.conditions import EVERYTHING, And, Condition, Not, Or, Phrase
from tweetsearch.search.operators import NAMES, linking_to, operator

MAX_LENGTH = 1024
MAX_DEPTH = 10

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
    _OR.3: /(?<!-)OR(?![^\s()"])/
    AND.3: /(?<!-)AND(?![^\s()"])/
    _MINUS.3: /-(?=[^\s)-])/
    OPERATOR.2: /(?i:{"|".join(NAMES)}):("[^"]*"?|[^\s()"]*)/
    PHRASE: /"[^"]*("\*?)?/
    WORD: /[^\s()"]+/
    %ignore AND
    %ignore /\s+/
"""
BRACKETS = {"_OPEN": 1, "_CLOSE": -1}
_PLAIN_QUOTES = str.maketrans(dict.fromkeys("“”„«»", '"') | {"\0": " "})
_parser = Lark(GRAMMAR, start="any_of", parser="lalr", lexer="basic")


class QueryError(ValueError):
    """A query that cannot be honoured, and the part of it that is at fault."""

    def __init__(self, message: str, part: Token | None = None) -> None:
        super().__init__(message)
        self.span = (part.start_pos or 0, part.end_pos or 0) if part else None


def parse(query: str) -> Condition:
    if len(query) > MAX_LENGTH:
        raise QueryError(f"A query may have at most {MAX_LENGTH:,} characters.")
    if not query.strip():
        return EVERYTHING
    parser, builder = _parser.parse_interactive(), _Builder()
    for token in _balanced(query):
        parser.feed_token(token)
    condition = builder.build(parser.feed_token(Token("$END", "")))
    if condition is None:
        raise QueryError("There is nothing to search for: punctuation alone is not indexed.")
    return condition


def narrowed(query: str, term: str) -> str:
    """A query for the matches of `query` that also match `term`."""
    kept = list(_balanced(query))
    if term.startswith("since:"):  # A new span of time takes the place of the last one.
        while len(kept) > 1 and _is_time(kept[-1]) and kept[-2].type not in ("_MINUS", "_OR"):
            kept.pop()
        kept = [] if len(kept) == 1 and _is_time(kept[0]) else kept
    text = "".join(map(_written, kept)).replace(" )", ")").strip()
    depths = accumulate(BRACKETS.get(token.type, 0) for token in kept)
    if any(token.type == "_OR" and not depth for token, depth in zip(kept, depths, strict=True)):
        text = f"({text})"
    return f"{text} {term}".strip()


def wanted_phrases(condition: Condition) -> Iterator[Phrase]:
    """The phrases to highlight: all but the negated ones."""
    match condition:
        case Phrase():
            yield condition
        case And(parts) | Or(parts):
            for part in parts:
                yield from wanted_phrases(part)


def _balanced(query: str) -> Iterator[Token]:
    """The query's tokens, forgiving a bracket too many or too few."""
    depth = 0
    for token in _parser.lex(query.translate(_PLAIN_QUOTES)):
        depth += BRACKETS.get(token.type, 0)
        if depth > MAX_DEPTH:
            raise QueryError(f"Brackets may nest at most {MAX_DEPTH} deep.", token)
        if depth >= 0:
            yield token
        depth = max(depth, 0)
    yield from [Token("_CLOSE", ")")] * depth


def _is_time(token: Token) -> bool:
    return token.type == "OPERATOR" and token.lower().startswith(("since:", "until:"))


def _written(token: Token) -> str:
    if token.type in ("_OPEN", "_MINUS"):
        return str(token)
    return f'{token}" ' if token.count('"') == 1 else f"{token} "


@v_args(inline=True)
class _Builder(Transformer[Token, Condition | None]):
    """Each method gives None for a part with nothing searchable in it."""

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
        name, _, value = token.partition(":")
        try:
            return operator(name.lower(), value.strip('"').strip())
        except ValueError as error:
            raise QueryError(f"“{token}”: {error}", token) from error

    def text(self, token: Token) -> Condition | None:
        text = token.removesuffix("*").strip('"').strip()
        prefix = bool(re.search(r'\w"?\*"?$', token))
        text = text.rstrip("*")
        links = [linking_to(link) for link in tokens.LINK.findall(text) if tokens.link_parts(link)]
        text = tokens.LINK.sub(" ", text)
        words, tags = tuple(tokens.words(text)), tokens.TAG.findall(text)
        if len(tags) == 1 and words == tuple(tokens.words(tags[0])):
            return _joined(And, (Phrase((tokens.index_form(tags[0]),), prefix), *links))
        # In a phrase, a tag is one of the words, and must also be there as a tag.
        marked = (Phrase((tokens.index_form(tag),), prefix and text.endswith(tag)) for tag in tags)
        return _joined(And, (Phrase(words, prefix) if words else None, *marked, *links))


def _joined(kind: type[And] | type[Or], parts: tuple[Condition | None, ...]) -> Condition | None:
    present = tuple(dict.fromkeys(part for part in parts if part))
    return kind(present) if len(present) > 1 else next(iter(present), None)
