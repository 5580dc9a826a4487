"""Released names that now live elsewhere. They keep working; new code should not use them."""

import sys
from importlib import import_module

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
    "turns": "coverage.turns",
    "vectors": "paper.tfidf",
    "walk": "paper.walk",
}
NAMES = {
    "coverage.cover": "coverage.picking.cover",
    "folding.fold": "pile.folding.fold_retweets",
    "text.fold": "text.words.plain_case",
}


def install() -> None:
    package = sys.modules["summarizer"]
    for old, new in MODULES.items():
        sys.modules[f"summarizer.{old}"] = module = import_module(f"summarizer.{new}")
        setattr(package, old, module)
    for old, new in NAMES.items():
        (old_module, old_name), (new_module, new_name) = old.rsplit(".", 1), new.rsplit(".", 1)
        value = getattr(import_module(f"summarizer.{new_module}"), new_name)
        setattr(import_module(f"summarizer.{old_module}"), old_name, value)
