"""A file lock that gives one process exclusive use of a membership. The OS releases it on exit."""

from pathlib import Path

from filelock import FileLock, Timeout

from euchre_qt.storage.files import make_private_directory


class MembershipLock:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._lock: FileLock | None = None

    def try_acquire(self, name: str) -> bool:
        """Release the current lock and acquire `name`. Return False if another process holds it."""
        self.release()
        lock = FileLock(self._data_dir / "locks" / f"{name}.lock", timeout=0)
        try:
            make_private_directory(self._data_dir)
            lock.acquire()
        except Timeout:
            return False
        except OSError:  # a file system without locks must not block a guest
            return True
        self._lock = lock
        return True

    def release(self) -> None:
        if self._lock:
            self._lock.release()
        self._lock = None
