"""QR code generation."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from segno import QRCode


def create_qr_code(text: str) -> "QRCode":
    import segno  # noqa: PLC0415 (needed only once phones are invited)

    return segno.make(text, micro=False)
