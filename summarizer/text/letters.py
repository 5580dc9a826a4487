"""Letters that people type for one another, which Unicode's case folding leaves apart."""

_INTERCHANGEABLE = {
    "i": "ı",  # Turkish I is the capital of ı, and folds to i.
    "е": "ё",
    "ا": "أإآٱ",  # The hamza on an alef is often left off.
    "ي": "یى",  # Persian and Arabic keyboards give different codes for these.
    "ك": "ک",
    "ه": "ةۀ",
    # What is left of İ's dot after case folding, and Arabic's stretching and short vowels.
    "": "\u0307\u0640\u064b\u064c\u064d\u064e\u064f\u0650\u0651\u0652\u0670",
}
_TABLE = str.maketrans({typed: one for one, all_ in _INTERCHANGEABLE.items() for typed in all_})


def fold_letters(text: str) -> str:
    """Composed text without case, and with one letter for each set of interchangeable ones."""
    return text.lower() if text.isascii() else text.casefold().translate(_TABLE)
