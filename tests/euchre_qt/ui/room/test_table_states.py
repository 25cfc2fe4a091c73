"""Every state of the table and the lobby, with a wide font and long names: nothing is clipped or covered.

To save screenshots, set EUCHRE_QT_SCREENSHOTS to a directory.
"""

from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QScrollBar

from engine.actions import parse_action
from engine.coach.advice import compute_advice
from engine.coach.lessons import LESSONS
from engine.events import Dealt
from engine.game import Game, apply_action, deal_next_hand
from engine.practice.rating import rate_game
from engine.record import Deal, Record
from engine.rules import STANDARD, FarmersHand, Rules
from euchre_qt.presenter.practice.lessons import create_lesson_config
from euchre_qt.presenter.view_models.controls import AdviceRequest, RatingRequest
from euchre_qt.presenter.view_models.display import PileKind
from euchre_qt.session.config import SoloConfig
from euchre_qt.session.reports import ConnectionState
from euchre_qt.ui.room import session
from euchre_qt.ui.table.drawing import BLEED
from euchre_qt.ui.widgets import Overlay
from net.protocol import requests as ask
from net.protocol.notifications import Notification, NotificationKind
from net.protocol.options import TableOptions
from net.protocol.people import Binding, DeviceKind, Member, Person, Presence
from net.protocol.replies import (
    ChatMessage,
    JoinInfo,
    JoinRequest,
    NameConflict,
    RunOut,
    RunOutReason,
    TakeBack,
)
from net.protocol.room import Stage
from net.server.peers import LOCAL
from tests.engine.support import apply_moves, deal_game, stack_partial_deck
from tests.euchre_qt.presenter.deals import (
    CALLING,
    FOLLOWING,
    HANDS,
    LEADING,
    LONER_STOPPED,
    MARCH_PLAYS,
    WON,
    deal_hearts_upcard,
)
from tests.euchre_qt.presenter.room_harness import RoomHarness
from tests.euchre_qt.ui.clipping import LAYOUTS, LONG_NAMES, TWELVE_NAMES, apply_layout, save_screenshot
from tools.drivers.games import PLAYERS
from tools.drivers.presenter import build_update

PEOPLE = {
    seat: Member(id, LONG_NAMES[seat], is_connected=True, binding=Binding(id, id, 1))
    for seat, id in enumerate(("ann", "bo", "cy", "di"))
}
ONE_GUEST = {0: PEOPLE[0], 2: PEOPLE[2]}
MARCH = Deal(
    3, stack_partial_deck(HANDS, "Kh"), tuple(map(parse_action, f"h,discard Ts,{MARCH_PLAYS}".split(",")))
)
HOSTING = {
    "may": [ask.Start, ask.SetOptions, ask.SetLevel, ask.TakeSeat, ask.Remove, ask.StandIn, ask.BackToLobby],
    "join_info": JoinInfo("1234", ("192.168.100.200:42424",), "euchre://link"),
    "join_requests": (JoinRequest(1, LONG_NAMES[1], "192.168.100.201"),),
}
INVITING = HOSTING | {
    "may": [*HOSTING["may"], ask.UseAsScreen, ask.ShowCodeOnScreens],
    "join_info": replace(HOSTING["join_info"], phone_pass="5f" * 16, phone_address="192.168.100.200:42425"),
    "join_requests": (JoinRequest(1, "", "192.168.100.201", DeviceKind.PHONE, "cy"),),
}
PC_CLAIM = JoinRequest(1, LONG_NAMES[1], "192.168.100.201", DeviceKind.PC, "cy")
LAST_TO_PLAY = apply_moves(deal_hearts_upcard(dealer=0), "pass,pass,pass,h,discard 9s,Tc,Qs,Ac")
FIRST_LESSON = apply_moves(deal_next_hand(Game(STANDARD, LESSONS[0].dealer), LESSONS[0].deck)[0], "pass")
LONG_NOTICE = Notification(NotificationKind.TAKEN_OVER_WITH_REDEAL, LONG_NAMES[1])


class FakeSessionBridge(QObject):
    report_received = Signal(object)

    def __init__(self, setup, config, parent):
        super().__init__(parent)

    def send_request(self, request):
        pass

    def close(self):
        pass


