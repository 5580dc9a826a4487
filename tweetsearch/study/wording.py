"""Figures as a reader sees them, and the report's one plain sentence."""

from tweetsearch.statistics.estimates import LEVEL, Estimate
from tweetsearch.study.models import Study


def percent(share: float) -> str:
    return f"{share:.0%}"


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}" if p < 0.1 else f"{p:.2f}"


def headline(study: Study, overall: Estimate) -> str:
    """Which system was preferred, by how much, and how sure that is."""
    if overall.value is None:
        return "There are no votes to count yet."
    ahead, behind = study.labels if overall.value >= 0.5 else reversed(study.labels)
    share = max(overall.value, 1 - overall.value)
    score = f"{percent(share)} to {percent(1 - share)}"
    level = percent(share) == percent(0.5)
    lead = f"{ahead} and {behind} are level" if level else f"{ahead} leads {behind} by {score}"
    if overall.interval is None or overall.p is None:
        return f"{lead}, but a single query cannot show how sure that is."

    low, high = sorted(end if overall.value >= 0.5 else 1 - end for end in overall.interval)
    p = f"p {'' if overall.p < 0.001 else '= '}{p_value(overall.p)}"
    evidence = f"({LEVEL:.0%} interval {percent(low)} to {percent(high)}, {p})"
    if overall.p < 1 - LEVEL:
        return f"{ahead} was preferred to {behind} by {score}, which is beyond chance {evidence}."
    return f"{lead} {evidence}." if level else f"{lead}, but that could be chance {evidence}."
