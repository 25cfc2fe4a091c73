"""The states in which the page is checked: those of the window's table, a TV's, and joining and leaving."""

from dataclasses import replace
from functools import cache

from engine.rules import FarmersHand, Rules
from euchre_qt.presenter.presenter import Presenter
from euchre_qt.presenter.text.notifications import BLANK_NAME
from euchre_qt.presenter.text.phones import ENCRYPTION_WARNING
from euchre_qt.presenter.view_models.controls import Destination
from euchre_qt.presenter.view_models.serialization import to_json_value
from euchre_qt.session.reports import ConnectionState
from euchre_qt.storage.settings import Settings
from euchre_qt.web.browser_session import build_ending_message, build_page_state
from net.protocol import limits
from net.protocol import requests as ask
from net.protocol.people import DeviceKind, Member
from net.protocol.replies import RunOut, RunOutReason, Update
from net.protocol.room import Stage
from net.server.peers import LOCAL
from net.server.room.admission import CONNECTION_REPLACED
from net.server.room.authentication import PHONES_DISABLED
from net.server.room.people import DEVICE_REVOKED
from tests.engine.support import apply_moves, deal_game
from tests.euchre_qt.presenter.deals import LEADING, WON, deal_hearts_upcard
from tests.euchre_qt.presenter.room_harness import RoomHarness
from tests.euchre_qt.ui.clipping import LONG_NAMES, TWELVE_NAMES
from tests.euchre_qt.ui.room import test_table_states as window

WINDOW_ONLY_STATES = (
    "inviting phones",
    "the phones' code",
    "phone can't connect",
    "host gone",
    "the host leaves",
    "summary, in a large window",
)


class FakeWindow:
    """Provides the interface that the window's steps expect."""

    def __init__(self, destinations):
        self.presenter = Presenter(Settings(), destinations)
        self.runner = self.preferences = self

    @property
    def latest_update(self):
        return self.presenter.update

    def window(self):
        return self

    def call_presenter(self, method, *arguments):
        method(
            *(
                replace(argument, join_info=None) if isinstance(argument, Update) else argument
                for argument in arguments
            ),
            0,
        )

    def press_control(self, id):
        self.call_presenter(self.presenter.press_control, id)

    def update_settings(self, **settings):
        self.call_presenter(self.presenter.set_settings, replace(self.presenter.settings, **settings))


def build_message_after(steps, destinations=(Destination.LEAVE,)):
    screen = FakeWindow(destinations)
    presenter = screen.presenter
    for step in steps:
        if isinstance(step, str) and not isinstance(step, ConnectionState):
            screen.press_control(step)
        elif callable(step):
            step(screen)
        else:
            screen.call_presenter(presenter.receive_report, step)
    now = 0
    while (page := presenter.display.table) and not page.settled and presenter.wake_at:
        now = max(now, presenter.wake_at)
        presenter.handle_tick(now)
    return {"changes": [[[], to_json_value(build_page_state(presenter))]]}


def build_claim_steps(seat):
    run_out = RunOut(RunOutReason.CLAIMED, seat, LEADING.hand.cards_by_seat[seat])
    return [window.build_table_update(apply_moves(LEADING, "9s"), run_out=run_out)]


TABLE_STATES = {name: steps for name, steps in window.STATES.items() if name not in WINDOW_ONLY_STATES} | {
    "hint on a card": [window.build_table_update(window.LAST_TO_PLAY, room=window.HINTS), window.show_hint],
    "alone in round one": [*window.STATES["farmer"], "alone"],
    "alone in round two": [*window.STATES["round two"], "alone"],
    "hint in round two": [
        window.build_table_update(
            apply_moves(deal_hearts_upcard(Rules(no_trump=True), dealer=0), "pass," * 7), room=window.HINTS
        ),
        window.show_hint,
    ],
    "hint on a swap": [
        window.build_table_update(
            deal_game({0: "9c 9d Tc As Kc"}, "Kh", rules=Rules(farmers_hand=FarmersHand.THREE_LOW)),
            room=window.HINTS,
        ),
        window.show_hint,
    ],
    "claimed on the left": build_claim_steps(1),
    "claimed on the right": build_claim_steps(3),
    "watching a take-back": [
        window.build_table_update(
            window.LAST_TO_PLAY,
            seat=None,
            people=window.PEOPLE | {0: Member("al", LONG_NAMES[0])},
            take_back=window.TAKE_BACK["take_back"],
        )
    ],
    "settings": [window.build_table_update(window.CALLING), "settings"],
    "large indices in four colours": [
        window.build_table_update(window.LAST_TO_PLAY),
        "settings",
        "four_colour",
        "large_index",
        "done",
    ],
}


