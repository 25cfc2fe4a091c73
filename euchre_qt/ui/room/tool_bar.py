"""The tool bar above the table."""

from PySide6.QtCore import QKeyCombination, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.display import Controls
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import PressHandler, WidgetPool
from euchre_qt.ui.widgets import Button, Panel, create_row, update_tab_order
from euchre_qt.ui.widgets.icons import create_icon
from euchre_qt.ui.widgets.keyboard import get_shortcut_key


class ToolButton(Button):
    """A tool bar button whose shortcut is active anywhere in `screen`."""

    def __init__(self, on_press: PressHandler, screen: QWidget) -> None:
        super().__init__("", lambda: self.isHidden() or on_press(self.control.id), "quiet")
        self.control = Control("", "")
        self.set_icon_size(QSize(20, 20))
        self._shortcut = QShortcut(screen)
        self._shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        self._shortcut.setAutoRepeat(False)
        self._shortcut.activated.connect(self.click)

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        self._shortcut.setEnabled(visible)

    def show_control(self, control: Control) -> None:
        previous = self.control
        self.control = control
        self.setEnabled(control.enabled)
        if (previous.label, previous.icon, previous.key) != (control.label, control.icon, control.key):
            key_sequence = QKeySequence(control.key)
            self._shortcut.setKey(key_sequence)
            self.setIcon(create_icon(control.icon))
            self.setAccessibleName(control.label)
            self.setToolTip(
                f"{control.label} ({key_sequence.toString(QKeySequence.SequenceFormat.NativeText)})"
            )


class ToolBar(Panel):
    """A stretch follows the first tool. If the captions do not all fit, they are dropped from the end."""

    def __init__(self, on_press: PressHandler, screen: QWidget) -> None:
        super().__init__(variant="bar", margin=6)
        self._fitted_state: object = None
        self._row_layout = create_row(spacing=2)
        self.body.addLayout(self._row_layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.tools = WidgetPool(lambda: ToolButton(on_press, screen), self._attach_tool)
        theme.follow_text_scale(self, lambda: QTimer.singleShot(0, self, self._fit_captions))

    def _attach_tool(self, tool: ToolButton) -> None:
        self._row_layout.addWidget(tool)
        if self._row_layout.count() == 1:
            self._row_layout.addStretch(1)

    def show_tools(self, controls: Controls) -> None:
        for tool, control in zip(self.tools.set_count(len(controls)), controls, strict=True):
            tool.show_control(control)
        self._fit_captions()

    def handle_shortcut(self, event: QKeyEvent) -> None:
        """Click the tool whose shortcut `event` is. On Linux, QShortcut needs an installed Latin layout."""
        sequence = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(get_shortcut_key(event))))
        for tool in self.tools.visible_widgets:
            if sequence == QKeySequence(tool.control.key) and not event.isAutoRepeat():
                tool.click()
                return

    def _fit_captions(self) -> None:
        tools = self.tools.visible_widgets
        if self._fitted_state == (
            state := (self.width(), theme.get_text_scale(), [tool.control.label for tool in tools])
        ):
            return
        self._fitted_state = state
        update_tab_order(self)
        for tool in tools:
            tool.setText(f" {tool.control.label}")
        for tool in reversed(tools):
            if (
                sum(button.sizeHint().width() + self._row_layout.spacing() for button in tools)
                < self.width() - 24
            ):
                break
            tool.setText("")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_captions()
