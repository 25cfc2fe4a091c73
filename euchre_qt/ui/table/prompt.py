"""The prompt above the player's hand, and its buttons."""

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from euchre_qt.presenter.view_models.display import Prompt
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import UNLIMITED_COLUMNS, ControlRow, PressHandler
from euchre_qt.ui.table import plates
from euchre_qt.ui.table.geometry import LEFT, TableGeometry
from euchre_qt.ui.widgets import Label, Panel, create_column, create_row

_WRAPPED_COLUMNS = 3
_FIT_TOLERANCE = 0.92  # margins and icons do not shrink with the text, and font sizes are rounded


class PromptPanel(Panel):
    def __init__(self, table: QWidget, on_press: PressHandler) -> None:
        super().__init__(variant="sheet")
        self.setParent(table)
        self.title = Label(role="strong", centre=True)
        self.note = Label(role="muted", centre=True)
        self._rejection_label = Label(role="error", centre=True)
        self.controls = ControlRow(on_press, spacing=6)
        text_layout = create_column(self.title, self.note, self._rejection_label, spacing=0)
        self._content_layout = create_column(text_layout, create_row(None, self.controls, None, spacing=0))
        self.body.addLayout(self._content_layout)
        self.hide()

    def show_prompt(self, prompt: Prompt, geometry: TableGeometry, four_colour: bool) -> None:
        self.title.setText(prompt.title)
        # Only one line fits above the cards without covering the trick.
        self.title.setVisible(not (prompt.expects_card and prompt.is_rejection))
        for label, is_visible in (
            (self.note, not prompt.is_rejection),
            (self._rejection_label, prompt.is_rejection),
        ):
            label.setText(prompt.note)
            label.setVisible(is_visible and bool(prompt.note))
        self.setAccessibleName(f"{prompt.title} {prompt.note}".strip())
        self.controls.show_controls(prompt.buttons, four_colour)
        px = geometry.to_pixels
        is_horizontal = prompt.one_line or (prompt.expects_card and len(prompt.buttons) == 1)
        directions = QBoxLayout.Direction
        self._content_layout.setDirection(directions.LeftToRight if is_horizontal else directions.TopToBottom)
        self._content_layout.setSpacing(px(14 if is_horizontal else 6) if prompt.buttons else 0)
        self.body.setContentsMargins(
            px(16),
            px(8),
            px(8 if is_horizontal and prompt.buttons else 16),
            px(8 if prompt.expects_card or is_horizontal else 12),
        )
        self.setMinimumHeight(px(42 * geometry.text_zoom))  # any less, and Qt squares the corners
        self._fit_between_plates(geometry)
        x, y = geometry.prompt_anchor
        self.move(px(x) - self.width() // 2, px(y - 6 if prompt.expects_card else y) - self.height())
        self.show()

    def _fit_between_plates(self, geometry: TableGeometry) -> None:
        """Set the size, clearing the side plates by wrapping the buttons, and then by reducing the zoom."""
        if self.styleSheet():
            self.setStyleSheet("")
        self.controls.set_column_count(UNLIMITED_COLUMNS)
        self._resize_to_content()
        if geometry.text_zoom == 1:  # the plates are above the prompt
            return
        plate_edge = geometry.get_plate_centre(LEFT)[0] + geometry.plate_zoom * plates.WIDTH / 2
        max_width = geometry.to_pixels(geometry.width - 2 * plate_edge)
        if self.width() > max_width and len(self.controls.buttons) > _WRAPPED_COLUMNS:
            self.controls.set_column_count(_WRAPPED_COLUMNS)
            self._resize_to_content()
        if self.width() > max_width:
            reduction = max(_FIT_TOLERANCE * max_width / self.width(), 1 / geometry.text_zoom)
            theme.set_scale(self, geometry.widget_scale * reduction)
            self._resize_to_content()

    def _resize_to_content(self) -> None:
        self.ensurePolished()
        for layout in reversed(self.findChildren(QLayout)):
            layout.invalidate()
        self.controls.updateGeometry()
        self.body.activate()
        self.resize(self.body.totalSizeHint())
