"""The QR code that phones scan to join."""

from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from euchre_qt.graphics.qr_code import create_qr_code

_QUIET_ZONE = 4  # white modules on each side, as the standard requires
_WINDOW_HEIGHT_FRACTION = 0.36


def get_preferred_qr_size(window: QWidget) -> int:
    return round(window.height() * _WINDOW_HEIGHT_FRACTION)


class QrCode(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        self._image = QImage()
        self.setAccessibleName("QR code for phones")
        self.hide()

    def show_code(self, text: str) -> None:
        self.setVisible(bool(text))
        if not text or text == self.text:
            return
        self.text = text
        rows = list(create_qr_code(text).matrix_iter(border=_QUIET_ZONE))
        pixels = bytes(0 if is_dark else 255 for row in rows for is_dark in row)
        self._image = QImage(pixels, len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8).copy()
        # Whole pixels for each module keep its edges sharp.
        side_length = len(rows) * max(4, round(get_preferred_qr_size(self.window()) / len(rows)))
        self.setFixedSize(side_length, side_length)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._image)
