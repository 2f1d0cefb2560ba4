"""What worker processes, and a page's workers, have in common."""

import os
import pickle
import signal
from threading import Thread
from typing import Any


def tie_to_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def answer(question: bytes) -> bytes:
    """Call a pickled function, and return a reply for `result_in`."""
    try:
        return pickle.dumps((pickle.loads(question)(), None))
    except Exception as error:
        return pickle.dumps((None, error))


def result_in(reply: bytes) -> Any:
    """Return what the function returned, or raise what it raised."""
    result, error = pickle.loads(reply)
    if error:
        raise error
    return result


def _exit_with_parent() -> None:
    from multiprocessing import parent_process  # a page has none

    if parent := parent_process():
        parent.join()
        os._exit(1)
