"""A lock across processes and threads, to hold from reading a file until its new version is written."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ruleloom import cache, limits
from ruleloom.errors import RuleloomError
from ruleloom.files.writer import cannot_write
from ruleloom.i18n.message import Message


@contextmanager
def locked(path: Path | str) -> Iterator[None]:
    """Lock a folder, or the folder that a file is in. The thread that holds the lock may take it again.

    To hold two locks, take the outer folder's first. The system releases the lock of a process that dies.
    The lock's file is in the temporary folder, so that a refused edit leaves nothing among the user's files.
    """
    import tempfile

    from filelock import FileLock, Timeout  # slow to import

    with ExitStack() as stack:
        try:
            target = Path(path).resolve()
            folder = target if target.is_dir() else target.parent
            file = Path(tempfile.gettempdir(), f"ruleloom-{cache.digest([str(folder).casefold()])}.lock")
            stack.enter_context(FileLock(file, timeout=limits.LOCK_WAIT, mode=0o666, is_singleton=True))
        except Timeout:
            raise RuleloomError(Message("versions.busy", limit=limits.LOCK_WAIT), str(path)) from None
        except OSError as error:
            raise cannot_write(path, error) from None
        yield
