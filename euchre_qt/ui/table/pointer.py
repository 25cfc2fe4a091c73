"""Distinguishes touch from mouse input."""

from PySide6.QtGui import QInputDevice, QMouseEvent


def is_touch(event: QMouseEvent) -> bool:
    """Qt synthesizes mouse events from unhandled touches, and they keep their device type."""
    return event.deviceType() == QInputDevice.DeviceType.TouchScreen