def build_table_update(game, **fields):
    fields = {"people": PEOPLE, "record": Record(STANDARD, PLAYERS, (MARCH,))} | fields
    return build_update(game, **fields)


def build_move_update(game, text, **fields):
    game, events = apply_action(game, game.to_act, parse_action(text))
    return build_table_update(game, events=events, turn=1, **fields)


def build_lobby_update(**fields):
    base_update = build_table_update(CALLING, table={"stage": Stage.LOBBY}, **fields)
    members = (*base_update.room.members, Member("ed", LONG_NAMES[3], is_watching=True))
    return replace(base_update, view=None, room=replace(base_update.room, members=members))


def apply_settings(**settings):
    return lambda screen: screen.window().preferences.update_settings(**settings)


def show_hint(screen):
    request = next(
        output for output in screen.presenter.press_control("hint", 0) if isinstance(output, AdviceRequest)
    )
    screen.runner.call_presenter(
        screen.presenter.receive_advice, request, compute_advice(request.view, request.names)
    )


@cache
def get_party(person_count, game_count, final_request=None):
    """Return a real room of `person_count` people after `game_count` games. The first name is the host's."""
    party = RoomHarness(*TWELVE_NAMES[1:person_count], host=TWELVE_NAMES[0]).play_games(game_count)
    for index, peer in enumerate(sorted(party.connected_peers)):
        party.send_request(peer, ask.SetPortrait(index))
    if final_request:
        party.send_request(LOCAL, final_request)
    return party


def show_evening(person_count, game_count, final_request=None, peer=LOCAL, **changes):
    def deliver_update(screen):
        update = replace(
            get_party(person_count, game_count, final_request).get_last_reply(peer), events=(), **changes
        )
        screen.runner.call_presenter(screen.presenter.receive_report, update)

    return deliver_update


def deliver_rating(screen):
    request = RatingRequest(screen.latest_update.record, screen.latest_update.seat)
    screen.runner.call_presenter(
        screen.presenter.receive_rating, request, rate_game(request.record, request.seat)
    )


def submit_blank_name(screen):
    screen.runner.call_presenter(screen.presenter.submit_text, "\u3164")


def open_guest_menu(screen):
    screen.runner.press_control(f"guest/{screen.latest_update.seats[1].id}")


