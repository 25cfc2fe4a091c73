"""Drivers for a presenter in virtual time: with scripted updates, or at the production table."""

from dataclasses import replace
from random import Random

from engine.actions import Call, CardAction, Swap, parse_action
from engine.bots import Level
from engine.bots.levels import choose_action
from engine.game import apply_action
from engine.view import create_public_view, create_view
from euchre_qt.presenter.presenter import Presenter
from euchre_qt.presenter.view_models.controls import Destination, Gesture, iter_controls
from euchre_qt.presenter.view_models.display import PileKind
from euchre_qt.storage.settings import Settings
from net.protocol.options import TableOptions
from net.protocol.pace import Pace
from net.protocol.people import Member
from net.protocol.replies import Update
from net.protocol.requests import Act, Pause, PlayerRequest, SetLevel, Start
from net.protocol.room import BOT_NAMES, Room, Seat, Stage, TableInfo
from net.server.effects import ComputeBotMove, Send
from net.server.peers import LOCAL
from net.server.room_server import RoomServer
from net.server.state import create_room_state
from net.server.table.table import DealScript

ANN = Member("ann", "Ann", is_connected=True)


def build_update(game, events=(), turn=0, seat=0, people=None, may=(), room=None, table=None, **fields):
    """Return the update that a table would send to Ann. `people` maps seats to members; the rest are bots.

    `room` and `table` override fields of the `Room` and the `TableInfo`.
    """
    people = ({} if seat is None else {seat: ANN}) | (people or {})
    seating = tuple(
        Seat(BOT_NAMES[index], Level.NORMAL, people[index].id if index in people else None)
        for index in range(4)
    )
    members = (*people.values(), ANN) if seat is None else tuple(people.values())
    stage = Stage.PLAYING if game.winner is None else Stage.OVER
    table_info = replace(TableInfo(0, seating, seating, seating, stage), **table or {})
    base_room = Room("id", "Ann's table", ANN.id, members, (table_info,), TableOptions(game.rules))
    final_room = replace(base_room, **{"is_solo": len(members) == 1} | (room or {}))
    allowed = [*may, Pause] if stage is Stage.PLAYING else [*may]
    if stage is Stage.OVER and final_room.host_id == ANN.id:
        allowed += [Start, SetLevel]
    if seat is not None and game.to_act == seat and not table_info.paused_by:
        allowed.append(Act)
    view = create_public_view(game) if seat is None else create_view(game, seat)
    names = tuple(request_type.__name__ for request_type in allowed)
    return Update(
        final_room, ANN.id, allowed=names, seat=seat, turn=turn, view=view, events=tuple(events), **fields
    )


def get_pile_faces(view_model, kind=PileKind.HAND, position=0):
    piles = (
        candidate
        for candidate in view_model.piles
        if (candidate.kind, candidate.position) == (kind, position)
    )
    return tuple(card.face for candidate in piles for card in candidate.cards)


def iter_controls_for_action(action, get_page):
    """Yield the controls that make `action`. `get_page` returns the table's page after each press."""

    def find_by_label(label):
        return next(control for control in iter_controls(get_page()) if control.label == label)

    if isinstance(action, Swap):
        yield find_by_label("Farmer’s hand")
        selected_labels = {
            control.label for control in iter_controls(get_page().view_model) if control.active
        }
        yield from map(find_by_label, selected_labels ^ {card.label for card in action.cards})
    if isinstance(action, Call) and not any(
        button.action == str(action) for button in get_page().prompt.buttons
    ):
        yield find_by_label("Alone")
    container = get_page().view_model if isinstance(action, CardAction) else get_page().prompt
    yield next(control for control in iter_controls(container) if control.action == str(action))


