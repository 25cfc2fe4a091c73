"""Opens and closes one browser session's records, and recalls its player to the table."""

from dataclasses import dataclass, replace

from euchre_qt.presenter.presenter import Presenter
from euchre_qt.presenter.room.scores import build_scoresheet_view_model
from euchre_qt.presenter.view_models.controls import Control
from euchre_qt.presenter.view_models.evening import Scoresheet
from euchre_qt.tasks.runner import Callback
from euchre_qt.web.records.messages import CONTROL_PREFIX, RecordsUpdate
from euchre_qt.web.records.service import RecordsService, TableRole
from net.protocol.replies import Update
from net.protocol.requests import AnswerTakeBack
from net.protocol.room import Stage

_MENU_TOOL = Control(CONTROL_PREFIX, "Your games", icon="book")
_TOOLBAR_TOOL = replace(_MENU_TOOL, id=f"{CONTROL_PREFIX}-shortcut")  # for a person with no seat
_CLOSE_BUTTON = Control(
    f"{CONTROL_PREFIX}/close", "Table", style="small", accessible_text="Back to the table"
)
_FAILURE_TEXT = "Your games cannot be shown just now"


@dataclass(frozen=True)
class RecordsPanel:
    close_button: Control
    tonight: Scoresheet | None
    content: None = None  # the page gets a `RecordsDisplay` here, from the changes in each `RecordsUpdate`


def _get_role(update: Update) -> TableRole:
    table = update.table
    seat = (table.game_id, update.seat) if table.stage is Stage.PLAYING and update.seat is not None else None
    return TableRole(seat, table.stage is Stage.OVER and update.is_host)


def _describe_new_role(previous: TableRole, role: TableRole) -> str:
    if role.playing_seat not in (None, previous.playing_seat):
        return "You are dealt in"
    return "The game is over" if role.starts_next_game and not previous.starts_next_game else ""


class RecordsLink:
    """Call `follow_table` after each change to `presenter`. `on_change` reports that an update is queued."""

    def __init__(self, service: RecordsService, presenter: Presenter, on_change: Callback) -> None:
        self.recall_text = ""  # why the records were last closed, unless the player closed them
        self._service = service
        self._presenter = presenter
        self._on_change = on_change
        self._subscription_id: int | None = None
        self._updates: list[RecordsUpdate] = []

    @property
    def is_open(self) -> bool:
        return self._subscription_id is not None

    @property
    def tools(self) -> tuple[Control, ...]:
        update = self._presenter.update
        if update is None or update.is_screen:
            return ()
        tool = _TOOLBAR_TOOL if update.seat is None else _MENU_TOOL
        return (replace(tool, enabled=not self._find_pending_question(update)),)

    @property
    def panel(self) -> RecordsPanel | None:
        update = self._presenter.update
        return (
            RecordsPanel(_CLOSE_BUTTON, build_scoresheet_view_model(update))
            if update and self.is_open
            else None
        )

    def pop_updates(self) -> list[RecordsUpdate]:
        updates = self._updates
        self._updates = []
        return updates

    def press_control(self, id: str) -> None:
        update = self._presenter.update
        if update is None:
            return
        if any(tool.id == id and tool.enabled for tool in self.tools):
            self._service.open_roles[update.member_id] = _get_role(update)
        elif id == _CLOSE_BUTTON.id:
            self._close_records("")
        elif self._subscription_id is not None:
            self._service.press_control(self._subscription_id, id)

    def follow_table(self) -> None:
        """Close the records if the table needs the player. Otherwise subscribe, if they should be open."""
        update = self._presenter.update
        open_roles = self._service.open_roles
        if update is None or update.is_screen or update.member_id not in open_roles:
            return
        role = _get_role(update)
        role_text = _describe_new_role(open_roles[update.member_id], role)
        open_roles[update.member_id] = role
        if recall_text := role_text or self._find_pending_question(update):
            self._close_records(recall_text)
        elif self._subscription_id is None:
            settings = replace(self._presenter.settings, player=update.me.name)
            self._subscription_id = self._service.add_subscription(
                update.member_id, settings, self._queue_update
            )

    def unsubscribe(self) -> None:
        """End the subscription. The records stay open for the person's next session."""
        if self._subscription_id is not None:
            self._service.remove_subscription(self._subscription_id)
        self._subscription_id = None
        self._updates.clear()

    def _find_pending_question(self, update: Update) -> str:
        if self._presenter.is_blocking_others:
            return "Your turn"
        return "The table needs your answer" if update.is_allowed(AnswerTakeBack) else ""

    def _close_records(self, recall_text: str) -> None:
        assert self._presenter.update
        self._service.open_roles.pop(self._presenter.update.member_id, None)
        self.recall_text = recall_text
        self.unsubscribe()

    def _queue_update(self, update: RecordsUpdate | None) -> None:
        if update is None:
            self._close_records(_FAILURE_TEXT)
        else:
            self._updates.append(update)
        self._on_change()
