"""Timing work on data that are already in memory, in the same way on both sides."""

import statistics
import sys
import time
from collections.abc import Callable
from typing import TypeVar

Answer = TypeVar("Answer")

ENOUGH_SECONDS = 0.5


def timed(work: Callable[[], Answer]) -> Answer:
    """Repeats `work` after one untimed run, and reports the median time."""
    answer = work()
    times: list[float] = []
    while sum(times) < ENOUGH_SECONDS:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    print("seconds:", statistics.median(times), file=sys.stderr)
    return answer
