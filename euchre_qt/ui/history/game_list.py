"""Renders the History tab: the list of stored games, and the buttons for the selected game."""

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPen
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from euchre_qt.graphics.avatars import render_avatar
from euchre_qt.presenter.history.display import GameRow, GamesTab, HistoryDisplay
from euchre_qt.presenter.screens.driver import ScreenDriver
from euchre_qt.ui import theme
from euchre_qt.ui.history.charts import TONE_COLOURS
from euchre_qt.ui.panels.controls import ControlButton
from euchre_qt.ui.widgets import create_column, create_row
from euchre_qt.ui.widgets.painting import CENTRE, TextStyle, fill_rounded_rect, get_pixel_ratio, with_opacity

_ROW_HEIGHT = 68
_AVATAR_SIZE = 36
_AVATAR_OFFSETS = (0, 30, 80, 110)  # partners overlap
_ROOT_INDEX = QModelIndex()

Index = QModelIndex | QPersistentModelIndex


class _GameListModel(QAbstractListModel):
    more_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.rows: tuple[GameRow, ...] = ()
        self.has_more = False

    def rowCount(self, parent: Index = _ROOT_INDEX) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        return self.rows[index.row()].accessible_text

    def canFetchMore(self, parent: Index) -> bool:
        return self.has_more and not parent.isValid()

    def fetchMore(self, parent: Index) -> None:
        self.more_requested.emit()

    def set_rows(self, rows: tuple[GameRow, ...]) -> None:
        """Replace only the range of rows that differs, so that the view keeps its scroll position."""
        start = _count_common_rows(self.rows, rows)
        tail_count = _count_common_rows(self.rows[start:][::-1], rows[start:][::-1])
        if (old_end := len(self.rows) - tail_count) > start:
            self.beginRemoveRows(_ROOT_INDEX, start, old_end - 1)
            self.rows = self.rows[:start] + self.rows[old_end:]
            self.endRemoveRows()
        if (new_end := len(rows) - tail_count) > start:
            self.beginInsertRows(_ROOT_INDEX, start, new_end - 1)
            self.rows = rows
            self.endInsertRows()


def _count_common_rows(first: tuple[GameRow, ...], second: tuple[GameRow, ...]) -> int:
    """Return the length of the common prefix of `first` and `second`."""
    length = min(len(first), len(second))
    return next((index for index in range(length) if first[index] != second[index]), length)


class _GameDelegate(QStyledItemDelegate):
    def __init__(self, view: "HistoryList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, theme.scale_length(_ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        game = self._view.games[index.row()]
        scale = theme.get_text_scale()
        area = QRectF(1, 1, option.rect.width() / scale - 2, _ROW_HEIGHT - 6)
        is_selected = option.state & QStyle.StateFlag.State_Selected
        border_colour = (theme.FOCUS if self._view.hasFocus() else theme.BRASS) if is_selected else theme.LINE
        painter.save()
        painter.translate(option.rect.topLeft())
        painter.scale(scale, scale)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(border_colour), 2 if is_selected else 1))
        painter.setBrush(
            QColor(theme.RAISED if option.state & QStyle.StateFlag.State_MouseOver else theme.PANEL)
        )
        painter.drawRoundedRect(area, 11, 11)
        painter.translate(area.topLeft())
        colour = TONE_COLOURS[game.tone]
        badge_rect = QRectF(14, 18, 96, 26)
        fill_rounded_rect(painter, badge_rect, with_opacity(colour, 0.16), 13)
        TextStyle(13, bold=True).draw_line(painter, badge_rect, game.outcome, colour, CENTRE)
        score_rect = QRectF(112, 0, 104, area.height())
        TextStyle(22, bold=True).draw_line(painter, score_rect, game.score, theme.PALE_BRASS, CENTRE)
        text_rect = QRectF(220, 9, area.width() - 220 - 170, 24)
        TextStyle(15, bold=True).draw_line(painter, text_rect, game.players_text)
        TextStyle(13).draw_line(painter, text_rect.translated(0, 21), game.details, theme.MUTED)
        for player, offset in zip(game.players, _AVATAR_OFFSETS, strict=True):
            avatar = render_avatar(player.name, player.portrait, _AVATAR_SIZE, get_pixel_ratio(painter))
            painter.drawPixmap(int(area.width()) - 160 + offset, 13, avatar)
        painter.restore()


class HistoryList(QListView):
    def __init__(self, driver: ScreenDriver[HistoryDisplay], tab: GamesTab) -> None:
        super().__init__()
        self._driver = driver
        self._tab = tab
        self._is_rendering = False  # if so, a change of the current row is not the player's input
        self._model = _GameListModel()
        self.setAccessibleName(tab.selection.label)
        self.setModel(self._model)
        self.setItemDelegate(_GameDelegate(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setFrameShape(QListView.Shape.NoFrame)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(_ROW_HEIGHT // 3)
        self.doubleClicked.connect(self._open_game)
        self.selectionModel().currentChanged.connect(self._report_selection)
        self._model.more_requested.connect(self._request_more)

    @property
    def games(self) -> tuple[GameRow, ...]:
        return self._model.rows

    def show_tab(self, tab: GamesTab) -> None:
        # Qt can fetch more rows before it reports the new current row, which must then be preserved.
        has_new_selection = not self.games or tab.selection.value != self._tab.selection.value
        self._tab = tab
        self._is_rendering = True
        self._model.has_more = False  # prevents a nested fetch
        self._model.set_rows(tab.rows)
        if has_new_selection:
            row_index = [row.id for row in tab.rows].index(tab.selection.value)
            self.setCurrentIndex(self._model.index(row_index))
        self._model.has_more = tab.load_more is not None
        self._is_rendering = False

    def _report_selection(self, current: QModelIndex) -> None:
        if current.isValid() and not self._is_rendering:
            self._driver.select_value(self._tab.selection.id, self.games[current.row()].id)

    def _request_more(self) -> None:
        if self._tab.load_more:
            self._driver.press_control(self._tab.load_more.id)

    def _open_game(self) -> None:
        self._driver.press_control(self._tab.open_button.id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open_game()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._driver.press_control(self._tab.delete_button.id)
        else:
            super().keyPressEvent(event)


class GamesView(QWidget):
    def __init__(self, driver: ScreenDriver[HistoryDisplay], tab: GamesTab) -> None:
        super().__init__()
        self.game_list = HistoryList(driver, tab)
        self.open_button = ControlButton(driver.press_control, self)
        self.resume_button = ControlButton(driver.press_control, self)
        self.export_button = ControlButton(driver.press_control, self)
        self.delete_button = ControlButton(driver.press_control, self)
        buttons = create_row(
            self.delete_button, None, self.resume_button, self.export_button, self.open_button
        )
        layout = create_column(self.game_list, buttons, spacing=12)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.show_tab(tab)

    def show_tab(self, tab: GamesTab) -> None:
        self.open_button.show_control(tab.open_button)
        self.resume_button.show_control(tab.resume_button)
        self.export_button.show_control(tab.export_button)
        self.delete_button.show_control(tab.delete_button)
        self.game_list.show_tab(tab)
