"""Which of a figure's values is the newest, which are its rivals, and which it supersedes."""

from functools import reduce

import numpy as np

from summarizer.story.events import SILENCE
from summarizer.story.figures import Value, several
from summarizer.story.quantities import ratio

Values = list[Value[int]]

NEAR = 1.25
"""Values within this factor are much the same."""


def newest(values: Values) -> Values:
    """The newest of some dated values, if there is one, and then its rivals.

    A value arrives with the last of its first `several` tweets, and may replace the one before.
    """
    tweets = sum(len(value.times) for value in values)
    least = several(tweets)
    arrivals = [value for value in values if len(value.times) >= least]
    if len(values) > max(30, 10 * len(arrivals)):  # A live count moves with each tweet.
        return [sorted(values[-3:], key=lambda value: value.value)[1]]
    if not arrivals:
        return []
    arrivals.sort(key=lambda value: value.times[least - 1])
    last = reduce(lambda old, new: new if _replaces(new, old) else old, arrivals)
    if sum(len(v.times) < least and v.times[0] > last.times[0] for v in values) > tweets / 3:
        return []  # The tweets went on to other values, and agreed on none.
    others = (value for value in arrivals if value is not last and not _allows(value, last))
    return [last, *(v for v in others if _late(v, last) >= max(least, _late(last, last) / 2))]


def superseded(repeated: Values, last: Value[int], rivals: Values) -> Values:
    """The values that the newest surely brings up to date, among those with several tweets."""
    old = [value for value in repeated if value.times[0] < last.times[0]]
    if any(ratio(rival.value, last.value) > NEAR for rival in rivals):
        return []
    times = np.sort(np.concatenate([last.times[:1], *(value.times for value in old)]))
    times = times[times <= last.times[0]]
    for silence in times[:-1][np.diff(times) > SILENCE][-1:]:
        # After days without reports, only a count that carries on is of the same event.
        reached = max(value.value for value in old if value.times[0] <= silence)
        if isinstance(last.value, float) or not reached < last.value <= NEAR * reached:
            old = [value for value in old if value.times[0] > silence]
    # Beside a count that is still rising, a higher number is an estimate of its end.
    lower = [value for value in old if value.value < last.value]
    return [value for value in lower or old if value not in rivals]


def _late(value: Value[int], other: Value[int]) -> int:
    """How many tweets gave a value after half of another's had been made."""
    return len(value.times) - int(value.times.searchsorted(other.times[len(other.times) // 2]))


def _replaces(new: Value[int], old: Value[int]) -> bool:
    """A higher value must hold its own against the old one. A lower one must outlast it."""
    if _allows(new, old):
        return False
    if new.value > old.value or (_is_round(old.value) and not _is_round(new.value)):
        return 2 * _late(new, new) >= _late(old, new)
    # A few tweets with a far lower number mostly count a part of the whole.
    is_part = 4 * new.tweets < old.tweets and ratio(new.value, old.value) > NEAR
    return _late(new, new) > _late(old, new) and not is_part


def _is_round(value: float) -> bool:
    """Whether it looks like a guess, as 70 and 10,000 do."""
    return value > 20 and len(f"{value}".rstrip("0")) == 1


def _allows(bound: Value[int], other: Value[int]) -> bool:
    """Whether a bound says nothing against another value, as "more than 1,100" against 1,127."""
    if other.bound and bound.value % 10:
        return False  # "At least 233" corrects "at least 245".
    if bound.bound == "about":
        return ratio(other.value, bound.value) < 1.1
    return bool(bound.bound) and (other.value < bound.value) == (bound.bound == "up to")
