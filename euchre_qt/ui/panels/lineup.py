"""The teams for the next game."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

from euchre_qt.presenter.view_models.evening import Lineup, TeamMember
from euchre_qt.ui import theme
from euchre_qt.ui.panels.people import Avatar
from euchre_qt.ui.widgets import ElidedLabel, Label, Panel, add_items, clear_layout, create_column, create_row

_AVATAR_SIZE = 28


class LineupView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rendered_state: object = None
        self._layout = create_column(spacing=4)
        self.setLayout(self._layout)

    def show_lineup(self, lineup: Lineup | None, stacked: bool) -> None:
        """Show the teams vertically under a title if `stacked`, or else side by side."""
        self.setVisible(lineup is not None)
        if lineup is None or (lineup, stacked) == self._rendered_state:
            return
        self._rendered_state = lineup, stacked
        self.setAccessibleName(lineup.accessible_text)
        clear_layout(self._layout)
        first, second = map(_create_team_panel, lineup.teams)
        versus_label = Label("against", "muted", centre=True)
        if stacked:
            add_items(self._layout, Label(lineup.title, "accent"), first, versus_label, second)
        else:
            teams = create_row(first, versus_label, second, spacing=10)
            teams.setStretch(0, 1)
            teams.setStretch(2, 1)
            add_items(self._layout, teams)
        if note := "\n".join(lineup.note_lines) if stacked else lineup.note:
            add_items(self._layout, Label(note, "muted", wrap=True))
        add_items(self._layout, None)
        self._resize_avatars()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._resize_avatars()

    def _resize_avatars(self) -> None:
        size = round(_AVATAR_SIZE * theme.get_scale(self))
        for avatar in self.findChildren(Avatar):
            avatar.setFixedSize(size, size)


def _create_team_panel(team: tuple[TeamMember, ...]) -> Panel:
    layout = create_column(spacing=4)
    for player in team:
        avatar = Avatar(_AVATAR_SIZE, player.name, player.portrait)
        player_row = create_row(avatar, ElidedLabel(player.name, "strong"), Label(player.caption, "muted"))
        player_row.setStretch(1, 1)
        layout.addLayout(player_row)
    return Panel("", layout, variant="row", margin=8)