class PresenterDriver:
    """A presenter, its virtual clock, and all of its outputs."""

    def __init__(self, settings, destinations=tuple(Destination), **options):
        self.presenter = Presenter(settings, destinations, rng=Random(0), **options)
        self.now = 0.0
        self.outputs = []
        self.click_count = 0

    def call_presenter(self, method, *arguments):
        self.handle_outputs(method(*arguments, self.now))

    def handle_outputs(self, outputs):
        self.outputs += outputs

    @property
    def update(self):
        return self.presenter.update

    @property
    def display(self):
        return self.presenter.display

    @property
    def page(self):
        return self.display.table

    @property
    def view_model(self):
        return self.page.view_model

    @property
    def buttons(self):
        return [button.label for button in self.page.prompt.buttons]

    @property
    def requests(self):
        return self.get_outputs(PlayerRequest)

    @property
    def actions(self):
        return [str(request.action) for request in self.get_outputs(Act)]

    def get_outputs(self, output_type):
        return [output for output in self.outputs if isinstance(output, output_type)]

    def find_card(self, text):
        return next(
            card for card_pile in self.view_model.piles for card in card_pile.cards if card.face == text
        )

    def find_control(self, name):
        return next(
            (
                candidate
                for candidate in iter_controls(self.display)
                if name in (candidate.label, candidate.accessible_text)
            ),
            None,
        )

    def press_control(self, control, gesture=Gesture.CLICK):
        self.click_count += 1
        id = (self.find_control(control) if isinstance(control, str) else control).id
        self.handle_outputs(self.presenter.press_control(id, self.now, gesture))

    def choose_action(self, action):
        for control in iter_controls_for_action(action, lambda: self.page):
            self.press_control(control)


class ScriptedDriver(PresenterDriver):
    """Replaces the host, and applies moves only on request."""

    def __init__(self, game, pace=Pace.INSTANT, settings=None, **update):
        super().__init__(Settings(pace=pace, **settings or {}))
        self.game = game
        self.turn = 0
        self._update_defaults = update
        self.send_update()

    def send_update(self, events=(), **update):
        self.call_presenter(
            self.presenter.receive_report,
            build_update(self.game, events, self.turn, **self._update_defaults | update),
        )

    def play_moves(self, moves, **update):
        """Apply the comma-separated `moves`, each for the seat to act."""
        for text in moves.split(","):
            self.game, events = apply_action(self.game, self.game.to_act, parse_action(text))
            self.turn += 1
            self.send_update(events, **update)

    def make_move(self, text):
        """Make the move `text` through the player's controls."""
        self.choose_action(parse_action(text))
        assert self.requests[-1] == Act(self.turn, parse_action(text))
        self.play_moves(text)

    def advance_time(self, seconds):
        end_time = self.now + seconds
        while (wake_at := self.presenter.wake_at) is not None and wake_at <= end_time:
            self.now = max(self.now, wake_at)
            self.call_presenter(self.presenter.handle_tick)
        self.now = end_time


class SoloGame(PresenterDriver):
    """A solo game at the production table."""

    def __init__(self, seed=0, settings=None, options=None, script=(), max_deals=None, **driver_options):
        settings = settings or Settings()
        super().__init__(settings, **driver_options)
        state = create_room_state(
            "id", "Solo", Member(ANN.id, ANN.name), options or TableOptions(), settings.levels, is_solo=True
        )
        self.table = RoomServer(state, Random(seed), self.now, script=DealScript(script, max_deals))
        self._effects = self.table.open_room(settings.pace, self.now)
        self._execute_effects()

    def handle_outputs(self, outputs):
        super().handle_outputs(outputs)
        for output in outputs:
            if isinstance(output, PlayerRequest):
                self._effects += self.table.receive_request(LOCAL, output, self.now)

    def _execute_effects(self):
        while self._effects:
            match self._effects.pop(0):
                case Send(_, reply):
                    self.call_presenter(self.presenter.receive_report, reply)
                case ComputeBotMove(table_id, turn, level, view):
                    self._effects += self.table.apply_bot_move(
                        table_id, turn, choose_action(level, view), self.now
                    )

    def run_until(self, condition):
        """Run until `condition()` is true. Return False if the game goes idle first."""
        self._execute_effects()
        while not condition():
            times = [time for time in (self.table.wake_at, self.presenter.wake_at) if time is not None]
            if not times:
                return False
            self.now = max(self.now, min(times))
            self._effects += self.table.tick(self.now)
            self.call_presenter(self.presenter.handle_tick)
            self._execute_effects()
        return True

    def run_until_idle(self):
        """Run until the table and the presenter are both waiting for the player."""
        self.run_until(lambda: False)

    def play_to_end(self, bot):
        """Play the game with `bot`'s moves, taking every Claim and making no unnecessary press."""
        self.run_until_idle()
        while not self.page.panel:
            if control := self.find_control("Claim the rest") or self.find_control("Go on"):
                self.press_control(control)
            else:
                self.choose_action(bot(self.update.own_view))
            self.run_until_idle()