TAKE_BACK = {"take_back": TakeBack(3, LAST_TO_PLAY.hand.board.plays[-1].card), "may": [ask.AnswerTakeBack]}
HINTS = {"options": TableOptions(hints=True)}
# Reports for the screen, the ids of controls to press, and functions of the screen.
STATES = {
    "round one": [
        build_move_update(apply_moves(LEADING, MARCH_PLAYS[:-3]), "Js"),
        build_table_update(CALLING, events=[Dealt(3, CALLING.hand.board.upcard)]),
    ],
    "round two": [
        build_table_update(apply_moves(deal_hearts_upcard(Rules(no_trump=True), dealer=0), "pass," * 7))
    ],
    "farmer": [
        build_table_update(
            deal_game({0: "9h 9d Ts 9s Kc"}, "Kh", rules=Rules(farmers_hand=FarmersHand.THREE_LOW))
        )
    ],
    "joker": [
        build_table_update(apply_moves(deal_game(HANDS, "Bn", dealer=0, rules=Rules(joker=True)), "name h"))
    ],
    "defend": [
        build_table_update(
            apply_moves(deal_hearts_upcard(Rules(defend_alone=True), dealer=2), "h alone,discard Qs")
        )
    ],
    "discard": [build_table_update(apply_moves(deal_hearts_upcard(dealer=0), "pass,pass,pass,h"))],
    "refusal and notice": [build_table_update(LAST_TO_PLAY), "0/Jh", LONG_NOTICE],
    "confirming": [apply_settings(confirm_cards=True), build_table_update(LAST_TO_PLAY), "0/Kc"],
    "claim": [build_table_update(LAST_TO_PLAY, may=[ask.Claim])],
    "claimed": [
        build_table_update(
            apply_moves(LEADING, "9s"), run_out=RunOut(RunOutReason.CLAIMED, 2, LEADING.hand.cards_by_seat[2])
        )
    ],
    "waiting for a tap": [
        apply_settings(wait_after_trick=True),
        build_move_update(apply_moves(LEADING, "Jh,9h,Th"), "Kh"),
    ],
    "last trick": [build_table_update(apply_moves(LEADING, "Jh,9h,Th,Kh")), "last-trick"],
    "sitting out": [
        build_table_update(apply_moves(CALLING, "pass,pass,h alone,discard Ts,Tc,Qh,Jc"), may=[ask.SkipHand])
    ],
    "hint on a call": [build_table_update(CALLING, room=HINTS), show_hint],
    "hint and chat": [
        build_table_update(LEADING, room=HINTS),
        "chat",
        ChatMessage(1, "cy", LONG_NAMES[2], "Thanks, partner"),
        show_hint,
    ],
    "a watcher's chat": [
        build_table_update(LEADING),
        ChatMessage(1, "ed", LONG_NAMES[1], "What a wonderful hand that was! " * 5),
    ],
    "clock": [build_table_update(FOLLOWING, clock=4, room={"options": TableOptions(clock=30)})],
    "loner stopped": [build_table_update(LONER_STOPPED)],
    "watching": [
        build_table_update(LAST_TO_PLAY, seat=None, people=PEOPLE | {0: Member("al", LONG_NAMES[0])})
    ],
    "watching a full trick": [
        build_table_update(
            apply_moves(LEADING, "Jh,9h,Th,Kh,Kc,9c,Qh"),
            seat=None,
            people=PEOPLE | {0: Member("al", LONG_NAMES[0])},
        ),
        "last-trick",
    ],
    "away": [
        build_table_update(
            CALLING, people=PEOPLE | {1: replace(PEOPLE[1], presence=Presence.AWAY)}, may=[ask.StandIn]
        )
    ],
    "host gone": [build_table_update(CALLING), ConnectionState.HOST_GONE],
    "paused": [build_table_update(LEADING, table={"paused_by": LONG_NAMES[1]})],
    "game over": [
        build_move_update(
            apply_moves(deal_hearts_upcard(score=(8, 3)), f"h,discard Ts,{MARCH_PLAYS[:-3]}"),
            "Js",
            people=ONE_GUEST,
            **HOSTING,
        )
    ],
    "game over, for a guest": [build_table_update(WON, room={"host_id": "bo"}), deliver_rating],
    "last hand": [build_table_update(CALLING), "cards"],
    "rules": [build_table_update(CALLING, **HOSTING), "rules"],
    "players": [build_table_update(CALLING, people=ONE_GUEST, **HOSTING), "players"],
    "lobby": [build_lobby_update(people=ONE_GUEST, **HOSTING)],
    "inviting phones": [build_lobby_update(people=ONE_GUEST, **INVITING)],
    "the phones' code": [build_lobby_update(people=ONE_GUEST, **INVITING), "invite-phones"],
    "phone can't connect": [build_lobby_update(people=ONE_GUEST, **INVITING), "phone-help"],
    "lobby, for a guest": [build_lobby_update(people=ONE_GUEST, may=[ask.TakeSeat], room={"host_id": "cy"})],
    "lobby of twelve": [show_evening(12, 3, ask.BackToLobby())],
    "lobby of twelve, for a guest": [show_evening(12, 3, ask.BackToLobby(), peer=7)],
    "next game of six": [show_evening(6, 3)],
    "next game of twelve": [show_evening(12, 3)],
    "next game of twelve, rated": [show_evening(12, 1), deliver_rating],
    "next game of twelve, for a guest": [show_evening(12, 3, peer=7)],
    "picking teams of six": [show_evening(6, 3), "pick-teams"],
    "players of twelve": [show_evening(12, 3, ask.Start()), "players"],
    "about a guest": [show_evening(6, 3, ask.Start()), "players", open_guest_menu],
    "the evening": [show_evening(6, 3, ask.Start()), "evening"],
    "passing the table": [show_evening(6, 3, ask.Start()), "evening", "pass-table"],
    "the host leaves": [show_evening(6, 3, ask.Start()), "leave"],
    "summary of six": [show_evening(6, 3, ask.EndEvening()), "summary"],
    "summary": [show_evening(12, 3, ask.EndEvening()), "summary"],
    "name and portrait": [show_evening(6, 0), "edit-me"],
    "renaming": [show_evening(6, 0), "edit-me", "rename"],
    "shared screen of twelve": [show_evening(12, 3, ask.Start(), peer=7, is_screen=True)],
    "shared screen of twelve, with chat": [show_evening(12, 3, ask.Start(), peer=7, is_screen=True), "chat"],
    "nudged": [
        show_evening(12, 3, ask.Start()),
        Notification(NotificationKind.NUDGE_RECEIVED, LONG_NAMES[1]),
    ],
    "renaming to a blank name": [show_evening(6, 0), "edit-me", "rename", submit_blank_name],
    "name conflict": [NameConflict(Person("cy", LONG_NAMES[1]))],
    "awaiting approval": [
        build_table_update(CALLING),
        Notification(NotificationKind.AWAITING_CLAIM_APPROVAL),
    ],
    "a PC claims a person": [
        build_lobby_update(people=ONE_GUEST, **HOSTING | {"join_requests": (PC_CLAIM,)})
    ],
    "may take back": [build_table_update(apply_moves(LEADING, "Jh,9h,Th,Kh,Jd"), may=[ask.AskTakeBack])],
    "asked for a card back": [
        build_table_update(LAST_TO_PLAY, **TAKE_BACK, seat=2, people=PEOPLE | {0: PEOPLE[2], 2: PEOPLE[0]})
    ],
}


