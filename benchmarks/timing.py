"""Measure time and memory the same way in every benchmark."""

import gc
import resource
import sys
import time
from collections.abc import Callable


def cpu_seconds(
    work: Callable[[], object], repeats: int = 1, before: Callable[[], object] = gc.collect
) -> float:
    """The least CPU time of some runs, which other programs disturb less than the clock."""
    times = []
    for _ in range(repeats):
        before()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def peak_megabytes() -> float:
    """The most memory that this process has held."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def report(label: str, value: float, unit: str, target: str = "") -> None:
    print(f"{label:<52}{value:>12,.3f} {unit:<4}{target and f'(target: {target})'}", flush=True)
