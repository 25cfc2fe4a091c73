"""Builds the lobby of a network game: seats, rules, the invitation, and Start."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from engine.rules import describe_rules
from euchre_qt.presenter.room.hosting import PICK_TEAMS_BUTTON, can_pick_teams
from euchre_qt.presenter.room.members import build_invitation, build_seat_rows, build_unseated_rows
from euchre_qt.presenter.room.profile import build_seat_request_buttons
from euchre_qt.presenter.room.scores import build_scoresheet_view_model, format_audience, list_audience_lines
from euchre_qt.presenter.settings.table_options import build_hint_rows, build_shortcut_rows
from euchre_qt.presenter.text.formatting import format_count
from euchre_qt.presenter.view_models.controls import Control, Destination, DialogTopic, ShowDialog
from euchre_qt.presenter.view_models.display import LobbyPage
from euchre_qt.storage.settings import Settings
from net.protocol.options import RotationMode
from net.protocol.replies import Update
from net.protocol.requests import SetOptions, Start
from net.protocol.room import Room

_ROTATION_DESCRIPTIONS = {
    RotationMode.ROTATE: "Everyone takes turns: those with the fewest games play next.",
    RotationMode.WINNERS_STAY: "The winners stay on, against whoever has waited longest.",
    RotationMode.BY_HAND: "The host chooses who plays next.",
}


def build_lobby_page(update: Update, settings: Settings, destinations: Collection[Destination]) -> LobbyPage:
    can_edit = update.is_allowed(SetOptions) and Destination.RULES_EDITOR in destinations
    change_button = Control(
        "change-rules", "Change", (Destination.RULES_EDITOR,), "link", accessible_text="Change the rules"
    )
    return LobbyPage(
        title=update.room.name,
        seats=build_seat_rows(update, settings),
        others=tuple(sorted(build_unseated_rows(update), key=lambda row: not row.is_me)),
        status="" if update.is_allowed(Start) else "Waiting for the host to start",
        buttons=(Control("start", "Start the game", (Start(),), "primary"),)
        if update.is_allowed(Start)
        else (),
        advice="" if update.join_info else _get_seating_advice(update),
        invitation=build_invitation(update),
        rules=describe_room(update.room),
        change_rules=change_button if can_edit else None,
        settings=(*build_hint_rows(update, settings), *build_shortcut_rows(update, settings)),
        audience=format_audience(update),
        scoresheet=build_scoresheet_view_model(update),
        audience_lines=list_audience_lines(update),
        links=tuple(_iter_links(update)),
    )


def _get_seating_advice(update: Update) -> str:
    room = update.room
    if room.waiting_members:
        return _ROTATION_DESCRIPTIONS[room.options.turns]
    if any(seat.bot for seat in update.seats):
        return "Partners sit opposite each other. Press Sit here to change places with a bot."
    return "Partners sit opposite each other."


def _iter_links(update: Update) -> Iterator[Control]:
    if can_pick_teams(update):
        yield replace(PICK_TEAMS_BUTTON, style="small")
    if update.is_allowed(SetOptions):
        yield Control("run-evening", "Evening", (ShowDialog(DialogTopic.EVENING),), "small")
    yield from build_seat_request_buttons(update)
    if update.evening.is_ended:
        yield Control("summary", "Summary", (ShowDialog(DialogTopic.SUMMARY),), "small")


def describe_room(room: Room) -> tuple[str, ...]:
    options = room.options
    if options.clock:
        clock = f"After {format_count(options.clock, 'second')}, a bot plays your turn."
    else:
        clock = "There is no turn clock."
    hints = "Hints are allowed." if options.hints or room.is_solo else "Hints are not allowed."
    rotation = [_ROTATION_DESCRIPTIONS[options.turns]] if room.waiting_members else []
    return *describe_rules(options.rules), clock, hints, *rotation
