"""How many ill-formed words the normalizer mends, and how many good words it harms.

    python -m benchmarks.spelling han-baldwin-2011.tsv

The file is Han and Baldwin's (ACL 2011): a token a line, with its class and standard spelling.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

from summarizer.text.spelling import normalize


class Outcome(NamedTuple):
    ill_formed: int
    mended: int
    miscorrected: int
    good: int
    harmed: int


def measure(path: Path) -> Outcome:
    # The file is not valid UTF-8, but its words are ASCII.
    rows = (line.split("\t") for line in path.read_text(encoding="latin-1").split("\n"))
    words = [(row[0], row[2]) for row in rows if len(row) == 3 and row[1] != "NO"]
    ill_formed = [(word, standard) for word, standard in words if word != standard]
    good = [word for word, standard in words if word == standard]
    return Outcome(
        ill_formed=len(ill_formed),
        mended=sum(normalize(word) == standard for word, standard in ill_formed),
        miscorrected=sum(normalize(word) not in (word, standard) for word, standard in ill_formed),
        good=len(good),
        harmed=sum(normalize(word) != word for word in good),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    outcome = measure(parser.parse_args().path)
    for label, part, whole in (
        ("Ill-formed words mended", outcome.mended, outcome.ill_formed),
        ("Ill-formed words changed to another word", outcome.miscorrected, outcome.ill_formed),
        ("Good words harmed", outcome.harmed, outcome.good),
    ):
        print(f"{label}: {part:,} of {whole:,} ({part / whole:.1%})")


if __name__ == "__main__":
    main()
