"""Waiting for another process, however busy the machine is."""

import time

PATIENCE_SECONDS = 60


def wait_for(condition, what=""):
    """Return the condition's first true value. `what` may be a function that describes it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up on: {what() if callable(what) else what}"
        time.sleep(0.01)
    return value
