"""Controls, and the commands that pressing them executes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from enum import Enum, StrEnum, auto
from typing import Any, Literal

from engine.actions import Action
from engine.cards import Card, Suit
from engine.coach.ideas import Idea
from engine.record import Record
from engine.view import View
from euchre_qt.presenter.view_models.cues import Cue
from euchre_qt.session.config import SessionConfig
from net.protocol.requests import PlayerRequest

Style = Literal["plain", "primary", "suit", "link", "small", "switch", "choice", "card", "portrait"]


class Gesture(StrEnum):
    CLICK = auto()  # or a key
    TAP = auto()  # the first raises a card, and the second plays it
    DRAG = auto()  # needs no confirmation


class Destination(StrEnum):
    """Navigation that only the front end can perform. It declares which destinations it supports."""

    LEAVE = auto()
    SETTINGS = auto()  # its own page; without one, the presenter shows a dialog
    HELP = auto()
    REVIEW = auto()  # also enables `OpenReplay`
    RULES_EDITOR = auto()
    CONTINUE_HERE = auto()
    RATING = auto()
    DRILLS = auto()
    DAILY_RESULT = auto()


@dataclass(frozen=True)
class OpenReplay:
    deal_index: int


@dataclass(frozen=True)
class ChangeSetting:
    """Persist a setting. The presenter has already updated its own copy."""

    name: str
    value: Any


@dataclass(frozen=True)
class AdviceRequest:
    """Run the coach on these fields, and pass each result to `Presenter.receive_advice`."""

    view: View
    names: tuple[str, ...]
    played: Action | None = None


@dataclass(frozen=True)
class OpenHelpTopic:
    """Open How to play at `idea`. Without `Destination.HELP`, the presenter shows it in a dialog."""

    idea: Idea


@dataclass(frozen=True)
class RatingRequest:
    """Rate `record` for `seat`, and pass the result to `Presenter.receive_rating`."""

    record: Record
    seat: int


@dataclass(frozen=True)
class SwitchSession:
    """Leave this table, and start a session from `config`."""

    config: SessionConfig


@dataclass(frozen=True)
class OpenComparison:
    """Show two plays of one hand side by side, from `seat`."""

    records: tuple[tuple[str, Record], ...]  # (heading, record) pairs
    seat: int


AppTask = (
    RatingRequest
    | SwitchSession
    | OpenComparison
    | Destination
    | OpenReplay
    | ChangeSetting
    | AdviceRequest
    | OpenHelpTopic
)
Output = PlayerRequest | AppTask | Cue


class TableCommand(Enum):
    """A command that changes only this player's local table state."""

    TOGGLE_ALONE = auto()
    TOGGLE_SWAPPING = auto()
    TOGGLE_LAST_TRICK = auto()
    TOGGLE_HINT = auto()
    UNDO_MISTAKE = auto()
    CONFIRM_MISTAKE = auto()
    DISMISS = auto()  # lowers a raised card, and hides the last trick
    SKIP_FRAMES = auto()
    CONTINUE = auto()


@dataclass(frozen=True)
class UseCard:
    card: Card


@dataclass(frozen=True)
class ToggleChat:
    pass


@dataclass(frozen=True)
class LeaveAfterTransfer:
    """Leave as soon as another PC has become the host."""


@dataclass(frozen=True)
class AcknowledgeNudge:
    pass


class DialogTopic(StrEnum):
    RULES = auto()
    PLAYERS = auto()
    PHONES = auto()
    PHONE_HELP = auto()
    SETTINGS = auto()
    EVENING = auto()
    SUMMARY = auto()
    TEAMS = auto()
    HOST_TRANSFER = auto()
    PROFILE = auto()
    NAME = auto()


@dataclass(frozen=True)
class GuestSubject:
    member_id: str


@dataclass(frozen=True)
class HandSubject:
    index: int  # among the scored hands


@dataclass(frozen=True)
class MoveSubject:
    """A bot's move in a scored hand."""

    deal_index: int
    action_index: int


@dataclass(frozen=True)
class Confirmation:
    title: str
    text: str
    confirm_label: str
    cancel_label: str
    commands: tuple["Command", ...]
    alternative: tuple[str, DialogTopic] | None = None  # a third button's label and dialog


DialogSubject = DialogTopic | GuestSubject | HandSubject | MoveSubject | OpenHelpTopic | Confirmation


@dataclass(frozen=True)
class ShowDialog:
    subject: DialogSubject | None  # None closes it


CLOSE_DIALOG = ShowDialog(None)
Command = (
    PlayerRequest
    | AppTask
    | TableCommand
    | UseCard
    | ToggleChat
    | ShowDialog
    | LeaveAfterTransfer
    | AcknowledgeNudge
)


@dataclass(frozen=True)
class Control:
    """A button, a switch or a card. To press it, pass its `id` to `Presenter.press_control`."""

    id: str
    label: str
    commands: tuple[Command, ...] = field(default=(), metadata={"private": True})
    style: Style = "plain"
    key: str = ""  # its shortcut, such as "P" or "Ctrl+L"
    icon: str = ""
    suit: Suit | None = None  # a pip to show before the label
    portrait: str = ""  # for the "portrait" style; if empty, the label's monogram is shown
    accessible_text: str = ""  # for a screen reader, where the label is not enough
    action: str = ""  # `str(action)`, on controls that answer the turn
    enabled: bool = True
    rejection_reason: str = ""  # shown when a disabled control is pressed
    active: bool = False
    hinted: bool = False
    count: int = 0  # a badge, for where only the icon is shown


CANCEL = Control("cancel", "Close", (CLOSE_DIALOG,))
LEAVE_LINK = Control("then-leave", "Leave the table", (Destination.LEAVE,), "link")


def iter_controls(node: object) -> Iterator[Control]:
    """Yield every control in `node`, a display or a part of one."""
    if isinstance(node, Control):
        yield node
    elif isinstance(node, tuple):
        for child in node:
            yield from iter_controls(child)
    elif is_dataclass(node):
        for child in fields(node):
            yield from iter_controls(getattr(node, child.name))
