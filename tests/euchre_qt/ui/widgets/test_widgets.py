import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAccessible, QColor, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from engine.coach.review import Standing
from euchre_qt.graphics.colours import THEM, US
from euchre_qt.presenter.analysis.review_rows import build_standings_chart
from euchre_qt.ui import theme
from euchre_qt.ui.analysis.win_probability import WinProbabilityChart
from euchre_qt.ui.widgets import Button, Label, Overlay, Panel, ScrollArea, Switch, add_items


@pytest.fixture
def parent(qapp, qtbot):
    theme.apply_theme(qapp)
    widget = QWidget()
    qtbot.addWidget(widget)
    widget.resize(800, 600)
    widget.show()
    return widget


def test_button_ignores_key_auto_repeat(parent):
    pressed = []
    button = Button("Pass", lambda: pressed.append(True), parent=parent)
    for is_repeat in (False, True, True):
        event = QKeyEvent(
            QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "", is_repeat
        )
        QApplication.sendEvent(button, event)
    assert pressed == [True]


def test_switch_has_check_box_role(parent):
    interface = QAccessible.queryAccessibleInterface(switch := Switch("Sound", checked=True))
    assert (interface.role(), interface.state().checked) == (QAccessible.Role.CheckBox, True)
    assert interface.text(QAccessible.Text.Name) == switch.accessibleName() == "Sound"


def test_overlay_scales_and_stays_inside_parent(parent, qtbot):
    overlay = Overlay(parent, "Paused", 300)
    switch = Switch("Alone", labelled=True)
    add_items(overlay.body, Label("Anyone may resume the game.", wrap=True), switch)
    overlay.show()
    panel = overlay.findChild(Panel)
    base_width = switch.sizeHint().width()
    assert panel.width() == 300
    theme.set_scale(parent, 2)
    qtbot.waitUntil(lambda: panel.width() == 600)
    assert switch.sizeHint().width() == pytest.approx(2 * base_width, rel=0.1)
    parent.resize(400, 300)
    qtbot.waitUntil(lambda: parent.rect().contains(panel.geometry()))


def test_overlay_stops_scrolling_when_content_fits(parent, qtbot):
    class WidthSensitiveWidget(QWidget):
        def hasHeightForWidth(self):
            return True

        def heightForWidth(self, width):
            return 100 if width > 250 else 200

    overlay = Overlay(parent, "Paused", 300)
    add_items(overlay.body, WidthSensitiveWidget())
    overlay.show()
    bar = overlay.findChild(ScrollArea).verticalScrollBar()
    parent.resize(400, 150)
    qtbot.waitUntil(bar.isVisible)
    parent.resize(400, 900)
    qtbot.waitUntil(lambda: not bar.maximum())


@pytest.mark.parametrize("side", [0, 1])
def test_probability_chart_shades_sides_in_team_colours(parent, side):
    standings = [Standing(score=(0, 0), win_probability=0.5)] * 2
    chart = WinProbabilityChart(build_standings_chart(standings, side, "Us"), 200)
    chart.resize(400, 200)
    image = chart.grab().toImage()
    for y, colour in ((150, US), (35, THEM)):
        assert image.pixelColor(200, y).hue() == pytest.approx(QColor(colour).hue(), abs=40)