def find_table_overlaps(table):
    """Return the overlapping pairs of areas that a player must read. For a card that is its upper half."""
    canvas = table.canvas
    edge = table.canvas.table_geometry.to_pixels(BLEED * table.canvas.table_geometry.corner_zoom + 1)
    text_sprites = {
        name: getattr(canvas, name)
        for name in (
            "scoreboard",
            "contract",
            "upcard",
            "last_hand",
            "notice",
            "last_trick",
            "turn_indicator",
        )
    }
    text_sprites |= {f"plate {position}": plate for position, plate in enumerate(canvas.plates)}
    areas = {
        name: text_sprite.rect.adjusted(edge, edge, -edge, -edge)
        for name, text_sprite in text_sprites.items()
        if text_sprite.content
    }
    widgets = {"prompt": table.prompt, "buttons": table.side_buttons}
    areas |= {name: widget.geometry() for name, widget in widgets.items() if widget.isVisible()}
    overlaps = [
        (first, second) for first, second in combinations(areas, 2) if areas[first].intersects(areas[second])
    ]
    for sprite in canvas.cards.sprites:
        if sprite.appearance.face and (sprite.pile[0] is not PileKind.HAND or sprite.pile[1] == 0):
            card = sprite.get_outline(sprite.target, canvas.table_geometry.unit).boundingRect().toRect()
            card.setHeight(card.height() // 2)
            overlaps += [
                (name, sprite.appearance.face) for name, area in areas.items() if area.intersects(card)
            ]
    return overlaps


@pytest.mark.parametrize("state", [*STATES, "lesson"])
def test_table_state_has_no_clipping_or_overlap(clipping_detector, launch_window, monkeypatch, state):
    monkeypatch.setattr(session, "SessionBridge", FakeSessionBridge)
    window = launch_window(
        LONG_NAMES[0], create_lesson_config() if state == "lesson" else SoloConfig()
    ).window
    screen = window.top_screen
    for step in STATES.get(state) or [build_table_update(FIRST_LESSON, people={0: PEOPLE[0]})]:
        if isinstance(step, str) and not isinstance(step, ConnectionState):
            screen.runner.press_control(step)
        elif callable(step):
            step(screen)
        else:
            screen.runner.call_presenter(screen.presenter.receive_report, step)
    for size, text_scale in [((1920, 1080), 100), *LAYOUTS]:
        apply_layout(window, size, text_scale)
        faults = clipping_detector.find_faults(window)
        save_screenshot(window, f"table {state}")
        if screen.presenter.display.table:
            assert screen.current_view.table.height() > 0.55 * size[1]
            faults += [
                f"{first} and {second} overlap"
                for first, second in find_table_overlaps(screen.current_view.table)
            ]
        if state.startswith(("next game", "summary", "picking teams")) and size[1] >= 600:
            faults += [
                "it scrolls"
                for bar in window.findChildren(Overlay)[-1].findChildren(QScrollBar)
                if bar.maximum()
            ]
        assert not faults, "\n".join([f"At {size}, {text_scale}%:", *faults])
        assert window.size().toTuple() == size
