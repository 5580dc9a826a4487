"""Part the mentions of one quantity by event, and tell a reported figure from stray numbers."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from itertools import pairwise

import numpy as np

from summarizer.story import grammar
from summarizer.story.claims import Form
from summarizer.story.quantities import Mention, ratio, usual_language
from summarizer.timing import DAY

Runs = list[list[Mention]]

SILENCE = 3 * DAY
"""After so long without a mention, the same words may be about another event."""
TYPICAL, RARE = 1 / 2, 1 / 10
"""Shares of a group's texts that have a name."""
FEWEST_PHRASINGS = 3
"""Copies of one headline are one phrasing."""


def events(mentions: list[Mention], names: Set[str]) -> dict[str, list[Mention]]:
    """The event with the most repeated value, under "", and a second one under its own name."""
    main, runs = _gather(sorted(_runs(mentions), key=len, reverse=True), names)
    if len(main) < len(mentions) / 3:
        return {}  # The quantity belongs to many events, as the dead of a war do.
    other, known = _gather(runs, names)[0], _name_shares(main, names)
    own = [name for name in _typical(_name_shares(other, names)) if name not in known]
    is_named = own and usual_language(other) == usual_language(main)  # Not by a translation.
    return {"": main, own[0]: other} if is_named else {"": main}


def of_same_event(old: list[Mention], new: list[Mention], names: Set[str]) -> list[Mention]:
    """Those mentions of an old value that are surely about the same event as a new value's."""
    one, other = _name_shares(old, names), _name_shares(new, names)
    if not ({*_typical(one)} <= other.keys() and {*_typical(other)} <= one.keys()):
        return []
    usual = old[len(old) // 2].time
    return [m for m in old if m.time <= usual or not other or not m.source.words.isdisjoint(other)]


def _name_shares(mentions: list[Mention], names: Set[str]) -> dict[str, float]:
    """The share of the texts that has each name, largest first."""
    sample = _sample(mentions)
    counts = Counter(name for item in sample for name in sorted(item.source.words & names))
    return {name: count / len(sample) for name, count in counts.most_common()}


def _sample(mentions: list[Mention]) -> list[Mention]:
    return mentions[:: len(mentions) // 60 + 1]


def _typical(shares: dict[str, float]) -> list[str]:
    return [name for name, share in shares.items() if share >= TYPICAL]


def _runs(mentions: list[Mention]) -> Iterator[list[Mention]]:
    """The mentions of each value, parted where it went unmentioned for days."""
    running: dict[float, list[Mention]] = defaultdict(list)
    for item in mentions:
        run = running[item.claim.value]
        if run and SILENCE < item.time - run[-1].time < math.inf:
            yield running.pop(item.claim.value)
        running[item.claim.value].append(item)
    yield from running.values()


def _gather(runs: Runs, names: Set[str]) -> tuple[list[Mention], Runs]:
    """The first run with all that are of its event, and the other runs."""
    event, rest = list(runs[0] if runs else []), runs[1:]
    for _ in range(2):  # The runs that join bring names that let others in.
        known = {name for name, share in _name_shares(event, names).items() if share >= RARE}
        fits = [_fits(run, event, known, names) for run in rest]
        event += [item for run, fit in zip(rest, fits, strict=True) if fit for item in run]
        rest = [run for run, fit in zip(rest, fits, strict=True) if not fit]
    return sorted(event), rest


def _fits(run: list[Mention], event: list[Mention], known: Set[str], names: Set[str]) -> bool:
    new, seed = run[0].claim, event[0].claim
    if isinstance(seed.value, float) and not seed.unit and ratio(new.value, seed.value) > 1.1:
        return False  # A reading such as 7.6 is revised a little. A 5.1 is of something else.
    shares = _name_shares(run, names)
    if sum(shares.get(name, 0) for name in known) >= TYPICAL or set(_typical(shares)) <= known:
        return True
    # Two events hardly have almost the same large value on one day.
    return new.value > 20 and any(
        ratio(new.value, old.claim.value) < 1.2 and abs(run[0].time - old.time) < DAY
        for old in _sample(event)
    )


def is_reported(mentions: list[Mention]) -> bool:
    """Whether people report one thing, rather than each their own, or copy one headline."""
    sample = _sample(mentions)
    if sum(map(_is_personal, sample)) > len(sample) / 2:
        return False
    phrasings: list[Mention] = []
    for new in sample:
        if not any(new.claim[:4] == old.claim[:4] and _is_reworded(new, old) for old in phrasings):
            phrasings.append(new)
    said = [item.claim for item in phrasings if item.claim.form is not Form.DOUBTFUL]
    if sum(claim.form is not Form.WEAK for claim in said) < FEWEST_PHRASINGS:
        return False
    values = [claim.value for claim in said]
    repeated = [value for value, n in Counter(m.claim.value for m in sample).items() if n > 1]
    clear = sum(c.form in (Form.STATE, Form.SUBJECT) or c.bound == "at least" for c in said)
    if clear >= max(FEWEST_PHRASINGS, len(said) / 10) or sum(value > 20 for value in repeated) > 3:
        # Rival accounts of one event disagree, but half of them come within a day.
        quarter = len(phrasings) // 4
        is_at_once = phrasings[-1 - quarter].time - phrasings[quarter].time < DAY
        is_steady = np.median([ratio(*pair) for pair in pairwise(values)]) < 1.5
        return bool(is_at_once or is_steady or _trend(values) >= 1 / 2)
    # A noun alone, as in "10 men", may count anything, unless its number is being updated.
    has_verb = sum(len(claim.words) for claim in said) >= 1.5 * len(said)
    return (len(repeated) + has_verb > 2 or len(set(values)) > 20) and _trend(values) >= 2 / 3


def _is_personal(mention: Mention) -> bool:
    source = mention.source
    return source.text.startswith("@") or not grammar.FIRST_PERSON.isdisjoint(source.words)


def _is_reworded(one: Mention, other: Mention) -> bool:
    shorter, longer = sorted((one.source.words, other.source.words), key=len)
    return len(shorter & longer) >= 0.8 * len(shorter)


def _trend(values: list[float]) -> float:
    """1 if the values move only one way, and 0 if they rise as often as they fall."""
    steps = np.sign(np.triu(np.subtract.outer(values, values)))
    return float(abs(steps.sum()) / max(1, abs(steps).sum()))
