"""Worker processes that end with their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from ruleloom.errors import RuleloomError
from ruleloom.i18n.message import Message

MOST_WORKERS = 60  # Windows allows no more


@contextmanager
def worker_pool(jobs: int, prepare: Callable[[], None] | None = None) -> Iterator[Executor]:
    """Each worker first calls `prepare`. Work that has not begun is dropped when the block ends."""
    pool = ProcessPoolExecutor(min(jobs, MOST_WORKERS), initializer=_start, initargs=(prepare,))
    try:
        yield pool
    except BrokenExecutor:
        raise RuleloomError(Message("report.worker-lost")) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start(prepare: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, and without a traceback
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
