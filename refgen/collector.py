"""Holds Python's garbage collector off."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager


def collect_seldom() -> None:
    """For a whole process. A build makes millions of objects that live to its end, and looking
    through them less often keeps its time in step with its size."""
    gc.set_threshold(50_000, 20, 50)
    # Nor need they be looked through once more on the way out.
    atexit.register(gc.freeze)


@contextmanager
def collector_paused() -> Iterator[None]:
    """For work that keeps nearly all it makes, where looking for garbage only slows it down."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
