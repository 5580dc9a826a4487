"""What a summary method does, in words for a paper. A study records them when it is frozen."""

from typing import Any

FIRST_COVERAGE = (
    "picking in turn the tweet that adds the most widely used words and word pairs not yet said"
)
"""As TweetSearch 0.1.0 had it, which recorded only the options."""
COVERAGE = (
    "picking in turn the tweet that brings the most news to the most tweets not yet spoken for, "
    "compared by words and word vectors, with the walk choosing among tweets that say the same"
)
WITH_ENCODER = "; for queries with many tweets not in English, the encoder {} gave the vectors"


def describe(options: dict[str, Any], coverage: str = COVERAGE) -> str:
    """With only the parameters that the method uses."""
    signals = {"retweets, followers": options["social"], "readability": options["readability"]}
    used = " and ".join(", ".join(name for name, on in signals.items() if on).rsplit(", ", 1))
    parts = [
        f"a random walk over the tweets’ similarities{f', weighted by {used}' if used else ''}, "
        f"with λ = {options['damping']:g} and δ = {options['tolerance']:g}",
        coverage
        if options["coverage"]
        else f"picking by score and passing over repeats, with ε = {options['epsilon']:g}",
        f"a cap on each account’s picks, with β = {options['beta']:g}" * options["diversity"],
    ]
    return "; ".join(filter(None, parts))
