"""The detector must find each kind of fault, or the layout tests would prove nothing."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QWidget

from euchre_qt.ui.widgets import Button, ElidedLabel, Label, Overlay, ScrollArea, TextBox, create_column
from euchre_qt.ui.widgets.painting import Chart, TextStyle
from tests.euchre_qt.ui.clipping import LONG_NAMES


class PaintedTexts(Chart):
    def __init__(self, *texts):
        super().__init__("", 40)
        self._texts = texts

    def draw_content(self, painter):
        for text, left, width in self._texts:
            TextStyle(14).draw_line(painter, QRectF(left, 0, width, 20), text)


@pytest.fixture
def find_faults(clipping_detector, qtbot):
    window = QWidget()
    qtbot.addWidget(window)

    def describe_faults(*positioned_widgets):
        window.resize(300, 200)
        for widget, *geometry in positioned_widgets:
            widget.setParent(window)
            widget.setGeometry(*geometry)
        window.show()
        return " ".join(clipping_detector.find_faults(window))

    return describe_faults


@pytest.mark.parametrize(
    ("make", "width", "fault"),
    [
        (lambda: Button("Thanks, partner"), 90, "needs"),
        (lambda: Label("Thanks, partner"), 90, "needs"),
        (lambda: Label("Thanks, partner, for that fine lead", wrap=True), 90, "needs"),
        (lambda: Label(LONG_NAMES[1], wrap=True), 90, "needs"),
        (lambda: ElidedLabel("Thanks, partner"), 90, "is cut to"),
        (lambda: ElidedLabel(f"{LONG_NAMES[0]} scored 4"), 90, "is cut to"),
        (lambda: TextBox("Box", "Thanks, partner"), 90, "needs"),
        (lambda: Button("Thanks"), 310, "overflows"),
        (lambda: ScrollArea(create_column(Button("Thanks, partner"))), 90, "overflows"),
        (lambda: PaintedTexts(("Thanks, partner", 0, 50)), 200, "is cut to"),
        (lambda: PaintedTexts(("Thanks, partner", 150, 150)), 200, "overflows its paint device"),
        (lambda: PaintedTexts(("Thanks", 0, 90), ("partner", 20, 90)), 200, "overlap"),
    ],
)
def test_detector_finds_each_fault_kind(find_faults, make, width, fault):
    assert fault in find_faults((make(), 0, 0, width, 40))


def test_detector_finds_overlapping_controls(find_faults):
    assert "overlap" in find_faults((Button("Pass"), 0, 0, 90, 40), (Label("Hint"), 50, 20, 90, 40))


def test_detector_allows_elided_names_scrolling_and_overlays(find_faults, clipping_detector):
    scroll_area = ScrollArea(create_column(*(Button("Pass") for _ in range(9))))
    assert not find_faults((ElidedLabel(LONG_NAMES[0]), 0, 0, 90, 40), (scroll_area, 0, 50, 200, 100))
    overlay = Overlay(scroll_area.window(), "Paused")
    overlay.show()
    assert not clipping_detector.find_faults(scroll_area.window())
