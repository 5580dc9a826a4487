"""Time long queries against the short ones that mean the same, in finding their matches."""

from functools import partial

from benchmarks import installs
from benchmarks.searching import medians
from benchmarks.timing import report

LANGUAGES = "en es pt fr de it nl tr ru ja id sv".split()


def pairs(words: list[str]) -> dict[str, tuple[str, str]]:
    """A wasteful query, and a factored one. The last needs the most lookups that are allowed."""
    either, few = " OR ".join(words), words[: len(LANGUAGES)]
    return {
        "A filter in each clause": (
            " OR ".join(f"({word} lang:en)" for word in words),
            f"({either}) lang:en",
        ),
        "Many negations": (" ".join(f"-{word}" for word in words), f"-({either})"),
        "Another filter in each clause": (
            " OR ".join(f"({word} lang:{code})" for word, code in zip(few, LANGUAGES, strict=True)),
            f"({' OR '.join(few)}) ({' OR '.join(f'lang:{code}' for code in LANGUAGES)})",
        ),
    }


def main() -> None:
    args = installs.arguments(__doc__, count=1_000_000).parse_args()
    installs.use_grown(args.corpus, args.folder, args.count)
    from tweetsearch.corpus.finding.piles import fetch_pile
    from tweetsearch.corpus.models import Collection
    from tweetsearch.search.searches import Search

    collections = list(Collection.objects.filter(size=args.count))

    def fetch(query: str) -> None:
        fetch_pile(Search(query, collections).tweets())

    shares = installs.word_shares(args.corpus)
    words = sorted(shares, key=lambda word: abs(shares[word] - 0.01))[:45]
    for label, queries in pairs(words).items():
        wasteful, factored = medians({q: partial(fetch, q) for q in queries}, lambda: None).values()
        report(f"{label}: factored", factored, "s")
        report(f"{label}: times as long", wasteful / factored, "×", "at most 3")


if __name__ == "__main__":
    main()
