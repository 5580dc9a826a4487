"""Released names that now live elsewhere. They keep working; new code should not use them."""

import sys
from importlib import import_module
from pkgutil import resolve_name

MODULES = {
    "batch": "pile.batch",
    "chunks": "text.prose",
    "folding": "pile.folding",
    "lexicon": "text.lexicon",
    "packing": "pile.packing",
    "phrases": "coverage.phrases",
    "pool": "pile.pool",
    "quality": "coverage.quality",
    "readability": "text.readability",
    "selection": "paper.selection",
    "spelling": "text.spelling",
    "tokens": "text.analysis",
    "turns": "coverage.accounts",
    "vectors": "paper.tfidf",
    "walk": "paper.walk",
}
NAMES = {
    "coverage.cover": "coverage.picking.cover",
    "folding.fold": "pile.folding.fold_retweets",
    "Pool.fair_readability": "Pool.english_readability",
    "Pool.fame": "Pool.popularity",
    "phrases.Unsaid": "coverage.phrases.NewPhrases",
    "turns.Turns": "coverage.accounts.AccountCap",
    "text.fold": "text.words.plain_case",
}


def install() -> None:
    package = sys.modules["summarizer"]
    for old, new in MODULES.items():
        sys.modules[f"summarizer.{old}"] = module = import_module(f"summarizer.{new}")
        setattr(package, old, module)
    for old, new in NAMES.items():
        owner, name = f"summarizer.{old}".rsplit(".", 1)
        setattr(resolve_name(owner), name, resolve_name(f"summarizer.{new}"))
