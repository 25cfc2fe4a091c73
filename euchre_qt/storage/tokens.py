"""Derives device tokens from this PC's private key. The derivation is part of the stored format."""

import hmac
from pathlib import Path

from net.protocol.invite import normalize_name

IDENTITY_FILE_NAME = "identity.pem"


def read_secret(data_dir: Path) -> bytes:
    """Return the bytes from which this PC's tokens are derived. Raise OSError if they cannot be read."""
    return b"".join((data_dir / IDENTITY_FILE_NAME).read_bytes().split())


def derive_pc_token(secret: bytes) -> str:
    return _derive_token(secret, "pc")


def derive_player_token(secret: bytes, name: str, index: int = 0) -> str:
    """Return the token numbered `index` for `name`."""
    return _derive_token(secret, f"person {index} {to_token_name(name)}")


def to_token_name(name: str) -> str:
    """Return `name` as format 2 normalized it. Any other result would change existing people's keys."""
    return normalize_name(name)


def _derive_token(secret: bytes, purpose: str) -> str:
    return hmac.digest(secret, purpose.encode(), "sha256").hex()
