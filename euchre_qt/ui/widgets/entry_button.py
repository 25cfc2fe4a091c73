"""A wide button for a table, a saved game or a screen, with a title, a detail line and an action label."""

from collections.abc import Callable

from euchre_qt.ui.widgets.buttons import RowButton
from euchre_qt.ui.widgets.labels import ElidedLabel, Label
from euchre_qt.ui.widgets.layouts import create_column, create_row


class EntryButton(RowButton):
    def __init__(self, title: str, detail: str, action_label: str, on_click: Callable[[], object]) -> None:
        heading = create_row(ElidedLabel(title, "strong"), Label(f"{action_label}  ›", "accent"), spacing=12)
        heading.setStretch(0, 1)
        detail_label = Label(role="muted", wrap=True)
        super().__init__(
            f"{action_label} {title}", on_click, create_column(heading, detail_label, spacing=1), "plain"
        )
        self._detail_label = detail_label
        self.set_detail(detail)

    def set_detail(self, detail: str) -> None:
        self._detail_label.setText(detail)
        self.setAccessibleDescription(detail)
