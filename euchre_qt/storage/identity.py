"""This PC's certificate and secret, generated on first use."""

import secrets
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from euchre_qt.storage.files import (
    StorageError,
    make_corrupt_file_error,
    make_private_directory,
    write_private_file,
)
from euchre_qt.storage.tokens import IDENTITY_FILE_NAME, read_secret
from net.transport.tls import Certificate, make_certificate, read_certificate


@dataclass(frozen=True)
class Identity:
    secret: bytes  # from which `tokens` derives
    certificate: Certificate | None  # None if it could not be saved


def load_identity(data_dir: Path) -> Identity:
    """Return this PC's identity, creating it on first use. Raise StorageError on failure."""
    path = data_dir / IDENTITY_FILE_NAME
    try:
        if not path.exists():
            make_private_directory(data_dir)
            with FileLock(data_dir / "identity.lock"):
                if not path.exists():
                    write_private_file(path, make_certificate())
        return Identity(read_secret(data_dir), read_certificate(path))
    except OSError as error:
        raise StorageError(f"{path} cannot be used: {error.strerror}.") from error
    except ValueError as error:
        raise make_corrupt_file_error(path) from error


def create_temporary_identity() -> Identity:
    """Return an identity for a guest without writable storage. It lasts one session and cannot host."""
    return Identity(secrets.token_bytes(32), None)