@cache
def record_tv_updates(people_count):
    """Return the updates that a TV receives during an evening, keyed by stage name."""
    harness = RoomHarness(*TWELVE_NAMES[1:people_count], host=TWELVE_NAMES[0])
    harness.send_request(LOCAL, ask.InvitePhones(True))
    tv = harness.join_by_phone("TV", device=DeviceKind.SCREEN)
    updates = {"first lobby": harness.get_last_reply(tv)}
    updates["game over"] = harness.play_games(3).get_last_reply(tv)
    harness.start_game().play_until(lambda: len(harness.get_last_reply(tv).view.board.plays) == 3)
    updates["trick"] = harness.get_last_reply(tv)
    harness.play_until(lambda: harness.room.tables[0].stage is Stage.OVER)
    harness.send_request(LOCAL, ask.BackToLobby())
    updates["later lobby"] = harness.get_last_reply(tv)
    harness.send_request(LOCAL, ask.EndEvening())
    updates["summary"] = harness.get_last_reply(tv)
    return updates


def build_tv_message(people_count, stage_name, *later_steps):
    update = replace(
        record_tv_updates(people_count)[stage_name],
        events=(),
        phone_url=window.INVITING["join_info"].phone_url,
    )
    return build_message_after(
        [update, "summary"] if stage_name == "summary" else [update, *later_steps], destinations=()
    )


TV_STAGES = ("first lobby", "trick", "game over", "later lobby", "summary")

_WELCOME = {
    "table": f"{LONG_NAMES[0]}'s table",
    "is_invited": True,
    "suggested": None,
    "status": "",
    "claimable": [],
    "name_length": limits.MAX_NAME_LENGTH,
    "note": ENCRYPTION_WARNING,
    "felt": "green",
}
_PEOPLE = [{"id": name, "name": name} for name in TWELVE_NAMES]
_MANY_PEOPLE = [
    {"id": f"{name}{number}", "name": f"{name} {number}"}
    for name in ("Ann", "Bartholomew", "Cy", "Grandma Josephine", "Margaret", "Uncle Ted")
    for number in range(2, 12)
]
_SUGGESTION = {
    "suggested": {"id": "suggested", "name": LONG_NAMES[1]},
    "status": f"{LONG_NAMES[1]}’s cards are on another device.",
}
UNJOINED_STATES = {
    "join form": {"welcome": _WELCOME},
    "six known people": {"welcome": _WELCOME | {"claimable": _PEOPLE[:6]}},
    "60 known people": {"welcome": _WELCOME | _SUGGESTION | {"claimable": _MANY_PEOPLE}},
    "blank name": {"welcome": _WELCOME, "name_error": BLANK_NAME},
    "name conflict": {"name_conflict": _SUGGESTION["suggested"]},
    "bound, with an old code": {"welcome": _WELCOME | _SUGGESTION | {"is_invited": False, "status": ""}},
    "old code": {"welcome": _WELCOME | {"is_invited": False}},
    "awaiting approval": {"waiting": "Waiting for the host to say that it is you."},
    "open elsewhere": build_ending_message(CONNECTION_REPLACED, None),
    "on another device": build_ending_message(DEVICE_REVOKED, None),
    "closed after a game": build_ending_message(PHONES_DISABLED, window.build_table_update(WON)),
}
