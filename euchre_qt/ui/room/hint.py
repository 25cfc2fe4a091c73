"""The coach's choice, explained beside the table."""

from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.view_models.display import Hint
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import ControlButton, PressHandler
from euchre_qt.ui.panels.explanation import ExplanationView
from euchre_qt.ui.widgets import Label, Panel, ProgressBar, ScrollArea, add_items, create_column, create_row

_TOP_DOCK_HEIGHT = 196  # fixed, so that the table does not shift with each hint


class HintPanel(Panel):
    def __init__(self, on_press: PressHandler) -> None:
        super().__init__(variant="side", margin=12)
        self.setAccessibleName("Hint")
        self.hint: Hint | None = None
        self._title_label = Label(role="accent", wrap=True)
        self._outlook_label = Label(role="muted")
        self._close_button = ControlButton(on_press)
        self._progress_bar = ProgressBar("Thinking")
        self._explanation = ExplanationView(on_press)
        heading = create_row(self._title_label, self._outlook_label, self._close_button)
        heading.setStretch(0, 1)
        self.body.setSpacing(3)
        add_items(self.body, heading, ScrollArea(create_column(self._progress_bar, self._explanation, None)))
        self.hide()

    def set_above_table(self, is_above: bool) -> None:
        """Dock above the table if `is_above`, or else beside it at full height."""
        self._explanation.set_wide(is_above)
        height = theme.scale_length(_TOP_DOCK_HEIGHT)
        self.setMinimumHeight(height if is_above else 0)
        self.setMaximumHeight(height if is_above else self.window().maximumHeight())

    def show_hint(self, hint: Hint | None, deck: DeckStyle) -> None:
        if hint == self.hint:
            return
        self.hint = hint
        if hint:
            self._title_label.setText(hint.title)
            self._outlook_label.setText(hint.outlook)
            self._close_button.show_control(hint.close)
            self._progress_bar.setVisible(hint.is_thinking)
            self._explanation.show_explanation(hint.explanation, deck)
        self.setVisible(hint is not None)
