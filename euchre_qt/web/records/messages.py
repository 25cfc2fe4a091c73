"""The messages between the room's process and the records' process."""

from dataclasses import dataclass
from typing import Any

from euchre_qt.presenter.view_models.controls import OpenHelpTopic
from euchre_qt.presenter.view_models.cues import Announce
from euchre_qt.storage.settings import Settings
from euchre_qt.web.diff import Path

# It starts the id of every control of the records, so that a late press cannot make a move at the table.
CONTROL_PREFIX = "records"


@dataclass(frozen=True)
class Subscribe:
    """Show the records of `person_id`, and replace any earlier subscription to them."""

    subscription_id: int
    person_id: str
    settings: Settings


@dataclass(frozen=True)
class Unsubscribe:
    subscription_id: int


@dataclass(frozen=True)
class PressControl:
    subscription_id: int
    control_id: str


Request = Subscribe | Unsubscribe | PressControl
RecordsOutput = Announce | OpenHelpTopic


@dataclass(frozen=True)
class RecordsUpdate:
    subscription_id: int
    changes: list[tuple[Path, Any]]  # to a `RecordsDisplay`; a subscription's first change is all of it
    outputs: list[RecordsOutput]
