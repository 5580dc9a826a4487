"""Name groups of tweets, each by the words that tell it from the others."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from summarizer.themes.wording import Phrase, phrases

SECOND = 0.3


def label_groups(
    groups: Sequence[Sequence[str]], sizes: Sequence[float], query: str = ""
) -> list[str]:
    """A label for each group, given the texts of some of its tweets and how many it has."""
    read = [[phrases(text) for text in texts] for texts in groups]
    counts = [Counter(p for found in texts for p in found) for texts in read]
    overall: dict[Phrase, float] = defaultdict(float)
    for count, texts, size in zip(counts, read, sizes):
        for phrase, n in count.items():
            overall[phrase] += n / len(texts) * size
    asked = {stem for phrase in phrases(query) for stem in phrase}
    labels, taken = [], []
    for count, texts, size in zip(counts, read, sizes):

        def score(p):
            share = count[p] / len(texts)
            return (
                (count[p] - 0.9)
                / len(texts)
                * (share * size / overall[p])
                * (0, 1, 2.4, 3.2, 3.4)[len(p)]
            )

        ranked = sorted((p for p in count if not asked.issuperset(p)), key=score, reverse=True)[:40]
        chosen = []
        for p in ranked:
            if any(set(p) <= t or (len(t) > 1 and t <= set(p)) for t in taken) or any(
                set(p) & set(c) for c in chosen
            ):
                continue
            if chosen and (score(p) < SECOND * score(chosen[0]) or len(p) + len(chosen[0]) > 5):
                continue
            chosen.append(p)
            if len(chosen) == 2:
                break
        taken += [set(p) for p in chosen[:1]]
        labels.append(
            ", ".join(Counter(f[p] for f in texts if p in f).most_common(1)[0][0] for p in chosen)
        )
    return labels
