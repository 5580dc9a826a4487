"""Which dates are too far from a pile's others to belong on its timeline."""

from datetime import UTC, datetime

import numpy as np

from summarizer.arrays import Bools, Floats

MINUTE, HOUR, DAY = 60, 3600, 86400
PLAUSIBLE = (0, datetime(2200, 1, 1, tzinfo=UTC).timestamp())


def is_stray(times: Floats) -> Bools:
    """Which Unix times are implausible, or cut off from the middle 90% by a long silence.

    A silence is long if it lasts a week, and longer than the middle 90% did. So the thin tail of
    an event is not stray, and a spreadsheet's 1970 is. NaN, which is no date, is not stray.
    """
    known = np.sort(times[(times >= PLAUSIBLE[0]) & (times < PLAUSIBLE[1])])
    if not len(known):
        return ~np.isnan(times)
    edge = max(len(known) // 20, 1 if len(known) > 3 else 0)
    longest = max(known[-1 - edge] - known[edge], 7 * DAY)
    runs = np.append(0, (np.diff(known) > longest).cumsum())
    near = known[runs == runs[edge]]
    stray: Bools = (times < near[0]) | (times > near[-1])
    return stray
